"""Building frozen attrs values quickly, for the engine, which needs no checks."""

import linecache
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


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
        "return value\n",
    ]
    source, filename = "\n    ".join(lines), f"<bluffcore builder of {frozen.__name__}>"
    # So that tracebacks and debuggers can show the lines.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    namespace: dict[str, Any] = {"thawed": thawed(frozen), "frozen": frozen}
    exec(compile(source, filename, "exec"), namespace)
    return cast("Callable[P, T]", namespace["build"])
