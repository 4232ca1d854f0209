"""Places, resigning and the end of the game."""

import pytest

from bluffcore import (
    Allow,
    Challenge,
    ContinueToRank,
    Expire,
    InSeatOrder,
    NextPlayer,
    Outcome,
    Pass,
    Passing,
    Play,
    Resign,
    Resigned,
    WentOut,
    spectate,
)

from .games import FOUR, LAST_CARD, LEAD, after, code, game, happened, text


def test_an_empty_hand_is_provisional():
    state = after(game(hands=["9S", "KS", "KH"]), Play(0, "9S", "A"))
    assert (state.table.places, state.table.seats_in) == ((None,) * 3, (0, 1, 2))
    state = after(state, Challenge(2))
    assert (state.outcome, text(state.hands[0])) == (None, "9S")


@pytest.mark.parametrize("ending", [[Challenge(2)], [Expire(1)], [Allow(3), Allow(1), Allow(2)]])
def test_the_first_out_wins_and_the_others_have_no_place(ending):
    outcome = after(game(hands=LAST_CARD), LEAD, *ending).outcome
    assert (outcome.places, outcome.winner, outcome.loser) == ((1, None, None, None), 0, None)


def test_at_the_end_the_pile_stays_and_nothing_more_can_be_done():
    state = after(game(hands=LAST_CARD), LEAD, Expire(1))
    table = state.table
    assert (text(state.pile), table.claim, table.leading) == ("AS", None, False)
    assert (table.turn, table.to_act, spectate(state).claimable) == (None, None, ())
    for action in Play(1, "2H", "2"), Resign(1), Expire(1), Challenge(9):
        assert code(state, action) == "game_over"


def test_play_may_go_on_until_a_last_seat_takes_the_place_that_is_left():
    state = game(ContinueToRank(), hands=["AS", "2S 4S", "3S"])
    state = after(state, LEAD, Expire(1))
    assert (state.events[1], state.table.seats_in) == (WentOut(0, 1), (1, 2))
    assert code(state, Resign(0)) == code(state, Challenge(0)) == "seat_is_out"
    state = after(state, Play(1, "2S", "2"), Play(2, "3S", "3"))
    assert state.table.turn == 1
    outcome = after(state, Allow(1)).outcome
    assert (outcome.places, outcome.winner, outcome.loser) == ((1, 3, 2), 0, 1)


def test_resigning_puts_the_hand_aside_and_takes_the_worst_place_left():
    state = after(game(hands=FOUR), Resign(2), Resign(1))
    assert state.events == (Resigned(1, 3),)
    assert (state.table.places, state.table.resigned) == ((None, 3, 4, None), (1, 2))
    assert (state.hands[1], len(state.aside), state.table.turn) == ((), 44, 0)


def test_if_the_leader_resigns_the_next_seat_leads():
    table = after(game(), Resign(0)).table
    assert (table.turn, table.leading) == (1, True)


def test_the_last_seat_in_wins():
    state = after(game(), LEAD, Resign(1), Resign(2))
    assert happened(state) == "Resigned ClaimClosed GameEnded"
    assert state.outcome == Outcome((1, 3, 2))


def test_a_claimant_that_resigns_closes_its_claim_and_gains_nothing_by_it():
    state = after(game(hands=LAST_CARD), LEAD, Resign(0))
    assert happened(state) == "Resigned ClaimClosed"
    assert (state.table.places[0], text(state.pile), state.outcome) == (4, "AS", None)


@pytest.mark.parametrize("callers", [NextPlayer(), InSeatOrder()])
def test_entitlement_is_worked_out_afresh(callers):
    table = after(game(callers), LEAD, Resign(1)).table
    assert (table.turn, table.entitled, table.claim.number) == (2, (2,), 1)


def test_the_claim_closes_when_the_last_undecided_seat_resigns():
    state = after(game(hands=LAST_CARD), LEAD, Allow(1), Allow(3), Resign(2))
    assert happened(state) == "Resigned ClaimClosed WentOut GameEnded"
    assert state.outcome.places == (1, None, 4, None)


def test_a_final_claim_stands_when_the_only_other_seat_resigns():
    state = after(game(hands=["9S", "KS"]), Play(0, "9S", "A"), Resign(1))
    assert happened(state) == "Resigned ClaimClosed WentOut GameEnded"


def test_the_round_ends_if_all_who_remain_have_passed():
    state = after(game(Passing()), LEAD, Pass(1), Resign(2))
    assert happened(state) == "Resigned ClaimClosed PileSetAside RoundEnded"
    assert state.to_act == 0


def test_a_passer_that_resigns_no_longer_counts_as_having_passed():
    state = after(game(Passing(lockout=True), hands=FOUR), LEAD, Pass(1), Resign(1), Pass(2))
    assert (state.table.passed, state.table.locked_out, state.table.turn) == ((2,), (2,), 3)
