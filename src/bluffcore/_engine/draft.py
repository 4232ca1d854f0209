"""A state that can be changed, for the moment in which `apply` works on it.

A draft is already the next state, only thawed: it is filled once and frozen in place.
"""

from typing import TYPE_CHECKING, Any

from .._ground.building import copier, thawed
from .._position.state import State
from .._rules import Rules
from .._values.cards import Cards, Rank, Suit
from .._values.events import Event
from .._values.table import Claim, Outcome, Places, Seats, Table

if TYPE_CHECKING:  # the fields again, since a type checker would take them for frozen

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
        previous_suit: Suit | None
        stock_size: int

    class Draft:
        rules: Rules
        table: TableDraft
        hands: tuple[Cards, ...]
        _unclaimed: Cards
        _laid: tuple[Cards, ...]
        aside: Cards
        events: tuple[Event, ...]
        stock: Cards
        _luck: str | None

        @property
        def pile(self) -> Cards: ...

else:
    TableDraft, Draft = thawed(Table), thawed(State)


_copy_table, _copy_state = copier(Table), copier(State)


def draft_of(state: State) -> Draft:
    """A shallow copy, without the events."""
    game: Draft = _copy_state(state)
    game.table = _copy_table(state.table)
    game.events = ()
    return game


def freeze(game: Any) -> State:
    game.table.__class__ = Table
    game.__class__ = State
    return game  # type: ignore[no-any-return]
