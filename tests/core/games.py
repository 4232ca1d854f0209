"""Shorthand that keeps the games in these tests small."""

import pytest

from bluffcore import IllegalAction, Play, Resign, Rules, apply, from_hands, legal_actions
from bluffcore.testing import check_invariants

THREE = ["AS 4S 7S KS", "2H 5H 8H KH", "3D 6D 9D KD"]
FOUR = [*THREE, "4C 7C 10C KC"]
LEAD = Play(0, "AS", "A")
LAST_CARD = ["AS", *FOUR[1:]]


def game(*policies, hands=THREE, **options):
    return from_hands(Rules(*policies), hands, **options)


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
        check_invariants(state)
    return state


def refusal(state, action):
    """The error of an illegal action, on which `apply` and `why_not` must agree."""
    with pytest.raises(IllegalAction) as caught:
        apply(state, action)
    if getattr(action, "seat", None) in range(len(state.hands)):
        legal = legal_actions(state, action.seat)
        assert action not in legal or isinstance(action, Resign)
        assert legal.why_not(action).args == caught.value.args
    return caught.value


def code(state, action):
    return refusal(state, action).code


def text(cards):
    return " ".join(map(str, cards))


def happened(state):
    return " ".join(type(event).__name__ for event in state.events)
