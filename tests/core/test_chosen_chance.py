"""What the engine tells a caller that decides chance for itself."""

import pytest

import bluffcore as b
from bluffcore._engine.deal import shares
from bluffcore._engine.luck import flipped, luck_to_flip


@pytest.mark.parametrize(
    ("deal", "sizes"),
    [
        (b.DealAll(hidden=2), (17, 17, 16, 0, 2, 0)),
        (b.DealEvenly(rest_to_pile=True), (17, 17, 17, 1, 0, 0)),
        (b.DealWithStock(5), (5, 5, 5, 0, 0, 37)),
    ],
)
def test_the_shares_are_those_of_a_new_game(deal, sizes):
    state = b.new_game(b.Rules(deal), 3, seed=0)
    assert shares(state.rules, 3) == sizes
    assert tuple(map(len, (*state.hands, state.pile, state.aside, state.stock))) == sizes


def test_there_is_luck_for_each_card_of_a_play():
    laid = b.Rules().cards(2)[:9]
    assert tuple(flipped(luck_to_flip(card, 3, laid), 3, laid) for card in laid) == laid
