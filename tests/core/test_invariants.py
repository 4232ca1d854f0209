"""Each invariant catches the damage that it is there for."""

import attrs
import pytest
from hypothesis import given

from bluffcore import (
    Expire,
    FlipOne,
    Outcome,
    Pass,
    Passing,
    Play,
    Rank,
    Refill,
    Resign,
    SameSuit,
    Sneaking,
    Suit,
    observe,
    parse_cards,
    spectate,
)
from bluffcore._engine.invariants import state_flaw, view_flaw
from bluffcore.testing import records

from .chaos import any_rules
from .games import FOUR, after, game

START = game(Passing(lockout=True), Sneaking(), hands=FOUR)
LED = after(START, Play(0, "AS 4S", "A", 1))
CLOSED = after(LED, Expire(1))
PASSED = after(LED, Pass(1))
SECOND = after(LED, Play(1, "2H", "2"))
FINAL = after(game(Passing(), hands=["AS", *FOUR[1:]]), Play(0, "AS", "A"))
RESIGNED = after(START, Resign(3))
OVER = after(game(hands=["AS", *FOUR[1:]]), Play(0, "AS", "A"), Expire(1))
LUCKY = game(FlipOne(), SameSuit(), Passing(), Refill(), stock="QC")
SUITED = after(LUCKY, Play(0, "AS", "A", suit="S"))
ALL_PASSED = after(game(Passing(last_word=True)), Play(0, "AS", "A"), Pass(1), Pass(2))
CLAIM = LED.table.claim


def claim(**changes):
    return attrs.evolve(CLAIM, **changes)


def cards(*texts):
    return tuple(map(parse_cards, texts))


@given(records(any_rules()))
def test_everything_reachable_is_sound(record):
    for state in record.states():
        assert state_flaw(state) is None
    for view in spectate(state), *(observe(state, seat) for seat in range(len(state.hands))):
        assert view_flaw(view) is None


