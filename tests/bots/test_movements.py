"""The steps between two views tell what really happened to the cards."""

from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bluffcore import PileSetAside, PileTaken, observe, spectate
from bluffcore.bots._knowledge.movements import Lacks, Moved, Spot, steps
from bluffcore.testing import records
from tests.core.chaos import any_rules


def key(place):
    return ("play", place.number) if hasattr(place, "number") else place


def places_of(state):
    places = {Spot.UNDER: state._unclaimed, Spot.STOCK: state.stock, Spot.ASIDE: state.aside}
    places |= enumerate(state.hands)
    places |= zip(map(key, state.table.claims), state._laid, strict=True)
    return {place: [*cards] for place, cards in places.items()}


def carry_out(change, places, action):
    """Check one change against the real cards, and move them as it says."""
    if type(change) is Lacks:
        assert change.faces.isdisjoint(places[change.seat])
        return
    sources = [*map(key, change.sources if type(change) is Moved else change.places)]
    there = [card for source in sources for card in places[source]]
    if type(change) is not Moved:
        assert Counter(change.cards) <= Counter(there)
        assert not change.whole or len(change.cards) == len(there)
        return
    if key(change.target) != change.target:
        moved = [*action.cards]
    elif sources == [Spot.STOCK]:
        moved = there[: change.count]
    elif type(sources[0]) is int and change.cards:
        moved = [*change.cards]
    else:
        moved = there
        assert type(sources[0]) is int or len(moved) == change.count
    assert Counter(change.cards) <= Counter(moved) <= Counter(there)
    for card in moved:
        next(places[source] for source in sources if card in places[source]).remove(card)
    places.setdefault(key(change.target), []).extend(moved)


@settings(max_examples=settings().max_examples // 2)
@given(records(any_rules()), st.sampled_from([None, 0, 1]))
def test_the_steps_lead_from_each_state_to_the_next(record, seat):
    for (old, new), action in zip(pairwise(record.states()), record.actions, strict=True):
        found = steps(*(spectate(s) if seat is None else observe(s, seat) for s in (old, new)))
        if found is None:  # only sneaked cards, in a pile that a house rule moves, leave doubt
            assert old.rules._sneaking
            assert old.rules._watchers
            assert any(type(event) in (PileTaken, PileSetAside) for event in new.events)
            continue
        assert [step.event for step in found] == [*new.events]
        places = places_of(old)
        for step in found:
            for change in step.changes:
                carry_out(change, places, action)
        for place, cards in places_of(new).items():
            assert Counter(places[place]) == Counter(cards)
