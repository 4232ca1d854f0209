"""The bot itself: it keeps its reading up to date, and takes the option worth most."""

from collections.abc import Iterator
from random import Random

from ..._engine.legal_actions import LegalActions
from ..._position.view import View
from ..._values.actions import Action, Believe, Call, Challenge, Force, Pass, Play
from ...policies import ContinueToRank
from .._base import SeededBot, require_view
from .._chance import shuffled
from .._tactics import allow, going_out
from .forecast import Forecast
from .moves import Move, moves
from .reading import Reading
from .whereabouts import WILD

_CERTAIN = 0.999
_HOPELESS = 0.15  # a call less likely than this to be right is not weighed
# In a sequence, a wrong call costs more than the plan shows: it is taken off an even chance.
_CAUTION = 0.12
_WHIM = 0.005  # how much the worth of an option is blurred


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
        if claim and claim.final and legal.calls:
            # Only where lower places count is there anything to lose by contesting it.
            at_stake = 0.3 if 1 in view.table.places else 0.005
            if not view.rules.get(ContinueToRank) or lie > at_stake:
                return Challenge(seat, claim.number)
        if play := going_out(view, seat, legal):
            return play
        calls = () if self._is_weary(view) else legal.calls
        if claim and calls and lie > _CERTAIN:
            return Challenge(seat, claim.number)
        if legal.can_allow and (not calls or (len(calls) == 1 and lie < _HOPELESS)):
            return allow(view, seat)
        # In a game that drags on, choices get looser, so that no circle of moves lasts.
        whim = _WHIM * (1 + (view.table.claims_made / 80) ** 2)
        _, best = max(
            self._options(reading, legal, calls),
            key=lambda option: option[0] * (1 + min(whim, 0.2) * self._rng.random()),
        )
        return self._lay(view, seat, best) if isinstance(best, Move) else best

    def _options(
        self, reading: Reading, legal: LegalActions, calls: tuple[Call, ...]
    ) -> Iterator[tuple[float, Action | Move]]:
        forecast, seat = Forecast(reading, self._rng), reading.seat
        if legal.can_pass:
            yield forecast.pass_(), Pass(seat)
        if legal.can_play:
            for move in moves(forecast.course, forecast.hand, shuffled(self._rng, legal.ranks)):
                yield forecast.play(move), move
        if not calls:
            return
        assert reading.suspicion is not None
        claim, lie = reading.suspicion.claim, reading.suspicion.lie
        if legal.can_allow:
            yield forecast.allow(claim, lie), allow(reading.view, seat)
        caution = _CAUTION if forecast.course.in_sequence else 0.0
        chances = {Challenge: lie, Believe: 1 - lie, Force: reading.suspicion.bare}
        for call in calls:
            if (right := chances[type(call)]) >= _HOPELESS:
                right -= caution * 4 * right * (1 - right)
                yield forecast.call(type(call), claim, right), call

    def _lay(self, view: View, seat: int, move: Move) -> Play:
        wanted, cards = [*move.laid], []
        for card in shuffled(self._rng, view.hand):
            if wanted[card.rank or WILD]:
                wanted[card.rank or WILD] -= 1
                cards.append(card)
        return Play(seat, cards, move.rank, move.claimed)


def _same_game(old: View, new: View) -> bool:
    return (
        old.table.claims_made <= new.table.claims_made
        and len(old.table.places) == len(new.table.places)
        and (old.rules is new.rules or old.rules == new.rules)
    )
