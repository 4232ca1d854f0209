import copy
import pickle
import unicodedata
from collections import Counter

import numpy as np
import pytest

from bluffcore import (
    JOKER,
    BluffError,
    Card,
    Deck,
    InvalidRules,
    JokersWild,
    ParseError,
    Play,
    Rank,
    Rules,
    Suit,
    parse_cards,
)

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
        *("Ten of Hearts", "Ten of Heart", "10 Hearts", "10 of ♥", "ten_of_hearts", "TenOfHearts"),
        *("H-10", "ten-of-hearts", "10 ofhearts", "0H", "'10H'", "\U0001f0ba"),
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
        ("7\u2019s", Rank.SEVEN),
        ("Red Joker", JOKER),
        ("joker_black", JOKER),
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


@pytest.mark.parametrize(
    "typed",
    [
        *("7S+KD", "7S + KD", "7S\u3001KD"),
        *("7S and KD", "['7S', 'KD']", '["7S","KD"]', "7S;KD", "7S KD.", "7sKd", "7S, & KD!"),
        *("7 ♠ K ♦", "♠ 7 ♦K", "seven_of_spades k-d", "**7S** `KD`", "\U0001f0a7\U0001f0ce"),
    ],
)
def test_lists_are_read_as_people_type_them(typed):
    assert text(parse_cards(typed)) == "7S KD"


def test_tens_and_jokers_may_be_run_together_too():
    assert text(parse_cards("10hJKs100c")) == "10H JK 10S 10C"


def test_unicode_has_every_card():
    for point in range(0x1F0A1, 0x1F0E0):
        name = unicodedata.name(chr(point), "KNIGHT").removeprefix("PLAYING CARD ")
        if "KNIGHT" not in name:
            assert Card.parse(chr(point)) is Card.parse(name)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("7S J K", "J"),
        ("7S-9S", "7S-9S"),
        ("A, S", "A"),
        ("AS ace of wands", "ace of wands"),
        ("?", "?"),
    ],
)
def test_a_list_names_the_word_that_is_no_card(typed, word):
    with pytest.raises(ParseError) as caught:
        parse_cards(typed)
    assert (caught.value.code, caught.value.facts) == ("not_a_card", {"text": word})
    assert str(caught.value).isascii()


def test_a_number_from_2_to_10_is_a_rank():
    assert Deck(ranks=[9, 10, "J"]) == Deck(ranks="9 10 J") == Deck(ranks="9, 10 and jacks")
    assert (Play(0, "7S", 7).rank, Card(7, "S").rank, *Deck(ranks=7).ranks) == (Rank.SEVEN,) * 3
    for number in 0, 1, 11, 14:
        with pytest.raises(TypeError, match="only from 2 to 10"):
            Play(0, "7S", number)
    with pytest.raises(ParseError, match="'7-10' is not a rank"):
        Deck(ranks="7-10")


def test_no_value_of_a_mapping_is_dropped():
    assert Play(0, Counter(["7S", "7S", "7H"]), "7") == Play(0, "7S 7S 7H", "7")
    assert Play(0, {"7S": np.True_, "KD": np.False_}, "7") == Play(0, "7S", "7")
    assert Play(0, {"7S": True, "KD": False}, "7") == Play(0, dict.fromkeys(["7S"]), "7")
    for counts, error in ("2", TypeError), (1.5, TypeError), (-1, BluffError), (10**12, BluffError):
        with pytest.raises(error, match="count"):
            Play(0, {"7S": counts}, "7")
    with pytest.raises(InvalidRules, match="twice"):
        Deck(ranks={"A": 2})


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "1S",
        "11H",
        "AX",
        "queens",
        "AS KS",
        "7",
        "AsKs",
        "J K",
        "j-k",
        "1 0 H",
        "7's",
        "7H?",
        "\U0001f0ac",
    ],
)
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
