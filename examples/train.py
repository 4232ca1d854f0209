"""Train a model with MaskablePPO, save it, and seat it among the bots.

It needs the `pettingzoo` extra, and `pip install sb3-contrib`, which brings PyTorch.
"""

import argparse
import time
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found, unused-ignore]
from stable_baselines3.common import env_util  # type: ignore[import-not-found, unused-ignore]

from bluffcore import presets
from bluffcore.analysis import simulate
from bluffcore.bots import Bot, HonestBot, RandomBot
from bluffcore.envs import bluff_v0

RIVALS = {"RandomBot": RandomBot, "HonestBot": HonestBot}


def train(rival: str, steps: int, seed: int) -> MaskablePPO:
    def table() -> Any:
        return bluff_v0.single_agent_env(presets.BLUFF, [RIVALS[rival]] * 3)

    # Many tables at once, since the network costs little more for 32 observations than for one.
    tables = env_util.make_vec_env(table, n_envs=32)
    model = MaskablePPO("MlpPolicy", tables, n_steps=128, batch_size=512, n_epochs=4, seed=seed)
    return model.learn(steps)


def seated(model: MaskablePPO) -> Bot:
    return bluff_v0.agent(lambda seen, mask: model.predict(seen, action_masks=mask)[0])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--rival", choices=RIVALS, default="RandomBot", help="to train against")
    parser.add_argument("--steps", type=int, default=400_000, help="how long to train")
    parser.add_argument("--games", type=int, default=400, help="against each kind of bot")
    parser.add_argument("--seed", type=int, default=0, help="of the training and the games")
    parser.add_argument("--out", default="bluff_ppo.zip", help="where to save the model")
    args = parser.parse_args()

    torch.set_num_threads(1)  # the network is too small to gain from more
    began = time.process_time()
    model = train(args.rival, args.steps, args.seed)
    model.save(args.out)
    print(f"Trained for {time.process_time() - began:.0f} s of CPU time, and saved {args.out}.")

    for rival in RIVALS.values():
        bots = [lambda _: seated(model), rival, rival, rival]
        print(f"\n{simulate(presets.BLUFF, bots, games=args.games, seed=args.seed)}", flush=True)


if __name__ == "__main__":
    main()
