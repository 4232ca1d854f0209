"""Why an illegal action is illegal: of several faults, the first in the documented order."""

from collections import Counter
from typing import Literal

from .._errors import IllegalAction, invalid
from .._ground.words import counted, listed, numeral, quoted
from .._position.answers import count_limits, holds_up, ranks_owed, suits_owed
from .._position.view import no_such_seat
from .._rules import Rules
from .._values.actions import Action, Allow, Believe, Declare, Expire, Force, Pass, Play, Response
from .._values.cards import Cards, Named, claim_words
from .._values.table import Claim, Table
from .draft import with_to_act
from .house_answers import objection
from .legality import kinds_open, moves_open

_NOT_IN_RULES = {
    Pass: "These rules do not allow passing.",
    Believe: "These rules do not allow believing a claim.",
    Force: "These rules do not allow forcing a claim.",
}


def refusal(rules: Rules, table: Table, hand: Cards, action: Action | Expire) -> IllegalAction:
    """The error for an action that `legality` has refused."""
    if isinstance(action, Expire):
        return game_over() if table.outcome else _stale(table, action.claim)
    if error := no_part_in_game(table, action.seat):
        return error
    seat = action.seat
    if isinstance(action, Declare):
        message = f"Seat {seat} cannot declare {quoted(action.word)} like this now."
        return IllegalAction("not_offered", message)
    if isinstance(action, Play):
        error = cannot_move(rules, table, seat) or _bad_play(rules, table, hand, action)
    elif isinstance(action, Pass):
        error = _bad_pass(rules, table, seat)
    else:
        assert isinstance(action, Response)  # a seat that is in may always resign
        error = _bad_response(rules, table, action)
    if error:
        return error
    kind = type(action)
    return by_house_rule(
        rules, table, seat, "lie" if kind in kinds_open(rules, table, seat) else kind
    )


def by_house_rule(
    rules: Rules, table: Table, seat: int, *kinds: type | Literal["lie"]
) -> IllegalAction:
    """The error for the first of these that a house rule refuses."""
    shown = with_to_act(table, None)
    for kind in kinds:
        if words := objection(rules, shown, seat, kind):
            return IllegalAction("house_rule", words)
    message = "A policy changed its answer. Each answer must depend on its arguments alone."
    raise invalid("broken_policy", message)


def game_over() -> IllegalAction:
    return IllegalAction("game_over", "The game is over.")


def no_part_in_game(table: Table, seat: int) -> IllegalAction | None:
    if table.outcome:
        return game_over()
    if not 0 <= seat < len(table.places):
        return no_such_seat(table, seat)
    if seat not in table.seats_in:
        return IllegalAction("seat_is_out", f"Seat {seat} is no longer in the game.")
    return None


def cannot_move(rules: Rules, table: Table, seat: int) -> IllegalAction | None:
    if seat != table.turn:
        return IllegalAction("not_your_turn", f"It is seat {table.turn}'s turn, not seat {seat}'s.")
    if table.claim and holds_up(rules, table.claim):
        return IllegalAction(
            "claim_pending",
            f"Play waits for {_seats(table.entitled, 'and')} to call seat {table.claim.seat}'s "
            "claim or let it stand.",
        )
    return None


def _bad_pass(rules: Rules, table: Table, seat: int) -> IllegalAction | None:
    if rules._passing is None:
        return IllegalAction("not_in_rules", _NOT_IN_RULES[Pass])
    error = cannot_move(rules, table, seat)
    if error or rules._may_pass[table.leading]:
        return error
    message = f"Seat {seat} leads this round, so it must play and cannot pass."
    return IllegalAction("must_lead", message)


