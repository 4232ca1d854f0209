"""What all policies share."""

import re
from abc import ABC
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

import attrs

from .._cards import Card, Rank
from .._errors import InvalidRules, Problem
from .._words import numeral, spaced

if TYPE_CHECKING:
    from .._rules import Rules

# The largest whole number that every JSON reader holds exactly, so any rules can be saved.
MAX_NUMBER = 2**53 - 1


class Policy(ABC):
    """The answer to one question about how the game is played."""

    __slots__ = ()

    name: ClassVar[str]
    """The policy's tag in JSON and in problems: by default, the class name in snake case."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            word_start = r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"
            cls.name = re.sub(word_start, "_", cls.__name__).lower()

    def describe(self) -> str:
        """This policy's line on the rule sheet: by default, the start of its docstring."""
        summary = (type(self).__doc__ or "").strip().split("\n\n")[0]
        return " ".join(summary.split()) or f"House rule: {self.name.replace('_', ' ')}."

    def problems(self, rules: "Rules", players: int) -> Iterable[Problem]:
        """What `check` should report about this policy among these rules."""
        return ()

    def __repr__(self) -> str:
        cls = type(self)
        options = [
            f"{field.alias}={_literal(value)}"
            for field in (attrs.fields(cls) if attrs.has(cls) else ())
            if (value := getattr(self, field.name)) != field.default
        ]
        return f"{cls.__name__}({', '.join(options)})"

    def _error(self, code: str, message: str) -> Problem:
        return Problem(code, "error", message, (self.name,))

    def _refuse(self, *faults: str | None) -> None:
        """Raise for the options that make no sense, all at once."""
        problems = [
            self._error("bad_option", f"{type(self).__name__}: {fault}.")
            for fault in faults
            if fault
        ]
        if problems:
            raise InvalidRules(problems)


def _literal(option: object) -> str:
    if isinstance(option, tuple):
        return repr(spaced(option))
    return repr(str(option) if isinstance(option, Card | Rank) else option)


def out_of_range(option: str, value: int | None, low: int, high: int = MAX_NUMBER) -> str | None:
    if value is None or low <= value <= high:
        return None
    bound = f"at least {low}" if value < low else f"at most {high}"
    return f"{option} must be {bound}, not {numeral(value)}"


def crossed(low: int, high: int | None) -> str | None:
    if high is None or low <= high:
        return None
    return f"min ({numeral(low)}) is above max ({numeral(high)}), so lower min or raise max"
