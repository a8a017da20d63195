"""Opening a store, and the formats that every later Affray must go on reading."""

import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from affray.analysis.what_if import what_if
from affray.builtin.flags import RulesFlags
from affray.errors import Invalid
from affray.loading import installed
from affray.log.files import read_log
from affray.log.verify import verify
from affray.store.opening import open_store
from affray.store.sqlite import FILE_NAME
from tests.store.databases import execute

FORMAT_1 = Path(__file__).with_name("format-1")


async def refusal(data):
    with pytest.raises(Invalid) as raised:
        async with open_store(data):
            pass
    return str(raised.value)


async def test_a_new_store_is_for_its_owner_alone(tmp_path):
    async with open_store(tmp_path / "new" / "data"):
        modes = {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "new" / "data").iterdir()}
    assert modes == {0o600}


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my notes " * 100)
    assert await refusal(tmp_path) == f"cannot open {tmp_path / FILE_NAME}: file is not a database"
    assert (tmp_path / FILE_NAME).read_text() == "my notes " * 100


async def test_another_kind_of_address_is_not_taken_for_a_folder():
    assert "starts with postgresql://" in await refusal("mysql://127.0.0.1/fights")


@pytest.mark.parametrize("ending", ["no_such_database", "postgres?bogus=1", "%zz"])
async def test_a_bad_address_is_refused_without_its_password(cluster, ending):
    assert "hunter2" not in await refusal(cluster.url(ending).replace("affray@", "affray:hunter2@"))


async def test_a_store_that_another_is_just_making_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.2, other.execute, "COMMIT")
        async with open_store(tmp_path) as store:
            assert await store.records() == []


async def test_a_database_with_no_encoding_gives_back_text_and_a_narrow_one_is_refused(cluster):
    for encoding in ("sql_ascii", "latin1"):
        cluster.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    async with open_store(cluster.url("sql_ascii")) as store:
        await store.keep_sheets("a", {"æsop ☠": {"name": "Æsop"}})
        assert await store.roster("a") == {"æsop ☠": {"name": "Æsop"}}
    assert "is in LATIN1" in await refusal(cluster.url("latin1"))


async def test_a_server_needs_no_right_to_create_tables_that_exist(cluster, postgres_url, start_server):
    async with open_store(postgres_url):
        pass
    execute(postgres_url, "CREATE ROLE player LOGIN")
    execute(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    execute(postgres_url, "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO player")
    server = await start_server(postgres_url.replace("affray@", "player@"))
    assert await (await server.client((await server.open()).keeper)).send({"do": "end_round"}) == 2


async def test_a_database_in_format_1_is_served_with_its_links_seats_and_roster(tmp_path, start_server):
    server = await start_server(shutil.copytree(FORMAT_1, tmp_path / "old"))
    keeper = await server.client("/f/d6b8975190d4#UDsm4jCgskt5u1iFUejCv-mD")
    player = await server.client("/f/d6b8975190d4#Gw95KpBdYiawnAApjHNH8OeX")
    assert await keeper.export() == (FORMAT_1 / "fight.jsonl").read_text()
    assert player.seat == player.state["combatants"]["Ada"]["id"]
    assert await keeper.ask("roster") == {"sheets": [{"name": "Rex", "hp": 5, "edition": "classic"}]}
    await keeper.send({"do": "undo"})


def test_a_log_in_format_1_folds_to_the_fight_that_it_recorded():
    history = read_log(FORMAT_1 / "fight.jsonl")
    state = history.state
    assert {who.name: who.hp for who in state.combatants.values()} == {"Ada": 14, "Thug": 23}
    assert (state.title, state.turns.round, history.struck) == ("Format 1", 2, {3})
    assert "armor" not in state.rules.names
    assert state.pending.question.text.startswith("Thug")


def test_a_log_that_was_played_in_format_1_still_verifies_and_can_be_rerun():
    """It has a hidden foe's id, a held turn, a question put aside, minimum damage and healing."""
    history = read_log(FORMAT_1 / "played.jsonl")
    verify(history, installed())
    assert what_if(history, installed(), RulesFlags(adding=["cover"])).parts_at is None
