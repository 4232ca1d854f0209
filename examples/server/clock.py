"""Whom a table is waiting for, for how long, and what happens then."""

import time
from dataclasses import dataclass

from bluffcore import Action, Expire, legal_actions, observe
from game import Game


@dataclass(frozen=True)
class Timers:
    """In seconds."""

    call: float = 8
    move: float = 60
    bot: float = 1.5


@dataclass(frozen=True)
class Wait:
    seat: int
    to_move: bool  # otherwise the seat can only call the claim or let it stand
    is_bot: bool
    seconds: float
    due: float

    @property
    def left(self) -> float:
        return max(0, self.due - time.monotonic())


class Clock:
    def __init__(self, timers: Timers) -> None:
        self.timers = timers
        self.waits: dict[object, Wait] = {}

    def wind(self, game: Game) -> None:
        """Time each seat that has a decision to make. One that it already had keeps its time."""
        table, earlier, self.waits = game.state.table, self.waits, {}
        for seat in table.seats_in:
            if legal := legal_actions(game.state, seat):
                to_move, is_bot = bool(legal.ranks or legal.can_pass), seat in game.bots
                if is_bot:  # before a lead, leave time to see how the last round ended
                    seconds = self.timers.bot * (2.5 if table.leading else 1)
                else:
                    seconds = self.timers.move if to_move else self.timers.call
                decision = seat, to_move, game.turn_id, table.claim
                wait = Wait(seat, to_move, is_bot, seconds, time.monotonic() + seconds)
                self.waits[decision] = earlier.get(decision, wait)

    def next_up(self) -> Wait | None:
        """Callers come before the seat on turn, so a bot's move never cuts their time short."""
        waits = self.waits.values()
        return min(waits, key=lambda wait: (wait.to_move, not wait.is_bot, wait.due), default=None)

    async def when_due(self, wait: Wait, game: Game) -> Action | Expire:
        view = observe(game.state, wait.seat)
        if wait.is_bot:
            return await game.bots[wait.seat].choose(view)
        callers = {other.seat for other in self.waits.values() if not other.to_move}
        # `Expire` speaks for everybody, so it must not rob a seat whose chance is still to come.
        if view.table.claim and callers == set(view.table.undecided):
            return Expire(view.table.claim.number)
        return legal_actions(view).default()
