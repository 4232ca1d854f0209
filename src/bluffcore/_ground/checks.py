"""Checks of the types of what users pass in."""

from numbers import Integral
from operator import index
from typing import Any, SupportsIndex

import attrs

# The largest whole number that every JSON reader holds exactly, so that any game can be saved.
MAX_NUMBER = 2**53 - 1


def wrong_type(what: str, expected: str, value: object) -> TypeError:
    # Only the type is named: the value may be a secret.
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def as_int(value: SupportsIndex) -> int:
    """An integer of another library, such as NumPy, as an int. All else is left for a check."""
    if isinstance(value, int) or not isinstance(value, Integral):  # NumPy's booleans are not
        return value  # type: ignore[return-value]
    return index(value)


def as_int_or_none(value: SupportsIndex | None) -> int | None:
    return None if value is None else as_int(value)


def require_int(what: str, value: SupportsIndex) -> int:
    number = as_int(value)
    # `isinstance` would take True, or a Rank, for a number.
    if type(number) is not int:
        raise wrong_type(what, "an int", value)
    return number


def is_int(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if type(value) is not int:
        raise wrong_type(field.name, "an int", value)


def is_int_or_none(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if value is not None and type(value) is not int:
        raise wrong_type(field.name, "an int or None", value)


def is_bool(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if type(value) is not bool:
        raise wrong_type(field.name, "True or False", value)


def is_str(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if type(value) is not str:
        raise wrong_type(field.name, "a str", value)
