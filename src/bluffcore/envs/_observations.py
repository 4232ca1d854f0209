"""What a seat sees, as a vector. Only its view and its own steps go into it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .._position.view import View
from .._values.cards import Card, Rank
from .._values.events import Called, SetDiscarded
from ._steps import FACES, RANKS, Spelling

Vector = NDArray[np.float32]

# A part's values, and what bounds them: 1, the copies of a face, the cards or the players.
_Part = tuple[Sequence[int], int]


def observation(spelling: Spelling) -> Vector:
    return np.fromiter(chain.from_iterable(values for values, _ in _parts(spelling)), np.float32)


def upper_bounds(view: View) -> Vector:
    """The greatest values under this view's rules and number of players. The least are 0."""
    return np.array([high for values, high in _parts(Spelling(view)) for _ in values], np.float32)


def _parts(spelling: Spelling) -> Iterator[_Part]:
    # Trained models depend on this order: a change needs a new version of the environment.
    view = spelling.view
    table, claim, players = view.table, view.table.claim, len(view.table.places)
    cards = view.rules.cards(players)
    deck, copies = len(cards), max(cards.count(cards[0]), cards.count(cards[-1]))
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
        claimed[made.seat][made.rank - 1] += made.count
    assert view.seat is not None
    for seat in chain(range(view.seat, players), range(view.seat)):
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


def _by_face(cards: Iterable[Card]) -> list[int]:
    held = Counter(cards)
    return [held.get(face, 0) for face in FACES]


def _by_rank(ranks: Sequence[Rank | None]) -> list[int]:
    return [rank in ranks for rank in RANKS]
