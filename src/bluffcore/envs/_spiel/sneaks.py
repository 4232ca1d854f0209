"""How many cards each play had, where that is a secret."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..._values.actions import Play
from ..._values.events import (
    Called,
    Discarded,
    Drew,
    LaidFaceUp,
    PileSetAside,
    PileTaken,
    Played,
    RoundEnded,
    SetDiscarded,
    TurnedUp,
)
from .chance import Deal
from .sights import Sight

_TRIES = 200  # for each play


class _Sum(NamedTuple):
    """These claims, by number, have between so many sneaked cards in all."""

    claims: tuple[int, ...]
    least: int
    most: int


def sneaked(deal: Deal, sights: list[Sight], chance: float, rng: Random) -> list[int] | None:
    """For each claim by its number, how many cards it hid. None if no fit was found.

    Each card is first sneaked with this chance. Then one at a time is added or taken back.
    """
    limit = min(deal.rules._sneak_limit, len(deal.deck))
    extra = [0] * (sights[-1].view.table.claims_made + 1)
    if not limit:
        return extra
    sums_with: list[list[_Sum]] = [[] for _ in extra]
    doubtful = [*dict.fromkeys(_sums(deal, sights))]
    for known in doubtful:
        for claim in known.claims:
            sums_with[claim].append(known)
    for claim in range(len(extra)):
        while extra[claim] < limit and rng.random() < chance:
            extra[claim] += 1
    for _ in range(_TRIES * len(extra) + len(doubtful)):
        if not doubtful:
            return extra
        known = doubtful.pop(rng.randrange(len(doubtful)))
        total = sum(extra[claim] for claim in known.claims)
        if change := (total < known.least) - (total > known.most):
            claim = rng.choice([c for c in known.claims if 0 <= extra[c] + change <= limit])
            extra[claim] += change
            doubtful += [other for other in sums_with[claim] if other not in doubtful]
    return None


def _sums(deal: Deal, sights: list[Sight]) -> Iterator[_Sum]:
    *sizes, under, _, _ = deal.shares  # the sizes are by the claims since a hand was counted
    since: list[tuple[int, ...]] = [()] * deal.players
    layers: list[tuple[int | None, int]] = [(None, under)] if under else []

    def holds(seat: int, least: int, most: int) -> _Sum:
        return _Sum(since[seat], sizes[seat] - most, sizes[seat] - least)

    def is_empty(seat: int, empty: bool) -> _Sum:
        return holds(seat, 0, 0) if empty else holds(seat, 1, sizes[seat])

    for view, action, lifts in sights:
        lifted = iter(lifts)
        for event in view.events:
            match event:
                case Played(claim):
                    since[claim.seat] += (claim.number,)
                    sizes[claim.seat] -= claim.count
                    layers.append((claim.number, claim.count))
                    yield is_empty(claim.seat, claim.final)
                    if type(action) is Play:
                        yield _exactly((claim.number,), len(action.cards) - claim.count)
                case Called(kind=kind) if kind == "force" or deal.rules._flip:
                    pass
                case Called(claim=claim, shown=shown) | TurnedUp(claim=claim, shown=shown):
                    yield _exactly((claim.number,), len(shown) - claim.count)
                case PileTaken(count=count) | PileSetAside(count=count):
                    top = [layers.pop() for _ in range(next(lifted))]
                    claims = tuple(number for number, _ in top if number)
                    yield _exactly(claims, count - sum(size for _, size in top))
                    if type(event) is PileTaken:
                        sizes[event.seat] += count
                case Drew(seat, count):
                    sizes[seat] += count
                case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                    sizes[seat] -= len(cards)
                    yield holds(seat, 0, sizes[seat])
                case LaidFaceUp(holder):
                    layers.append((None, 1))
                    if holder is not None:
                        sizes[holder] -= 1
        counted = any(type(event) is RoundEnded for event in view.events)
        for seat, size in enumerate(view.table.hand_sizes):
            yield holds(seat, size, size) if counted else is_empty(seat, not size)
            if counted:
                sizes[seat], since[seat] = size, ()


def _exactly(claims: tuple[int, ...], count: int) -> _Sum:
    return _Sum(claims, count, count)
