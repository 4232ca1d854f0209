"""Passing, and rounds that end without a call."""

import pytest

from bluffcore import (
    Ascending,
    Challenge,
    ContinueToRank,
    InSeatOrder,
    NextPlayer,
    Pass,
    Passed,
    Passing,
    PileSetAside,
    Play,
    Rank,
    RoundEnded,
    SameRank,
    UpOrDown,
    legal_actions,
    parse_cards,
    spectate,
)

from .games import FOUR, LEAD, after, code, game, happened, text


def test_a_pass_needs_the_policy():
    assert code(after(game(), LEAD), Pass(1)) == "not_in_rules"


def test_a_pass_is_never_a_lead_and_waits_for_its_turn():
    state = game(Passing())
    assert code(state, Pass(0)) == "must_lead"
    assert code(after(state, LEAD), Pass(2)) == "not_your_turn"


def test_the_passer_lets_the_claim_stand_and_the_others_may_still_call():
    state = after(game(Passing()), LEAD, Pass(1))
    assert state.events == (Passed(1),)
    assert (state.table.turn, state.table.passed, state.table.entitled) == (2, (1,), (2,))
    assert code(state, Challenge(1)) == "not_entitled"


def test_a_pass_may_close_the_claim_before_it_takes_effect():
    state = after(game(Passing(closes_claim=True)), LEAD, Pass(1))
    assert happened(state) == "ClaimClosed Passed"
    assert code(state, Challenge(2)) == "no_claim"


@pytest.mark.parametrize(
    ("ranks", "advances", "previous"),
    [(Ascending(), True, "2"), (Ascending(), False, "A"), (UpOrDown(), True, "A")],
)
def test_a_pass_uses_up_the_rank_if_just_one_was_owed(ranks, advances, previous):
    state = after(game(ranks, Passing(advances_rank=advances)), LEAD, Pass(1))
    assert str(state.table.previous_rank) == previous


def test_the_pass_that_ends_the_round_uses_up_its_rank_too():
    state = after(game(Passing()), LEAD, Pass(1), Pass(2))
    assert spectate(state).claimable == (Rank.FOUR,)


def test_when_all_the_others_pass_the_pile_goes_aside_and_the_claimant_leads():
    state = after(game(Passing()), LEAD, Play(1, "2H", "2"), Pass(2), Pass(0))
    assert happened(state) == "Passed ClaimClosed PileSetAside RoundEnded"
    assert state.events[2:] == (PileSetAside(2), RoundEnded(1))
    assert (state.pile, state.table.claims, state.table.passed) == ((), (), ())
    assert {*parse_cards("AS 2H")} <= {*state.aside}
    assert (state.table.leading, state.to_act) == (True, 1)


def test_the_pile_may_stay_with_its_claims():
    state = after(game(Passing(keep_pile=True)), LEAD, Pass(1), Pass(2))
    assert happened(state) == "Passed ClaimClosed RoundEnded"
    assert (text(state.pile), len(state.table.claims), state.table.claim) == ("AS", 1, None)


def test_a_play_starts_the_count_of_passes_again_and_a_passer_may_play_later():
    state = after(game(SameRank(), Passing()), LEAD, Pass(1), Play(2, "3D", "A"), Pass(0))
    assert state.table.passed == (0,)
    assert after(state, Play(1, "2H", "A")).table.pile_size == 3


def test_a_locked_out_seat_keeps_its_turn_to_pass_or_call_until_the_round_ends():
    state = game(Passing(lockout=True), NextPlayer())
    state = after(state, LEAD, Pass(1), Play(2, "3D", "3"), Play(0, "4S", "4"))
    assert (state.table.turn, state.table.locked_out) == (1, (1,))
    assert code(state, Play(1, "5H", "5")) == "locked_out"
    assert list(legal_actions(state)) == [Pass(1), Challenge(1, 3)]
    assert after(state, Pass(1)).table.previous_rank == Rank.FIVE
    assert after(state, Challenge(1), Play(1, "5H", "5")).table.locked_out == ()


def test_if_the_last_claimant_is_out_everybody_passes_and_the_next_seat_leads():
    state = game(Passing(), NextPlayer(), ContinueToRank(), hands=["AS", *FOUR[1:]])
    state = after(state, LEAD, Pass(1))
    assert happened(state) == "ClaimClosed WentOut Passed"
    state = after(state, Pass(2), Pass(3))
    assert state.events == (Passed(3), PileSetAside(1), RoundEnded(1))


def test_a_pass_waits_for_a_claim_that_holds_up_play():
    assert code(after(game(Passing(), InSeatOrder()), LEAD), Pass(1)) == "claim_pending"
