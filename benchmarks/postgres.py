"""PostgreSQL behind one server and behind two, in a throwaway cluster with its default, durable settings.

Delays are measured as in `tables`. With two servers, half of each table's clients are on the one that did
not get the command. For throughput, 32 Keepers each send a command as soon as they have the update for the
last, and the fights are dealt out among the servers. The database shares the machine with them all.
"""

import asyncio
from collections.abc import Iterator, Sequence
from time import perf_counter

from affray.declarations.commands import Step
from benchmarks.commits import FIGHTS
from benchmarks.fights import commands, recorded
from benchmarks.measuring import Effort, Unavailable
from benchmarks.programs import Server, affray_servers
from benchmarks.report import Figure, Row
from benchmarks.rooms import store_log
from benchmarks.sockets import AffrayClient, Client, hang_up
from benchmarks.tables import delay_rows
from tests.server.postgres import Cluster, programs

COMMANDS = 50


def rows(effort: Effort) -> Iterator[Row]:
    if not programs():
        raise Unavailable("PostgreSQL is not installed")
    lines = recorded(1 + effort.scaled(COMMANDS))
    with Cluster() as cluster:
        for count, where in ((1, "PostgreSQL, one server"), (2, "PostgreSQL, two servers")):
            url = cluster.new_database()
            yield from delay_rows(effort, url, where, count)
            with affray_servers(url, count) as servers:
                rates = [asyncio.run(_commands_a_second(servers, url, lines)) for _ in range(effort.rounds)]
            yield Row(f"{FIGHTS} fights flat out, {where}", Figure(rates, "commands/s"))


async def _commands_a_second(servers: Sequence[Server], url: str, lines: list[bytes]) -> float:
    steps, keepers = commands(lines[1:]), []
    for number in range(FIGHTS):
        (campaign, _), server = await store_log(url, lines[:1]), servers[number % len(servers)]
        keepers.append(await AffrayClient.join(server.address, campaign.id, campaign.tokens["keeper"]))
    start = perf_counter()
    await asyncio.gather(*(_play(keeper, steps) for keeper in keepers))
    spent = perf_counter() - start
    hang_up(keepers)
    return FIGHTS * len(steps) / spent


async def _play(keeper: Client, steps: list[Step]) -> None:
    for step in steps:
        await keeper.play(step)
        await keeper.update()
