"""Each limit refuses clearly, and costs nobody else anything."""

import asyncio
import socket

import pytest
from websockets.exceptions import InvalidStatus

from affray.server.limits import Limits
from tests.engine.people import ADA, THUG
from tests.server.serving import PATIENCE, Wire, until
from tests.server.table import HIT, NOTE, refusal


@pytest.fixture
def limited(start_server):
    async def start(**limits):
        server = await start_server(limits=Limits(**limits))
        return server, await server.open(ADA, THUG)

    return start


async def test_a_client_that_says_no_hello_is_closed(limited):
    server, links = await limited()
    server.app.rooms.limits = Limits(hello_seconds=0.01)
    wire = await server.wire(links.keeper, greet=False)
    assert (await wire.closed(), wire.socket.close_reason) == (1013, "no hello came within 0.01 seconds")


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"not HTTP\r\n\r\n"])
async def test_a_socket_that_makes_no_request_is_closed(limited, sent):
    server, _ = await limited(hello_seconds=0.01, ping_seconds=10 * PATIENCE)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.app.port)
    writer.write(sent)
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()


async def test_a_frame_past_the_limit_is_refused_and_not_sent_for_ever(keeper, ada):
    assert "too big" in str(await refusal(ada.send({"do": "roll", "expression": "1" * 2**16})))
    assert "limit of 1024 KiB" in str(await refusal(keeper.send({**NOTE, "text": "x" * 2**20})))
    assert "too big" in str(await refusal(keeper.ask("import", text="x" * 2**23)))
    assert await ada.send({"do": "roll", "expression": "1d6"}) == 2


async def test_a_flood_is_refused_and_the_keeper_plays_on(limited):
    server, links = await limited(messages_a_second=1)
    wire = await server.wire(links.watcher)
    for number in range(100):
        await wire.send({"type": "request", "id": str(number), "request": {"ask": "story"}})
    answers = [await wire.next("reply", "refused") for _ in range(100)]
    assert [answer["id"] for answer in answers] == list(map(str, range(100)))
    assert answers[0]["type"] == "reply"
    assert [answer.get("code") for answer in answers].count("too_fast") > 50
    assert await (await server.client(links.keeper)).send(NOTE) == 2


async def test_a_full_server_says_so(limited):
    server, links = await limited(connections=1)
    await server.client(links.keeper)
    with pytest.raises(InvalidStatus) as raised:
        await server.wire(links.watcher)
    assert (raised.value.response.status_code, b"limit of 1 " in raised.value.response.body) == (503, True)


async def test_a_full_fight_still_lets_its_keeper_in(limited):
    server, links = await limited(connections_per_fight=1)
    await server.client(links.watcher)
    assert await (await server.wire(links.watcher)).closed() == 1013
    assert (await server.client(links.keeper)).role == "keeper"


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(limited):
    server, links = await limited(unsent_bytes=2**16)
    keeper, stalled = await server.client(links.keeper), await server.wire(links.watcher, stalls=True)
    await stalled.next()
    table = server.app.rooms.in_memory[links.fight].audience.table
    next(iter(table)).transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while table:
        assert await keeper.send({**NOTE, "text": "x" * 10_000}) < 500


async def test_a_client_that_reads_no_answers_is_not_read_from_and_loses_none(limited):
    server, links = await limited(unsent_bytes=2**16)
    wire = await server.wire(links.keeper, stalls=True)
    await wire.command(**NOTE | {"text": "x" * 10_000})
    (peer,) = server.app.rooms.in_memory[links.fight].audience.keepers
    peer.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ids = list(map(str, range(200)))
    for id in ids:
        await wire.send({"type": "request", "id": id, "request": {"ask": "story"}})
    await until(lambda: peer.transport.get_write_buffer_size() and not peer.transport.is_reading())
    for id in ids:
        assert peer.transport.get_write_buffer_size() < 2**17
        assert (await wire.next("reply"))["id"] == id


async def test_the_server_stops_though_a_client_never_answers_its_close(limited):
    server, links = await limited()
    async with Wire(links.watcher, stalls=True):
        await until(lambda: links.fight in server.app.rooms.in_memory)
        await (await server.client(links.keeper)).send(NOTE)
        await asyncio.wait_for(server.stop(), PATIENCE)


async def test_a_client_that_answers_no_ping_is_dropped_and_one_that_does_is_not(server, links, watcher):
    table = server.app.rooms.in_memory[links.fight].audience.table
    await server.wire(links.watcher, stalls=True)
    await until(lambda: len(table) == 2)
    # By the time of this answer, the other has its snapshot, and so has stopped reading.
    await watcher.ask("ping")
    (alive,) = [peer for peer in table if peer.notices]
    for _ in range(2):
        for peer in table:
            peer.check_pulse()
        await until(lambda: alive._heard)
    await until(lambda: table == {alive})


async def test_an_idle_fight_leaves_memory_and_comes_back_whole(limited):
    server, links = await limited(idle_seconds=0)
    busy = await server.client((await server.open(ADA)).watcher)
    wire = await server.wire(links.keeper)
    await wire.command(**HIT)
    await wire.socket.close()
    await until(lambda: list(server.app.rooms.in_memory) == [busy.fight])
    assert (await server.client(links.keeper)).state == wire.state


async def test_what_one_keeper_can_store_is_bounded(limited):
    server, links = await limited(log_bytes=20_000, fights_per_keeper=2, roster_bytes=100)
    keeper = await server.client(links.keeper)
    await keeper.ask("fork", seq=1)
    for attempt in (
        keeper.send({**NOTE, "text": "x" * 10_000}),
        keeper.ask("fork", seq=1),
        keeper.ask("roster", save={"name": "Rex", "notes": "x" * 100}),
        keeper.ask("simulate", runs=10**6),
    ):
        assert (await refusal(attempt)).code == "limit"
