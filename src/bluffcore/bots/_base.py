"""What the built-in bots share."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from .._actions import Action, Allow, Play
from .._cards import JOKER, Card, Cards, Rank
from .._engine.legal_actions import LegalActions, legal_actions
from .._rules import Rules
from .._table import Table
from .._values import wrong_type
from .._view import View
from ..policies import Ascending, Descending
from ._game import Bot

T = TypeVar("T")


class SeededBot(Bot):
    """A bot whose every choice comes from its views and its generator."""

    def __init__(self, rng: Random) -> None:
        self._rng = require_rng(rng)

    def see(self, view: View) -> None:
        """Take note of the seat's view, after the deal and after every action."""

    def act(self, view: View) -> Action:
        """Choose a legal action for the view's seat, or raise `IllegalAction` if it has none."""
        legal = legal_actions(require_view(view))
        if not legal:
            return legal.default()  # raises, with the reason
        assert view.seat is not None
        return self._choose(view, view.seat, legal)

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        raise NotImplementedError

    def _is_weary(self, view: View) -> bool:
        """Whether to overlook a claim, which grows likely once a game has gone on very long.

        Seats that know each other's cards can block each other for ever.
        """
        deck = view.rules._deck_size(len(view.table.places))
        overtime = view.table.claims_made / max(deck, 52) - 3
        return overtime > 0 and self._rng.random() < min(0.95, overtime / 3)


def require_rng(rng: Random) -> Random:
    if not isinstance(rng, Random):
        raise wrong_type("rng", "a random.Random", rng)
    return rng


def require_view(view: View) -> View:
    if type(view) is not View:
        raise wrong_type("view", "a View, from observe(state, seat)", view)
    return view


# Of a generator's methods only `random()` is the same on every Python, so nothing else is used.


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[int(rng.random() * len(items))]


def weighted(rng: Random, items: Sequence[T], weights: Sequence[float]) -> T:
    totals = [*accumulate(weights)]
    return items[bisect(totals, rng.random() * totals[-1], hi=len(items) - 1)]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def matching(hand: Cards, rank: Rank) -> list[Card]:
    """The cards that make a claim of this rank true, jokers last."""
    return [card for card in hand if card.rank is rank or card is JOKER]


def allow(view: View, seat: int) -> Allow:
    return Allow(seat, view.table.claims_made)


def going_out(view: View, seat: int, legal: LegalActions) -> Play | None:
    """A true play of the whole hand, if there is one: no call can stop it."""
    size, sneaking = len(view.hand), view.rules._sneaking
    for rank in legal.ranks:
        if len(matching(view.hand, rank)) == size:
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
