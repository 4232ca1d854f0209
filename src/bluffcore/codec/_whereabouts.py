"""Whether the cards of a position are where its events leave them.

A state from `Knowledge.sample` has its view's events too, and must load. It may swap cards
between a seat's hand and its plays, so these count as one. And two kinds of card are not followed:
a sneaked one that stays in the pile, and a declared one that may have been in a play.
"""

from collections import Counter, defaultdict
from itertools import chain
from typing import Literal

from .._position.state import State
from .._position.view import View
from .._values.cards import Card, Cards
from .._values.events import (
    Called,
    Declared,
    Discarded,
    Drew,
    Event,
    LaidFaceUp,
    PileSetAside,
    PileTaken,
    SetDiscarded,
    TurnedUp,
)
from .._values.table import Table

_Spot = int | Literal["last play", "face up", "aside"]


def sizes_fit(table: Table, events: tuple[Event, ...], deck: int) -> bool:
    """Whether the hands and the side have at least what the events bring them."""
    gained: Counter[_Spot] = Counter()
    for event in events:
        match event:
            case PileTaken(seat, count) | Drew(seat, count):
                gained[seat] += count
            case PileSetAside(count):
                gained["aside"] += count
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                gained[seat] -= len(cards)
                gained["aside"] += len(cards)
            case LaidFaceUp(int(seat)):
                gained[seat] -= 1
    aside = deck - sum(table.hand_sizes) - table.pile_size - table.stock_size
    return gained["aside"] <= aside and all(
        gained[seat] <= size for seat, size in enumerate(table.hand_sizes)
    )


def shown_cards_fit(position: State | View, deck: Counter[Card]) -> bool:
    """Whether each is in its place, or in a view could be."""
    table, known = position.table, _whereabouts(position.table, position.events)
    rooms: dict[_Spot, int] = dict(enumerate(table.hand_sizes))
    rooms["face up"] = 0 if table.claims else table.pile_size
    if any(known[spot].total() > room for spot, room in rooms.items()):
        return False
    piled = {claim.number for claim in table.claims}
    for event in position.events:
        match event:
            case Called(truthful=bool(), claim=claim) | TurnedUp(claim):
                if (claim.number in piled) != bool(known["last play"]):
                    return False
    seen = _in_sight(position)
    if any(known[spot] - Counter(cards) for spot, cards in seen.items()):
        return False
    if isinstance(position, State):
        return True
    unseen = [known[spot].elements() for spot in known if spot not in seen]
    return deck >= Counter(chain(position.hand, *position.laid, *unseen))


def _in_sight(position: State | View) -> dict[_Spot, Cards]:
    """The cards of each spot that the position shows in full."""
    seen: dict[_Spot, Cards] = {}
    if isinstance(position, State):
        laid = position._laid
        seen.update(enumerate(position.hands))
        seen["face up"], seen["aside"] = position._unclaimed, position.aside
    else:
        laid = position.laid
        if position.seat is not None:
            seen[position.seat] = position.hand
    for claim, cards in zip(position.table.claims, laid, strict=True):
        if cards:
            seen[claim.seat] += cards
    if laid and laid[-1]:
        seen["last play"] = laid[-1]
    return seen


def _whereabouts(table: Table, events: tuple[Event, ...]) -> dict[_Spot, Counter[Card]]:
    """Where the events leave the cards that they show."""
    known: dict[_Spot, Counter[Card]] = defaultdict(Counter)
    lifted = any(isinstance(event, PileTaken | PileSetAside) for event in events)

    def lift(target: _Spot) -> None:  # what was shown lies on top, so it goes with any part
        known[target] += known.pop("last play", Counter()) + known.pop("face up", Counter())

    for event in events:
        match event:
            case Called(kind="force", claim=claim, shown=shown):
                known[claim.seat] |= Counter(shown)
            case Called(claim=claim, shown=shown) | TurnedUp(claim, shown):
                known["last play"] |= Counter(shown if lifted else shown[: claim.count])
            case Declared(seat, _, cards) if not lifted:
                if all(claim.seat != seat for claim in table.claims):
                    known[seat] |= Counter(cards)
            case PileTaken(seat):
                lift(seat)
            case PileSetAside():
                lift("aside")
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                known[seat] -= Counter(cards)
                known["aside"].update(cards)
            case LaidFaceUp(holder, card):
                if holder is not None:
                    known[holder] -= Counter([card])
                known["face up"][card] += 1
    return known
