"""How single values and arrays look in JSON.

A shape writes a value, reads it back and states its schema, so the three cannot drift apart.
No message here repeats the text of a card, which may be a secret.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from urllib.parse import quote

from .._errors import BluffError, DecodeError, ParseError
from .._ground.checks import MAX_NUMBER, wrong_type
from .._ground.words import listed, name_key, nearest, quoted
from .._values.cards import JOKER, Card, Rank, Suit
from ._text import MAX_DIGITS

Schema = dict[str, Any]


class Definitions:
    """The `$defs` of a schema that is being built.

    With `by_hand`, the keys that a writer may leave out are optional.
    """

    def __init__(self, *, by_hand: bool) -> None:
        self.by_hand = by_hand
        self.schemas: dict[str, Schema] = {}
        self._names: dict[Shape, str] = {}

    def refer(self, shape: "Shape", name: str, define: Callable[[], Schema]) -> Schema:
        if shape not in self._names:
            while name in self._names.values():  # a user's policy may have any name
                name += "_"
            self._names[shape] = name
            self.schemas[name] = define()
        pointer = self._names[shape].replace("~", "~0").replace("/", "~1")
        return {"$ref": f"#/$defs/{quote(pointer)}"}


class Shape(ABC):
    """The JSON form of one Python type."""

    expected: str  # completes "must be ..."
    json_types: tuple[type, ...]

    @abstractmethod
    def write(self, value: Any) -> Any:
        """The value as JSON-ready data, or `TypeError` if it is not of this type."""

    @abstractmethod
    def read(self, data: Any, path: str) -> Any:
        """The value that this data stands for, or `DecodeError`."""

    @abstractmethod
    def schema(self, definitions: Definitions) -> Schema: ...

    def mismatch(self, data: object, path: str) -> DecodeError:
        return DecodeError(path, f"must be {self.expected}, not {_described(data)}")


def _described(data: object) -> str:
    if data is None or isinstance(data, bool):
        return {None: "null", True: "true", False: "false"}[data]
    if isinstance(data, float):
        return repr(data)
    words = {int: "a number", str: "a string", list: "an array"}
    if isinstance(data, dict):
        return "an object"
    return words.get(type(data), f"a Python {type(data).__name__}")


def suggestion(name: str, known: Iterable[str]) -> str:
    return f"Did you mean {nearest(name, known)!r}?"


def meant(name: str, known: Iterable[str]) -> str | None:
    """The known name that a person means, if case, spaces and punctuation do not matter."""
    names = list(known)
    if name in names:
        return name
    key = name_key(name[:1000])
    matches = [other for other in names if key and name_key(other) == key]
    return matches[0] if len(matches) == 1 else None


class Plain(Shape):
    """A value that JSON has as it is."""

    def __init__(self, kind: type, json_name: str, expected: str) -> None:
        self.kind, self.json_name, self.expected = kind, json_name, expected
        self.json_types = (kind,)

    def write(self, value: Any) -> Any:
        if type(value) is not self.kind:
            raise wrong_type("the value", f"of type {self.kind.__name__}", value)
        return value

    def read(self, data: Any, path: str) -> Any:
        if type(data) is not self.kind:
            raise self.mismatch(data, path)
        return data

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": self.json_name}


class Whole(Plain):
    """A whole number that every JSON reader holds exactly."""

    def write(self, value: Any) -> Any:
        if abs(super().write(value)) > MAX_NUMBER:
            raise BluffError(f"a whole number must lie within ±{MAX_NUMBER} to be saved")
        return value

    def read(self, data: Any, path: str) -> Any:
        if abs(super().read(data, path)) > MAX_NUMBER:
            raise DecodeError(path, f"the number is past the limit of ±{MAX_NUMBER}")
        return data


class Real(Shape):
    """A float. JavaScript writes 2.0 as 2, so whole numbers are read too."""

    expected = "a finite number"
    json_types = (float, int)

    def write(self, value: Any) -> Any:
        if type(value) is int:
            return WHOLE.write(value)
        if not isinstance(value, float):
            raise wrong_type("the value", "of type float", value)
        if not math.isfinite(value):
            raise BluffError(f"JSON has no {value}")
        return float(value)

    def read(self, data: Any, path: str) -> Any:
        if type(data) is int and abs(data) >= 10**MAX_DIGITS:
            raise DecodeError(path, f"the number is past the limit of {MAX_DIGITS} digits")
        if type(data) not in self.json_types or not math.isfinite(data):
            raise self.mismatch(data, path)
        return float(data)

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": "number"}


class Sign(Shape):
    """A card, rank or suit: written as it prints, and read as its `parse` reads it."""

    json_types = (str,)

    def __init__(self, kind: type[Card | Rank | Suit], values: Iterable[Any], like: str) -> None:
        self.kind = kind
        self.texts = {value: str(value) for value in values}
        self.values = {text: value for value, text in self.texts.items()}
        self.expected = f"a {kind.__name__.lower()} such as {like}"

    def write(self, value: Any) -> Any:
        if type(value) is not self.kind:
            raise wrong_type("the value", f"of type {self.kind.__name__}", value)
        return self.texts[value]

    def read(self, data: Any, path: str) -> Any:
        if type(data) is not str:
            raise self.mismatch(data, path)
        if data in self.values:
            return self.values[data]
        try:
            return self.kind.parse(data)
        except ParseError:
            pass  # its message repeats the text
        raise DecodeError(path, f"must be {self.expected}, but the text names none")

    def schema(self, definitions: Definitions) -> Schema:
        title = self.kind.__name__
        definition = {"title": title, "type": "string", "enum": list(self.values)}
        return definitions.refer(self, title, lambda: definition)


class Choice(Shape):
    """One of a few values, each given after its JSON: a `Literal` or an enum."""

    def __init__(self, options: Sequence[tuple[Any, Any]]) -> None:
        self.options = options
        self.names = {data: value for data, value in options if type(data) is str}
        self.json_types = tuple(dict.fromkeys(type(data) for data, _ in options))
        shown = [repr(d) if type(d) in (str, int) else _described(d) for d, _ in options]
        self.expected = listed(shown, "or")

    def write(self, value: Any) -> Any:
        for data, option in self.options:
            if type(option) is type(value) and option == value:
                return data
        raise TypeError(f"the value must be {listed([repr(v) for _, v in self.options], 'or')}")

    def read(self, data: Any, path: str) -> Any:
        if type(data) is str and self.names:
            if (name := meant(data, self.names)) is None:
                raise DecodeError(
                    path,
                    f"must be {self.expected}, not {quoted(data)}. {suggestion(data, self.names)}",
                )
            return self.names[name]
        for option, value in self.options:
            if type(option) is type(data) and option == data:
                return value
        raise self.mismatch(data, path)

    def schema(self, definitions: Definitions) -> Schema:
        return {"enum": [data for data, _ in self.options]}


class Array(Shape):
    """A tuple of any length, or a frozenset."""

    expected = "an array"
    json_types = (list,)

    def __init__(self, item: Shape, kind: Any = tuple) -> None:
        self.item, self.kind = item, kind

    def write(self, value: Any) -> Any:
        if type(value) is not self.kind:
            raise wrong_type("the value", f"of type {self.kind.__name__}", value)
        items = list(map(self.item.write, value))
        # A set has no order of its own, and equal values must give equal text.
        return items if self.kind is tuple else sorted(items, key=repr)

    def read(self, data: Any, path: str) -> Any:
        if not isinstance(data, list):
            raise self.mismatch(data, path)
        read = self.item.read
        return self.kind([read(item, f"{path}[{index}]") for index, item in enumerate(data)])

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": "array", "items": self.item.schema(definitions)}


class Row(Shape):
    """A tuple with a type for each position."""

    json_types = (list,)

    def __init__(self, items: Sequence[Shape]) -> None:
        self.items = items
        self.expected = f"an array of length {len(items)}"

    def write(self, value: Any) -> Any:
        if type(value) is not tuple or len(value) != len(self.items):
            raise TypeError(f"the value must be a tuple of length {len(self.items)}")
        return [shape.write(item) for shape, item in zip(self.items, value, strict=True)]

    def read(self, data: Any, path: str) -> Any:
        if not isinstance(data, list):
            raise self.mismatch(data, path)
        if len(data) != len(self.items):
            raise DecodeError(path, f"must be {self.expected}, not {len(data)}")
        return tuple(shape.read(data[i], f"{path}[{i}]") for i, shape in enumerate(self.items))

    def schema(self, definitions: Definitions) -> Schema:
        return {
            "type": "array",
            "prefixItems": [shape.schema(definitions) for shape in self.items],
            "minItems": len(self.items),
            "maxItems": len(self.items),
        }


class Either(Shape):
    """A union without tags. The first of its shapes that fits is taken."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        self.json_types = tuple(kind for shape in shapes for kind in shape.json_types)
        self.expected = ", or ".join(dict.fromkeys(shape.expected for shape in shapes))

    def write(self, value: Any) -> Any:
        if value is None and NULL in self.shapes:
            return None
        errors = []
        for shape in self.shapes:
            try:
                return shape.write(value)
            except TypeError as error:
                errors.append(error)
        raise errors[0]

    def read(self, data: Any, path: str) -> Any:
        errors = []
        for shape in self.shapes:
            if isinstance(data, shape.json_types):
                try:
                    return shape.read(data, path)
                except DecodeError as error:
                    errors.append(error)
        raise errors[0] if errors else self.mismatch(data, path)

    def schema(self, definitions: Definitions) -> Schema:
        return {"anyOf": [shape.schema(definitions) for shape in self.shapes]}


NULL = Plain(type(None), "null", "null")
TEXT = Plain(str, "string", "a string")
WHOLE = Whole(int, "integer", "a whole number")

_DECK = [*(Card(rank, suit) for rank in Rank for suit in Suit), JOKER]

SIMPLE: dict[type, Shape] = {
    type(None): NULL,
    bool: Plain(bool, "boolean", "true or false"),
    str: TEXT,
    int: WHOLE,
    float: Real(),
    Card: Sign(Card, _DECK, '"AS", "10H" or "JK"'),
    Rank: Sign(Rank, Rank, '"A", "7" or "10"'),
    Suit: Sign(Suit, Suit, '"C", "D", "H" or "S"'),
}
