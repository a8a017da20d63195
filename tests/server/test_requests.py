"""Requests: the story, exports, analysis."""

import asyncio
from typing import get_args

import pytest

from affray.log.files import parse_log
from affray.server.limits import Limits
from affray.server.messages import Asks, KeeperAsk
from affray.testing import given
from affray_clients.importers.formats import read_characters
from tests.engine.people import ADA, THUG
from tests.server.table import FIRE, HIT, NOTE, refusal

KEEPERS = {
    "simulate": {},
    "sweep": {"vary": "Thug.count=1..2"},
    "what_if": {},
    "stop": {"id": "1"},
    "import": {"text": "x"},
    "read_pack": {"text": "x"},
    "write_pack": {},
    "sentence": {"rule": {}},
    "rows": {"table": "armor", "text": "x"},
    "standing": {"who": "Thug"},
    "links": {},
    "free_seat": {"who": "Ada"},
    "replace_link": {"role": "keeper"},
    "fights": {},
    "new_fight": {"title": "Mine"},
    "fork": {"seq": 1},
    "roster": {},
    "orphans": {"who": "Thug"},
    "answer_seat": {"code": "0000", "allow": True},
    "party": {},
    "bring_party": {},
    "put_on_table": {},
    "delete_fight": {"fight": "x"},
}


async def test_the_keepers_requests_are_refused_to_everyone_else(ada, watcher):
    assert {
        ask.__struct_config__.tag for ask in get_args(Asks) if issubclass(ask, KeeperAsk)
    } == KEEPERS.keys()
    for client in (ada, watcher):
        assert {(await refusal(client.ask(ask, **fields))).code for ask, fields in KEEPERS.items()} == {
            "forbidden"
        }


async def test_the_story_is_paged_backwards_and_marks_what_was_undone(keeper, watcher):
    for command in (HIT, {"do": "undo"}, {**NOTE, "secret": True}):
        await keeper.send(command)
    last, first = await watcher.ask("story", limit=3), await watcher.ask("story", before=2)
    assert [(each["seq"], each["struck"]) for each in last["entries"]] == [(2, True), (3, False), (4, False)]
    assert (last["more"], first["more"], len(first["entries"])) == (True, False, 1)
    assert last["entries"][-1]["events"] == []
    assert (await keeper.ask("story", limit=1))["entries"][0]["events"][0]["text"] == "Fog."


async def test_the_past_is_shown_as_each_role_saw_it(keeper, watcher):
    before = keeper.state, watcher.state
    await keeper.send(HIT)
    assert tuple([(await each.ask("state_at", seq=1))["state"] for each in (keeper, watcher)]) == before
    assert "no entry 3" in str(await refusal(keeper.ask("state_at", seq=3)))


async def test_forms_offers_and_previews_are_a_players_own(keeper, ada, watcher):
    assert "undo" in (await keeper.ask("forms"))["commands"]
    assert "undo" not in (await ada.ask("forms"))["commands"]
    assert "Colt" in [offer["label"] for offer in await ada.ask("offers", who="Ada")]
    assert (await ada.ask("preview", command=FIRE))["totals"][0]["value"] == 50
    for attempt in (
        ada.ask("offers", who="Thug"),
        watcher.ask("offers", who="Ada"),
        watcher.ask("odds", command=FIRE),
    ):
        assert (await refusal(attempt)).code == "forbidden"


async def test_a_long_export_comes_in_pages_and_ends_where_it_began(server):
    scene = given(ADA)
    for _ in range(40):
        scene.when("note", text="é" * 9000)
    links = await server.load(scene.history)
    keeper = await server.client(links.keeper)
    assert (await keeper.export("recap")).count("é") == 40 * 9000
    pages = [await keeper.ask("export", format="log")]
    while "next" in pages[-1]:
        await keeper.send(NOTE)
        pages.append(await keeper.ask("export", format="log", start=pages[-1]["next"]))
    assert max(len(page["text"].encode()) for page in pages) < 2**19
    assert parse_log("".join(page["text"] for page in pages)).lines == scene.history.lines


async def test_the_keeper_can_have_the_tables_recap_and_the_table_never_gets_the_keepers(keeper, watcher):
    await keeper.send({**NOTE, "secret": True})
    assert "Fog" in await keeper.export("recap")
    assert await watcher.export("recap") == await keeper.export("recap", "table")
    assert "Fog" not in await watcher.export("recap")


async def test_analysis_and_import_are_answered_by_a_worker(start_server):
    server = await start_server(importer=read_characters)
    keeper = await server.client((await server.open(ADA, THUG)).keeper)
    assert (await keeper.ask("odds", command=FIRE))["hit"] == pytest.approx(0.5)
    await keeper.send(HIT)
    assert "ammo" not in (await keeper.ask("what_if", without=["ammo"]))["other_rules"]
    assert (await keeper.ask("simulate", runs=3))["runs"] == 3
    preview = await keeper.ask("import", text="Rex\nSTR 12 CON 12 SIZ 12 DEX 10 HP 12")
    assert preview["combatants"][0]["sheet"]["name"] == "Rex"
    assert "did you mean 'armor'" in str(await refusal(keeper.ask("what_if", without=["armr"])))


async def test_play_goes_on_during_a_simulation_and_only_so_many_may_wait(start_server):
    server = await start_server(limits=Limits(jobs_per_client=1))
    keeper = await server.client((await server.open(ADA, THUG)).keeper)
    simulation = asyncio.create_task(keeper.ask("simulate", runs=10_000))
    await keeper.send(NOTE)
    assert (await refusal(keeper.ask("odds", command=FIRE))).code == "busy"
    assert not simulation.done()
    simulation.cancel()


async def test_a_stopped_simulation_is_refused_and_gives_up_its_place(start_server):
    server = await start_server(limits=Limits(jobs_per_client=1))
    wire = await server.wire((await server.open(ADA, THUG)).keeper)
    await wire.send({"type": "request", "id": "long", "request": {"ask": "simulate", "runs": 10_000}})
    stopped = await wire.ask("stop", id="long")
    assert (stopped["id"], stopped["code"]) == ("long", "stopped")
    assert (await wire.next("reply", "refused"))["result"] == {}
    assert (await wire.ask("simulate", runs=3))["result"]["runs"] == 3


async def test_a_job_past_its_time_is_stopped(start_server):
    server = await start_server(limits=Limits(job_seconds=0.01))
    keeper = await server.client((await server.open(ADA, THUG)).keeper)
    assert "over 0.01 seconds" in str(await refusal(keeper.ask("simulate")))
