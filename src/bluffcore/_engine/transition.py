"""The state machine: what each action does.

`apply` copies the state into a private draft, checks the action, runs its step on the
draft, and freezes that into the next state. A draft holds only tuples and frozen values,
so a step replaces what it changes and shares the rest. Policies are never shown a draft,
only the table `before` the action.

A play opens a claim. A call settles it and ends the round. Last of all, `ask_callers` finds
who is entitled to call, closes the claim if nobody is, and names the seat to act.
An empty hand is placed only when its claim has closed, and any placing may end the game.
"""

from functools import lru_cache

from .._errors import IllegalAction
from .._ground.building import builder
from .._ground.checks import wrong_type
from .._position.answers import chosen_leader, ends_game, entitled_seats, ranks_owed
from .._position.state import State
from .._rules import Rules
from .._values.actions import Action, Allow, Expire, Pass, Play, Resign, Response
from .._values.cards import JOKER, Card, Cards, card_order
from .._values.events import (
    Allowed,
    Called,
    ClaimClosed,
    GameEnded,
    Passed,
    PileSetAside,
    PileTaken,
    Played,
    Resigned,
    RoundEnded,
    SetDiscarded,
    WentOut,
)
from .._values.table import Claim, Outcome, Seats, Table, clockwise
from .draft import Draft, TableDraft, draft_of, freeze
from .legality import hand_after, kinds_open, may_expire, may_resign, may_respond
from .reasons import refusal

_claim, _played, _closed = builder(Claim), builder(Played), builder(ClaimClosed)
_allowed, _called = builder(Allowed), builder(Called)
# These events have few values, so games can share them.
_passed, _round_ended = lru_cache(64)(Passed), lru_cache(64)(RoundEnded)
_pile_taken, _pile_set_aside = lru_cache(1024)(PileTaken), lru_cache(256)(PileSetAside)


def apply(state: State, action: Action | Expire) -> State:
    """The state after this action, or `IllegalAction`. The old state is never changed."""
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    rules, before = state.rules, state.table
    game = draft_of(state)
    table = game.table
    if type(action) is Play:
        if Play not in kinds_open(rules, before, action.seat):
            raise _refusal(state, action)
        kept = hand_after(rules, before, state.hands[action.seat], action)
        if kept is None:
            raise _refusal(state, action)
        play(game, table, action, kept)
    elif type(action) is Pass:
        if Pass not in kinds_open(rules, before, action.seat):
            raise _refusal(state, action)
        pass_turn(game, table, action.seat, before)
    elif isinstance(action, Response):
        if not may_respond(rules, before, action):
            raise _refusal(state, action)
        if type(action) is Allow:
            allow(game, table, action.seat)
        else:
            call(game, table, action, before)
    elif type(action) is Resign:
        if not may_resign(before, action.seat):
            raise _refusal(state, action)
        resign(game, table, action.seat)
    elif type(action) is Expire:
        if not may_expire(before, action.claim):
            raise _refusal(state, action)
        close_claim(game, table)
    else:
        raise wrong_type("action", "an Action or Expire", action)
    if table.claim is None:
        table.entitled, table.to_act = (), table.turn
    else:
        ask_callers(game, table, table.claim)
    return freeze(game)


def _refusal(state: State, action: Action | Expire) -> IllegalAction:
    turn = state.table.turn  # only the hand on turn can be the reason
    return refusal(state.rules, state.table, () if turn is None else state.hands[turn], action)


# The actions.


def play(game: Draft, table: TableDraft, action: Play, kept: Cards) -> None:
    if table.claim is not None:
        close_claim(game, table)
        if table.outcome is not None:
            return
    seat, count = action.seat, action.count
    # The public sizes follow the claim, which may hide a sneaked card.
    set_hand(game, table, seat, kept, table.hand_sizes[seat] - count if kept else 0)
    table.pile_size += count
    game._laid += (action.cards,)
    table.claims_made += 1
    table.claim = claim = _claim(table.claims_made, seat, action.rank, count, not kept)
    table.claims += (claim,)
    game.events += (_played(claim),)
    table.previous_rank = action.rank
    table.leading = False
    table.passed = ()
    table.undecided = others = clockwise(table.seats_in, seat)
    table.turn = others[0]


