"""What a search needs: copies for nothing, payoffs, and few moves to try."""

from copy import deepcopy
from random import Random

import pytest
from hypothesis import given

from bluffcore import (
    Challenge,
    Claim,
    Expire,
    JokersWild,
    Outcome,
    Pass,
    Play,
    Resign,
    Sneaking,
    apply,
    codec,
    from_hands,
    legal_actions,
    new_game,
    observe,
    presets,
)
from bluffcore._engine.steps.call import is_true
from bluffcore.bots import Knowledge, RandomBot, play_game
from bluffcore.testing import records
from tests.core.chaos import any_rules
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


def test_candidates_are_the_other_actions_then_true_plays_then_lies():
    state = from_hands(presets.BLUFF | JokersWild(), ["7D 2C", "7S 7H JK 9C 9D KD", "3C"])
    state = apply(state, Play(0, "7D", "7"))
    assert legal_actions(state).candidates() == (
        Pass(1),
        Challenge(1, 1),
        *(Play(1, cards, "7") for cards in ["7S 7H JK", "7S 7H", "7H"]),
        *(Play(1, cards, "7") for cards in ["KD", "KD 9C", "KD 9C 9D 7H", "7S 7H JK KD"]),
    )


def test_an_opening_has_a_dozen_candidates_or_so():
    legal = legal_actions(new_game(presets.BLUFF, 4, seed=1))
    assert legal.size() == 14_196
    assert 8 <= len(legal.candidates()) <= 12


def test_a_candidate_goes_out_by_sneaking():
    state = from_hands(presets.VERISH_NE_VERISH | Sneaking(), ["7S 7H 7D 7C", "3C"])
    assert Play(0, "7S 7H 7D 7C", "7", 3) in legal_actions(state).candidates()


def truth_of(play, rules):
    claim = Claim(1, play.seat, play.rank, play.count, False, suit=play.suit)
    return is_true(rules, claim, play.cards)


@given(records(any_rules(), max_actions=20))
def test_candidates_are_legal_few_and_of_every_sort_that_is_legal(record):
    rng, rules = Random(1), record.start.rules
    for state in record.states():
        for seat in state.table.seats_in:
            legal = legal_actions(state, seat)
            candidates = legal.candidates()
            assert len({*candidates}) == len(candidates) <= 17
            assert all(action in legal for action in candidates)
            assert bool(candidates) == bool(legal)
            truths = {truth_of(play, rules) for play in candidates if type(play) is Play}
            for action in (
                [legal.default(), *(legal.sample(rng) for _ in range(5))] if legal else ()
            ):
                is_play = type(action) is Play
                assert truth_of(action, rules) in truths if is_play else action in candidates
