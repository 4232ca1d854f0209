"""Policies with mistakes that users make."""

import attrs

from bluffcore import Rank
from bluffcore.policies import CallerRule, CountRule, EndRule, LeadRule, RankRule


@attrs.frozen
class Climbing(RankRule):
    """Nobody can follow a king."""

    def claimable(self, table, ranks):
        return ranks if table.leading else tuple(r for r in ranks if r > table.previous_rank)


@attrs.frozen
class OffTheEnd(RankRule):
    """It forgets to go round after the king."""

    def claimable(self, table, ranks):
        previous = table.previous_rank
        return (Rank.ACE if previous is None else ranks[ranks.index(previous) + 1],)


@attrs.frozen
class OneFewer(CountRule):
    """After a single card, no count is left."""

    def limits(self, table):
        return 1, None if table.leading else table.claims[-1].count - 1


@attrs.frozen
class OwnCaller(CallerRule):
    def entitled(self, claim, undecided, turn):
        return (claim.seat, *undecided)

    def holds_up(self, claim):
        return False


@attrs.frozen
class NoWrap(LeadRule):
    """There is no seat after the last."""

    def leader(self, table, winner, loser):
        return loser + 1


@attrs.frozen
class WinnerKnown(EndRule):
    """It expects a winner, but somebody may have resigned first."""

    def is_over(self, places):
        return places.index(1) >= 0


@attrs.frozen
class FailsWhen(CountRule):
    """It answers nonsense in just the positions that `condition` picks."""

    condition = attrs.field()

    def limits(self, table):
        return (0, 0) if self.condition(table) else (1, 4)


class Fickle(CallerRule):
    """It gives another answer each time that it is asked."""

    asked = 0

    def entitled(self, claim, undecided, turn):
        self.asked += 1
        return undecided[:1] if self.asked % 2 else undecided

    def holds_up(self, claim):
        return True
