"""Values that never change, and so need no copies."""

from typing import Self


class Immutable:
    """Search libraries deep-copy a game at every node. Such a value returns itself."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self
