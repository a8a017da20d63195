import pytest

from affray.testing import given
from tests.engine.people import ADA, ARM_SHOT, BO, THUG
from tests.engine.random_fights import random_fight


def test_shooting_the_wrong_man_is_taken_back_and_stays_in_the_story():
    scene = given(ADA, BO, THUG)
    before = scene.view()
    scene.when("fire", who="Ada", target="Bo", dice={"attack": [30], "location": [2], "damage": [9]})
    scene.then(conditions={"Bo": ["unconscious"]}).when("next")
    assert scene.when("undo").when("undo").view() == before
    assert scene.history.struck == {2, 3}
    assert scene.history.entry(2).shown(keeper=True)[0]["type"] == "fire"


def test_a_parry_is_given_back_once_and_spent_once():
    scene = given(ADA, THUG, live=True).when("strike", who="Thug", target="Ada", dice={"attack": [10]})
    scene.when("answer", player="Ada", question=2, value="parry")
    after = scene.view()
    assert after["combatants"]["Ada"]["state"]["combat"]["acts"] == [{"kind": "parry"}]
    scene.when("undo")
    assert "acts" not in scene["Ada"]["state"].get("combat", {})
    assert "question" not in scene.view()
    assert scene.when("redo").view() == after
    assert scene.history.struck == set()


def test_undo_brings_back_an_effect_that_had_ended_with_its_time_left():
    scene = given(THUG).when("adjust", who="Thug", add=["burning"], rounds=2).when("end_round")
    before = scene.view()
    assert scene.when("end_round")["Thug"]["effects"] == []
    assert scene.when("undo").view() == before
    assert scene["Thug"]["effects"] == [{"name": "burning", "rule": "ammo", "rounds": 1}]


def afflictions(state):
    everyone = state.combatants.values()
    return {
        "drains": {who.id: each for who in everyone if (each := who.sheet.keys.get("shifts"))},
        "wards": {who.id: each for who in everyone if (each := who.counters.get("ward"))},
        "holds": {who.id: each for who in everyone if (each := who.slots.get("powers", {}).get("grips"))},
        "held": {who.id for who in everyone if "held" in state.conditions(who)},
        "tallies": {who.id: each for who in everyone if (each := who.slots.get("madness", {}).get("lost"))},
        "seen": {who.id: each for who in everyone if (each := who.slots.get("madness", {}).get("lost_to"))},
    }


def test_undo_restores_drains_wards_holds_and_sanity_tallies():
    restored = set()
    for seed in range(4):
        # By the number of actions that there are to undo.
        states = {}

        def remember(scene, states=states):
            states[len(scene.history.done)] = afflictions(scene.history.state)

        scene = random_fight(seed, undoing=False, each=remember)
        while scene.history.done:
            before = afflictions(scene.history.state)
            after = afflictions(scene.when("undo").history.state)
            assert after == states[len(scene.history.done)]
            restored |= {name for name in after if after[name] != before[name]}
    assert restored == {"drains", "wards", "holds", "held", "tallies", "seen"}


def test_undo_crosses_a_change_of_rules():
    scene = given(ADA, THUG)
    before = scene.view()
    assert scene.send({"do": "rules", "with": ["d20"]}).when("undo").view() == before


def test_a_new_command_clears_redo_and_the_opening_cannot_be_undone():
    scene = given(ADA, THUG).when("fire", who="Ada", target="Thug", dice=ARM_SHOT).when("undo")
    assert "nothing to undo" in scene.refuses("undo")
    assert "nothing to redo" in scene.when("next").refuses("redo")


def test_undoing_what_cancelled_a_question_asks_it_again():
    scene = given(ADA, THUG, live=True).when("strike", who="Thug", target="Ada", dice={"attack": [10]})
    scene.when("note", text="Hm.").when("cancel").when("undo").when("answer", question=2, value="none")
    assert scene["Ada"]["hp"] < 14
    scene.when("undo").when("undo")
    assert (scene["Ada"]["hp"], scene.view().get("question"), scene.history.done) == (14, None, [])


@pytest.mark.parametrize(
    ("step", "what"),
    [
        ({"do": "fire", "who": "Ada", "target": "Thug"}, "Ada fires Colt at Thug."),
        ({"do": "adjust", "who": "Thug", "hp": -3}, "The Keeper adjusts Thug: 30 -> 27 HP."),
        ({"do": "next"}, "the turn passes to Thug."),
    ],
)
def test_undo_and_redo_say_what_they_take_back(step, what):
    scene = given(ADA, THUG).send(step)
    assert scene.when("undo").story() == f"The Keeper undoes: {what}"
    assert scene.when("redo").story() == f"The Keeper redoes: {what}"


def test_the_table_is_told_only_as_much_of_what_was_undone_as_it_saw():
    scene = given(ADA, THUG).when("strike", who="Thug", target="Ada").when("undo")
    assert scene.story(keeper=False) == "The Keeper undoes: Thug attacks Ada."
    scene.when("note", text="The key is fake.", secret=True).when("undo")
    assert scene.story(keeper=False) == "The Keeper undoes the last action."
