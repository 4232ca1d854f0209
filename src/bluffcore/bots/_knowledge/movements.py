"""What each event between two views of one seat did to the cards, or showed of them.

`steps(old, new)` folds over the events in order, and keeps track of the plays in the pile.
Whoever follows cards reads its steps, and so need not know which rule caused what.
"""

from collections.abc import Iterator
from enum import Enum
from itertools import chain

import attrs

from ..._position.view import View
from ..._rules import Rules
from ..._values.cards import Card, Cards, to_hand, without
from ..._values.events import (
    Allowed,
    Called,
    ClaimClosed,
    Dealt,
    Declared,
    Discarded,
    Drew,
    Event,
    LaidFaceUp,
    Passed,
    PileSetAside,
    PileTaken,
    Played,
    Resigned,
    SetDiscarded,
    TurnedUp,
)
from ..._values.table import Claim

_LIFTS = PileTaken, PileSetAside


class Spot(Enum):
    UNDER = "the cards under the first play"
    STOCK = "the stock"
    ASIDE = "the cards aside"


# A seat stands for its hand, and a claim for its play in the pile. Tell claims apart by their
# numbers, since a draw or a discard can change `final`.
Place = int | Claim | Spot


@attrs.frozen
class Moved:
    """Cards went to another place. Those from the pile are all that their sources had."""

    sources: tuple[Place, ...]
    """One hand, or the stock, or parts of the pile from the bottom up."""
    target: Place
    count: int
    """For a play, and for the hand of a seat that resigns, it overlooks sneaked cards."""
    cards: Cards = ()
    """Those of them that this seat saw: all, some or none."""


@attrs.frozen
class Shown:
    """Cards were seen, and stay where they are."""

    places: tuple[Place, ...]
    """One play or one hand, or for a declaration a hand and that seat's plays."""
    cards: Cards
    whole: bool = False
    """Whether the place has no other card."""


@attrs.frozen
class Lacks:
    """A force proved that a hand has none of these faces."""

    seat: int
    faces: frozenset[Card]


Change = Moved | Shown | Lacks


@attrs.frozen
class Step:
    event: Event
    claims: tuple[Claim, ...]
    """The plays in the pile just before the event."""
    changes: tuple[Change, ...]
    skipped: bool
    """Whether it is a play or a resignation from a view in between, which the table still shows."""


def steps(old: View, new: View) -> list[Step] | None:
    """What happened from one view to a later one: a step for each event, in order.

    None unless `new` follows `old`: it is a later view of the same seat, and all the cards that
    have moved are accounted for. Ask `is_repeat` first.
    """
    if not _may_follow(old, new):
        return None
    fold = _Fold(old, new)
    try:
        found = [fold.step(event, skipped=True) for event in _skipped(old, new)]
        found += [fold.step(event, skipped=False) for event in new.events]
    except _Gap:
        return None
    return found if fold.adds_up() else None


def is_repeat(old: View, new: View) -> bool:
    """Whether this is the same view again. A declaration may change nothing but the events."""
    return new is old or (new == old and new.events in ((), old.events))


def lacking(rules: Rules, claim: Claim, shown: Cards) -> Lacks:
    """What a force rules out, since it shows the lowest card that matches."""
    faces = rules.matching(claim.rank, claim.suit)
    return Lacks(claim.seat, frozenset(face for face in faces if not shown or face < shown[0]))


def _may_follow(old: View, new: View) -> bool:
    before, after = old.table, new.table
    if old.seat != new.seat or len(before.places) != len(after.places) or before.outcome:
        return False
    if old.rules is not new.rules and old.rules != new.rules:
        return False
    if before.places != after.places and any(
        place not in (None, later) for place, later in zip(before.places, after.places, strict=True)
    ):
        return False
    if after.claims_made == before.claims_made and before.leading and not after.leading:
        return bool(after.outcome) or any(type(event) is LaidFaceUp for event in new.events)
    return not _may_hide_a_take(old, new)


