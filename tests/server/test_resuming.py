"""A client that comes back ends up with exactly what a fresh one sees."""

import pytest

from affray.loading import installed
from affray.plugin_system.catalog import Catalog
from affray.server.feed import RESUMABLE
from affray.store.copying import copy_store
from affray.store.opening import open_store
from tests.engine.people import ADA, THUG
from tests.server.serving import until
from tests.server.table import FIRE, HIT, NOTE


async def gone(server, link):
    wire = await server.wire(link)
    await wire.next()
    await wire.socket.close()
    return wire


async def back(server, link, earlier, seq):
    """The types of the frames that bring a client up to date, once its state is known to be right."""
    wire = await server.wire(link, after=earlier.seq, mark=earlier.mark, notices=True)
    wire.state = earlier.state
    await wire.next("seats")
    assert (wire.seq, wire.state) == (seq, (await server.client(link)).state)
    return [frame["type"] for frame in wire.frames[:-1]]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_player_who_missed_five_updates_and_an_undo_resumes_to_what_a_fresh_one_sees(
    start_server, server, links, keeper, ada, restart
):
    earlier = await gone(server, ada.link)
    for command in (HIT, HIT, {"do": "undo"}, {"do": "next"}, {"do": "leave", "who": "Bo"}):
        await keeper.send(command)
    if restart:
        await server.stop()
        server = await start_server()
    assert await back(server, ada.link, earlier, 6) == ["update"] * 5


async def test_a_client_that_missed_nothing_is_sent_nothing(server, links):
    assert await back(server, links.keeper, await gone(server, links.keeper), 1) == []


async def test_a_client_that_missed_too_much_gets_a_snapshot(server, links, keeper):
    earlier = await gone(server, links.watcher)
    for _ in range(RESUMABLE + 1):
        await keeper.send(NOTE)
    assert await back(server, links.watcher, earlier, keeper.seq) == ["snapshot"]


@pytest.mark.parametrize("hello", [{"after": 1}, {"after": 2, "mark": "other"}, {"after": 99}])
async def test_a_client_whose_history_is_not_known_to_be_the_servers_gets_a_snapshot(
    server, links, keeper, hello
):
    await keeper.send(NOTE)
    assert (await (await server.wire(links.watcher, **hello)).next())["type"] == "snapshot"


async def test_a_client_gets_a_snapshot_from_a_server_whose_plugins_draw_other_panels(
    start_server, server, links
):
    earlier = await gone(server, links.keeper)
    fewer = Catalog(module for name, module in installed().plugins.items() if name != "ammo")
    assert await back(await start_server(catalog=fewer), links.keeper, earlier, 1) == ["snapshot"]


async def test_a_restore_under_a_running_server_takes_its_clients_back(start_server, data, tmp_path):
    server = await start_server(data)
    links = await server.open(ADA, THUG)
    keeper = await server.client(links.keeper)
    async with open_store(data) as live, open_store(tmp_path / "backup") as backup:
        await copy_store(live, backup)
        await keeper.send(HIT)
        ahead = await gone(server, links.keeper)
        await copy_store(backup, live)
    await until(lambda: keeper.seq == 1)
    assert await keeper.send({**FIRE, "dice": {"attack": [90]}}) == ahead.seq
    assert keeper.state["combatants"]["Thug"]["hp"] == 30
    assert await back(server, links.keeper, ahead, 2) == ["snapshot"]
