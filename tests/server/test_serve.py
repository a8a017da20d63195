"""`affray serve` and `affray fights`, as their user runs them."""

import asyncio
import json
import shlex
import socket
import subprocess
import sys

import pytest

from affray.builtin.flags import NO_FLAGS
from affray_clients.cli.which_fight import Wish, choose_fight
from affray_clients.client import Client, Unreachable
from tests.server.serving import AFFRAY
from tests.server.table import HIT, fight_file, refusal, showing


def affray(*arguments, **options):
    return subprocess.run(
        [*AFFRAY, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


async def state_of(server):
    async with Client(server.keeper) as keeper:
        return keeper.state


def test_it_prints_links_a_qr_code_and_the_command_that_lets_phones_in(tmp_path):
    command = [*AFFRAY, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as server:
        text = ""
        while "Ctrl-C" not in text and (line := server.stdout.readline()):
            text += line
        server.terminate()
    assert text.startswith("The warehouse")
    assert text.count("http://127.0.0.1:") == 3
    assert "█" in text
    assert f"serve --host 0.0.0.0 --port 0 --data {tmp_path}" in text


async def test_an_unfinished_fight_goes_on_until_it_ends_or_is_started_again(serve, tmp_path):
    file = fight_file(tmp_path)
    first = serve(file)
    async with Client(first.keeper) as keeper:
        await keeper.send(HIT)
    file.write_text(file.read_text().replace("Pier 9", "Pier 10"))
    again = serve(file, "--without", "armor")
    assert (again.fight, "without your edits; --new" in again.log) == (first.fight, True)
    assert "armor" not in (await state_of(again))["rules"]
    new = serve(file, "--new")
    assert (await state_of(new))["title"] == "Pier 10"
    async with Client(new.keeper) as keeper:
        await keeper.send({"do": "fight", "ended": True})
    assert serve(file).fight not in (first.fight, new.fight)


async def test_the_example_opens_under_rules_that_have_no_guns(serve):
    assert "d20" in (await state_of(serve("--with", "d20")))["rules"]


async def test_with_no_file_it_shows_the_fight_that_the_table_went_on_to(serve):
    async with Client(serve("--empty").keeper) as keeper:
        assert keeper.state["combatants"] == {}
        link = (await keeper.ask("new_fight", title="Second", party=True))["link"]
    assert serve().keeper.endswith(link)


async def test_on_a_shared_database_it_prints_no_other_tables_link_and_no_password(
    serve, postgres_url, tmp_path
):
    url = postgres_url.replace("affray@", "affray:hunter2@")
    theirs, mine = serve(fight_file(tmp_path), data=url), serve(data=url)
    assert mine.fight != theirs.fight
    async with Client(mine.here(theirs.keeper)) as keeper:
        assert "hunter2" not in f"{await keeper.ask('links')} {mine.log}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[[combatant]]\nname = "A"\narmr = []', "did you mean 'armor'?"),
        ('{"format":1,"seq":1,"id"', "cut off"),
    ],
)
def test_a_bad_file_gets_one_line_and_no_links(tmp_path, text, words):
    (tmp_path / "fight").write_text(text)
    done = affray("serve", tmp_path / "fight", "--port", "0")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = affray("serve", "--port", taken.getsockname()[1])
    assert (done.returncode, "already in use; try another --port" in done.stderr) == (2, True)


async def asked(server, ask, **keys):
    async with Client(server.keeper) as keeper:
        return await keeper.ask(ask, **keys)


def table_link(server):
    return server.player.partition("/f/")[2]


async def test_a_folder_is_one_campaign_however_the_server_is_started(serve, tmp_path):
    first, file = serve("--empty"), fight_file(tmp_path)
    await asked(first, "roster", save={"name": "Rex"})
    later = [serve("--empty"), serve(file), serve("--new")]
    assert {table_link(each) for each in later} == {table_link(first)}
    assert {each["id"] for each in await asked(later[-1], "fights")} == {
        each.fight for each in (first, *later)
    }
    assert await asked(later[-1], "roster") == {"sheets": [{"name": "Rex", "edition": "classic"}]}
    apart = serve(file, "--campaign", "Tuesday group")
    assert (len(await asked(apart, "fights")), await asked(apart, "roster")) == (1, {"sheets": []})
    assert serve("--campaign", "tuesday-group").fight == apart.fight


@pytest.mark.parametrize(("keepers", "joins"), [(1, True), (2, False)])
async def test_a_new_fight_joins_an_unnamed_campaign_only_if_there_is_no_other(
    server, tmp_path, keepers, joins
):
    rooms = server.app.rooms
    theirs = [(await rooms.store.campaign((await server.open()).fight)).id for _ in range(keepers)]
    chosen = await choose_fight(rooms, Wish(fight_file(tmp_path), False, False, NO_FLAGS, None))
    assert (chosen.campaign.name, chosen.campaign.id in theirs) == ("default", joins)


async def test_a_file_that_is_moved_or_on_a_renamed_computer_goes_on(serve, tmp_path):
    file = fight_file(tmp_path)
    first = serve(file)
    (tmp_path / "sitecustomize.py").write_text("import socket; socket.gethostname = lambda: 'elsewhere'")
    assert serve(file, env={"PYTHONPATH": str(tmp_path)}).fight == first.fight
    assert serve(file.rename(tmp_path / "moved.json")).fight == first.fight


async def test_a_file_that_nobody_has_played_takes_its_edits_under_the_same_links(serve, tmp_path):
    file = fight_file(tmp_path)
    first = serve(file)
    async with Client(first.player, "Ada") as ada:
        script = json.loads(file.read_text())
        file.write_text(json.dumps({"title": "Pier 10", "combatant": script["combatant"][::-1]}))
        assert serve(file).fight == first.fight
        await showing("Pier 10", ada)
        assert ada.seat == ada.state["combatants"]["Ada"]["id"]


async def test_a_restart_leaves_the_table_where_the_keeper_put_it(serve, tmp_path):
    file = fight_file(tmp_path)
    first = serve(file)
    fork = (await asked(first, "fork", seq=1))["link"]
    await asked(first, "put_on_table", fight=fork[3:15])
    await asked(first, "new_fight", title="Next week")
    assert serve(file).keeper.endswith(fork)
    assert serve().keeper.endswith(fork)


async def test_on_postgresql_only_a_name_joins_a_campaign(serve, postgres_url):
    alone = [table_link(serve("--empty", data=postgres_url)) for _ in range(2)]
    named = [table_link(serve("--empty", "--campaign", "Ours", data=postgres_url)) for _ in range(2)]
    assert (len({*alone, *named}), named[0]) == (3, named[1])
    assert "not blank" in affray("serve", "--campaign", "", "--port", "0", "--data", postgres_url).stderr


async def test_fights_lists_links_renames_a_campaign_and_deletes_after_asking(serve, data, tmp_path):
    server = serve(fight_file(tmp_path), "--campaign", "Ours", data=data)
    await asked(server, "fork", seq=1)

    def fights(*arguments, typed=""):
        return affray("fights", "--data", data, "--public-url", server.base, *arguments, input=typed)

    text = fights().stdout
    assert [link for link in (server.keeper, server.player, server.watcher) if link not in text] == []
    assert "a fork of “Pier 9” at entry 1" in text
    assert "give an id" in fights("--delete", "pier 9").stderr
    assert "did you mean 'Ours'" in fights("--campaign", "Our").stderr
    assert fights("--delete", server.fight, typed="n\n").returncode == 1
    assert (
        fights("--rename", "Mine").returncode == fights("--delete", server.fight, typed="y\n").returncode == 0
    )
    (campaign,) = json.loads(fights("--json").stdout)
    assert (campaign["name"], [each["origin"] for each in campaign["fights"]]) == (
        "Mine",
        ["a fork of a deleted fight at entry 1"],
    )


async def test_the_command_that_lets_phones_in_can_be_run_however_affray_was_started(tmp_path):
    command = [sys.executable, "-m", "affray_clients", "serve", "--port", "0", "--json", "--campaign", "A B"]
    server = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        async with Client(json.loads(await server.stdout.readline())["keeper"]) as keeper:
            words = shlex.split((await keeper.ask("links"))["lan_command"])
    finally:
        server.terminate()
        await server.wait()
    assert "--campaign=A B" in words
    assert "--host" in await asyncio.to_thread(subprocess.check_output, [*words, "--help"], text=True)


async def test_a_client_gives_up_at_once_at_first_and_later_only_if_told_to(server, links):
    async with Client(links.keeper, patience=0) as keeper:
        await server.stop()
        assert isinstance(await refusal(keeper.send(HIT)), Unreachable)
    assert isinstance(await refusal(Client(links.keeper).__aenter__()), Unreachable)


@pytest.mark.parametrize(
    ("game", "base_game", "locations"),
    [("seventh", "seventh", False), ("Seventh house", "seventh", True), ("d20", "d20", True)],
)
async def test_a_fight_starts_from_a_game(serve, game, base_game, locations):
    rules = (await state_of(serve("--game", game)))["rules"]
    assert (base_game in rules, "percentile" in rules, "hit_location" in rules) == (True, False, locations)


def test_an_unknown_game_is_named():
    assert "did you mean 'seventh'" in affray("serve", "--game", "sevnth").stderr