def _bad_play(rules: Rules, table: Table, hand: Cards, play: Play) -> IllegalAction | None:
    seat = f"Seat {play.seat}"
    if play.seat in table.locked_out:
        return IllegalAction("locked_out", f"{seat} has passed, and may not play in this round.")
    # Only the cards that are not there are named: the others are a secret.
    laid = Counter(play.cards)
    if lacking := laid - Counter(hand):
        cards = [f"{card} {laid[card]} times" if laid[card] > 1 else card for card in lacking]
        return IllegalAction("cards_not_held", f"{seat} does not hold {listed(cards, 'or')}.")
    ranks, suits = ranks_owed(rules, table), suits_owed(rules, table)
    if rules._ranked and not ranks:
        return IllegalAction("wrong_rank", f"{seat} has no rank to claim, and must pass.")
    if play.rank not in (ranks or [None]):
        instead = _instead("rank", [(rank, None) for rank in ranks], (play.rank, None))
        return IllegalAction("wrong_rank", f"{seat} must {instead}.")
    if play.suit not in (suits or [None]):
        instead = _instead("suit", [(None, suit) for suit in suits], (None, play.suit))
        return IllegalAction("wrong_suit", f"{seat} must {instead}.")
    right = _right_count(rules, table, hand, play)
    return IllegalAction("wrong_count", f"{seat} must {right}.") if right else None


def _instead(what: str, owed: list[Named], claimed: Named) -> str:
    if not owed:
        return f"claim no {what} under these rules"
    choices = listed([claim_words(*named) for named in owed], "or")
    if claimed == (None, None):
        return f"name a {what}: {choices}"
    return f"claim {choices}, not {claim_words(*claimed)}"


def _right_count(rules: Rules, table: Table, hand: Cards, play: Play) -> str | None:
    low, high = count_limits(rules, table, len(hand))
    if not low <= play.count <= high:
        counts = counted(low, "card") if low == high else f"{low} to {high} cards"
        return f"claim {counts}, not {numeral(play.count)}"
    if play.count <= len(play.cards) <= play.count + rules._sneak_limit:
        return None
    more = f", or up to {rules._sneak_limit} more" if rules._sneak_limit else ""
    return f"lay {counted(play.count, 'card')} for that claim{more}, not {len(play.cards)}"


def _bad_response(rules: Rules, table: Table, response: Response) -> IllegalAction | None:
    claim, kind = table.claim, type(response)
    if kind is not Allow and kind not in rules._calls:
        return IllegalAction("not_in_rules", _NOT_IN_RULES[kind])
    if response.claim is not None and (claim is None or response.claim != claim.number):
        return _stale(table, response.claim)
    if claim is None:
        return IllegalAction("no_claim", "No claim is open.")
    if response.seat not in table.entitled:
        return IllegalAction("not_entitled", _why_not_entitled(table, claim, response.seat))
    free = response.seat == table.turn and moves_open(rules, table)
    if kind is Allow and free and not claim.final:
        message = f"Seat {response.seat} is on turn, and lets the claim stand by moving."
        return IllegalAction("not_entitled", message)
    if kind in rules._final_responses or not claim.final:
        return None
    others = [f"{rules._judges[call]._kind} it" for call in rules._final_responses[1:]]
    instead = listed([*others, "let it stand"], "or")
    message = f"A claim that emptied a hand cannot be forced: {instead}."
    return IllegalAction("claim_is_final", message)


def _why_not_entitled(table: Table, claim: Claim, seat: int) -> str:
    if seat == claim.seat:
        return f"Seat {seat} cannot answer its own claim."
    if seat not in table.undecided:
        return f"Seat {seat} has already let this claim stand."
    return f"Only {_seats(table.entitled, 'or')} may answer the claim now, not seat {seat}."


def _stale(table: Table, number: int) -> IllegalAction:
    now = f"claim {table.claim.number} is" if table.claim else "no claim is"
    return IllegalAction("stale_claim", f"Claim {numeral(number)} is not open; {now}.")


def _seats(seats: tuple[int, ...], conjunction: str) -> str:
    return listed([f"seat {seat}" for seat in seats], conjunction)
