"""200 tables of 6 clients, with a command a second at each, through real sockets on loopback.

An update's delay runs from the sending of its command until a client has it, and every client's counts.
The tables keep time independently, each at its own point in the fight. The clients share one process, and
the machine with the server, so their own delays are in the figure too.
"""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from affray.declarations.commands import Step
from affray.store.campaigns import Campaign, Role
from benchmarks.fights import commands, recorded
from benchmarks.measuring import Effort, scratch
from benchmarks.programs import Server, affray_servers
from benchmarks.report import Figure, Row, Target
from benchmarks.rooms import store_log
from benchmarks.sockets import AffrayClient, Client, hang_up

TABLES = 200
SECONDS = 4
ROLES: tuple[Role, ...] = ("keeper", "player", "player", "player", "player", "watcher")

_STARTING_POINTS = 50


def rows(effort: Effort) -> Iterator[Row]:
    with scratch() as folder:
        yield from delay_rows(effort, folder, "SQLite", target=Target("at most", 20))


def delay_rows(
    effort: Effort, data: Path | str, where: str, servers: int = 1, target: Target | None = None
) -> Iterator[Row]:
    """With several servers, each table's clients are dealt out among them."""
    tables = effort.scaled(TABLES)
    # The first round only warms up.
    commands_each = (1 + effort.rounds) * SECONDS
    lines = recorded(_STARTING_POINTS + commands_each)
    stored = [
        asyncio.run(store_log(data, lines[: 1 + number % _STARTING_POINTS])) for number in range(tables)
    ]
    plans = [(campaign, commands(lines[record.seq :][:commands_each])) for campaign, record in stored]
    with affray_servers(data, servers) as running:
        delays = asyncio.run(_play(running, plans))
    percentiles = [
        quantiles(chain.from_iterable(chain.from_iterable(delays[start : start + SECONDS])), n=100)
        for start in range(SECONDS, commands_each, SECONDS)
    ]
    work = f"{tables} tables of {len(ROLES)}, {where}"
    yield Row(
        f"{work}: 99% of updates within", Figure([each[98] for each in percentiles], "ms"), None, target
    )
    yield Row(f"{work}: half within", Figure([each[49] for each in percentiles], "ms"))


async def _play(
    servers: Sequence[Server], plans: list[tuple[Campaign, list[Step]]]
) -> list[tuple[list[float], ...]]:
    """By second and then by table, each client's delay in milliseconds."""
    tables = [await _seat(servers, campaign, number) for number, (campaign, _) in enumerate(plans)]
    random, start = Random(0), perf_counter()
    # A pause to collect the clients' garbage would be put down to the server.
    gc.disable()
    try:
        by_table = await asyncio.gather(
            *(
                _play_table(clients, steps, start + random.random())
                for clients, (_, steps) in zip(tables, plans, strict=True)
            )
        )
    finally:
        gc.enable()
    hang_up(chain.from_iterable(tables))
    return list(zip(*by_table, strict=True))


async def _seat(servers: Sequence[Server], campaign: Campaign, table: int) -> list[Client]:
    return [
        await AffrayClient.join(servers[number % len(servers)].address, campaign.id, campaign.tokens[role])
        for number, role in enumerate(ROLES, table)
    ]


async def _play_table(clients: list[Client], steps: list[Step], start: float) -> list[list[float]]:
    async def delay(client: Client, sent: float) -> float:
        await client.update()
        return 1000 * (perf_counter() - sent)

    delays = []
    for second, step in enumerate(steps):
        await asyncio.sleep(start + second - perf_counter())
        sent = perf_counter()
        await clients[0].play(step)
        delays.append(await asyncio.gather(*(delay(client, sent) for client in clients)))
    return delays
