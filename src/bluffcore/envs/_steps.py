"""A small, fixed set of steps that spells every legal action under any rules.

A play is spelled as the rank and the suit that it claims, its cards one at a time, `LOWER` for each
card by which its count falls short, and `LAY`. Every other action is one step.
"""

from collections.abc import Iterator

import attrs

from .._engine.legal_actions import LegalActions, legal_actions
from .._position.view import View
from .._rules import Rules
from .._values.actions import Action, Allow, Believe, Challenge, Declare, Force, Pass, Play
from .._values.cards import JOKER, Card, Cards, Rank, Suit, to_hand, without

# Trained models depend on these numbers: a change needs a new version of the environment.
RANKS, SUITS = tuple(Rank), tuple(Suit)
FACES = (*(Card(rank, suit) for rank in Rank for suit in Suit), JOKER)
RANK_STEP = {rank: step for step, rank in enumerate(RANKS)}
CARD_STEP = {card: step for step, card in enumerate(FACES, len(RANKS))}
LOWER, LAY, PASS, ALLOW, CHALLENGE, BELIEVE, FORCE, FIRST_SUIT = range(66, 74)
SUIT_STEP = {suit: step for step, suit in enumerate(SUITS, FIRST_SUIT)}
FIRST_OFFER = FIRST_SUIT + len(SUITS)
OFFERS = 16  # enough for a set of each rank

_RESPONSES: dict[int, type[Allow | Challenge | Believe | Force]] = {
    ALLOW: Allow,
    CHALLENGE: Challenge,
    BELIEVE: Believe,
    FORCE: Force,
}
_RESPONSE_STEP = {kind: step for step, kind in _RESPONSES.items()}


def step_count(rules: Rules) -> int:
    """A step has one number under all rules, so the space reaches to the last that they need."""
    if rules._offerers:
        return FIRST_OFFER + OFFERS
    return FIRST_SUIT if rules._suits is None else FIRST_OFFER


@attrs.frozen
class Spelling:
    """The steps that a view's seat has taken towards its next action."""

    view: View
    rank: Rank | None = None
    suit: Suit | None = None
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

    @property
    def offers(self) -> tuple[Declare, ...]:
        """The declarations that have a step."""
        return legal_actions(self.view).declarations[:OFFERS]

    def open_steps(self) -> Iterator[int]:
        """The steps after which a legal action can still be finished."""
        legal = legal_actions(self.view)
        # Each claim that can be made, with the cards to choose from: a true one may have few.
        claims = {named: held for held, names in legal._choices() for named in names}
        if (self.rank, self.suit) in claims:
            yield from self._card_steps(legal, claims[self.rank, self.suit])
        elif self.rank is not None:
            yield from (SUIT_STEP[suit] for rank, suit in claims if suit and rank is self.rank)
        else:
            yield from self._first_steps(legal)

    def _first_steps(self, legal: LegalActions) -> Iterator[int]:
        if legal.ranks:
            yield from (RANK_STEP[rank] for rank in legal.ranks)
        else:
            yield from (SUIT_STEP[suit] for suit in legal.suits)
        if legal.can_pass:
            yield PASS
        if legal.can_allow:
            yield ALLOW
        yield from (_RESPONSE_STEP[type(call)] for call in legal.calls)
        yield from range(FIRST_OFFER, FIRST_OFFER + len(self.offers))

    def _card_steps(self, legal: LegalActions, held: Cards) -> Iterator[int]:
        counts, chosen, count = legal.counts, len(self.cards), self.count
        if not self.lowered and chosen < counts[-1] + legal.extra:
            yield from (CARD_STEP[card] for card in dict.fromkeys(without(held, self.cards) or ()))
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
            return attrs.evolve(self, cards=to_hand([*self.cards, FACES[step - len(RANKS)]]))
        if step == LOWER:
            return attrs.evolve(self, lowered=self.lowered + 1)
        if step == LAY:
            return Play(seat, self.cards, self.rank, self.count, suit=self.suit)
        if step == PASS:
            return Pass(seat)
        if step in _RESPONSES:
            return _RESPONSES[step](seat, self.view.table.claims_made)
        if step < FIRST_OFFER:
            return attrs.evolve(self, suit=SUITS[step - FIRST_SUIT])
        return self.offers[step - FIRST_OFFER]
