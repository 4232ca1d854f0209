"""Seeded games under the policies of 0.1.0, and digests of what the library makes of them.

It uses only the names of 0.1.0, so that release can run it too:
`PYTHONPATH=its/src python tests/released_games.py` prints the digests that the tests expect.
"""

import hashlib
from random import Random

import bluffcore as b
from bluffcore import codec, presets

RULES = [
    *map(presets.get, presets.names()),
    b.Rules(
        b.Deck(2, ranks="A 7 10 K", suits="C H S"),
        b.JokersWild(1),
        b.DealEvenly(4, rest_to_pile=True),
        b.Descending(None, restart=True),
        b.Sneaking(2, strict=True),
        b.Passing(lockout=True, keep_pile=True),
        b.Believing(whole_pile=False),
        b.Forcing(),
        b.DiscardSets(),
        b.ContinueToRank(),
    ),
    b.Rules(b.Deck(ranks="A 2 3"), b.DealAll(1), b.Sneaking(), b.InSeatOrder(), b.DiscardSets()),
]


def _players(rules):
    return min(3, rules.get(b.Players).max)


def _game(rules, seed):
    rng, actions = Random(seed), []
    state = start = b.new_game(rules, _players(rules), seed=seed)
    while state.outcome is None and len(actions) < 30:
        legal, chance = b.legal_actions(state), rng.random()
        if chance < 0.02:
            actions.append(b.Resign(state.to_act))
        elif chance < 0.08 and state.table.claim:
            actions.append(b.Expire(state.table.claim.number))
        else:
            actions.append(legal.default() if chance < 0.4 else legal.sample(rng))
        state = b.apply(state, actions[-1])
    return b.Record(start, actions)


def documents():
    """The text of every kind of document, with its kind."""
    for seed, rules in enumerate(RULES):
        record = _game(rules, seed)
        values = [rules, record, *record.actions]
        for state in record.states():
            view = b.spectate(state) if state.outcome else b.observe(state, state.to_act)
            values += filter(None, [state, view, *state.events, state.outcome])
        yield from ((codec.dumps(value), type(value)) for value in values)


def observations():
    """The bytes of all that the agents of `bluff_v0` are told."""
    from bluffcore.envs import bluff_v0

    for seed, rules in enumerate(RULES):
        env, rng = bluff_v0.env(rules, _players(rules), max_actions=25), Random(seed)
        env.reset(seed=seed)
        yield env.observation_space("player_0")["observation"].high.astype("<f4").tobytes()
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, info = env.last()
            steps = seen["action_mask"].nonzero()[0]
            yield seen["observation"].astype("<f4").tobytes() + seen["action_mask"].tobytes()
            info = {key: info[key] for key in info if key != "action_complete"}  # a later key
            yield repr((agent, float(reward), terminated, truncated, info)).encode()
            # The later steps end a play, and would be rare among a hand's many cards.
            choices = steps[-3:] if rng.random() < 0.5 else steps
            env.step(choices[int(rng.random() * len(choices))] if len(choices) else None)


def digest(parts):
    return hashlib.sha256(b"\n".join(parts)).hexdigest()


if __name__ == "__main__":
    print("documents", digest(text.encode() for text, _ in documents()))
    print("observations", digest(observations()))
