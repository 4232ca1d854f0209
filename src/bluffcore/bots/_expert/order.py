"""Which claims may follow which.

A built-in rule is asked about every claim beforehand. A user's may rely on being shown real
tables only, so it is watched, and is taken to step on from other claims as it most often has.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from ..._position.view import View
from ...policies import Policy, RankRule, SuitRule
from .kinds import Kinds, Topic, Topics

_RARITY = 0.3  # how much longer a card takes that can only ever be led


def is_built_in(policy: Policy) -> bool:
    return type(policy).__module__.startswith("bluffcore.policies.")


class _Circle:
    """The ranks or the suits, and what their rule has allowed after each claim."""

    def __init__(self, rule: RankRule | SuitRule | None, values: tuple[Any, ...]) -> None:
        self.rule, self.values = rule, values
        self._answers: dict[tuple[bool, Topic], Sequence[Any]] = {}
        self._steps: tuple[Counter[tuple[int, ...]], ...] = Counter(), Counter()  # by `leading`

    def note(self, leading: bool, topic: Topic, previous: object, answer: Sequence[Any]) -> bool:
        """Whether the answer is news."""
        if not self.values or self._answers.get((leading, topic)) == answer:
            return False
        self._answers[leading, topic] = answer
        start, size = self.values.index(previous), len(self.values)
        steps = sorted((self.values.index(value) - start) % size for value in answer)
        self._steps[leading][tuple(steps)] += 1
        return True

    def after(self, leading: bool, topic: Topic, previous: object) -> Sequence[Any]:
        if not self.values:
            return ()
        usual = self._usual(leading)
        for known in (leading, not leading) if usual == self._usual(not leading) else (leading,):
            if (known, topic) in self._answers:
                return self._answers[known, topic]
        start, size = self.values.index(previous), len(self.values)
        return [self.values[(start + step) % size] for step in usual]

    @property
    def runs(self) -> bool:
        """Whether most claims have just one successor, the same step on."""
        usual, steps = self._usual(False), self._steps[False]
        return len(usual) == 1 and usual != (0,) and 2 * steps[usual] > steps.total()

    def _usual(self, leading: bool) -> tuple[int, ...]:
        steps = self._steps[leading]
        return max(steps, key=steps.__getitem__, default=tuple(range(len(self.values))))


class Order:
    cycle: int  # how many claims a fixed sequence takes to come round, or 0 if there is none
    _rarity: list[float]

    def __init__(self, view: View, kinds: Kinds) -> None:
        self._kinds = kinds
        self._circles = (
            _Circle(view.rules.get(RankRule), kinds.ranks),
            _Circle(view.rules.get(SuitRule), kinds.suits),
        )
        self._watched = [c for c in self._circles if c.rule and not is_built_in(c.rule)]
        for topic, (rank, suit) in enumerate(kinds.named):
            for leading in False, True:
                table = attrs.evolve(
                    view.table, leading=leading, previous_rank=rank, previous_suit=suit
                )
                for circle, previous in zip(self._circles, (rank, suit), strict=True):
                    if circle.rule and circle not in self._watched:
                        answer = circle.rule.claimable(table, circle.values)
                        circle.note(leading, topic, previous, answer)
        self._think_again()

    def see(self, view: View) -> None:
        table = view.table
        previous = table.previous_rank, table.previous_suit
        if self._watched and previous in self._kinds.named:
            topic, answers = (
                self._kinds.named.index(previous),
                (view.claimable, view.claimable_suits),
            )
            for circle, value, answer in zip(self._circles, previous, answers, strict=True):
                if circle in self._watched and circle.note(table.leading, topic, value, answer):
                    self._think_again()

    def after(self, topic: Topic, *, leading: bool = False) -> Topics:
        """What may be claimed next. Where nothing may, the round will end, and so anything."""
        if (leading, topic) not in self._after:
            kinds = self._kinds
            ranks, suits = (
                circle.after(leading, topic, previous)
                for circle, previous in zip(self._circles, kinds.named[topic], strict=True)
            )
            self._after[leading, topic] = kinds.topics(ranks or kinds.ranks, suits)
        return self._after[leading, topic]

    def to_come(self, owed: Topics, away: int, stride: int, turns: int) -> tuple[Topics, ...]:
        """In a sequence, what is owed `away` claims after `owed`, and every `stride` from there."""
        if (key := (owed, away, stride, turns)) not in self._to_come:
            chain = [owed]
            for _ in range(away + stride * (turns - 1)):
                chain.append(self.after(chain[-1][0]))
            self._to_come[key] = tuple(chain[away::stride])
        return self._to_come[key]

    def awaiting(self, owed: Topics, away: int) -> list[tuple[tuple[int, ...], float]]:
        """The plain kinds that may be true `away` free choices after `owed`, with the chances."""
        if (owed, away) not in self._awaiting:
            chances = {owed: 1.0}
            for _ in range(away):
                earlier, chances = chances, {}
                for topics, chance in earlier.items():
                    for following in map(self.after, topics):
                        chances[following] = chances.get(following, 0) + chance / len(topics)
            self._awaiting[owed, away] = [(self._fitting(t), p) for t, p in chances.items()]
        return self._awaiting[owed, away]

    def rarity(self) -> Sequence[float]:
        """By kind, how long a card waits for a claim that it matches. The average is 1."""
        if not self._rarity:
            kinds = self._kinds
            owed = Counter(map(self.after, range(len(kinds.named))))
            uses = [0] * kinds.count
            for topics, times in owed.items():
                for kind in self._fitting(topics):
                    uses[kind] += times
            usual = sum(uses) / max(1, len(kinds.plain)) or 1
            self._rarity = [1 + _RARITY * max(-1.0, 1 - use / usual) for use in uses]
        return self._rarity

    def _fitting(self, topics: Topics) -> tuple[int, ...]:
        return tuple(sorted({kind for topic in topics for kind in self._kinds.fitting[topic]}))

    def _think_again(self) -> None:
        self.cycle = max((len(c.values) for c in self._circles if c.runs), default=0)
        self._after: dict[tuple[bool, Topic], Topics] = {}
        self._to_come: dict[tuple[Topics, int, int, int], tuple[Topics, ...]] = {}
        self._awaiting: dict[tuple[Topics, int], list[tuple[tuple[int, ...], float]]] = {}
        self._rarity = []
