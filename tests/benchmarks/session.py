"""What a session's step costs as a game grows long. Run `python -m tests.benchmarks.session`."""

import time

from bluffcore import Play, Record, legal_actions, new_game, presets
from bluffcore.bots import Bot
from bluffcore.host import Session

PLAYERS, STEPS, BLOCKS = 4, 2000, 25


class Suspicious(Bot):
    """Always lies and always calls, so that the game never ends."""

    def act(self, view):
        legal = legal_actions(view)
        if legal.calls:
            return legal.calls[0]
        rank = legal.ranks[0]
        return Play(view.seat, next(card for card in view.hand if card.rank != rank), rank)


def main():
    start = new_game(presets.I_DOUBT_IT, PLAYERS, seed=0)
    session = Session(Record(start, []), now=0, bots={s: Suspicious() for s in range(PLAYERS)})
    print("| Actions so far | `due` and `commit`, µs | `.record`, µs |\n|--:|--:|--:|")
    for block in range(BLOCKS):
        began = time.process_time()
        for _ in range(STEPS):
            now = session.wake_at
            session.commit(session.due(now), now)
        stepped = time.process_time()
        for _ in range(100):
            _ = session.record
        read = (time.process_time() - stepped) * 1e4
        if block in (0, 4, BLOCKS - 1):
            print(f"| {session.version:,} | {(stepped - began) / STEPS * 1e6:.0f} | {read:.0f} |")


if __name__ == "__main__":
    main()
