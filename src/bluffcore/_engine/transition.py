"""The state machine: what each action does.

`apply` checks the action, copies the state into a private draft, runs the action's step on
it, and freezes the draft into the next state. Everything in a draft is a tuple or a
frozen value, so the copy is shallow, and a step replaces only what it changes.

A play opens a claim. A call settles it and ends the round. Last of all, `freeze`
asks who is entitled to call, closes the claim if nobody is, and names the seat to act.
An empty hand is placed only when its claim has closed, and any placing may end the game.
"""

from functools import lru_cache

from .._actions import Action, Allow, Expire, Pass, Play, Resign, Response
from .._answers import chosen_leader, entitled_seats, ranks_owed
from .._cards import JOKER, Card, Cards, card_order
from .._events import (
    Allowed,
    Called,
    ClaimClosed,
    Event,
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
from .._rules import Rules
from .._state import State
from .._table import Claim, Outcome, Seats, Table, clockwise
from .._values import builder, wrong_type
from .legality import hand_after, is_timely, kinds_open, may_expire, may_resign
from .refusals import refusal

_state, _table, _claim = builder(State), builder(Table), builder(Claim)
_played, _closed = builder(Played), builder(ClaimClosed)
_allowed, _called = builder(Allowed), builder(Called)
# These events have few values, so games can share them.
_passed, _round_ended = lru_cache(64)(Passed), lru_cache(64)(RoundEnded)
_pile_taken, _pile_set_aside = lru_cache(1024)(PileTaken), lru_cache(256)(PileSetAside)


def apply(state: State, action: Action | Expire) -> State:
    """The state after this action, or `IllegalAction`. The old state is never changed."""
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    rules, table = state.rules, state.table
    if type(action) is Play:
        if Play in kinds_open(rules, table, action.seat):
            kept = hand_after(rules, table, state.hands[action.seat], action)
            if kept is not None:
                return Draft(state).play(action, kept)
    elif isinstance(action, Response):
        if type(action) in kinds_open(rules, table, action.seat) and is_timely(table, action):
            draft = Draft(state)
            return draft.allow(action.seat) if type(action) is Allow else draft.call(action)
    elif type(action) is Pass:
        if Pass in kinds_open(rules, table, action.seat):
            return Draft(state).pass_(action.seat)
    elif type(action) is Resign:
        if may_resign(table, action.seat):
            return Draft(state).resign(action.seat)
    elif type(action) is Expire:
        if may_expire(table, action.claim):
            return Draft(state).expire()
    else:
        raise wrong_type("action", "an Action or Expire", action)
    raise refusal(rules, table, () if table.turn is None else state.hands[table.turn], action)


class Draft:
    """A state while one legal action changes it. Each action's step returns the next state."""

    __slots__ = (
        *("rules", "before", "hands", "unclaimed", "laid", "aside", "events", "turn", "leading"),
        *("previous_rank", "claim", "claims", "claims_made", "undecided", "passed", "locked_out"),
        *("resigned", "seats_in", "hand_sizes", "pile_size", "places", "outcome"),
    )

    def __init__(self, state: State) -> None:
        self.rules = state.rules
        self.before = table = state.table  # what policies are shown
        self.hands = state.hands
        self.unclaimed = state._unclaimed
        self.laid = state._laid
        self.aside = state.aside
        self.events: tuple[Event, ...] = ()
        self.turn: int = table.turn  # type: ignore[assignment]  # None only after the end
        self.leading = table.leading
        self.previous_rank = table.previous_rank
        self.claim = table.claim
        self.claims = table.claims
        self.claims_made = table.claims_made
        self.undecided = table.undecided
        self.passed = table.passed
        self.locked_out = table.locked_out
        self.resigned = table.resigned
        self.seats_in = table.seats_in
        self.hand_sizes = table.hand_sizes
        self.pile_size = table.pile_size
        self.places = table.places
        self.outcome = table.outcome

    # The actions.

    def play(self, play: Play, kept: Cards) -> State:
        if self.claim:
            self.close_claim(self.claim)
            if self.outcome:
                return self.freeze()
        seat, count = play.seat, play.count
        # The public sizes follow the claim, which may hide a sneaked card.
        self.set_hand(seat, kept, self.hand_sizes[seat] - count if kept else 0)
        self.pile_size += count
        self.laid += (play.cards,)
        self.claims_made += 1
        self.claim = claim = _claim(self.claims_made, seat, play.rank, count, not kept)
        self.claims += (claim,)
        self.events += (_played(claim),)
        self.previous_rank = play.rank
        self.leading = False
        self.passed = ()
        self.undecided = others = clockwise(self.seats_in, seat)
        self.turn = others[0]
        return self.freeze()

    def pass_(self, seat: int) -> State:
        passing = self.rules._passing
        assert passing is not None
        if self.claim and passing._closes(self.claim):
            self.close_claim(self.claim)
            if self.outcome:
                return self.freeze()
        self.events += (_passed(seat),)
        if passing.advances_rank:
            owed = ranks_owed(self.rules, self.before)
            if len(owed) == 1:
                self.previous_rank = owed[0]
        if passing.lockout:
            self.locked_out = _with(self.locked_out, seat)
        self.passed = _with(self.passed, seat)
        self.undecided = _less(self.undecided, seat)
        self.turn = clockwise(self.seats_in, seat)[0]
        self.end_round_if_all_passed()
        return self.freeze()

    def allow(self, seat: int) -> State:
        assert self.claim is not None
        self.events = (_allowed(seat, self.claim),)
        self.undecided = _less(self.undecided, seat)
        return self.freeze()

    def call(self, call: Response) -> State:
        rules, claim, caller = self.rules, self.claim, call.seat
        assert claim is not None
        claimant, laid = claim.seat, self.laid[-1]
        judge = rules._judges[type(call)]
        true = is_true(rules, claim, laid)
        shown, truthful, right, fate = judge._judge(claim, laid, true, self.hands[claimant])
        winner, loser = (caller, claimant) if right else (claimant, caller)
        self.events = (_called(caller, judge._kind, claim, shown, truthful, winner, loser),)
        self.claim, self.undecided = None, ()
        if fate == "taken":
            self.take_pile(loser)
        elif fate == "aside":
            self.set_pile_aside(self.clear_pile())
        else:
            self.claims, self.laid = self.claims[:-1], self.laid[:-1]
            self.pile_size -= claim.count
            self.set_pile_aside([*laid])
        if not (self.hands[claimant] and self.hands[caller]):
            self.place(*[seat for seat in (claimant, caller) if not self.hands[seat]])
        if not self.outcome:
            self.start_round(chosen_leader(rules, self.before, winner, loser))
        return self.freeze()

    def resign(self, seat: int) -> State:
        place = len(self.places) - len(self.resigned)
        self.events = (Resigned(seat, place),)
        self.resigned = _with(self.resigned, seat)
        self.put_aside([*self.hands[seat]])
        self.set_hand(seat, (), 0)
        self.leave(seat, place)
        if self.claim and (self.claim.seat == seat or self.is_over()):
            self.close_claim(self.claim)
        if not self.outcome and self.is_over():
            self.end_game()
        if not self.outcome:
            self.turn = self.this_or_next(self.turn)
            if not self.leading:
                self.end_round_if_all_passed()
        return self.freeze()

    def expire(self) -> State:
        assert self.claim is not None
        self.close_claim(self.claim)
        return self.freeze()

    # The claim and the round.

    def close_claim(self, claim: Claim) -> None:
        self.events += (_closed(claim),)
        self.claim, self.undecided = None, ()
        if claim.final and claim.seat in self.seats_in:
            self.place(claim.seat)

    def end_round_if_all_passed(self) -> None:
        last = self.claims[-1].seat
        if len(self.passed) < len(clockwise(self.seats_in, last)):
            return
        if self.claim:  # never a final one, which the first pass closed
            self.close_claim(self.claim)
        assert self.rules._passing is not None
        if not self.rules._passing.keep_pile:
            self.set_pile_aside(self.clear_pile())
        self.start_round(last)

    def start_round(self, leader: int) -> None:
        self.turn = leader = self.this_or_next(leader)
        self.leading = True
        self.end_round()
        self.events += (_round_ended(leader),)

    def end_round(self) -> None:
        self.passed = self.locked_out = ()
        if self.rules._sneaking:
            self.hand_sizes = tuple(map(len, self.hands))
            self.pile_size = len(self.unclaimed) + sum(map(len, self.laid))

    # The cards.

    def set_hand(self, seat: int, hand: Cards, public_size: int) -> None:
        hands, sizes = [*self.hands], [*self.hand_sizes]
        hands[seat], sizes[seat] = hand, public_size
        self.hands, self.hand_sizes = tuple(hands), tuple(sizes)

    def clear_pile(self) -> list[Card]:
        cards = [*self.unclaimed]
        for laid in self.laid:
            cards += laid
        self.unclaimed = self.laid = self.claims = ()
        self.pile_size = 0
        return cards

    def take_pile(self, seat: int) -> None:
        cards = self.clear_pile()
        self.events += (_pile_taken(seat, len(cards)),)
        cards += self.hands[seat]
        cards.sort(key=card_order)
        if self.rules._sets:
            copies = self.rules._deck._copies(len(self.hands))
            for rank, complete in self.rules._sets._sets(cards, copies).items():
                self.events += (SetDiscarded(seat, rank, complete),)
                self.put_aside([*complete])
                cards = [card for card in cards if card.rank is not rank]
        self.set_hand(seat, tuple(cards), len(cards))

    def set_pile_aside(self, cards: list[Card]) -> None:
        self.events += (_pile_set_aside(len(cards)),)
        self.put_aside(cards)

    def put_aside(self, cards: list[Card]) -> None:
        self.aside = tuple(sorted([*self.aside, *cards], key=card_order))

    # The seats.

    def this_or_next(self, seat: int) -> int:
        return seat if seat in self.seats_in else clockwise(self.seats_in, seat)[0]

    def place(self, *seats: int) -> None:
        for seat in seats:
            place = self.best_place()
            self.leave(seat, place)
            self.events += (WentOut(seat, place),)
        if self.is_over():
            self.end_game()

    def best_place(self) -> int:
        return len(self.places) - len(self.seats_in) - len(self.resigned) + 1

    def leave(self, seat: int, place: int) -> None:
        self.places = (*self.places[:seat], place, *self.places[seat + 1 :])
        self.seats_in = _less(self.seats_in, seat)
        self.undecided = _less(self.undecided, seat)
        self.passed = _less(self.passed, seat)
        self.locked_out = _less(self.locked_out, seat)

    def is_over(self) -> bool:
        return len(self.seats_in) <= 1 or self.rules._end.is_over(self.places)

    def end_game(self) -> None:
        if len(self.seats_in) == 1:
            self.leave(self.seats_in[0], self.best_place())
        self.leading = False
        self.end_round()
        self.outcome = Outcome(self.places)
        self.events += (GameEnded(self.outcome),)

    def freeze(self) -> State:
        """Ask who may call, last of all, and build the next state."""
        rules, claim = self.rules, self.claim
        turn = to_act = self.turn
        entitled: Seats = ()
        if claim:
            entitled = entitled_seats(rules, claim, self.undecided, turn)
            if not entitled:
                self.close_claim(claim)
            elif entitled[0] != turn:
                to_act = entitled[0]
            elif len(entitled) > 1 and not rules._callers.holds_up(claim):
                to_act = entitled[1]  # the others get their chance before the turn closes it
        table = _table(
            None if self.outcome else turn,
            None if self.outcome else to_act,
            self.leading,
            self.previous_rank,
            self.claim,
            self.claims,
            self.claims_made,
            entitled,
            self.undecided,
            self.passed,
            self.locked_out,
            self.resigned,
            self.seats_in,
            self.hand_sizes,
            self.pile_size,
            self.places,
            self.outcome,
        )
        return _state(rules, table, self.hands, self.unclaimed, self.laid, self.aside, self.events)


def is_true(rules: Rules, claim: Claim, laid: Cards) -> bool:
    rank = claim.rank
    for card in laid:
        if card.rank is not rank and card is not JOKER:
            return False
    return not (rules._sneaking and rules._sneaking._falsifies(claim, laid))


@lru_cache(maxsize=1024)
def _with(seats: Seats, seat: int) -> Seats:
    return tuple(sorted({*seats, seat}))


@lru_cache(maxsize=1024)
def _less(seats: Seats, seat: int) -> Seats:
    return tuple(other for other in seats if other != seat)
