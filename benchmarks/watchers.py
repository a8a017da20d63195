"""Server CPU per delivery, and memory per watcher, with 1,000 watchers of one fight on loopback.

Each round starts a fresh server. A command is sent once every watcher has the last update, and the first
few only warm the server up. Affray resolves, stores and filters each command. The peers do less: they
relay the very updates that Affray's watchers get, from a recording. CPU is the server's, the kernel's part
included. Memory is how much its resident set grows while the watchers join and each gets a snapshot.
Some extras join before that, to fill what was free and set off one-time costs, and leave after it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from affray.log.history import History
from affray.server.messages import Update
from affray.views.state import Views
from benchmarks.fights import CATALOG, commands, recorded
from benchmarks.measuring import Effort, scratch
from benchmarks.peers import node_command
from benchmarks.programs import Server, affray_servers, serving
from benchmarks.report import Figure, Row, Target
from benchmarks.rooms import store_log
from benchmarks.sockets import AffrayClient, BoardgameClient, Client, ColyseusClient, hang_up

WATCHERS = 1000
EXTRAS = 200
WARM_UP = 15
UPDATES = 100

Join = Callable[[], Awaitable[Client]]


class Cost(Struct, frozen=True):
    microseconds_a_delivery: float
    kib_a_watcher: float


def rows(effort: Effort) -> Iterator[Row]:
    many = effort.scaled(WATCHERS)
    few = many // 10
    lines = recorded(1 + WARM_UP + UPDATES)
    with scratch() as folder:
        recording = folder / "updates.json"
        recording.write_bytes(msgspec.json.encode(list(_as_watched(lines))))
        affray, colyseus, boardgame, smaller = effort.in_turn(
            partial(_affray, lines, many),
            partial(_colyseus, lines, many, recording),
            partial(_boardgame, lines, many, recording),
            partial(_affray, lines, few),
        )

    work, ours = f"Server CPU per delivery, {many:,} watchers", _cpu(affray)
    yield Row(work, ours, _cpu(colyseus, "Colyseus"), Target("below", 1))
    yield Row(work, ours, _cpu(boardgame, "boardgame.io"), Target("at most", 1 / 3))
    yield Row("Memory per watcher", _memory(affray), _memory(colyseus, "Colyseus"), Target("below", 1))
    yield Row("Memory per watcher", _memory(affray), _memory(boardgame, "boardgame.io"))
    for what, figure in (("CPU per delivery", _cpu), ("memory per watcher", _memory)):
        figures = figure(affray, f"{many:,}"), figure(smaller, f"{few:,}")
        yield Row(f"Ten times the watchers: {what}", *figures, Target("at most", 1))


def _cpu(costs: list[Cost], label: str = "") -> Figure:
    return Figure([cost.microseconds_a_delivery for cost in costs], "µs", label)


def _memory(costs: list[Cost], label: str = "") -> Figure:
    return Figure([cost.kib_a_watcher for cost in costs], "KiB", label)


def _affray(lines: list[bytes], watchers: int) -> Cost:
    with scratch() as folder:
        campaign, _ = asyncio.run(store_log(folder, lines[:1]))
        with affray_servers(folder) as [server]:
            join = partial(AffrayClient.join, server.address, campaign.id)
            keeper, watcher = (
                partial(join, campaign.tokens["keeper"]),
                partial(join, campaign.tokens["watcher"]),
            )
            return asyncio.run(_watch(server, keeper, watcher, lines, watchers))


def _colyseus(lines: list[bytes], watchers: int, recording: Path) -> Cost:
    command, environment = node_command("colyseus_relay.cjs")
    with serving([*command, str(recording)], environment) as server:
        join = partial(ColyseusClient.join, server.address)
        return asyncio.run(_watch(server, join, join, lines, watchers))


def _boardgame(lines: list[bytes], watchers: int, recording: Path) -> Cost:
    command, environment = node_command("boardgame_relay.cjs")
    with serving([*command, str(recording)], environment) as server:
        join = partial(BoardgameClient.join, server.address)
        return asyncio.run(_watch(server, partial(join, "0"), join, lines, watchers))


async def _watch(
    server: Server, join_keeper: Join, join_watcher: Join, lines: list[bytes], count: int
) -> Cost:
    keeper, steps = await join_keeper(), commands(lines[1:])
    extras = [await join_watcher() for _ in range(EXTRAS)]
    before = server.resident_kib()
    clients = [keeper, *[await join_watcher() for _ in range(count)]]
    grown = server.resident_kib() - before
    hang_up(extras)
    used = []
    for stretch in (steps[:WARM_UP], steps[WARM_UP:]):
        for step in stretch:
            await keeper.play(step)
            for client in clients:
                await client.update()
        used.append(server.cpu_seconds())
    hang_up(clients)
    return Cost(1e6 * (used[1] - used[0]) / (UPDATES * count), grown / count)


def _as_watched(lines: list[bytes]) -> Iterator[object]:
    """The state that a watcher starts from, and then each update."""
    history = History(lines[:1])
    views = Views(history.state, CATALOG)
    yield views.table
    for line in lines[1:]:
        history.append(line)
        entry = history.entry(history.seq)
        _, patch = views.advance(history.state, entry.changes)
        yield Update(entry.seq, entry.mark, entry.shown(False), patch)
