"""The ways to pick cards from a sorted hand, in which equal faces are equal cards."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from math import floor

from .._values.cards import Card, Cards, card_order


def selections(hand: Cards, size: int) -> Iterator[Cards]:
    """Each distinct choice of `size` cards, once and sorted."""
    if size == 0:
        yield ()
        return
    start = 0
    for card, copies in Counter(hand).items():
        start += copies
        rest = hand[start:]
        for taken in range(min(copies, size), max(size - len(rest), 1) - 1, -1):
            for others in selections(rest, size - taken):
                yield (card,) * taken + others


def count_selections(hand: Cards) -> list[int]:
    """How many distinct choices there are of each size, from none to the whole hand."""
    ways = [1]
    for copies in Counter(hand).values():
        # Taking 0 to `copies` of one more face sums a sliding window over the ways so far.
        totals = list(accumulate(ways + [0] * copies))
        ways = [a - b for a, b in zip(totals, [0] * (copies + 1) + totals, strict=False)]
    return ways


def random_selection(hand: Cards, size: int, random: Callable[[], float]) -> Cards:
    """`size` random cards, sorted."""
    left = len(hand)
    if size == 1:
        return (hand[floor(random() * left)],)
    rest = [*hand]
    if 2 * size > left:  # it is quicker to draw the cards that stay behind
        while left > size:
            del rest[floor(random() * left)]
            left -= 1
        return tuple(rest)
    drawn: list[Card] = []
    while len(drawn) < size:
        drawn.append(rest.pop(floor(random() * len(rest))))
    drawn.sort(key=card_order)
    return tuple(drawn)
