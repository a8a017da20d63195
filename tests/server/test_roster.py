"""The roster, and what a campaign does about rules that have gone or changed."""

import json

import pytest
from msgspec.structs import replace

from affray.loading import installed
from affray.log.files import parse_log
from affray.plugin_system.catalog import Catalog
from affray_clients.importers.formats import read_characters
from tests.engine.people import ADA, THUG
from tests.server.table import HIT, NOTE, prepared, refusal

CLASSIC = {"edition": "classic"}
REX = {"name": "Rex", "hp": 5, **CLASSIC}
CHARMS = """
class Charm(Struct):
    charm: int = 0
class Blessing(Struct):
    blessed: bool = False
class Options(Struct):
    strength: int = 1
RULE = Rule(name="jinx", summary="For tests.", keys={"sheet": Charm, "weapon": Blessing}, options=Options)
"""


async def test_a_campaigns_fights_share_a_roster_that_no_other_has(server, keeper):
    stranger = await server.client((await server.open(THUG)).keeper)
    await keeper.ask("roster", save={"Name": "Rex", "HP": 5})
    assert await (await prepared(server, keeper)).ask("roster") == {"sheets": [REX]}
    assert await stranger.ask("roster") == {"sheets": []}
    assert "did you mean 'armor'" in str(await refusal(keeper.ask("roster", save={"name": "X", "armr": []})))
    assert await keeper.ask("roster", remove="rex") == {"sheets": []}


async def test_the_roster_overwrites_only_when_it_is_asked_to(keeper):
    for _ in range(2):
        await keeper.ask("roster", save=REX)
    other = [{"name": "rex", "hp": 9, **CLASSIC}, {"name": "Tom", "edition": 7}]
    for change in ({"save": other[0]}, {"add": other}):
        assert (await refusal(keeper.ask("roster", **change))).code == "exists"
    assert (await keeper.ask("roster"))["sheets"] == [REX]
    assert (await keeper.ask("roster", add=other, replace=False))["sheets"] == [REX, other[1]]
    assert (await keeper.ask("roster", add=other, replace=True))["sheets"] == other


async def test_one_of_several_is_saved_without_its_number(keeper):
    await keeper.send({"do": "join", "sheet": {"name": "Cultist", "shown_as": "a figure", "count": 3}})
    await keeper.send({"do": "join", "sheet": {"name": "Agent 47"}})
    for name in ("Cultist 3", "Cultist 1", "Agent 47"):
        saved = await keeper.ask("roster", save=keeper.state["combatants"][name]["sheet"])
    assert saved["sheets"] == [
        {"name": "Agent 47", **CLASSIC},
        {"name": "Cultist", "shown_as": "a figure", **CLASSIC},
    ]


@pytest.mark.parametrize(
    "text", [json.dumps({"combatant": [{**REX, "side": None}]}), '[[Combatant]]\r\nName = "Rex"\r\nhp = 5']
)
def test_a_saved_roster_or_a_fight_file_is_imported_as_it_is(text):
    assert [each.sheet for each in read_characters(text).combatants] == [{**REX, "edition": "classic"}]


@pytest.fixture
async def orphaned(start_server, rule):
    """A server that has lost a rule, and the Keeper of a fight whose sheets have that rule's keys."""
    before = await start_server(catalog=installed().plus(rule(CHARMS)))
    charmed = {**ADA, "charm": 3, "weapons": [{**ADA["weapons"][0], "blessed": True}]}
    links = await before.open(charmed, rules=[*installed().standard, "jinx"], options={"jinx.strength": 2})
    await (await before.client(links.keeper)).ask("roster", save={**REX, "charm": 1})
    await before.stop()
    server = await start_server()
    return server, await server.client(links.keeper)


async def test_keys_of_a_rule_that_has_gone_block_nothing_and_can_be_removed(orphaned):
    server, stuck = orphaned
    keeper = await server.client((await stuck.ask("new_fight", title="Next", party=True))["link"])
    await keeper.send({"do": "edit", "who": "Ada", "sheet": {"dex": 9}})
    sheet = keeper.state["combatants"]["Ada"]["sheet"]
    await keeper.send({"do": "join", "sheet": sheet})
    roster = await keeper.ask("roster", save=sheet)
    assert {name: each["keys"] for name, each in roster["orphans"].items()} == {
        "Ada": ["blessed", "charm"],
        "Rex": ["charm"],
    }
    await (await prepared(server, keeper)).send({"do": "join", "sheet": roster["sheets"][1]})

    await keeper.send(
        {"do": "edit", "who": "Ada", "sheet": (await keeper.ask("orphans", who="Ada"))["sheet"]}
    )
    assert keeper.state["combatants"]["Ada"]["sheet"] | CLASSIC == roster["sheets"][0] != sheet | CLASSIC
    assert "did you mean" in str(
        await refusal(keeper.send({"do": "edit", "who": "Ada", "sheet": {"armr": []}}))
    )


def upgraded(monkeypatch, name):
    module = installed().plugins[name]
    monkeypatch.setattr(module, "RULE", replace(module.RULE, version="999"))
    return Catalog(installed().plugins.values())


@pytest.mark.parametrize("name", ["armor", "combat", "fumbles"])
async def test_a_fight_goes_on_under_new_versions_of_affrays_own_rules(start_server, monkeypatch, name):
    before = await start_server()
    links = await before.open(ADA, THUG, rules=[*installed().standard, "fumbles"])
    await (await before.client(links.keeper)).send(
        {"do": "strike", "who": "Thug", "target": "Ada", "dice": {"attack": [5]}}
    )
    keeper = await (await start_server(catalog=upgraded(monkeypatch, name))).client(links.keeper)
    assert "faults" not in keeper.state
    for command in (NOTE, {"do": "answer", "question": 2, "value": "none"}, {**HIT, "force": True}):
        await keeper.send(command)
    assert (await keeper.export("recap")).count(f"{name} version 999") == 1
    assert parse_log(await keeper.export()).state.rules.on[name].version == "999"
    older = await before.client(links.keeper)
    assert (await refusal(older.send(NOTE))).code == "rules_mismatch"


async def test_a_sheet_keeps_its_scale_from_one_game_to_another(server, keeper):
    await keeper.ask("roster", save={"name": "Old", "con": 16, "siz": 12})
    seventh = await server.client((await keeper.ask("new_fight", title="Next", game="seventh"))["link"])
    assert seventh.state["options"]["armor"]["blunt_trauma"] is False
    sheets = (await seventh.ask("roster", save={"name": "New", "con": 80, "siz": 60}))["sheets"]
    for table in (keeper, seventh):
        for sheet in sheets:
            await table.send({"do": "join", "sheet": sheet})
        assert [table.state["combatants"][name]["max_hp"] for name in ("Old", "New")] == [14, 14]
