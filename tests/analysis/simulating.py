"""Quick rules and a plain bot, for tests of `simulate`."""

import bluffcore as b
from bluffcore import Rules, legal_actions, presets
from bluffcore.bots import Bot, HonestBot, RandomBot

QUICK = presets.BLUFF | b.Deck(ranks="A 2 3")
TRIO = [HonestBot, RandomBot, RandomBot]
ACES = Rules(b.Deck(ranks="A", suits="H S"))  # the starter wins


class Meek(Bot):
    def __init__(self, rng):
        self.rng = rng

    def act(self, view):
        return legal_actions(view).default()
