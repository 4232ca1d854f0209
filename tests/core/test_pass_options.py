"""Passing on a lead, passes that end no round, and the last word."""

import pytest

from bluffcore import (
    AnyRank,
    InvalidRules,
    Pass,
    Passed,
    Passing,
    PileSetAside,
    Play,
    Resign,
    RoundEnded,
    SameRank,
    legal_actions,
)

from .games import LEAD, after, game, happened, text


def test_a_leader_may_pass_and_the_next_seat_then_leads():
    state = after(game(Passing(on_lead=True)), Pass(0))
    assert (happened(state), state.table.turn, state.table.leading) == ("Passed", 1, True)


@pytest.mark.parametrize(("advances", "owed"), [(True, "2"), (False, "A")])
def test_a_leaders_pass_uses_up_the_rank_like_any_other(advances, owed):
    state = after(game(Passing(on_lead=True, advances_rank=advances)), Pass(0))
    assert text(legal_actions(state).ranks) == owed


def test_a_leaders_pass_neither_ends_a_round_nor_locks_out():
    state = after(game(Passing(on_lead=True, lockout=True), AnyRank()), Pass(0), Pass(1), Pass(2))
    assert (happened(state), state.table.passed, state.table.locked_out) == ("Passed", (), ())
    assert legal_actions(state).can_play


def test_passes_may_never_end_a_round():
    state = after(game(Passing(ends_round=False), SameRank()), LEAD, Pass(1), Pass(2))
    assert happened(state) == "Passed ClaimClosed"
    state = after(state, Pass(0), Pass(1), Pass(2), Play(0, "4S", "A"))
    assert state.table.pile_size == 2


def test_a_lockout_needs_passes_to_end_the_round():
    with pytest.raises(InvalidRules, match="lockout") as caught:
        Passing(lockout=True, ends_round=False)
    assert caught.value.problems[0].code == "bad_option"


def test_with_the_last_word_the_last_claimant_must_pass_too():
    state = after(game(Passing(last_word=True), SameRank()), LEAD, Pass(1), Pass(2))
    assert (state.table.turn, state.table.leading) == (0, False)
    assert after(state, Play(0, "4S", "A")).table.pile_size == 2
    assert after(state, Pass(0)).events == (Passed(0), PileSetAside(1), RoundEnded(0))


def test_the_last_word_is_lost_with_the_seat():
    state = after(game(Passing(last_word=True)), LEAD, Pass(1), Pass(2), Resign(0))
    assert state.events[-1] == RoundEnded(1)