def pass_turn(game: Draft, table: TableDraft, seat: int, before: Table) -> None:
    passing = game.rules._passing
    assert passing is not None
    if table.claim is not None and passing._closes(table.claim):
        close_claim(game, table)
        if table.outcome is not None:
            return
    game.events += (_passed(seat),)
    if passing.advances_rank:
        owed = ranks_owed(game.rules, before)
        if len(owed) == 1:
            table.previous_rank = owed[0]
    if passing.lockout:
        table.locked_out = _with(table.locked_out, seat)
    table.passed = _with(table.passed, seat)
    table.undecided = _less(table.undecided, seat)
    table.turn = clockwise(table.seats_in, seat)[0]
    end_round_if_all_passed(game, table)


def allow(game: Draft, table: TableDraft, seat: int) -> None:
    game.events = (_allowed(seat, table.claims[-1]),)
    table.undecided = _less(table.undecided, seat)


def call(game: Draft, table: TableDraft, action: Response, before: Table) -> None:
    rules, claim, laid = game.rules, table.claims[-1], game._laid[-1]
    caller, claimant = action.seat, claim.seat
    judge = rules._judges[type(action)]
    true = is_true(rules, claim, laid)
    shown, truthful, right, fate = judge._judge(claim, laid, true, game.hands[claimant])
    winner, loser = (caller, claimant) if right else (claimant, caller)
    game.events = (_called(caller, judge._kind, claim, shown, truthful, winner, loser),)
    table.claim, table.undecided = None, ()
    if fate == "taken":
        take_pile(game, table, loser)
    elif fate == "aside":
        set_pile_aside(game, clear_pile(game, table))
    else:
        table.claims, game._laid = table.claims[:-1], game._laid[:-1]
        table.pile_size -= claim.count
        set_pile_aside(game, [*laid])
    if not (game.hands[claimant] and game.hands[caller]):
        place(game, table, *[seat for seat in (claimant, caller) if not game.hands[seat]])
    if table.outcome is None:
        start_round(game, table, chosen_leader(rules, before, winner, loser))


def resign(game: Draft, table: TableDraft, seat: int) -> None:
    worst = len(table.places) - len(table.resigned)
    game.events = (Resigned(seat, worst),)
    table.resigned = _with(table.resigned, seat)
    put_aside(game, [*game.hands[seat]])
    set_hand(game, table, seat, (), 0)
    leave(table, seat, worst)
    over = is_over(game, table)
    if table.claim and (over or table.claim.seat == seat):
        close_claim(game, table)  # which may place the claimant, and so end the game itself
    if over and not table.outcome:
        end_game(game, table)
    if table.turn == seat:
        table.turn = clockwise(table.seats_in, seat)[0]
    if not (table.outcome or table.leading):
        end_round_if_all_passed(game, table)


# The claim and the round.


def is_true(rules: Rules, claim: Claim, laid: Cards) -> bool:
    for card in laid:
        if card.rank is not claim.rank and card is not JOKER:
            return False
    return not (rules._sneaking and rules._sneaking._falsifies(claim, laid))


def ask_callers(game: Draft, table: TableDraft, claim: Claim) -> None:
    turn = table.turn
    assert turn is not None  # the end of the game closes the claim
    table.entitled = entitled = entitled_seats(game.rules, claim, table.undecided, turn)
    if not entitled:
        close_claim(game, table)
        table.to_act = table.turn
    elif entitled[0] == turn and len(entitled) > 1 and not game.rules._callers.holds_up(claim):
        table.to_act = entitled[1]  # the others get their chance before a move closes the claim
    else:
        table.to_act = entitled[0]


def close_claim(game: Draft, table: TableDraft) -> None:
    claim = table.claims[-1]
    game.events += (_closed(claim),)
    table.claim, table.undecided = None, ()
    if claim.final and claim.seat in table.seats_in:
        place(game, table, claim.seat)


