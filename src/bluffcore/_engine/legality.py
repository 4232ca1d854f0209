"""What is legal, decided once for `apply` and `legal_actions` alike.

It is decided from the rules, the table and one hand, so it cannot depend on another
seat's secret. `reasons` puts a no into words.
"""

from .._position.answers import count_limits, holds_up, may_pass, ranks_owed, suits_owed
from .._rules import Rules
from .._values.actions import Action, Allow, Pass, Play, Resign, Response
from .._values.cards import Cards, Named, without
from .._values.table import Table
from .draft import TableDraft

Kinds = tuple[type[Action], ...]

_PLAY: Kinds = (Play,)
_PASS: Kinds = (Pass,)
_PLAY_OR_PASS: Kinds = (Play, Pass)
_ALLOW: Kinds = (Allow,)


def kinds_open(rules: Rules, table: Table, seat: int) -> Kinds:
    """The kinds of action, `Resign` apart, that this seat may take now."""
    claim = table.claim
    if seat != table.turn or (claim is not None and holds_up(rules, claim)):
        moves: Kinds = ()
    elif rules._passing is None or not may_pass(rules, table):
        moves = _PLAY
    else:
        moves = _PASS if seat in table.locked_out else _PLAY_OR_PASS
    if claim is None or seat not in table.entitled:
        return moves
    if claim.final:
        return moves + _ALLOW + rules._final_calls
    # A seat that is free to move declines by moving.
    return (moves or _ALLOW) + rules._calls


def seat_to_act(rules: Rules, table: Table | TableDraft) -> int:
    """While a claim is open, the first entitled seat that is not free to move, if there is one."""
    entitled = table.entitled
    if entitled[0] == table.turn and len(entitled) > 1 and not holds_up(rules, table.claims[-1]):
        return entitled[1]  # the others get their chance before a move closes the claim
    return entitled[0]


def hand_after(rules: Rules, table: Table, hand: Cards, play: Play) -> Cards | None:
    """What a seat that is free to play keeps, or None if it may not play like this."""
    if play.rank not in (ranks_owed(rules, table) if rules._ranked else (None,)):
        return None
    if play.suit not in ((None,) if rules._suits is None else suits_owed(rules, table)):
        return None
    low, high = count_limits(rules, table, len(hand))
    count = play.count
    if low <= count <= high and count <= len(play.cards) <= count + rules._sneak_limit:
        return without(hand, play.cards)
    return None


def true_cards(rules: Rules, hand: Cards, named: Named) -> Cards:
    """Those cards of a hand that make this claim true."""
    matching = rules._matching[named]
    return tuple([card for card in hand if card in matching])


def may_respond(rules: Rules, table: Table, response: Response) -> bool:
    timely = response.claim is None or response.claim == table.claims_made
    return timely and type(response) in kinds_open(rules, table, response.seat)


def may_resign(table: Table, seat: int) -> bool:
    return table.outcome is None and seat in table.seats_in


def may_expire(table: Table, number: int) -> bool:
    return table.claim is not None and table.claim.number == number


def is_legal(rules: Rules, table: Table, hand: Cards, action: Action) -> bool:
    if isinstance(action, Resign):
        return may_resign(table, action.seat)
    if isinstance(action, Response):
        return may_respond(rules, table, action)
    if type(action) not in kinds_open(rules, table, action.seat):
        return False
    return isinstance(action, Pass) or hand_after(rules, table, hand, action) is not None
