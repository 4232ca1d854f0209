"""What one seat can deduce about the cards that it does not see.

The ledger has a row for each seat's *holding*: its hand together with what it has laid in the
present pile. A play then changes nothing, and a seat that takes back its own cards is known
as well as before. Only a move of the pile shifts cards between rows. The pile's own row has
the cards that lay there before the first view.
"""

import copy
from collections import Counter
from itertools import chain
from random import Random
from typing import final

from ..._ground.checks import require_int
from ..._position.state import State
from ..._position.view import View, no_such_seat
from ..._values.cards import Card, Rank, to_hand, to_rank
from ..._values.events import Called, PileTaken, SetDiscarded
from ..._values.table import Claim
from ...policies import HolderOf
from .._base import require_view
from .._chance import pick, require_rng
from .ledger import SIZE, Ledger, layout_of
from .placing import place_cards
from .sequel import follows, own_cards, pile_moved

_SNEAKS = 0.25  # how often a sample has a card sneaked where one may have been


@final
class Knowledge:
    """What a view's seat, or a spectator, knows for certain. It never changes: use `after`."""

    __slots__ = ("_counted", "_ledger", "_unwatched", "_view")

    def __init__(self, view: View) -> None:
        self._view = require_view(view)
        table = view.table
        # Claims up to these numbers were laid before the first view, and can hide no extra card.
        self._unwatched = table.claims_made
        self._counted = table.claims_made if _is_counted(view) else 0
        layout = layout_of(view.rules, len(table.places))
        self._ledger = ledger = Ledger(layout)
        sizes = [*table.hand_sizes, table.pile_size]
        if view.seat is not None:
            own = len(own_cards(view))
            others = sum(claim.count for claim in table.claims if claim.seat != view.seat)
            # A last play may have hidden an extra card, which the public sizes do not show.
            sizes[layout.pile] = max(others, table.pile_size + sizes[view.seat] - own)
            sizes[view.seat] = own
        for place, size in enumerate(sizes):
            ledger.narrow(place, SIZE, size, size)
        self._note_starter()
        self._note_shown()
        ledger.tighten()

    def after(self, view: View) -> "Knowledge":
        """What is known once this later view has been seen too.

        If the pile has moved in between, or the view is no later one, it starts afresh.
        """
        old = self._view
        if require_view(view) is old or view == old:
            return self
        # Unless a count has been seen, it is unknown whose the uncounted cards were.
        if self._counted < self._unwatched or not follows(old, view):
            return Knowledge(view)
        new = copy.copy(self)
        new._view = view
        if _is_counted(view):
            new._counted = view.table.claims_made
        resigned = view.seat in view.table.resigned and view.seat not in old.table.resigned
        if not (resigned or pile_moved(view)):
            return new
        new._ledger = ledger = Ledger(self._ledger.layout, self._ledger)
        if resigned:
            assert view.seat is not None
            laid = (old if pile_moved(view) else view).laid
            hand = Counter(own_cards(old)) - Counter(chain(*laid))
            ledger.move(view.seat, ledger.layout.aside, hand.elements())
        if pile_moved(view):
            new._move_pile(self)
        new._note_shown()
        return new if ledger.tighten() else Knowledge(view)

    def at_least(self, seat: int, rank: Rank | str) -> int:
        """The seat's hand has no fewer cards of this rank. Jokers are no rank."""
        return self._bounds(self._checked(seat), to_rank(rank))[0]

    def at_most(self, seat: int, rank: Rank | str) -> int:
        """The seat's hand has no more cards of this rank. Jokers are no rank."""
        return self._bounds(self._checked(seat), to_rank(rank))[1]

    def sample(self, rng: Random) -> State:
        """A random state that looks the same from this seat, and fits all that is known."""
        view, layout = self._view, self._ledger.layout
        table = view.table
        places = place_cards(self._ledger, require_rng(rng))
        laid = [[*cards] for cards in view.laid]
        for claim, cards in zip(table.claims, laid, strict=True):
            source = places[self._source(claim)]
            if claim.seat == view.seat:
                for card in cards:
                    source.remove(card)
            else:
                cards += [source.pop() for _ in range(claim.count)]
        if view.rules._sneaking:
            self._sneak(places, laid, rng)
        for seat in table.resigned:
            places[layout.aside] += places[seat]
            places[seat] = []
        *hands, unclaimed, aside = map(to_hand, places)
        claimed = tuple(map(to_hand, laid))
        return State(view.rules, table, tuple(hands), unclaimed, claimed, aside, view.events)

    def __repr__(self) -> str:
        seat = self._view.seat
        return f"<Knowledge of {'a spectator' if seat is None else f'seat {seat}'}>"

    # Reading the ledger.

    def _checked(self, seat: int) -> int:
        require_int("seat", seat)
        if not 0 <= seat < len(self._view.table.places):
            raise no_such_seat(self._view.table, seat)
        return seat

    def _bounds(self, seat: int, rank: Rank | None) -> tuple[int, int]:
        """How few and how many cards of a rank, or jokers for None, are in a hand."""
        view, ledger = self._view, self._ledger
        if seat == view.seat:
            held = sum(card.rank is rank for card in view.hand)
            return held, held
        if rank not in ledger.layout.ranks:
            return 0, 0
        low, high = ledger.bounds(seat, ledger.layout.ranks[rank])
        return max(0, low - self._most_laid(seat)), min(high, view.table.hand_sizes[seat])

    def _matches(self, claim: Claim) -> tuple[int, int]:
        """How few and how many matching cards there were where a claim's cards came from."""
        ledger, source = self._ledger, self._source(claim)
        columns = [ledger.layout.ranks[rank] for rank in self._ranks_matching(claim)]
        bounds = [ledger.bounds(source, column) for column in columns]
        return sum(low for low, _ in bounds), sum(high for _, high in bounds)

    def _ranks_matching(self, claim: Claim) -> set[Rank | None]:
        return {face.rank for face in self._view.rules.matching(claim.rank)}

    def _source(self, claim: Claim) -> int:
        watched = claim.number > self._unwatched or claim.seat == self._view.seat
        return claim.seat if watched else self._ledger.layout.pile

    def _most_laid(self, seat: int) -> int:
        """How many cards of a holding may have left the hand."""
        table, extra = self._view.table, self._view.rules._sneak_limit
        holding, hand = self._ledger.size(seat), table.hand_sizes[seat]
        if extra and hand:
            plays = sum(c.seat == seat and c.number > self._counted for c in table.claims)
            hand = max(1, hand - extra * plays)
        return holding - hand

    # Writing it.

    def _move_pile(self, old: "Knowledge") -> None:
        view, ledger, layout = self._view, self._ledger, self._ledger.layout
        table, events = view.table, view.events
        target = next((e.seat for e in events if type(e) is PileTaken), layout.aside)
        discarded = [card for e in events if type(e) is SetDiscarded for card in e.cards]
        call = events[0] if type(events[0]) is Called else None
        if call and call.kind != "force":
            ledger.move(old._source(call.claim), target, call.shown)
        elif call and not call.shown:
            for rank in self._ranks_matching(call.claim):
                most = old._most_laid(call.claim.seat)
                ledger.narrow(call.claim.seat, layout.ranks[rank], high=most)
        believing = view.rules._believing
        if call and target == layout.aside and not getattr(believing, "whole_pile", True):
            return

        if view.seat is not None and view.seat != target:
            own = Counter(chain(*old._view.laid))
            if call and call.kind != "force" and call.claim.seat == view.seat:
                own -= Counter(call.shown)
            ledger.move(view.seat, target, own.elements())
        amounts = {layout.pile: (ledger.size(layout.pile),) * 2}
        for seat, kept in enumerate(table.hand_sizes):
            if seat not in (target, view.seat) and (gone := ledger.size(seat) - kept):
                amounts[seat] = gone, gone
                if seat in table.resigned and target != layout.aside:
                    claims = [c for c in old._view.table.claims if old._source(c) == seat]
                    claimed = sum(claim.count for claim in claims)
                    amounts[seat] = (
                        claimed,
                        min(gone, claimed + view.rules._sneak_limit * len(claims)),
                    )
        seen = None
        if target == view.seat:
            now, known = layout.tally([*view.hand, *discarded]), ledger.low[layout.row(target)]
            seen = [count - before for count, before in zip(now, known, strict=True)]
        ledger.gather(amounts, target, seen)
        for seat in table.resigned:
            if most := ledger.bounds(seat, SIZE)[1]:
                ledger.gather({seat: (most, most)}, layout.aside)
                ledger.holds(seat, (), only=True)
        if discarded:
            ledger.move(target, layout.aside, discarded)
        for place, size in enumerate((*table.hand_sizes, 0)):
            ledger.narrow(place, SIZE, size, size)

    def _note_shown(self) -> None:
        """Enter the seat's own cards, and what the last action showed to everybody."""
        view, ledger, layout = self._view, self._ledger, self._ledger.layout
        if view.seat is not None:
            ledger.holds(view.seat, own_cards(view), only=True)
        call = view.events[0] if view.events else None
        if type(call) is not Called:
            return
        discarded = [card for e in view.events if type(e) is SetDiscarded for card in e.cards]
        ledger.holds(layout.aside, discarded)
        taken = any(type(event) is PileTaken for event in view.events)
        if taken and view.rules._sets:
            for rank in view.rules._deck.ranks:
                column = layout.ranks[rank]
                ledger.narrow(call.loser, column, high=layout.deck[column] - 1)
        if call.kind != "force":
            kept = [card for card in call.shown if card not in discarded]
            ledger.holds(call.loser if taken else layout.aside, kept)
        elif call.shown:
            ledger.holds(call.claim.seat, call.shown)
            for face, column in layout.faces.items():
                if face.rank is call.claim.rank and face < call.shown[0]:
                    ledger.narrow(call.claim.seat, column, high=0)

    def _note_starter(self) -> None:
        table, ledger, layout = self._view.table, self._ledger, self._ledger.layout
        holder = self._view.rules.get(HolderOf)
        if holder and table.turn is not None and not table.claims_made and not table.resigned:
            if sum(table.hand_sizes) == layout.deck[SIZE]:
                ledger.holds(table.turn, [holder.card])
            if layout.deck[column := layout.faces[holder.card]] == 1:
                for seat in table.seats_in:
                    if seat != table.turn:
                        ledger.narrow(seat, column, high=0)

    # Sampling.

    def _sneak(self, places: list[list[Card]], laid: list[list[Card]], rng: Random) -> None:
        """Move cards from the holdings to the claims: those that a count proves, and some more."""
        view = self._view
        table, extra = view.table, view.rules._sneak_limit

        def with_room(seats: tuple[int, ...]) -> list[tuple[Claim, list[Card]]]:
            return [
                (claim, cards)
                for claim, cards in zip(table.claims, laid, strict=True)
                if claim.seat in seats and places[claim.seat] and len(cards) < claim.count + extra
            ]

        def add_one(seats: tuple[int, ...]) -> None:
            plays = [play for play in with_room(seats) if play[0].number > self._unwatched]
            counted = [play for play in plays if play[0].number <= self._counted]
            claim, cards = pick(rng, counted or plays)
            cards.append(places[claim.seat].pop())

        playing = tuple(
            s for s in range(len(table.places)) if s not in (view.seat, *table.resigned)
        )
        for seat in playing:
            while len(places[seat]) > table.hand_sizes[seat]:
                add_one((seat,))
        for _ in range(
            table.pile_size - len(places[self._ledger.layout.pile]) - sum(map(len, laid))
        ):
            add_one(table.resigned)
        for claim, cards in with_room(playing):
            hand = places[claim.seat]
            while claim.number > self._counted and len(cards) < claim.count + extra:
                if len(hand) < 2 or rng.random() > _SNEAKS:
                    break
                cards.append(hand.pop())


def _is_counted(view: View) -> bool:
    """Whether the public sizes are the true ones."""
    return not view.rules._sneaking or view.table.leading or view.table.outcome is not None
