import json

import pytest

from affray.analysis.rerun import Rerun
from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.errors import Invalid, Refused
from affray.log.history import History
from affray.testing import Scene, given
from tests.analysis.terminal import DUEL, affray
from tests.engine.people import ADA, ARM_SHOT, BO, THUG
from tests.engine.random_fights import random_fight

NO_ARMOR = RulesFlags(removing=["armor"])
VESTED = {**THUG, "hp": 12, "dex": 13, "armor": ["Class 2"]}
# 10 damage, which the vest stops but for 1 point of blunt trauma. The chest doubles either.
CHEST_SHOT = {"who": "Ada", "target": "Thug", "dice": {"attack": [30], "location": [5], "damage": [8]}}


def under(scene, flags):
    """The other fight, as a scene."""
    rerun, other = Rerun(scene.history, scene.catalog, flags), Scene(scene.catalog)
    list(rerun)
    other.history = rerun.history
    return other


@pytest.mark.parametrize("seed", range(10))
def test_unchanged_rules_give_the_very_same_log(seed):
    scene = random_fight(seed, steps=120)
    assert under(scene, NO_FLAGS).history.lines == scene.history.lines
    result = what_if(scene.history, scene.catalog, RulesFlags(adding=["melee"]))
    assert (result.parts_at, result.moments, result.skipped) == (None, [], 0)
    assert not any(row.differs for row in result.combatants)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "flags", [NO_ARMOR, RulesFlags(adding=["d20"]), RulesFlags(removing=["melee", "ammo"])]
)
def test_any_log_reruns_in_step_and_is_left_untouched(seed, flags):
    scene = random_fight(seed)
    lines, view = list(scene.history.lines), scene.view()
    other = under(scene, flags).history
    assert (other.seq, other.struck) == (scene.history.seq, scene.history.struck)
    assert (scene.history.lines, scene.view()) == (lines, view)


def test_questions_real_dice_players_undo_and_correct_all_come_out_the_same():
    scene = given({**ADA, "real_dice": "d100"}, THUG, live=True)
    scene.when("fire", "Ada", target="Thug").when("note", text="Mind the lamp.")
    scene.when("answer", "Ada", question=2, value=30).when("undo").when("redo")
    scene.when("correct", seq=4, amount=1, lift=True).when("next", "Ada")
    scene.when("strike", who="Thug", target="Ada", dice={"attack": [5]})
    scene.when("answer", "Ada", question=9, value="parry").when("cancel")
    assert scene["Thug"]["hp"] == 29
    assert under(scene, NO_FLAGS).history.lines == scene.history.lines


def test_the_same_dice_meet_other_rules_and_the_dead_do_not_attack():
    scene = given(ADA, VESTED).when("note", text="Rain.").when("fire", **CHEST_SHOT)
    scene.when("strike", who="Thug", target="Ada", dice={"attack": [10], "location": [2], "damage": [3]})
    result = what_if(scene.history, scene.catalog, NO_ARMOR)
    assert (result.parts_at, result.skipped) == (3, 1)
    assert [(row.name, row.original.hp, row.other.hp) for row in result.combatants] == [
        ("Ada", 11, 14),
        ("Thug", 10, -8),
    ]
    assert [(moment.seq, moment.skipped) for moment in result.moments] == [
        (3, None),
        (4, "Thug is unconscious"),
    ]
    assert result.summary == "The fights part at entry 3. 2 combatants end differently. 1 command is skipped."


def test_a_roll_that_the_log_lacks_is_steady_as_play_goes_on():
    scene = given(ADA, {**THUG, "hp": 200}, rules=["percentile", "firearms"])
    for _ in range(8):
        scene.when(
            "fire", who="Ada", target="Thug", force=True, modifier=90, dice={"attack": [90], "damage": [5]}
        )
    flags = RulesFlags(adding=["hit_location"])
    first = under(scene, flags).history
    events = [event for entry in first.entries() for event in entry.shown(keeper=True)]
    assert {event["dice"] for event in events if event["type"] == "damage_roll"} == {7}
    assert len({event["location"] for event in events if event["type"] == "location"}) > 1
    assert under(scene.when("next"), flags).history.lines[:-1] == first.lines


def test_a_roll_of_other_dice_is_not_reused():
    scene = given(ADA, THUG).when(
        "fire", who="Ada", target="Thug", dice={"attack": [1], "location": [2], "damage": [20]}
    )
    other = under(scene, RulesFlags(options={"percentile.impale": False}))
    assert 3 <= other.events("damage")[0]["amount"] <= 12


