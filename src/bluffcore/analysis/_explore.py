"""Visiting every position that a small game can reach, nearest first."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import Literal, final

import attrs

from .._engine.legal_actions import legal_actions
from .._engine.legality import kinds_open
from .._engine.record import Record
from .._engine.transition import apply
from .._errors import Problem, require_at_least
from .._ground.checks import wrong_type
from .._position.state import State
from .._values.actions import Action, Declare, Expire, Play, Resign
from .._values.table import Claim, Table
from ._faults import Culprit, Fault, blame, culprit, why_stuck, why_unsound

Kind = Literal["stuck", "dead_end", "broken"]

_DEAD_END = Problem(
    "dead_end", "error", "From here no end of the game can be reached unless somebody resigns."
)


@final
@attrs.frozen
class Exploration:
    """What `explore` saw. Each record is the shortest to such a position, or None."""

    positions: int
    complete: bool
    stuck: Record | None
    dead_end: Record | None
    broken: Record | None
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        """Whether the game is proved sound: every position was seen, and none is faulty."""
        return self.complete and not self.faults

    def __str__(self) -> str:
        seen = f"{self.positions:,} position{'' if self.positions == 1 else 's'}"
        if self.complete:
            head = f"Saw all {seen}."
        else:
            head = f"Cut short after {seen}, so this is no proof."
        return "\n".join([head if self.faults else f"{head} No fault.", *map(str, self.faults)])


def explore(start: State, *, max_states: int = 100_000) -> Exploration:
    """Try every seat's every action, and `Expire`, from each position that `start` leads to.

    Positions that differ only in the numbers of their claims count as one. `Resign` is
    tried too, but is no way to an end. The search stops at `max_states` positions.
    """
    if type(start) is not State:
        raise wrong_type("start", "a State", start)
    require_at_least("max_states", max_states, 1)
    return Search(start, max_states, _position, resigning=True).run()


def explore_briefly(start: State, max_states: int) -> Exploration:
    """Far fewer positions: nobody resigns, and suits, which decide nothing, are ignored."""
    return Search(start, max_states, _position_without_suits, resigning=False).run()


# Taken from the fields, so that a new one cannot be overlooked and make a proof false.
_NUMBERED = "claim", "claims", "claims_made"
_unnumbered = attrgetter(*(f.name for f in attrs.fields(Table) if f.name not in _NUMBERED))
_claimed = attrgetter(*(f.name for f in attrs.fields(Claim) if f.name != "number"))


def _public(state: State) -> Hashable:
    table = state.table
    return _unnumbered(table), table.claim is None, *map(_claimed, table.claims)


def _position(state: State) -> Hashable:
    return _public(state), state.hands, state._unclaimed, state._laid


def _position_without_suits(state: State) -> Hashable:
    groups = *state.hands, state._unclaimed, *state._laid
    return _public(state), *[tuple([card.rank for card in cards]) for cards in groups]


class Search:
    """A breadth-first search. Positions are numbered in the order in which they are seen."""

    def __init__(
        self, start: State, limit: int, position: Callable[[State], Hashable], *, resigning: bool
    ) -> None:
        self.start, self.limit, self.position, self.resigning = start, limit, position, resigning
        self.numbers: dict[Hashable, int] = {}
        self.steps: list[tuple[int, Action | Expire] | None] = []  # how each was first reached
        self.sources: list[list[int]] = []  # where each can be reached from, without resigning
        self.queue: deque[tuple[int, State]] = deque()
        self.ends: list[int] = []
        self.unsound: list[int] = []
        self.failures = 0
        self.faults: dict[tuple[Kind, Culprit], Fault] = {}

    def run(self) -> Exploration:
        self.see(self.start, self.position(self.start), None)
        while self.queue and self.expand(*self.queue[0]):
            self.queue.popleft()
        self.find_dead_end()
        ranked = sorted(self.faults.items(), key=lambda item: len(item[1].record.actions))
        shortest = {kind: fault.record for (kind, _), fault in reversed(ranked)}
        return Exploration(
            positions=len(self.steps),
            complete=not (self.queue or self.unsound),
            stuck=shortest.get("stuck"),
            dead_end=shortest.get("dead_end"),
            broken=shortest.get("broken"),
            faults=tuple(fault for _, fault in ranked),
        )

    def see(self, state: State, key: Hashable, step: tuple[int, Action | Expire] | None) -> int:
        number = self.numbers[key] = len(self.steps)
        self.steps.append(step)
        self.sources.append([])
        if problem := why_unsound(state):
            self.note("broken", problem, number)
            self.unsound.append(number)  # what the engine does from here means nothing
        elif state.outcome:
            self.ends.append(number)
        else:
            if problem := why_stuck(state):
                self.note("stuck", problem, number)
            self.queue.append((number, state))
        return number

    def expand(self, number: int, state: State) -> bool:
        """Try everything in this position. False if the limit came first."""
        for actions in _choices(state, self.resigning):
            for action in actions:
                try:
                    after = apply(state, action)
                except Exception as error:
                    self.note("broken", blame(state.rules, error), number, action)
                    # These lead to no position, so they need a limit of their own.
                    self.failures += 1
                    if self.failures >= self.limit:
                        return False
                    continue
                key = self.position(after)
                target = self.numbers.get(key)
                if target is None:
                    if len(self.steps) >= self.limit:
                        return False
                    target = self.see(after, key, (number, action))
                if type(action) is not Resign:
                    self.sources[target].append(number)
                if type(action) is Play and after.outcome and after._laid == state._laid:
                    break  # the game ended before the play was made, as it would for any other
        return True

    def find_dead_end(self) -> None:
        # A position that was not searched to the full may yet lead to an end.
        hopeful = [*self.ends, *self.unsound, *(number for number, _ in self.queue)]
        dead = set(range(len(self.steps))).difference(hopeful)
        while hopeful:
            for source in self.sources[hopeful.pop()]:
                if source in dead:
                    dead.remove(source)
                    hopeful.append(source)
        if dead:
            self.note("dead_end", _DEAD_END, min(dead))

    def note(self, kind: Kind, problem: Problem, number: int, *last: Action | Expire) -> None:
        key = kind, culprit(problem)
        if key not in self.faults:
            backwards = [*last]
            while step := self.steps[number]:
                number, action = step
                backwards.append(action)
            self.faults[key] = Fault(problem, Record(self.start, reversed(backwards)))


def _choices(state: State, resigning: bool) -> Iterator[Iterator[Action | Expire]]:
    """The actions of the host and of each seat. Plays, which may be countless, come last."""
    table = state.table
    if table.claim:
        yield iter([Expire(table.claim.number)])
    if resigning:
        yield map(Resign, table.seats_in)
    for seat in table.entitled:
        if seat != table.turn:
            yield iter(legal_actions(state, seat))
    yield _on_turn(state)


def _on_turn(state: State) -> Iterator[Action]:
    seat = state.table.turn
    assert seat is not None
    try:
        yield from legal_actions(state, seat)
    except Exception:
        # `why_stuck` has reported it. What is not a play may still be applied.
        try:
            kinds = kinds_open(state.rules, state.table, seat)
        except Exception:
            return
        yield from (kind(seat) for kind in kinds if not issubclass(kind, Play | Declare))
