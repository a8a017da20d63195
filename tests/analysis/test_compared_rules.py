"""Rules that changed in mid-fight, and naming the rules that are compared."""

import json

import pytest

from affray.analysis.simulation import simulate
from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.declarations.packs import Pack
from affray.testing import given
from tests.analysis.terminal import DUEL, affray
from tests.analysis.test_what_if import CHEST_SHOT, NO_ARMOR, VESTED
from tests.engine.people import ADA
from tests.engine.random_fights import random_fight

SHOT = {"do": "fire", **CHEST_SHOT}
# 4 get through the vest.
BLAST = {"do": "hurt", "targets": ["Thug"], "damage": "14"}
FOG = {"name": "Fog", "change": "attack chance", "add": -40}
MIST = {**FOG, "add": -1}
THIN_VEST = {"armor": [{"name": "Class 2", "sp": 1}]}
NO_IMPALES = {"percentile.impale": False}


def rules(*adding, **keys):
    return {"do": "rules", "with": [*adding], **keys}


def played(*steps, **how):
    scene = given(ADA, VESTED, **how)
    for step in steps:
        scene.send(step)
    return scene


def asked(scene, flags=NO_FLAGS, throughout=False):
    return what_if(scene.history, scene.catalog, flags, throughout=throughout)


def hit_points(result):
    return next((row.original.hp, row.other.hp) for row in result.combatants if row.name == "Thug")


@pytest.mark.parametrize("game", ["percentile", "seventh", "d20"])
@pytest.mark.parametrize(("flags", "throughout"), [(NO_ARMOR, False), (NO_ARMOR, True), (NO_FLAGS, True)])
def test_armor_switched_off_in_mid_fight_can_be_asked_about(game, flags, throughout):
    result = asked(played(BLAST, rules(without=["armor"]), adding=[game]), flags, throughout)
    assert (result.compared, result.parts_at) == ("without armor (in entries 1 to 2)", 2)
    assert hit_points(result) == (8, 0 if game == "seventh" else -2)


@pytest.mark.parametrize(
    ("steps", "compared"),
    [
        ([rules(without=["armor"]), SHOT, rules("armor")], "with armor (in entries 2 to 3)"),
        ([rules("luck"), SHOT], "with luck (in entry 1)"),
        ([SHOT, rules(set=NO_IMPALES)], "with percentile impale set to off (in entries 1 to 2)"),
        (
            [rules(set=NO_IMPALES), SHOT, rules(set={"percentile.impale": True})],
            "with percentile impale set to on (in entries 2 to 3)",
        ),
        (
            [SHOT, rules("limb_wounds")],
            "with limb wounds (in entries 1 to 2); without hit location (in entries 1 to 2)",
        ),
        ([SHOT, rules(rule=[FOG])], "with Fog (in entries 1 to 2)"),
        ([rules(rule=[MIST]), SHOT, rules(forget=["Fog"])], "without Fog (in entries 2 to 3)"),
        ([rules(without=["armor"]), {"do": "undo"}, SHOT], ""),
        ([SHOT], ""),
    ],
)
def test_throughout_has_the_present_rules_from_the_start_and_says_when_they_were_otherwise(steps, compared):
    result = asked(played(*steps), throughout=True)
    assert (result.compared, result.skipped, result.other_rules) == (compared, 0, result.original_rules)
    assert ("nothing to compare" in result.summary) == (not compared)


@pytest.mark.parametrize(
    ("first", "then"), [("percentile", "seventh"), ("seventh", "d20"), ("d20", "percentile")]
)
def test_throughout_has_the_present_game_from_the_start(first, then):
    result = asked(played(BLAST, rules(then), adding=[first]), throughout=True)
    assert {f"with {then} (in entries 1 to 2)", f"without {first} (in entries 1 to 2)"} <= {
        *result.compared.split("; ")
    }
    assert result.skipped == 0


def test_a_flag_counts_beside_throughout_and_outranks_it():
    scene = played(SHOT, rules(without=["armor"], set=NO_IMPALES))
    assert asked(scene, RulesFlags(adding=["armor", "luck"]), throughout=True).compared == (
        "with luck; with percentile impale set to off (in entries 1 to 2); with armor (in entry 3)"
    )


def test_throughout_has_a_row_as_it_is_now():
    result = asked(played(BLAST, rules(tables=THIN_VEST)), throughout=True)
    assert (result.compared, hit_points(result)) == ("with other rows of armor (in entries 1 to 2)", (8, -1))


def test_throughout_has_a_written_rule_as_it_reads_now():
    result = asked(played(SHOT, rules(rule=[FOG]), written=[MIST]), throughout=True)
    assert (result.compared, hit_points(result)) == ("with Fog rewritten (in entries 1 to 2)", (10, 12))


