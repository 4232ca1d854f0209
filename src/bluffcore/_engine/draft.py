"""A state that can be changed, for the moment in which `apply` works on it.

A draft is already the next state, only thawed: it is filled once and frozen in place.
"""

from typing import TYPE_CHECKING, Any

from .._ground.building import thawed
from .._position.state import State
from .._rules import Rules
from .._values.cards import Cards, Rank
from .._values.events import Event
from .._values.table import Claim, Outcome, Places, Seats, Table

if TYPE_CHECKING:

    class TableDraft:
        turn: int | None
        to_act: int | None
        leading: bool
        previous_rank: Rank | None
        claim: Claim | None
        claims: tuple[Claim, ...]
        claims_made: int
        entitled: Seats
        undecided: Seats
        passed: Seats
        locked_out: Seats
        resigned: Seats
        seats_in: Seats
        hand_sizes: tuple[int, ...]
        pile_size: int
        places: Places
        outcome: Outcome | None

    class Draft:
        rules: Rules
        table: TableDraft
        hands: tuple[Cards, ...]
        _unclaimed: Cards
        _laid: tuple[Cards, ...]
        pile: Cards
        aside: Cards
        events: tuple[Event, ...]

else:
    TableDraft, Draft = thawed(Table), thawed(State)


def draft_of(state: State) -> Draft:
    """A shallow copy, without the events. `entitled` and `to_act` are left to be worked out."""
    before, table = state.table, TableDraft()
    table.turn = before.turn
    table.leading = before.leading
    table.previous_rank = before.previous_rank
    table.claim = before.claim
    table.claims = before.claims
    table.claims_made = before.claims_made
    table.undecided = before.undecided
    table.passed = before.passed
    table.locked_out = before.locked_out
    table.resigned = before.resigned
    table.seats_in = before.seats_in
    table.hand_sizes = before.hand_sizes
    table.pile_size = before.pile_size
    table.places = before.places
    table.outcome = before.outcome
    game = Draft()
    game.rules = state.rules
    game.table = table
    game.hands = state.hands
    game._unclaimed = state._unclaimed
    game._laid = state._laid
    game.aside = state.aside
    game.events = ()
    return game


def freeze(game: Any) -> State:
    game.table.__class__ = Table
    game.__class__ = State
    return game  # type: ignore[no-any-return]
