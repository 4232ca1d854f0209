"""Everything that the library raises, and the problems that a rule set can have."""

from collections.abc import Iterable
from typing import Literal

import attrs
from attrs.validators import deep_iterable, in_, instance_of


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@attrs.frozen
class Problem:
    """Something wrong with a rule set. `policies` names those that cause it."""

    code: str = attrs.field(validator=instance_of(str))
    severity: Literal["error", "warning"] = attrs.field(validator=in_(("error", "warning")))
    message: str = attrs.field(validator=instance_of(str))
    policies: tuple[str, ...] = attrs.field(
        default=(), converter=_names, validator=deep_iterable(instance_of(str))
    )

    def __str__(self) -> str:
        return f"{self.severity} ({self.code}): {self.message}"


class BluffError(ValueError):
    """The base of every error of this library."""


class IllegalAction(BluffError):
    """The rules do not allow this now. `code` is for programs, the message for players."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidRules(BluffError):
    """No game can be played, or played on, by these rules. `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)


class ParseError(BluffError):
    """Text that names no card, rank, suit or preset."""


class DecodeError(BluffError):
    """A document that cannot be loaded. `path` leads to the fault, as in `$.hands[0][2]`."""

    def __init__(self, path: str, message: str) -> None:
        super().__init__(path, message)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.args[1]}"


def invalid(code: str, message: str, *policies: str) -> InvalidRules:
    """The exception for a single error."""
    return InvalidRules([Problem(code, "error", message, policies)])
