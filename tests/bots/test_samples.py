"""How samples are distributed, with and without `honesty`."""

import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffcore import (
    BluffError,
    Card,
    Challenge,
    Deck,
    JokersWild,
    Play,
    Rules,
    SameRank,
    Sneaking,
    apply,
    from_hands,
    new_game,
    observe,
    presets,
)
from bluffcore._engine.steps.call import is_true
from bluffcore.bots import HonestBot, Knowledge, play_game
from bluffcore.testing import check_invariants, records
from tests.tables import PLAYERS, TABLES

from .test_knowledge_properties import RULES, assert_within, some_seat, view_of


def watch(state, seat, *actions):
    known = Knowledge(observe(state, seat))
    for action in actions:
        state = apply(state, action)
        known = known.after(observe(state, seat))
    return known


def truths(state):
    claims = zip(state.table.claims, state._laid, strict=True)
    return tuple(is_true(state.rules, claim, laid) for claim, laid in claims)


def worlds(known, count, honesty=None):
    rng = Random(1)
    return [known.sample(rng, honesty=honesty) for _ in range(count)]


@pytest.mark.parametrize("honesty", [0, 0.3, 0.8, 1])
@pytest.mark.parametrize("rules", [presets.CHEAT, presets.CHEAT | Sneaking(strict=True)])
def test_an_open_claim_is_true_as_often_as_asked(rules, honesty):
    deal = from_hands(rules, ["2S 7H KD 3C", "2C 9H 5S", "7D 4S 8C"])
    known = watch(deal, 2, Play(0, "2S KD", "7"))
    share = sum(truths(world)[-1] for world in worlds(known, 400, honesty)) / 400
    assert share == (pytest.approx(honesty, abs=0.06) if 0 < honesty < 1 else honesty)


def test_a_claim_that_cannot_be_true_is_not_and_one_that_cannot_be_false_is_not():
    deal = from_hands(presets.CHEAT, ["2S 7H KD", "2C 9H", "7D 7S 7C"])
    assert {truths(w) for w in worlds(watch(deal, 2, Play(0, "2S 7H", "7")), 20, 1)} == {(False,)}
    deal = from_hands(presets.CHEAT | Deck(ranks="7 8", suits="S H"), ["7S 7H", "8S 8H"])
    assert {truths(w) for w in worlds(watch(deal, 1, Play(0, "7S", "7")), 20, 0)} == {(True,)}


def test_the_later_claim_is_the_true_one_where_both_cannot_be():
    deal = from_hands(presets.CHEAT, ["2S 7H KD", "2C 9H 5S", "7D 4S"])
    known = watch(deal, 2, Play(0, "2S 7H", "7"), Play(1, "2C 9H", "7"))
    assert {truths(world) for world in worlds(known, 20, 1)} == {(False, True)}


