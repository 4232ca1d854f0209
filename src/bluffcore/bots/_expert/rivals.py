"""What the opponents will probably do, and how close each is to going out."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from math import prod
from operator import add
from typing import NamedTuple

from .calls import Scene, Situation
from .course import Course
from .kinds import PLAIN, UNSEEN, Hand, Topic, Topics
from .moves import LIE_LENGTHS, Move
from .race import Cycle, Groups, Paces, fewest, spill
from .reading import Reading

# The turns that a rival needs: at least, for each play that it holds, and for each card.
_PACE_LEAST = 1.2
_PACE_PLAY = 0.9
_PACE_CARD = 0.13
_SEQUENCE_LEAST = 5.0
_SEQUENCE_PLAY = 0.6
_SEQUENCE_CARD = 0.1
_LEAD = 2.1  # the turns that the choice of a claim saves it
_WAIT = 1.5  # the turns that it takes to get the lead
_BURDEN = 0.42  # the turns that each card of a pile costs its taker, at least
_ONE_BY_ONE = 0.6  # how much less the lead matters where a play is one card

_ORDINARY = Situation(extra_cards=0.2, stakes=0.5, crowded=0.1)


class Answer(NamedTuple):
    """The chances that this seat is the one to call a claim, in each way."""

    seat: int
    challenge: float
    believe: float
    force: float


class Rivals:
    def __init__(self, reading: Reading, course: Course) -> None:
        self._course, self._cards = course, reading.cards
        self._plays, self._calls = reading.plays, reading.calls
        self._lacking = {seat: reading.cards.lacking(seat)[PLAIN:] for seat in course.rivals}
        least, per_play, per_card = (
            (_SEQUENCE_LEAST, _SEQUENCE_PLAY, _SEQUENCE_CARD)
            if course.in_sequence
            else (_PACE_LEAST, _PACE_PLAY, _PACE_CARD)
        )
        kinds = course.kinds
        spills = spill(course.room, sum(kinds.whole[PLAIN:]) / (len(kinds.plain) or 1))
        self._per_kind, self._per_card = per_play * (1 - spills), per_card + per_play * spills
        self.paces = tuple(
            least
            + self._per_kind * (len(lacking) - sum(lacking))
            + self._per_card * course.table.hand_sizes[seat]
            for seat, lacking in self._lacking.items()
        )
        self.call_rates = {seat: self._calls.chance(seat, _ORDINARY) for seat in course.rivals}
        self.burden = max(_BURDEN, spills)
        matters = 1 - _ONE_BY_ONE * spill(course.room, 2)
        self.wait, self._lead = _WAIT * matters, _LEAD * matters

    # The race.

    def taking(self, paces: Paces, seat: int, cards: Hand) -> Paces:
        """The paces once a rival has taken these cards."""
        lacking = self._lacking[seat]
        new_kinds = sum(compress(lacking, cards[PLAIN:]))
        if cards[UNSEEN] and lacking:
            new_kinds += min(1.0, cards[UNSEEN] / len(lacking)) * sum(lacking)
        turns = self._per_kind * new_kinds + self._per_card * sum(cards)
        if self._course.customs.sheds_sets:
            kinds = self._course.kinds
            for kind, *others in kinds.sets:
                if cards[kind] and not others:
                    saved = self._per_kind + self._per_card * kinds.whole[kind]
                    turns -= saved * self._cards.completes(seat, kind, cards[kind])
        return self._changed(paces, seat, turns)

    def leading(self, paces: Paces, seat: int) -> tuple[Paces, float]:
        """The paces once a rival has a free choice, and the chance that it never loses it."""
        course = self._course
        following = course.next_seat(seat)
        if following == course.seat or not course.keeps_lead(seat):
            return self._changed(paces, seat, -self._lead), 0.0
        saved = self._lead / (1 - 0.7 * self.call_rates[following])
        return self._changed(paces, seat, -saved), 0.9 * self._calls.relentless[following]

    def fewest(self, hand: Hand, paces: Paces, rounds: int) -> float:
        """The chance of having the fewest cards after so many more rounds."""
        sizes = [self._course.table.hand_sizes[seat] for seat in self._course.rivals]
        # What has slowed a rival is cards, of which each new kind brings about two.
        per_card = self._per_card + self._per_kind / 2
        gains = (max(0.0, new - old) / per_card for new, old in zip(paces, self.paces, strict=True))
        return fewest(sum(hand), map(add, sizes, gains), rounds)

    def _changed(self, paces: Paces, seat: int, turns: float) -> Paces:
        index = self._course.rivals.index(seat)
        return (*paces[:index], max(0.0, paces[index] + turns), *paces[index + 1 :])

    @cached_property
    def groups(self) -> Groups:
        course = self._course
        copies = max(map(self._cards.copies, course.owed), default=0)
        risks = [
            1 - (1 - hunch) * max(0.0, 1 - 1.2 * (count / max(copies, 2)) ** 3)
            for count, hunch in enumerate(self.hunches, 1)
        ]
        keeps_lead = self._called * course.keeps_lead(course.seat)
        return Groups(
            course.kinds, course.order.rarity(), risks, room=course.room, keeps_lead=keeps_lead
        )

    @cached_property
    def cycle(self) -> Cycle:
        course, customs = self._course, self._course.customs
        pile = 1.3 * (1 - self._called) / (self._called + 0.02)
        if customs.plays_lost is not None:
            pile = min(pile, 1.3 * (customs.plays_lost - 1))
        return Cycle(
            course.kinds,
            self._risks,
            room=course.room,
            cycle=course.order.cycle,
            stake=max(0.0, pile + min(customs.call_draws, course.table.stock_size)),
            may_skip=course.may_pass and not customs.pass_draws,
        )

    def _risks(self, topic: Topic) -> list[float]:
        """The chances that a lie of 1, 2 ... cards about this topic is challenged."""
        copies, safe = self._cards.in_play(topic), [1 - hunch for hunch in self.hunches]
        for seat in self._course.callers:
            holding = self._cards.holding(seat, topic)
            safe = [s * sum(holding[: max(0, copies - more)]) for more, s in enumerate(safe)]
        return [1 - chance for chance in safe]

    # Their calls and passes.

    @cached_property
    def _called(self) -> float:
        """The chance that an ordinary claim of this seat is called."""
        return 1 - prod(1 - self.call_rates[seat] for seat in self._course.callers)

    @cached_property
    def hunches(self) -> list[float]:
        """The chances that a lie of 1, 2 ... cards is challenged without proof."""
        risks = []
        for more in range(min(LIE_LENGTHS, self._course.most)):
            situation = Situation(more, stakes=0.5, crowded=0.2, nearly_out=0.2, exposed=0.6)
            safe = prod(
                1 - self._calls.chance(seat, situation) * (1 - self._believes(seat))
                for seat in self._course.callers
            )
            risks.append(1 - safe)
        return risks

    def answers(self, move: Move, scene: Scene, *, bare: bool) -> Iterator[Answer]:
        """Who calls this play, if anybody does. It leaves a hand `bare` of such cards, or not."""
        course, habits, customs = self._course, self._calls, self._course.customs
        claim = course.claim(course.seat, move.topic, move.claimed, final=not scene.hand)
        passing = customs.passing
        # Where the right to call goes with the turn, a pass hands it on.
        handed_on = passing and len(course.callers) == 1
        handed_on = handed_on and not (claim.final or (passing and passing.closes_claim))
        exposed = bool(move.false) or (bare and customs.forcing)
        reached = 1.0
        for seat in course.rivals if handed_on else course.callers:
            if claim.final:
                sure, free = habits.contests.chance(seat), 0.0
            else:
                sure, situation = habits.situation(seat, claim, exposed, scene, self._cards)
                free = (1 - sure) * habits.chance(seat, situation)
            believe = free * self._believes(seat)
            force = (free - believe) * habits.forces.chance(seat, bare) if customs.forcing else 0
            challenge = sure + free - believe - force
            yield Answer(seat, reached * challenge, reached * believe, reached * force)
            reached *= 1 - sure - free
            if handed_on:
                reached *= self.pass_chance(seat, course.order.after(move.topic), scene.stake)

    def pass_chance(self, seat: int, owed: Topics, stake: int) -> float:
        """The chance that a rival passes rather than make one of these claims."""
        if not self._course.may_pass:
            return 0.0
        if seat in self._course.table.locked_out:
            return 1.0
        return self._plays.pass_chance(seat, self.cornered(seat, owed), stake)

    def cornered(self, seat: int, owed: Topics) -> float:
        """The chance that a rival has no card for any of these claims."""
        return prod([self._cards.holding(seat, topic)[0] for topic in owed])

    def _believes(self, seat: int) -> float:
        return self._calls.believes.chance(seat) if self._course.customs.believing else 0.0
