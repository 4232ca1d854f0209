"""House rules that offer actions of their own."""

from itertools import repeat

import attrs
import pytest

from bluffcore import (
    Deck,
    Declare,
    Declared,
    Expire,
    InSeatOrder,
    InvalidRules,
    PileSetAside,
    Play,
    Resign,
    apply,
    legal_actions,
    observe,
    spectate,
)
from bluffcore.effects import Burn
from bluffcore.policies import HouseRule

from .games import FOUR, LAST_CARD, LEAD, after, code, game, text
from .scripted import Offering

KNOCKING = Offering(Declared, ())


@attrs.frozen
class Showing(HouseRule):
    """Any one card may be shown, also one that was laid."""

    def offers(self, view):
        assert view.events == ()
        for cards in view.hand, *view.laid:
            for card in cards:
                yield Declare(view.seat, "show", card)


@attrs.frozen
class Answering(HouseRule):
    answer: object = attrs.field(eq=False)

    def offers(self, view):
        return self.answer


def test_by_itself_a_declaration_only_causes_its_event():
    start = after(game(Showing()), LEAD)
    state = after(start, Declare(2, "show", "9D"))
    assert (state, state.events) == (start, (Declared(2, "show", "9D"),))
    assert str(state.events[0]) == "Seat 2 declares 'show' and shows 9D."
    assert str(Declared(0, "knock\x1b", ())) == r"Seat 0 declares 'knock\x1b'."


def test_any_seat_that_is_in_may_declare_at_any_time_and_a_rule_may_act_on_it():
    state = after(game(Offering(Declared, (Burn(),)), InSeatOrder()), LEAD)
    for seat in range(3):
        assert PileSetAside(1) in after(state, Declare(seat, "knock")).events


def test_the_cards_may_be_among_those_that_the_seat_laid():
    state = after(game(Showing()), LEAD, Declare(0, "show", "AS"))
    assert text(state.pile) == "AS"


def test_what_is_not_on_offer_is_refused():
    state = after(game(Showing(), hands=FOUR), Resign(3))
    assert code(state, Declare(0, "show", "2H")) == "not_offered"
    assert code(state, Declare(0, "knock")) == code(game(), Declare(0, "knock")) == "not_offered"
    assert code(state, Declare(3, "show", "4C")) == "seat_is_out"
    assert code(state, Declare(4, "show")) == "no_such_seat"
    assert (
        code(after(game(KNOCKING, hands=LAST_CARD), LEAD, Expire(1)), Declare(1, "knock"))
        == "game_over"
    )


def test_declarations_are_no_members_and_nobody_waits_for_one():
    state, knock = game(KNOCKING), Declare(1, "knock")
    legal = legal_actions(observe(state, 1))
    assert (legal.declarations, legal.why_not(knock)) == ((knock,), None)
    assert (knock in legal, bool(legal), [*legal], state.to_act) == (False, False, [], 0)
    assert legal_actions(spectate(state)).declarations == legal_actions(game()).declarations == ()


def test_an_offer_that_is_made_twice_is_listed_once():
    state = game(Showing(), Deck(2), hands=["AS AS", "2H"])
    assert legal_actions(state).declarations == (Declare(0, "show", "AS"),)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "returned NoneType"),
        ([Play(0, "KS", "K")], "Play among its offers"),
        ([Declare(1, "x")], "another seat"),
        ([Declare(0, "x", "KS 2H")], "neither holds nor has laid"),
        (repeat(Declare(0, "x")), "over 10,000"),
    ],
    ids=range(5),
)
def test_an_offer_outside_the_contract_names_the_rule_and_no_card(answer, words):
    with pytest.raises(InvalidRules, match=rf"Answering\.offers .*{words}") as caught:
        apply(game(Answering(answer)), Declare(0, "x"))
    assert "KS" not in str(caught.value)
