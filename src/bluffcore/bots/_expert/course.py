"""What the rules make of moves that have not been made yet.

A user's policy may rely on being shown real tables and claims only, so it is never asked about
imagined ones. What it said about the present table is taken to go on holding.
"""

from functools import cached_property
from operator import add

import attrs

from ..._engine.legality import seat_to_act
from ..._position.answers import count_limits, entitled_seats
from ..._position.view import View
from ..._values.cards import Rank
from ..._values.table import Claim, clockwise
from ...policies import (
    AfterLoserLeads,
    Anyone,
    InSeatOrder,
    LoserLeads,
    NextPlayer,
    SameRank,
    WinnerLeads,
)
from ...policies._ranks import Sequential
from .._tactics import ranks_to_come
from .race import Hand
from .whereabouts import WILD


class Course:
    def __init__(self, view: View, seat: int) -> None:
        self.seat, self.rules, self.table = seat, view.rules, view.table
        self._view = view
        self.ranks = view.rules._deck.ranks
        self.rivals = clockwise(view.table.seats_in, seat)
        deck = len(view.rules.cards(len(view.table.places)))
        self.fewest, self.most = count_limits(view.rules, view.table, deck)
        self.in_sequence = bool(ranks_to_come(view.rules, view.table, self.ranks[0], 0))
        self.same_rank = isinstance(view.rules._ranks, SameRank)
        self._to_come: dict[tuple[Rank, int], tuple[Rank, ...]] = {}

    @cached_property
    def callers(self) -> list[int]:
        """The seats that get to answer this one's claim without a pass, in order."""
        if type(self.rules._callers) not in (Anyone, InSeatOrder, NextPlayer):
            return [*self.rivals]
        claim = Claim(self.table.claims_made + 1, self.seat, self.ranks[0], 1, False)
        undecided, turn, order = self.rivals, self.rivals[0], []
        while entitled := entitled_seats(self.rules, claim, undecided, turn):
            table = attrs.evolve(self.table, turn=turn, claims=(claim,), entitled=entitled)
            order.append(seat_to_act(self.rules, table))
            undecided = tuple(seat for seat in undecided if seat != order[-1])
        return order

    def next_seat(self, seat: int) -> int:
        return clockwise(self.table.seats_in, seat)[0]

    def leader(self, winner: int, loser: int, turn: int) -> int:
        """Who leads after a call."""
        if type(self.rules._lead) not in (WinnerLeads, LoserLeads, AfterLoserLeads):
            return turn
        leader = self.rules._lead.leader(self.table, winner, loser)
        return leader if leader in self.table.seats_in else self.next_seat(leader)

    def keeps_lead(self, seat: int) -> bool:
        """Whether a seat leads again when the next one challenges its true claim."""
        following = self.next_seat(seat)
        return self.leader(seat, following, following) == seat

    def after(self, rank: Rank) -> Rank:
        """The rank that follows this one in a sequence, or else the same."""
        return self.to_come(rank, self.rivals[-1])[0] if self.in_sequence else rank

    def to_come(self, owed: Rank, mover: int) -> tuple[Rank, ...]:
        """What this seat will owe in a sequence, if `mover` owes this rank now."""
        if (owed, mover) not in self._to_come:
            away = (mover, *clockwise(self.table.seats_in, mover)).index(self.seat)
            self._to_come[owed, mover] = tuple(ranks_to_come(self.rules, self.table, owed, away))
        return self._to_come[owed, mover]

    def lead_ranks(self, previous: Rank) -> tuple[Rank, ...]:
        """What the next lead may claim."""
        rule = self.rules._ranks
        if isinstance(rule, Sequential) and rule.restart:
            return (rule.first,) if rule.first else self.ranks
        if self.in_sequence:
            return (self.after(previous),)
        return self.ranks if self.same_rank else self._view.claimable or self.ranks

    def taking(self, hand: Hand, pile: Hand) -> Hand:
        """The hand once it has taken a pile."""
        counts = tuple(map(add, hand, pile))
        if not self.rules._sets:
            return counts
        copies = self.rules._deck._copies(len(self.table.places))
        return (counts[WILD], *(count % copies for count in counts[1:]))
