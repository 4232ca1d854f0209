"""The stock, and what the loser of a call pays."""

import pytest

from bluffcore import (
    Believe,
    Believing,
    Challenge,
    DealEvenly,
    DealWithStock,
    Drew,
    Force,
    Forcing,
    InvalidRules,
    Penalty,
    PileTaken,
    Play,
    RightCallerLeads,
    RoundEnded,
    Rules,
    new_game,
)

from .games import LEAD, after, game, happened, text

LIE = Play(2, "9D", "3")
PLAYS = LEAD, Play(1, "2H", "2"), LIE


def test_what_is_not_dealt_is_the_stock():
    state, even = (new_game(Rules(deal(7)), 4, seed=3) for deal in (DealWithStock, DealEvenly))
    assert (state.hands, tuple(sorted(state.stock))) == (even.hands, even.aside)
    assert (state.table.stock_size, state.aside) == (24, ())
    assert new_game(Rules(DealWithStock(20)), 5).table.stock_size == 2


def test_a_given_stock_is_top_first_and_comes_from_the_deck():
    state = game(stock="QC 2C")
    assert (text(state.stock), state.table.stock_size, len(state.aside)) == ("QC 2C", 2, 38)
    with pytest.raises(InvalidRules, match="the stock have AS 2 times"):
        game(stock="AS")


def test_the_loser_takes_the_last_plays_and_the_rest_stays():
    state = after(game(Penalty(plays=2), pile="QC"), *PLAYS, Challenge(0))
    assert state.events[1:] == (PileTaken(2, 2), RoundEnded(0))
    assert (text(state.hands[2]), text(state.pile)) == ("2H 3D 6D 9D KD", "QC AS")
    assert [claim.number for claim in state.table.claims] == [1]


def test_then_it_draws_as_far_as_the_stock_lasts():
    state = after(game(Penalty(draw=3), stock="QC 2C"), *PLAYS, Challenge(0))
    assert state.events[1:] == (PileTaken(2, 3), Drew(2, 2), RoundEnded(0))


def test_a_loser_may_only_draw():
    state = after(game(Penalty(0, 1), stock="QC 2C"), LEAD, Challenge(1))
    assert state.events[1:] == (Drew(1, 1), RoundEnded(1))
    assert (text(state.pile), text(state.stock)) == ("AS", "2C")


def test_a_loser_who_would_get_nothing_for_an_empty_hand_takes_the_last_play():
    last = Play(0, "4S", "A"), Challenge(1)
    state = after(game(Penalty(0, 3), hands=["4S", "2H"], pile="QC"), *last)
    assert (text(state.hands[0]), text(state.pile), state.outcome) == ("4S", "QC", None)
    state = after(game(Penalty(0, 3), hands=["4S", "2H"], stock="QC"), *last)
    assert (text(state.hands[0]), text(state.pile), state.outcome) == ("QC", "4S", None)


def test_the_penalty_is_paid_only_where_the_pile_would_be_taken():
    state = game(Penalty(0, 1), Believing(), Forcing(), stock="QC")
    assert happened(after(state, LEAD, Believe(1))) == "Called PileSetAside RoundEnded"
    assert after(state, Play(0, "4S", "A"), Believe(1)).events[1] == Drew(1, 1)
    assert after(state, LEAD, Force(1)).events[1] == Drew(0, 1)


@pytest.mark.parametrize("options", [(0, 0), (-1, 1), (1, -1)])
def test_a_penalty_must_cost_something(options):
    with pytest.raises(InvalidRules, match="Penalty: ") as caught:
        Penalty(*options)
    assert caught.value.problems[0].code == "bad_option"


def test_a_right_caller_leads_and_otherwise_the_seat_on_turn():
    state = game(RightCallerLeads())
    assert after(state, Play(0, "4S", "A"), Challenge(2)).table.turn == 2
    assert after(state, LEAD, Challenge(2)).table.turn == 1
