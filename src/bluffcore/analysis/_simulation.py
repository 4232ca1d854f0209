"""The result of a simulation, and its table."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from math import sqrt
from typing import final

import attrs

from .._errors import BluffError
from .._ground.checks import require_int

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@final
@attrs.frozen
class Conduct:
    """What one bot did in all the games. `chances` are the claims that it could have called."""

    plays: int
    lies: int
    chances: int
    calls: int
    calls_won: int


@final
@attrs.frozen
class Simulation:
    """What `simulate` found. `names`, `wins` and `conduct` are in the order of the bots.

    `lengths` pairs each number of actions with the number of games that ended after so many.
    """

    games: int
    unfinished: int
    names: tuple[str, ...]
    wins: tuple[int, ...]
    seat_wins: tuple[int, ...]
    conduct: tuple[Conduct, ...]
    lengths: tuple[tuple[int, int], ...] = attrs.field(repr=False)

    def interval(self, wins: int) -> tuple[float, float]:
        """The 95% confidence interval (Wilson's) for a share of `wins` in these games."""
        wins = require_int("wins", wins)
        if not 0 <= wins <= self.games:
            raise BluffError(f"wins must be from 0 to {self.games}, the number of games.")
        centre = wins + _Z**2 / 2
        spread = _Z * sqrt(wins * (self.games - wins) / self.games + _Z**2 / 4)
        total = self.games + _Z**2
        low, high = (centre - spread) / total, (centre + spread) / total
        return low if wins else 0.0, high if wins < self.games else 1.0

    def __str__(self) -> str:
        heads = ["Wins", "Share", "95% interval"]
        bots = [["Bot", *heads, "Lies", "Calls", "Calls won"]]
        for index, (name, did) in enumerate(zip(self.names, self.conduct, strict=True)):
            rates = (did.lies, did.plays), (did.calls, did.chances), (did.calls_won, did.calls)
            bots.append(
                [f"{index} {name}", *self._cells(self.wins[index]), *(_rate(*r) for r in rates)]
            )
        seats = [["Seat", *heads]]
        seats += ([str(seat), *self._cells(wins)] for seat, wins in enumerate(self.seat_wins))
        head = f"Games: {self.games:,}, of which {self.unfinished:,} unfinished."
        if self.lengths:
            head += f" Length: {lengths_in_words(self.lengths)}."
        return "\n".join([head, *_aligned([[], *bots, [], *seats])])

    def _cells(self, wins: int) -> list[str]:
        low, high = self.interval(wins)
        return [f"{wins:,}", _rate(wins, self.games), f"{low:.1%} - {high:.1%}"]


def lengths_in_words(lengths: Sequence[tuple[int, int]]) -> str:
    """`lengths` are sorted pairs of a number of actions and a number of games."""
    passed = [*accumulate(games for _, games in lengths)]
    median = next(pair[0] for pair, n in zip(lengths, passed, strict=True) if 2 * n >= passed[-1])
    return f"{lengths[0][0]:,} to {lengths[-1][0]:,} actions, median {median:,}"


def _rate(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=False)]
        yield "  ".join([row[0].ljust(widths[0]), *cells[1:]]) if row else ""
