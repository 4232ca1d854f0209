"""The two ways to build a frozen value: checked for users, and quick for the engine."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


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


def thawed(frozen: type[T]) -> type[T]:
    """A twin of a frozen class that starts empty and takes plain assignment.

    Setting an instance's `__class__` to the frozen class freezes it, in place.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Thawed{frozen.__name__}", (frozen,), {"__slots__": (), **plain})


def builder(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor for a frozen attrs class that takes every field as it is, unchecked.

    A frozen `__init__` makes one call for each field to get round its own `__setattr__`.
    Filling a thawed twin instead is several times quicker, and gives the very same value.
    """
    frozen = cast("type[attrs.AttrsInstance]", cls)
    fields = attrs.fields(frozen)
    lines = [
        f"def build({', '.join(field.alias for field in fields)}):",
        "value = thawed()",
        *(f"value.{field.name} = {field.alias}" for field in fields),
        "value.__class__ = frozen",
        "return value",
    ]
    namespace: dict[str, Any] = {"thawed": thawed(frozen), "frozen": frozen}
    exec(compile("\n    ".join(lines), f"<builder of {frozen.__name__}>", "exec"), namespace)
    return cast("Callable[P, T]", namespace["build"])
