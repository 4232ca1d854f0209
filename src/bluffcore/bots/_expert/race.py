"""The chance of getting out first with a given hand, as a race measured in turns."""

from collections.abc import Sequence
from math import exp, log

from .whereabouts import WILD

Hand = tuple[int, ...]  # how many cards of each rank, with jokers at WILD
Paces = tuple[float, ...]  # how many turns each rival is thought to need
Plan = list[tuple[int, float]]  # turns on which to go out, and the chance of not being caught

_STEEP = 2.1  # how surely the shorter way wins
_START = 1.7  # turns added to both sides, since nothing is sure however short
_CARD = 0.05  # what each card adds to the play that its rank takes
_LIE_RATE = 0.7  # a lie's cost against a true play's, which must wait for its rank
_SETBACK = 3.0  # the plays lost by being caught
_UNIT = 0.2  # the cost of a true play that is sure to keep the lead
_SPARE_JOKERS = 0.3  # the cost of jokers that do not fit into the last play
_BULK = 0.04  # the share of a hand's worth that each card costs in a sequence
_STUCK = 3.0  # the cost, as a log of safety, of a card that no believable lie can take
_HARM = 3.0  # the size of pile that spoils a plan more often than not


def ahead(turns: float, paces: Paces) -> float:
    """The chance of being first, for a seat that needs so many turns."""
    chance = 1.0
    for pace in paces:
        chance /= 1 + ((turns + _START) / (pace + _START)) ** _STEEP
    return chance


class Groups:
    """Where ranks can be chosen, each rank in the hand takes a play, unless lies are cheaper."""

    def __init__(self, risks: Sequence[float], most: int, keeps_lead: float) -> None:
        """`risks` are the chances that a lie of 1, 2 ... cards is caught."""
        self._most = most
        self.unit = 1 - (1 - _UNIT) * keeps_lead
        self.lie = _LIE_RATE * min(
            (1 + risk * _SETBACK) / ((1.001 - risk) * count) for count, risk in enumerate(risks, 1)
        )
        self._costs = [0.0]

    def turns(self, hand: Hand) -> float:
        """How long it takes to get out, from a lead of one's own."""
        costs, longest = self._costs, max(hand[1:])
        while len(costs) <= longest:
            plays, rest = divmod(len(costs), self._most)
            costs.append(plays * self._play(self._most) + self._play(rest))
        total = sum([costs[count] for count in hand[1:]])
        # The last play is free: nothing comes after it.
        total -= self._play(min(longest, self._most))
        if hand[WILD] and longest + hand[WILD] > self._most:
            total += _SPARE_JOKERS
        return self.unit * total

    def _play(self, count: int) -> float:
        return 1 - exp(-self.lie * count) + _CARD * count


class Cycle:
    """In a fixed sequence, pick a turn to go out on, and lie away what would come after it."""

    def __init__(self, risks: Sequence[Sequence[float]], most: int, pile: float) -> None:
        """`risks` are, by rank, the chances that a lie of 1, 2 ... cards is caught."""
        self._costs = [[0.0, *[-log(1.0001 - risk) for risk in row]] for row in risks]
        self._most = most
        self._harm = 1 - exp(-pile / _HARM)
        self._plans: dict[tuple[Hand, tuple[int, ...]], Plan] = {}
        self._races: dict[Paces, list[float]] = {}

    def chance(self, hand: Hand, to_come: tuple[int, ...], paces: Paces) -> float:
        if (plan := self._plans.get((hand, to_come))) is None:
            plan = self._plans[hand, to_come] = self._plan(hand, to_come)
        cycle = len(to_come)
        if (race := self._races.get(paces)) is None:
            race = self._races[paces] = [ahead(turn + 0.5, paces) for turn in range(cycle + 1)]
        # Caught with a pile, a hand needs about a whole cycle. Without one, only its plan fails.
        caught = self._harm * race[cycle]
        caught += (1 - self._harm) * race[plan[-1][0] if plan else cycle]
        best = max([safe * race[turn] + (1 - safe) * caught for turn, safe in plan], default=caught)
        return best / (1 + _BULK * sum(hand))

    def _plan(self, hand: Hand, to_come: tuple[int, ...]) -> Plan:
        plan: Plan = []
        jokers = hand[WILD]
        left = sum(hand) - jokers  # cards that the turns so far have not laid truthfully
        gaps = 0  # turns that lay one of those, for want of a true card
        forced = 0.0
        extras: list[float] = []  # what it costs to lie away one more
        seen = set()
        for turn, rank in enumerate(to_come):
            held = 0 if rank in seen else min(hand[rank], self._most)
            seen.add(rank)
            left -= held
            if held or jokers:
                surplus = max(0, left - gaps)
                extras.sort()
                cost = forced + sum(extras[:surplus]) + _STUCK * max(0, surplus - len(extras))
                plan.append((turn, exp(-cost)))
                if not left:
                    break
            costs = self._costs[rank]
            if not held and jokers > 1:
                jokers -= 1
            elif not held:
                gaps += 1
                forced += costs[1]
            paid = 0.0 if held else costs[1]
            for cost in costs[max(held, 1) + 1 :]:
                extras.append(max(cost - paid, paid))
                paid = cost
        return plan
