"""What the server accepts from outside, and how it says no."""

import json
import unicodedata
from typing import Any, TypeVar

from bluffcore import BluffError, IllegalAction

T = TypeVar("T")
Json = dict[str, Any]

MAX_MESSAGE = 16_384  # bytes; a longer message gets an error
MAX_FRAME = 1_048_576  # bytes; a longer one is not even read, and ends the connection
MAX_NAME = 24  # characters
MAX_SEATS = 10  # at one table
MAX_CONNECTIONS = 20  # for each seat, and as many for a table's spectators together
MAX_BACKLOG = 100  # messages that a client may fall behind
MAX_TABLES = 1_000
KEEP_SECONDS = 24 * 60 * 60  # after its last change, a table may be deleted


class Refused(BluffError):
    """A request that the server turns down, as `IllegalAction` is one that the rules do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def error_message(error: BluffError) -> Json:
    code = error.code if isinstance(error, Refused | IllegalAction) else "bad_message"
    return {"type": "error", "code": code, "message": str(error)}


STORAGE_FAILED = error_message(Refused("not_stored", "The server could not save that. Try again."))


def parse(data: bytes) -> Json:
    if len(data) > MAX_MESSAGE:
        raise Refused("too_large", f"A message may have at most {MAX_MESSAGE:,} bytes.")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused("bad_message", "A message must be a JSON object.")
    return message


def field(message: Json, key: str, kind: type[T]) -> T:
    value = message.get(key)
    if type(value) is not kind:  # not isinstance, for which True is an int
        raise Refused("bad_message", f'The message needs "{key}", of type {kind.__name__}.')
    return value


def name_in(message: Json) -> str:
    """A player's name. It is kept as it was typed, so whoever shows it must do so as text."""
    name = " ".join(field(message, "name", str).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise Refused("bad_name", f"A name has 1 to {MAX_NAME} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise Refused("bad_name", "A name cannot hold control characters.")
    return name
