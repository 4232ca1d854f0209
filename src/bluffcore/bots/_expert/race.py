"""The chance of getting out first with a given hand, as a race measured in turns."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import exp, log, prod, sqrt, tanh

from .kinds import ODD, PLAIN, UNSEEN, WILD, Hand, Kinds, Topic, Topics

Paces = tuple[float, ...]  # how many turns each rival is thought to need
Plan = list[tuple[int, float]]  # turns on which to go out, and the chance of not being caught

_STEEP = 2.1  # how surely the shorter way wins
_START = 1.7  # turns added to both sides, since nothing is sure however short
_CARD = 0.05  # what each card adds to the play that its kind takes
_LIE_RATE = 0.7  # a lie's cost against a true play's, which must wait for its claim
_SETBACK = 3.0  # the plays lost by being caught
_UNIT = 0.2  # the cost of a true play that is sure to keep the lead
_SPARE_WILDS = 0.3  # the cost of wild cards that do not fit into the last play
_ODD = 1.3  # the cost of a card that only a lie can take
_STRANDED = 2.0  # the cost of having no card that can go last
_BULK = 0.04  # the share of a hand's worth that each card costs in a sequence
_STUCK = 3.0  # the cost, as a log of safety, of a card that no believable lie can take
_SWING = 2.5  # by how many cards a round changes the gap between two hands
_HARM = 3.0  # the size of pile that spoils a plan more often than not


def ahead(turns: float, paces: Paces) -> float:
    """The chance of being first, for a seat that needs so many turns."""
    chance = 1.0
    for pace in paces:
        chance /= 1 + ((turns + _START) / (pace + _START)) ** _STEEP
    return chance


def fewest(cards: float, others: Iterable[float], rounds: int) -> float:
    """The chance of holding fewer cards than the others after so many more rounds."""
    spread = _SWING * sqrt(rounds + 0.1)
    return prod([0.5 + 0.5 * tanh((other - cards) / spread) for other in others])


def spill(room: int, copies: float) -> float:
    """What a second card of a kind adds to the plays that the kind takes: 1 if it never fits."""
    copies = max(2.0, copies)
    return max(0.0, (copies / room - 1) / (copies - 1))


class Groups:
    """Where claims can be chosen, each kind in the hand takes a play, unless lies are cheaper."""

    def __init__(
        self,
        kinds: Kinds,
        rarity: Sequence[float],
        risks: Sequence[float],
        *,
        room: int,
        keeps_lead: float,
    ) -> None:
        """`risks` are the chances that a lie of 1, 2 ... cards is caught."""
        self._kinds, self._rarity, self._room = kinds, rarity[PLAIN:], room
        self._spill = spill(room, 2)
        self.unit = 1 - (1 - _UNIT) * keeps_lead
        self.lie = _LIE_RATE * min(
            (1 + risk * _SETBACK) / ((1.001 - risk) * count) for count, risk in enumerate(risks, 1)
        )
        self._costs = [0.0]
        self._turns: dict[Hand, float] = {}

    def turns(self, hand: Hand) -> float:
        """How long it takes to get out, from a lead of one's own."""
        if hand not in self._turns:
            self._turns[hand] = self.unit * self._plays(self._kinds.gathered(hand))
        return self._turns[hand]

    def _plays(self, hand: Hand) -> float:
        costs, room, plain = self._costs, self._room, hand[PLAIN:]
        longest = max(plain, default=0)
        while len(costs) <= longest + 1:
            plays, rest = divmod(len(costs), room)
            costs.append(plays * self._play(room) + self._play(rest))
        total = sum(
            [costs[count] * rarity for count, rarity in zip(plain, self._rarity, strict=True)]
        )
        if hand[UNSEEN]:  # each may join a kind that is held, or start another
            added = sum([costs[count + 1] - costs[count] for count in plain]) / (len(plain) or 1)
            total += hand[UNSEEN] * added
        # The last play is free: nothing comes after it.
        total -= self._play(min(longest, room)) * min(self._rarity, default=1)
        if spare := min(hand[WILD], longest + hand[WILD] - room) if hand[WILD] else 0:
            total += max(0.0, _SPARE_WILDS * (spare > 0), 0.8 * self._spill * spare)
        if hand[ODD]:
            total += hand[ODD] * min(_ODD, self.lie / _LIE_RATE) + _STRANDED * (
                hand[ODD] == sum(hand)
            )
        return max(0.0, total)

    def _play(self, count: int) -> float:
        return max(1 - exp(-self.lie * count), self._spill * count) + _CARD * count