def _may_hide_a_take(old: View, new: View) -> bool:
    """Whether a house rule may have given a seat cards in between, as many as that seat sneaked.

    The sizes would not tell. But a take ends the round, so none came if the old round went on.
    """
    rules, table = new.rules, old.table
    if not (rules._sneak_limit and rules._watchers and table.pile_size):
        return False
    if not any(isinstance(event, _LIFTS) for event in new.events):
        return False  # the table would show that plays have gone
    match new.events[0]:
        case Allowed(claim=claim) | Called(claim=claim) | ClaimClosed(claim):
            return claim.number != table.claims_made
        case Passed():
            return new.table.claims_made != table.claims_made or rules._may_pass[True]
    return True


def _skipped(old: View, new: View) -> Iterator[Event]:
    before, after = old.table, new.table
    if before.claims_made != after.claims_made:
        told = [event.claim.number for event in new.events if type(event) is Played]
        for claim in after.claims:
            if claim.number > before.claims_made and claim.number not in told:
                yield Played(claim)
    for seat in after.resigned:
        if seat not in before.resigned:
            resigned = Resigned(seat, after.places[seat] or 0)
            if resigned not in new.events:
                yield resigned


class _Gap(Exception):
    """The events do not carry on from the old view."""


class _Fold:
    """The public sizes, the pile and the seat's own hand, as the events change them."""

    def __init__(self, old: View, new: View) -> None:
        table = old.table
        self.old, self.new = old, new
        self.claims, self.made, self.open = table.claims, table.claims_made, bool(table.claim)
        self.sizes, self.pile, self.stock = [*table.hand_sizes], table.pile_size, table.stock_size
        self.plays = [*table.claims]  # every play that has been in the pile meanwhile
        self.hand: Cards | None = old.hand  # None once unknown cards have come or gone
        self.seen = {
            claim.number: cards
            for view in (old, new)
            for claim, cards in zip(view.table.claims, view.laid, strict=True)
            if cards
        }
        self.to_come = [*new.events]

    def step(self, event: Event, *, skipped: bool) -> Step:
        if not skipped:
            del self.to_come[0]
        claims, changes = self.claims, tuple(self._changes(event))
        for change in changes:
            if type(change) is Moved:
                self._count(change)
        return Step(event, claims, changes, skipped)

    def adds_up(self) -> bool:
        """Whether the fold has arrived at the new view, but for what may have been sneaked."""
        new, table, extra = self.new, self.new.table, self.new.rules._sneak_limit
        if (self.made, self.stock) != (table.claims_made, table.stock_size):
            return False
        if self.claims != table.claims and _unchanging(self.claims) != _unchanging(table.claims):
            return False
        if self.hand not in (None, new.hand):
            return False
        for claim, cards in zip(self.old.table.claims, self.old.laid, strict=True):
            if cards and cards != self.seen[claim.number]:
                return False
        return 0 <= table.pile_size - self.pile <= extra * len(self.plays) and all(
            size == now or 0 < size - now <= extra * sum(play.seat == seat for play in self.plays)
            for seat, (size, now) in enumerate(zip(self.sizes, table.hand_sizes, strict=True))
        )

    def _changes(self, event: Event) -> Iterator[Change]:
        match event:
            case Played(claim):
                if claim.number != self.made + 1:
                    raise _Gap
                self.claims, self.made, self.open = (*self.claims, claim), claim.number, True
                self.plays.append(claim)
                yield Moved((claim.seat,), claim, claim.count, self._laid(claim))
            case Called(kind="force", claim=claim, shown=shown):
                self._require_open(claim)
                if shown:
                    yield Shown((claim.seat,), shown)
                yield lacking(self.new.rules, claim, shown)
            case Called(claim=claim, shown=shown) | TurnedUp(claim, shown):
                self._require_open(claim)
                whole = type(event) is TurnedUp or self.new.rules._flip is None
                self.seen.setdefault(claim.number, shown)
                yield Shown((claim,), shown, whole)
            case PileTaken(seat, count):
                yield self._lift(seat, count)
            case PileSetAside(count):
                yield self._lift(Spot.ASIDE, count)
            case Drew(seat, count):
                yield Moved((Spot.STOCK,), seat, count, self._picked_up(seat))
            case Discarded(seat, cards) | SetDiscarded(seat, _, cards):
                yield Moved((seat,), Spot.ASIDE, len(cards), cards)
            case LaidFaceUp(seat, card):
                yield Moved((Spot.STOCK if seat is None else seat,), Spot.UNDER, 1, (card,))
            case Resigned(seat):
                hand = self.hand if seat == self.new.seat else None
                yield Moved((seat,), Spot.ASIDE, self.sizes[seat], hand or ())
            case Declared(seat, _, cards) if cards:
                yield Shown((seat, *(claim for claim in self.claims if claim.seat == seat)), cards)
            case Dealt():
                raise _Gap

    def _require_open(self, claim: Claim) -> None:
        if not (self.open and _unchanging(self.claims[-1:]) == _unchanging((claim,))):
            raise _Gap

    def _lift(self, target: Place, count: int) -> Moved:
        """Take `count` cards off the pile, which goes by whole plays."""
        table, claims, extra = self.new.table, self.claims, self.new.rules._sneak_limit
        # The round ends, so the new size is the true one. Work back from it.
        lifts = [event.count for event in self.to_come if isinstance(event, _LIFTS)]
        left = table.pile_size + sum(lifts) - sum(type(e) is LaidFaceUp for e in self.to_come)
        kept = len(table.claims) if left else 0
        if left and lifts:
            fitting = [
                keep
                for keep in range(kept, len(claims))
                if 0 <= count - _claimed(claims[keep:]) <= extra * (len(claims) - keep)
            ]
            if len(fitting) != 1:  # sneaked cards leave it open which plays went
                raise _Gap
            (kept,) = fitting
        self.claims, plays = claims[:kept], claims[kept:]
        under = (Spot.UNDER,) if not left and count > _claimed(plays) else ()
        if not (under or plays) or count < _claimed(plays):
            raise _Gap
        seen = to_hand(chain(*(self.seen.get(claim.number, ()) for claim in plays)))
        return Moved((*under, *plays), target, count, self._picked_up(target) or seen)

    def _laid(self, claim: Claim) -> Cards:
        """The cards of the seat's own play, which may have left the pile again at once."""
        if claim.seat != self.new.seat:
            return ()
        if claim.number not in self.seen:
            shown = [event.shown for event in self.to_come if type(event) is TurnedUp]
            kept = self._hand_afterwards()
            if shown:
                self.seen[claim.number] = shown[0]
            elif self.hand is not None and kept is not None:
                self.seen[claim.number] = _less(self.hand, kept)
        return self.seen.get(claim.number, ())

    def _picked_up(self, target: Place) -> Cards:
        """What the seat itself has just been given, unless it is mixed up with more."""
        if target != self.new.seat or self.hand is None:
            return ()
        hand = self._hand_afterwards()
        return () if hand is None else _less(hand, self.hand)

    def _hand_afterwards(self) -> Cards | None:
        """The seat's hand after the present event, if it gets no more cards in this action."""
        hand, own = [*self.new.hand], self.new.seat
        for event in self.to_come:
            match event:
                case PileTaken(seat) | Drew(seat) | Resigned(seat) if seat == own:
                    return None
                case Discarded(seat, cards) | SetDiscarded(seat, _, cards) if seat == own:
                    hand += cards
                case LaidFaceUp(seat, card) if seat == own:
                    hand.append(card)
        return to_hand(hand)

    def _count(self, move: Moved) -> None:
        own = self.new.seat
        for place, count in (move.sources[0], -move.count), (move.target, move.count):
            if type(place) is int:
                self.sizes[place] += count
            elif place is Spot.STOCK:
                self.stock += count
            elif place is not Spot.ASIDE:
                self.pile += count
        if self.hand is None or own not in (move.target, move.sources[0]):
            return
        if move.target == own:
            if len(move.cards) > move.count:
                raise _Gap
            self.hand = to_hand(self.hand + move.cards) if len(move.cards) == move.count else None
        else:
            self.hand = _less(self.hand, move.cards) if move.cards else None


def _less(cards: Cards, gone: Cards) -> Cards:
    kept = without(cards, gone)
    if kept is None:
        raise _Gap
    return kept


def _claimed(claims: tuple[Claim, ...]) -> int:
    return sum(claim.count for claim in claims)


def _unchanging(claims: tuple[Claim, ...]) -> list[object]:
    return [(claim.number, claim.seat, claim.rank, claim.suit, claim.count) for claim in claims]
