"""Bluff as a PettingZoo AEC environment, under any rules."""

try:
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        "bluffcore.envs needs PettingZoo: install bluffcore with its `pettingzoo` extra, "
        "or run `pip install pettingzoo`"
    ) from error

from random import Random
from typing import Any

from .. import presets
from .._engine.deal import new_game
from .._engine.transition import apply
from .._errors import BluffError, require_at_least
from .._ground.checks import require_int, wrong_type
from .._ground.words import listed, numeral
from .._position.view import observe, spectate
from .._rules import Rules
from .._values.table import payoff
from ._observations import observation, upper_bounds
from ._steps import ALLOW, Spelling, step_count

__all__ = ["env", "raw_env"]

_Observation = dict[str, Any]

_MAX_ACTIONS = 2000
_RENDER_MODES = ("ansi", "human")


def env(
    rules: Rules = presets.BLUFF,
    players: int | None = None,
    *,
    max_actions: int = _MAX_ACTIONS,
    render_mode: str | None = None,
) -> AECEnv:
    """The environment, which is truncated after `max_actions` whole actions.

    By default it seats four, or the nearest number that the rules allow.
    """
    return OrderEnforcingWrapper(
        raw_env(rules, players, max_actions=max_actions, render_mode=render_mode)
    )


class raw_env(AECEnv):  # type: ignore[misc]
    """What `env` gives, without the wrapper that checks the order of calls."""

    metadata = {  # noqa: RUF012 (the base class makes it an instance variable)
        "name": "bluff_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    agent_selection: str
    infos: dict[str, dict[str, Any]]
    _spelling: Spelling | None  # of the seat to act, while there is one

    def __init__(
        self,
        rules: Rules = presets.BLUFF,
        players: int | None = None,
        *,
        max_actions: int = _MAX_ACTIONS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if type(rules) is not Rules:
            raise wrong_type("rules", "a Rules, such as presets.BLUFF", rules)
        if players is None:
            players = min(max(4, rules._players.min), rules._players.max)
        self._max_actions = require_at_least("max_actions", _whole("max_actions", max_actions), 1)
        if render_mode not in (None, *_RENDER_MODES):
            raise BluffError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._seeds: Random | None = None
        # Dealing now refuses unplayable rules at once, and gives the spaces their size.
        self._state = new_game(rules, _whole("players", players))
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        high = upper_bounds(observe(self._state, 0))
        steps = step_count(rules)
        self.action_spaces = {agent: spaces.Discrete(steps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_game` does with this seed. Later deals follow from the latest seed."""
        if seed is not None:
            seed = _whole("seed", seed)
            self._seeds = Random(seed)
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(64)
        self._state = new_game(self._state.rules, len(self.possible_agents), seed=seed)
        self._actions_left = self._max_actions
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        # PettingZoo lets no agent be done at a reset, so a game that is over still takes a step.
        self._ask(0 if self._state.outcome else self._state.to_act)

    def observe(self, agent: str) -> _Observation:
        if agent not in self.possible_agents:
            raise BluffError(f"The agents are player_0 to {self.possible_agents[-1]}.")
        seat = self.possible_agents.index(agent)
        mask = np.zeros(step_count(self._state.rules), np.int8)
        if self._spelling and self._spelling.view.seat == seat:
            spelling = self._spelling
            mask[self._open_steps(spelling)] = 1
        else:
            spelling = Spelling(observe(self._state, seat))
        return {"observation": observation(spelling), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take one step for the selected agent. One that is masked out changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        assert self._spelling is not None  # there is one while any agent lives
        step = _whole("action", action)
        if step not in self._open_steps(self._spelling):
            # The open steps would tell the hand.
            raise BluffError(
                f"{agent} may not take step {numeral(step)} now: "
                'choose one for which observation["action_mask"] is 1.'
            )
        spelled = self._spelling.after(step)
        if isinstance(spelled, Spelling):
            self._spelling = spelled
            self._clear_rewards()
            return
        if self._state.outcome is None:
            self._state = apply(self._state, spelled)
        self._actions_left -= 1
        self._settle()
        self._ask(self._state.to_act)
        self._deads_step_first()

    def _open_steps(self, spelling: Spelling) -> list[int]:
        return [ALLOW] if self._state.outcome else list(spelling.open_steps())

    def _settle(self) -> None:
        """Reward and retire the agents whose game has ended."""
        table = self._state.table
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            done = table.places[seat] is not None or table.outcome is not None
            self.rewards[agent] = payoff(table.places, seat) if done else 0.0
            self.terminations[agent] = done
            self.truncations[agent] = not done and not self._actions_left
        self._accumulate_rewards()

    def _ask(self, seat: int | None) -> None:
        self._spelling = None
        if seat is not None and self._actions_left:
            self._spelling = Spelling(observe(self._state, seat))
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the last action caused, and the table as a spectator sees it."""
        if self.render_mode is None:
            logger.warn(f"To render, give a render_mode: {listed(_RENDER_MODES, 'or')}.")
            return None
        text = "\n".join(map(str, [*self._state.events, spectate(self._state)]))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _whole(what: str, value: Any) -> int:
    """An int from one of Python's or NumPy's, which policies often give as a 0-d array."""
    is_scalar = isinstance(value, np.ndarray) and value.ndim == 0
    return require_int(what, value.item() if is_scalar else value)
