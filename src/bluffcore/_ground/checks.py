"""Checks of the types of what users pass in."""

from typing import Any

import attrs

# The largest whole number that every JSON reader holds exactly, so that any game can be saved.
MAX_NUMBER = 2**53 - 1


def wrong_type(what: str, expected: str, value: object) -> TypeError:
    # Only the type is named: the value may be a secret.
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def require_int(what: str, value: object) -> None:
    # `isinstance` would take True, or a Rank, for a number.
    if type(value) is not int:
        raise wrong_type(what, "an int", value)


def is_int(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    require_int(field.name, value)


def is_int_or_none(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if value is not None and type(value) is not int:
        raise wrong_type(field.name, "an int or None", value)


def is_bool(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if type(value) is not bool:
        raise wrong_type(field.name, "True or False", value)


def is_str(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if type(value) is not str:
        raise wrong_type(field.name, "a str", value)
