"""Moves and reckonings that several strategies share."""

from .._engine.legal_actions import LegalActions
from .._position.view import View
from .._rules import Rules
from .._values.actions import Allow, Play
from .._values.cards import Card, Cards, Rank
from .._values.table import Table
from ..policies import Ascending, Descending


def matching(rules: Rules, cards: Cards, rank: Rank) -> list[Card]:
    """Those of the cards that make a claim of this rank true."""
    faces = rules.matching(rank)
    return [card for card in cards if card in faces]


def allow(view: View, seat: int) -> Allow:
    return Allow(seat, view.table.claims_made)


def going_out(view: View, seat: int, legal: LegalActions) -> Play | None:
    """A true play of the whole hand, if there is one: no call can stop it."""
    size, sneaking = len(view.hand), view.rules._sneaking
    for rank in legal.ranks:
        if len(matching(view.rules, view.hand, rank)) == size:
            count = legal.counts[-1]
            if size == count or (sneaking and not sneaking.strict and size <= count + legal.extra):
                return Play(seat, view.hand, rank, count)
    return None


def ranks_to_come(rules: Rules, table: Table, owed: Rank, turns_away: int) -> list[Rank]:
    """What a seat will owe on its turns to come, if the ranks run in a fixed sequence.

    `owed` is the rank of the seat on turn. The list has one cycle, or is empty without a sequence.
    """
    step = 1 if rules.get(Ascending) else -1 if rules.get(Descending) else 0
    if not step:
        return []
    ranks = rules._deck.ranks
    first = ranks.index(owed) + step * turns_away
    stride = step * len(table.seats_in)
    return [ranks[(first + turn * stride) % len(ranks)] for turn in range(len(ranks))]
