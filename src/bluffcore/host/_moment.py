"""A state, and the little that a session needs to know of how it came about."""

from copy import deepcopy
from functools import cached_property

import attrs

from .._engine.legal_actions import legal_actions
from .._position.state import State
from .._values.actions import Action, Declare, Expire
from .._values.events import LaidFaceUp, Passed, Played, RoundEnded
from ..bots._game import Floor


@attrs.frozen(slots=False, eq=False)
class Moment:
    """A fold over the record, so a restart rebuilds it. It never changes: threads may share it."""

    state: State
    version: int = 0
    move_version: int = 0
    """The version that the latest play, pass or new round made."""
    claim_version: int = 0
    """The version in which a claim last opened or closed."""
    passers: frozenset[int] = frozenset()
    """Who has passed since the last play, in whichever round."""
    _floor: Floor = attrs.Factory(Floor)

    def after(self, action: Action | Expire, state: State, *, by_bot: bool) -> "Moment":
        version, moved, passers = self.version + 1, self.move_version, self.passers
        for event in state.events:
            if isinstance(event, Played | LaidFaceUp | Passed | RoundEnded):
                moved = version
            if isinstance(event, Played):
                passers = frozenset()
            elif isinstance(event, Passed):
                passers |= {event.seat}
        claimed = self.claim_version if _open_claim(state) == _open_claim(self.state) else version
        return Moment(state, version, moved, claimed, passers, self._floor_after(action, by_bot))

    @cached_property
    def deciders(self) -> dict[int, bool]:
        """The seats that have a decision to make, and whether each can move."""
        return {
            seat: legal.can_play or legal.can_pass
            for seat in self.state.table.seats_in
            if (legal := legal_actions(self.state, seat))
        }

    @cached_property
    def declarers(self) -> list[int]:
        """The seats whose bots would be asked for a declaration, in order."""
        seats = deepcopy(self._floor).seats_to_ask(self.state)
        return [seat for seat in seats if legal_actions(self.state, seat).declarations]

    def _floor_after(self, action: Action | Expire, by_bot: bool) -> Floor:
        if not isinstance(action, Declare):
            return Floor()
        floor = deepcopy(self._floor)
        if by_bot:  # it has been asked, and so have the seats before it
            for seat in floor.seats_to_ask(self.state):
                if seat == action.seat:
                    break
        return floor


def _open_claim(state: State) -> int | None:
    return None if state.table.claim is None else state.table.claim.number
