"""Objects as people type them: keys in any spelling, and every mistake reported at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from .._errors import DecodeError, InvalidRules
from ._objects import path_to, unknown_key
from ._shapes import meant

MAX_MISTAKES = 20


class Mistakes:
    """What is wrong with a typed document, gathered so that one reading reports it all."""

    def __init__(self) -> None:
        self._found: list[DecodeError | InvalidRules] = []

    def add(self, error: DecodeError | InvalidRules) -> None:
        self._found.append(error)
        if len(self._found) == MAX_MISTAKES:
            self.raise_any()

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except (DecodeError, InvalidRules) as error:
            self.add(error)

    def raise_any(self) -> None:
        unreadable = [error for error in self._found if isinstance(error, DecodeError)]
        invalid = [error for error in self._found if isinstance(error, InvalidRules)]
        if unreadable:
            first, *others = unreadable
            lines = [first.args[1], *map(str, others), *map(str, invalid)]
            raise DecodeError(first.path, "\n".join(lines)) from None
        if invalid:
            raise InvalidRules(p for error in invalid for p in error.problems) from None


def typed_entries(
    found: dict[str, Any], known: Collection[str], path: str, mistakes: Mistakes
) -> dict[str, tuple[Any, str]]:
    """The data and the path of each entry, under the known key that its own stands for."""
    typed = {}
    for key, data in found.items():
        name = meant(key, known)
        if name is None:
            mistakes.add(unknown_key(path, key, known))
        elif name in typed:
            mistakes.add(DecodeError(path_to(path, key), f"the key {name!r} is given twice"))
        else:
            typed[name] = data, path_to(path, key)
    return typed


def typed_key(found: dict[str, Any], name: str) -> str | None:
    return name if name in found else next((key for key in found if meant(key, [name])), None)
