"""Servers for tests, in this process or another, and a bare socket to talk to them with."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import uuid
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from affray.loading import installed
from affray.views.patch import patched

AFFRAY = (sys.executable, "-c", "from affray_clients.cli.main import main; main()")
# Only a test that is failing waits this long.
PATIENCE = 60


class LocalServer:
    """A server on the test's event loop. What it opens for a test is closed with it."""

    def __init__(self, data, catalog=None, **options):
        self.data, self.catalog, self._options = data, catalog or installed(), options

    async def __aenter__(self):
        from affray.server.app import serving

        self._stack = AsyncExitStack()
        self.app = await self._stack.enter_async_context(serving(self.data, self.catalog, **self._options))
        self.base = f"http://127.0.0.1:{self.app.port}"
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def stop(self):
        await self._stack.aclose()

    async def open(self, *sheets, **opening):
        """Start a fight, and return its `fight` id and its `keeper`, `player` and `watcher` links."""
        from affray.server.room import opened

        return await self.load(opened({"do": "open", "combatants": list(sheets), **opening}, self.catalog))

    async def load(self, history):
        campaign, record = await begin_campaign(self.app.rooms, history)
        links = self.app.address.links(campaign, record)
        return SimpleNamespace(fight=record.id, **{role: self.here(link) for role, link in links.items()})

    def here(self, link):
        """A link to a fight, or a path, by way of this server."""
        return at(self.base, link)

    async def client(self, link, seat=None, **options):
        from affray_clients.client import Client

        return await self._stack.enter_async_context(Client(self.here(link), seat, **options))

    async def wire(self, link, **hello):
        return await self._stack.enter_async_context(Wire(self.here(link), **hello))


class ServerProcess:
    """`affray serve`, with its `fight` id, its three links, and its `log`. It restarts on its port."""

    def __init__(self, arguments, data, log_path, env=(), **popen):
        self._arguments, self.data, self._log_path = (
            [*map(str, arguments), "--data", str(data)],
            data,
            log_path,
        )
        self._env, self._popen = dict(env), popen
        self.port, self.process = 0, None

    def start(self):
        command = [*AFFRAY, "serve", "--port", str(self.port), "--json", *self._arguments]
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=os.environ | self._env, **self._popen
            )
        with self.process.stdout as output:
            line = output.readline()
        assert line, self.log
        self.links = json.loads(line)
        self.fight, self.keeper, self.player, self.watcher = self.links.values()
        self.base, self.port = urljoin(self.keeper, "/").rstrip("/"), urlsplit(self.keeper).port
        return self

    @property
    def log(self):
        return self._log_path.read_text()

    def here(self, link):
        return at(self.base, link)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, signal=None):
        """Ask it to stop, and return its exit code."""
        self.process.send_signal(signal) if signal else self.process.terminate()
        return self.process.wait(PATIENCE)


class Wire:
    """A client that does nothing by itself. It keeps its `frames`, and the state that they make.

    One that `stalls` reads from the network only when it is asked for a frame and has none.
    """

    def __init__(self, link, greet=True, stalls=False, **hello):
        address, _, token = link.partition("#")
        self._url, self._queue = address.replace("http", "ws", 1), 0 if stalls else None
        self._hello = {"type": "hello", "token": token, **hello} if greet else None
        self.frames, self.state, self.seq, self.mark = [], None, hello.get("after"), hello.get("mark")

    async def __aenter__(self):
        parts = urlsplit(self._url)
        self._tcp = socket.create_connection((parts.hostname, parts.port))
        self.socket = await connect(self._url, sock=self._tcp.dup(), proxy=None, max_queue=self._queue)
        if self._hello:
            await self.send(self._hello)
        return self

    async def __aexit__(self, *_):
        with self._tcp, suppress(OSError):
            self._tcp.shutdown(socket.SHUT_RDWR)
        with suppress(ConnectionClosed):
            async for _ in self.socket:
                pass

    async def write(self, data):
        """Send bytes behind the library's back, for as long as the server takes them."""
        self._tcp.setblocking(False)
        with suppress(ConnectionError):
            await asyncio.get_running_loop().sock_sendall(self._tcp, data)

    async def send(self, frame):
        await self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    async def next(self, *types):
        """The next frame, or the next of these types."""
        while True:
            async with asyncio.timeout(PATIENCE):
                frame = json.loads(await self.socket.recv())
            self.frames.append(frame)
            if frame["type"] in ("snapshot", "update"):
                assert frame["type"] == "snapshot" or frame["seq"] == self.seq + 1
                self.state = frame["state"] if "state" in frame else patched(self.state, frame["patch"])
                self.seq, self.mark = frame["seq"], frame["mark"]
            if not types or frame["type"] in types:
                return frame

    async def command(self, do, id=None, seen=None, **fields):
        frame = {"type": "command", "id": id or str(uuid.uuid4()), "command": {"do": do, **fields}}
        await self.send(frame if seen is None else {**frame, "seen": seen})
        return await self.next("ack", "refused")

    async def ask(self, ask, **fields):
        await self.send({"type": "request", "id": str(uuid.uuid4()), "request": {"ask": ask, **fields}})
        return await self.next("reply", "refused")

    async def reach(self, seq):
        while (self.seq or 0) < seq:
            await self.next()

    async def closed(self):
        """Read to the end, and return the close code."""
        try:
            while True:
                await self.next()
        except ConnectionClosed:
            return self.socket.close_code


async def begin_campaign(rooms, history):
    """A campaign of its own, with this fight on the table."""
    from affray.store.campaigns import Campaign
    from affray.store.records import Record, new_id

    campaign = Campaign(table=new_id())
    await rooms.store.add_campaign(campaign)
    return campaign, await rooms.create(history, Record(id=campaign.table, campaign=campaign.id))


def at(base, link):
    parts = urlsplit(link)
    return f"{base}{parts.path}#{parts.fragment}"


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
