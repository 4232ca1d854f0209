"""Masked random steps a second, beside OpenSpiel's `rl_environment`.

Run `python -m tests.benchmarks.learning`, with the `benchmarks` and `pettingzoo` extras.
"""

from functools import partial
from random import Random

from open_spiel.python import rl_environment

from bluffcore import presets
from bluffcore.bots import RandomBot
from bluffcore.envs import bluff_v0

from .speed import PLAYERS, STEPS, interleaved


def peer_steps(env):
    rng, steps = Random(1), 0
    env.seed(1)
    while steps < STEPS:
        moment = env.reset()
        while not moment.last():
            seen = moment.observations
            moment = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])
            steps += 1
    return steps


def aec_steps(env):
    """The last steps of agents that are done are paid for, but not counted."""
    rng, steps = Random(1), 0
    while steps < STEPS:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0]))
                steps += 1
    return steps


def learner_steps(env):
    rng, steps = Random(1), 0
    while steps < STEPS:
        env.reset(seed=steps)
        terminated = truncated = False
        while not (terminated or truncated):
            _, _, terminated, truncated, _ = env.step(rng.choice(env.action_masks().nonzero()[0]))
            steps += 1
    return steps


def main():
    peer = "`rl_environment` on `crazy_eights`"
    alone = bluff_v0.single_agent_env(presets.BLUFF, [RandomBot] * (PLAYERS - 1))
    jobs = {
        peer: partial(peer_steps, rl_environment.Environment("crazy_eights", players=PLAYERS)),
        "`env()`": partial(aec_steps, bluff_v0.env()),
        "`env(I_DOUBT_IT)`": partial(aec_steps, bluff_v0.env(presets.I_DOUBT_IT)),
        "`single_agent_env`, with three `RandomBot`s": partial(learner_steps, alone),
    }
    times = interleaved(jobs)
    print("| Environment | Steps a second | Times OpenSpiel's rate |\n|---|--:|--:|")
    for name, time in times.items():
        print(f"| {name} | {round(1e6 / time, -2):,.0f} | {times[peer] / time:.2f} |")


if __name__ == "__main__":
    main()
