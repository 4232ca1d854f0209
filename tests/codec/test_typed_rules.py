"""Rules as people type them."""

import pytest

import bluffcore as b
from bluffcore import codec, presets

from .support import refusal

TYPED = """{
  "Preset": "Indian Bluff",
  "POLICIES": [
    {"Type": "Card Limit", "Max": 3},
    {"type": "jokers-wild", "perPack": 1},
    {"type": "HolderOf", "card": "\uff31\uff28"},
    {"type": " passing ", "keep pile": true},
    {"type": "deck", "ranks": ["queens", "k", "Ace"], "suits": ["♥", "spades"]}
  ]
}
"""
MEANT = b.Rules(
    b.SameRank(),
    b.WinnerLeads(),
    b.CardLimit(1, 3),
    b.JokersWild(1),
    b.HolderOf("QH"),
    b.Passing(keep_pile=True),
    b.Deck(ranks="A Q K", suits="H S"),
)


def problems(*policies):
    with pytest.raises(b.InvalidRules) as caught:
        codec.from_data({"policies": list(policies)}, b.Rules)
    return [(problem.code, *problem.policies) for problem in caught.value.problems]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_is_saved(encoding, newline):
    text = TYPED.replace("\n", newline)
    assert codec.loads(text.encode(encoding) if encoding else "\ufeff" + text, b.Rules) == MEANT


@pytest.mark.parametrize("name", presets.names())
def test_a_preset_alone(name):
    assert codec.from_data({"preset": name}, b.Rules) == presets.get(name)


def test_nothing_is_the_default_rules():
    assert codec.loads("{}", b.Rules) == b.Rules()


def test_a_policy_replaces_the_presets_answer_whole():
    data = {"preset": "bluff", "policies": [{"type": "card_limit", "min": 2}]}
    assert codec.from_data(data, b.Rules) == presets.BLUFF | b.CardLimit(2, None)


@pytest.mark.parametrize(
    ("data", "path", "words"),
    [
        ({"preset": "bluf"}, "$.preset", "Did you mean 'bluff'?"),
        ({"preset": 1}, "$.preset", "must be a string"),
        ({"polices": []}, "$.polices", "Did you mean 'policies'?"),
        ({"Format": 3}, "$.Format", "newer"),
        ({"policies": {"type": "passing"}}, "$.policies", "must be an array"),
        ({"policies": [{}] * 65}, "$.policies", "limit of 64"),
        ({"policies": ["passing"]}, "$.policies[0]", 'such as {"type": "passing"}'),
        ({"policies": [{"name": "passing"}]}, "$.policies[0].type", "is missing"),
        ({"policies": [{"type": "jokers"}]}, "$.policies[0].type", "mean 'jokers_wild'?"),
        ({"policies": [{"type": "os.system"}]}, "$.policies[0].type", "passed in policies="),
        ({"policies": [{"type": "holder of"}]}, "$.policies[0].card", "is missing"),
        ({"policies": [{"type": "deck", "pack s": "2"}]}, "$.policies[0]['pack s']", "whole"),
        ({"policies": [{"type": "anyone", "wiat": True}]}, "$.policies[0].wiat", "mean 'wait'?"),
        ({"policies": [{"type": "anyone", "wait": 1}]}, "$.policies[0].wait", "true or false"),
        ({"policies": [{"type": "ascending", "first": "X"}]}, "$.policies[0].first", "a rank"),
    ],
)
def test_a_slip_gets_a_way_out(data, path, words):
    error = refusal(data, b.Rules)
    assert error.path == path
    assert words in str(error)


def test_all_bad_options_and_conflicts_come_at_once():
    assert problems(
        {"type": "deck", "packs": 0, "suits": []},
        {"type": "same_rank"},
        {"type": "card_limit", "min": 5, "max": 2},
        {"type": "any_rank"},
    ) == [
        ("bad_option", "deck"),
        ("bad_option", "deck"),
        ("bad_option", "card_limit"),
        ("conflict", "same_rank", "any_rank"),
    ]


def test_slips_and_bad_options_come_together():
    policies = [{"type": "sneaking", "extra": 0}, {"type": "players", "mni": 2, "max": "4"}]
    error = refusal({"preset": "bluf", "policies": policies}, b.Rules)
    assert error.path == "$.preset"
    assert [line.split(":")[0] for line in str(error).splitlines()] == [
        "$.preset",
        "$.policies[1].mni",
        "$.policies[1].max",
        "Sneaking",
    ]


def test_a_flood_of_faults_is_cut_short():
    error = refusal({f"key{number}": 0 for number in range(1000)}, b.Rules)
    assert len(str(error).splitlines()) == 20


def test_a_preset_hides_no_conflict():
    data = {"preset": "bluff", "policies": [{"type": "ascending"}, {"type": "descending"}]}
    with pytest.raises(b.InvalidRules, match="more than one answer"):
        codec.from_data(data, b.Rules)


def test_rules_that_nobody_can_play_are_refused():
    assert problems({"type": "deck", "ranks": ["2", "3"]}, {"type": "holder_of", "card": "JK"}) == [
        ("not_in_deck", "holder_of"),
        ("not_in_deck", "ascending"),
    ]


def test_rules_for_only_some_of_their_tables_load():
    rules = b.Rules(b.Deck(second_pack_from=6), b.DealAll(60))
    assert codec.loads(codec.dumps(rules), b.Rules) == rules