class Cycle:
    """In a fixed sequence, pick a turn to go out on, and lie away what would come after it."""

    def __init__(
        self,
        kinds: Kinds,
        risks: Callable[[Topic], Sequence[float]],
        *,
        room: int,
        cycle: int,
        stake: float,
        may_skip: bool,
    ) -> None:
        """`risks` gives the chances that a lie of 1, 2 ... cards about a topic is caught."""
        self._kinds, self._risks, self._room, self._cycle = kinds, risks, room, cycle
        self._harm, self._may_skip = 1 - exp(-stake / _HARM), may_skip
        self._costs: dict[Topic, list[float]] = {}
        self._plans: dict[tuple[Hand, tuple[Topics, ...]], Plan] = {}
        self._races: dict[tuple[float, Paces], float] = {}

    def chance(self, hand: Hand, to_come: tuple[Topics, ...], paces: Paces) -> float:
        if (plan := self._plans.get((hand, to_come))) is None:
            plan = self._plans[hand, to_come] = self._plan(hand, to_come)
        # Caught with a pile, a hand needs about a whole cycle. Without one, only its plan fails.
        plays = sum(hand) / self._room
        again = max(self._cycle, plays + self._cycle * spill(self._room, 2) / 3)
        caught = self._harm * self._race(again, paces)
        caught += (1 - self._harm) * self._race(
            max(plan[-1][0], plays - 1) if plan else again, paces
        )
        best = max(
            [safe * self._race(turn, paces) + (1 - safe) * caught for turn, safe in plan],
            default=caught,
        )
        return best / (1 + _BULK * sum(hand))

    def _race(self, turn: float, paces: Paces) -> float:
        if (turn, paces) not in self._races:
            self._races[turn, paces] = ahead(turn + 0.5, paces)
        return self._races[turn, paces]

    def _plan(self, hand: Hand, to_come: tuple[Topics, ...]) -> Plan:
        plan: Plan = []
        kinds, unplayed, wilds = self._kinds, [*hand], hand[WILD]
        left = sum(hand) - wilds  # cards that the turns so far have not laid truthfully
        gaps = 0  # turns that lay one of those, for want of a true card
        forced = 0.0
        extras: list[float] = []  # what it costs to lie away one more
        for turn, owed in enumerate(to_come):
            topic = owed[0] if len(owed) == 1 else max(owed, key=partial(kinds.held, unplayed))
            held = 0
            for kind in kinds.fitting[topic]:
                laid = min(unplayed[kind], self._room - held)
                unplayed[kind] -= laid
                held += laid
            left -= held
            if held or wilds:
                surplus = max(0, left - gaps)
                extras.sort()
                cost = forced + sum(extras[:surplus]) + _STUCK * max(0, surplus - len(extras))
                plan.append((turn, exp(-cost)))
                if not left:
                    break
            if topic not in self._costs:
                self._costs[topic] = [0.0, *[-log(1.0001 - risk) for risk in self._risks(topic)]]
            costs = self._costs[topic]
            if not held and wilds > 1:
                wilds -= 1
            elif not held and self._may_skip:
                extras.append(costs[1])
            elif not held:
                gaps += 1
                forced += costs[1]
            paid = 0.0 if held else costs[1]
            for cost in costs[max(held, 1) + 1 :]:
                extras.append(max(cost - paid, paid))
                paid = cost
        return plan
