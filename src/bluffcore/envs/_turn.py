"""One action, as a policy meets it: an observation, a mask and a step, until it is spelled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import BluffError
from .._ground.checks import require_int
from .._ground.words import numeral
from .._position.view import View
from .._rules import Rules
from .._values.actions import Action
from ._observations import before_steps, with_steps
from ._steps import ALLOW, Spelling, step_count
from ._vectors import Vector

Mask = NDArray[np.int8]

_NUMPY = np.integer, np.ndarray


class Turn:
    """`steps` are those that are open now. Every array that it gives is a new one.

    No environment may be done at a reset. So a seat whose game ends before its first step gets
    an `idle` turn: it has `ALLOW` alone, and its action is not for the engine.
    """

    def __init__(self, view: View, *, idle: bool = False) -> None:
        self.seat, self.spelling = view.seat, Spelling(view)
        self.steps = [ALLOW] if idle else self.spelling.open_steps()
        self._before_steps: Vector | None = None  # until somebody looks

    def observation(self) -> Vector:
        if self._before_steps is None:
            self._before_steps = before_steps(self.spelling)
        return with_steps(self._before_steps, self.spelling)

    def mask(self) -> Mask:
        return mask_of(self.spelling.view.rules, self.steps)

    def take(self, step: int) -> Action | None:
        """Take one of `steps`. Gives the action, if that completes it."""
        spelled = self.spelling.after(step)
        if not isinstance(spelled, Spelling):
            return spelled
        self.spelling, self.steps = spelled, spelled.open_steps()
        return None


def mask_of(rules: Rules, steps: list[int]) -> Mask:
    mask = bytearray(step_count(rules))  # quicker to fill than an array
    for step in steps:
        mask[step] = 1
    return np.frombuffer(mask, np.int8)


def masked_out(who: str, step: int, mask: str) -> BluffError:
    # To list the open steps would tell the hand.
    return BluffError(
        f"{who} may not take step {numeral(step)} now: choose one for which {mask} is 1."
    )


def whole(what: str, value: Any) -> int:
    """An int from one of Python's or NumPy's, which policies often give as a 0-d array."""
    is_scalar = isinstance(value, _NUMPY) and value.ndim == 0
    return require_int(what, value.item() if is_scalar else value)
