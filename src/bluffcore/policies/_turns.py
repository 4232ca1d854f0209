"""What a seat may do on its turn: how many cards, a false count, a pass."""

from abc import abstractmethod
from typing import final

import attrs

from .._ground.checks import MAX_NUMBER, as_int, as_int_or_none, is_bool, is_int, is_int_or_none
from .._ground.quiet import QUIET
from .._ground.words import counted
from .._values.cards import Cards
from .._values.table import Claim, Table
from ._base import Policy, crossed, out_of_range


class CountRule(Policy):
    """How many cards?"""

    __slots__ = ()

    @abstractmethod
    def limits(self, table: Table) -> tuple[int, int | None]:
        """The least count (1 or more) and the greatest (None for no limit).

        The engine fits them to the hand.
        """


@attrs.frozen(repr=False)
class CardLimit(CountRule):
    """A claim counts from `min` to `max` cards."""

    min: int = attrs.field(default=1, converter=as_int, validator=is_int)
    max: int | None = attrs.field(default=None, converter=as_int_or_none, validator=is_int_or_none)

    def __attrs_post_init__(self) -> None:
        self._refuse(
            out_of_range("min", self.min, 1),
            crossed(self.min, self.max) or out_of_range("max", self.max, 1, MAX_NUMBER),
        )

    def limits(self, table: Table) -> tuple[int, int | None]:
        return self.min, self.max

    def describe(self) -> str:
        if self.max is None:
            count = f"{counted(self.min, 'card')} or more"
        elif self.max == self.min:
            count = f"exactly {counted(self.min, 'card')}"
        else:
            count = f"{self.min} to {self.max} cards"
        short = ", or your whole hand if it is shorter" if self.min > 1 else ""
        return f"Play {count} at a time{short}."


@final
@attrs.frozen(repr=False)
class Sneaking(Policy):
    """Up to `extra` more cards may be laid than are claimed."""

    extra: int = attrs.field(default=1, converter=as_int, validator=is_int)
    strict: bool = attrs.field(default=False, validator=is_bool, kw_only=True)

    def __attrs_post_init__(self) -> None:
        self._refuse(out_of_range("extra", self.extra, 1))

    def describe(self) -> str:
        risk = "That alone is a lie" if self.strict else "That is no lie if they all match"
        return f"You may sneak in up to {counted(self.extra, 'card')} more than you claim. {risk}."

    def _falsifies(self, claim: Claim, laid: Cards) -> bool:
        return self.strict and len(laid) != claim.count


@final
@attrs.frozen(repr=False, kw_only=True)
class Passing(Policy):
    """A seat may give up its turn. By default a leader may not, and passes can end a round."""

    lockout: bool = attrs.field(default=False, validator=is_bool)
    closes_claim: bool = attrs.field(default=False, validator=is_bool)
    advances_rank: bool = attrs.field(default=True, validator=is_bool)
    keep_pile: bool = attrs.field(default=False, validator=is_bool)
    on_lead: bool = attrs.field(default=False, validator=is_bool, metadata=QUIET)
    ends_round: bool = attrs.field(default=True, validator=is_bool, metadata=QUIET)
    last_word: bool = attrs.field(default=False, validator=is_bool, metadata=QUIET)

    def __attrs_post_init__(self) -> None:
        if self.lockout and not self.ends_round:
            self._refuse("lockout could shut everybody out for good, so it needs ends_round")

    @property
    def _extended(self) -> bool:
        return self.on_lead or self.last_word or not self.ends_round

    def describe(self) -> str:
        sentences = ["You may pass, unless you lead."]
        if self.on_lead:
            sentences = ["You may pass. If you were to lead, the next player leads instead."]
        if self.lockout:
            sentences.append(
                "You may then not play again in that round."
                if not self.on_lead
                else "After any other pass, you may not play again in that round."
            )
        if self.closes_claim:
            sentences.append("After a pass, nobody may call the claim.")
        uses = "uses it up" if self.advances_rank else "leaves it for the next player"
        pile = "stays" if self.keep_pile else "goes aside"
        sentences.append(f"If just one rank was owed, a pass {uses}.")
        passers = "all pass, the last to play too" if self.last_word else "all the others pass"
        ending = f"When {passers}, the pile {pile} and the last to play leads."
        sentences.append(ending if self.ends_round else "Passes never end a round.")
        return " ".join(sentences)

    def _closes(self, claim: Claim) -> bool:
        return self.closes_claim or claim.final
