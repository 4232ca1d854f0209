"""JSON text, read within limits."""

import json
import re
from itertools import accumulate, chain
from typing import Any

from .._errors import BluffError, DecodeError
from .._ground.checks import wrong_type

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
MAX_DIGITS = 40

_NESTING = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_FILLING = bytes(byte for byte in range(256) if byte not in b'[]{}"')
_TOO_LONG = f"longer than the limit of {MAX_BYTES // 2**20} MiB"


class Repeating(dict[str, Any]):
    """An object that has the key `repeated` twice. It is refused where its path is known."""

    repeated: str


def write_json(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"))
    if len(text) > MAX_BYTES:
        raise BluffError(
            f"The text would be {_TOO_LONG}, so loads would refuse it. "
            "Use to_data and from_data, which have no such limit."
        )
    return text


def read_json(source: str | bytes | bytearray) -> Any:
    if not isinstance(source, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", source)
    if len(source) > MAX_BYTES:
        raise DecodeError("$", f"the text is {_TOO_LONG}")
    text = source if isinstance(source, str) else _decoded(source)
    encoded = text.encode("utf-8", "surrogatepass")
    if len(encoded) > MAX_BYTES:
        raise DecodeError("$", f"the text is {_TOO_LONG}")
    if _too_deep(encoded):
        raise DecodeError("$", f"the text is nested deeper than the limit of {MAX_DEPTH} levels")
    text = text.removeprefix("\ufeff")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        fault = _syntax_fault(text, error)
    # Raised out here so that it does not carry the parser's error, which holds the whole text.
    raise DecodeError("$", fault)


def _decoded(source: bytes | bytearray) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        start = error.start
    raise DecodeError("$", f"the text is not Unicode at byte {start}: save it as UTF-8")


def _too_deep(encoded: bytes) -> bool:
    """Asked before parsing, since the parser recurses."""
    marks = encoded.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _FILLING)
    # Brackets in strings do not count. Most strings have none, and go first to save memory.
    outside = marks.replace(b'""', b"").split(b'"')[::2]
    return MAX_DEPTH + 1 in accumulate(map(_NESTING.__getitem__, chain.from_iterable(outside)))


def _syntax_fault(text: str, error: json.JSONDecodeError) -> str:
    """What is wrong and where, without the text itself, which may hold secret cards."""
    if not text.strip():
        return "the text is empty"
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    if after.startswith(("//", "/*", "#")):
        reason = "JSON has no comments"
    elif after.startswith("```"):
        reason = "leave out the ``` lines around it"
    elif after.startswith(tuple("'\u2018\u2019\u201c\u201d\u201e")):
        reason = 'text needs straight double quotes (")'
    elif re.match(r",\s*[]}]", before[-1:] + after) or re.match(r",\s*[]}]", after):
        reason = "no comma may follow the last item"
    elif after.startswith(("True", "False", "None", "TRUE", "FALSE", "NULL")):
        reason = "write true, false or null, in lower case"
    elif after[:1].isspace() and not after[:1].isascii():
        reason = "there is a special space here, so type an ordinary one"
    else:
        reason = error.msg[0].lower() + re.sub("( starting)? at$", "", error.msg[1:])
    return f"not JSON at line {error.lineno}, column {error.colno}: {reason}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) == len(pairs):
        return entries
    marked = Repeating(entries)
    # A dict keeps first sightings in order, so the first key out of step is a repeat.
    firsts = [*entries, None]
    marked.repeated = next(k for (k, _), first in zip(pairs, firsts, strict=False) if k != first)
    return marked


def _integer(digits: str) -> int:
    # Long numbers are slow to convert. Any past the limit will do: its field refuses it.
    return int(digits) if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)
