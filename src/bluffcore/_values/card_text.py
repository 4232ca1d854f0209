"""How people write ranks, suits and cards. Each is read as the value of its enum."""

import re
from typing import TypeVar
from unicodedata import normalize

from .._errors import ParseError
from .._ground.checks import wrong_type
from .._ground.words import quoted

T = TypeVar("T")

MAX_TEXT = 100_000
SUIT_PIPS = "♣♦♥♠"


def _numbered(*spellings: str) -> dict[str, int]:
    return {word: n for words in spellings for n, word in enumerate(words.split(), 1)}


_RANK_SIGNS = _numbered("a 2 3 4 5 6 7 8 9 10 j q k") | {"t": 10}
_RANK_WORDS = _RANK_SIGNS | _numbered(
    "ace two three four five six seven eight nine ten jack queen king"
)
_RANK_NAMES = {"sixes": 6} | {
    word + ending: rank for word, rank in _RANK_WORDS.items() for ending in ("", "s", "'s")
}
_SUIT_SIGNS = _numbered("c d h s", " ".join(SUIT_PIPS), "♧ ♢ ♡ ♤")
_SUIT_WORDS = _numbered("clubs diamonds hearts spades")
_SUIT_NAMES = _SUIT_SIGNS | _SUIT_WORDS | _numbered("club diamond heart spade")
# Words need their "of": otherwise "queens" would be the queen of spades.
_CARD_NAMES: dict[str, tuple[int, int] | None] = {
    **dict.fromkeys(("jk", "joker", "🃏")),
    **{
        name: (rank, suit)
        for rank_sign, rank in _RANK_SIGNS.items()
        for suit_sign, suit in _SUIT_SIGNS.items()
        for name in (rank_sign + suit_sign, suit_sign + rank_sign)
    },
    **{
        f"{rank_word}of{suit_word}": (rank, suit)
        for rank_word, rank in _RANK_WORDS.items()
        for suit_word, suit in _SUIT_WORDS.items()
    },
}


def read_rank(text: str) -> int:
    return _look_up(_RANK_NAMES, text, "rank", "A, 7, 10 or queens")


def read_suit(text: str) -> int:
    return _look_up(_SUIT_NAMES, text, "suit", "C, D, H, S or hearts")


def read_card(text: str) -> tuple[int, int] | None:
    """The rank and the suit, or None for a joker."""
    return _look_up(_CARD_NAMES, text, "card", "AS, 10H, Q♦ or JK")


def split_cards(text: str) -> list[str]:
    """The text of each card, rank or suit in a list of them."""
    return re.findall(r"(?i)[^\s,]+(?:\s+of\s+[^\s,]+)?", _checked(text))


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise wrong_type("The text", "a str", text)
    if len(text) > MAX_TEXT:
        raise ParseError(f"The text is too long: the limit is {MAX_TEXT:,} characters.")
    return normalize("NFKC", text)  # full-width letters, as some keyboards type them


def _look_up(names: dict[str, T], text: str, what: str, examples: str) -> T:
    # Phones follow a pip with an invisible variation selector.
    key = "".join(_checked(text).lower().split()).replace("\ufe0f", "").replace("\ufe0e", "")
    if key not in names:
        raise ParseError(f"{quoted(text)} is not a {what}. Write one like {examples}.")
    return names[key]
