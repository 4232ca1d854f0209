"""The deck, the deal and who starts."""

import random
from collections import Counter

import pytest

from bluffcore import (
    JOKER,
    Challenge,
    DealAll,
    DealEvenly,
    Deck,
    HolderOf,
    InvalidRules,
    JokersWild,
    PileTaken,
    Play,
    Rules,
    new_game,
)

from .games import after, game, text


def sizes(state):
    return state.table.hand_sizes


def test_the_deck_is_one_full_pack():
    deck = Rules().cards(4)
    assert len(deck) == len(set(deck)) == 52
    assert deck == tuple(sorted(deck))


def test_a_short_deck_in_several_packs():
    deck = Rules(Deck(2, ranks="K A", suits="S")).cards(2)
    assert text(deck) == "AS AS KS KS"


@pytest.mark.parametrize(("packs", "players", "cards"), [(1, 5, 52), (1, 6, 104), (3, 6, 156)])
def test_a_crowd_gets_a_second_pack_only_if_there_is_one(packs, players, cards):
    assert len(Rules(Deck(packs, second_pack_from=6)).cards(players)) == cards


def test_each_pack_brings_its_jokers():
    rules = Rules(Deck(second_pack_from=6), JokersWild(3))
    assert [rules.cards(players).count(JOKER) for players in (5, 6)] == [3, 6]


def test_cards_go_out_from_the_left_of_the_last_seat():
    state = new_game(Rules(), 5, seed=1)
    assert sizes(state) == (11, 11, 10, 10, 10)
    assert state.to_act == 0


def test_another_dealer_turns_the_whole_deal():
    usual, turned = new_game(Rules(), 5, seed=1), new_game(Rules(), 5, seed=1, dealer=2)
    assert turned.hands == usual.hands[2:] + usual.hands[:2]
    assert turned.to_act == 3


def test_hidden_cards_go_aside_first():
    state = new_game(Rules(DealAll(hidden=3)), 4, seed=1)
    assert (sizes(state), len(state.aside), state.pile) == ((13, 12, 12, 12), 3, ())


@pytest.mark.parametrize(("size", "each"), [(None, 10), (7, 7), (30, 10)])
def test_an_even_deal_gives_as_many_as_go_round(size, each):
    state = new_game(Rules(DealEvenly(size)), 5, seed=1)
    assert (sizes(state), len(state.aside), state.pile) == ((each,) * 5, 52 - 5 * each, ())


def test_the_rest_may_start_the_pile_and_goes_to_the_first_loser():
    state = new_game(Rules(DealEvenly(rest_to_pile=True)), 5, seed=1)
    assert (state.table.pile_size, len(state.pile), state.aside) == (2, 2, ())
    state = after(state, Play(0, state.hands[0][-1], "A"), Challenge(1))
    assert state.events[1] == PileTaken(0, 3)


def test_the_holder_starts_and_need_not_play_the_card():
    state = game(HolderOf("KD"))
    assert state.to_act == 2
    assert after(state, Play(2, "3D", "A")).table.turn == 0


def test_of_two_holders_the_first_from_the_dealers_left_starts():
    hands = ["AS", "2S", "AS"]
    assert game(Deck(2), HolderOf("AS"), hands=hands).to_act == 0
    assert game(Deck(2), HolderOf("AS"), hands=hands, dealer=0).to_act == 2


def test_without_a_holder_the_dealers_left_starts():
    assert game(HolderOf("QC"), dealer=0).to_act == 1


def test_given_hands_are_sorted_and_the_rest_goes_aside():
    state = game(Deck(ranks="A 2"), JokersWild(1), hands=["JK 2C AS AH", "AC"], pile="2S 2D")
    assert [text(cards) for cards in (*state.hands, state.pile, state.aside)] == [
        *("AH AS 2C JK", "AC", "2S 2D", "AD 2H")
    ]


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"hands": ["AS", ""]}, "too_few_cards", "Seat 1 has no card"),
        ({"hands": ["AS", "AS"]}, "not_in_deck", "AS 2 times, but the deck has it 1 time"),
        ({"hands": ["AS", "JK"]}, "not_in_deck", "JK"),
        ({"hands": ["AS", "2S"], "pile": "2S"}, "not_in_deck", "2S"),
        ({"hands": ["AS"]}, "player_count", "2 to 10 players, not 1"),
        ({"dealer": 3}, "bad_option", "0 to 2, not 3"),
        ({"dealer": -1}, "bad_option", "0 to 2, not -1"),
    ],
)
def test_a_bad_start_is_refused(options, code, words):
    with pytest.raises(InvalidRules, match=words) as caught:
        game(**options)
    assert [problem.code for problem in caught.value.problems] == [code]


@pytest.mark.parametrize(
    ("seed", "hand"),
    [
        (0, "AC AD AH 2S 3S 4H 5H 6S 7S 8C JC QC QS"),
        (1, "AC AD 2C 2D 3C 3D 3S 5C 9C 10S QD QH KS"),
        (-1, "AS 3H 4S 5C 5H 5S 6C 7S 8S 10C 10S JD KH"),
        (2**100, "2S 3C 3D 4D 5C 5S 7H 8H 10C JH KC KD KS"),
    ],
)
def test_a_seed_gives_the_same_deal_for_ever(seed, hand):
    assert text(new_game(Rules(), 4, seed=seed).hands[0]) == hand


def test_a_seed_pins_every_part_of_a_larger_deal():
    rules = Rules(Deck(2, ranks="A 2 3"), JokersWild(), DealEvenly(4, rest_to_pile=True))
    state = new_game(rules, 5, seed=7, dealer=1)
    assert [text(cards) for cards in (*state.hands, state.pile)] == [
        "2H 3C 3D 3H",
        "AC AH 2C JK",
        "AD AS 2S JK",
        "2D 2D 2S JK",
        "2C 2H 3D JK",
        "AD 3S AH AC 3S AS 3H 3C",
    ]


def test_without_a_seed_deals_differ_whatever_the_global_generator_does():
    deals = set()
    for _ in range(3):
        random.seed(1)
        before = random.getstate()
        deals.add(new_game(Rules(), 4).hands)
        assert random.getstate() == before
    assert len(deals) == 3


def test_every_order_of_the_cards_is_about_as_likely():
    rules = Rules(Deck(ranks="A", suits="C D H"))
    deals = Counter(new_game(rules, 3, seed=seed).hands for seed in range(3000))
    assert len(deals) == 6
    assert all(430 < times < 570 for times in deals.values())
