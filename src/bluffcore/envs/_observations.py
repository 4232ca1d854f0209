"""What a seat sees, as a vector. Only its view and its own steps go into it.

Trained models depend on the order of the values: a change needs a new version of the environment.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .._position.view import View
from .._values.cards import Card, Cards, Rank, Suit
from .._values.events import Called, Declared, Discarded, LaidFaceUp, SetDiscarded, TurnedUp
from ..policies import DealWithStock
from ._steps import FACES, OFFERS, RANKS, SUITS, Spelling

Vector = NDArray[np.float32]

# A part's values, and what bounds them: 1, the copies of a face, the cards or the players.
_Part = tuple[Sequence[int], int]

_WORD_BITS = 16


def observation(spelling: Spelling) -> Vector:
    return np.fromiter(chain.from_iterable(values for values, _ in _parts(spelling)), np.float32)


def upper_bounds(view: View) -> Vector:
    """The greatest values under this view's rules and number of players. The least are 0."""
    return np.array([high for values, high in _parts(Spelling(view)) for _ in values], np.float32)


def _parts(spelling: Spelling) -> Iterator[_Part]:
    view, rules = spelling.view, spelling.view.rules
    cards = rules.cards(len(view.table.places))
    deck, copies = len(cards), max(cards.count(cards[0]), cards.count(cards[-1]))
    yield from _basic(spelling, deck, copies)
    if rules._suits is not None:
        yield from _suits(spelling, deck)
    if rules.get(DealWithStock):
        yield (view.table.stock_size,), deck
    if rules._house_rules:
        yield from _shown(view, copies)
    if rules._offerers:
        yield from _offers(spelling, copies)


def _basic(spelling: Spelling, deck: int, copies: int) -> Iterator[_Part]:
    view = spelling.view
    table, claim, players = view.table, view.table.claim, len(view.table.places)
    call = next((event for event in view.events if type(event) is Called), None)

    yield _by_face(spelling.kept), copies
    yield _by_face(spelling.cards), copies
    yield _by_face(chain(*view.laid)), copies
    yield _by_face(call.shown if call else ()), copies
    yield _by_rank([spelling.rank]), 1
    yield _by_rank(view.claimable), 1
    yield _by_rank([table.previous_rank]), 1
    yield _by_rank([claim.rank] if claim else ()), 1
    yield _by_rank([event.rank for event in view.events if type(event) is SetDiscarded]), 1
    yield (spelling.count, claim.count if claim else 0, table.pile_size), deck
    yield (claim is not None and claim.final, table.leading), 1

    claimed = [[0] * len(RANKS) for _ in range(players)]
    for made in table.claims:
        if made.rank is not None:
            claimed[made.seat][made.rank - 1] += made.count
    for seat in _seats(view):
        yield (*claimed[seat], table.hand_sizes[seat]), deck
        yield (table.places[seat] or 0,), players
        flags = (
            seat == table.turn,
            claim is not None and seat == claim.seat,
            seat in table.entitled,
            seat in table.undecided,
            seat in table.passed,
            seat in table.locked_out,
            call is not None and seat == call.winner,
            call is not None and seat == call.loser,
        )
        yield flags, 1


def _suits(spelling: Spelling, deck: int) -> Iterator[_Part]:
    view, table = spelling.view, spelling.view.table
    yield _by_suit([spelling.suit]), 1
    yield _by_suit(view.claimable_suits), 1
    yield _by_suit([table.previous_suit]), 1
    yield _by_suit([table.claim.suit] if table.claim else ()), 1
    claimed: Counter[tuple[int, Suit | None]] = Counter()
    for made in table.claims:
        claimed[made.seat, made.suit] += made.count
    yield [claimed[seat, suit] for seat in _seats(view) for suit in SUITS], deck


def _shown(view: View, copies: int) -> Iterator[_Part]:
    """The cards that the last action showed without a call, in each of four ways, and whose."""
    ways: list[list[tuple[int | None, Cards]]] = [[], [], [], []]
    turned_up, laid_face_up, discarded, declared = ways
    lie, word = False, ""
    for event in view.events:
        match event:
            case TurnedUp(claim, shown, truthful):
                turned_up.append((claim.seat, shown))
                lie = not truthful
            case LaidFaceUp(holder, card):
                laid_face_up.append((holder, (card,)))
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                discarded.append((seat, cards))
            case Declared(seat, word, cards):
                declared.append((seat, cards))
    for way in ways:
        # A card can be laid face up, taken and laid again in one action.
        counts = _by_face(card for _, cards in way for card in cards)
        yield [min(count, copies) for count in counts], copies
    yield (lie, *_word(word)), 1
    showers = [{seat for seat, _ in way} for way in ways]
    yield [seat in seats for seat in _seats(view) for seats in showers], 1


def _offers(spelling: Spelling, copies: int) -> Iterator[_Part]:
    offers = spelling.offers
    for offer in *offers, *[None] * (OFFERS - len(offers)):
        yield (offer is not None, *_word(offer.word if offer else "")), 1
        yield _by_face(offer.cards if offer else ()), copies


def _seats(view: View) -> Iterable[int]:
    """Clockwise from the observer's own."""
    assert view.seat is not None
    return chain(range(view.seat, len(view.table.places)), range(view.seat))


def _word(word: str) -> list[int]:
    """House rules may use any words, so these are told apart by bits of a checksum."""
    checksum = crc32(word.encode("utf-8", "surrogatepass"))
    return [checksum >> bit & 1 for bit in range(_WORD_BITS)]


def _by_face(cards: Iterable[Card]) -> list[int]:
    held = Counter(cards)
    return [held.get(face, 0) for face in FACES]


def _by_rank(ranks: Sequence[Rank | None]) -> list[int]:
    return [rank in ranks for rank in RANKS]


def _by_suit(suits: Sequence[Suit | None]) -> list[int]:
    return [suit in suits for suit in SUITS]
