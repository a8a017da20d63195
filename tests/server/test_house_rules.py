"""The house rules that a campaign keeps, and the requests about packs."""

import asyncio
import json
import tomllib

import pytest

from affray.loading import installed
from affray.log.files import parse_log
from affray.log.verify import verify
from affray_clients.client import Client
from affray_clients.importers.formats import read_characters
from tests.cli.shell import affray
from tests.engine.people import ADA, THUG
from tests.server.table import FIRE, HIT, fight_file, prepared, refusal

FOG = {"name": "Fog", "change": "attack chance", "add": -20}
RAIN = {**FOG, "name": "Rain", "add": -5}
HOOKS = {"name": "Hooks", "on": "wound", "then": [{"add": "festering"}]}
FESTERING = {"conditions": [{"name": "festering", "chance": -10}]}
OILSKIN = {"armor": [{"name": "Oilskin", "sp": 1}]}
HARBOR = {"name": "Harbor", "with": ["armor_wear"], "rule": [FOG, HOOKS], "tables": FESTERING}
UNDO = {"do": "undo"}


async def change(client, **keys):
    await client.send({"do": "rules", **keys})


async def new_fight(server, client, **keys):
    return await server.client((await client.ask("new_fight", title="Next", **keys))["link"])


async def played_by(client):
    return tomllib.loads((await client.ask("write_pack", everything=True))["text"])


async def written(client):
    """Each written rule's `add`, or "off"."""
    rules = (await played_by(client)).get("rule", [])
    return {
        each["name"]: each.get("add") if each["name"] in client.state["rules"] else "off" for each in rules
    }


async def rows(client):
    return (await played_by(client)).get("tables", {})


@pytest.fixture
async def older(server, keeper):
    """A fight from before any house rule, so what a fight started from it has is the campaign's."""
    return await prepared(server, keeper, THUG, title="Older")


@pytest.mark.parametrize("party", [True, False])
@pytest.mark.parametrize("game", [None, "classic", "seventh", "seventh_house", "d20"])
async def test_every_new_fight_takes_them_up_in_any_game(server, keeper, older, game, party):
    await change(keeper, packs=[HARBOR], rule=[RAIN], tables=OILSKIN)
    for page in (keeper, older):
        new = await new_fight(server, page, game=game, party=party)
        assert await written(new) == {"Fog": -20, "Hooks": None, "Rain": -5}
        assert (await rows(new)).keys() == {"armor", "conditions"}
        assert {"percentile" if game in (None, "classic") else game.split("_")[0]} < {*new.state["rules"]}
        verify(parse_log(await new.export()), installed())


async def test_a_prepared_fight_takes_them_up_with_the_party_and_only_once(keeper, older):
    await change(keeper, packs=[HARBOR])
    assert await written(older) == {}
    await older.ask("bring_party")
    assert (await written(older), "armor_wear" in older.state["rules"]) == ({"Fog": -20, "Hooks": None}, True)
    await older.ask("bring_party")
    assert (await older.export()).count('"do":"rules"') == 1
    verify(parse_log(await older.export()), installed())


async def test_a_fight_that_has_a_rule_takes_its_new_text_and_keeps_its_own_switch(server, keeper):
    await change(keeper, rule=[FOG, RAIN])
    next_week = await prepared(server, keeper)
    await change(keeper, rule=[{**FOG, "add": -30}], without=["Rain"])
    await next_week.ask("bring_party")
    assert await written(next_week) == {"Fog": -30, "Rain": -5}


async def test_a_rule_that_is_switched_off_is_kept_switched_off(server, keeper, older):
    await change(keeper, rule=[FOG])
    await change(keeper, without=["Fog"])
    assert await written(await new_fight(server, older)) == {"Fog": "off"}


async def test_the_campaigns_packs_never_change_a_fights_game(server, keeper, older):
    await change(keeper, packs=[{"name": "Modern", "with": ["seventh"], "rule": [FOG]}])
    await older.ask("bring_party")
    for fight in (older, await new_fight(server, keeper, game="classic")):
        assert {"Fog", "percentile", "seventh"} & {*fight.state["rules"]} == {"Fog", "percentile"}


async def test_a_fork_keeps_its_old_rules_and_costs_the_campaign_none(server, keeper, older):
    await change(keeper, rule=[FOG])
    fork = await server.client((await keeper.ask("fork", seq=1))["link"])
    await change(fork, rule=[RAIN])
    assert await written(fork) == {"Rain": -5}
    assert await written(await new_fight(server, older)) == {"Fog": -20, "Rain": -5}


async def test_undo_and_redo_count_for_the_campaign(server, keeper, older):
    await change(keeper, packs=[HARBOR], tables=OILSKIN)
    await keeper.send(UNDO)
    new = await new_fight(server, older)
    assert (await written(new), await rows(new), new.state["rules"]) == ({}, {}, older.state["rules"])
    await keeper.send({"do": "redo"})
    assert await written(await new_fight(server, older)) == {"Fog": -20, "Hooks": None}


