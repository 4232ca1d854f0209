"""A tournament between the built-in bots, on every core and with a progress bar.

Run it as `python examples/tournament.py --games 400`. It needs the `examples` extra.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from bluffcore import BluffError, presets
from bluffcore.analysis import simulate
from bluffcore.bots import CountingBot, ExpertBot, HonestBot, RandomBot


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a tournament between the built-in bots.")
    parser.add_argument("--rules", default="bluff", help=f"one of {', '.join(presets.names())}")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        rules = presets.get(args.rules)
        # A bot's class is its factory: each game builds new bots from seeded generators.
        bots = [ExpertBot, CountingBot, HonestBot, RandomBot]
        with ProcessPoolExecutor() as pool, tqdm(total=args.games, unit="game") as bar:
            report = simulate(
                rules, bots, games=args.games, seed=args.seed, executor=pool, progress=bar.update
            )
    except BluffError as error:
        parser.error(str(error))
    print(report)


# Worker processes import this file, and must not start tournaments of their own.
if __name__ == "__main__":
    main()
