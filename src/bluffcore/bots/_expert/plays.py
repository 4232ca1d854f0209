"""How the opponents play, as far as one game shows it."""

from collections.abc import Sequence
from math import prod
from operator import mul
from typing import NamedTuple

from ..._values.table import Claim
from .kinds import Topic, Topics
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
        self.lays_all = Odds(players, (2.0, 1.4))  # that match, in a true play
        self.likes_long = Odds(players, (0.5, 1.7))  # of several claims, it picks its longest

    def pass_chance(self, seat: int, lacking: float, stake: int) -> float:
        return lacking * self.passes.chance(seat, stakes(stake)) + (1 - lacking) * _NEEDLESS_PASS

    def saw_pass(self, seat: int, owed: Topics, stake: int, cards: Whereabouts) -> None:
        situation = (stakes(stake),)
        shy = self.passes.chance(seat, *situation)
        lacking = 1.0
        for topic in owed:
            holding = cards.holding(seat, topic)
            lacking *= holding[0]
            cards.weigh(seat, topic, [shy, *[_NEEDLESS_PASS] * (len(holding) - 1)])
        needless = (1 - lacking) * _NEEDLESS_PASS
        self.passes.learn(seat, situation, lacking + needless, needless)


class Turn(NamedTuple):
    """What was open to a seat when it played."""

    owed: Topics
    limits: tuple[int, int]
    stake: int
    could_pass: bool = False
    could_lie: bool = True


class Sight(NamedTuple):
    """How likely what was seen of a play is, if it is true, padded with one card, or false."""

    true: float = 1.0
    padded: float = 1.0
    false: float = 1.0
    matches: int = 0  # how many matching cards were seen

    @staticmethod
    def of(claim: Claim, matches: int, *, truthful: bool, whole: bool) -> "Sight":
        if not whole:
            odd = 1 / claim.count
            return Sight(1.0, 1 - odd, 0.0, 1) if truthful else Sight(0.0, odd, 1.0)
        if truthful:
            return Sight(1.0, 0.0, 0.0)
        matches = min(matches, claim.count - 1)
        return Sight(0.0, 1.0, 0.1, matches) if matches else Sight(0.0, 0.0, 1.0)


class Suspicion:
    """An opponent's play, and how likely it is for each number of matching cards in its hand."""

    def __init__(
        self, claim: Claim, habits: PlayHabits, cards: Whereabouts, turn: Turn, *, flips_one: bool
    ) -> None:
        self.claim, self._turn = claim, turn
        self.topic: Topic = cards.kinds.topic(claim)
        seat, chose = claim.seat, len(turn.owed) > 1
        self._holding = cards.holding(seat, self.topic)
        # What the other claims that it might have made would have offered.
        self._nothing_else, self._others, self._others_long = 1.0, 0.0, 0.0
        for topic in turn.owed:
            if topic != self.topic:
                holding = cards.holding(seat, topic)
                self._nothing_else *= holding[0]
                self._others += 1 - holding[0]
                self._others_long += sum([held**4 * p for held, p in enumerate(holding)])
        self._habits: list[tuple[Odds, tuple[float, ...]]] = [
            (habits.passes, (stakes(turn.stake),)),
            (habits.bluffs, (stakes(turn.stake), float(chose))),
            (habits.pads, ()),
            (habits.lies_long, ()),
            (habits.lies_longer, ()),
            (habits.lays_all, ()),
            (habits.likes_long, ()),
        ]
        long = turn.limits[0] < turn.limits[1]
        shows = turn.could_pass, turn.could_lie, True, long, long, long, chose
        self._open = [index for index, is_open in enumerate(shows) if is_open]
        self._rates = [
            odds.chance(seat, *situation) if index in self._open else 0.0
            for index, (odds, situation) in enumerate(self._habits)
        ]
        true, padded, false = (
            [*map(mul, self._holding, way)] for way in zip(*self._ways(self._rates), strict=True)
        )
        self._masses = sum(true), sum(padded), sum(false)
        total = sum(self._masses)
        # The chance that a challenge wins.
        self.lie = (sum(false) + sum(padded) / (claim.count if flips_one else 1)) / total
        # The chance that the hand has no matching card left.
        self.bare = (sum(true[claim.count : claim.count + 1]) + sum(padded) + false[0]) / total

    def matches(self, sight: Sight) -> float:
        """How many of the play's cards match, on average."""
        true, padded, false = (
            mass * seen for mass, seen in zip(self._masses, sight[:3], strict=True)
        )
        count = self.claim.count
        return (count * true + (count - 1) * padded) / (true + padded + false or 1)

    def likelihood(self, sight: Sight, rates: Sequence[float] = ()) -> list[float]:
        """For each holding, how likely it is that this play is made and that this is seen of it."""
        return [
            sum(map(mul, ways, sight)) if held >= sight.matches else 0.0
            for held, ways in enumerate(self._ways(rates or self._rates))
        ]

    def teach(self, sight: Sight) -> None:
        """Learn the seat's habits from this play, once nothing more will be seen of it."""
        usual = sum(map(mul, self._holding, self.likelihood(sight)))
        for index in self._open:
            rates = [*self._rates]
            rate, rates[index] = rates[index], 1.0
            if_so = sum(map(mul, self._holding, self.likelihood(sight, rates)))
            # The likelihood is linear in each rate.
            if_not = max(0.0, (usual - rate * if_so) / (1 - rate))
            odds, situation = self._habits[index]
            odds.learn(self.claim.seat, situation, if_so, if_not)

    def _ways(self, rates: Sequence[float]) -> list[tuple[float, float, float]]:
        """For each holding, the chances of this claim as a true, a padded and a false play."""
        passes, bluffs, pads, long, longer, lays_all, likes_long = rates
        (fewest, most), count = self._turn.limits, self.claim.count
        # A lie grows by one card after another, until the liar or the limit stops it.
        grows = [long, longer, *[_LONGER_STILL] * count]
        length = prod(grows[: count - fewest]) * (1 - grows[count - fewest] * (count < most))
        at_random = 1 / len(self._turn.owed)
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