def test_the_flags_outlast_a_logged_change_of_rules():
    scene = given(ADA, VESTED).send({"do": "rules", "without": ["armor", "cover"]})
    scene.send({"do": "rules", "with": ["armor"]}).when("fire", **CHEST_SHOT)
    other = under(scene, NO_ARMOR)
    assert {"armor", "cover"}.isdisjoint(other.view()["rules"])
    assert other["Thug"]["hp"] == -8


def test_a_new_question_is_answered_without_anyone():
    scene = given(ADA, {**VESTED, "skills": {"Club": 50}}, live=True)
    scene.when("strike", who="Thug", target="Ada", dice={"attack": [48]})
    assert scene.events("miss")
    other = under(scene, NO_ARMOR)
    assert other.events("hit")
    assert not other.events("defense")
    assert "question" not in other.view()


def test_an_answer_that_is_no_longer_wanted_is_passed_over():
    scene = given(ADA, {**VESTED, "skills": {"Club": 50}}, rules=["percentile", "melee"], live=True)
    scene.when("strike", who="Thug", target="Ada", dice={"attack": [48]}).when(
        "answer", question=2, value="parry"
    )
    other = under(scene, RulesFlags(adding=["armor"]))
    assert not other.events("defense")
    assert other.events("strike")[0]["chance"] == 45


@pytest.mark.parametrize("armored", [True, False])
def test_rounds_keep_in_step_whoever_is_up_or_down(armored):
    scene = given(ADA, VESTED, BO, live=True)
    if not armored:
        scene.send(NO_ARMOR.step())
    scene.when("fire", **CHEST_SHOT)
    while scene.view()["round"] == 1 or scene.view()["turn"] != "Bo":
        scene.when("next")
    scene.when("strike", "Bo", target="Thug")
    flags = NO_ARMOR if armored else RulesFlags(adding=["armor"])
    other = under(scene, flags)
    assert (other.view()["round"], other.view()["turn"]) == (2, "Bo")
    assert other.events("strike")[0]["who"] == "Bo"


def test_a_round_does_not_end_early_because_its_last_actor_is_down():
    scene = given(ADA, VESTED).when("fire", **CHEST_SHOT).when("next")
    assert under(scene, NO_ARMOR).view()["round"] == 1
    assert under(scene.when("end_round"), NO_ARMOR).view()["round"] == 2


def test_what_was_undone_is_no_parting_and_undoing_a_skipped_command_takes_nothing_else():
    scene = (
        given(ADA, VESTED).when("fire", **CHEST_SHOT).when("strike", who="Thug", target="Ada").when("undo")
    )
    assert under(scene, NO_ARMOR)["Thug"]["hp"] == -8
    scene.when("undo").when("fire", who="Ada", target="Thug", dice={**ARM_SHOT, "shock": [1]})
    result = what_if(scene.history, scene.catalog, NO_ARMOR)
    assert (result.parts_at, result.skipped) == (None, 0)


def test_a_long_story_is_cut_short_and_says_by_how_much():
    scene = given(ADA, VESTED).when("fire", **CHEST_SHOT)
    for _ in range(700):
        scene.when("ready", who="Thug")
    result = what_if(scene.history, scene.catalog, NO_ARMOR)
    assert result.more > 0
    assert len(result.moments) + result.more == 701


def test_an_unknown_rule_and_a_spent_allowance_of_time_are_errors():
    scene = given(ADA, THUG)
    with pytest.raises(Invalid, match="armor"):
        what_if(scene.history, scene.catalog, RulesFlags(removing=["armour"]))
    with pytest.raises(Refused, match="too long"):
        what_if(History(scene.history.lines), scene.catalog, NO_ARMOR, seconds=-1)


def test_the_command_shows_both_and_its_json_is_that_of_the_other_fight(tmp_path, capsys):
    fight, log = tmp_path / "duel.toml", tmp_path / "duel.jsonl"
    fight.write_text(DUEL)
    affray(capsys, "run", fight, "--log", log)
    words = " ".join(affray(capsys, "replay", log, "--without", "armor")[1].split())
    assert "part at entry 2" in words
    assert "Thug 10/12 HP -8/12 HP, dying, unconscious" in words
    other = json.loads(affray(capsys, "replay", log, "--without", "armor", "--json")[1])
    assert (other["combatants"]["Thug"]["hp"], other["what_if"]["parts_at"]) == (-8, 2)
    same = json.loads(affray(capsys, "replay", log, "--with", "armor", "--json")[1])
    assert same.pop("what_if")["parts_at"] is None
    assert same == json.loads(affray(capsys, "replay", log, "--json")[1])
