"""Random choices. Only `random()` is the same on every Python, so nothing else is used."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from .._ground.checks import wrong_type

T = TypeVar("T")


def require_rng(rng: Random) -> Random:
    if not isinstance(rng, Random):
        raise wrong_type("rng", "a random.Random", rng)
    return rng


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[int(rng.random() * len(items))]


def weighted(rng: Random, items: Sequence[T], weights: Sequence[float]) -> T:
    totals = [*accumulate(weights)]
    return items[bisect(totals, rng.random() * totals[-1], hi=len(items) - 1)]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())
