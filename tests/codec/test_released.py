"""What 0.1.0 wrote is still written, and still opens."""

from pathlib import Path

import attrs
import pytest

import bluffcore as b
from bluffcore import codec
from bluffcore.policies import RankRule
from examples.house_rules import RightCallerLeads
from tests import released_games

# Written by 0.1.0, which had no policy of that name.
RECORD, VIEW = (Path(__file__).parent / "own_namesake.jsonl").read_text("ascii").splitlines()


def test_documents_are_byte_for_byte_those_of_0_1_0():
    documents = list(released_games.documents())
    texts = [text.encode() for text, _ in documents]
    assert released_games.digest(texts) == (
        "5ed7c728807d7b7611e9e9aa24eb2d312e502078d30b5942de50029ad97121a0"
    )
    for text, kind in dict(documents).items():
        assert codec.dumps(codec.loads(text, kind)) == text


@pytest.mark.parametrize(("text", "kind"), [(RECORD, b.Record), (VIEW, b.View)], ids=range(2))
def test_ones_own_policy_keeps_a_name_that_a_built_in_one_has_since_taken(text, kind):
    for policies in [RightCallerLeads], [b.RightCallerLeads, RightCallerLeads]:
        value = codec.loads(text, kind, policies=policies)
        assert getattr(value, "start", value).rules.get(RightCallerLeads)
        assert codec.dumps(value) == text
    value = codec.loads(text, kind)
    assert getattr(value, "start", value).rules.get(b.RightCallerLeads)


@pytest.mark.parametrize("name", ["higher", "Refill", "flip-one"])
def test_the_namesake_may_have_other_options_and_answer_another_question(name):
    members = {"name": name, "claimable": lambda self, table, ranks: ranks}
    cls = attrs.frozen(type("Mine", (RankRule,), members | {"step": attrs.field(type=int)}))
    text = codec.dumps(b.Rules(cls(3)))
    assert codec.loads(text, b.Rules, policies=[cls]) == b.Rules(cls(3))
    assert "step" in codec.schema(b.Rules, policies=[cls])["$defs"][name]["properties"]
    with pytest.raises(b.DecodeError, match="step: unknown key"):
        codec.loads(text, b.Rules)
