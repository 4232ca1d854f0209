"""English for messages."""

import re
from collections.abc import Iterable
from unicodedata import normalize

NUMBER_WORDS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"

# Also the marks that turn the direction of writing, and the halves that no encoding can print.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def numeral(number: int) -> str:
    """A number that came from outside, which may be too long for Python to print."""
    return str(number) if abs(number) < 10**20 else "a number of over 20 digits"


def number_word(number: int) -> str:
    return NUMBER_WORDS[number - 1] if 1 <= number <= len(NUMBER_WORDS) else numeral(number)


def counted(number: int, noun: str) -> str:
    return f"{numeral(number)} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = [str(item) for item in items]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def quoted(text: str) -> str:
    """Somebody's text, cut short and with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def printable(text: str) -> str:
    """Somebody's text, whole, with all that could steer a terminal or break a line escaped."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def name_key(name: str) -> str:
    """What is left of a name when case, spaces and punctuation do not matter."""
    if len(name) > 200:  # no name is this long, and normalising can multiply a length by 18
        return name
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is a slip for, or a part of, if any is that near."""
    from difflib import SequenceMatcher  # slow to import, and only errors need it

    key = name_key(name[:100])

    def likeness(other: str) -> float:
        whole = name_key(other)
        ratio = SequenceMatcher(None, key, whole).ratio()
        shorter, longer = sorted((key, whole), key=len)
        part = len(shorter) >= 3 and shorter in longer
        return ratio if ratio >= 0.7 or part or sorted(key) == sorted(whole) else 0

    best = max(known, key=likeness, default=None)
    return best if best is not None and likeness(best) else None


def suggestion(name: str, known: Iterable[str]) -> str:
    """A question to follow a sentence, or nothing if no known name is near."""
    near = nearest(name, known)
    return "" if near is None else f" Did you mean {near!r}?"
