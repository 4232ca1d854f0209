from collections import Counter
from itertools import islice
from random import Random

import pytest

from bluffcore import (
    Allow,
    AnyRank,
    Ascending,
    Believe,
    Believing,
    CardLimit,
    Challenge,
    Deck,
    Expire,
    IllegalAction,
    JokersWild,
    NextPlayer,
    Pass,
    Passing,
    Play,
    Rank,
    Resign,
    Rules,
    Sneaking,
    UpOrDown,
    from_hands,
    legal_actions,
    new_game,
    observe,
    presets,
    spectate,
)

from .games import LEAD, after, game


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (presets.I_DOUBT_IT, 2**13 - 1),
        (presets.BLUFF, 13 * (13 + 78 + 286 + 715)),
        (presets.MOGELN | Sneaking(2), 13 + 78 + 286),
    ],
)
def test_the_number_of_opening_plays(rules, size):
    legal = legal_actions(new_game(rules, 4, seed=1))
    assert legal.size() == len(set(legal)) == size


def test_equal_cards_give_each_play_once():
    legal = legal_actions(game(Deck(2), hands=["AS AS 2S", "KS"]))
    assert list(legal) == [
        Play(0, cards, "A") for cards in ("AS", "2S", "AS AS", "AS 2S", "AS AS 2S")
    ]


def test_a_huge_hand_is_never_listed():
    rules = Rules(Deck(10))
    hand = [card for card in rules.cards(2) if card.rank != Rank.KING]
    legal = legal_actions(from_hands(rules, [hand, "KS"]))
    assert legal.size() == 11**48 - 1
    assert Play(0, hand, "A") in legal
    assert legal.sample(Random(1)) in legal
    assert len(set(islice(legal, 100))) == 100


def test_the_summary_for_buttons():
    state = game(UpOrDown(), CardLimit(2, 3), Sneaking(), Passing(), Believing())
    state = after(state, Play(0, "AS 4S", "A"))

    def buttons(seat):
        legal = legal_actions(observe(state, seat))
        return (
            legal.ranks,
            [*legal.counts],
            legal.extra,
            legal.can_pass,
            legal.can_allow,
            legal.calls,
        )

    calls = {seat: (Challenge(seat, 1), Believe(seat, 1)) for seat in (1, 2)}
    assert buttons(0) == ((), [], 0, False, False, ())
    assert buttons(1) == ((Rank.TWO, Rank.KING), [2, 3], 1, True, False, calls[1])
    assert buttons(2) == ((), [], 0, False, True, calls[2])
    assert [repr(legal_actions(state, seat)) for seat in range(3)] == [
        "<LegalActions of seat 0: none>",
        "<LegalActions of seat 1: play 2 to 3 cards as 2s or kings, pass, challenge, believe>",
        "<LegalActions of seat 2: allow, challenge, believe>",
    ]


def test_a_sample_picks_the_kind_first_and_reaches_every_action():
    state = game(UpOrDown(), Passing(), Sneaking(), NextPlayer())
    legal, rng = legal_actions(after(state, LEAD)), Random(1)
    samples = [legal.sample(rng) for _ in range(6000)]
    assert set(samples) == set(legal)
    assert all(1850 < times < 2150 for times in Counter(map(type, samples)).values())


def test_the_default_allows_or_else_passes():
    state = after(game(Passing()), LEAD)
    assert [legal_actions(state, seat).default() for seat in (1, 2)] == [Pass(1), Allow(2, 1)]


@pytest.mark.parametrize(
    ("policies", "hand", "play"),
    [
        ([Ascending("7")], "2S 7H 7S", Play(0, "7H", "7")),
        ([Ascending("7")], "2S 9S", Play(0, "2S", "7")),
        ([Ascending("7")], "2S JK", Play(0, "JK", "7")),
        ([AnyRank()], "9S JK", Play(0, "9S", "9")),
        ([AnyRank(), CardLimit(2)], "2S 9H 9S", Play(0, "9H 9S", "9")),
    ],
)
def test_the_default_play_is_the_smallest_and_true_if_possible(policies, hand, play):
    assert legal_actions(game(JokersWild(), *policies, hands=[hand, "KS"])).default() == play


def test_resigning_is_outside_the_list_but_can_be_asked_about():
    legal = legal_actions(game(), 1)
    assert (Resign(1) in legal, legal.why_not(Resign(1))) == (False, None)
    assert "Resign" not in legal
    assert Expire(1) not in legal


def test_another_seats_action_is_refused_before_it_is_looked_at():
    state = game()
    for view in observe(state, 1), spectate(state):
        legal = legal_actions(view)
        assert LEAD not in legal
        assert legal.why_not(LEAD).code == legal.why_not(Resign(0)).code == "wrong_seat"
        assert legal.why_not(Pass(3)).code == "no_such_seat"
    assert legal_actions(after(state, Resign(0), Resign(1))).why_not(LEAD).code == "game_over"


@pytest.mark.parametrize(
    ("view", "code"),
    [
        (observe(game(), 1), "not_your_turn"),
        (spectate(game()), "no_such_seat"),
        (observe(after(game(), Resign(1)), 1), "seat_is_out"),
        (spectate(after(game(), Resign(1), Resign(2))), "game_over"),
    ],
)
def test_with_nothing_to_do_there_is_no_sample_and_no_default(view, code):
    legal = legal_actions(view)
    assert (bool(legal), list(legal), legal.size()) == (False, [], 0)
    for choose in legal.default, lambda: legal.sample(Random(1)):
        with pytest.raises(IllegalAction) as caught:
            choose()
        assert caught.value.code == code
