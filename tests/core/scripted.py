"""House rules that do just what a test tells them."""

import attrs

from bluffcore import Declare, Declared
from bluffcore.policies import HouseRule

from .games import after


@attrs.frozen
class On(HouseRule):
    """Asks for these effects whenever there is an event of this class."""

    kind: type
    asks: tuple

    def on_event(self, event, table, before):
        return self.asks if type(event) is self.kind else ()


@attrs.frozen
class Refusing(HouseRule):
    """Refuses these kinds, to one seat or to all."""

    kinds: str
    seat: int | None = None

    def refuses(self, table, seat, kind):
        refused = kind in self.kinds.split() and self.seat in (None, seat)
        return f"No {kind} here." if refused else None


@attrs.frozen
class Offering(On):
    """Lets any seat knock."""

    def offers(self, view):
        yield Declare(view.seat, "knock")


def wish(state, *asks):
    """The state after these effects, with just their events."""
    rules = state.rules | Offering(Declared, asks)
    state = after(attrs.evolve(state, rules=rules), Declare(state.table.seats_in[0], "knock"))
    return attrs.evolve(state, events=state.events[1:])
