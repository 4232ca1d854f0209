"""One WebSocket, with a queue in front of it, so that no table ever waits for a network."""

import asyncio
import contextlib
import json

from starlette.websockets import WebSocket, WebSocketDisconnect

from protocol import MAX_BACKLOG, Json, Refused, parse


class Client:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.seat: int | None = None
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def require_seat(self) -> int:
        if self.seat is None:
            raise Refused("no_seat", "You are watching, and have no seat.")
        return self.seat

    async def receive(self) -> Json:
        await asyncio.sleep(0)  # a client that never pauses must still let the others run
        frame = await self.socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return parse(frame.get("bytes") or (frame.get("text") or "").encode())

    def send(self, message: Json) -> None:
        if self.outbox.qsize() < MAX_BACKLOG:
            self.outbox.put_nowait(json.dumps(message))
        else:  # hang up: it can come back, and one message will bring it up to date
            self.writer.cancel()

    async def _write(self) -> None:
        # The second is what uvicorn raises once it has itself begun to close the connection.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self.socket.send_text(await self.outbox.get())
