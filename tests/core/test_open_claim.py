"""Who may answer a claim, who is to act, and when the claim closes."""

import pytest

from bluffcore import (
    Allow,
    Allowed,
    Anyone,
    Challenge,
    ContinueToRank,
    Expire,
    InSeatOrder,
    NextPlayer,
    Pass,
    Passing,
    Play,
    Rank,
    legal_actions,
)

from .games import FOUR, LAST_CARD, LEAD, after, code, game, happened


@pytest.mark.parametrize(
    ("callers", "hands", "entitled", "to_act", "holds_up"),
    [
        (Anyone(), FOUR, (1, 2, 3), 2, False),
        (Anyone(), LAST_CARD, (1, 2, 3), 1, True),
        (Anyone(wait=True), FOUR, (1, 2, 3), 1, True),
        (InSeatOrder(), FOUR, (1,), 1, True),
        (NextPlayer(), FOUR, (1,), 1, False),
        (NextPlayer(), LAST_CARD, (1,), 1, False),
    ],
)
def test_who_is_entitled_and_whether_play_waits(callers, hands, entitled, to_act, holds_up):
    state = after(game(callers, hands=hands), LEAD)
    table = state.table
    assert (table.turn, table.undecided) == (1, (1, 2, 3))
    assert (table.entitled, table.to_act) == (entitled, to_act)
    if holds_up:
        assert code(state, Play(1, "2H", "2")) == "claim_pending"
    else:
        assert Play(1, "2H", "2") in legal_actions(state, 1)


def test_seats_are_listed_clockwise_from_the_claimant():
    table = after(game(hands=FOUR, dealer=1), Play(2, "3D", "A")).table
    assert table.undecided == table.entitled == (3, 0, 1)


def test_the_others_are_asked_before_a_seat_on_turn_that_is_free_to_move():
    state = after(game(hands=FOUR), LEAD, Allow(2))
    assert state.events == (Allowed(2, state.table.claim),)
    assert state.to_act == 3
    state = after(state, Allow(3))
    assert (state.to_act, state.table.entitled) == (1, (1,))


def test_the_seat_on_turn_declines_by_moving():
    state = after(game(), LEAD)
    assert code(state, Allow(1)) == "not_entitled"
    assert happened(after(state, Play(1, "2H", "2"))) == "ClaimClosed Played"


def test_the_seat_on_turn_may_allow_a_final_claim():
    state = after(game(NextPlayer(), hands=LAST_CARD), LEAD, Allow(1))
    assert happened(state) == "Allowed ClaimClosed WentOut GameEnded"


def test_in_seat_order_each_is_asked_in_turn_and_the_last_allow_closes_the_claim():
    state = after(game(InSeatOrder()), LEAD)
    assert code(state, Challenge(2)) == "not_entitled"
    state = after(state, Allow(1))
    assert state.table.entitled == (2,)
    state = after(state, Allow(2))
    assert (happened(state), state.table.claim, state.to_act) == ("Allowed ClaimClosed", None, 1)


def test_the_right_to_call_moves_with_the_turn():
    state = after(game(NextPlayer(), Passing(), hands=FOUR), LEAD, Pass(1))
    assert state.table.entitled == (2,)
    assert code(state, Challenge(3)) == "not_entitled"


def test_a_seat_that_let_it_stand_and_the_claimant_cannot_call():
    state = after(game(), LEAD, Allow(2))
    assert code(state, Challenge(2)) == code(state, Challenge(0)) == "not_entitled"


def test_a_pass_closes_the_claim_if_nobody_is_left_to_call():
    state = after(game(Passing()), LEAD, Allow(2), Pass(1))
    assert (happened(state), state.to_act) == ("Passed ClaimClosed", 2)


def test_the_first_call_is_the_one_that_counts():
    state = after(game(), LEAD, Challenge(2, 1))
    assert code(state, Challenge(1, 1)) == "stale_claim"
    assert code(state, Challenge(1)) == "no_claim"


def test_a_late_call_cannot_hit_the_next_claim():
    state = after(game(), LEAD, Play(1, "5H", "2"))
    assert code(state, Challenge(2, 1)) == code(state, Allow(0, 1)) == "stale_claim"
    assert after(state, Challenge(2, 2)).events[0].claim.seat == 1


def test_the_hosts_timer_closes_only_the_claim_that_it_names():
    state = after(game(Anyone(wait=True)), LEAD)
    assert code(state, Expire(2)) == "stale_claim"
    state = after(state, Expire(1))
    assert (happened(state), state.to_act, state.table.undecided) == ("ClaimClosed", 1, ())
    assert code(state, Expire(1)) == "stale_claim"


@pytest.mark.parametrize("move", [Play(1, "2H", "2"), Pass(1)])
def test_a_move_that_ends_the_game_by_closing_a_final_claim_is_not_made(move):
    state = after(game(NextPlayer(), Passing(), hands=LAST_CARD), LEAD)
    over = after(state, move)
    assert happened(over) == "ClaimClosed WentOut GameEnded"
    assert (over.hands, over.pile, over.table.previous_rank) == (state.hands, state.pile, Rank.ACE)


def test_such_a_move_must_still_be_legal():
    state = after(game(NextPlayer(), hands=LAST_CARD), LEAD)
    assert code(state, Play(1, "2H", "9")) == "wrong_rank"


def test_if_the_game_goes_on_the_move_follows_the_placing():
    state = game(NextPlayer(), ContinueToRank(), hands=LAST_CARD)
    state = after(state, LEAD, Play(1, "2H", "2"))
    assert (happened(state), state.table.undecided) == ("ClaimClosed WentOut Played", (2, 3))
