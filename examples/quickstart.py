"""Play a whole game of Bluff and narrate it."""

from random import Random

from bluffcore import JokersWild, apply, legal_actions, new_game, presets

rules = presets.BLUFF | JokersWild()
print(rules.describe(), end="\n\n")

rng = Random(1)
state = new_game(rules, players=4, seed=1)
while state.outcome is None:
    action = legal_actions(state).sample(rng)  # here a front end would ask seat `state.to_act`
    state = apply(state, action)
    for event in state.events:
        print(event)
