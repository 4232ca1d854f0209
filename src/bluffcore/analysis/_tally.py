"""Counting what happened in games. It is all whole numbers, which add up alike in any batches."""

from collections import Counter
from itertools import pairwise

from .._engine.legality import kinds_open
from .._engine.record import Record
from .._engine.steps.call import is_true
from .._values.actions import Declare, Expire, Play
from .._values.events import Called, Played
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
        counts, last, rules = self.counts, record.start, record.start.rules
        for action, (before, last) in zip(record.actions, pairwise(record.states()), strict=True):
            if isinstance(action, Declare | Expire):
                continue  # the seat to act has not used its chance yet
            seat, table = action.seat, before.table
            bot = seating[seat]
            if seat in table.entitled:  # but house rules may refuse every call
                kinds = kinds_open(rules, table, seat)
                counts["chances", bot] += any(kind in kinds for kind in rules._calls)
            # By the events: a play may end the game before it is made, or leave the pile at once.
            for event in last.events:
                if type(event) is Called:
                    counts["calls", bot] += 1
                    counts["calls_won", bot] += event.winner == seat
                elif type(event) is Played and type(action) is Play:
                    counts["plays", bot] += 1
                    counts["lies", bot] += not is_true(rules, event.claim, action.cards)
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
