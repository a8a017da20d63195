"""Clients that stall, vanish, or all come back at once."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.server import serve

from affray_clients.client import Client
from tests.faults.relay import Relay
from tests.faults.table import Table, start
from tests.server.serving import PATIENCE, Wire, at, until
from tests.server.table import refusal

pytestmark = pytest.mark.long


async def test_a_client_that_stalls_is_dropped_while_the_table_plays_on_and_then_catches_up(host):
    server = await host()
    async with Relay(server.port) as relay, Table(server, seed=15) as table:
        await table.join(server.watcher, servers=[relay])
        relay.flowing.clear()
        for _ in range(2000):
            if "dropped a watcher" in server.log:
                break
            await table.send(table.keeper, {"do": "note", "text": "🌫" * 10_000})
        assert "dropped a watcher" in server.log
        relay.cut()
        relay.flowing.set()
        await table.check()


async def test_clients_that_vanish_with_commands_under_way_have_each_stored_once(host, data):
    server = await host(data=data)
    async with Relay(server.port) as relay, Table(server, seed=16, via=[relay]) as table:
        for _ in range(5):
            await table.random_moment()
            relay.cut()
            await asyncio.wait_for(relay.cut_at(b'"type":"ack"'), PATIENCE)
        await table.check()


async def test_a_crowd_that_comes_back_all_at_once_catches_up(host, data):
    server = await host(data=data)
    async with Table(server, seed=17) as table:
        await asyncio.gather(*(table.join(server.watcher) for _ in range(100)))
        await table.random_moment()
        server.kill()
        await start(server)
        await table.check()


async def test_a_player_whose_claim_is_never_answered_still_gets_the_seat(host, data):
    server = await host(data=data)
    async with Relay(server.port) as relay:
        lost = relay.cut_at(b"seat_token")
        async with Client(at(relay.base, server.player), "Ada") as ada, Client(ada.link) as again:
            assert lost.done()
            assert again.seat == ada.seat == ada.state["combatants"]["Ada"]["id"]
            assert (await refusal(Client(server.player, "Ada").__aenter__())).code == "seat_taken"


async def test_a_keeper_whose_new_link_is_lost_on_its_way_is_not_locked_out(host):
    server = await host()
    async with Relay(server.port) as relay, Client(at(relay.base, server.keeper)) as keeper:
        players = server.player.partition("#")[2]
        for role, token in (("keeper", players), ("watcher", "x" * 24)):
            assert (await refusal(keeper.ask("replace_link", role=role, token=token))).code == "invalid"
        lost = relay.cut_at(b'"type":"reply"')
        links = await keeper.ask("replace_link", role="keeper")
        assert lost.done()
        async with Client(links["keeper"]) as again:
            assert again.role == keeper.role == "keeper"
        assert (await refusal(Client(server.keeper).__aenter__())).code == "unauthorized"


async def test_a_request_for_a_fight_that_is_under_way_twice_gives_one_link_that_works(host, data):
    servers = [await host(data=data) for _ in range(2)]
    async with AsyncExitStack() as stack:
        wires = [await stack.enter_async_context(Wire(server.keeper)) for server in servers]
        for id in "abcdefgh":
            for wire in wires:
                await wire.send({"type": "request", "id": id, "request": {"ask": "new_fight", "title": id}})
            first, second = [(await wire.next("reply", "refused"))["result"]["link"] for wire in wires]
            assert first == second
            async with Client(servers[0].here(first)) as keeper:
                assert keeper.state["title"] == id


async def test_a_client_outlasts_a_proxy_that_says_not_found_while_its_server_is_away(host):
    server, turned_away = await host(), []

    def not_found(connection, _):
        turned_away.append(connection)
        return connection.respond(404, "No such server.")

    async with Table(server, seed=18) as table:
        server.kill()
        async with serve(None, "127.0.0.1", server.port, process_request=not_found):
            await until(lambda: len(turned_away) >= len(table.witnesses))
        await start(server)
        await table.check()
