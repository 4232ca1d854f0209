"""Who may call the open claim, and whether play waits for them."""

from abc import abstractmethod

import attrs

from .._ground.checks import is_bool
from .._values.table import Claim
from ._base import Policy


class CallerRule(Policy):
    """Who may call?"""

    __slots__ = ()

    @abstractmethod
    def entitled(self, claim: Claim, undecided: tuple[int, ...], turn: int) -> tuple[int, ...]:
        """Those of the `undecided` seats that may call now. With none, the claim closes.

        `undecided` is never empty, and runs clockwise from the claimant.
        """

    @abstractmethod
    def holds_up(self, claim: Claim) -> bool:
        """Whether the seat on turn must wait until this claim has closed."""


@attrs.frozen(repr=False, kw_only=True)
class Anyone(CallerRule):
    """Every undecided seat may call. Play waits for a final claim, or with `wait` for all."""

    wait: bool = attrs.field(default=False, validator=is_bool)

    def entitled(self, claim: Claim, undecided: tuple[int, ...], turn: int) -> tuple[int, ...]:
        return undecided

    def holds_up(self, claim: Claim) -> bool:
        return self.wait or claim.final

    def describe(self) -> str:
        if self.wait:
            return "Anyone may call a claim, and play waits until everybody has decided."
        return "Anyone may call a claim until the next play. Play waits only for a hand's last."


@attrs.frozen(repr=False)
class InSeatOrder(CallerRule):
    """After each play the others decide, one by one and clockwise, whether to call it."""

    def entitled(self, claim: Claim, undecided: tuple[int, ...], turn: int) -> tuple[int, ...]:
        return undecided[:1]

    def holds_up(self, claim: Claim) -> bool:
        return True


@attrs.frozen(repr=False)
class NextPlayer(CallerRule):
    """Only the player on turn may call a claim."""

    def entitled(self, claim: Claim, undecided: tuple[int, ...], turn: int) -> tuple[int, ...]:
        return (turn,) if turn in undecided else ()

    def holds_up(self, claim: Claim) -> bool:
        return False
