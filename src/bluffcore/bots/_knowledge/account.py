"""Where the cards are at one view: a ledger, and which of its rows has each play.

A seat's row is its *holding*: its hand together with what it has laid unseen in the present
pile. A play then changes nothing, and a seat that takes back its own cards is known as well as
before. Cards in the pile that have been seen, this seat's own among them, are in the row
`face_up`. The row `pile` has the other cards that lay there before the first view.

The size of every row is known exactly, which is what lets a sample be built without a search.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from ..._position.view import View
from ..._values.cards import Cards
from ..._values.events import Dealt
from ..._values.table import Claim
from ...policies import HolderOf, HouseRule, Passing
from .ledger import SIZE, Ledger, layout_of
from .sightings import Sightings


class Account:
    view: View
    ledger: Ledger
    seen: dict[int, Cards]
    """The cards of `face_up`, by the number of their claim."""
    whole: frozenset[int]
    """The claims of which every card has been seen."""
    held: dict[int, Cards]
    """By seat, cards of its holding that were seen in its hand or going there, since it played."""
    unwatched: int
    """The number of the last claim before the first view."""
    counted: int
    """The number of the last claim before the sizes were last known to be true."""

    def __init__(self, view: View) -> None:
        """All that one view tells by itself. The ledger is not yet tightened."""
        table, sightings = view.table, Sightings(view, {})
        self.view, self.unwatched = view, table.claims_made
        self.counted = table.claims_made if is_counted(view) else 0
        self.ledger = ledger = Ledger(layout := layout_of(view.rules, len(table.places)))
        laid = {c.number: cards for c, cards in zip(table.claims, view.laid, strict=True) if cards}
        self.seen, self.whole = sightings.piled, frozenset(laid)
        for claim in table.claims:
            if claim.number in self.seen:  # a sneaked card may still count as part of a hand
                self.seen[claim.number] = self.seen[claim.number][: claim.count]
        self.seen |= laid
        face_up = [*chain(*self.seen.values())]
        ledger.holds(layout.face_up, face_up, only=True)

        sizes, pile = dict(enumerate(table.hand_sizes)), table.pile_size
        if view.seat is not None:
            pile += sizes[view.seat] - len(view.hand)
            sizes[view.seat] = len(view.hand)
        # A last play may have hidden an extra card, which the public sizes do not show.
        sizes[layout.pile] = max(self.unseen(table.claims)[0], pile - len(face_up))
        sizes[layout.stock] = table.stock_size
        for place, size in sizes.items():
            ledger.narrow(place, SIZE, size, size)
        self._note_starter()
        self.note(sightings)

    def copy(self) -> "Account":
        """A shallow one. Every bot makes one at every view, and `copy.copy` is slow."""
        new = object.__new__(Account)
        new.__dict__ |= self.__dict__
        return new

    def source(self, claim: Claim) -> int:
        """The row that has the unseen cards of a play."""
        return claim.seat if claim.number > self.unwatched else self.ledger.layout.pile

    def shares(self, claim: Claim, sneaked: int) -> Counter[int]:
        """By row, the unseen cards of a play with so many sneaked ones."""
        unseen = claim.count - len(self.seen.get(claim.number, ()))
        return Counter({self.source(claim): unseen}) + Counter({claim.seat: sneaked})

    def unseen(self, claims: Iterable[Claim]) -> tuple[int, int]:
        """How few and how many cards of these plays have not been seen."""
        fewest = most = 0
        for claim in claims:
            if claim.number not in self.whole:
                count = claim.count - len(self.seen.get(claim.number, ()))
                fewest += count
                most += count + self.view.rules._sneak_limit
        return fewest, most

    def most_laid(self, seat: int) -> int:
        """How many cards of a holding may have left the hand."""
        table, extra = self.view.table, self.view.rules._sneak_limit
        hand = table.hand_sizes[seat]
        if extra and hand:
            plays = sum(c.seat == seat and c.number > self.counted for c in table.claims)
            hand = max(1, hand - extra * plays)
        return self.ledger.bounds(seat, SIZE)[1] - hand

    def note(self, sightings: Sightings) -> None:
        """Enter the seat's own hand, and what the last action showed of the others."""
        view, ledger, layout = self.view, self.ledger, self.ledger.layout
        if view.seat is not None:
            ledger.holds(view.seat, view.hand, only=True)
        ledger.holds(layout.aside, sightings.aside)
        self.held = {seat: tuple(cards.elements()) for seat, cards in sightings.held.items()}
        for seat, cards in self.held.items():
            ledger.holds(seat, cards)
        for seat, faces in sightings.lacking.items():
            for column in layout.columns(faces):
                ledger.narrow(seat, column, high=self.most_laid(seat))
        for seat in sightings.setless:
            laid = self.most_laid(seat)
            for rank, column in layout.ranks.items():
                if rank:
                    ledger.narrow(seat, column, high=layout.deck[column] - 1 + laid)

    def _note_starter(self) -> None:
        table, ledger, layout = self.view.table, self.ledger, self.ledger.layout
        holder = self.view.rules.get(HolderOf)
        if holder and table.turn is not None and _is_as_dealt(self.view):
            if sum(table.hand_sizes) == layout.deck[SIZE]:
                ledger.holds(table.turn, [holder.card])
            if layout.deck[column := layout.faces[holder.card]] == 1:
                for seat in table.seats_after(table.turn):
                    ledger.narrow(seat, column, high=0)


def is_counted(view: View) -> bool:
    """Whether the public sizes are the true ones."""
    table = view.table
    return not (view.rules._sneak_limit and table.claims) or table.leading or bool(table.outcome)


def _is_as_dealt(view: View) -> bool:
    """Whether it is sure that neither a card nor the turn has moved since the deal."""
    if view.rules.get(HouseRule):
        return view.events == (Dealt(),)
    passing = view.rules.get(Passing)
    return not (view.table.claims_made or view.table.resigned or (passing and passing.on_lead))
