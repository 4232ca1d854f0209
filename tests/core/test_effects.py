"""What each effect does, and when it does nothing."""

import pytest

from bluffcore import (
    Allow,
    BluffError,
    Challenge,
    ClaimClosed,
    ContinueToRank,
    Dealt,
    Deck,
    Discarded,
    DiscardSets,
    Drew,
    Expire,
    FlipOne,
    JokersWild,
    LaidFaceUp,
    LoserLeads,
    NoRank,
    Pass,
    Passing,
    Penalty,
    PileSetAside,
    PileTaken,
    Play,
    Rank,
    Resign,
    RoundEnded,
    SameSuit,
    SetDiscarded,
    Sneaking,
    Suit,
    TurnedUp,
    WentOut,
    legal_actions,
    spectate,
)
from bluffcore.effects import Burn, Discard, Draw, Finish, LayFaceUp, Note, Shed, Take, TurnUp

from .games import FOUR, LAST_CARD, LEAD, THREE, after, game, happened, text
from .scripted import wish

STOCK = "QC 2C JC"
TWO_PLAYS = LEAD, Play(1, "2H 5H", "2")


@pytest.mark.parametrize("effect", [Draw(3), Discard(3, "4C"), Shed(3), Take(3)], ids=repr)
def test_an_effect_on_a_seat_that_is_not_in_does_nothing(effect):
    state = after(game(hands=FOUR, stock=STOCK), Resign(3), LEAD)
    assert (wish(state, effect).events, wish(state, effect).table) == ((), state.table)


@pytest.mark.parametrize(
    ("build", "error", "words"),
    [
        (lambda: Draw(0, -1), BluffError, "count must be at least 0"),
        (lambda: Take(0, 0), BluffError, "plays must be at least 1"),
        (lambda: Note("x", 2**53), BluffError, "to be saved"),
        (lambda: Draw(True), TypeError, "seat must be an int"),
        (lambda: Note(1, 1), TypeError, "name must be a str"),
        (lambda: Finish({0: 1, 1: 0}), TypeError, "a number for each seat"),
        (lambda: Finish([0.5, 1]), TypeError, "must be an int"),
    ],
)
def test_a_senseless_effect_is_refused_when_it_is_built(build, error, words):
    with pytest.raises(error, match=words):
        build()


def test_draw_takes_the_top_of_the_stock_as_far_as_it_lasts():
    state = wish(game(stock=STOCK), Draw(1), Draw(0, 0), Draw(2, 5), Draw(0))
    assert state.events == (Drew(1, 1), Drew(2, 2))
    assert (text(state.hands[1]), state.table.stock_size) == ("2H 5H 8H QC KH", 0)


def test_a_seat_that_draws_has_no_final_claim():
    state = wish(after(game(hands=LAST_CARD, stock=STOCK), LEAD), Draw(0))
    assert not state.table.claim.final
    assert after(state, Play(1, "2H", "2")).outcome is None
    assert wish(after(game(hands=LAST_CARD), LEAD), Draw(0)).table.claim.final


def test_discard_needs_all_its_cards():
    state = wish(
        game(), Discard(0, "AS 2H"), Discard(0, "AS AS"), Discard(0, ()), Discard(0, "4S AS")
    )
    assert state.events == (Discarded(0, "AS 4S"),)
    assert (text(state.hands[0]), len(state.aside)) == ("7S KS", 42)


def test_shed_discards_each_complete_rank_and_no_joker():
    hands = ["2H 2S 3S KH KS JK JK", "3H"]
    state = wish(game(Deck(suits="H S"), JokersWild(), hands=hands), Shed(0), Shed(1))
    assert state.events == (SetDiscarded(0, "2", "2H 2S"), SetDiscarded(0, "K", "KH KS"))
    assert text(state.hands[0]) == "3S JK JK"


@pytest.mark.parametrize("effect", [Discard(1, "2H"), Shed(1)], ids=repr)
def test_a_hand_that_is_emptied_is_placed(effect):
    state = game(Deck(suits="H"), ContinueToRank(), hands=["AH 4H", "2H", "3H"])
    assert wish(state, effect).events[1:] == (WentOut(1, 1),)


def test_but_its_own_open_claim_becomes_final_instead():
    state = wish(after(game(), Play(0, "4S", "A")), Discard(0, "AS 7S KS"))
    assert (happened(state), state.table.claim.final) == ("Discarded", True)
    assert after(state, Challenge(1)).outcome is None
    assert after(state, Allow(1), Allow(2)).outcome.winner == 0


