"""When the game ends."""

from abc import abstractmethod

import attrs

from ._base import Policy


class EndRule(Policy):
    """When does it end?"""

    __slots__ = ()

    @abstractmethod
    def is_over(self, places: tuple[int | None, ...]) -> bool:
        """Asked whenever a seat has been placed or has resigned, while two or more are in."""


@attrs.frozen(repr=False)
class FirstOut(EndRule):
    """The first player to get rid of every card wins, and the game ends there."""

    def is_over(self, places: tuple[int | None, ...]) -> bool:
        return 1 in places


@attrs.frozen(repr=False)
class ContinueToRank(EndRule):
    """The first player to get rid of every card wins, and play goes on until one is left."""

    def is_over(self, places: tuple[int | None, ...]) -> bool:
        return False
