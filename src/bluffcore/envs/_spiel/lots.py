"""The ways that cards went in a game, as a seat saw it: how many, and which of them it saw.

Cards that move together unseen are a *lot*: a hand as dealt, a play, a pile that is taken. Lots
meet at a *fork*, which is a hand for as long as it only shrinks, and leave it in new lots.
"""

from collections import Counter
from collections.abc import Iterable

import attrs

from ..._values.actions import Play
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
    Played,
    SetDiscarded,
    TurnedUp,
)
from ..._values.table import Claim
from .chance import Deal
from .sights import Sight


@attrs.define(eq=False)
class Lot:
    size: int
    seen: Counter[Card] = attrs.field(factory=Counter)  # it has at least these
    claim: Claim | None = None
    to: "Fork | None" = None  # None if its cards have stayed where they are


@attrs.define(eq=False)
class Fork:
    left: int  # how many of its cards are in none of its lots yet
    lots: list[Lot] = attrs.field(factory=list)

    def split(self, size: int, seen: Iterable[Card] = ()) -> Lot:
        self.left -= size
        self.lots.append(Lot(size, Counter(seen)))
        return self.lots[-1]


class Flow:
    """All the lots of a game, if each claim hid so many `extra` cards."""

    def __init__(self, deal: Deal, sights: list[Sight], extra: list[int]) -> None:
        self._deck = Fork(len(deal.deck))
        self.forks = [self._deck]  # a lot leads only to a later one
        self.shares = [self._deck.split(size) for size in deal.shares[:-1]]
        self.draws: list[Lot] = []
        self.plays: dict[int, Lot] = {}
        self._extra = extra
        self._hands = [self._join(lot) for lot in self.shares[: deal.players]]
        self._pile = [lot for lot in [self.shares[deal.players]] if lot.size]
        self._marks: list[list[tuple[Fork, int]]] = []
        for sight in sights:
            self._follow(sight)
        for fork in self._deck, *self._hands:
            fork.split(fork.left)

    def hand(self, moment: int, seat: int) -> list[Lot]:
        """The lots that the seat held after this moment."""
        fork, gone = self._marks[moment][seat]
        return fork.lots[gone:]

    def _follow(self, sight: Sight) -> None:
        view, lifts = sight.view, iter(sight.lifts)
        assert view.seat is not None
        own = self._hands[view.seat] if self._marks else None
        for event in view.events:
            if isinstance(event, PileTaken | PileSetAside):
                lifted = [self._pile.pop() for _ in range(next(lifts))]
                if isinstance(event, PileTaken):
                    self._add(event.seat, *lifted)
            else:
                self._move(event, sight.action.cards if type(sight.action) is Play else ())
        if self._hands[view.seat] is not own:
            self._add(view.seat, held=view.hand)
        self._marks.append([(fork, len(fork.lots)) for fork in self._hands])

    def _move(self, event: Event, laid: Cards) -> None:
        match event:
            case Played(claim):
                play = self._hands[claim.seat].split(claim.count + self._extra[claim.number], laid)
                play.claim, self.plays[claim.number] = claim, play
                self._pile.append(play)
            case Called(kind="force", claim=claim, shown=shown):
                self._add(claim.seat, held=shown)
            case Called(claim=claim, shown=shown) | TurnedUp(claim=claim, shown=shown):
                self.plays[claim.number].seen |= Counter(shown)
            case Drew(seat, count):
                self.draws.append(self._deck.split(count))
                self._add(seat, self.draws[-1])
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                self._hands[seat].split(len(cards), cards)
            case LaidFaceUp(None, card):
                self.draws.append(self._deck.split(1, [card]))
                self._pile.append(self.draws[-1])
            case LaidFaceUp(int(seat), card):
                self._pile.append(self._hands[seat].split(1, [card]))
            # A seat may also show cards that it has laid, so then it is not known where they are.
            case Declared(seat, _, cards) if cards and not self._has_laid(seat):
                self._add(seat, held=cards)

    def _has_laid(self, seat: int) -> bool:
        return any(lot.claim and lot.claim.seat == seat for lot in self._pile)

    def _add(self, seat: int, *lots: Lot, held: Iterable[Card] = ()) -> None:
        """The hand, in which the cards `held` are seen, goes on with these lots too."""
        hand = self._hands[seat]
        self._hands[seat] = self._join(hand.split(hand.left, held), *lots)

    def _join(self, *lots: Lot) -> Fork:
        self.forks.append(Fork(sum(lot.size for lot in lots)))
        for lot in lots:
            lot.to = self.forks[-1]
        return self.forks[-1]
