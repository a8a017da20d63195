"""A whole table against real server processes."""

import asyncio
import json
import signal
import socket
from contextlib import AsyncExitStack

import pytest

from affray.loading import installed
from affray.log.files import parse_log
from affray.log.verify import verify
from affray.views.state import Views
from affray_clients.client import Client
from tests.faults.relay import Relay
from tests.server.serving import Wire, at, until
from tests.server.table import FIRE, HIT, NOTE, fight_file


async def test_a_table_agrees_after_each_command_through_a_swap_a_reconnect_and_a_kill(serve, data, tmp_path):
    server = serve(fight_file(tmp_path), data=data)
    async with AsyncExitStack() as stack:
        keeper = await stack.enter_async_context(Client(server.keeper))
        player = await stack.enter_async_context(Client(server.player, "Ada"))
        relay = await stack.enter_async_context(Relay(server.port))
        watching = at(relay.base, server.watcher), server.watcher
        watchers = [await stack.enter_async_context(Client(link)) for link in watching]

        async def play(sender, command):
            seq = await sender.send(command)
            await asyncio.gather(*(each.reach(seq) for each in (keeper, player, *watchers)))
            history = parse_log(await keeper.export())
            verify(history, installed())
            views = Views(history.state, installed())
            assert history.seq == seq
            assert keeper.state == views.keeper
            assert player.state == watchers[0].state == watchers[1].state == views.table

        await play(keeper, HIT)
        assert keeper.state["combatants"]["Thug"]["hp"] == 23
        assert "hp" not in player.state["combatants"]["Thug"]
        await play(keeper, {"do": "rules", "without": ["hit_location"], "set": {}})
        assert "hit_location" not in watchers[0].state["rules"]
        await play(player, FIRE)

        relay.cut()
        await play(player, {"do": "next"})

        links = server.links
        server.kill()
        await until(lambda: not player.connected)
        waiting = asyncio.create_task(play(player, {"do": "roll", "expression": "1d6"}))
        await asyncio.to_thread(server.start)
        await waiting
        await play(keeper, {"do": "rules", "with": ["hit_location"]})
        assert (server.links, keeper.seq) == (links, 7)
    assert not [
        link for link in (*links.values(), player.link) if "#" in link and link.split("#")[1] in server.log
    ]


async def test_an_attack_sent_again_to_a_restarted_server_fires_one_shot(serve, tmp_path):
    server = serve(fight_file(tmp_path))
    attack = {"type": "command", "id": "the-attack", "command": FIRE}
    async with Client(server.keeper) as keeper:
        async with Wire(server.player, seat="Ada") as first:
            seat = f"{server.player.split('#')[0]}#{(await first.next())['seat_token']}"
            await first.send(attack)
            await keeper.reach(2)
        server.kill()
        await asyncio.to_thread(server.start)
        async with Wire(seat) as second:
            await second.send(attack)
            assert await second.next("ack", "refused") == {"type": "ack", "id": "the-attack", "seq": 2}
        story = (await keeper.ask("story"))["entries"]
    assert [event["type"] for entry in story for event in entry["events"]].count("fire") == 1


@pytest.mark.parametrize("which", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_server_cleanly_and_tells_clients_to_come_back(serve, which):
    server = serve("--empty")
    async with Wire(server.keeper) as wire:
        await wire.command(**NOTE)
        with socket.create_connection(("127.0.0.1", server.port)):
            assert await asyncio.to_thread(server.stop, which) == 0
        assert await wire.closed() == 1012
    assert "Traceback" not in server.log


async def test_a_fight_moves_to_another_store_by_its_exported_log(serve, data, tmp_path):
    first = serve(fight_file(tmp_path), data=tmp_path / "first")
    async with Client(first.keeper) as keeper:
        await keeper.send(HIT)
        log = await keeper.export()
    assert not [link for link in (first.keeper, first.player, first.watcher) if link.split("#")[1] in log]
    (tmp_path / "saved.txt").write_text(log)
    async with Client(serve(tmp_path / "saved.txt", data=data).keeper) as moved:
        assert (moved.state, await moved.export()) == (keeper.state, log)
        await moved.send({"do": "undo"})
        assert moved.state["combatants"]["Thug"]["hp"] == 30
    assert json.loads(log.splitlines()[0])["entries"] == 2