async def test_undoing_the_partys_coming_costs_the_campaign_no_rule(server, keeper, older):
    await change(keeper, rule=[FOG])
    seq = older.seq
    await older.ask("bring_party")
    for _ in range(older.seq - seq):
        await older.send(UNDO)
    assert await written(await new_fight(server, older)) == {"Fog": -20}


async def test_what_is_forgotten_or_removed_leaves_the_campaign(server, keeper, older):
    await change(keeper, packs=[HARBOR], rule=[RAIN])
    await change(keeper, forget=["Rain"], remove_packs=["Harbor"])
    for new in (await new_fight(server, older), await new_fight(server, keeper, game="seventh")):
        assert (await written(new), [*await rows(new)]) == ({}, ["conditions"])


@pytest.mark.parametrize("keys", [{}, {"game": "seventh"}], ids=["same game", "another"])
async def test_what_a_pack_displaced_comes_back_in_whichever_fight_it_is_removed(server, keeper, older, keys):
    await change(keeper, rule=[{**FOG, "add": -30}], tables={"armor": [{"name": "Leather", "sp": 12}]})
    theirs = {"armor": [{"name": "Leather", "sp": 8}, {"name": "Scale", "sp": 1}]}
    await change(keeper, packs=[{"name": "Harbor", "rule": [FOG], "tables": theirs}])
    later = await new_fight(server, keeper if keys else older, **keys)
    assert await written(later) == {"Fog": -20}
    await change(later, remove_packs=["Harbor"])
    for each in (later, await new_fight(server, keeper)):
        armor = (await played_by(each))["tables"]["armor"]
        assert (await written(each), [(row["name"], row["sp"]) for row in armor]) == (
            {"Fog": -30},
            [("Leather", 12)],
        )


async def test_a_forgotten_rule_is_in_no_new_fight_whichever_page_starts_it(server, keeper):
    await change(keeper, rule=[FOG])
    await change(await new_fight(server, keeper), forget=["Fog"])
    assert await written(await new_fight(server, keeper)) == {}


async def test_a_row_that_is_put_back_is_in_every_new_fight_whichever_page_starts_it(server, keeper):
    await change(keeper, tables={"armor": [{"name": "Leather", "removed": True}]})
    later = await new_fight(server, keeper)
    leather = {"name": "Leather", "sp": 1, "dex": -5, "per": -5, "covers": "chest abdomen arms legs"}
    await change(later, tables={"armor": [leather]})
    assert {} == await rows(later) == await rows(await new_fight(server, keeper))


async def test_a_removed_row_does_not_keep_the_party_from_a_fight_that_uses_it(server, keeper):
    next_week = await prepared(server, keeper, {**THUG, "armor": ["Leather"]})
    await change(keeper, rule=[FOG], tables={"armor": [{"name": "Leather", "removed": True}]})
    await next_week.ask("bring_party")
    assert ("Ada" in next_week.state["combatants"], await written(next_week)) == (True, {"Fog": -20})


async def test_they_outlast_their_fight_and_a_restart(start_server, data):
    server = await start_server(data)
    keeper = await server.client((await server.open(ADA)).keeper)
    older = await prepared(server, keeper)
    await change(keeper, rule=[FOG], tables=OILSKIN)
    await older.ask("delete_fight", fight=keeper.fight)
    await server.stop()
    server = await start_server(data)
    new = await new_fight(server, await server.client(older.link))
    assert (await written(new), [*await rows(new)]) == ({"Fog": -20}, ["armor"])


@pytest.mark.parametrize("into", ["data", "elsewhere"])
async def test_a_restore_brings_them_back(start_server, server, keeper, older, tmp_path, into):
    await change(keeper, rule=[FOG])
    assert (await asyncio.to_thread(affray, "backup", tmp_path / "monday", "--data", server.data)).code == 0
    await change(keeper, forget=["Fog"])
    await server.stop()
    assert (
        await asyncio.to_thread(affray, "restore", tmp_path / "monday", "--data", tmp_path / into)
    ).code == 0
    server = await start_server(tmp_path / into)
    assert await written(await new_fight(server, await server.client(older.link))) == {"Fog": -20}


async def test_two_campaigns_stay_apart(server, keeper):
    other = await server.client((await server.open(ADA)).keeper)
    await change(keeper, packs=[HARBOR])
    await change(other, rule=[RAIN])
    assert await written(await new_fight(server, other)) == {"Rain": -5}
    assert await written(await new_fight(server, keeper)) == {"Fog": -20, "Hooks": None}


def saved(folder, name, data):
    (folder / name).write_text(json.dumps(data))
    return folder / name


async def test_serving_with_a_pack_twice_adopts_it_once_and_for_good(serve, tmp_path):
    file = fight_file(tmp_path)
    pack = saved(tmp_path, "harbor.json", {**HARBOR, "combatant": [{"name": "Docker"}]})
    seen = []
    for flags in (["--with", pack], ["--with", pack], ["--new"]):
        process = serve(file, *flags)
        async with Client(process.keeper) as keeper:
            assert await written(keeper) == {"Fog": -20, "Hooks": None}
            assert [each["name"] for each in (await keeper.ask("roster"))["sheets"]] == ["Docker"]
            seen.append((process.fight, keeper.seq))
        process.kill()
    assert seen[0] == seen[1] != seen[2]


