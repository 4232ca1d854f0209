"""What the rules make of moves that have not been made yet.

A user's policy may rely on being shown real tables and claims only, so it is never asked about
imagined ones. It is taken to go on as it has so far.
"""

from functools import cached_property
from operator import add
from typing import NamedTuple

import attrs

from ..._position.answers import count_limits, entitled_seats, holds_up
from ..._position.view import View
from ..._values.table import Claim, clockwise
from ...policies import CallerRule, LeadRule
from .customs import Customs
from .kinds import UNSEEN, Hand, Topic, Topics
from .order import is_built_in

_HORIZON = 30  # the most turns of a sequence that are planned


class Limits(NamedTuple):
    """What a play may count and lay."""

    fewest: int
    most: int
    extra: int
    truthful: bool


class Course:
    def __init__(self, view: View, seat: int, customs: Customs) -> None:
        self.seat, self.table, self._rules = seat, view.table, view.rules
        self.customs, self.kinds, self.order = customs, customs.kinds, customs.order
        self.rivals = clockwise(view.table.seats_in, seat)
        self.owed = self.kinds.owed(view)
        self.in_sequence = bool(self.order.cycle)
        self.fewest, self.most = count_limits(view.rules, view.table, len(self.kinds.cards))
        sneaking = customs.sneaking
        self.extra = sneaking.extra if sneaking else 0
        self.sneaks_truly = bool(sneaking and not sneaking.strict)
        self.room = self.most + self.extra * self.sneaks_truly  # the most cards of a true play
        self.may_pass = bool(customs.passing and (self.table.stock_size or not customs.pass_draws))
        self._horizon = min(_HORIZON, max(self.order.cycle, len(view.hand) // self.room + 3))
        self._leaders: dict[tuple[int, int, int, bool], int] = {}

    @cached_property
    def callers(self) -> list[int]:
        """The seats that get to answer this one's claim without a pass, in order."""
        rule = self._rules.get(CallerRule)
        if not (rule and is_built_in(rule)):
            return [*self.rivals]
        claim, turn = self.claim(self.seat, 0, 1), self.rivals[0]
        undecided, order = self.rivals, []
        while entitled := entitled_seats(self._rules, claim, undecided, turn):
            # A seat that is free to move is asked last, since its move closes the claim.
            waits = entitled[0] == turn and not holds_up(self._rules, claim)
            order.append(entitled[waits and len(entitled) > 1])
            undecided = tuple(seat for seat in undecided if seat != order[-1])
        return order

    def claim(self, seat: int, topic: Topic, count: int, *, final: bool = False) -> Claim:
        rank, suit = self.kinds.named[topic]
        return Claim(self.table.claims_made + 1, seat, rank, count, final, suit=suit)

    def next_seat(self, seat: int) -> int:
        return clockwise(self.table.seats_in, seat)[0]

    def leader(self, claimant: int, caller: int, turn: int, *, won: bool) -> int:
        """Who leads after a call, which the caller has `won` or lost."""
        if (key := (claimant, caller, turn, won)) not in self._leaders:
            rule = self._rules.get(LeadRule)
            if rule and is_built_in(rule):
                table = attrs.evolve(self.table, turn=turn, claims=(self.claim(claimant, 0, 1),))
                seat = rule.leader(table, *((caller, claimant) if won else (claimant, caller)))
            else:
                seat = self.customs.usual_leader(self.table, *key)
            self._leaders[key] = seat if seat in self.table.seats_in else self.next_seat(seat)
        return self._leaders[key]

    def keeps_lead(self, seat: int) -> bool:
        """Whether a seat leads again when the next one challenges its true claim."""
        following = self.next_seat(seat)
        return self.leader(seat, following, following, won=False) == seat

    def lead_limits(self) -> Limits:
        return Limits(self.fewest, self.most, self.extra, self.customs.open_leads)

    def to_come(self, owed: Topics, mover: int) -> tuple[Topics, ...]:
        """What this seat will owe on its turns in a sequence, if `mover` owes this now."""
        away = (mover, *clockwise(self.table.seats_in, mover)).index(self.seat)
        return self.order.to_come(owed, away, len(self.table.seats_in), self._horizon)

    def drawing(self, hand: Hand, count: int) -> Hand:
        """The hand once it has drawn so many cards, as far as the stock lasts."""
        count = min(count, self.table.stock_size)
        if count <= 0:
            return hand
        return (*hand[:UNSEEN], hand[UNSEEN] + count, *hand[UNSEEN + 1 :])

    def taking(self, hand: Hand, cards: Hand) -> Hand:
        """The hand once it has taken these cards."""
        counts = [*map(add, hand, cards)]
        if self.customs.sheds_sets:
            whole = self.kinds.whole
            for kinds in self.kinds.sets:
                if all(counts[kind] >= whole[kind] for kind in kinds):
                    for kind in kinds:
                        counts[kind] -= whole[kind]
        return tuple(counts)
