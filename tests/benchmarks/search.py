"""What a search pays for its samples, and what a table of experts pays for its first action.

Run `python -m tests.benchmarks.search`, with the `benchmarks` extra.
"""

import time
import tracemalloc
from copy import deepcopy
from functools import partial
from random import Random

import pyspiel

from bluffcore import Deck, Players, Rules, legal_actions, new_game, observe, presets
from bluffcore.bots import CountingBot, ExpertBot, Knowledge, play_game

from .speed import PLAYERS, interleaved

DEALS, SAMPLES = 10, 50


def hearts_deal(rng):
    state = pyspiel.load_game("hearts").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def knowledge(seed, actions):
    """What seat 0 knows after so many actions of `CountingBot`s."""
    deal = new_game(presets.BLUFF, PLAYERS, seed=seed)
    bots = [CountingBot(Random(seat)) for seat in range(PLAYERS)]
    known = Knowledge(observe(deal, 0))
    for state in play_game(deal, bots, max_actions=actions).states() if actions else ():
        known = known.after(observe(state, 0))
    return known


def repeatedly(function, subjects):
    for subject in subjects:
        for _ in range(SAMPLES):
            function(subject)
    return len(subjects) * SAMPLES


def samples():
    rng, sampler = Random(1), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    hearts = [hearts_deal(rng) for _ in range(DEALS)]
    dealt, later = ([knowledge(seed, actions) for seed in range(DEALS)] for actions in (0, 30))
    states = [new_game(presets.BLUFF, PLAYERS, seed=seed) for seed in range(DEALS)]
    jobs = {
        "hearts": (lambda state: state.resample_from_infostate(0, sampler), hearts),
        "sample at the deal": (lambda known: known.sample(rng), dealt),
        "sample after 30 actions": (lambda known: known.sample(rng), later),
        "the same with honesty=0.8": (lambda known: known.sample(rng, honesty=0.8), later),
        "candidates at the deal": (lambda state: legal_actions(state).candidates(), states),
        "deepcopy of a state": (deepcopy, states),
    }
    times = interleaved({name: partial(repeatedly, *job) for name, job in jobs.items()})
    for name, cost in times.items():
        print(f"{name:26} {cost:7.1f} µs, {cost / times['hearts']:5.1f} times hearts")


def first_action():
    deal = new_game(Rules(Players(2, 64), Deck(packs=16)), 64, seed=1)
    play_game(deal, [ExpertBot(Random(seat)) for seat in range(64)], max_actions=1)


def experts():
    start = time.process_time()
    first_action()
    seconds = time.process_time() - start
    tracemalloc.start()
    first_action()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    print(f"64 ExpertBots with 16 packs, the first action: {seconds:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    samples()
    experts()
