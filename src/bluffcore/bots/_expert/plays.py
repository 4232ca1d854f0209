"""How the opponents play, as far as one game shows it."""

from collections.abc import Sequence
from math import prod
from operator import mul

from ..._values.cards import Rank
from ..._values.table import Claim
from .odds import Odds, stakes
from .whereabouts import Whereabouts

_NEEDLESS_PASS = 0.05  # how often a seat passes although it could play truthfully
_LONGER_STILL = 0.4  # how often a lie of three or more has another card
_SURPRISE = 0.002  # any play is this likely, whatever the habits


class PlayHabits:
    """What each seat does on its turn."""

    def __init__(self, players: int) -> None:
        self.passes = Odds(players, (0.3, 2.0), (0.2, 0.4))  # when it has no true play
        self.bluffs = Odds(players, (-1.8, 1.9), (-0.2, 0.35), (-0.3, 1.1))  # when it has one
        self.pads = Odds(players, (-0.3, 1.5))  # a bluff is its true cards and one more
        self.lies_long = Odds(players, (-0.4, 1.7))  # with more than the fewest cards
        self.lies_longer = Odds(players, (-0.7, 1.4))
        self.lays_all = Odds(players, (2.0, 1.4))  # of the rank, in a true play
        self.likes_long = Odds(players, (0.5, 1.7))  # of several ranks, it picks its longest

    def pass_chance(self, seat: int, lacking: float, pile: int) -> float:
        return lacking * self.passes.chance(seat, stakes(pile)) + (1 - lacking) * _NEEDLESS_PASS

    def saw_pass(self, seat: int, ranks: Sequence[Rank], pile: int, cards: Whereabouts) -> None:
        situation = (stakes(pile),)
        shy = self.passes.chance(seat, *situation)
        lacking = 1.0
        for rank in ranks:
            holding = cards.holding(seat, rank)
            lacking *= holding[0]
            cards.weigh(seat, rank, [shy, *[_NEEDLESS_PASS] * (len(holding) - 1)])
        needless = (1 - lacking) * _NEEDLESS_PASS
        self.passes.learn(seat, situation, lacking + needless, needless)


class Suspicion:
    """An opponent's play, and how likely it is for each number of matching cards in its hand."""

    def __init__(
        self,
        claim: Claim,
        habits: PlayHabits,
        cards: Whereabouts,
        *,
        ranks: Sequence[Rank],
        limits: tuple[int, int],
        could_pass: bool,
        pile: int,
    ) -> None:
        self.claim, self._limits = claim, limits
        seat = claim.seat
        self._holding = cards.holding(seat, claim.rank)
        self._choices = len(ranks)
        # What the other ranks that it might have claimed would have offered.
        self._nothing_else, self._others, self._others_long = 1.0, 0.0, 0.0
        for rank in ranks:
            if rank is not claim.rank:
                holding = cards.holding(seat, rank)
                self._nothing_else *= holding[0]
                self._others += 1 - holding[0]
                self._others_long += sum([held**4 * p for held, p in enumerate(holding)])
        self._habits: list[tuple[Odds, tuple[float, ...]]] = [
            (habits.passes, (stakes(pile),)),
            (habits.bluffs, (stakes(pile), float(len(ranks) > 1))),
            (habits.pads, ()),
            (habits.lies_long, ()),
            (habits.lies_longer, ()),
            (habits.lays_all, ()),
            (habits.likes_long, ()),
        ]
        self._open = range(0 if could_pass else 1, 7 if len(ranks) > 1 else 6)
        self._rates = [
            odds.chance(seat, *situation) if index in self._open else 0.0
            for index, (odds, situation) in enumerate(self._habits)
        ]
        true, padded, false = (
            [*map(mul, self._holding, way)] for way in zip(*self._ways(self._rates), strict=True)
        )
        total = sum(true) + sum(padded) + sum(false)
        self.lie = 1 - sum(true) / total
        self.matches = (claim.count * sum(true) + (claim.count - 1) * sum(padded)) / total
        # The chance that the hand has no matching card left.
        self.bare = (sum(true[claim.count : claim.count + 1]) + sum(padded) + false[0]) / total

    def likelihood(self, shown: int | None, rates: Sequence[float] = ()) -> list[float]:
        """How likely the play is, given how many of its cards were shown to match, if any were."""
        ways = self._ways(rates or self._rates)
        if shown is None:
            return [*map(sum, ways)]
        if shown >= self.claim.count:
            return [true for true, _, _ in ways]
        if not shown:
            return [false for _, _, false in ways]
        return [
            padded + 0.1 * false if held >= shown else 0.0
            for held, (_, padded, false) in enumerate(ways)
        ]

    def teach(self, shown: int | None) -> None:
        """Learn the seat's habits from this play, once nothing more will be seen of it."""
        usual = sum(map(mul, self._holding, self.likelihood(shown)))
        for index in self._open:
            rates = [*self._rates]
            rate, rates[index] = rates[index], 1.0
            if_so = sum(map(mul, self._holding, self.likelihood(shown, rates)))
            # The likelihood is linear in each rate.
            if_not = max(0.0, (usual - rate * if_so) / (1 - rate))
            odds, situation = self._habits[index]
            odds.learn(self.claim.seat, situation, if_so, if_not)

    def _ways(self, rates: Sequence[float]) -> list[tuple[float, float, float]]:
        """For each holding, the chances of this claim as a true, a padded and a false play."""
        passes, bluffs, pads, long, longer, lays_all, likes_long = rates
        (fewest, most), count = self._limits, self.claim.count
        # A lie grows by one card after another, until the liar or the limit stops it.
        grows = [long, longer, *[_LONGER_STILL] * count]
        length = prod(grows[: count - fewest]) * (1 - grows[count - fewest] * (count < most))
        at_random = 1 / self._choices
        forced = self._nothing_else * (1 - passes) + (1 - self._nothing_else) * bluffs / 2
        ways = []
        for held in range(len(self._holding)):
            if held < fewest:
                ways.append((0.0, 0.0, (forced * length + _SURPRISE) * at_random))
                continue
            picks = 1 / (1 + self._others)
            picks += likes_long * (held**4 / (held**4 + self._others_long) - picks)
            full = held if held < most else most
            lays = 0.0
            if count <= full:
                exactly = lays_all * (count == full) + (1 - lays_all) / (full - fewest + 1)
                lays = (1 - bluffs) * exactly + _SURPRISE
            padded = bluffs * pads * picks if count == held + 1 else 0.0
            plain = 1 - pads if held < most else 1.0
            false = (bluffs * plain * length + _SURPRISE) * (picks + at_random) / 2
            ways.append((lays * picks, padded, false))
        return ways
