"""How often one ExpertBot wins against three copies of an opponent, and how fast it decides.

    python -m tests.benchmarks.strength [--games 400] [--presets bluff ...] [--opponents liar ...]
    python -m tests.benchmarks.strength --lengths [--games 20]

With --lengths it shows instead how long games last at tables of one kind of bot.
"""

import argparse
from random import Random
from statistics import mean, median
from time import thread_time
from typing import NamedTuple

from bluffcore import apply, check, new_game, observe, presets
from bluffcore.bots import CountingBot, ExpertBot, HonestBot, play_game

from .opponents import STYLES, UNSEEN

PRESETS = "bluff", "i_doubt_it", "verish_ne_verish"
OPPONENTS = STYLES | {"CountingBot": CountingBot} | UNSEEN
SEATS = 4
MAX_ACTIONS = 10_000


class Timed(ExpertBot):
    """Notes the processor time of each decision, with that of the views since the last one."""

    def __init__(self, rng, times):
        super().__init__(rng)
        self.times, self.watching = times, 0.0

    def see(self, view):
        start = thread_time()
        super().see(view)
        self.watching += thread_time() - start

    def act(self, view):
        start, watched = thread_time(), self.watching
        action = super().act(view)
        self.times.append(thread_time() - start + watched)
        self.watching = 0.0
        return action


class Pairing(NamedTuple):
    wins: int
    unfinished: int
    times: list[float]


def winner(state, bots):
    """The seat in place 1, if any. Unlike `play_game`, this does not play out the other places."""
    for _ in range(MAX_ACTIONS):
        for seat, bot in enumerate(bots):
            bot.see(observe(state, seat))
        state = apply(state, bots[state.to_act].act(observe(state, state.to_act)))
        if 1 in state.table.places:
            return state.table.places.index(1)
    return None


def pairing(preset, opponent, games):
    """The expert sits in each seat in turn."""
    rules = presets.get(preset)
    wins, unfinished, times = 0, 0, []
    for game in range(games):
        rngs = [Random(f"{game} {seat}") for seat in range(SEATS)]
        bots = [OPPONENTS[opponent](rng) for rng in rngs]
        bots[game % SEATS] = Timed(rngs[game % SEATS], times)
        first = winner(new_game(rules, SEATS, seed=50_000 + game), bots)
        wins += first == game % SEATS
        unfinished += first is None
    return Pairing(wins, unfinished, times)


def show_strength(names, opponents, games):
    for preset in names:
        rates, times = {}, []
        for opponent in opponents:
            result = pairing(preset, opponent, games)
            rates[opponent] = result.wins / games
            times += result.times
            print(
                f"{preset:17} {opponent:12} {rates[opponent]:6.1%}, {result.unfinished} unfinished",
                flush=True,
            )
        if STYLES.keys() <= rates.keys():
            print(f"{preset:17} mean of the four styles {mean(rates[s] for s in STYLES):.1%}")
        slow = sorted(times)[len(times) * 99 // 100]
        print(
            f"{preset:17} a decision: median {median(times) * 1e3:.2f} ms, 99% {slow * 1e3:.1f} ms"
        )


def show_lengths(names, games):
    for kind in HonestBot, CountingBot, ExpertBot:
        for preset in names:
            rules, lengths, unfinished = presets.get(preset), [], 0
            tables = [n for n in range(2, 7) if all(p.severity != "error" for p in check(rules, n))]
            for game in range(games):
                players = tables[game % len(tables)]
                bots = [kind(Random(f"{game} {seat}")) for seat in range(players)]
                record = play_game(new_game(rules, players, seed=game), bots)
                lengths.append(len(record.actions))
                unfinished += [*record.states()][-1].outcome is None
            print(
                f"{kind.__name__:12} {preset:17} median {median(lengths):5.0f} actions, "
                f"longest {max(lengths):5}, {unfinished} unfinished",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int)
    parser.add_argument("--presets", nargs="+", choices=presets.names())
    parser.add_argument("--opponents", nargs="+", choices=OPPONENTS, default=[*OPPONENTS])
    parser.add_argument("--lengths", action="store_true")
    options = parser.parse_args()
    if options.lengths:
        show_lengths(options.presets or presets.names(), options.games or 20)
    else:
        show_strength(options.presets or PRESETS, options.opponents, options.games or 400)
