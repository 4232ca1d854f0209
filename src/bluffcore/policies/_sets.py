"""Whether complete ranks leave the game."""

from itertools import groupby
from typing import final

import attrs

from .._values.cards import Card, Cards, Rank
from ._base import Policy


@final
@attrs.frozen(repr=False)
class DiscardSets(Policy):
    """Whoever takes the pile and then holds every card of a rank shows and discards them."""

    def _sets(self, hand: list[Card], copies: int) -> dict[Rank, Cards]:
        held = {rank: tuple(cards) for rank, cards in groupby(hand, lambda card: card.rank)}
        return {rank: cards for rank, cards in held.items() if rank and len(cards) == copies}
