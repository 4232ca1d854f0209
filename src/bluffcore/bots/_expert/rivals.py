"""What the opponents will probably do, and how close each is to going out."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from math import prod
from typing import NamedTuple

from ..._values.cards import Rank
from ..._values.table import Claim
from .calls import Scene, Situation
from .course import Course
from .moves import LIE_LENGTHS, Move
from .race import Cycle, Groups, Hand, Paces
from .reading import Reading
from .whereabouts import KINDS

# The turns that a rival needs: at least, for each rank that it holds, and for each card.
_PACE_LEAST = 1.2
_PACE_RANK = 0.9
_PACE_CARD = 0.13
_SEQUENCE_LEAST = 5.0
_SEQUENCE_RANK = 0.6
_SEQUENCE_CARD = 0.1
_LEAD = 2.1  # the turns that the choice of rank saves it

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
        self._lacking = {seat: reading.cards.lacking(seat)[1:] for seat in course.rivals}
        self._least, self._per_rank, self._per_card = (
            (_SEQUENCE_LEAST, _SEQUENCE_RANK, _SEQUENCE_CARD)
            if course.in_sequence
            else (_PACE_LEAST, _PACE_RANK, _PACE_CARD)
        )
        self.paces = tuple(
            self._least
            + self._per_rank * (len(lacking) - sum(lacking))
            + self._per_card * course.table.hand_sizes[seat]
            for seat, lacking in self._lacking.items()
        )
        self.call_rates = {seat: self._calls.chance(seat, _ORDINARY) for seat in course.rivals}

    # The race.

    def taking(self, paces: Paces, seat: int, pile: Hand) -> Paces:
        """The paces once a rival has taken these cards."""
        new_ranks = sum(compress(self._lacking[seat], pile[1:]))
        return self._changed(paces, seat, self._per_rank * new_ranks + self._per_card * sum(pile))

    def leading(self, paces: Paces, seat: int) -> tuple[Paces, float]:
        """The paces once a rival has the choice of rank, and the chance that it never loses it."""
        course = self._course
        following = course.next_seat(seat)
        if following == course.seat or not course.keeps_lead(seat):
            return self._changed(paces, seat, -_LEAD), 0.0
        saved = _LEAD / (1 - 0.7 * self.call_rates[following])
        return self._changed(paces, seat, -saved), 0.9 * self._calls.relentless[following]

    def _changed(self, paces: Paces, seat: int, turns: float) -> Paces:
        index = self._course.rivals.index(seat)
        return (*paces[:index], max(0.0, paces[index] + turns), *paces[index + 1 :])

    @cached_property
    def groups(self) -> Groups:
        course = self._course
        copies = self._cards.copies(course.ranks[0])
        risks = [
            1 - (1 - hunch) * max(0.0, 1 - 1.2 * (count / copies) ** 3)
            for count, hunch in enumerate(self.hunches, 1)
        ]
        return Groups(risks, course.most, self._called * course.keeps_lead(course.seat))

    @cached_property
    def cycle(self) -> Cycle:
        risks: list[list[float]] = [[]] * KINDS
        for rank in self._course.ranks:
            copies, safe = self._cards.copies(rank), [1 - hunch for hunch in self.hunches]
            for seat in self._course.callers:
                holding = self._cards.holding(seat, rank)
                safe = [s * sum(holding[: max(0, copies - more)]) for more, s in enumerate(safe)]
            risks[rank] = [1 - chance for chance in safe]
        usual_pile = 1.3 * (1 - self._called) / (self._called + 0.02)
        return Cycle(risks, self._course.most, usual_pile)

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
        """Who calls this play, if anybody does. It leaves a hand `bare` of its rank, or not."""
        course, habits = self._course, self._calls
        claim = Claim(0, course.seat, move.rank, move.claimed, not scene.hand)
        passing = course.rules._passing
        # Where the right to call goes with the turn, a pass hands it on.
        handed_on = passing and not passing._closes(claim) and len(course.callers) == 1
        exposed = not move.true or (bare and course.rules._forcing is not None)
        reached = 1.0
        for seat in course.rivals if handed_on else course.callers:
            if claim.final:
                sure, free = habits.contests.chance(seat), 0.0
            else:
                sure, situation = habits.situation(seat, claim, exposed, scene, self._cards)
                free = (1 - sure) * habits.chance(seat, situation)
            believe = free * self._believes(seat)
            force = (
                (free - believe) * habits.forces.chance(seat, bare) if course.rules._forcing else 0
            )
            challenge = sure + free - believe - force
            yield Answer(seat, reached * challenge, reached * believe, reached * force)
            reached *= 1 - sure - free
            if handed_on:
                reached *= self.pass_chance(seat, move.rank, scene.pile)

    def pass_chance(self, seat: int, rank: Rank, pile: int) -> float:
        """The chance that a rival passes rather than follow a claim of this rank."""
        course = self._course
        if not course.rules._passing:
            return 0.0
        if seat in course.table.locked_out:
            return 1.0
        return self._plays.pass_chance(seat, self._cards.holding(seat, course.after(rank))[0], pile)

    def _believes(self, seat: int) -> float:
        return self._calls.believes.chance(seat) if self._course.rules._believing else 0.0
