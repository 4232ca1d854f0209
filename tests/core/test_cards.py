import copy
import pickle

import pytest

from bluffcore import JOKER, Card, JokersWild, ParseError, Rank, Rules, Suit, parse_cards

from .games import text

TEN_OF_HEARTS = Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize(
    "typed",
    [
        "10H",
        "10h",
        "Th",
        "10♥",
        "♥️10",
        "10♥\ufe0e",
        "♡T",
        "\uff34\uff28",
        "h10",
        " 10 ♥ ",
        "Ten of Hearts",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert Card.parse(typed) is TEN_OF_HEARTS


def test_everything_reads_back_as_it_prints():
    for value in (*Rules(JokersWild()).cards(2), *Rank, *Suit):
        assert type(value).parse(str(value)) is eval(repr(value)) is value


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("queens", Rank.QUEEN),
        ("Sixes", Rank.SIX),
        ("7's", Rank.SEVEN),
        ("t", Rank.TEN),
        ("spades", Suit.SPADES),
        ("♦️", Suit.DIAMONDS),
        ("Joker", JOKER),
    ],
)
def test_words_will_do(typed, value):
    assert type(value).parse(typed) is value


def test_a_list_keeps_its_order_and_takes_spaces_or_commas():
    assert text(parse_cards(" kd,as,\tjoker  2 of clubs\n")) == "KD AS JK 2C"
    assert parse_cards("") == ()


@pytest.mark.parametrize("typed", ["", "1S", "11H", "AX", "queens", "AS KS", "7"])
def test_what_is_no_card_is_refused(typed):
    with pytest.raises(ParseError, match=r"is not a card\. Write one like AS"):
        Card.parse(typed)


def test_bad_text_is_quoted_short_and_harmless():
    with pytest.raises(ParseError) as caught:
        parse_cards("AS \x1b[2J" + "x" * 1000)
    assert "\x1b" not in str(caught.value)
    assert len(str(caught.value)) < 120


def test_text_past_the_limit_is_refused():
    with pytest.raises(ParseError, match="100,000"):
        parse_cards("AS " * 40_000)


def test_cards_sort_by_rank_then_suit_with_jokers_last():
    assert text(sorted(parse_cards("JK KC 2S AS 2D 10C"))) == "AS 2D 2S 10C KC JK"
    assert sorted(Suit) == [Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES]
    assert (Rank.ACE, Rank.KING) == (1, 13)


def test_a_card_matches_its_rank_and_a_joker_any():
    assert [rank for rank in Rank if TEN_OF_HEARTS.matches(rank)] == [Rank.TEN]
    assert all(JOKER.matches(rank) for rank in Rank)
    assert (JOKER.rank, JOKER.suit) == (None, None)


def test_a_face_is_one_object_however_it_is_made():
    for card in TEN_OF_HEARTS, JOKER:
        assert Card(card.rank, card.suit) is card
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    assert Card("10", "h") is TEN_OF_HEARTS


def test_ranks_and_cards_format_as_they_print():
    assert f"{Rank.KING}|{Rank.KING:>2}|{JOKER:>3}" == "K| K| JK"
    assert f"{Rank.KING:d}|{Rank.ACE:02d}" == "13|01"
