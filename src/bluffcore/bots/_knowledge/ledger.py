"""Bounds on where the cards are.

A ledger has a row for each place and a last row for the whole deck. Its columns count all
cards, then the cards of each rank (jokers as one more), then those of each face. Every cell
has a lower and an upper bound, and every rule between cells is a sum, so one loop tightens all.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import le, ne, sub

from ..._rules import Rules
from ..._values.cards import Card, Rank

SIZE = 0  # the column that counts all cards


class Layout:
    """The columns and the sums of one deck at one table."""

    def __init__(self, rules: Rules, players: int) -> None:
        deck = rules.cards(players)
        self.pile, self.face_up, self.stock, self.aside, self.places = range(players, players + 5)
        ranks = dict.fromkeys(card.rank for card in deck)
        self.ranks: dict[Rank | None, int] = {rank: n for n, rank in enumerate(ranks, 1)}
        self.faces = {face: n for n, face in enumerate(dict.fromkeys(deck), 1 + len(ranks))}
        self.faces_of = {r: frozenset(face for face in deck if face.rank is r) for r in ranks}
        self.width = width = 1 + len(ranks) + len(self.faces)
        self.deck = self.tally(deck)

        # Each sum is the cell of a total and the cells of its parts.
        end = self.places * width
        self.sums = [(end + column, slice(column, end, width)) for column in range(width)]
        for row in range(0, end, width):
            start = row + 1 + len(ranks)
            self.sums.append((row, slice(row + 1, start, 1)))
            for rank, column in self.ranks.items():
                self.sums.append((row + column, slice(start, start + len(self.faces_of[rank]), 1)))
                start += len(self.faces_of[rank])
        self.sums_of: list[list[int]] = [[] for _ in range(end + width)]
        for index, (total, parts) in enumerate(self.sums):
            for cell in total, *range(parts.start, parts.stop, parts.step):
                self.sums_of[cell].append(index)

    def tally(self, cards: Iterable[Card]) -> list[int]:
        """These cards as a row."""
        row = [0] * self.width
        for card in cards:
            row[SIZE] += 1
            row[self.ranks[card.rank]] += 1
            row[self.faces[card]] += 1
        return row

    def columns(self, faces: frozenset[Card]) -> list[int]:
        """The fewest columns that together count just these faces."""
        whole = {rank for rank in {face.rank for face in faces} if self.faces_of[rank] <= faces}
        others = [self.faces[face] for face in faces if face.rank not in whole]
        return [self.ranks[rank] for rank in whole] + others

    def row(self, place: int) -> slice:
        return slice(place * self.width, (place + 1) * self.width)


layout_of = lru_cache(maxsize=16)(Layout)


class Ledger:
    """The bounds themselves. A new ledger knows only the deck."""

    def __init__(self, layout: Layout, like: "Ledger | None" = None) -> None:
        self.layout = layout
        self.low: list[int]
        self.high: list[int]
        self._tight: tuple[list[int], list[int]] | None = None  # the bounds after `tighten`
        if like:
            self.low, self.high, self._tight = [*like.low], [*like.high], like._tight
        else:
            self.low = [0] * (layout.places * layout.width) + layout.deck
            self.high = layout.deck * (layout.places + 1)

    def bounds(self, place: int, column: int) -> tuple[int, int]:
        cell = place * self.layout.width + column
        return self.low[cell], self.high[cell]

    def size(self, place: int) -> int:
        return self.low[place * self.layout.width]

    def count(self, place: int, faces: frozenset[Card]) -> tuple[int, int]:
        """How few and how many cards with these faces are in a place."""
        bounds = [self.bounds(place, column) for column in self.layout.columns(faces)]
        return sum(low for low, _ in bounds), sum(high for _, high in bounds)

    def narrow(self, place: int, column: int, low: int = 0, high: int | None = None) -> None:
        cell = place * self.layout.width + column
        self.low[cell] = max(self.low[cell], low)
        if high is not None:
            self.high[cell] = min(self.high[cell], high)

    def holds(self, place: int, cards: Iterable[Card], *, only: bool = False) -> None:
        """Note that these cards are in a place, and perhaps no others."""
        row, seen = self.layout.row(place), self.layout.tally(cards)
        if seen[SIZE]:
            self.low[row] = [a if a > b else b for a, b in zip(self.low[row], seen, strict=True)]
        if only:
            self.high[row] = [a if a < b else b for a, b in zip(self.high[row], seen, strict=True)]

    def move(self, source: int, target: int, cards: Iterable[Card]) -> None:
        """Cards that were seen go from one place to another."""
        width, low, high = self.layout.width, self.low, self.high
        for column, count in enumerate(self.layout.tally(cards)):
            if count:
                old, new = source * width + column, target * width + column
                low[old] = max(0, low[old] - count)
                high[old] -= count
                low[new] += count
                high[new] += count

    def gather(
        self, amounts: dict[int, tuple[int, int]], target: int, seen: list[int] | None = None
    ) -> None:
        """From each source, between so few and so many unseen cards go to the target.

        `seen` is the tally of all of them together, for the seat that picks them up.
        """
        layout, low, high = self.layout, self.low, self.high
        greatest = {}
        for source, (_, most) in amounts.items():
            limits = [bound if bound < most else most for bound in high[layout.row(source)]]
            greatest[source] = [*map(min, limits, seen)] if seen else limits
        together = [*map(sum, zip(*greatest.values(), strict=True))]
        for source, (fewest, _) in amounts.items():
            old, new = source * layout.width, target * layout.width
            stay = high[old] - fewest
            for column, most in enumerate(greatest[source]):
                if most:
                    cell = old + column
                    least = max(0, low[cell] - stay)
                    if seen:
                        least = max(least, seen[column] - together[column] + most)
                    low[cell] = max(0, low[cell] - most)
                    high[cell] = min(high[cell] - least, stay)
                    low[new + column] += least
                    high[new + column] += most

    def tighten(self) -> bool:
        """Draw what follows from the sums. False if the bounds contradict each other."""
        low, high, layout = self.low, self.high, self.layout
        queue = self._disturbed_sums()
        queued = {*queue}
        for index in queue:  # which grows meanwhile
            queued.remove(index)
            total, parts = layout.sums[index]
            lows, highs = low[parts], high[parts]
            least, most = sum(lows), sum(highs)
            room, spare = high[total] - least, most - low[total]
            slack = room if room < spare else spare
            if slack < 0:
                return False
            changed = []
            if least > low[total] or most < high[total]:
                low[total], high[total] = max(low[total], least), min(high[total], most)
                changed.append(total)
            if most - least > slack and max(map(sub, highs, lows)) > slack:
                for cell in range(parts.start, parts.stop, parts.step):
                    floor, ceiling = low[cell], high[cell]
                    if ceiling - floor > slack:
                        low[cell] = max(floor, ceiling - spare)
                        high[cell] = min(ceiling, floor + room)
                        changed.append(cell)
            for cell in changed:
                if low[cell] > high[cell]:
                    return False
                for other in layout.sums_of[cell]:
                    if other not in queued and other != index:
                        queued.add(other)
                        queue.append(other)
        self._tight = [*low], [*high]
        return all(map(le, low, high))

    def _disturbed_sums(self) -> list[int]:
        """Those with a cell that has changed since the bounds were last tight."""
        if self._tight is None:
            return [*range(len(self.layout.sums))]
        layout, found = self.layout, set[int]()
        for old, new in zip(self._tight, (self.low, self.high), strict=True):
            for row in map(layout.row, range(layout.places)):
                if old[row] != new[row]:
                    found.update(*compress(layout.sums_of[row], map(ne, old[row], new[row])))
        return sorted(found)