@pytest.mark.parametrize(
    ("plays", "left"), [(1, "QC JC AS"), (2, "QC JC"), (3, ""), (9, ""), (None, "")]
)
def test_take_counts_the_cards_under_the_first_play_as_one_more(plays, left):
    state = wish(after(game(pile="QC JC"), *TWO_PLAYS), Take(0, plays))
    assert happened(state) == "ClaimClosed PileTaken RoundEnded"
    assert (text(state.pile), len(state.hands[0])) == (left, 8 - len(left.split()))


def test_discard_sets_applies_to_a_take():
    state = game(Deck(suits="H S"), DiscardSets(), hands=["AS 4S", "AH 5H"])
    assert SetDiscarded(1, "A", "AH AS") in wish(after(state, LEAD), Take(1)).events


def test_burn_sets_the_pile_aside():
    state = wish(after(game(), *TWO_PLAYS), Burn())
    assert state.events[1:] == (PileSetAside(3), RoundEnded(2))


def test_take_and_burn_do_nothing_to_an_empty_pile():
    assert wish(game(), Take(1), Burn(leader=2)).events == ()
    assert wish(game(pile="QC"), Burn(leader=2)).events == (PileSetAside(1), RoundEnded(2))


def test_a_leader_that_has_left_hands_the_lead_on():
    state = after(game(ContinueToRank(), hands=LAST_CARD), LEAD)
    assert wish(state, Take(2, leader=3)).table.turn == 3
    assert wish(state, Burn(leader=0)).events[-2:] == (WentOut(0, 1), RoundEnded(1))


def test_empty_hands_are_placed_once_the_cards_have_moved_and_the_claimants_first():
    state = game(Deck(suits="H S"), DiscardSets(), hands=["AH", "4S", "AS"], dealer=1)
    state = after(state, Play(2, "AS", "A"))
    assert wish(state, Take(2)).outcome is None
    assert wish(state, Take(0)).outcome.places == (2, 3, 1)


def test_a_true_claim_that_is_turned_up_closes():
    state = wish(after(game(), LEAD), TurnUp(), TurnUp())
    claim = state.table.claims[0]
    assert state.events == (TurnedUp(claim, "AS", True), ClaimClosed(claim))
    assert (state.table.pile_size, state.table.leading) == (1, False)


def test_a_liar_that_is_turned_up_pays_and_the_seat_on_turn_leads():
    state = wish(after(game(LoserLeads(), FlipOne()), *TWO_PLAYS), TurnUp())
    assert (text(state.events[0].shown), state.events[0].truthful) == ("2H 5H", False)
    assert state.events[1:] == (PileTaken(1, 3), RoundEnded(2))
    state = wish(after(game(Penalty(1, 1), stock=STOCK), *TWO_PLAYS), TurnUp())
    assert state.events[1:] == (PileTaken(1, 2), Drew(1, 1), RoundEnded(2))


def test_a_liar_can_go_out_by_the_sets_that_it_takes():
    state = game(Deck(suits="H S"), DiscardSets(), hands=["4S 4H", "5H"])
    assert wish(after(state, Play(0, "4S", "A")), TurnUp()).outcome.winner == 0


def test_a_card_laid_face_up_leads_the_round():
    state = wish(game(), LayFaceUp("8H"))
    table = state.table
    assert (state.events, text(state.pile)) == ((LaidFaceUp(1, "8H"),), "8H")
    assert (table.turn, table.leading, table.claims, table.previous_suit) == (2, False, (), None)
    assert legal_actions(state).ranks == (Rank.NINE,)


def test_it_gives_only_what_these_rules_claim():
    table = wish(game(NoRank(), SameSuit()), LayFaceUp("8H")).table
    assert (table.previous_rank, table.previous_suit) == (None, Suit.HEARTS)


def test_it_comes_from_the_first_seat_from_the_one_on_turn_that_holds_it_and_another():
    state = game(Deck(3), hands=["8H 2S", "8H", "3D 4D", "8H 5C"], dealer=0)
    assert wish(state, LayFaceUp("8H")).events == (LaidFaceUp(3, "8H"),)
    assert wish(state, LayFaceUp("9H")).events == ()


def test_or_from_the_top_of_the_stock():
    state = wish(game(stock=STOCK), LayFaceUp())
    assert (state.events, state.table.turn) == ((LaidFaceUp(None, "QC"),), 0)
    assert wish(game(), LayFaceUp()).events == ()


def test_a_joker_laid_face_up_leads_nothing():
    table = wish(game(JokersWild(), stock="JK"), LayFaceUp()).table
    assert (table.leading, table.previous_rank, table.pile_size) == (True, None, 1)