def test_claims_that_cannot_be_true_are_not_searched_for_again_and_again():
    class Counted(Random):
        draws = 0

        def random(self):
            self.draws += 1
            return super().random()

    deal = new_game(presets.CHEAT | Deck(packs=2) | JokersWild(), 3, seed=1)
    plays = [Play(turn % 3, [deal.hands[turn % 3][-1 - turn // 3]], "K") for turn in range(90)]
    known, plain, honest = watch(deal, 0, *plays), Counted(1), Counted(1)
    known.sample(plain)
    others = [true for turn, true in enumerate(truths(known.sample(honest, honesty=1))) if turn % 3]
    assert others[-1]
    assert others == sorted(others)
    assert honest.draws < 40 * plain.draws  # a search for each claim would take over 200 times


def test_a_joker_is_left_to_the_claim_that_needs_it():
    deal = from_hands(Rules(JokersWild(1)), ["AS JK KD", "2C 9H 5S", "AD AH AC"])
    known = watch(deal, 2, Play(0, "AS JK", "A"), Play(1, "2C", "2"))
    assert {truths(world) for world in worlds(known, 50, 1)} == {(True, True)}


def test_a_last_play_is_true_with_the_card_that_it_must_have_sneaked():
    deal = from_hands(presets.CHEAT | Sneaking(), ["2S KD", "2C 9H", "3D 4S"])
    known = watch(deal, 2, Play(0, "2S KD", "7", 1))
    assert {(truths(w), len(w.pile)) for w in worlds(known, 20, 1)} == {((True,), 2)}


@pytest.mark.parametrize("honesty", [None, 0, 1])
def test_every_deal_that_fits_is_as_likely_as_any_other(honesty):
    rules = Rules(SameRank(), Deck(ranks="7 8 9", suits="S H"))
    known = watch(from_hands(rules, ["7S 8S", "7H 9S", "8H 9H"]), 2, Play(0, "8S", "7"))
    unseen = [Card.parse(card) for card in ("7S", "8S", "7H", "9S")]
    fitting = {
        (laid, kept)
        for laid, kept in permutations(unseen, 2)
        if honesty is None or laid.matches("7") == honesty
    }
    drawn = Counter((*world.pile, *world.hands[0]) for world in worlds(known, 1200, honesty))
    assert drawn.keys() == fitting
    assert all(n == pytest.approx(1200 / len(fitting), rel=0.3) for n in drawn.values())


def test_cards_that_were_seen_stay_where_they_went():
    deal = from_hands(presets.BLUFF, ["7S 7H KD", "2C 9H", "7D 4S"])
    known = watch(deal, 2, Play(0, "7S 7H", "7"), Challenge(1), Play(0, "KD", "7"))
    assert {world.pile for world in worlds(known, 20, 1)} == {(Card.parse("7C"),)}


@settings(max_examples=settings().max_examples // 2)
@given(records(RULES), st.integers(0, 2**32))
def test_under_any_rules_honest_samples_fit_and_are_as_true_as_the_game(record, seed):
    rng = Random(seed)
    seat = some_seat(record, rng)
    known = Knowledge(view_of(record.start, seat))
    for state in record.states():
        known = known.after(view_of(state, seat))
        if state.table.claims and rng.random() < 0.3:
            honesty = rng.choice([0, 0.5, 1])
            world = known.sample(rng, honesty=honesty)
            check_invariants(world)
            assert view_of(world, seat) == view_of(state, seat)
            assert_within(known, world)
            # The real game shows that the latest claim can be as asked.
            if truths(state)[-1] == honesty and not state.rules.get(Sneaking):
                assert truths(world)[-1] == honesty


@pytest.mark.parametrize("name", [*TABLES][::4])
def test_a_pile_of_true_claims_is_all_true_in_honest_samples(name):
    deal, rng, checked = new_game(TABLES[name], PLAYERS[name], seed=1), Random(1), 0
    known = Knowledge(observe(deal, 0))
    for state in play_game(deal, [HonestBot(rng) for _ in deal.hands], max_actions=80).states():
        known = known.after(observe(state, 0))
        if state.table.claims and all(truths(state)):
            checked += 1
            assert all(truths(known.sample(rng, honesty=1)))
    assert checked


def test_a_sample_does_not_depend_on_earlier_ones():
    known = watch(new_game(presets.BLUFF, 4, seed=1), 1, Play(0, "AC", "A"))
    fresh = pickle.loads(pickle.dumps(known))
    known.sample(Random(5), honesty=0.5)
    assert worlds(known, 5, 0.5) == worlds(fresh, 5, 0.5)
    assert worlds(pickle.loads(pickle.dumps(known)), 5, 0.5) == worlds(fresh, 5, 0.5)


@pytest.mark.parametrize(
    ("honesty", "error"),
    [(80, BluffError), (-0.1, BluffError), (float("nan"), BluffError), ("0.8", TypeError)],
)
def test_honesty_is_a_chance(honesty, error):
    known = Knowledge(observe(new_game(presets.BLUFF, 4), 0))
    with pytest.raises(error, match="from 0 to 1"):
        known.sample(Random(1), honesty=honesty)
