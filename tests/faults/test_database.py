"""PostgreSQL going away, in whole or in part."""

import asyncio
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from affray.errors import Refused
from affray_clients.client import Client
from tests.faults.relay import Relay
from tests.faults.table import Table
from tests.server.serving import PATIENCE, until
from tests.server.table import NOTE, refusal

pytestmark = pytest.mark.long

_LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN affray'"
# A COMMIT and its answer, as they are on the wire.
_COMMIT, _COMMITTED = b"Q\0\0\0\x0bCOMMIT\0", b"C\0\0\0\x0bCOMMIT\0"


async def cut_off(table, relay, words, **how):
    """Break a commit. It is a new connection's, as psycopg soon prepares COMMIT and stops spelling it out."""
    await table.random_moment()
    async with table.paused():
        relay.cut()
        came = relay.cut_at(words, **how)
    return await asyncio.wait_for(came, PATIENCE)


@pytest.fixture
async def relay(cluster):
    async with Relay(cluster.port) as running:
        yield running


@pytest.fixture
async def relayed(host, relay, cluster, postgres_url):
    """A server that reaches its database by way of the relay."""
    return await host(data=postgres_url.replace(f":{cluster.port}/", f":{relay.port}/") + "?sslmode=disable")


@pytest.mark.parametrize("mode", ["fast", "immediate"], ids=["stopped", "crashed"])
async def test_play_goes_on_after_the_database_restarts_even_if_its_default_is_not_to_wait_for_the_disk(
    host, cluster, postgres_url, mode
):
    cluster.execute(f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = off")
    servers = [await host(data=postgres_url) for _ in range(2)]
    async with Table(*servers, seed=10) as table:
        await table.random_moment()
        await asyncio.to_thread(cluster.stop, mode)
        try:
            await until(lambda: all("cannot read the store" in server.log for server in servers))
        finally:
            await asyncio.to_thread(cluster.start)
        await table.check()


async def test_a_server_whose_listener_drops_misses_nothing_and_listens_again(host, cluster, postgres_url):
    busy, idle = [await host(data=postgres_url) for _ in range(2)]

    def listeners():
        return set(cluster.execute(f"SELECT pid {_LISTENERS}", postgres_url))

    async with Table(busy, seed=11) as table:
        # Its server commits nothing, so it has only the listener and the poll to learn from.
        watcher = await table.join(busy.watcher, servers=[idle])
        await until(lambda: len(listeners()) == 2)
        dropped = listeners()
        async with table.paused():
            cluster.execute(f"SELECT pg_terminate_backend(pid) {_LISTENERS}", postgres_url)
            await table.send(table.keeper, NOTE)
            await until(lambda: watcher.seq == table.keeper.seq)
        await until(lambda: len(listeners() - dropped) == 2)
        await table.check()


@pytest.mark.parametrize("words", [_COMMIT, _COMMITTED], ids=["on its way", "after it took effect"])
async def test_a_commit_that_is_cut_off_is_acknowledged_and_stored_once(relayed, relay, words):
    async with Table(relayed, seed=12) as table:
        for _ in range(5):
            await cut_off(table, relay, words)
        await table.check()
        assert not table.refusals["storage"]


async def test_a_commit_that_arrives_after_its_server_has_tried_again_is_stored_once(
    relayed, relay, cluster, postgres_url
):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    async with Table(relayed, seed=13) as table:
        deliver = await cut_off(table, relay, _COMMIT, strand=True)
        await until(lambda: cluster.execute(waiting, postgres_url))
        deliver()
        await table.check()


async def test_a_commit_whose_end_cannot_be_learned_is_not_answered_until_it_can(relayed, relay):
    async with Table(relayed, seed=14) as table:
        await cut_off(table, relay, _COMMITTED, then_refuse=True)
        relay.cut()
        await until(lambda: "a write in doubt" in relayed.log)
        relay.refusing = False
        await table.check()


async def test_a_frozen_database_gets_refusals_and_a_503_and_then_play_goes_on(relayed, relay):
    def health():
        with closing(HTTPConnection("127.0.0.1", relayed.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status

    async with Client(relayed.keeper) as keeper, asyncio.timeout(PATIENCE):
        relay.flowing.clear()
        status, *refused = await asyncio.gather(
            asyncio.to_thread(health), *(refusal(keeper.send(NOTE)) for _ in range(20))
        )
        assert (status, {each.code for each in refused}) == (503, {"storage"})
        relay.flowing.set()
        while True:
            with suppress(Refused):
                assert await keeper.send(NOTE) == 2
                break
            await asyncio.sleep(0.1)
