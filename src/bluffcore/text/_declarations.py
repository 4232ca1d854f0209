"""A declaration's words, read in the light of what is on offer."""

from collections.abc import Iterator, Sequence

from .._errors import ParseError
from .._ground.words import quoted, spaced
from .._values.actions import Declare
from .._values.card_text import MAX_TEXT, words_of
from .._values.cards import Card, Cards, to_hand
from ._formatting import declaration_text
from ._grammar import Item, Reading, Words, after, listed_items, lots, without_articles
from ._plays import are_just


def declarations(words: Words, offers: Sequence[Declare], seat: int) -> list[Reading]:
    """The offers that these words can mean, or else a declaration for `apply` to refuse."""
    by_word: dict[str, list[Declare]] = {}
    for offer in offers:
        by_word.setdefault(offer.word, []).append(offer)
    said = after(words, "i")
    outright = said[1:] if said and said[0] == "declare" else None
    matches = [
        (word, start[len(spelling) :])
        for word in by_word
        for spelling in spellings(word)
        for start in (words, said, outright)
        # A word such as "?" leaves nothing to type but `declare`.
        if start is not None and (spelling or start is outright)
        if start[: len(spelling)] == spelling
    ]
    if outright and not matches:
        matches = [(outright[0], outright[1:])]
    readings = [
        reading
        for word, rest in matches
        for reading in _with_cards(word, without_articles(rest), by_word.get(word, []), seat)
    ]
    for word, rest in () if readings else matches:
        if not rest or any(lots(without_articles(rest))) or listed_items(rest):
            message = f"Say which cards you show: they must be on offer for {quoted(word)}."
            raise ParseError(message, code="cards_missing", facts={"word": word})
    return [reading for reading in readings if reading.action in offers] or readings[:1]


def spellings(word: str) -> list[list[str]]:
    """A house rule's word as it is and as it is escaped, with and without its closing marks."""
    texts = word, declaration_text(word, "").removeprefix("declare")
    typed = [words_of(text[:MAX_TEXT].lower(), sentence=s) for text in texts for s in (True, False)]
    return [spelling for at, spelling in enumerate(typed) if spelling not in typed[:at]]


def _with_cards(word: str, rest: Words, offers: list[Declare], seat: int) -> Iterator[Reading]:
    """The word with the cards that follow it, or with those of the only offer that fits."""
    items = listed_items(rest)
    cards = _named_cards(items)
    named = None if cards is None else Declare(seat, word, cards)
    fitting = [
        offer
        for offer in offers
        if not rest or _is_lot(offer.cards, rest) or (items and are_just(items, offer.cards))
    ]
    if named and (named in offers or not fitting):
        yield Reading(named, declaration_text(word, spaced(named.cards)))
    elif len(fitting) == 1:
        yield Reading(fitting[0], declaration_text(word, spaced(rest)))


def _named_cards(items: list[Item] | None) -> Cards | None:
    cards = [item for item in items or () if isinstance(item, Card)]
    return to_hand(cards) if items is not None and len(cards) == len(items) else None


def _is_lot(cards: Cards, words: Words) -> bool:
    fitting = (lot for lot in lots(words) if lot.size in (None, len(cards)))
    return bool(cards) and any(all(map(lot.takes, cards)) for lot in fitting)
