"""A seeded part of `python -m tests.benchmarks.sweep`."""

from itertools import combinations
from random import Random

import attrs
import pytest

from bluffcore.policies import QUESTIONS
from tests.benchmarks import sweep

RULE_SETS = [*sweep.rule_sets()]


def test_every_two_policies_and_flag_values_meet():
    def traits(policy):
        options = attrs.asdict(policy, filter=lambda field, _: not field.metadata)
        flags = [(k, v) for k, v in options.items() if isinstance(v, bool)]
        return [(policy.name,), *((policy.name, *flag) for flag in flags)]

    held = [{trait for policy in rules.policies for trait in traits(policy)} for rules in RULE_SETS]
    question_of = {kind.name: question for question in QUESTIONS for kind in question.answers}
    seen = set().union(*held)
    assert {trait[0] for trait in seen} <= set(question_of)
    assert all((*trait[:2], not trait[2]) in seen for trait in seen if len(trait) == 3)
    for one, other in combinations(seen, 2):
        rivals = one[0] != other[0] and question_of[one[0]] is question_of[other[0]]
        if not rivals and one[:2] != other[:2]:
            assert any({one, other} <= traits for traits in held), (one, other)


@pytest.mark.parametrize(("players", "games"), [(2, 4), (3, 2)])
def test_part_of_the_sweep(players, games):
    for rules in Random(players).sample(RULE_SETS, games):
        results = [*sweep.explorations(rules, players)]
        assert results
        for result in results:
            assert result.ok, f"{rules!r}: {result}"
