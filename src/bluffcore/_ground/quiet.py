"""Fields that most games leave at their defaults, and that then stay out of sight."""

from typing import Any

import attrs

QUIET = {"quiet": True}
"""Metadata for a field that a `repr` and the JSON leave out while it has its default."""


def is_quiet(field: "attrs.Attribute[Any]") -> bool:
    return QUIET.items() <= field.metadata.items()


def quiet_repr(value: attrs.AttrsInstance) -> str:
    shown = [
        f"{field.alias}={field.repr(held) if callable(field.repr) else repr(held)}"
        for field in attrs.fields(type(value))
        if (held := getattr(value, field.name)) != field.default or not is_quiet(field)
    ]
    return f"{type(value).__name__}({', '.join(shown)})"
