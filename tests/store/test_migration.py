"""Stores that earlier formats wrote, each with the links that it gave out.

In format 1, one Keeper has "The mill". Another played "Pier 9" with two seats, forked it as "Pier 9 again",
went on to "The cellar", freed Bo's seat there, left a question open for Ada, and prepared "Next week".
"""

import json
from pathlib import Path

import pytest

from affray.store.copying import copy_store
from affray.store.opening import open_store
from tests.server.table import ending, showing
from tests.store.databases import execute, load

HERE = Path(__file__).parent
FORMAT_1 = HERE / "format-1" / "campaigns"


def links_of(fixture):
    return [json.loads(line) for line in (fixture / "links.jsonl").read_text().splitlines()]


def link(title, role, number=0):
    return [each["link"] for each in links_of(FORMAT_1) if (each["title"], each["role"]) == (title, role)][
        number
    ]


def entries(data):
    return execute(data, "SELECT * FROM affray_entries ORDER BY fight, seq")


@pytest.fixture
async def server(data, start_server):
    load(data, FORMAT_1)
    before = entries(data)
    server = await start_server(data)
    assert (entries(data), execute(data, "SELECT * FROM affray_format")) == (before, [(2,)])
    return server


async def test_every_link_opens_what_it_did_or_the_fight_that_it_was_sent_on_to(server):
    for each in links_of(FORMAT_1):
        client = await server.client(each["link"])
        sent_on = (
            each["title"] == "Pier 9"
            and each["role"] != "keeper"
            and each["link"] != link("Pier 9", "player", 2)
        )
        expected = each["role"], each["seat"], "The cellar" if sent_on else each["title"]
        assert (client.role, client.seat, client.state["title"]) == expected


async def test_the_open_question_is_answered_from_its_seat(server):
    ada = await server.client(link("Pier 9", "player", 1))
    await ada.send({"do": "answer", "question": ada.state["question"]["id"], "value": "none"})
    assert "question" not in ada.state


async def test_campaigns_stay_apart_with_their_rosters_and_forks(server):
    mill, pier = [await server.client(link(title, "keeper")) for title in ("The mill", "Next week")]
    assert [len(await each.ask("fights")) for each in (mill, pier)] == [1, 4]
    assert [(await each.ask("roster"))["sheets"][0]["name"] for each in (mill, pier)] == ["Miller", "Rex"]
    origins = {each["title"]: each["origin"] for each in await pier.ask("fights") if each["origin"]}
    assert origins == {"Pier 9 again": "a fork of “Pier 9”"}


async def test_old_links_follow_the_table_once_it_changes_but_a_freed_seat_stays_freed(server):
    keeper = await server.client(link("The cellar", "keeper"))
    followers = [
        await server.client(link(title, "watcher")) for title in ("Pier 9", "Pier 9 again", "Next week")
    ]
    await keeper.send({"do": "cancel"})
    await keeper.ask("new_fight", title="The crypt", party=True)
    await showing("The crypt", *followers)
    assert (await server.client(link("Pier 9", "player", 2))).state["title"] == "Pier 9"
    await keeper.ask("replace_link", role="watcher")
    assert {(await ending(each)).code for each in followers} == {"unauthorized"}


async def test_it_is_backed_up_without_being_migrated(data, tmp_path, start_server):
    load(data, FORMAT_1)
    async with open_store(data, read_only=True) as old, open_store(tmp_path / "backup") as backup:
        assert (await copy_store(old, backup)).fights == 5
    assert execute(data, "SELECT * FROM affray_format") == [(1,)]
    server = await start_server(tmp_path / "backup")
    assert [(await server.client(each["link"])).role for each in links_of(FORMAT_1)] == [
        each["role"] for each in links_of(FORMAT_1)
    ]


def test_none_of_several_keepers_campaigns_becomes_the_folders_own(serve, tmp_path):
    load(tmp_path / "data", FORMAT_1)
    token = serve("--empty").keeper.partition("#")[2]
    assert not any(each["link"].endswith(token) for each in links_of(FORMAT_1))


async def test_a_store_in_format_2_opens_with_its_links_seats_and_party(data, start_server):
    load(data, HERE / "format-2")
    server = await start_server(data)
    clients = [await server.client(each["link"]) for each in links_of(HERE / "format-2")]
    assert [(each.role, each.seat, each.state["title"]) for each in clients] == [
        (each["role"], each["seat"], each["title"]) for each in links_of(HERE / "format-2")
    ]
    assert {each["name"]: each["hp"] for each in await clients[0].ask("party")} == {"Ada": 11, "Bo": 12}
