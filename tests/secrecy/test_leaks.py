"""Ways round the views, each of which would tell the table something."""

import json

import pytest

from affray.dice.sources import system_dice
from affray.loading import installed
from affray.log.files import parse_log
from affray.log.verify import verify
from affray.testing import given
from affray_clients.client import Client
from tests.engine.people import ADA, ARM_SHOT, THUG

SNIPER = {**ADA, "name": "Sniper", "side": "cult", "hidden": True}


def test_the_ids_of_those_in_sight_do_not_count_the_hidden():
    assert (
        given(ADA, {**SNIPER, "count": 3}, THUG).view(keeper=False)["combatants"]
        == (given(ADA, THUG).view(keeper=False)["combatants"])
    )


def test_a_player_is_not_offered_the_name_of_a_row_that_the_keeper_added():
    scene = given(ADA, tables={"cover": [{"name": "Altar of Dagon", "dodge": 0}]})
    assert "Dagon" in scene.refuses("ready", who="Ada", cover="Altar of Dog")
    assert "Dagon" not in scene.refuses("ready", player="Ada", cover="Altar of Dog")
    assert "did you mean" in scene.refuses("ready", player="Ada", cover="full 3 ft.")
    assert "Altar of Dagon" in scene.when("ready", player="Ada", cover="altar of dagon").story()


def test_a_player_whose_investigator_has_changed_sides_cannot_sound_the_sheet():
    scene = given(ADA).when("edit", who="Ada", sheet={"side": "cult", "skills": {"Summon Byakhee": 60}})
    assert "not yours to play" in scene.refuses("check", player="Ada", skill="Summon")
    scene.when("undo").when("check", player="Ada", skill="Listen")


def test_a_player_who_answers_is_not_told_of_a_fault_in_the_keepers_command():
    ghoul = {"name": "Ghoul", "weapons": [{"name": "Claw", "chance": 50, "damage": "3d6"}]}
    scene = given(ADA, ghoul, live=True)
    scene.when("strike", who="Ghoul", target="Ada", dice={"attack": [40], "damage": [19]})
    assert "3d6" not in scene.refuses("answer", player="Ada", question=2, value="none")
    assert "3d6" in scene.refuses("answer", question=2, value="none")


def test_the_id_of_someone_hidden_follows_from_no_name():
    ids = {given(ADA, {**SNIPER, "name": name})[name]["id"] for name in ("Sniper", "Nyarlathotep")}
    assert len(ids) == 1


async def test_a_served_file_gives_the_hidden_ids_that_nobody_can_work_out(serve, tmp_path):
    fight, ids = tmp_path / "fight.json", []
    shot = {"do": "fire", "who": "Sniper", "target": "Ada"}
    fight.write_text(json.dumps({"combatant": [ADA, SNIPER], "step": [shot]}))
    for folder in ("one", "other"):
        async with Client(serve(fight, data=tmp_path / folder).keeper) as keeper:
            ids.append(keeper.state["combatants"]["Sniper"]["id"])
            await keeper.send({"do": "adjust", "who": ids[-1], "hp": -1})
            verify(parse_log(await keeper.export()), installed())
            assert (await keeper.ask("what_if", without=["cover"]))["skipped"] == 0
    assert ids[0] != ids[1]


def test_an_investigators_notes_are_the_keepers():
    scene = given({**ADA, "notes": "Is the killer."}).when("edit", who="Ada", notes="Is still the killer.")
    assert (scene.events(keeper=False), scene["Ada"]["sheet"]["notes"]) == ([], "Is still the killer.")
    assert "killer" not in json.dumps(scene.view(keeper=False))


async def test_a_rule_that_only_the_keeper_uses_is_not_named_to_the_table(server):
    links = await server.open(ADA, rules=["percentile", "pepper_spray", "spitting_cobra"])
    keeper, wire = await server.client(links.keeper), await server.wire(links.player, seat="Ada")
    await keeper.send({"do": "rules", "tables": {"venoms": [{"name": "adult", "dc": 30}]}})
    await keeper.send({"do": "rules", "without": ["spitting_cobra"]})
    await keeper.send({"do": "rules", "with": ["spitting_cobra", "called_shots", "hit_location"]})
    for ask, keys in (
        ("story", {}),
        ("forms", {}),
        ("state_at", {"seq": 1}),
        ("export", {"format": "recap"}),
    ):
        assert (await wire.ask(ask, **keys))["type"] == "reply"
    heard = json.dumps(wire.frames).lower()
    assert [word for word in ("cobra", "venom", "called shots on") if word in heard] == ["called shots on"]
    assert "spitting_cobra" in keeper.state["rules"]


@pytest.mark.parametrize("resists", [{"firearms": "minimum", "melee": "minimum"}, {"impale": "immune"}])
@pytest.mark.parametrize("real_dice", ["none", "all"])
@pytest.mark.parametrize("do", ["fire", "strike"])
def test_a_players_damage_dice_do_not_tell_what_a_foe_resists(resists, real_dice, do):
    def heard(**foe):
        scene = given(
            {**ADA, "str": 18, "real_dice": real_dice}, {"name": "Thing", "hp": 900, **foe}, live=True
        )
        told = [scene.when(do, who="Ada", target="Thing", dice={"attack": [1]}).events(keeper=False)]
        while question := scene.view(keeper=False).get("question"):
            scene.when("answer", player="Ada", question=question["id"], value=question["dice"]["high"])
            told += [question, scene.events(keeper=False)]
        verify(scene.history, scene.catalog)
        return told, scene.events("damage_roll")[0]["line"]

    (plain, plain_dice), (resisted, resisted_dice) = heard(), heard(resists=resists)
    assert resisted == plain
    assert resisted_dice != plain_dice
    assert plain_dice.partition(". ")[2].partition(".")[0] in json.dumps(plain)


def test_a_steps_dice_are_still_those_that_count():
    scene = given(ADA, {"name": "Thing", "hp": 900, "resists": {"impale": "immune", "melee": "minimum"}})
    scene.when("fire", who="Ada", target="Thing", dice={**ARM_SHOT, "attack": [1]}).then(damage=[7])
    assert "2d10+4 = 9" in scene.story(keeper=False)
    assert "nothing used 'damage'" in scene.refuses(
        "strike", who="Ada", target="Thing", force=True, dice=ARM_SHOT
    )


def test_a_log_verifies_though_some_of_its_dice_were_for_show(monkeypatch):
    monkeypatch.setattr("affray.testing.seeded_dice", lambda _: system_dice)
    scene = given({**ADA, "db": "+1d100"}, {"name": "Thing", "hp": 9000, "resists": {"impale": "immune"}})
    for _ in range(5):
        scene.when("strike", who="Ada", target="Thing", force=True, dice={"attack": [1]})
    verify(scene.history, scene.catalog)
    assert scene.events("damage_roll", keeper=False)[0]["bonus"] == scene.events("damage_roll")[0]["bonus"]
