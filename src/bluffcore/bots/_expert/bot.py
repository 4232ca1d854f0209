"""The bot itself: it keeps its reading up to date, and takes the option worth most."""

from collections.abc import Iterator
from random import Random

from ..._engine.legal_actions import LegalActions
from ..._position.view import View
from ..._values.actions import Action, Believe, Call, Challenge, Pass, Play
from ...policies import ContinueToRank
from .._base import SeededBot
from .._chance import shuffled
from .._game import require_view
from .._tactics import allow, challenge
from .course import Course, Limits
from .forecast import Forecast
from .moves import Move, moves
from .reading import Reading

_CERTAIN = 0.999
_HOPELESS = 0.15  # a call less likely than this to be right is not weighed
# In a sequence, a wrong call costs more than the plan shows: it is taken off an even chance.
_CAUTION = 0.12
_WHIM = 0.005  # how much the worth of an option is blurred
_WILDEST = 0.03  # and at most


class ExpertBot(SeededBot):
    """Learns how each opponent lies and calls, tracks the cards, and plans its way out."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._readings: dict[int, Reading] = {}

    def see(self, view: View) -> None:
        seat = require_view(view).seat
        if seat is None:
            return
        if seat not in view.table.seats_in or view.table.outcome:
            self._readings.pop(seat, None)
        elif seat in self._readings and _same_game(self._readings[seat].view, view):
            self._readings[seat].see(view)
        else:
            self._readings[seat] = Reading(view, seat)

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        self.see(view)
        reading, claim = self._readings[seat], view.table.claim
        lie = reading.suspicion.lie if reading.suspicion else 0.0
        doubt = challenge(legal)
        if claim and claim.final and doubt:
            # Only where lower places count is there anything to lose by contesting it.
            at_stake = 0.3 if 1 in view.table.places else 0.005
            if not view.rules.get(ContinueToRank) or lie > at_stake:
                return doubt
        plays = self._plays(reading, legal) if legal.can_play else []
        for move in plays:
            if not move.false and sum(move.laid) == len(view.hand):  # no call can stop it
                return self._lay(reading, move)
        # Overlooking is a way out of blocking each other, so it is only for a seat that is blocked.
        calls = () if reading.blocked and self._is_weary(view) else legal.calls
        ends_game = reading.customs.rounds_left(view.table) == 1
        if doubt and calls and lie > _CERTAIN and not ends_game:
            return doubt
        if legal.can_allow and (not calls or (calls == (doubt,) and lie < _HOPELESS)):
            return allow(view, seat)
        if not (legal.can_play or legal.can_pass or legal.can_allow):
            return max(legal.calls, key=lambda call: _chance(call, reading))
        # In a game that drags on, choices get looser, so that no circle of moves lasts.
        whim = _WHIM * (1 + (view.table.claims_made / 80) ** 2)
        _, best = max(
            self._options(reading, legal, plays, calls),
            key=lambda option: option[0] * (1 + min(whim, _WILDEST) * self._rng.random()),
        )
        return self._lay(reading, best) if isinstance(best, Move) else best

    def _plays(self, reading: Reading, legal: LegalActions) -> list[Move]:
        course = Course(reading.view, reading.seat, reading.customs)
        topics = shuffled(self._rng, course.kinds.topics(legal.ranks, legal.suits))
        topics.sort(key=lambda topic: -round(reading.cards.hidden(topic), 1))
        limits = Limits(legal.counts[0], legal.counts[-1], legal.extra, legal.truthful)
        return moves(course, course.kinds.hand(reading.view.hand), topics, limits)

    def _options(
        self, reading: Reading, legal: LegalActions, plays: list[Move], calls: tuple[Call, ...]
    ) -> Iterator[tuple[float, Action | Move]]:
        forecast, seat = Forecast(reading, self._rng), reading.seat
        if legal.can_pass:
            yield forecast.pass_(), Pass(seat)
        for move in plays:
            yield forecast.play(move), move
        if not calls:
            return
        claim = reading.view.table.claims[-1]
        if legal.can_allow:
            assert reading.suspicion is not None
            yield forecast.allow(claim, reading.suspicion.lie), allow(reading.view, seat)
        caution = _CAUTION if forecast.course.in_sequence else 0.0
        for call in calls:
            if (right := _chance(call, reading)) >= _HOPELESS:
                right -= caution * 4 * right * (1 - right)
                yield forecast.call(type(call), claim, right), call

    def _lay(self, reading: Reading, move: Move) -> Play:
        kinds, wanted, cards = reading.customs.kinds, [*move.laid], []
        for card in shuffled(self._rng, reading.view.hand):
            if wanted[kinds.of[card]]:
                wanted[kinds.of[card]] -= 1
                cards.append(card)
        rank, suit = kinds.named[move.topic]
        return Play(reading.seat, cards, rank, move.claimed, suit=suit)


def _chance(call: Call, reading: Reading) -> float:
    """The chance of winning this call."""
    assert reading.suspicion is not None
    lie, bare = reading.suspicion.lie, reading.suspicion.bare
    return lie if type(call) is Challenge else 1 - lie if type(call) is Believe else bare


def _same_game(old: View, new: View) -> bool:
    return (
        old.table.claims_made <= new.table.claims_made
        and len(old.table.places) == len(new.table.places)
        and (old.rules is new.rules or old.rules == new.rules)
    )