@pytest.mark.parametrize(
    ("state", "damage", "words"),
    [
        (START, {"places": (None,)}, "do not allow 1 seats"),
        (START, {"hand_sizes": (4,)}, "one size for each"),
        (START, {"seats_in": (0, 1, 2)}, "without a place"),
        (START, {"resigned": (1,)}, "must have places"),
        (RESIGNED, {"resigned": ()}, "best places"),
        (RESIGNED, {"places": (None, None, None, 3)}, "worst places"),
        (START, {"places": (1, 2, 3, None), "seats_in": (3,)}, "a last seat"),
        (OVER, {"outcome": None}, "must have an outcome"),
        (RESIGNED, {"turn": 3}, "on turn must be in"),
        (OVER, {"outcome": Outcome((None, 1, None, None))}, "the table's places"),
        (START, {"outcome": Outcome((None,) * 4)}, "not over"),
        (OVER, {"turn": 0}, "once the game is over"),
        (OVER, {"leading": True}, "once the game is over"),
        (START, {"claims_made": -1}, "negative"),
        (LED, {"previous_rank": None}, "a rank of the deck"),
        (LED, {"claims": (claim(number=2),)}, "must rise"),
        (LED, {"claims": (claim(seat=4),)}, "needs a seat"),
        (CLOSED, {"claims": (claim(final=True),)}, "must have a place"),
        (SECOND, {"claim": CLAIM}, "last one in the pile"),
        (after(LED, Resign(0)), {"claim": CLAIM}, "claimant of an open claim"),
        (LED, {"leading": True}, "before a lead"),
        (LED, {"claims_made": 2}, "latest claim"),
        (CLOSED, {"claims": ()}, "latest claim"),
        (LED, {"turn": 0}, "cannot be on turn"),
        (LED, {"turn": 2}, "seats between"),
        (after(game(), Play(0, "AS", "A")), {"turn": 2, "passed": (1,)}, "nobody can have"),
        (LED, {"previous_rank": Rank.KING}, "rank of the latest claim"),
        (PASSED, {"locked_out": ()}, "lockout"),
        (PASSED, {"undecided": (1, 2, 3)}, "may yet answer"),
        (LED, {"entitled": (1,)}, "entitle the seats [1, 2, 3]"),
        (LED, {"entitled": (), "undecided": ()}, "must be closed"),
        (LED, {"to_act": 1}, "play waits for"),
        (START, {"hand_sizes": (0, 4, 4, 4)}, "empty just when"),
        (RESIGNED, {"hand_sizes": (4, 4, 4, 4)}, "empty just when"),
        (LED, {"pile_size": 0}, "at least the cards claimed"),
        (START, {"pile_size": 40}, "more cards than the deck"),
        (START, {"pile_size": 1}, "cards in the pile"),
        (LED, {"hand_sizes": (4, 4, 4, 4)}, "hand size of 4"),
        (START, {"previous_rank": Rank.ACE}, "none before the first claim"),
        (
            OVER,
            {
                "places": (None, None, None, 4),
                "seats_in": (0, 1, 2),
                "resigned": (3,),
                "hand_sizes": (1, 4, 4, 0),
                "claims": (),
                "outcome": Outcome((None, None, None, 4)),
            },
            "not over",
        ),
        (
            OVER,
            {"places": (1, 2, 3, 4), "seats_in": (), "outcome": Outcome((1, 2, 3, 4))},
            "only the last seat",
        ),
        (
            LED,
            {
                "passed": (2,),
                "locked_out": (2,),
                "undecided": (1, 3),
                "entitled": (1, 3),
                "to_act": 3,
            },
            "seats between",
        ),
        (
            FINAL,
            {"passed": (1,), "turn": 2, "undecided": (2, 3), "entitled": (2, 3), "to_act": 2},
            "nobody can have",
        ),
        (LED, {"previous_suit": Suit.SPADES}, "a suit of the deck"),
        (LED, {"claims": (claim(suit="S"),)}, "just if the rules claim one"),
        (SUITED, {"previous_suit": None}, "a suit of the deck"),
        (SUITED, {"claims": (), "claim": None, "pile_size": 0}, "cannot be empty"),
        (ALL_PASSED, {"passed": (0, 1, 2)}, "must have ended"),
        (LUCKY, {"stock_size": -1}, "negative"),
        (LUCKY, {"stock_size": 2}, "cards in the stock"),
        (START, {"notes": (("x", None, 1),)}, "only house rules"),
        (LUCKY, {"notes": (("x", 3, 1),)}, "seats are 0 to 2"),
        (LUCKY, {"notes": (("x", None, 0),)}, "none 0"),
    ],
)
def test_a_damaged_table(state, damage, words):
    _, message = state_flaw(attrs.evolve(state, table=attrs.evolve(state.table, **damage)))
    assert words in message


@pytest.mark.parametrize(
    ("state", "damage", "field"),
    [
        (START, {"hands": START.hands[1:]}, "hands"),
        (LED, {"laid": ()}, "laid"),
        (START, {"aside": START.aside[1:]}, "hands"),
        (START, {"aside": START.aside[::-1]}, "aside"),
        (START, {"hands": cards("KS 7S 4S AS", *FOUR[1:])}, "hands[0]"),
        (LED, {"hands": cards("KS", *FOUR[1:]), "laid": cards("AS 4S 7S")}, "laid[0]"),
        (START, {"luck": "0" * 32}, "luck"),
        (LUCKY, {"luck": None}, "luck"),
        (LUCKY, {"luck": "G" * 32}, "luck"),
    ],
)
def test_damaged_cards(state, damage, field):
    assert state_flaw(attrs.evolve(state, **damage))[0] == field


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"seat": 4}, "seats are 0 to 3"),
        ({"laid": ()}, "an entry for each"),
        ({"seat": 1}, "another seat's claim"),
        ({"hand": parse_cards("AS 7S")}, "from the deck"),
        ({"seat": None, "laid": ((),)}, "spectator has no hand"),
    ],
)
def test_a_damaged_view(damage, words):
    assert words in view_flaw(attrs.evolve(observe(LED, 0), **damage))[1]
