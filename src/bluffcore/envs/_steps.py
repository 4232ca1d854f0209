"""A small, fixed set of steps that spells every legal action under any rules.

A play is spelled as its rank, its cards one at a time, `LOWER` for each card by which its
count falls short, and `LAY`. Every other action is one step.
"""

from collections.abc import Iterator

import attrs

from .._engine.legal_actions import legal_actions
from .._position.view import View
from .._values.actions import Action, Allow, Believe, Challenge, Force, Pass, Play
from .._values.cards import JOKER, Card, Cards, Rank, Suit, to_hand, without

# Trained models depend on these numbers: a change needs a new version of the environment.
RANKS = tuple(Rank)
FACES = (*(Card(rank, suit) for rank in Rank for suit in Suit), JOKER)
RANK_STEP = {rank: step for step, rank in enumerate(RANKS)}
CARD_STEP = {card: step for step, card in enumerate(FACES, len(RANKS))}
LOWER, LAY, PASS, ALLOW, CHALLENGE, BELIEVE, FORCE, STEPS = range(66, 74)

_RESPONSES: dict[int, type[Allow | Challenge | Believe | Force]] = {
    ALLOW: Allow,
    CHALLENGE: Challenge,
    BELIEVE: Believe,
    FORCE: Force,
}
_RESPONSE_STEP = {kind: step for step, kind in _RESPONSES.items()}


@attrs.frozen
class Spelling:
    """The steps that a view's seat has taken towards its next action."""

    view: View
    rank: Rank | None = None
    cards: Cards = ()
    lowered: int = 0

    @property
    def kept(self) -> Cards:
        """The cards of the hand that have not been chosen."""
        return without(self.view.hand, self.cards) or ()

    @property
    def count(self) -> int:
        """What `LAY` would claim: the cards chosen, up to the rules' maximum, less `lowered`."""
        if not self.cards:
            return 0
        return min(len(self.cards), legal_actions(self.view).counts[-1]) - self.lowered

    def open_steps(self) -> Iterator[int]:
        """The steps after which a legal action can still be finished."""
        legal = legal_actions(self.view)
        if self.rank is None:
            yield from (RANK_STEP[rank] for rank in legal.ranks)
            if legal.can_pass:
                yield PASS
            if legal.can_allow:
                yield ALLOW
            yield from (_RESPONSE_STEP[type(call)] for call in legal.calls)
            return
        counts, chosen, count = legal.counts, len(self.cards), self.count
        if not self.lowered and chosen < counts[-1] + legal.extra:
            yield from (CARD_STEP[card] for card in dict.fromkeys(self.kept))
        if count > max(counts[0], chosen - legal.extra):
            yield LOWER
        if count in counts:
            yield LAY

    def after(self, step: int) -> "Spelling | Action":
        """The action that this open step finishes, or else the longer spelling."""
        seat = self.view.seat
        assert seat is not None  # a spectator has no open step
        if step < len(RANKS):
            return Spelling(self.view, RANKS[step])
        if step < LOWER:
            return Spelling(self.view, self.rank, to_hand([*self.cards, FACES[step - len(RANKS)]]))
        if step == LOWER:
            return attrs.evolve(self, lowered=self.lowered + 1)
        if step == LAY:
            assert self.rank is not None
            return Play(seat, self.cards, self.rank, self.count)
        if step == PASS:
            return Pass(seat)
        return _RESPONSES[step](seat, self.view.table.claims_made)
