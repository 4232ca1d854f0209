"""The phrases that name cards. This knows no game, so it gives every reading that a phrase has.

    lot    = [count] (rank | suit | rank ["of"] suit | card | "cards")
    cards  = (card | rank | count lot) ...

Words come in lower case.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from .._ground.words import NUMBER_WORDS
from .._values.actions import Action
from .._values.card_text import COMMA, PLURALS, RANK_WORDS, RANKS, SUITS, faces_at
from .._values.cards import BY_FACE, JOKER, Card, Named, Rank, Suit

Words = Sequence[str]

LONGEST_LOT = 4  # words, as in "two sevens of hearts"

_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(NUMBER_WORDS, 1)}
_RANKS = RANKS | PLURALS
_JOKERS = ("joker", "jokers", "jks")
_VOCABULARY = {*_COUNTS, *_RANKS, *SUITS, *_JOKERS, "of", "card", "cards", COMMA}


class Lot(NamedTuple):
    """Some cards that are alike, such as `two sevens`. What was not said is None."""

    size: int | None
    rank: Rank | None
    suit: Suit | None
    jokers: bool = False

    def takes(self, card: Card) -> bool:
        if self.jokers:
            return card is JOKER
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)


Item = Card | Lot


class Reading(NamedTuple):
    """What a text may mean, and how to type just that without naming any more of the hand."""

    action: Action
    text: str


def after(words: Words, *optional: str) -> Words:
    """The words without a first one that may be left out."""
    return words[1:] if words and words[0] in optional else words


def without_articles(words: Words) -> Words:
    """`the` says nothing. It stays in `the 7s`, which may be one card or all the sevens."""
    return [
        word
        for word, then in zip_longest(words, map(str.lower, words[1:]))
        if word.lower() != "the" or not then or (then in PLURALS and faces_at([then], 0)[0])
    ]


def lots(words: Words) -> Iterator[Lot]:
    """What all these words can mean as one lot: `2 hearts` is a card, and it is two cards."""
    if not 0 < len(words) <= LONGEST_LOT:
        return
    for rank, suit in _named(words):
        yield Lot(None, rank, suit)
    if count := _count(words[0]):
        if " ".join(words[1:]) in _JOKERS:
            yield Lot(count, None, None, jokers=True)
        if " ".join(words[1:]) in ("card", "cards"):
            yield Lot(count, None, None)
        for rank, suit in _named(words[1:])[:1]:  # after a count, "3s" is the rank
            yield Lot(count, rank, suit)


def listed_items(words: Words) -> list[Item] | None:
    """These words as a list, read from left to right, or None if they are none."""
    items: list[Item] = []
    at = 0
    while at < len(words):
        found, size = _item_at(words, at)
        if not size:
            return None
        items += found
        at += size
    return items


def is_known(word: str) -> bool:
    return word in _VOCABULARY or bool(_count(word) or faces_at([word], 0)[0])


def _item_at(words: Words, at: int) -> tuple[Sequence[Item], int]:
    if words[at] == COMMA:
        return (), 1
    if _starts_a_lot(*words[at : at + 2]):
        # The longest, so that "two 7s of hearts" leaves nothing over.
        for length in range(min(LONGEST_LOT, len(words) - at), 1, -1):
            for lot in lots(words[at : at + length]):
                if lot.size and (lot.rank or lot.suit or lot.jokers):
                    return [lot], length
    faces, size = faces_at(words, at)
    if faces:
        return [BY_FACE[face] for face in faces], size
    return ([Lot(1, Rank(RANKS[words[at]]), None)], 1) if words[at] in RANKS else ((), 0)


def _starts_a_lot(word: str, then: str = "") -> bool:
    """Most counts are ranks too. They count only before a plural, or as in `a king`."""
    if word == "a":
        return then in RANK_WORDS or then == "joker"
    return word not in RANKS or then in PLURALS or then in _JOKERS[1:]


def _count(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) <= 4 else _COUNTS.get(word)


def _named(words: Words) -> list[Named]:
    match words:
        case [rank, "of", suit] | [rank, suit] if rank in _RANKS and suit in SUITS:
            return [(Rank(_RANKS[rank]), Suit(SUITS[suit]))]
        case [word] if word in SUITS:
            return [(None, Suit(SUITS[word]))]
        case [word]:
            named: list[Named] = [(Rank(_RANKS[word]), None)] if word in _RANKS else []
            match faces_at(words, 0):
                case [(rank_number, suit_number)], _:
                    named.append((Rank(rank_number), Suit(suit_number)))
            return named
    return []
