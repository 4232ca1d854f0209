"""A node of the tree. It never changes, so a clone of an OpenSpiel state shares it."""

from functools import cached_property
from typing import Self

import attrs

from ..._ground.immutable import Immutable
from ..._position.state import State
from ..._position.view import observe
from ..._values.actions import Action
from ..._values.cards import Card, Cards
from .._steps import FACES, Spelling
from .chance import Deal, Odds, applied, less, one_of, to_flip
from .choices import FACE_NUMBER, choices


@attrs.frozen(repr=False, eq=False)
class Moment:
    """The game after the deal, or after a whole action and all the chance in it."""

    state: State
    action: Action | None
    drawn: Cards
    lines: dict[int | None, str] = attrs.field(factory=dict)  # kept by `words`, for each reader


@attrs.define(repr=False, eq=False, slots=False)
class Position(Immutable):
    """Its fields are set only when it is made: freezing them would slow every step."""

    deal: Deal
    max_actions: int
    dealt: Cards = ()
    moments: tuple[Moment, ...] = ()
    spelling: Spelling | None = None  # of the seat to act, if it is a seat's turn
    # While chance has a say in an action, or in what the house rules make of the deal:
    action: Action | None = None
    flipped: Card | None = None
    drawn: Cards = ()
    among: Cards = ()  # the cards of which it now picks one

    @property
    def state(self) -> State | None:
        return self.moments[-1].state if self.moments else None

    @property
    def is_chance(self) -> bool:
        return bool(self.among) or not self.moments

    @property
    def is_flip(self) -> bool:
        return bool(self.action and not self.flipped and self._to_flip(self.action))

    @cached_property
    def odds(self) -> Odds:
        return one_of(self.among) if self.among else self.deal.odds(self.dealt)

    @cached_property
    def steps(self) -> list[int]:
        """What the seat to act, or chance, can do."""
        if self.spelling:
            return choices(self.spelling)
        return [FACE_NUMBER[face] for face in self.odds] if self.is_chance else []

    def after(self, step: int) -> "Position":
        """The node that one of `steps` leads to."""
        if self.spelling:
            spelled = self.spelling.after(step)
            if isinstance(spelled, Spelling):
                return self._at(self.moments, spelling=spelled)
            return self._settled(spelled, None, ())
        card = FACES[step]
        if self.is_flip:
            return self._settled(self.action, card, ())
        if self.among:
            return self._settled(self.action, self.flipped, (*self.drawn, card))
        dealing = Position(self.deal, self.max_actions, (*self.dealt, card))
        return (
            dealing._settled(None, None, ()) if len(dealing.dealt) == self.deal.length else dealing
        )

    def _settled(self, action: Action | None, flipped: Card | None, drawn: Cards) -> "Position":
        """Carry out the action, or the deal, unless chance has more to say in it.

        Only the engine knows how much is drawn, and that may depend on the cards. So it is tried
        anew for each card, until it takes no more from the stock than chance has put on top.
        """
        if action is None:
            stock = less(self.deal.deck, self.dealt) if self.deal.shares[-1] else ()
            state = self.deal.start(self.dealt, drawn)
        else:
            if not flipped and (laid := self._to_flip(action)):
                return self._at(self.moments, action=action, among=laid)
            stock = self.moments[-1].state.stock
            state = applied(self.moments[-1].state, action, drawn, flipped)
        if len(stock) - len(state.stock) > len(drawn) and _differ(among := less(stock, drawn)):
            return self._at(self.moments, action=action, flipped=flipped, drawn=drawn, among=among)
        moments = (*self.moments, Moment(state, action, drawn))
        if state.to_act is None or len(moments) > self.max_actions:
            return self._at(moments)
        return self._at(moments, spelling=Spelling(observe(state, state.to_act)))

    def _to_flip(self, action: Action) -> Cards:
        laid = to_flip(self.moments[-1].state, action)
        return laid if _differ(laid) else ()

    def _at(
        self,
        moments: tuple[Moment, ...],
        *,
        spelling: Spelling | None = None,
        action: Action | None = None,
        flipped: Card | None = None,
        drawn: Cards = (),
        among: Cards = (),
    ) -> Self:
        return type(self)(
            self.deal,
            self.max_actions,
            self.dealt,
            moments,
            spelling,
            action,
            flipped,
            drawn,
            among,
        )

    def spelling_of(self, seat: int) -> Spelling | None:
        """The seat's view and its own steps, or None during the deal."""
        if self.spelling and self.spelling.view.seat == seat:
            return self.spelling
        return Spelling(observe(self.moments[-1].state, seat)) if self.moments else None


def _differ(cards: Cards) -> bool:
    """Whether chance has a choice among these sorted cards."""
    return bool(cards) and cards[0] is not cards[-1]
