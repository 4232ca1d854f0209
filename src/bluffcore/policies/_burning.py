"""The house rule by which some ranks clear the pile."""

from collections.abc import Iterator
from typing import final

import attrs

from .._values.cards import Rank, to_ranks
from .._values.events import ClaimClosed, Event
from .._values.table import Table
from ..effects import Burn, Effect
from ._base import distinct
from ._house import HouseRule


@final
@attrs.frozen(repr=False)
class Burning(HouseRule):
    """A claim of these ranks holds up play, and if it stands the pile goes aside."""

    ranks: tuple[Rank, ...] = attrs.field(
        default=(Rank.TEN,), converter=to_ranks, validator=distinct
    )

    def refuses(self, table: Table, seat: int, kind: str) -> str | None:
        if kind in ("play", "pass") and table.claim and table.claim.rank in self.ranks:
            return "This claim burns the pile, so play waits until it is called or allowed."
        return None

    def on_event(self, event: Event, table: Table, before: Table) -> Iterator[Effect]:
        match event:
            # Another rule may have closed the claim by taking its cards from the pile.
            case ClaimClosed(claim) if claim.rank in self.ranks and claim in table.claims:
                yield Burn(leader=claim.seat)

    def describe(self) -> str:
        ranks = " or ".join(rank.name.lower() for rank in self.ranks)
        return (
            f"A claim whose rank is {ranks} holds up play while it can be called. "
            "If it stands, the pile goes aside and the claimant leads."
        )
