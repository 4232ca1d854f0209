"""The engine's quick ways to build values leave nothing out."""

import ast
import inspect

import attrs
import pytest

from bluffcore import Claim, State, Table
from bluffcore._engine import deal, draft
from bluffcore._engine.steps.settle import settle
from bluffcore._ground.building import builder

from .games import LEAD, after, game


def nodes(module, kind):
    return [node for node in ast.walk(ast.parse(inspect.getsource(module))) if type(node) is kind]


@pytest.mark.parametrize(("twin", "cls"), [("TableDraft", Table), ("Draft", State)])
def test_a_draft_declares_every_field(twin, cls):
    (node,) = [node for node in nodes(draft, ast.ClassDef) if node.name == twin]
    declared = [line.target.id for line in node.body if isinstance(line, ast.AnnAssign)]
    assert declared == [field.name for field in attrs.fields(cls)]


@pytest.mark.parametrize("cls", [Table, State])
def test_the_deal_gives_every_field(cls):
    (node,) = [node for node in nodes(deal, ast.Call) if ast.unparse(node.func) == cls.__name__]
    assert len(node.args) + len(node.keywords) == len(attrs.fields(cls))


def test_a_settled_draft_has_every_field_of_its_state():
    state = after(game(), LEAD)
    copy = draft.draft_of(state)
    settle(copy)
    assert draft.freeze(copy) == state  # a field that was not copied would raise here
    assert draft.with_to_act(state.table, None) == attrs.evolve(state.table, to_act=None)


def test_generated_code_can_be_read_in_a_debugger():
    assert "value.number = number" in inspect.getsource(builder(Claim))
