"""A trained policy as a bot."""

from collections.abc import Callable
from typing import Any

from .._ground.checks import wrong_type
from .._position.view import View
from .._values.actions import Action
from ..bots._game import Bot, require_view
from ._turn import Mask, Turn, masked_out, whole
from ._vectors import Vector

StepPolicy = Callable[[Vector, Mask], Any]  # it gives an int, of Python's or NumPy's


class Agent(Bot):
    """It has no `declare`: as in training, it declares by a step, when it is asked to act."""

    def __init__(self, policy: StepPolicy) -> None:
        if not callable(policy):
            raise wrong_type("policy", "a function of an observation and a mask", policy)
        self._policy = policy

    def act(self, view: View) -> Action:
        """Ask the policy for one step after another, or raise `IllegalAction` if there is none."""
        turn, action = Turn(require_view(view)), None
        if not turn.steps:
            return turn.spelling.legal.default()  # raises, with the reason
        while action is None:
            step = whole("The policy's step", self._policy(turn.observation(), turn.mask()))
            if step not in turn.steps:
                raise masked_out("The policy", step, "the mask")
            action = turn.take(step)
        return action
