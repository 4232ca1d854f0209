"""What the built-in bots share."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from .._actions import Action, Allow
from .._cards import JOKER, Card, Cards, Rank
from .._engine.legal_actions import LegalActions, legal_actions
from .._values import wrong_type
from .._view import View

T = TypeVar("T")


class SeededBot:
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


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def matching(hand: Cards, rank: Rank) -> list[Card]:
    """The cards that make a claim of this rank true, jokers last."""
    return [card for card in hand if card.rank is rank or card is JOKER]


def allow(view: View, seat: int) -> Allow:
    return Allow(seat, view.table.claims_made)
