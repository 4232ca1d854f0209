"""Asking the policies that users can write, and holding each to its contract."""

from ._cards import Rank
from ._errors import InvalidRules, invalid
from ._rules import Rules
from ._table import Claim, Seats, Table
from .policies import Policy


def ranks_owed(rules: Rules, table: Table) -> tuple[Rank, ...]:
    """The ranks that the seat on turn may claim, in the deck's order."""
    ranks = rules._deck.ranks
    answer = rules._ranks.claimable(table, ranks)
    if answer is ranks:
        return ranks
    try:
        return rules._single_ranks[answer]  # the other usual answer, checked at one look
    except (KeyError, TypeError):
        pass
    if not _all_among(answer, Rank, ranks):
        raise _broken(rules._ranks, "claimable", answer, "a tuple of the deck's ranks")
    if not answer and _must_play(rules, table):
        must = f"at least one rank, since seat {table.turn} cannot pass"
        raise _broken(rules._ranks, "claimable", answer, must)
    return tuple([rank for rank in ranks if rank in answer])


def _must_play(rules: Rules, table: Table) -> bool:
    waiting = table.claim is not None and rules._callers.holds_up(table.claim)
    return not waiting and (table.leading or rules._passing is None)


def count_limits(rules: Rules, table: Table, held: int) -> tuple[int, int]:
    """The least and the greatest count that the seat on turn may claim from `held` cards."""
    answer = rules._count.limits(table)
    try:
        low, high = answer
    except (TypeError, ValueError):
        low = high = 0
    if type(low) is not int or low < 1 or not (high is None or (type(high) is int and low <= high)):
        must = "(min, max), with min at least 1, and max at least min or None"
        raise _broken(rules._count, "limits", answer, must)
    return low if low < held else held, high if high is not None and high < held else held


def entitled_seats(rules: Rules, claim: Claim, undecided: Seats, turn: int) -> Seats:
    """The seats that may call, clockwise from the claimant."""
    if not undecided:
        return ()
    answer = rules._callers.entitled(claim, undecided, turn)
    if answer is undecided:
        return undecided
    if type(answer) is tuple and len(answer) == 1 and type(answer[0]) is int:  # noqa: SIM102
        if answer[0] in undecided:
            return answer
    if not _all_among(answer, int, undecided):
        must = f"a tuple of undecided seats, which are {undecided}"
        raise _broken(rules._callers, "entitled", answer, must)
    return tuple([seat for seat in undecided if seat in answer])


def chosen_leader(rules: Rules, table: Table, winner: int, loser: int) -> int:
    """The seat that leads after a call, if it is still in."""
    answer = rules._lead.leader(table, winner, loser)
    if type(answer) is not int or not 0 <= answer < len(table.places):
        raise _broken(rules._lead, "leader", answer, f"a seat from 0 to {len(table.places) - 1}")
    return answer


def _all_among(answer: object, kind: type, allowed: tuple[object, ...]) -> bool:
    return isinstance(answer, tuple | list | set | frozenset) and all(
        type(item) is kind and item in allowed for item in answer
    )


def _broken(policy: Policy, method: str, answer: object, must: str) -> InvalidRules:
    message = (
        f"The policy {policy.name} is broken: {type(policy).__name__}.{method} "
        f"returned {answer!r:.200}, but must return {must}."
    )
    return invalid("broken_policy", message, policy.name)
