"""One card is turned up, by a luck that the deal fixes."""

import hashlib

import pytest

from bluffcore import (
    AnyRank,
    Believe,
    Believing,
    Challenge,
    FlipOne,
    LoserLeads,
    Play,
    Rules,
    Sneaking,
    new_game,
)

from .games import after, game, text

HALF_TRUE = Play(0, "AS 4S", "A")


def called(seed, call=Challenge, *policies):
    return after(game(FlipOne(), Believing(), *policies, seed=seed), HALF_TRUE, call(1))


@pytest.mark.parametrize("call", [Challenge, Believe])
def test_one_card_is_turned_up_and_it_alone_decides(call):
    calls = [called(seed, call).events[0] for seed in range(12)]
    assert {(text(call.shown), call.truthful) for call in calls} == {("AS", True), ("4S", False)}


def test_the_loser_still_takes_every_card():
    assert {called(seed).events[1].count for seed in range(12)} == {2}


def test_not_even_a_strict_count_is_checked():
    state = game(FlipOne(), Sneaking(strict=True), hands=["AS AH 4S", "2H"])
    assert after(state, Play(0, "AS AH", "A", 1), Challenge(1)).events[0].truthful


def test_only_flip_one_has_luck_and_the_seed_or_the_system_fixes_it():
    assert game(seed=1) == game(seed=2) == game()
    assert game(FlipOne(), seed=1) == game(FlipOne(), seed=1) != game(FlipOne(), seed=2)
    assert game(FlipOne()) != game(FlipOne())
    lucky, plain = (new_game(rules, 4, seed=1) for rules in (Rules(FlipOne()), Rules()))
    assert (lucky._luck, lucky.hands) == (game(FlipOne(), seed=1)._luck, plain.hands)
    with pytest.raises(TypeError, match="seed must be an int"):
        game(seed="1")


def test_the_formula_is_pinned_for_ever():
    hand = "AS 2S 3S 4S 5S 6S 7S"
    state = game(FlipOne(), AnyRank(), LoserLeads(), hands=[f"{hand} 8S", "2H"], seed=1)
    assert state._luck == "2372e6b97b1b211b722dd868bd709b99"
    turned = []
    for number in range(1, 7):
        state = after(state, Play(0, hand, "K"), Challenge(1))
        digest = hashlib.sha256(f"{state._luck} {number}".encode()).hexdigest()
        assert text(state.events[0].shown) == hand.split()[int(digest, 16) % 7]
        turned += state.events[0].shown
    assert text(turned) == "AS 2S 6S 6S 2S AS"
