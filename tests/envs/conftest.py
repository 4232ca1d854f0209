import pytest

import bluffcore as b
from bluffcore.envs import bluff_v0


@pytest.fixture
def dealt(monkeypatch):
    """Makes an environment with given hands, and takes steps in it."""

    def make(rules, hands, *steps, **options):
        monkeypatch.setattr(bluff_v0, "new_game", lambda *_, **__: b.from_hands(rules, hands))
        env = bluff_v0.env(rules, len(hands), **options)
        env.reset()
        for step in steps:
            env.step(step)
        return env

    return make
