"""Counting what happened in games. It is all whole numbers, which add up alike in any batches."""

from collections import Counter
from itertools import pairwise

from .._engine.record import Record
from .._engine.steps.call import is_true
from .._values.actions import Play
from .._values.events import Called
from ._simulation import Conduct, Simulation


class Tally:
    """Totals by bot and by seat, whose size does not depend on the number of games."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.games = 0
        self.names: dict[int, str] = {}
        self.lengths: Counter[int] = Counter()
        self.counts: Counter[tuple[str, int]] = Counter()

    def count(self, record: Record, seating: list[int], names: list[str]) -> None:
        """Add a game. `seating` and `names` give each seat's bot."""
        counts, last = self.counts, record.start
        for action, (before, last) in zip(record.actions, pairwise(record.states()), strict=True):
            seat = before.to_act
            assert seat is not None
            bot = seating[seat]
            if seat in before.table.entitled:
                counts["chances", bot] += 1
                if isinstance(call := last.events[0], Called):
                    counts["calls", bot] += 1
                    counts["calls_won", bot] += call.winner == seat
            # A play that closes a final claim may end the game before it is made.
            if type(action) is Play and last.table.claims_made > before.table.claims_made:
                counts["plays", bot] += 1
                counts["lies", bot] += not is_true(last.rules, last.table.claims[-1], action.cards)
        self.games += 1
        self.names = self.names or dict(zip(seating, names, strict=True))
        if last.outcome:
            self.lengths[len(record.actions)] += 1
            if (winner := last.outcome.winner) is not None:
                counts["wins", seating[winner]] += 1
                counts["seat_wins", winner] += 1

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.names = self.names or other.names
        self.lengths.update(other.lengths)
        self.counts.update(other.counts)

    def report(self) -> Simulation:
        def column(what: str) -> tuple[int, ...]:
            return tuple(self.counts[what, index] for index in range(self.players))

        conduct = map(column, ("plays", "lies", "chances", "calls", "calls_won"))
        return Simulation(
            games=self.games,
            unfinished=self.games - self.lengths.total(),
            names=tuple(self.names[bot] for bot in range(self.players)),
            wins=column("wins"),
            seat_wins=column("seat_wins"),
            conduct=tuple(map(Conduct, *conduct)),
            lengths=tuple(sorted(self.lengths.items())),
        )
