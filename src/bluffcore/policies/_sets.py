"""Whether complete ranks leave the game."""

from typing import final

import attrs

from ._base import Policy


@final
@attrs.frozen(repr=False)
class DiscardSets(Policy):
    """Whoever takes the pile and then holds every card of a rank shows and discards them."""
