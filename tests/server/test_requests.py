"""Requests: the story, exports, analysis, and a Keeper's further fights."""

import asyncio
from typing import get_args

import pytest

from affray.log.files import parse_log
from affray.server.limits import Limits
from affray.server.messages import Asks, KeeperAsk
from affray.testing import given
from affray_clients.importers.reading import read_characters
from tests.engine.people import ADA, THUG
from tests.server.serving import until
from tests.server.table import FIRE, HIT, NOTE, ending, refusal

KEEPERS = {
    "simulate": {},
    "what_if": {},
    "stop": {"id": "1"},
    "import": {"text": "x"},
    "standing": {"who": "Thug"},
    "links": {},
    "free_seat": {"who": "Ada"},
    "replace_link": {"role": "keeper"},
    "fights": {},
    "new_fight": {"title": "Mine"},
    "fork": {"seq": 1},
    "roster": {},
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


async def test_the_table_follows_to_the_next_fight_with_its_seats_and_wounds(
    server, links, keeper, ada, watcher
):
    await keeper.send({"do": "adjust", "who": "Ada", "hp": -3})
    link = (await keeper.ask("new_fight", title="The cellar", party=True))["link"]
    await until(lambda: ada.moved and watcher.moved)
    late = await server.client(links.player)
    await until(lambda: late.moved)
    clients = [await server.client(each) for each in (link, ada.moved, watcher.moved, late.moved)]
    assert [each.role for each in clients] == ["keeper", "player", "watcher", "player"]
    assert (clients[1].seat, clients[1].state["order"]) == (ada.seat, ["Ada", "Bo"])
    assert clients[1].state["combatants"]["Ada"]["hp"] == 11
    assert keeper.state["ended"]

    await clients[0].ask("replace_link", role="watcher")
    assert [(await ending(each)).code for each in (watcher, clients[2])] == ["unauthorized"] * 2


async def test_the_next_fight_has_a_keepers_token_of_its_own(server, links, keeper):
    link = (await keeper.ask("new_fight", title="The cellar", party=True))["link"]
    path, _, token = link.partition("#")
    old = links.keeper.partition("#")[2]
    assert token != old
    assert (await refusal(server.client(f"{path}#{old}"))).code == "unauthorized"


async def test_the_party_does_not_walk_away_from_an_open_question(keeper):
    await keeper.send({"do": "strike", "who": "Thug", "target": "Ada", "dice": {"attack": [5]}})
    assert (await refusal(keeper.ask("new_fight", title="Next", party=True))).code == "waiting"
    assert len(await keeper.ask("fights")) == 1


async def test_a_fork_has_links_and_a_future_of_its_own(server, links, keeper):
    await keeper.send(HIT)
    fork = await server.client((await keeper.ask("fork", seq=1))["link"])
    assert (fork.seq, fork.state["combatants"]["Thug"]["hp"]) == (1, 30)
    assert await fork.send(NOTE) == keeper.seq
    for role in ("keeper", "player", "watcher"):
        link = getattr(links, role).replace(links.fight, fork.fight)
        assert (await refusal(server.client(link))).code == "unauthorized"


async def test_a_request_for_a_fight_that_is_sent_again_starts_one(server, links, keeper):
    wire = await server.wire(links.keeper)
    for _ in range(2):
        await wire.send(
            {"type": "request", "id": "a", "request": {"ask": "new_fight", "title": "B", "party": True}}
        )
    assert await wire.next("reply") == await wire.next("reply")
    assert len(await keeper.ask("fights")) == 2


async def test_a_keeper_has_their_own_fights_and_roster_and_no_others(server, keeper):
    stranger = await server.client((await server.open(THUG, title="Theirs")).keeper)
    await keeper.send({"do": "end_round"})
    second = await server.client((await keeper.ask("new_fight", title="Second"))["link"])
    assert {(each["title"], each["round"]) for each in await second.ask("fights")} == {
        ("Second", 1),
        ("Untitled fight", 2),
    }
    await keeper.ask("roster", save={"Name": "Rex", "HP": 5})
    assert await second.ask("roster") == {"sheets": [{"name": "Rex", "hp": 5}]}
    assert await stranger.ask("roster") == {"sheets": []}
    assert "did you mean 'armor'" in str(await refusal(keeper.ask("roster", save={"name": "X", "armr": []})))
    assert await keeper.ask("roster", remove="rex") == {"sheets": []}
