"""Servers that are killed, stopped, or started twice."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from affray.loading import installed, load_file
from affray.store.sqlite import FILE_NAME
from tests.faults.table import Table, start
from tests.server.serving import PATIENCE, Wire, until
from tests.server.table import NOTE

pytestmark = pytest.mark.long


async def test_kill_9_at_random_moments_loses_and_repeats_nothing(host, data):
    server = await host(data=data)
    async with Table(server, seed=1) as table:
        for _ in range(4):
            await table.random_moment()
            server.kill()
            await start(server)
        await table.check()


async def test_two_servers_on_one_store_keep_one_order_and_each_takes_over_from_the_other(host, data):
    servers = [await host(data=data) for _ in range(2)]
    async with Table(*servers, seed=2) as table:
        await table.progress(60)
        for server in servers:
            await table.random_moment()
            server.kill()
            await table.progress()
            await start(server)
        await table.check()


async def test_ctrl_c_and_sigterm_under_load_stop_it_cleanly(host, data):
    server = await host(data=data, start_new_session=True)
    async with Table(server, seed=3) as table:
        for which in (signal.SIGINT, signal.SIGTERM):
            # A terminal or a service manager signals the whole group, and so the worker that this starts.
            await table.keeper.export("recap")
            await table.random_moment()
            os.killpg(server.process.pid, which)
            assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0
            await start(server)
        await table.check()


async def test_a_second_ctrl_c_does_not_wait_for_a_store_that_hangs(host):
    server = await host()
    async with Wire(server.keeper) as keeper:
        await keeper.next()
        with closing(sqlite3.connect(server.data / FILE_NAME, isolation_level=None)) as hog:
            hog.execute("BEGIN IMMEDIATE")
            await keeper.send({"type": "command", "id": "stuck", "command": NOTE})
            await (await keeper.socket.ping())
            server.process.send_signal(signal.SIGINT)
            await until(lambda: "stopping" in server.log)
            assert await asyncio.to_thread(server.stop, signal.SIGINT) == -signal.SIGINT


async def test_a_restart_without_one_of_the_fights_rules_resolves_nothing_until_it_is_back(
    host, data, tmp_path
):
    rule = tmp_path / "omen.py"
    rule.write_text("from affray.api import Rule\nRULE = Rule(name='omen', summary='For tests.')\n")
    server = await host("--with", rule, data=data)
    async with Table(server, seed=4) as table:
        await table.random_moment()
        server.kill()
        lacking = await host("--port", server.port, data=data)
        assert "omen" in lacking.log
        await until(lambda: table.keeper.state.get("faults"))
        async with table.paused() as before:
            pass
        goal = table.refusals["rules_mismatch"] + 30
        await until(lambda: table.refusals["rules_mismatch"] >= goal)
        async with table.paused() as after:
            # Only an undo, which resolves nothing, needs no rule.
            assert {entry.command["do"] for entry in after.entries(since=before.seq + 1)} <= {"undo"}
        lacking.kill()
        await start(server)
        await table.check(catalog=installed().plus(load_file(rule)))
    del sys.modules["affray_file_omen"]
