"""Time and memory for long records: ten times the actions should cost about ten times as much.

Run it as `python -m tests.benchmarks.records`.
"""

import time
import tracemalloc
from collections import deque
from random import Random

from bluffcore import AnyRank, Challenge, Play, Rank, Record, Rules, apply, codec, new_game

SHORT, LONG = 10_000, 100_000
REPEATS = 5


def long_game(length):
    """Four seats lay one to four cards and always lie. A last play is called, so nobody wins."""
    rng = Random(1)
    state = start = new_game(Rules(AnyRank()), 4, seed=1)
    actions = []
    for _ in range(length):
        seat, claim = state.table.turn, state.table.claim
        if claim and (claim.final or rng.random() < 0.3):
            actions.append(Challenge(seat, claim.number))
        else:
            hand = state.hands[seat]
            cards = rng.sample(hand, rng.randint(1, min(4, len(hand))))
            lies = [rank for rank in Rank if rank is not cards[0].rank]
            actions.append(Play(seat, cards, rng.choice(lies)))
        state = apply(state, actions[-1])
    return Record(start, actions)


def cost(job):
    """The least processor time of a few runs in ms, and the peak memory of another in MB."""
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times) * 1e3, peak / 1e6


def costs(length):
    record = long_game(length)
    text = codec.dumps(record)
    loaded = codec.loads(text, Record)
    assert loaded == record
    print(f"{length:,} actions are {len(text) / 1e6:.2f} MB of text")
    return {
        "save": cost(lambda: codec.dumps(record)),
        "load": cost(lambda: codec.loads(text, Record)),
        "compare": cost(lambda: loaded == record),
        "replay": cost(lambda: deque(loaded.states(), maxlen=1)),
    }


def main():
    short, long = costs(SHORT), costs(LONG)
    print(f"{'':8}{SHORT:>21,}{LONG:>21,}   ratio of times")
    for job in short:
        cells = "".join(f"{ms:8.1f} ms {mb:6.2f} MB" for ms, mb in (short[job], long[job]))
        print(f"{job:8}{cells}   {long[job][0] / short[job][0]:.1f}")


if __name__ == "__main__":
    main()
