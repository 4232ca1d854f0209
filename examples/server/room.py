"""One table and everybody connected to it.

No method that changes anything awaits. So on the one event loop each runs whole: check, store,
then tell. That is all the locking there is, and it is why the first of two calls wins.
"""

import asyncio
import contextlib
import logging

from bluffcore import Action, Expire, Record, apply, codec, new_game, observe, spectate
from client import Client
from clock import Clock, Timers
from game import Game
from protocol import MAX_CONNECTIONS, Json, Refused
from seats import filled_with_bots, is_taken, new_player
from store import Store


class Room:
    def __init__(self, table_id: str, store: Store, timers: Timers) -> None:
        self.id, self.store = table_id, store
        self.rules, self.seats, record = store.load(table_id)
        self.clients: set[Client] = set()
        self.clock = Clock(timers)
        self.game: Game | None = None
        self.changed = asyncio.Event()
        if record:
            self._resume(record)
        self.timekeeper = asyncio.create_task(self._keep_time())

    # Coming and going.

    def enter(self, client: Client, token: str | None) -> None:
        if token is not None:
            seats = (seat for seat, p in enumerate(self.seats) if p and p.holds(token))
            client.seat = next(seats, None)
            if client.seat is None:
                raise Refused("wrong_token", "That token holds no seat at this table.")
        if sum(other.seat == client.seat for other in self.clients) >= MAX_CONNECTIONS:
            raise Refused("crowded", "This table has too many connections.")
        self.clients.add(client)
        self._publish()

    def exit(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self._publish()

    # Before the deal.

    def sit(self, client: Client, name: str) -> None:
        self._require_no_game()
        if client.seat is not None:
            raise Refused("seated", "You already have a seat.")
        if None not in self.seats:
            raise Refused("table_full", "Every seat is taken, but you can watch.")
        if is_taken(name, self.seats):
            raise Refused("bad_name", "Somebody at this table has that name.")
        seat, seats = self.seats.index(None), [*self.seats]
        seats[seat], token = new_player(name)
        self.store.update(self.id, seats)
        self.seats, client.seat = seats, seat
        client.send({"type": "seated", "token": token})
        self._publish()

    def stand(self, client: Client) -> None:
        self._require_no_game()
        seat, seats = client.require_seat(), [*self.seats]
        seats[seat] = None
        self.store.update(self.id, seats)
        self.seats = seats
        for other in self.clients:  # the player's other tabs too
            if other.seat == seat:
                other.seat = None
        self._publish()

    def deal(self, client: Client) -> None:
        self._require_no_game()
        if client.require_seat() != self._host():
            raise Refused("not_host", "Only the host can deal.")
        seats = filled_with_bots(self.seats)
        state = new_game(self.rules, len(seats))
        self.store.update(self.id, seats, state)
        self.seats = seats
        self._resume(Record(state, ()))
        self._publish()

    def _require_no_game(self) -> None:
        if self.game:
            raise Refused("started", "The cards have been dealt.")

    def _host(self) -> int | None:
        return min((c.seat for c in self.clients if c.seat is not None), default=None)

    # The game.

    def act(self, client: Client, action: Action, turn_id: int) -> None:
        if self.game is None:
            raise Refused("not_started", "The cards have not been dealt yet.")
        self.game.admit(client.require_seat(), action, turn_id)
        self._commit(self.game, action)

    def _resume(self, record: Record) -> None:
        self.game = Game(record, [seat for seat, p in enumerate(self.seats) if p and p.is_bot])
        self.clock.wind(self.game)

    def _commit(self, game: Game, action: Action | Expire) -> None:
        state = apply(game.state, action)
        self.store.append(self.id, game.version, action)  # if this fails, nothing has happened
        game.advance(state)
        self.clock.wind(game)
        self._publish()

    async def _keep_time(self) -> None:
        """Act for the bots, and for whoever has run out of time."""
        while True:
            self.changed.clear()
            game, wait = self.game, self.clock.next_up()
            if game and wait and not wait.left:
                try:
                    before = game.version
                    action = await self.clock.when_due(wait, game)
                    if game.version == before:  # nobody was quicker than the bot
                        self._commit(game, action)
                except Exception:
                    logging.exception("Could not act for seat %d. Trying again.", wait.seat)
                    await asyncio.sleep(1)
            else:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(wait.left if wait else None):
                        await self.changed.wait()

    # Telling everybody.

    def _publish(self) -> None:
        self.changed.set()
        for seat in {client.seat for client in self.clients}:
            message = self._message_for(seat)
            for client in self.clients:
                if client.seat == seat:
                    client.send(message)

    def _message_for(self, viewer: int | None) -> Json:
        """The whole table, so that one message is enough to catch up. Cards come only in a view."""
        online = {client.seat for client in self.clients}
        message: Json = {
            "type": "table",
            "you": viewer,
            "host": self._host(),
            "sheet": self.rules.describe().splitlines(),
            "seats": [
                p and {"name": p.name, "bot": p.is_bot, "online": seat in online}
                for seat, p in enumerate(self.seats)
            ],
        }
        if game := self.game:
            view = spectate(game.state) if viewer is None else observe(game.state, viewer)
            message |= {
                "view": codec.to_data(view),
                "version": game.version,
                "turn_id": game.turn_id,
                "log": [*game.log],
                "timers": [
                    {"seat": wait.seat, "seconds": wait.seconds, "left": round(wait.left, 2)}
                    for wait in self.clock.waits.values()
                    if not wait.is_bot
                ],
            }
        return message