async def test_a_fight_files_own_rules_and_rows_win_and_stay_with_it(serve, tmp_path):
    async with Client(serve("--empty").keeper) as keeper:
        await change(keeper, rule=[FOG], tables=OILSKIN)
    own = {"rule": [{**FOG, "add": -40}, RAIN], "tables": {"armor": [{"name": "Oilskin", "sp": 5}]}}
    async with Client(serve(saved(tmp_path, "own.json", {"combatant": [ADA], **own})).keeper) as keeper:
        assert (await written(keeper), await rows(keeper)) == ({"Fog": -40, "Rain": -5}, own["tables"])
    async with Client(serve("--empty").keeper) as keeper:
        assert (await written(keeper), await rows(keeper)) == ({"Fog": -20}, OILSKIN)


async def test_serving_with_a_pack_leaves_the_fight_files_rows_with_it(serve, tmp_path):
    file = saved(tmp_path, "own.json", {"combatant": [ADA], "tables": OILSKIN})
    serve(file, "--with", saved(tmp_path, "harbor.json", HARBOR)).kill()
    async with Client(serve("--empty").keeper) as keeper:
        assert [*await rows(keeper)] == ["conditions"]


async def test_a_pack_is_read_without_a_change_then_adopted_and_written_again(keeper):
    read = await keeper.ask("read_pack", text=json.dumps({**HARBOR, "combatant": [{"name": "Docker"}]}))
    assert (keeper.seq, read["sheets"]) == (1, [{"name": "Docker"}])
    await change(keeper, packs=[read["pack"]], rule=[RAIN])
    again = await keeper.ask("read_pack", text=(await keeper.ask("write_pack", pack="harbor"))["text"])
    assert (again["name"], again["provisions"]) == ("Harbor", read["provisions"])
    loose = tomllib.loads((await keeper.ask("write_pack", name="Mine"))["text"])
    assert loose == {"name": "Mine", "edition": "classic", "rule": [RAIN]}


async def test_the_handout_has_nothing_secret_and_no_rule_that_is_off(keeper):
    await change(keeper, rule=[FOG, {**RAIN, "enabled": False}, {**HOOKS, "secret": True}], tables=FESTERING)
    text = (await keeper.ask("write_pack", handout=True))["text"]
    assert [word for word in ("Fog", "Rain", "Hooks", "festering") if word in text] == ["Fog"]


async def test_a_sentence_may_name_rows_that_are_not_there_yet(keeper):
    said = await keeper.ask("sentence", rule=HOOKS, tables=FESTERING)
    assert (said["text"], keeper.seq) == ("When a wound lands, then leave them festering.", 1)


@pytest.mark.parametrize(
    ("ask", "keys", "words"),
    [
        ("read_pack", {"text": "[[rule]", "filename": "mine.toml"}, "mine.toml: "),
        ("write_pack", {"pack": "Harbor"}, "Harbor"),
        ("sentence", {"rule": {**FOG, "if": {"yard": 3}}}, "yards"),
        ("sentence", {"rule": FOG, "tables": {"armour": [{}]}}, "armor"),
        ("rows", {"table": "armor", "text": "name,sp,dexx"}, "dexx"),
        ("rows", {"table": "armor", "text": "x", "key": "rows"}, "rows"),
        ("odds", {"command": FIRE, "rules": {"rule": [{"name": "Fog"}]}}, "rule Fog"),
        ("what_if", {"packs": [{"rule": [{"name": "Fog"}]}]}, "rule Fog"),
        ("simulate", {"packs": [{"rule": 3}]}, "rule"),
    ],
)
async def test_a_faulty_request_says_what_is_wrong(keeper, ask, keys, words):
    problem = await refusal(keeper.ask(ask, **keys))
    assert (problem.code, words in str(problem)) == ("invalid", True), problem


async def test_a_pack_that_is_sent_as_characters_is_known_for_one(start_server):
    server = await start_server(importer=read_characters)
    keeper = await server.client((await server.open(ADA)).keeper)
    assert (await refusal(keeper.ask("import", text=json.dumps(HARBOR)))).code == "pack"


async def test_only_the_keeper_tries_a_rule_in_the_odds(keeper, ada):
    trial = {"command": {**FIRE, "defense": "none"}, "rules": {"rule": [FOG]}}
    assert ((await keeper.ask("odds", **trial))["hit"], keeper.seq) == (pytest.approx(0.3), 1)
    assert (await refusal(ada.ask("odds", **trial))).code == "forbidden"


async def test_a_trial_of_a_pack_brings_the_rows_that_it_names_and_keeps_nothing(server, keeper, older):
    await keeper.send(HIT)
    await change(keeper, tables=FESTERING)
    packs = [{"rule": [HOOKS]}]
    *_, thug = (await keeper.ask("what_if", packs=packs))["combatants"]
    assert (thug["original"]["conditions"], thug["other"]["conditions"]) == ([], ["festering"])
    assert "Hooks" in (await keeper.ask("simulate", packs=packs, runs=2))["rules"]
    assert await written(keeper) == await written(await new_fight(server, older)) == {}
