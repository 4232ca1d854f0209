"""Which rank is owed."""

import pytest

from bluffcore import (
    AnyRank,
    Ascending,
    Challenge,
    Deck,
    Descending,
    ParseError,
    Play,
    Rank,
    SameRank,
    UpOrDown,
    spectate,
)

from .games import after, code, game, refusal, text


def owed(state):
    return text(spectate(state).claimable)


ANY = "A 2 3 4 5 6 7 8 9 10 J Q K"


@pytest.mark.parametrize(
    ("policy", "first", "claimed", "then"),
    [
        (Ascending(), "A", "A", "2"),
        (Ascending("K"), "K", "K", "A"),
        (Ascending(None), ANY, "9", "10"),
        (Descending(), "A", "A", "K"),
        (Descending(None), ANY, "9", "8"),
        (UpOrDown(), "A", "A", "2 K"),
        (UpOrDown(first="K", repeat=True), "K", "K", "A Q K"),
        (SameRank(), ANY, "9", "9"),
        (AnyRank(), ANY, "9", ANY),
    ],
)
def test_the_first_rank_and_the_next(policy, first, claimed, then):
    state = game(policy)
    assert owed(state) == first
    assert owed(after(state, Play(0, "AS", claimed))) == then


@pytest.mark.parametrize(
    ("policy", "ranks", "then"),
    [
        (Ascending("K"), "6 9 K", "6"),
        (Descending("K"), "6 9 K", "9"),
        (UpOrDown("K"), "6 K", "6"),
        (UpOrDown("K"), "K", "K"),
    ],
)
def test_a_short_deck_cycles_through_its_own_ranks(policy, ranks, then):
    state = game(Deck(ranks=ranks), policy, hands=["KS KH", "KD"])
    assert owed(after(state, Play(0, "KS", "K"))) == then


@pytest.mark.parametrize(
    ("policy", "lead"),
    [
        (Ascending(), "2"),
        (Ascending(restart=True), "A"),
        (Descending(restart=True), "A"),
        (UpOrDown(None, restart=True), ANY),
        (SameRank(), ANY),
    ],
)
def test_the_previous_rank_survives_the_round(policy, lead):
    state = after(game(policy), Play(0, "AS", "A"), Challenge(1))
    assert (state.table.previous_rank, owed(state)) == (Rank.ACE, lead)


def test_restart_leaves_the_rest_of_a_round_alone():
    assert owed(after(game(Ascending(restart=True)), Play(0, "AS", "A"))) == "2"


def test_the_wrong_rank_is_refused_in_words_for_a_player():
    state = after(game(Ascending("5")), Play(0, "AS", "5"), Play(1, "2H", "6"))
    assert str(refusal(state, Play(2, "9D", "9"))) == "Seat 2 must claim 7s, not 9s."


def test_a_rank_that_the_deck_lacks_cannot_be_claimed():
    state = game(Deck(ranks="A 2"), AnyRank(), hands=["AS", "2S"])
    assert code(state, Play(0, "AS", "K")) == "wrong_rank"


def test_a_joker_cannot_be_claimed():
    with pytest.raises(ParseError, match="not a rank"):
        Play(0, "JK", "joker")
