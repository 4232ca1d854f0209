"""Challenging, believing and forcing, and what follows a call."""

import pytest

from bluffcore import (
    AfterLoserLeads,
    Believe,
    Believing,
    Called,
    Challenge,
    ContinueToRank,
    Deck,
    DiscardSets,
    Force,
    Forcing,
    GameEnded,
    JokersWild,
    LoserLeads,
    Outcome,
    PileSetAside,
    PileTaken,
    Play,
    PlayContinues,
    Rank,
    RoundEnded,
    SetDiscarded,
    WentOut,
    WinnerLeads,
    parse_cards,
)

from .games import FOUR, after, code, game, happened, refusal, text

TRUTH, LIE = Play(1, "2H", "2"), Play(1, "5H", "2")


def opened(*policies, second):
    """Seat 0 has laid an ace, and seat 1 has made the second claim."""
    return after(game(*policies, hands=FOUR), Play(0, "AS", "A"), second)


def test_a_wrong_challenger_takes_the_whole_pile_and_only_the_claim_is_shown():
    state = opened(second=TRUTH)
    claim = state.table.claim
    state = after(state, Challenge(3))
    assert state.events == (
        Called(3, "challenge", claim, parse_cards("2H"), truthful=True, winner=1, loser=3),
        PileTaken(3, 2),
        RoundEnded(2),
    )
    assert (text(state.hands[3]), state.pile) == ("AS 2H 4C 7C 10C KC", ())


def test_a_caught_liar_takes_the_pile():
    called, taken, _ = after(opened(second=LIE), Challenge(3)).events
    assert (called.truthful, called.winner, called.loser, taken) == (False, 3, 1, PileTaken(1, 2))


@pytest.mark.parametrize(("cards", "truthful"), [("AS JK", True), ("JK", True), ("2S JK", False)])
def test_a_claim_is_true_if_every_card_matches_and_a_joker_always_does(cards, truthful):
    state = game(JokersWild(), hands=["AS 2S JK", "KS"])
    assert after(state, Play(0, cards, "A"), Challenge(1)).events[0].truthful is truthful


@pytest.mark.parametrize("call", [Believe(2), Force(2)])
def test_other_calls_need_their_policy(call):
    assert code(opened(second=TRUTH), call) == "not_in_rules"


def test_believing_the_truth_sends_the_pile_aside_and_the_claimant_loses():
    state = after(opened(Believing(), second=TRUTH), Believe(2))
    called, aside, _ = state.events
    assert (called.kind, text(called.shown), called.truthful) == ("believe", "2H", True)
    assert (called.winner, called.loser, aside, state.pile) == (2, 1, PileSetAside(2), ())


def test_believing_a_lie_takes_the_pile():
    called, taken, _ = after(opened(Believing(), second=LIE), Believe(2)).events
    assert (called.truthful, called.winner, called.loser, taken) == (False, 1, 2, PileTaken(2, 2))


def test_only_the_believed_cards_may_go_aside():
    state = after(opened(Believing(whole_pile=False), second=TRUTH), Believe(2))
    assert state.events[1] == PileSetAside(1)
    assert (text(state.pile), state.table.pile_size, state.table.leading) == ("AS", 1, True)
    assert [claim.number for claim in state.table.claims] == [1]


@pytest.mark.parametrize(
    ("kept", "shown", "loser"),
    [("AS AD JK", "AD", 1), ("2S JK", "JK", 1), ("2S", "", 0)],
)
@pytest.mark.parametrize("laid", ["AC", "9C"])
def test_a_force_asks_for_another_card_and_ignores_those_laid(laid, kept, shown, loser):
    state = game(Forcing(), JokersWild(), hands=[f"{laid} {kept}", "KS"])
    state = after(state, Play(0, laid, "A"), Force(1))
    called, taken, _ = state.events
    assert (called.kind, text(called.shown), called.truthful) == ("force", shown, None)
    assert (called.loser, taken) == (loser, PileTaken(loser, 1))
    assert {*called.shown} <= {*state.hands[0]}


def test_a_final_claim_cannot_be_forced():
    state = after(game(Forcing(), Believing(), hands=["AS", "KS"]), Play(0, "AS", "A"))
    error = refusal(state, Force(1))
    assert error.code == "claim_is_final"
    assert str(error).endswith("challenge it, believe it or let it stand.")


@pytest.mark.parametrize(
    ("lead", "after_truth", "after_lie"),
    [
        (PlayContinues(), 2, 2),
        (WinnerLeads(), 1, 3),
        (LoserLeads(), 3, 1),
        (AfterLoserLeads(), 0, 2),
    ],
)
def test_who_leads_after_seat_3_calls_seat_1(lead, after_truth, after_lie):
    leaders = [after(opened(lead, second=play), Challenge(3)).to_act for play in (TRUTH, LIE)]
    assert leaders == [after_truth, after_lie]


def test_if_the_leader_is_out_the_next_seat_leads():
    state = game(WinnerLeads(), ContinueToRank(), hands=["AS", *FOUR[1:]])
    state = after(state, Play(0, "AS", "A"), Challenge(2))
    assert state.events[2:] == (WentOut(0, 1), RoundEnded(1))


def test_the_taker_discards_every_complete_rank_and_nobody_else_does():
    hands = ["AS 5C 5D 5H 5S", "AC AD AH 2C 2D 2H 2S 3S"]
    state = after(game(DiscardSets(), hands=hands), Play(0, "AS", "A"), Challenge(1))
    assert state.events[1:4] == (
        PileTaken(1, 1),
        SetDiscarded(1, Rank.ACE, parse_cards("AC AD AH AS")),
        SetDiscarded(1, Rank.TWO, parse_cards("2C 2D 2H 2S")),
    )
    assert [text(hand) for hand in state.hands] == ["5C 5D 5H 5S", "3S"]


def test_a_set_is_all_the_decks_copies_and_jokers_are_no_rank():
    deck = Deck(suits="H S", second_pack_from=2)
    hands = ["AS 9S", "AS AH 2H 2H 2S JK JK JK JK"]
    state = after(game(deck, JokersWild(), DiscardSets(), hands=hands), Play(0, "AS", "A"))
    assert happened(after(state, Challenge(1))) == "Called PileTaken RoundEnded"


def test_a_liar_can_go_out_by_discarding():
    state = game(DiscardSets(), hands=["5C 5D 5H 5S", "KS", "KH"])
    state = after(state, Play(0, "5C", "A"), Challenge(1))
    assert happened(state) == "Called PileTaken SetDiscarded WentOut GameEnded"


@pytest.mark.parametrize(
    ("others", "places"), [([], (1, 2)), (["KS"], (1, 2, 3)), (["KS", "KH"], (1, 2, None, None))]
)
def test_two_empty_hands_are_both_placed_the_claimants_first(others, places):
    state = game(DiscardSets(), hands=["AS", "AC AD AH", *others])
    state = after(state, Play(0, "AS", "A"), Challenge(1))
    assert state.events[3:] == (WentOut(0, 1), WentOut(1, 2), GameEnded(Outcome(places)))