def test_a_pack_adopted_late_differs_only_until_then():
    result = asked(played(SHOT, rules("Bleeding")), throughout=True)
    assert [each for each in result.compared.split("; ") if not each.endswith("(in entries 1 to 2)")] == []


@pytest.mark.parametrize("pack", ["Bleeding", "Silver"])
def test_a_pack_adopted_by_name_outlasts_a_flag_about_something_else(pack):
    result = asked(played(rules(pack), BLAST), NO_ARMOR)
    assert (result.compared, result.skipped, result.parts_at) == ("without armor", 0, 3)


@pytest.mark.parametrize(
    ("steps", "flags"),
    [
        ([rules("Bleeding"), rules(remove_packs=["Bleeding"])], NO_FLAGS),
        ([rules("Silver")], RulesFlags(removing=["Silver"])),
        ([rules(without=["melee"]), rules("melee"), rules("d20")], NO_FLAGS),
    ],
    ids=["a pack removed", "a pack left out", "a rule of the earlier game"],
)
def test_a_change_of_rules_that_has_become_needless_does_not_part_the_fights(steps, flags):
    result = asked(played(*steps), flags, throughout=True)
    assert (result.parts_at, result.skipped) == (None, 0)


def test_a_switch_that_the_flags_rule_out_does_not_take_the_rest_of_its_entry_with_it():
    result = asked(played(rules("armor_wear", without=["hit_location"])), NO_ARMOR)
    assert result.compared == "without armor; without armor wear (in entry 2)"


def test_without_places_a_shot_has_no_range_and_a_move_is_skipped():
    far = {"do": "fire", "who": "Ada", "target": "Thug", "dice": {"attack": [30]}}
    scene = played({"do": "line_up", "yards": 42}, {"do": "move", "who": "Thug", "to": 40}, far)
    result = asked(scene, RulesFlags(removing=["distance"]))
    assert (result.compared, result.skipped) == ("without distance", 2)
    shot = result.moments[-1]
    assert "30 against 12" in shot.original[0].text
    assert "30 against 50" in shot.other[0].text


@pytest.mark.parametrize("seed", range(6))
def test_any_fight_runs_throughout_under_the_rules_that_it_ends_with(seed):
    scene = random_fight(seed)
    result = asked(scene, throughout=True)
    assert {*result.other_rules} == {*result.original_rules}
    assert result.compared or result.parts_at is None


@pytest.mark.parametrize(
    ("flags", "compared"),
    [
        (NO_ARMOR, "without armor"),
        (RulesFlags(adding=["limb_wounds"]), "with limb wounds; without hit location"),
        (RulesFlags(adding=["seventh"]), "with seventh; without cover; without percentile"),
        (RulesFlags(adding=["Silver"]), "with Only silver; with Silver bites"),
        (RulesFlags(options=NO_IMPALES), "with percentile impale set to off"),
        (RulesFlags(packs=[Pack(name="Thin", tables=THIN_VEST)]), "with other rows of armor"),
    ],
)
def test_a_what_if_and_a_simulation_name_the_rules_in_the_same_words(flags, compared):
    scene = played()
    simulation = simulate(scene.history.state, scene.catalog, 1, flags)
    assert (asked(scene, flags).compared, simulation.compared) == (compared, compared)
    assert simulation.baseline.compared == ""


@pytest.mark.parametrize(("flags", "compared"), [(NO_FLAGS, ""), (NO_ARMOR, "no rule differs")])
def test_a_simulation_compares_with_the_rules_as_they_stand(flags, compared):
    scene = played(rules(without=["armor"]))
    assert simulate(scene.history.state, scene.catalog, 1, flags).compared == compared


def test_the_commands_name_the_rules(tmp_path, capsys):
    fight, log = tmp_path / "duel.toml", tmp_path / "duel.jsonl"
    fight.write_text(DUEL + '[[step]]\ndo = "rules"\nwithout = ["armor"]\n')
    affray(capsys, "run", fight, "--log", log)
    words = affray(capsys, "replay", log, "--without", "armor")[1]
    assert "part at entry 2" in words
    assert "Compared with what happened: without armor (in entries 1 to 2)." in words
    other = json.loads(affray(capsys, "replay", log, "--with", "armor", "--json")[1])
    assert other["what_if"]["compared"] == "with armor (in entry 3)"
    few = "--runs", 2, "--jobs", 1, "--no-steps"
    assert "without armor" in affray(capsys, "simulate", fight, *few, "--without", "armor")[1].lower()
