"""What a search needs: copies for nothing, payoffs, and few moves to try."""

from copy import deepcopy
from random import Random

import pytest

from bluffcore import (
    Expire,
    Outcome,
    Resign,
    codec,
    legal_actions,
    new_game,
    observe,
)
from bluffcore.bots import Knowledge, RandomBot, play_game
from tests.tables import PLAYERS, TABLES


@pytest.mark.parametrize("name", ["mogeln", "bluffstopp"])
def test_a_deep_copy_of_an_immutable_value_is_the_value(name):
    deal = new_game(TABLES[name], PLAYERS[name], seed=1)
    record = play_game(deal, [RandomBot(Random(1)) for _ in deal.hands], max_actions=60)
    values = [record, deal.rules, *deal.hands[0], *record.actions, Resign(0), Expire(1)]
    for state in record.states():
        view = observe(state, 0)
        values += [state, state.table, state.outcome, view, *state.events, *state.table.claims]
        values += [legal_actions(view), Knowledge(view)]
    assert all(copy is value for copy, value in zip(deepcopy(values), values, strict=True))


@pytest.mark.parametrize(
    ("places", "payoffs"),
    [
        ([2, 1], (-1, 1)),
        ([3, 1, 2], (-1, 1, 0)),
        ([None, 1, None, None], (-1 / 3, 1, -1 / 3, -1 / 3)),
        ([None, None, 3], (0.5, 0.5, -1)),
        ([4, None, 1, None], (-1, 0, 1, 0)),
    ],
)
def test_payoffs_fall_evenly_and_unplaced_seats_share(places, payoffs):
    assert Outcome(places).payoffs == pytest.approx(payoffs)
    assert "payoffs" not in codec.dumps(Outcome(places))
