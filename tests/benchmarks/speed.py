"""Speed beside OpenSpiel, memory, import time, and how costs grow.

Run `python -m tests.benchmarks.speed`, with the `benchmarks` extra, on a quiet machine.
"""

import gc
import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from random import Random
from statistics import median

import pyspiel
from open_spiel.python.games import liars_poker  # noqa: F401 - registers the game

from bluffcore import (
    Challenge,
    Deck,
    Play,
    apply,
    from_hands,
    legal_actions,
    new_game,
    observe,
    presets,
)
from bluffcore.analysis import simulate
from bluffcore.bots import CountingBot, HonestBot, RandomBot

PLAYERS = 4
STEPS = 5000
ROUNDS = 21
RULES = {"BLUFF": presets.BLUFF, "I_DOUBT_IT": presets.I_DOUBT_IT}


def interleaved(jobs):
    """Each job's median process time, in µs for each of the operations that it counts."""
    times = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.process_time()
            operations = job()
            times[name].append((time.process_time() - start) / operations * 1e6)
    return {name: median(samples) for name, samples in times.items()}


def each(function, pairs):
    for first, second in pairs:
        function(first, second)
    return len(pairs)


def random_steps(rules):
    rng = Random(1)
    for seed in count():
        state = new_game(rules, PLAYERS, seed=seed)
        while state.outcome is None:
            action = legal_actions(state).sample(rng)
            yield state, action
            state = apply(state, action)


def playouts(rules):
    rng, seeds, decisions = Random(1), count(), 0
    while decisions < STEPS:
        state = new_game(rules, PLAYERS, seed=next(seeds))
        while state.outcome is None:
            state = apply(state, legal_actions(state).sample(rng))
            decisions += 1
    return decisions


def peer_playouts(game, at_least, steps=None):
    rng, decisions = Random(1), 0
    while decisions < at_least:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Both games deal uniformly, so the peer is spared a weighted draw.
                action, _ = rng.choice(state.chance_outcomes())
            else:
                action = rng.choice(state.legal_actions())
                decisions += 1
                if steps is not None:
                    steps.append((state.clone(), action))
            state.apply_action(action)
    return decisions


def peer_applies(steps):
    for state, action in steps:
        state.clone().apply_action(action)
    return len(steps)


def beside_the_peers():
    eights = []
    peer_playouts(pyspiel.load_game("crazy_eights", {"players": PLAYERS}), STEPS, eights)
    jobs = {
        "eights": partial(peer_applies, eights),
        "poker": partial(peer_playouts, pyspiel.load_game("python_liars_poker"), STEPS // 4),
    }
    for name, rules in RULES.items():
        steps = list(islice(random_steps(rules), STEPS))
        jobs[name, "apply"] = partial(each, apply, steps)
        jobs[name, "observe"] = partial(each, observe, [(s, action.seat) for s, action in steps])
        jobs[name, "playout"] = partial(playouts, rules)
    us = interleaved(jobs)
    print(f"crazy_eights, clone and apply_action: {us['eights']:.2f} µs")
    print(f"python_liars_poker, playouts: {1e6 / us['poker']:,.0f} decisions a second")
    for name in RULES:
        applying, observing, playing = (us[name, job] for job in ("apply", "observe", "playout"))
        print(f"{name} apply: {applying:.2f} µs, {applying / us['eights']:.2f} times the peer")
        print(f"{name} playouts: {1e6 / playing:,.0f} a second, {us['poker'] / playing:.2f} times")
        print(f"{name} observe: {observing:.2f} µs, {observing / applying:.2f} of apply")


def memory():
    for name, rules in RULES.items():
        gc.collect()  # empties the free lists, whose objects tracemalloc would not see
        tracemalloc.start()
        states = [state for state, _ in islice(random_steps(rules), STEPS)]
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"{name} memory: {size / len(states):.0f} bytes for each state kept")


def imports():
    def seconds(module, environment):
        timer = "from time import process_time as now; t = now(); import {}; print(now() - t)"
        command = [sys.executable, "-c", timer.format(module)]
        return float(subprocess.check_output(command, env=environment))

    with tempfile.TemporaryDirectory() as cache:  # with bytecode, as after `pip install`
        cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        runs = [(seconds("bluffcore", cached), seconds("attrs", cached)) for _ in range(ROUNDS)]
    ours, theirs = (median(column) * 1e3 for column in zip(*runs[1:], strict=True))
    print(f"import: {ours:.0f} ms, {ours / theirs:.2f} times the {theirs:.0f} ms of attrs")


def processes():
    bots = [CountingBot, HonestBot, RandomBot, RandomBot]

    def seconds(rules, pool):
        start = time.perf_counter()
        simulate(rules, bots, games=400, seed=1, executor=pool)
        return time.perf_counter() - start

    for name, rules in RULES.items():
        ratios = []
        for _ in range(9):
            alone = seconds(rules, None)
            with ProcessPoolExecutor(2) as pool:
                ratios.append(alone / seconds(rules, pool))
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name} simulate: {median(ratios):.2f} times as fast on two processes ({spread})")


def long_game():
    """A game in which every play is a lie and is called, so that it never ends."""
    state, steps = new_game(presets.I_DOUBT_IT, PLAYERS, seed=1), []
    while len(steps) < 100_000:
        seat, table = state.to_act, state.table
        if table.claim:
            action = Challenge(seat)
        else:
            (rank,) = legal_actions(state).ranks
            action = Play(seat, next(c for c in state.hands[seat] if not c.matches(rank)), rank)
        steps.append((state, action))
        state = apply(state, action)
    early, late = partial(each, apply, steps[:STEPS]), partial(each, apply, steps[-STEPS:])
    us = interleaved({"early": early, "late": late})
    print(f"100,000 actions: a step takes {us['early']:.2f} µs early, {us['late']:.2f} µs late")


def many_packs():
    jobs = {}
    for packs in 1, 10:
        rules = presets.I_DOUBT_IT | Deck(packs)
        steps = list(islice(random_steps(rules), STEPS // 2))
        legal = [(legal_actions(state), action) for state, action in steps]
        kind, rng = type(legal[0][0]), Random(1)
        jobs["apply", packs] = partial(each, apply, steps)
        jobs["sample", packs] = partial(each, kind.sample, [(one, rng) for one, _ in legal])
        jobs["in", packs] = partial(each, kind.__contains__, legal)
    *hand, other = rules.cards(2)
    whole_deck = legal_actions(from_hands(rules, [hand, [other]]))
    us = interleaved({**jobs, "size": lambda: whole_deck.size() > 0})
    for job in "apply", "sample", "in":
        print(f"ten packs, {job}: {us[job, 10] / us[job, 1]:.1f} times one pack")
    print(f"size() of a hand of {len(hand)} cards: {us['size'] / 1e3:.1f} ms")


if __name__ == "__main__":
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    for measure in beside_the_peers, memory, imports, processes, long_game, many_packs:
        measure()
