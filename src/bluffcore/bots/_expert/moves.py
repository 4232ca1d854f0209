"""The few plays, of all that a hand has, that are worth a thought."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._values.cards import Rank
from .course import Course
from .race import Hand
from .whereabouts import KINDS, WILD

LIE_LENGTHS = 4


class Move(NamedTuple):
    """A play, by ranks alone."""

    rank: Rank
    laid: Hand
    claimed: int
    true: bool


def moves(course: Course, hand: Hand, ranks: Sequence[Rank], *, few: bool = False) -> list[Move]:
    """There is always one. With `few`, ranks of the same length count as one."""
    longest_first = sorted(ranks, key=lambda rank: -hand[rank])
    choices = {hand[rank]: rank for rank in longest_first}.values() if few else longest_first
    found = [move for rank in choices for move in _truths(course, hand, rank, len(ranks) == 1)]
    # A lie is safest in a rank that the others cannot hold.
    for rank in longest_first[: 1 if few else 2]:
        found += _lies(course, hand, rank)
    return found


def _truths(course: Course, hand: Hand, rank: Rank, only_rank: bool) -> Iterator[Move]:
    held, sneaking = hand[rank], course.rules._sneaking
    fewest = min(course.fewest, sum(hand))
    room = course.most + (sneaking.extra if sneaking and not sneaking.strict else 0)
    # All of the rank, with jokers or without, or all but a card to follow or to end with.
    sizes = {max(held, fewest), held + hand[WILD], held - only_rank}
    for size in sorted({min(size, room) for size in sizes}):
        if fewest <= size <= held + hand[WILD]:
            laid = [0] * KINDS
            laid[rank] = min(held, size)
            laid[WILD] = size - laid[rank]
            yield Move(rank, tuple(laid), min(size, course.most), True)


def _lies(course: Course, hand: Hand, rank: Rank) -> Iterator[Move]:
    size = sum(hand)
    fewest, most = min(course.fewest, size), min(course.most, size)
    order = [*_least_wanted(course, hand, rank), rank, WILD]
    counts = {*range(fewest, min(most + 1, fewest + LIE_LENGTHS))}
    if most == size:  # against those who let a last play stand
        counts.add(size)
    for count in sorted(counts):
        total = max(count, min(count + course.rules._sneak_limit, size - 1))
        for padded in (0, hand[rank]) if 0 < hand[rank] < count < size else (0,):
            laid = [0] * KINDS
            laid[rank] = padded
            for kind in order:
                laid[kind] += min(hand[kind] - laid[kind], total - sum(laid))
            if laid[rank] + laid[WILD] < total:
                yield Move(rank, tuple(laid), count, False)


def _least_wanted(course: Course, hand: Hand, rank: Rank) -> list[Rank]:
    """The hand's other ranks: first those that come round last, or else the shortest."""
    others = [other for other in course.ranks if other is not rank and hand[other]]
    if course.in_sequence:
        to_come = course.to_come(rank, course.seat)
        return sorted(others, key=lambda r: -to_come.index(r) if r in to_come else -KINDS)
    return sorted(others, key=lambda r: hand[r] % course.most or course.most)
