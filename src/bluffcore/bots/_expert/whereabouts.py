"""How likely each card is to lie in each place. `Knowledge` proves, and this guesses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import mul

from ..._position.view import View
from ..._values.cards import Card, Rank

WILD = 0  # where jokers stand in a list by rank
KINDS = len(Rank) + 1


class Whereabouts:
    """A row of chances for each hand, the pile and the cards aside, with a column for each card."""

    def __init__(self, view: View, seat: int) -> None:
        players = len(view.table.places)
        deck = view.rules.cards(players)
        self._seat, self.pile, self.aside = seat, players, players + 1
        self._faces: dict[Card, list[int]] = {}
        self._kinds: list[list[int]] = [[] for _ in range(KINDS)]
        for column, card in enumerate(deck):
            self._faces.setdefault(card, []).append(column)
            self._kinds[card.rank or WILD].append(column)
        self._matching: list[list[int]] = [[]] + [
            [column for column, card in enumerate(deck) if card in faces]
            for faces in map(view.rules.matching, Rank)
        ]
        self.rows = [[size / len(deck)] * len(deck) for size in self._sizes(view)]
        self.rows[seat] = [1.0] * len(deck)
        self.own(view.hand)
        self.show([card for cards in view.laid for card in cards], self.pile, self.pile)
        self.balance(view)

    # Reading.

    def copies(self, rank: Rank) -> int:
        """How many of the deck's cards match a rank."""
        return len(self._matching[rank])

    def holding(self, place: int, rank: Rank) -> Sequence[float]:
        """The chances that a place has 0, 1, 2 ... cards that match a rank."""
        row = self.rows[place]
        return _counts(tuple([row[column] for column in self._matching[rank] if row[column]]))

    def lacking(self, place: int) -> list[float]:
        """For each rank, the chance that a place has none of it."""
        row, chances = self.rows[place], []
        for columns in self._kinds:
            chance = 1.0
            for column in columns:
                chance *= 1 - row[column]
            chances.append(chance)
        return chances

    def expected(self, row: Sequence[float]) -> list[float]:
        """How many cards of each rank a row has, on average."""
        return [sum([row[column] for column in columns]) for columns in self._kinds]

    # Writing.

    def weigh(self, place: int, rank: Rank, likelihood: Sequence[float]) -> None:
        """Apply Bayes' rule, given how likely a sight is for each entry of `holding`."""
        row = self.rows[place]
        columns = [column for column in self._matching[rank] if row[column]]
        before = [[1.0]]
        for column in columns[:-1]:
            before.append(_with_card(before[-1], row[column]))
        after = likelihood
        for column, earlier in zip(reversed(columns), reversed(before), strict=False):
            old = row[column]
            here = old * sum(map(mul, earlier, after[1:]))
            elsewhere = (1 - old) * sum(map(mul, earlier, after))
            after = [a + old * (b - a) for a, b in pairwise(after)]
            if old < 1 - 1e-9 and here + elsewhere > 0:
                new = here / (here + elsewhere)
                scale = (1 - new) / (1 - old)
                for other in self.rows:
                    other[column] *= scale
                row[column] = new

    def lay(self, seat: int, rank: Rank, matches: float, others: float) -> None:
        """So many matching cards and so many others go unseen from a hand to the pile."""
        hand, pile, matching = self.rows[seat], self.rows[self.pile], self._matching[rank]
        held = sum([hand[column] for column in matching])
        shares = [min(1.0, others / max(1e-9, sum(hand) - held))] * len(hand)
        for column in matching:
            shares[column] = min(0.99, matches / max(1e-9, held))
        for column, share in enumerate(shares):
            moved = hand[column] * share
            hand[column] -= moved
            pile[column] += moved

    def show(self, cards: Iterable[Card], source: int, target: int) -> None:
        """Cards were seen on their way from one place to another."""
        found, own = self.rows[source], self.rows[self._seat]
        for face, count in Counter(cards).items():
            columns = sorted(self._faces[face], key=lambda c: (-found[c], own[c]))
            for column in columns[:count]:
                self._pin(column, target)

    def pour(self, source: int, target: int) -> None:
        """Everything in one place goes to another."""
        rows = self.rows
        rows[target] = [a + b for a, b in zip(rows[target], rows[source], strict=True)]
        rows[source] = [0.0] * len(rows[source])

    def own(self, hand: Iterable[Card]) -> None:
        """The seat's own hand is just this."""
        row, held = self.rows[self._seat], Counter(hand)
        for face, columns in self._faces.items():
            for index, column in enumerate(sorted(columns, key=row.__getitem__, reverse=True)):
                if index < held[face]:
                    self._pin(column, self._seat)
                else:
                    row[column] = 0.0

    def balance(self, view: View) -> None:
        """Scale the chances, so that every card is somewhere and every place has its size."""
        sizes = self._sizes(view)
        spare = [0 if place == self._seat else size for place, size in enumerate(sizes)]
        rows = self.rows
        for _ in range(3):
            scales = [size / (sum(row) or 1) for size, row in zip(sizes, rows, strict=True)]
            columns = []
            for column in zip(*rows, strict=True):
                scaled: Sequence[float] = [*map(mul, column, scales)]
                if sum(scaled) < 1e-12:  # a card that was guessed to be where it is not
                    scaled = spare
                total = sum(scaled) or 1
                columns.append([chance / total for chance in scaled])
            rows = [[*row] for row in zip(*columns, strict=True)]
        self.rows = rows

    def _pin(self, column: int, place: int) -> None:
        for row in self.rows:
            row[column] = 0.0
        self.rows[place][column] = 1.0

    def _sizes(self, view: View) -> list[int]:
        sizes = [*view.table.hand_sizes, view.table.pile_size]
        return [*sizes, sum(map(len, self._kinds)) - sum(sizes)]


@lru_cache(maxsize=256)
def _counts(cards: tuple[float, ...]) -> Sequence[float]:
    return reduce(_with_card, cards, [1.0])


def _with_card(chances: list[float], chance: float) -> list[float]:
    """The chances of each count, once a card that is there with this chance is counted too."""
    return [a + chance * (b - a) for a, b in zip([*chances, 0.0], [0.0, *chances], strict=True)]
