"""Beyond the core too, a NumPy integer is as the int."""

from random import Random

import numpy as np
import pytest

from bluffcore import codec, from_hands, new_game, presets
from bluffcore.analysis import explore, simulate
from bluffcore.bots import HonestBot, play_game

RULES = presets.CHEAT


@pytest.mark.parametrize(
    "call",
    [
        lambda n: simulate(RULES, [HonestBot] * 2, games=n(2), seed=n(1), max_actions=n(20)),
        lambda n: explore(from_hands(RULES, ["AS", "KS"]), max_states=n(5)),
        lambda n: codec.dumps(
            play_game(
                new_game(RULES, n(2), seed=n(1)),
                [HonestBot(Random(1)), HonestBot(Random(2))],
                max_actions=n(5),
            )
        ),
    ],
    ids=["simulate", "explore", "play_game"],
)
def test_the_result_is_the_same(call):
    assert repr(call(np.int64)) == repr(call(int))
