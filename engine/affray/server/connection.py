"""One websocket. The library speaks the protocol, and this moves its bytes without waiting for the client."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from affray.server.limits import KIB, Limits

log = logging.getLogger("affray.server")

# At its debug level, websockets would log every frame, and so every token.
_library_log = logging.getLogger("affray.server.websockets")
_library_log.setLevel(logging.WARNING)

_CLOSE_SECONDS = 2
_FULL_BYTES = 32 * KIB
_WAITING_MESSAGES = 4
_FRAGMENTS = 4096
_FRAME_HEADER_BYTES = 14
# The library parses all that one read holds, so a small read keeps a flood of tiny frames from holding the
# loop. Each read is copied out at once, and so every connection can share this.
_READ_BUFFER = memoryview(bytearray(8 * KIB))
_OPEN = State.OPEN
_framer = ServerProtocol(state=_OPEN, logger=_library_log)


def text_frame(text: bytes) -> bytes:
    _framer.send_text(text)
    return b"".join(_framer.data_to_send())


class Gone(Exception):
    """The connection has ended."""


class Connection(asyncio.BufferedProtocol):
    """`arrive` is called with it once it is made. One task at a time may wait on it."""

    transport: asyncio.Transport
    # What the log calls the client.
    role = "client"
    # Set once the server has begun to hang up. What the client still has in the pipe is ignored.
    dismissed = False

    def __init__(self, limits: Limits, arrive: Callable[[Any], None]) -> None:
        self.limits, self._arrive = limits, arrive
        # A Keeper's is raised after the hello. The library's own limit is fixed from the start.
        self.message_bytes = limits.frame_bytes
        self._protocol = ServerProtocol(max_size=None, logger=_library_log)
        self._request: Request | None = None
        self._messages: list[bytes] = []
        self._partial = bytearray()
        self._fragments = self._unparsed = self._pings = self._excused = self._unsent = 0
        self._heard, self._full, self._lost = True, False, False
        self._changed = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None

    async def request(self) -> Request:
        """The HTTP request that every connection begins with."""
        await self._until(lambda: self._request)
        if not self._request:
            raise Gone
        return self._request

    def respond(self, response: Response | None) -> bool:
        """Answer the request, or else accept it as a handshake. True if that has opened the websocket."""
        assert self._request
        if self.transport.is_closing() or self._protocol.close_expected():
            return False
        response = response or self._protocol.accept(self._request)
        self._protocol.send_response(response)
        # The request's headers would otherwise be a good part of what a watcher costs.
        self._request.headers.clear()
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            # A file may take a while on a slow line.
            self._end_within(self.limits.hello_seconds + _CLOSE_SECONDS)
        self._flush()
        return self._protocol.state is _OPEN

    async def receive(self) -> bytes:
        await self._until(lambda: self._messages)
        if not self._messages:
            raise Gone
        if len(self._messages) == 1:
            self.transport.resume_reading()
        return self._messages.pop(0)

    async def drain(self) -> None:
        await self._until(lambda: not self._full)

    async def ended(self) -> None:
        await self._until(lambda: False)

    def push(self, frame: bytes) -> None:
        """The frame that fills the buffer is not held against the client, however long it is."""
        if not self._full:
            self._excused = len(frame)
        elif self.transport.get_write_buffer_size() > self.limits.unsent_bytes + self._excused:
            self._drop("had stopped reading")
        if self._protocol.state is _OPEN and not self.transport.is_closing():
            self.transport.write(frame)

    def push_answer(self, frame: bytes) -> None:
        """An answer is not counted, since a client that leaves it unread is not read from."""
        self._excused += len(frame)
        self.push(frame)

    def dismiss(self, code: int, reason: str = "") -> None:
        if not self.dismissed:
            self.dismissed = True
            self._messages.clear()
            # Not at once, so that the request which led to this is still answered.
            asyncio.get_running_loop().call_soon(self._hang_up, code, reason)

    def check_pulse(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        # A ping waits behind a long frame, and a client that is taking that in is alive.
        if not (self._heard or unsent < self._unsent):
            self._drop("had gone silent")
        self._heard, self._pings, self._unsent = False, 0, unsent
        if self._protocol.state is _OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(_FULL_BYTES)
        self._arrive(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self._protocol.receive_data(bytes(_READ_BUFFER[:nbytes]))
        events = self._protocol.events_received()
        self._heard, self._unparsed = True, 0 if events else self._unparsed + nbytes
        for event in events:
            if isinstance(event, Request):
                self._request = event
            elif isinstance(event, Frame) and not self._take(event):
                break
        # A frame that is too long is not waited for to its end.
        self._fits(len(self._partial) + self._unparsed - _FRAME_HEADER_BYTES)
        if len(self._messages) > _WAITING_MESSAGES:
            self.transport.pause_reading()
        self._flush()
        self._changed.set()

    def eof_received(self) -> None:
        """Closing would wait to send what is left, to a client that may never read it."""
        self.transport.abort()

    def pause_writing(self) -> None:
        self._full = True

    def resume_writing(self) -> None:
        self._full = False
        self._changed.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.receive_eof()
        self._lost = True
        self._changed.set()
        if self._deadline:
            self._deadline.cancel()

    def _take(self, frame: Frame) -> bool:
        """False if the frame has ended the connection."""
        if frame.opcode in (Opcode.PING, Opcode.PONG):
            # The library answers every ping, however many there are and whether or not its pongs are read.
            self._pings += 1
            if self._pings > self.limits.pings:
                self._drop(f"sent over {self.limits.pings} pings")
                return False
        elif frame.opcode is not Opcode.CLOSE and not self.dismissed:
            self._partial += frame.data
            self._fragments += 1
            if not self._fits(len(self._partial)):
                return False
            if frame.fin:
                self._messages.append(bytes(self._partial))
                self._partial, self._fragments = bytearray(), 0
        return True

    def _fits(self, length: int) -> bool:
        """Fails the connection if the message that is coming in does not."""
        if length > self.message_bytes:
            self._protocol.fail(CloseCode.MESSAGE_TOO_BIG, f"over the limit of {self.message_bytes} bytes")
        elif self._fragments > _FRAGMENTS:
            self._protocol.fail(CloseCode.MESSAGE_TOO_BIG, "too many fragments")
        else:
            return True
        return False

    def _flush(self) -> None:
        chunks = self._protocol.data_to_send()
        if self.transport.is_closing():
            return
        if data := b"".join(chunks):
            self.transport.write(data)
        if SEND_EOF in chunks:
            with suppress(OSError):
                self.transport.write_eof()
        if self._protocol.close_expected():
            self._end_within(_CLOSE_SECONDS)

    def _hang_up(self, code: int, reason: str) -> None:
        if self._protocol.state is State.CONNECTING:
            self.transport.abort()
        elif self._protocol.state is _OPEN:
            self._protocol.send_close(code, reason)
            self._flush()
        # The client's own close frame may be behind what was not being read.
        self.transport.resume_reading()

    def _end_within(self, seconds: float) -> None:
        self._deadline = self._deadline or asyncio.get_running_loop().call_later(
            seconds, self.transport.abort
        )

    def _drop(self, why: str) -> None:
        if not self.transport.is_closing():
            log.info("dropped a %s who %s", self.role, why)
            self.transport.abort()

    async def _until(self, condition: Callable[[], object]) -> None:
        """Wait for the condition, or for the connection to be lost."""
        while not (condition() or self._lost):
            self._changed.clear()
            await self._changed.wait()
