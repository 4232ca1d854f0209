"""The strategies reach what they promise."""

import importlib
import sys

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from bluffcore import (
    Allow,
    Believe,
    Challenge,
    Expire,
    Force,
    GameEnded,
    HolderOf,
    InvalidRules,
    Pass,
    Passing,
    Play,
    Resign,
    Rules,
    SameRank,
    observe,
    presets,
)
from bluffcore.policies import QUESTIONS
from bluffcore.testing import actions, check_invariants, records, rule_sets, states

from .games import game
from .test_own_policies import FixedLimits


def draw_until(strategy, enough):
    """Raises if 3,000 examples are not enough."""
    search = settings(max_examples=3000, phases=[Phase.generate], database=None)
    return find(strategy, enough, settings=search)


def test_rule_sets_vary_every_option_of_every_policy():
    answers = {answer for question in QUESTIONS for answer in question.answers}
    values = {(answer, field.name): set() for answer in answers for field in attrs.fields(answer)}

    def enough(rules):
        for policy in rules.policies:
            answers.discard(type(policy))
            for option, value in attrs.asdict(policy, recurse=False).items():
                values[type(policy), option].add(value)
        return not answers and all(len(drawn) > 1 for drawn in values.values())

    assert enough(draw_until(rule_sets(extended=True), enough))


@given(rule_sets())
def test_rule_sets_keep_to_the_basic_game_unless_asked(rules):
    assert not rules._extended


def test_records_hold_every_kind_of_action_and_some_end():
    unseen = {Play, Pass, Allow, Challenge, Believe, Force, Resign, Expire, GameEnded}

    def enough(record):
        events = [event for state in record.states() for event in state.events]
        unseen.difference_update(map(type, [*record.actions, *events]))
        return not unseen

    assert enough(draw_until(records(), enough))


@settings(max_examples=20)
@given(states(rule_sets(SameRank(), Passing()), players=3), states(presets.BLUFF))
def test_policies_rules_and_players_can_be_fixed(drawn, bluff):
    assert {SameRank(), Passing()} <= {*drawn.rules.policies}
    assert (len(drawn.hands), bluff.rules) == (3, presets.BLUFF)


def test_unplayable_rules_say_why():
    with pytest.raises(InvalidRules, match="no JK"):
        draw_until(states(Rules(HolderOf("JK"))), bool)


def test_a_seat_with_nothing_to_do_has_no_actions():
    assert actions(game(), 1) is st.nothing()


def test_the_invariant_check_fails_on_what_is_unsound():
    with pytest.raises(AssertionError, match="exactly the deck"):
        check_invariants(attrs.evolve(game(), aside=()))
    with pytest.raises(InvalidRules, match="FixedLimits"):
        check_invariants(game(FixedLimits((0, 0))))
    with pytest.raises(TypeError, match="a State"):
        check_invariants(observe(game(), 0))


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "bluffcore.testing")
    with pytest.raises(ImportError, match="`testing` extra"):
        importlib.import_module("bluffcore.testing")


def test_bad_arguments_to_a_strategy_are_named():
    with pytest.raises(TypeError, match="rules must be a Rules, a strategy for them or None"):
        find(records("bluff"), bool)
    with pytest.raises(ValueError, match="max_actions must be at least 0, not -1"):
        find(records(max_actions=-1), bool)
