"""Whether one view carries on from another, with no cards having changed hands unseen."""

from collections import Counter
from itertools import chain

from ..._position.view import View
from ..._values.cards import Card
from ..._values.events import Called, PileSetAside, PileTaken
from ..._values.table import Table


def own_cards(view: View) -> list[Card]:
    """The seat's hand, and what it has laid in the pile."""
    return [*chain(view.hand, *view.laid)]


def pile_moved(view: View) -> bool:
    """Whether the last action took cards out of the pile."""
    return any(type(event) in (PileTaken, PileSetAside) for event in view.events)


def follows(old: View, new: View) -> bool:
    """Whether `new` is a later view of the same seat, and its events hold any move of the pile.

    Plays, passes and resignations may have been skipped, since the table still shows them.
    """
    before, after = old.table, new.table
    if old.seat != new.seat or len(before.places) != len(after.places) or before.outcome:
        return False
    if old.rules is not new.rules and old.rules != new.rules:
        return False
    if before.places != after.places and any(
        place not in (None, later) for place, later in zip(before.places, after.places, strict=True)
    ):
        return False
    made = after.claims_made - before.claims_made
    if pile_moved(new):
        call = new.events[0]
        on_the_open_claim = type(call) is not Called or call.claim == before.claim
        return made == 0 and not before.leading and on_the_open_claim
    if made == 0 and before.leading and not after.leading and not after.outcome:
        return False
    kept = len(before.claims)
    if made < 0 or after.claims[:kept] != before.claims or len(after.claims) != kept + made:
        return False
    if not new.rules._sneaking and not _sizes_add_up(before, after):
        return False
    if new.hand == old.hand:
        return not any(new.laid[kept:]) and new.laid[:kept] == old.laid
    was, now = Counter(own_cards(old)), Counter(own_cards(new))
    return now <= was if new.seat in after.resigned else now == was


def _sizes_add_up(before: Table, after: Table) -> bool:
    sizes = [*before.hand_sizes]
    for claim in after.claims[len(before.claims) :]:
        sizes[claim.seat] -= claim.count
    for seat in after.resigned:
        sizes[seat] = 0
    return tuple(sizes) == after.hand_sizes
