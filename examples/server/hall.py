"""The tables that have somebody at them, and the conversation on each WebSocket."""

import asyncio
import contextlib
import json
import logging
import sqlite3
from collections.abc import Iterator

from starlette.websockets import WebSocket, WebSocketDisconnect

from bluffcore import Action, BluffError, codec
from client import Client
from clock import Timers
from protocol import STORAGE_FAILED, Json, Refused, error_message, field, name_in
from room import Room
from store import Store

HELLO_SECONDS = 10


class Hall:
    """A table is loaded when somebody comes, and rests in the database when all have gone."""

    def __init__(self, store: Store, timers: Timers) -> None:
        self.store, self.timers = store, timers
        self.rooms: dict[str, Room] = {}

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        client = Client(socket)
        reader = asyncio.create_task(self._converse(client, socket.path_params["table"]))
        try:
            await asyncio.wait([reader, client.writer], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reader.cancel()
            client.writer.cancel()

    async def _converse(self, client: Client, table_id: str) -> None:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                # The token comes in a message, because addresses end up in logs.
                async with asyncio.timeout(HELLO_SECONDS):
                    hello = await client.receive()
                if hello.get("type") != "hello":
                    raise Refused("bad_message", 'The first message must be a "hello".')
                token = None if hello.get("token") is None else field(hello, "token", str)
                with self._visit(client, table_id, token) as room:
                    while True:
                        client.send(await _answer(room, client))
            except BluffError as error:
                await client.socket.send_text(json.dumps(error_message(error)))
                await client.socket.close(1008)

    @contextlib.contextmanager
    def _visit(self, client: Client, table_id: str, token: str | None) -> Iterator[Room]:
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id, self.store, self.timers)
        room = self.rooms[table_id]
        try:
            room.enter(client, token)
            yield room
        finally:
            room.exit(client)
            if not room.clients:
                self.rooms.pop(table_id).timekeeper.cancel()


async def _answer(room: Room, client: Client) -> Json:
    """Carry out the client's next message. An "ok" means that it is on disk."""
    try:
        message = await client.receive()
        match message.get("type"):
            case "sit":
                room.sit(client, name_in(message))
            case "stand":
                room.stand(client)
            case "deal":
                room.deal(client)
            case "act":
                action = codec.from_data(message.get("action"), Action)
                room.act(client, action, field(message, "turn_id", int))
            case _:
                raise Refused("bad_message", 'The "type" must be sit, stand, deal or act.')
    except BluffError as error:
        return error_message(error)
    except sqlite3.Error:
        logging.exception("Could not store a change.")
        return STORAGE_FAILED
    return {"type": "ok"}
