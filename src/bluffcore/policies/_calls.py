"""How each kind of call is judged."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, NamedTuple, final

import attrs

from .._ground.checks import is_bool
from .._values.actions import Believe, Call, Challenge, Force
from .._values.cards import Card, Cards
from .._values.events import CallKind
from ._base import Policy


class Evidence(NamedTuple):
    """What a call is judged on."""

    laid: Cards
    true: bool  # whether those cards make the claim true
    kept: Cards  # the rest of the claimant's hand
    matching: frozenset[Card]


class Verdict(NamedTuple):
    """How a call came out."""

    shown: Cards
    truthful: bool | None  # None if the cards shown do not tell
    caller_wins: bool
    pile: Literal["taken", "aside", "claim aside"]


class Judge(ABC):
    """Decides one kind of call."""

    __slots__ = ()

    _call: ClassVar[type[Call]]
    _kind: ClassVar[CallKind]
    _hears_final: ClassVar[bool] = True

    @abstractmethod
    def _judge(self, evidence: Evidence) -> Verdict:
        """The outcome of this kind of call."""


class Challenging(Judge):
    """The call that every table has, and so no policy."""

    __slots__ = ()

    _call = Challenge
    _kind = "challenge"

    def _judge(self, evidence: Evidence) -> Verdict:
        return Verdict(evidence.laid, evidence.true, not evidence.true, "taken")


@final
@attrs.frozen(repr=False, kw_only=True)
class Believing(Judge, Policy):
    """A claim may be believed, as in Verish Ne Verish."""

    whole_pile: bool = attrs.field(default=True, validator=is_bool)

    _call = Believe
    _kind = "believe"

    def describe(self) -> str:
        gone = "the pile goes" if self.whole_pile else "its cards go"
        return (
            f"You may call by believing. If the claim is true, you win the call and {gone} "
            "aside. If it is false, you take the pile."
        )

    def _judge(self, evidence: Evidence) -> Verdict:
        if not evidence.true:
            return Verdict(evidence.laid, False, False, "taken")
        return Verdict(evidence.laid, True, True, "aside" if self.whole_pile else "claim aside")


@final
@attrs.frozen(repr=False)
class Forcing(Judge, Policy):
    """A claimant may be forced to show another card of the rank."""

    _call = Force
    _kind = "force"
    _hears_final = False

    def describe(self) -> str:
        return (
            "You may call by forcing, unless the claim emptied a hand. If the claimant can show "
            "another card of that rank, you take the pile. If not, the claimant does."
        )

    def _judge(self, evidence: Evidence) -> Verdict:
        # Hands are sorted, so the first match is the lowest card, and a joker comes last.
        shown = tuple(card for card in evidence.kept if card in evidence.matching)[:1]
        return Verdict(shown, None, not shown, "taken")
