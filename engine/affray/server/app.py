"""The server's entry point."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from affray.errors import Invalid
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import BUSY_SECONDS, RULE_SECONDS
from affray.server.connection import Gone
from affray.server.jobs import Importer
from affray.server.limits import Limits
from affray.server.messages import Close
from affray.server.peer import Peer
from affray.server.process import collect_garbage_rarely
from affray.server.requests import Requests
from affray.server.rooms import Rooms
from affray.server.session import Session
from affray.server.site import FIGHT_PATH, Address, Pages, address_of, plain, public_base
from affray.store.database import StoreFailure
from affray.store.opening import open_store

log = logging.getLogger("affray.server")

_BACKLOG = 4096
_HEALTH_SECONDS = 3
_PINGS_AT_ONCE = 100


class App:
    """A listening server. `rooms` has its fights, and `address` makes their links."""

    address: Address
    port: int
    _server: asyncio.Server

    def __init__(self, requests: Requests, pages: Pages) -> None:
        self.rooms, self._requests, self._pages = requests.rooms, requests, pages
        # Every connection, from before its handshake, with the task that attends it.
        self._peers: dict[Peer, asyncio.Task[None]] = {}

    async def listen(self, host: str, port: int) -> str:
        """Bind, and return the address that was bound. Nobody is let in until `open`."""
        try:
            self._server = await asyncio.get_running_loop().create_server(
                lambda: Peer(self.rooms.limits, self._arrive),
                # asyncio makes an IPv6 socket deaf to IPv4, which is what links on a LAN use.
                None if host == "::" else host,
                port,
                backlog=_BACKLOG,
                start_serving=False,
            )
        except (OSError, UnicodeError) as error:
            cause = str(getattr(error, "strerror", None) or error).rpartition(": ")[2]
            raise Invalid(
                f"cannot listen on {host}, port {port}: {cause}; try another --port or --host"
            ) from None
        bound, self.port = min(self._server.sockets, key=lambda each: each.family).getsockname()[:2]
        return str(bound)

    async def open(self, address: Address) -> None:
        self.address = self._requests.address = address
        await self._server.start_serving()

    async def close(self) -> None:
        """A command that is being stored ends first. Its sender, if unanswered, sends it again."""
        self._server.close()
        await self.rooms.close()
        for peer in self._peers:
            peer.dismiss(Close.RESTART, "the server is stopping")
        if self._peers:
            await asyncio.wait(self._peers.values())
        await self._server.wait_closed()

    async def check_pulses(self) -> None:
        while True:
            await asyncio.sleep(self.rooms.limits.ping_seconds)
            for number, peer in enumerate(list(self._peers)):
                peer.check_pulse()
                if number % _PINGS_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _arrive(self, peer: Peer) -> None:
        if self._server.is_serving():
            self._peers[peer] = asyncio.create_task(self._attend(peer))
        else:
            peer.transport.abort()

    async def _attend(self, peer: Peer) -> None:
        BUSY_SECONDS.set(peer.limits.busy_ms / 1000)
        try:
            if fight := await self._handshake(peer):
                await Session(peer, fight, self._requests).run()
        except Exception:
            log.exception("failed to serve a %s", peer.role)
            peer.dismiss(CloseCode.INTERNAL_ERROR)
        await peer.ended()
        del self._peers[peer]

    async def _handshake(self, peer: Peer) -> str | None:
        """Answer the HTTP request. If that opens a socket, return the id in its link."""
        try:
            async with asyncio.timeout(peer.limits.hello_seconds):
                request = await peer.request()
        except (Gone, TimeoutError):
            peer.transport.abort()
            return None
        path = request.path.partition("?")[0]
        peer.origin = next(iter(request.headers.get_all("Origin")), "")
        return path.removeprefix("/f/") if peer.respond(await self._route(path, request)) else None

    async def _route(self, path: str, request: Request) -> Response | None:
        """None for a request that may open a socket."""
        if path == "/health":
            try:
                async with asyncio.timeout(_HEALTH_SECONDS):
                    await self.rooms.store.check()
            except (StoreFailure, TimeoutError):
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store cannot be reached.")
            return plain(HTTPStatus.OK, "ok")
        if "Upgrade" not in request.headers or not FIGHT_PATH.fullmatch(path):
            return self._pages.respond(path, request)
        if not self.address.allows(request):
            log.warning("refused a socket from a page at %r", request.headers.get_all("Origin")[0][:100])
            return plain(HTTPStatus.FORBIDDEN, "A page on another site cannot use this socket.")
        if len(self._peers) > (most := self.rooms.limits.connections):
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, f"The server is at its limit of {most} connections.")
        if not self._server.is_serving():
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.")
        return None


@asynccontextmanager
async def serving(
    data: str | Path,
    catalog: Catalog,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    public_url: str | None = None,
    page: Path | None = None,
    importer: Importer | None = None,
    lan_command: str = "",
    limits: Limits | None = None,
) -> AsyncIterator[App]:
    """Serve every fight in the store at `data`, with the web page whose files are in the folder `page`."""
    limits, base = limits or Limits(), public_base(public_url) if public_url else None
    collect_garbage_rarely()
    async with AsyncExitStack() as stack:
        stack.callback(RULE_SECONDS.set, RULE_SECONDS.get())
        RULE_SECONDS.set(limits.rule_seconds)
        rooms = Rooms(await stack.enter_async_context(open_store(data)), catalog, limits)
        requests = Requests(rooms, importer)
        stack.push_async_callback(requests.close)
        app = App(requests, Pages(page))
        bound = await app.listen(host, port)
        stack.push_async_callback(app.close)
        await app.open(
            Address(base, loopback=False, given=True) if base else address_of(bound, app.port, lan_command)
        )
        for chore in (rooms.keep_in_step, app.check_pulses):
            stack.push_async_callback(_stop, asyncio.create_task(chore()))
        yield app


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
