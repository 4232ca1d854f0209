"""What can go wrong in a game, whose fault it is, and how to tell the story."""

import traceback
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import final

import attrs

from .._engine.invariants import state_flaw
from .._engine.legal_actions import legal_actions
from .._engine.record import Record
from .._errors import IllegalAction, InvalidRules, Problem
from .._ground.words import counted, spaced
from .._position.answers import ranks_owed
from .._position.state import State
from .._rules import Rules
from ..policies import Policy
from ..policies._base import misbehaved

_ACTIONS_TOLD = 8
_CARDS_TOLD = 14

Culprit = tuple[str, tuple[str, ...]]

UNSTEADY = "Each answer of a policy must depend on its arguments alone."


@final
@attrs.frozen
class Fault:
    """A problem that showed in play, and a game that shows it. It prints as a story.

    Either the last action of `record` raises, or the record ends in the faulty position.
    """

    problem: Problem
    record: Record

    def __str__(self) -> str:
        return "\n".join([str(self.problem), *(f"  {line}" for line in _story(self.record))])


def culprit(problem: Problem) -> Culprit:
    """What the many sightings of one fault have in common."""
    return problem.code, problem.policies


def blame(rules: Rules, error: Exception) -> Problem:
    """The problem that an error shows, if nothing illegal was asked of the engine."""
    if isinstance(error, InvalidRules) and [p.code for p in error.problems] == ["broken_policy"]:
        return error.problems[0]
    said = traceback.format_exception_only(error)[0].strip()[:300].rstrip(".")
    for frame, _ in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        owner = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        for policy in rules.policies:
            if policy is owner and hasattr(policy, code.co_name):
                return broken_policy(policy, code.co_name, f"raised {said}")
    if isinstance(error, IllegalAction):
        return broken_invariant(f"a legal action was refused ({said}). {UNSTEADY}")
    # The call itself failed, as it does when a method takes the wrong arguments.
    return Problem("broken_policy", "error", f"A policy could not be asked: {said}.")


def broken_policy(policy: Policy, method: str, deed: str) -> Problem:
    return misbehaved(policy, method, deed).problems[0]


def broken_invariant(detail: str) -> Problem:
    return Problem("broken_invariant", "error", f"An invariant is broken: {detail}")


def why_unsound(state: State) -> Problem | None:
    """The invariant that this position breaks."""
    try:
        flaw = state_flaw(state)
    except Exception as error:  # the invariants ask policies too
        return None if why_stuck(state) else blame(state.rules, error)
    return flaw and broken_invariant("{}: {}.".format(*flaw))


def why_stuck(state: State) -> Problem | None:
    """Why a driver or a front end could not go on from this position."""
    if state.outcome:
        return None
    try:
        ranks_owed(state.rules, state.table)  # a view shows them even while play waits
        _ = legal_actions(state, state.table.turn).counts
        if legal_actions(state):
            return None
    except Exception as error:
        return blame(state.rules, error)
    return Problem("stuck", "error", f"Seat {state.to_act} is to act, but has no legal action.")


def _story(record: Record) -> Iterator[str]:
    untold = max(0, len(record.actions) - _ACTIONS_TOLD)
    told = -1
    # The last action may raise; and a policy that changes its mind may stop any.
    with suppress(Exception):
        for state in islice(record.states(), untold, None):
            told += 1
            if told:
                yield spaced(state.events)
            else:
                when = f"After {counted(untold, 'action')}" if untold else "At the start"
                yield f"{when}, {'; '.join(_holdings(state))}."
    if untold + told < len(record.actions):
        yield f"Then {record.actions[untold + max(told, 0)]!r} raises."


def _holdings(state: State) -> Iterator[str]:
    for seat, hand in enumerate(state.hands):
        cards = spaced(hand) if 0 < len(hand) <= _CARDS_TOLD else counted(len(hand), "card")
        yield f"seat {seat} holds {cards}"
