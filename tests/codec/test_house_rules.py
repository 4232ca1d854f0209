"""Rules that act, in files and in saved games."""

import json
from pathlib import Path
from random import Random

import attrs
import pytest

import bluffcore as b
from bluffcore import codec, presets
from bluffcore.policies import HouseRule, RankRule
from tests.tables import OWN_POLICIES, PLAYERS, TABLES

from .support import validator

FILES = Path(__file__).parents[2] / "examples" / "tables"


@attrs.frozen
class Knocking(HouseRule):
    name = "club.knocking"
    times: int = 1


@attrs.frozen
class KnockingRanks(RankRule, HouseRule):
    name = "club.knocking"

    def claimable(self, table, ranks):
        return ranks


@pytest.mark.parametrize("name", TABLES)
def test_a_game_at_each_table_saves_and_loads(name):
    rng, actions = Random(1), []
    state = start = b.new_game(TABLES[name], PLAYERS[name], seed=1)
    while state.outcome is None and len(actions) < 40:
        legal = b.legal_actions(state)
        actions.append(rng.choice([legal.default(), legal.sample(rng), *legal.declarations]))
        state = b.apply(state, actions[-1])
    for value in b.Record(start, actions), state, b.observe(state, state.to_act or 0):
        text, kind = codec.dumps(value), type(value)
        loaded = codec.loads(text, kind, policies=OWN_POLICIES)
        assert loaded == value
        assert codec.dumps(loaded) == text
    validator(b.View, *OWN_POLICIES).validate(json.loads(text))


def test_the_rules_files_are_the_recipes_that_need_no_policy_of_ones_own():
    files = {file.stem: file.read_bytes() for file in FILES.iterdir()}
    assert {name: codec.loads(text, b.Rules) for name, text in files.items()} == {
        name: rules for name, rules in TABLES.items() if not any(map(rules.get, OWN_POLICIES))
    }
    for text in files.values():
        validator(b.Rules).validate(json.loads(text))


@pytest.mark.parametrize("own", [Knocking(), KnockingRanks()], ids=repr)
def test_house_rules_join_a_preset_as_with_the_bar(own):
    written = [{"type": "fewest_cards"}, {"type": "club.knocking"}, {"type": "burning"}]
    rules = presets.BHABHI | b.FewestCards() | own | b.Burning()
    for policies in written, written[::-1]:
        data = {"preset": "bhabhi", "policies": policies}
        assert codec.from_data(data, b.Rules, policies=[type(own)]) == rules


def test_a_house_rule_that_is_listed_twice_is_a_conflict():
    data = {"preset": "bluff", "policies": [{"type": "club.knocking", "times": n} for n in (1, 2)]}
    with pytest.raises(b.InvalidRules, match="More than one house rule has the name"):
        codec.from_data(data, b.Rules, policies=[Knocking])


def test_any_number_of_house_rules_loads_again():
    classes = [type(f"Rule{number}", (HouseRule,), {}) for number in range(100)]
    rules = b.Rules(*(cls() for cls in classes))
    assert codec.loads(codec.dumps(rules), b.Rules, policies=classes) == rules
