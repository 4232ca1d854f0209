"""What the last action showed, as it still holds once the action is over.

It needs no earlier view, so it serves a first one too.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ..._position.view import View
from ..._values.cards import Card, Cards
from ..._values.events import (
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
from ...policies import DiscardSets
from .movements import lacking

UNDER = 0  # stands for the number of a claim, for the cards under the first play


class Sightings:
    held: defaultdict[int, Counter[Card]]
    """Cards that are in each hand."""
    lacking: dict[int, frozenset[Card]]
    """Faces that are not."""
    setless: set[int]
    """The seats that hold no complete rank."""
    piled: dict[int, Cards]
    """Cards that are in the pile, by the number of their claim."""
    aside: list[Card]

    def __init__(self, view: View, held: Mapping[int, Cards]) -> None:
        """`held` has cards that were in the hands before, of seats that have not played since."""
        self.held = defaultdict(Counter, {seat: Counter(cards) for seat, cards in held.items()})
        self.lacking, self.setless = {}, set()
        self.piled, self.aside = {}, []
        for event in view.events:
            self._note(event, view)

    def _note(self, event: Event, view: View) -> None:
        match event:
            case Called(kind="force", claim=claim, shown=shown):
                self.held[claim.seat] |= Counter(shown)
                self.lacking[claim.seat] = lacking(view.rules, claim, shown).faces
            case Called(claim=claim, shown=shown) | TurnedUp(claim, shown):
                self.piled[claim.number] = shown
            case LaidFaceUp(seat, card):
                self.piled[UNDER] = (*self.piled.get(UNDER, ()), card)
                if seat is not None:
                    self.held[seat] -= Counter([card])
            case PileTaken(seat):
                self.held[seat].update(self._top())
                self.lacking.pop(seat, None)
                if view.rules.get(DiscardSets):
                    self.setless.add(seat)
            case PileSetAside():
                self.aside += self._top()
            case Drew(seat):
                self.lacking.pop(seat, None)
                self.setless.discard(seat)
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                self.held[seat] -= Counter(cards)
                self.aside += cards
            case Declared(seat, _, cards) if _has_laid_nothing(seat, view):
                self.held[seat] |= Counter(cards)

    def _top(self) -> list[Card]:
        """What was just shown lies on top of the pile, and so goes with any part of it."""
        cards = [card for cards in self.piled.values() for card in cards]
        self.piled.clear()
        return cards


def _has_laid_nothing(seat: int, view: View) -> bool:
    """Whether it is sure that the seat had no play in the pile when the action began."""
    lifted = any(type(event) in (PileTaken, PileSetAside) for event in view.events)
    return not lifted and all(claim.seat != seat for claim in view.table.claims)
