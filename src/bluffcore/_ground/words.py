"""English for messages."""

from collections.abc import Iterable
from unicodedata import normalize


def numeral(number: int) -> str:
    """A number that came from outside, which may be too long for Python to print."""
    return str(number) if abs(number) < 10**20 else "a number of over 20 digits"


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
