"""The few plays, of all that a hand has, that are worth a thought."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .course import Course, Limits
from .kinds import ODD, UNSEEN, WILD, Hand, Topic

LIE_LENGTHS = 4


class Move(NamedTuple):
    """A play, by kinds alone."""

    topic: Topic
    laid: Hand
    claimed: int
    false: int  # how many of its cards do not match


def moves(
    course: Course, hand: Hand, topics: Sequence[Topic], limits: Limits, *, few: bool = False
) -> list[Move]:
    """There is always one. Of topics that the hand has alike, the first are tried for lies.

    With `few`, such topics count as one.
    """
    held = {topic: course.kinds.held(hand, topic) for topic in topics}
    longest_first = sorted(topics, key=lambda topic: -held[topic])
    choices = {held[topic]: topic for topic in longest_first}.values() if few else longest_first
    found = [
        move
        for topic in choices
        if held[topic] or hand[WILD]
        for move in _truths(course, hand, topic, limits, len(topics) == 1)
    ]
    if found and limits.truthful:
        return found
    # A lie is safest about cards that the others cannot hold.
    for topic in longest_first[: 1 if few else 2]:
        found += _lies(course, hand, topic, limits)
    return found


def _truths(course: Course, hand: Hand, topic: Topic, limits: Limits, only: bool) -> Iterator[Move]:
    held, fewest = course.kinds.held(hand, topic), min(limits.fewest, sum(hand))
    room = limits.most + limits.extra * (course.sneaks_truly and not limits.truthful)
    # All that match, with wild cards or without, or all but a card to follow or to end with.
    sizes = {max(held, fewest), held + hand[WILD], held - only}
    for size in sorted({min(size, room) for size in sizes}):
        if fewest <= size <= held + hand[WILD]:
            laid = _filled([0] * len(hand), hand, (*course.kinds.fitting[topic], WILD), size)
            yield Move(topic, tuple(laid), min(size, limits.most), 0)


def _lies(course: Course, hand: Hand, topic: Topic, limits: Limits) -> Iterator[Move]:
    size, held, fitting = sum(hand), course.kinds.held(hand, topic), course.kinds.fitting[topic]
    fewest, most = min(limits.fewest, size), min(limits.most, size)
    order = [ODD, *_least_wanted(course, hand, topic), UNSEEN, *fitting, WILD]
    counts = {*range(fewest, min(most + 1, fewest + LIE_LENGTHS))}
    if most == size:  # against those who let a last play stand
        counts.add(size)
    if course.customs.flips_one and fewest <= held < most:  # a false card hides among true ones
        counts.add(held + 1)
    for count in sorted(counts):
        total = max(count, min(count + limits.extra, size - 1))
        for padded in (0, held) if 0 < held < count < size else (0,):
            laid = _filled(_filled([0] * len(hand), hand, fitting, padded), hand, order, total)
            if false := total - course.kinds.held(laid, topic) - laid[WILD]:
                yield Move(topic, tuple(laid), count, false)


def _filled(laid: list[int], hand: Hand, kinds: Sequence[int], size: int) -> list[int]:
    """The cards laid, made up to this size from the hand's cards of these kinds in turn."""
    missing = size - sum(laid)
    for kind in kinds:
        if not missing:
            break
        more = min(hand[kind] - laid[kind], missing)
        laid[kind] += more
        missing -= more
    return laid


def _least_wanted(course: Course, hand: Hand, topic: Topic) -> list[int]:
    """The hand's other plain kinds: first those that come round last, or else the shortest."""
    fitting = course.kinds.fitting
    others = [kind for kind in course.kinds.plain if hand[kind] and kind not in fitting[topic]]
    if course.in_sequence:
        to_come = course.to_come((topic,), course.seat)
        wait = {
            kind: turn
            for turn, owed in reversed([*enumerate(to_come)])
            for later in owed
            for kind in fitting[later]
        }
        return sorted(others, key=lambda kind: -wait.get(kind, len(to_come)))
    rarity, room = course.order.rarity(), course.room
    return sorted(others, key=lambda k: (hand[k] % room or room, -rarity[k], hand[k]))
