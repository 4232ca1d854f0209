"""A bot that searches: it tries each candidate in deals that fit what its seat knows."""

import argparse
from random import Random

from bluffcore import Action, State, View, apply, legal_actions, observe, presets
from bluffcore.analysis import simulate
from bluffcore.bots import HonestBot, Knowledge

DEALS = 8  # for each decision
DEPTH = 8  # how many actions are played on after a candidate
HONESTY = 0.9  # how often it takes the others to tell the truth


class SearchBot:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.known: Knowledge | None = None

    def see(self, view: View) -> None:
        self.known = self.known.after(view) if self.known else Knowledge(view)

    def act(self, view: View) -> Action:
        self.see(view)
        assert self.known is not None
        worth = dict.fromkeys(legal_actions(view).candidates(), 0.0)
        for _ in range(DEALS if len(worth) > 1 else 0):
            # Every candidate meets the same deal, so that luck does not choose among them.
            deal = self.known.sample(self.rng, honesty=HONESTY)
            for action in worth:
                worth[action] += score(self.play_on(apply(deal, action)), action.seat)
        return max(worth, key=worth.__getitem__)

    def play_on(self, state: State) -> State:
        """Each seat decides from its own view, or it would see through every lie."""
        player = HonestBot(self.rng)
        for _ in range(DEPTH):
            if state.to_act is None:
                break
            state = apply(state, player.act(observe(state, state.to_act)))
        return state


def score(state: State, seat: int) -> float:
    """The payoff, or until there is one, a guess from the sizes of the hands."""
    if state.outcome:
        return state.outcome.payoffs[seat]
    others = [len(hand) for other, hand in enumerate(state.hands) if other != seat]
    lead = sum(others) / len(others) - len(state.hands[seat])
    return lead / (10 + abs(lead))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seats = [SearchBot, HonestBot, HonestBot, HonestBot]
    print(simulate(presets.BLUFF, seats, games=options.games, seed=options.seed))
