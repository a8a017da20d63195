"""An async client that keeps a fight's state, and mends its own connection."""

import asyncio
import random
import secrets
import uuid
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any, Literal, Self
from urllib.parse import urljoin

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from affray.errors import Invalid, Problem, Refused
from affray.server import messages as wire
from affray.views.patch import patched
from affray_clients.links import Link, read_link

Pushed = wire.Snapshot | wire.Update | wire.Seats | wire.Moved

_REST_SECONDS = 0.2
_FIRST_WAIT = 0.05
_decode = msgspec.json.Decoder(wire.FromServer).decode


class Unreachable(Problem):
    """No server answered in time. A command that was waiting may or may not have been stored."""

    code = "unreachable"


class Client:
    """`state`, `seq` and `seats` follow the fight. When `send` returns, they include its command.

    `seat` claims a seat, whose token is then in `link`. `others` are the base URLs of more servers on the
    same database. With no server for `patience` seconds the client gives up; by default it never does,
    except that its first connection is not waited for.
    """

    # The most seconds between two tries at connecting.
    longest_wait = 3.0

    def __init__(
        self, link: str, seat: str | None = None, *, others: Sequence[str] = (), patience: float | None = None
    ) -> None:
        self.link = link.strip()
        self._servers = [read_link(link, base) for base in (None, *others)]
        self._token, self._claiming, self._patience = self._servers[0].token, seat, patience
        # Once this is sent, the seat may be taken, and nothing else proves by whom.
        self._claim: str | None = None
        # The token that a Keeper has asked for, to be tried if the old one stops working.
        self._successor = ""
        self.state: dict[str, Any] = {}
        self.seq = 0
        self.fight = self.role = self.seat = self._mark = ""
        self.seats: list[str] = []
        # The link to the fight that the table has gone on to.
        self.moved: str | None = None
        self._socket: ClientConnection | None = None
        # The latest that was tried, whether or not it opened.
        self._attempt: ClientConnection | None = None
        self._waiting: dict[str, tuple[bytes, asyncio.Future[Any]]] = {}
        self._listeners: set[asyncio.Queue[Pushed | None]] = set()
        self._settled = asyncio.Event()
        self._failure: BaseException | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._run())
        try:
            await self._settled.wait()
            if self._failure:
                raise self._failure
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def send(
        self, command: Mapping[str, Any], *, id: str | None = None, seen: int | None = None
    ) -> int:
        """Send a command, again after each reconnection until it is answered, and return its seq.

        It raises `Invalid` or `Refused`, with the server's `code`.
        """
        seq: int = await self._exchange("command", id, command=dict(command), seen=seen)
        return seq

    async def ask(self, ask: str, /, **fields: Any) -> Any:
        """Make a request, such as `ask("story", limit=20)`, and return its result."""
        if ask == "replace_link" and fields.get("role") == "keeper":
            self._successor = fields.setdefault("token", secrets.token_urlsafe(18))
        result = await self._exchange("request", None, request={"ask": ask, **fields})
        if ask == "replace_link":
            self._hold(read_link(result["keeper"]).token)
        return result

    async def export(self, format: str = "log", audience: str | None = None) -> str:
        """The whole of the log, or of a recap."""
        fight = self.fight
        pages = [await self.page("export", fight, format=format, audience=audience)]
        while start := pages[-1].get("next"):
            pages.append(await self.page("export", fight, format=format, audience=audience, start=start))
        return "".join(page["text"] for page in pages)

    async def page(self, ask: str, fight: str, /, **fields: Any) -> Any:
        """One of many requests about one fight. It keeps within the server's rate."""
        while self.fight == fight:
            try:
                return await self.ask(ask, **fields)
            except Refused as refusal:
                if refusal.code != "too_fast":
                    raise
            await asyncio.sleep(_REST_SECONDS)
        raise _moved_on()

    def frames(self) -> AsyncIterator[Pushed]:
        """What the server pushes from now on. It raises if the client is refused, revoked or gives up."""
        queue: asyncio.Queue[Pushed | None] = asyncio.Queue()
        self._listeners.add(queue)

        async def follow() -> AsyncIterator[Pushed]:
            try:
                while not (self._failure and queue.empty()):
                    if frame := await queue.get():
                        yield frame
                raise self._failure
            finally:
                self._listeners.discard(queue)

        return follow()

    async def reach(self, seq: int) -> None:
        """Wait until the state includes this entry."""
        if self.seq < seq:
            async for _ in self.frames():
                if self.seq >= seq:
                    return

    async def _exchange(self, kind: str, id: str | None, **fields: Any) -> Any:
        if self._failure:
            raise self._failure
        id = id or str(uuid.uuid4())
        if id in self._waiting or len(id) > wire.ID_LENGTH:
            raise Invalid(f"an id has up to {wire.ID_LENGTH} characters, and waits for one answer at a time")
        frame = msgspec.json.encode({"type": kind, "id": id, **fields})
        answer = asyncio.get_running_loop().create_future()
        self._waiting[id] = frame, answer
        try:
            self._transmit(frame)
            return await answer
        finally:
            del self._waiting[id]

    def _transmit(self, frame: bytes) -> None:
        # Unlike `send`, this never waits, so frames keep their order and a closed socket is no error.
        if self._socket:
            broadcast([self._socket], frame, text=True)

    async def _run(self) -> None:
        try:
            await self._stay_connected()
        except Exception as error:
            self._failure = error
        finally:
            self._failure = self._failure or Unreachable("the client is closed")
            self._fail_waiting(self._failure)
            for queue in self._listeners:
                queue.put_nowait(None)
            self._settled.set()

    def _fail_waiting(self, failure: BaseException) -> None:
        for _, answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(failure)

    async def _stay_connected(self) -> None:
        clock = asyncio.get_running_loop().time
        wait, since = _FIRST_WAIT, clock()
        for tries, server in enumerate(cycle(self._servers), 1):
            try:
                await self._converse(server)
            except (OSError, ValueError, WebSocketException) as error:
                self._raise_if_lasting(error)
                cause = getattr(error, "strerror", None) or str(error) or "it timed out"
            if self._socket:
                self._socket, wait, since = None, _FIRST_WAIT, clock()
            if self._patience is None:
                gives_up = not (self.seq or self._claim) and tries >= len(self._servers)
            else:
                gives_up = clock() - since >= self._patience
            if gives_up:
                raise Unreachable(f"cannot reach a server at {server.host}: {cause}")
            # At random, so that a server's clients do not all come back at once.
            await asyncio.sleep(random.uniform(wait / 2, wait))
            wait = min(2 * wait, self.longest_wait)

    def _raise_if_lasting(self, error: Exception) -> None:
        """Raise for a failure that connecting again would not mend."""
        if isinstance(error, InvalidProxy):
            # Its own message would quote the password.
            raise Invalid("the proxy that the environment names cannot be used: its address is not valid")
        # Once a link has worked, any status is that of a proxy whose server is away.
        response = self._attempt.response if self._attempt and isinstance(error, InvalidStatus) else None
        if response and response.status_code in (200, 403, 404) and not self.seq:
            raise Invalid(f"that link is not to an Affray fight (HTTP {response.status_code})")
        if isinstance(error, ConnectionClosed) and error.rcvd:
            if error.rcvd.code == wire.Close.REVOKED:
                if self._successor in ("", self._token):
                    raise Refused(error.rcvd.reason, "unauthorized")
                self._hold(self._successor)
            if error.rcvd.code == CloseCode.MESSAGE_TOO_BIG and self._waiting:
                _, answer = max(self._waiting.values(), key=lambda each: len(each[0]))
                if not answer.done():
                    answer.set_exception(Invalid(f"that is too big to send: {error.rcvd.reason}", "limit"))

    @asynccontextmanager
    async def _connection(self, address: str) -> AsyncIterator[ClientConnection]:
        def attempt(*arguments: Any, **options: Any) -> ClientConnection:
            self._attempt = ClientConnection(*arguments, **options)
            return self._attempt

        # A plain socket is on this machine or its network, where a proxy would only be in the way.
        proxy: Literal[True] | None = True if address.startswith("wss:") else None
        socket = await connect(
            address,
            compression=None,
            max_size=None,
            proxy=proxy,
            close_timeout=2,
            create_connection=attempt,  # type: ignore[arg-type]
        )
        try:
            yield socket
        finally:
            # In early Pythons, asyncio raises this for a socket that has closed while it was still sending.
            with suppress(AttributeError):
                await socket.close()

    async def _converse(self, server: Link) -> None:
        async with self._connection(server.socket) as socket:
            self._claim = (self._claim or secrets.token_urlsafe()) if self._claiming else None
            hello = wire.Hello(
                self._token,
                self.seq or None,
                self._mark or None,
                self._claiming,
                notices=True,
                claim=self._claim,
            )
            await socket.send(msgspec.json.encode(hello), text=True)
            while True:
                frame = _decode(await socket.recv(decode=False))
                self._take(frame)
                if isinstance(frame, wire.Seats) and not self._socket:
                    self._socket = socket
                    self._settled.set()
                    for sent, answer in self._waiting.values():
                        if not answer.done():
                            self._transmit(sent)

    def _take(self, frame: wire.FromServer) -> None:
        match frame:
            case wire.Snapshot():
                if self.fight not in ("", frame.fight):
                    self._fail_waiting(_moved_on())
                self.state, self.seq, self._mark = frame.state, frame.seq, frame.mark
                self.fight, self.role, self.seat = frame.fight, frame.role, frame.seat
                self._claiming = None
                self._hold(frame.seat_token or self._token)
            case wire.Update():
                self.state, self.seq, self._mark = patched(self.state, frame.patch), frame.seq, frame.mark
            case wire.Seats():
                self.seats, self.seat = frame.claimed, frame.seat
            case wire.Moved():
                self.moved = urljoin(self.link, frame.link)
            case wire.Refusal() if not self._socket:
                if frame.code != "unauthorized" or self._successor in ("", self._token):
                    raise _problem(frame)
                return
            case _:
                self._resolve(frame)
                return
        for queue in self._listeners:
            queue.put_nowait(frame)

    def _hold(self, token: str) -> None:
        self._token, self.link = token, f"{self.link.partition('#')[0]}#{token}"

    def _resolve(self, frame: wire.Ack | wire.Reply | wire.Refusal) -> None:
        _, answer = self._waiting.get(frame.id, (b"", None))
        if answer is None or answer.done():
            return
        if isinstance(frame, wire.Refusal):
            answer.set_exception(_problem(frame))
        else:
            answer.set_result(frame.seq if isinstance(frame, wire.Ack) else frame.result)


def _moved_on() -> Refused:
    return Refused("the table has gone on to another fight, so that was not sent again", "stale")


def _problem(refusal: wire.Refusal) -> Problem:
    kind = Invalid if refusal.code in (Invalid.code, "bad_frame", "edition_needed") else Refused
    return kind(refusal.message, refusal.code)