def test_a_card_is_laid_face_up_only_before_a_lead_with_no_claim_in_the_pile():
    assert len(wish(game(stock=STOCK), LayFaceUp(), LayFaceUp()).events) == 1
    kept = after(game(Passing(keep_pile=True), stock=STOCK), LEAD, Pass(1), Pass(2))
    assert kept.table.leading
    assert wish(kept, LayFaceUp()).events == ()


def test_every_seat_must_pass_to_end_a_face_up_round_and_the_seat_on_turn_leads():
    state = after(wish(game(Passing()), LayFaceUp("AS")), Pass(1), Pass(2))
    assert (state.table.turn, state.table.leading) == (0, False)
    assert after(state, Pass(0)).events[1:] == (PileSetAside(1), RoundEnded(1))


def test_notes_are_public_numbers_for_the_table_or_any_seat():
    start = after(game(hands=FOUR), Resign(3))
    state = wish(start, Note("x", 1), Note("x", 5, seat=3), Note("y", 7, seat=0), Note("x", -2))
    table = spectate(state).table
    assert [table.note("x"), table.note("x", 3), table.note("x", 0), table.note("y")] == [
        -2,
        5,
        0,
        0,
    ]
    assert state.events == ()
    assert wish(start, Note("x", 1), Note("x", 0)).table == start.table


def test_finish_ranks_by_cards_held_with_ties_clockwise_from_the_seat_on_turn():
    state = wish(after(game(), LEAD), Finish(), Draw(0))
    assert (happened(state), state.outcome.places) == ("ClaimClosed GameEnded", (1, 2, 3))
    assert wish(game(dealer=0), Finish()).outcome.places == (3, 1, 2)


def test_finish_counts_the_cards_really_held():
    state = after(game(Sneaking(2)), Play(0, "AS 4S", "A"), Play(1, "2H 5H 8H", "2", 1))
    assert wish(state, Finish()).outcome.places == (2, 1, 3)


def test_finish_gives_the_best_places_left_by_score_and_nobody_goes_out():
    state = after(game(ContinueToRank(), hands=[*LAST_CARD, "QC"]), LEAD, Expire(1), Resign(2))
    assert wish(state, Finish([9, 4, -9, -1, 0])).outcome.places == (1, 4, 5, 2, 3)
    state = wish(after(game(hands=LAST_CARD), LEAD), Finish([1, 0, 0, 0]))
    assert (happened(state), state.outcome.loser) == ("ClaimClosed GameEnded", 0)


def test_public_sizes_follow_effects_but_a_sneaked_card_counts_only_when_the_round_ends():
    hands = ["AS AH 4S 7S", "2H 5H"]
    state = after(game(Sneaking(), hands=hands, stock=STOCK), Play(0, "AS AH", "A", 1))
    assert wish(state, Discard(0, "4S 7S")).table.hand_sizes == (0, 2)
    state = wish(state, Draw(0, 2), Discard(0, "4S"), TurnUp())
    assert (state.table.hand_sizes, state.table.pile_size) == ((4, 2), 1)
    assert wish(state, Burn()).table.hand_sizes == (3, 2)


def test_if_the_seat_on_turn_goes_out_the_next_is_on_turn():
    state = game(ContinueToRank(), hands=LAST_CARD)
    assert wish(state, Discard(0, "AS")).table.turn == 1


def test_a_claim_closes_and_a_round_ends_when_the_last_seat_to_answer_goes_out():
    state = after(game(Passing(), ContinueToRank()), LEAD, Pass(1))
    state = wish(state, Discard(2, THREE[2]))
    assert happened(state) == "Discarded WentOut ClaimClosed PileSetAside RoundEnded"


def test_when_a_placing_ends_the_game_an_open_claim_closes_first():
    state = wish(after(game(), LEAD), Discard(2, THREE[2]))
    assert happened(state) == "Discarded WentOut ClaimClosed GameEnded"
    state = wish(after(game(hands=LAST_CARD), LEAD), Discard(2, THREE[2]))
    assert happened(state) == "Discarded WentOut ClaimClosed WentOut GameEnded"
    assert state.outcome.places == (2, None, 1, None)


def test_the_new_events_print_as_sentences():
    state = wish(game(stock=STOCK), LayFaceUp(), Burn(), LayFaceUp("AS"), Draw(1), Discard(1, "2H"))
    assert [str(event) for event in state.events if type(event) is not RoundEnded] == [
        "QC is turned up from the stock.",
        "1 card from the pile goes aside.",
        "Seat 0 lays AS face up.",
        "Seat 1 draws 1 card.",
        "Seat 1 discards 2H.",
    ]
    turned = wish(after(game(), LEAD), TurnUp()).events[0]
    assert (str(Dealt()), str(turned)) == (
        "The cards are dealt.",
        "Seat 0 turns up AS for one ace: true.",
    )
