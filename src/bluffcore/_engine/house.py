"""The queue of events: each is shown to the house rules, whose effects add more."""

from .._errors import InvalidRules
from .._position.state import State
from .._values.table import Table
from ..effects import Effect
from ..policies import HouseRule
from ..policies._base import misbehaved
from .asking import MAX_EFFECTS, effects_asked
from .draft import draft_of, freeze
from .effects import carry_out
from .steps.settle import settle


def follow_house_rules(state: State, before: Table) -> State:
    """The state once the house rules have had their say on all its events."""
    rules = state.rules._watchers
    asked = [0] * len(rules)
    shown = 0
    while shown < len(state.events):
        event = state.events[shown]
        shown += 1
        for index, rule in enumerate(rules):
            if state.table.outcome:
                return state
            if effects := effects_asked(rule, event, state.table, before):
                asked[index] += len(effects)
                if sum(asked) > MAX_EFFECTS:
                    raise _restless(rules[asked.index(max(asked))])
                state = _after(state, effects)
    return state


def _after(state: State, effects: list[Effect]) -> State:
    game = draft_of(state)
    game.events = state.events
    for effect in effects:
        if game.table.outcome is None:
            carry_out(game, effect)
            settle(game)
    return freeze(game)


def _restless(rule: HouseRule) -> InvalidRules:
    deed = (
        f"never comes to rest: one action led to over {MAX_EFFECTS:,} effects, "
        "and this rule asked for the most"
    )
    return misbehaved(rule, "on_event", deed)
