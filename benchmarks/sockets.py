"""A client for each server, all on one library, so that each server meets the same load."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from http.client import HTTPConnection
from socket import SHUT_RDWR, create_connection
from socket import socket as Socket
from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from affray.declarations.commands import Step


class Client(ABC):
    def __init__(self, socket: ClientConnection, tcp: Socket) -> None:
        self.socket, self.tcp = socket, tcp

    @abstractmethod
    async def play(self, step: Step) -> None:
        """Have the server make its next update. A peer has them recorded, and needs no step."""

    @abstractmethod
    async def update(self) -> None:
        """Wait for the next update."""

    @classmethod
    async def _connected(cls, url: str) -> Self:
        parts = urlsplit(url)
        tcp = create_connection((parts.hostname, parts.port or 80))
        return cls(await connect(url, sock=tcp, compression=None, ping_interval=None, max_size=None), tcp)

    async def _until(self, start: bytes) -> None:
        while not (frame := await self.socket.recv(decode=False)).startswith(start):
            await self._pass_over(frame)

    @abstractmethod
    async def _pass_over(self, frame: bytes) -> None: ...


class AffrayClient(Client):
    @classmethod
    async def join(cls, address: str, fight: str, token: str) -> Self:
        client = await cls._connected(f"ws://{address}/f/{fight}")
        await client.socket.send(json.dumps({"type": "hello", "token": token}))
        await client._until(b'{"type":"snapshot"')
        return client

    async def play(self, step: Step) -> None:
        await self.socket.send(json.dumps({"type": "command", "id": str(uuid4()), "command": step}))

    async def update(self) -> None:
        await self._until(b'{"type":"update"')

    async def _pass_over(self, frame: bytes) -> None:
        assert frame.startswith(b'{"type":"ack"'), frame


class ColyseusClient(Client):
    _JOIN_ROOM, _ROOM_DATA = b"\x0a", b"\x0d"
    _PLAY, _UPDATE = (msgspec.msgpack.encode(name) for name in ("play", "update"))

    @classmethod
    async def join(cls, address: str) -> Self:
        seat = await asyncio.to_thread(_reserve_seat, address)
        client = await cls._connected(f"ws://{address}/{seat}")
        await client._until(cls._JOIN_ROOM)
        await client.socket.send(cls._JOIN_ROOM)
        await client._until(cls._ROOM_DATA)
        return client

    async def play(self, step: Step) -> None:
        await self.socket.send(self._ROOM_DATA + self._PLAY)

    async def update(self) -> None:
        await self._until(self._ROOM_DATA + self._UPDATE)

    async def _pass_over(self, frame: bytes) -> None:
        raise AssertionError(frame)


class BoardgameClient(Client):
    """Speaks Socket.IO, in the namespace of the game."""

    _moves = 0

    @classmethod
    async def join(cls, address: str, player: str | None = None) -> Self:
        client = await cls._connected(f"ws://{address}/socket.io/?EIO=4&transport=websocket")
        await client._until(b"0")
        await client.socket.send("40/fight,")
        await client._until(b"40/fight,")
        await client._emit("sync", "match", player, None, 1)
        await client._until(b'42/fight,["sync"')
        return client

    async def play(self, step: Step) -> None:
        move = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [], "playerID": "0"}}
        await self._emit("update", move, self._moves, "match", "0")
        self._moves += 1

    async def update(self) -> None:
        await self._until(b'42/fight,["update"')

    async def _emit(self, *message: object) -> None:
        await self.socket.send(f"42/fight,{json.dumps(message)}")

    async def _pass_over(self, frame: bytes) -> None:
        ping, pong = b"2", "3"
        if frame == ping:
            await self.socket.send(pong)


def hang_up(clients: Iterable[Client]) -> None:
    for client in clients:
        client.tcp.shutdown(SHUT_RDWR)


def _reserve_seat(address: str) -> str:
    connection = HTTPConnection(address, timeout=10)
    connection.request("POST", "/matchmake/joinOrCreate/fight", "{}", {"Content-Type": "application/json"})
    seat = json.load(connection.getresponse())
    connection.close()
    return f"{seat['room']['processId']}/{seat['room']['roomId']}?sessionId={seat['sessionId']}"