def end_round_if_all_passed(game: Draft, table: TableDraft) -> None:
    last = table.claims[-1].seat
    if len(table.passed) + (last in table.seats_in) < len(table.seats_in):
        return
    if table.claim:  # never a final one, which the first pass closed
        close_claim(game, table)
    assert game.rules._passing is not None
    if not game.rules._passing.keep_pile:
        set_pile_aside(game, clear_pile(game, table))
    start_round(game, table, last)


def start_round(game: Draft, table: TableDraft, leader: int) -> None:
    if leader not in table.seats_in:
        leader = clockwise(table.seats_in, leader)[0]
    table.turn, table.leading = leader, True
    table.passed = table.locked_out = ()
    if game.rules._sneak_limit:
        count_anew(game, table)
    game.events += (_round_ended(leader),)


# The cards.


def set_hand(game: Draft, table: TableDraft, seat: int, hand: Cards, public_size: int) -> None:
    hands, sizes = [*game.hands], [*table.hand_sizes]
    hands[seat], sizes[seat] = hand, public_size
    game.hands, table.hand_sizes = tuple(hands), tuple(sizes)


def count_anew(game: Draft, table: TableDraft) -> None:
    table.hand_sizes = tuple(map(len, game.hands))
    table.pile_size = len(game.pile)


def clear_pile(game: Draft, table: TableDraft) -> list[Card]:
    cards = [*game._unclaimed]
    for laid in game._laid:
        cards += laid
    game._unclaimed = game._laid = table.claims = ()
    table.pile_size = 0
    return cards


def take_pile(game: Draft, table: TableDraft, seat: int) -> None:
    cards = clear_pile(game, table)
    game.events += (_pile_taken(seat, len(cards)),)
    cards += game.hands[seat]
    cards.sort(key=card_order)
    if game.rules._sets is not None:
        copies = game.rules._deck._copies(len(game.hands))
        for rank, complete in game.rules._sets._sets(cards, copies).items():
            game.events += (SetDiscarded(seat, rank, complete),)
            put_aside(game, [*complete])
            cards = [card for card in cards if card.rank is not rank]
    set_hand(game, table, seat, tuple(cards), len(cards))


def set_pile_aside(game: Draft, cards: list[Card]) -> None:
    game.events += (_pile_set_aside(len(cards)),)
    put_aside(game, cards)


def put_aside(game: Draft, cards: list[Card]) -> None:
    game.aside = tuple(sorted([*game.aside, *cards], key=card_order))


# The seats.


def place(game: Draft, table: TableDraft, *seats: int) -> None:
    for seat in seats:
        best = best_place(table)
        leave(table, seat, best)
        game.events += (WentOut(seat, best),)
    if is_over(game, table):
        end_game(game, table)


def best_place(table: TableDraft) -> int:
    return len(table.places) - len(table.seats_in) - len(table.resigned) + 1


def leave(table: TableDraft, seat: int, place: int) -> None:
    table.places = (*table.places[:seat], place, *table.places[seat + 1 :])
    table.seats_in = _less(table.seats_in, seat)
    table.undecided = _less(table.undecided, seat)
    table.passed = _less(table.passed, seat)
    table.locked_out = _less(table.locked_out, seat)


def is_over(game: Draft, table: TableDraft) -> bool:
    return len(table.seats_in) <= 1 or ends_game(game.rules, table.places)


def end_game(game: Draft, table: TableDraft) -> None:
    if len(table.seats_in) == 1:
        leave(table, table.seats_in[0], best_place(table))
    table.turn, table.leading = None, False
    table.passed = table.locked_out = ()
    count_anew(game, table)
    table.outcome = Outcome(table.places)
    game.events += (GameEnded(table.outcome),)


@lru_cache(maxsize=1024)
def _with(seats: Seats, seat: int) -> Seats:
    return tuple(sorted({*seats, seat}))


@lru_cache(maxsize=1024)
def _less(seats: Seats, seat: int) -> Seats:
    return tuple(other for other in seats if other != seat)
