"""A seeded part of `python -m tests.benchmarks.sweep`."""

from itertools import combinations
from random import Random

import attrs
import pytest

from bluffcore import DealWithStock, Refill
from bluffcore.policies import QUESTIONS
from tests.benchmarks import sweep

RULE_SETS = [*sweep.rule_sets()]
EXCLUSIVE = {("passing", "lockout", True), ("passing", "ends_round", False)}


def test_every_two_policies_and_flag_values_meet():
    def traits(policy):
        flags = [(k, v) for k, v in attrs.asdict(policy).items() if isinstance(v, bool)]
        return [(policy.name,), *((policy.name, *flag) for flag in flags)]

    held = [{trait for policy in rules.policies for trait in traits(policy)} for rules in RULE_SETS]
    question_of = {kind.name: question for question in QUESTIONS for kind in question.answers}
    seen = set().union(*held)
    assert {trait[0] for trait in seen} == set(question_of)
    assert all((*trait[:2], not trait[2]) in seen for trait in seen if len(trait) == 3)
    for one, other in combinations(seen, 2):
        rivals = one[0] != other[0] and question_of[one[0]] is question_of[other[0]]
        if not rivals and one[:2] != other[:2] and {one, other} != EXCLUSIVE:
            assert any({one, other} <= traits for traits in held), (one, other)


def test_a_rule_that_draws_meets_the_others_with_a_stock():
    stocked = [rules for rules in RULE_SETS if rules.get(Refill) and rules.get(DealWithStock)]
    met = {type(policy) for rules in stocked for policy in rules.policies}
    others = [question for question in QUESTIONS if question.name != "deal"]
    assert {kind for question in others for kind in question.answers} <= met


@pytest.mark.slow
@pytest.mark.parametrize("extended", [False, True])
@pytest.mark.parametrize(("players", "games"), [(2, 3), (3, 1)])
def test_part_of_the_sweep(players, games, extended, monkeypatch):
    monkeypatch.setattr(sweep, "EXTENDED_LIMIT", 3_000)
    monkeypatch.setattr(sweep, "FURTHER_LIMIT", 2_000)
    among = [rules for rules in RULE_SETS if rules._extended is extended]
    for rules in Random(players).sample(among, games):
        results = [*sweep.explorations(rules, players)]
        assert results
        for result in results:
            assert sweep.is_sound(rules, result), f"{rules!r}: {result}"
