"""A game in progress: the library's state, and what a server must remember beside it."""

import asyncio
from collections import deque
from collections.abc import Iterable
from random import Random

from bluffcore import (
    Action,
    Allowed,
    ClaimClosed,
    Declare,
    Pass,
    Passed,
    Play,
    Played,
    Record,
    Resign,
    RoundEnded,
    State,
    View,
    legal_actions,
    observe,
)
from bluffcore.bots import CountingBot
from protocol import Refused

LOG_LINES = 60


class BotSeat:
    """A bot that does all its work in a thread, so that no table waits while it thinks."""

    def __init__(self) -> None:
        self.bot = CountingBot(Random())
        self.unseen: list[View] = []

    async def choose(self, view: View) -> Action:
        unseen, self.unseen = self.unseen, []

        def think() -> Action:
            for earlier in unseen:
                self.bot.see(earlier)
            return self.bot.act(view)

        return await asyncio.to_thread(think)


class Game:
    """Everything here follows from the record, so a restart rebuilds it exactly."""

    def __init__(self, record: Record, bot_seats: Iterable[int]) -> None:
        self.bots = {seat: BotSeat() for seat in bot_seats}
        self.log: deque[str] = deque(maxlen=LOG_LINES)
        self.version = -1  # how many actions have been applied
        self.turn_id = 0  # changes with each play, pass and new round, and with nothing else
        for state in record.states():
            self.advance(state)

    def advance(self, state: State) -> None:
        self.state = state
        self.version += 1
        for event in state.events:
            if isinstance(event, Played | Passed | RoundEnded):
                self.turn_id += 1
            if not isinstance(event, Allowed | ClaimClosed):  # too many to be worth reading
                self.log.append(str(event))
        for seat, bot in self.bots.items():
            if seat in state.table.seats_in:
                bot.unseen.append(observe(state, seat))

    def admit(self, seat: int, action: Action, turn_id: int) -> None:
        """Raise unless this seat may take this action, and meant it for the present moment."""
        if isinstance(action, Play | Pass):
            # A call may have ended the round while this was on its way, and given the same seat
            # the lead. The rules would then take it, though it was never meant as one.
            if turn_id != self.turn_id:
                raise Refused("stale_move", "The game moved on before your move arrived.")
        elif not isinstance(action, Resign | Declare) and action.claim is None:
            raise Refused("bad_message", "An answer to a claim must give the claim's number.")
        if error := legal_actions(self.state, seat).why_not(action):  # `wrong_seat` included
            raise error
