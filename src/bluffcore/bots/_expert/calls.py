"""How the opponents call, as far as one game shows it."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ..._values.table import Claim
from .odds import Odds, stakes
from .whereabouts import Whereabouts

_ATTENTIVE = 0.96  # how often a seat calls a claim that its own hand disproves
# Some call every claim, which no rate near 1 describes: one lie may then lose the game.
_ALL_RELENTLESS = 0.15
_ONE_RELENTLESS = 0.04


class Scene(NamedTuple):
    """What a caller sees around a claim."""

    stake: int  # how many cards the loser of a call gets
    earlier: Sequence[Claim]  # the claims in the pile before it
    hand: int  # what the claimant has left


class Situation(NamedTuple):
    """What bears on a call that the caller's hand does not dictate. Zero is ordinary."""

    extra_cards: float = 0.0
    stakes: float = 0.0
    crowded: float = 0.0  # more such cards have been claimed than there can be
    recalled: float = 0.0  # the caller's hand and its own claims disprove this one
    nearly_out: float = 0.0
    lacking: float = 0.0  # the caller has no matching card
    exposed: float = 0.0  # a call would win, which a card counter may know
    repute: float = 0.0  # the claimant has been caught before


# What each is expected to add to the log-odds of a call, and how far off that may be.
_WEIGHTS = Situation(0.25, -0.1, 0.5, 1.5, 0.6, 0.0, 0.4, 0.8)
_DOUBTS = Situation(0.45, 0.4, 1.3, 2.2, 1.1, 1.0, 1.2, 1.5)


class CallHabits:
    """When each seat calls, and how."""

    def __init__(self, players: int, own_seat: int) -> None:
        self._calls = Odds(players, (-1.8, 1.6), *zip(_WEIGHTS, _DOUBTS, strict=True))
        self.contests = Odds(players, (7.0, 2.0))  # a final claim
        self.believes = Odds(players, (-0.7, 2.0))  # rather than challenges
        self.forces = Odds(players, (-1.2, 1.8), (1.5, 2.0))  # more so if the claimant has no more
        self._shown = [0] * players
        self._caught = [0] * players
        # How much better "it calls everything" explains what each seat has done.
        self._streaks = {seat: 1.0 for seat in range(players) if seat != own_seat}
        self.relentless = self._relentless()

    def situation(
        self, seat: int, claim: Claim, exposed: float, scene: Scene, cards: Whereabouts
    ) -> tuple[float, Situation]:
        """The chance of a call because the seat's hand disproves the claim, and the rest."""
        topic = cards.kinds.topic(claim)
        holding, room = cards.holding(seat, topic), cards.in_play(topic) - claim.count
        claimed = own = 0
        for earlier in scene.earlier:
            if earlier.rank is claim.rank and earlier.suit is claim.suit:
                claimed += earlier.count
                own += earlier.count * (earlier.seat == seat)
        disproved = sum(holding[max(0, room + 1) :])
        crowded = sum(holding[max(0, room + 1 - claimed) :]) - disproved
        recalled = sum(holding[max(0, room + 1 - own) :]) - disproved
        rest = max(1e-6, 1 - disproved)
        return disproved * _ATTENTIVE, Situation(
            min(claim.count - 1, 3),
            stakes(scene.stake),
            min(1.0, crowded / rest),
            min(1.0, recalled / rest),
            1.0 if scene.hand <= 2 else 0.5 if scene.hand <= 4 else 0.0,
            min(1.0, holding[0] / rest) - 0.4,
            exposed - 0.4,
            (self._caught[claim.seat] + 0.8) / (self._shown[claim.seat] + 2) - 0.4,
        )

    def chance(self, seat: int, situation: Situation) -> float:
        """The chance of a call that the seat's hand does not dictate."""
        always = self.relentless[seat]
        return always + (1 - always) * self._calls.chance(seat, *situation)

    def saw_call(self, seat: int, situation: Situation, sure: float) -> None:
        if self._streaks[seat]:
            usual = sure + (1 - sure) * self._calls.chance(seat, *situation)
            self._streaks[seat] = min(1e4, self._streaks[seat] / usual)
            self.relentless = self._relentless()
        self._calls.learn(seat, situation, 1.0, sure)

    def saw_no_call(self, seat: int, situation: Situation) -> None:
        if self._streaks[seat]:
            self._streaks[seat] = 0.0
            self.relentless = self._relentless()
        self._calls.learn(seat, situation, 0.0, 1.0)

    def saw_verdict(self, claimant: int, *, truthful: bool) -> None:
        self._shown[claimant] += 1
        self._caught[claimant] += not truthful

    def _relentless(self) -> dict[int, float]:
        """For each opponent, the chance that it calls every claim."""
        alone = {seat: _ONE_RELENTLESS * streak for seat, streak in self._streaks.items()}
        alike = _ALL_RELENTLESS * prod(self._streaks.values())
        apart = (1 - _ALL_RELENTLESS) * prod(1 - _ONE_RELENTLESS + a for a in alone.values())
        return {
            seat: (alike + apart * own / (1 - _ONE_RELENTLESS + own)) / (alike + apart)
            for seat, own in alone.items()
        }
