"""Which cards make a claim true: jokers, wild ranks and rules of one's own."""

import attrs
import pytest

from bluffcore import (
    JOKER,
    AnyRank,
    AnySuit,
    Ascending,
    Card,
    Challenge,
    Deck,
    Force,
    Forcing,
    InvalidRules,
    JokersWild,
    NoRank,
    OddJoker,
    Play,
    Rank,
    Rules,
    Suit,
    WildRanks,
    legal_actions,
)
from bluffcore.policies import MatchRule

from .games import after, game, text


def verdict(state, cards, rank, **suit):
    return after(state, Play(0, cards, rank, **suit), Challenge(1)).events[0].truthful


def faces(cards):
    return text(sorted(cards))


@attrs.frozen
class RedIsWild(MatchRule):
    def matches(self, card, rank, suit):
        return card.suit in (Suit.HEARTS, Suit.DIAMONDS) or super().matches(card, rank, suit)


@attrs.frozen
class Answering(MatchRule):
    answer: object

    def matches(self, card, rank, suit):
        return self.answer


def test_matching_gives_the_faces_of_the_deck_that_make_a_claim_true():
    assert faces(Rules().matching("7")) == "7C 7D 7H 7S"
    assert faces(Rules(Deck(2, suits="H"), JokersWild()).matching(Rank.SEVEN)) == "7H JK"
    assert faces(Rules(JokersWild(), AnySuit()).matching("7", "hearts")) == "7H JK"
    assert faces(Rules(Deck(ranks="A 2"), NoRank(), AnySuit()).matching(None, "S")) == "AS 2S"
    assert type(Rules().matching("7")) is frozenset


def test_wild_ranks_match_every_claim():
    state = game(WildRanks(), hands=["AS 2S 3S 4S", "5H"])
    assert verdict(state, "AS 2S", "A")
    assert not verdict(state, "2S 3S", "A")
    assert verdict(game(WildRanks("4 7"), AnySuit()), "4S 7S", "A", suit="H")
    assert not Card.parse("2S").matches("A")  # a card knows no rules


def test_a_rule_of_ones_own_can_build_on_the_usual_one():
    state = game(RedIsWild(), JokersWild(), hands=["AS 9H JK 4S", "5H"])
    assert verdict(state, "AS 9H JK", "A")
    assert not verdict(state, "4S", "A")


def test_there_is_one_odd_joker_in_all_and_it_matches_nothing():
    assert Rules(Deck(3), OddJoker()).cards(4).count(JOKER) == 1
    assert not verdict(game(OddJoker(), hands=["AS JK", "5H"]), "JK", "A")
    assert JOKER not in Rules(OddJoker(), Answering(True)).matching("A")


def test_a_force_shows_the_lowest_card_that_matches():
    state = game(Forcing(), WildRanks(), AnyRank(), hands=["2S 7C 7H 9S", "5H"])
    assert text(after(state, Play(0, "9S", "7"), Force(1)).events[0].shown) == "2S"


def test_the_default_play_spends_wild_cards_last():
    state = game(WildRanks(), Ascending("7"), hands=["2S 7H 9S", "5H"])
    assert legal_actions(state).default() == Play(0, "7H", "7")


def test_a_match_rule_must_answer_true_or_false():
    with pytest.raises(InvalidRules, match=r"Answering\.matches returned None"):
        verdict(game(Answering(None)), "AS", "A")


@pytest.mark.parametrize("ranks", ["", "2 2"])
def test_wild_ranks_are_each_named_once(ranks):
    with pytest.raises(InvalidRules, match="WildRanks: ranks"):
        WildRanks(ranks)
