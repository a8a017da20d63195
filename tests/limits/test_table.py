"""Nothing that a player's or a watcher's link can send costs the server much."""

import asyncio
import json

import pytest
from websockets.frames import Opcode

from affray import limits
from affray.server import requests
from affray.server.limits import Limits
from tests.engine.people import ADA
from tests.server.serving import Wire, until

ROLL = {"do": "roll", "expression": "1d6"}


def frame(opcode, data=b"", fin=True):
    """A client's short frame, as RFC 6455 has it, with a mask of zeros."""
    return bytes([fin << 7 | opcode, 1 << 7 | len(data)]) + bytes(4) + data


async def test_a_player_cannot_fill_the_log_by_padding_a_command(capped):
    async with Wire(capped.player, seat="Ada") as ada:
        assert (await ada.command(**ROLL, who="Ada".ljust(3000)))["type"] == "ack"
        refused = await ada.command(**ROLL, who="Ada".ljust(60_000), id="padded")
        assert (refused["id"], refused["code"], "4 KiB" in refused["message"]) == ("padded", "limit", True)


async def test_a_frame_of_endless_fragments_is_cut_off(capped):
    async with Wire(capped.watcher) as wire:
        await wire.write(frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, fin=False) * 5000)
        assert await wire.closed() == 1009


async def test_a_frame_that_is_too_long_is_cut_off_before_it_ends(capped):
    async with Wire(capped.watcher) as wire:
        await wire.write(b"\x81\xff" + (2**40).to_bytes(8) + bytes(2 * Limits().frame_bytes))
        assert await wire.closed() == 1009


async def test_fragments_make_one_message_and_count_together(capped):
    async with Wire(capped.watcher) as wire:
        ask = json.dumps({"type": "request", "id": "1", "request": {"ask": "ping"}})
        await wire.socket.send(list(ask))
        assert (await wire.next("reply", "refused"))["type"] == "reply"
        await wire.send(ask.ljust(Limits().frame_bytes))
        assert (await wire.next("reply", "refused"))["code"] == "limit"
        await wire.write(frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, b"x" * 100, fin=False) * 700)
        assert await wire.closed() == 1009


async def test_nesting_is_refused_at_any_depth(capped):
    async with Wire(capped.player, seat="Ada") as ada, Wire(capped.keeper) as keeper:
        for wire, depth, words in (
            (ada, limits.NESTING, "unknown key"),
            (ada, limits.NESTING + 1, "nested more than 32"),
            (ada, 1900, "nested"),
            (keeper, 10**6, "nested"),
        ):
            text = json.dumps({"type": "command", "id": "1", "command": {**ROLL, "x": "?"}})
            await wire.send(text.replace('"?"', "[" * depth + "]" * depth))
            assert words in (await wire.next("refused"))["message"]


@pytest.mark.parametrize("greet", [True, False], ids=["after a hello", "with no token"])
async def test_a_client_that_floods_with_pings_is_dropped(capped, greet):
    ping = frame(Opcode.PING, b"x" * 125)
    async with Wire(capped.watcher, greet) as wire:
        await wire.write(ping * (Limits().pings - 2))
        await (await wire.socket.ping())
        await wire.write(ping * 10_000)
        assert await wire.closed() == 1006
    assert "over 1000 pings" in capped.log


async def test_a_crowd_of_watchers_takes_one_turn_between_them_and_delays_no_player(server, monkeypatch):
    links, answer, go_on, begun = await server.open(ADA), requests.Requests.answer, asyncio.Event(), []

    async def slowly(desk, request, room, peer):
        begun.append(peer.role)
        if peer.role == "watcher":
            await go_on.wait()
        return await answer(desk, request, room, peer)

    monkeypatch.setattr(requests.Requests, "answer", slowly)
    crowd = [await server.wire(links.watcher) for _ in range(5)]
    for wire in crowd:
        await wire.next()
        await wire.send({"type": "request", "id": "1", "request": {"ask": "story"}})
    await until(lambda: begun)
    assert (await (await server.wire(links.player, seat="Ada")).ask("story"))["type"] == "reply"
    assert begun == ["watcher", "player"]
    go_on.set()
    for wire in crowd:
        await wire.next("reply")
