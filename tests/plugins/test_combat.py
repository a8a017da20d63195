"""What every game shares: the round, own weapons, Sanity, and the Keeper's commands."""

from itertools import permutations
from types import ModuleType

import pytest
from msgspec import Struct

from affray.api import Invalid, Rule
from tests.plugins.duel import (
    ARM,
    CHEST,
    COLT,
    HIT,
    IMPALE,
    MISS,
    act,
    dice,
    duel,
    field,
    fire,
    hurt,
    rearm,
    refused,
    rolled,
    strike,
    switch,
)

CLAW = {"name": "Claw", "chance": 50, "damage": "1d6"}
CAN = {"name": "Can", "spray": "police"}
DEEDS = {
    "gun": {"do": "fire", "target": "Thug", "weapon": "Colt", "dice": {"attack": [MISS]}},
    "melee": {"do": "strike", "target": "Thug"},
    "missile": {"do": "fire", "target": "Thug", "weapon": "Long Bow"},
    "spray": {"do": "spray", "target": "Thug"},
    "reload": {"do": "reload"},
    "first aid": {"do": "first_aid"},
}


@pytest.mark.parametrize(
    ("first", "second"), [*permutations(DEEDS, 2), *((each, each) for each in list(DEEDS)[1:])]
)
def test_a_round_holds_one_kind_of_deed(first, second):
    scene = duel(COLT, "Long Bow", CAN).when(who="Ada", **DEEDS[first])
    assert "this round" in scene.refuses(who="Ada", **DEEDS[second])
    assert scene.when("end_round").when(who="Ada", **DEEDS[second]).events()


def test_a_refusal_changes_nothing_and_force_overrules_it():
    scene = duel(COLT).when("adjust", who="Ada", add=["unconscious"])
    before = scene.view()
    refused(scene, "fire")
    assert scene.view() == before
    fire(scene, shots=3, force=True, attack=[MISS] * 3).then(chance=[50, 45, 40])


def test_with_no_weapon_named_the_hands_come_first_then_the_list_then_a_punch():
    luger = {"name": "Luger", "caliber": "9mm"}
    assert field(fire(duel(COLT, luger, ada={"hands": ["luger"]})), "fire", "weapon") == ["Luger"]
    assert field(strike(duel(COLT, "Axe", "Club")), "strike", "weapon") == ["Axe"]
    assert field(strike(duel(COLT)), "strike", "weapon") == ["Punch"]
    assert "no weapon to fire with" in refused(duel("Axe"), "fire")
    assert "did you mean 'Colt'" in refused(duel(COLT), "fire", weapon="Clot")


def test_a_hit_tells_its_events_in_order_with_arithmetic_to_check_by_eye():
    magnum = {"name": "Magnum", "caliber": ".44 Magnum"}
    scene = fire(duel(magnum, thug={"hp": 30, "armor": ["Class 2"]}), attack=33, location=CHEST, damage=11)
    promised = ["fire", "hit", "location", "armor_check", "damage"]
    assert [event["type"] for event in scene.events() if event["type"] in promised] == promised
    assert scene.story().splitlines() == [
        "Ada fires Magnum at Thug: 33 against 50 (Handgun 50). Hit in the chest.",
        "  2d6+2 = 13. Class 2 stops 10, 3 get through, blunt trauma 10/5 = 2. (3 + 2) x 2 = 10 (chest). "
        "Thug 30 -> 20 HP.",
    ]


@pytest.mark.parametrize(
    ("damage", "shown", "lost"), [("1d6", {}, 4), ("1d6+db", {"bonus": 3}, 7), ("1d6+db/2", {"bonus": 3}, 5)]
)
def test_an_own_weapon_adds_the_bonus_only_as_its_damage_says(damage, shown, lost):
    scene = duel({**CLAW, "damage": damage}, ada={"db": "1d4"})
    strike(scene, attack=HIT, location=ARM, damage=4, **shown).then(chance=[50], damage=[lost])


def test_each_kind_of_dice_takes_one_value():
    strike(duel({**CLAW, "damage": "2d6+1d4+1"}), attack=HIT, location=ARM, damage=[7, 3]).then(damage=[11])


def test_each_own_weapon_has_its_own_rate_and_leaves_no_punch_over():
    scene = duel({**CLAW, "per_round": 2}, {**CLAW, "name": "Beak"})
    for name in "Claw", "Beak", "Claw":
        strike(scene, weapon=name)
    assert "rate of 2" in refused(scene, "strike", weapon="Claw")
    assert "rate of 1" in refused(scene, "strike", weapon="Beak")
    assert "has attacked" in refused(scene, "strike", weapon="Punch")


@pytest.mark.parametrize(
    ("keys", "expression", "blunt"), [({}, "10", 1), ({"impales": True, "btm": 2}, "20", 5)]
)
def test_an_own_weapon_has_btm_10_and_no_impale_unless_it_says(keys, expression, blunt):
    scene = duel({**CLAW, "damage": 10, **keys}, thug={"natural_armor": 10})
    assert rolled(strike(scene, attack=IMPALE)) == expression
    assert field(scene, "armor_check", "blunt") == [blunt]


def test_an_own_weapon_with_a_range_is_fired_under_the_base_game_alone():
    scene = duel({**CLAW, "range": 10}, rules=["percentile"])
    assert "no weapon to strike with" in refused(scene, "strike", weapon="Claw")
    fire(scene, yards=11, attack=20, damage=4).then(chance=[25], damage=[4])


@pytest.mark.parametrize(
    ("yards", "expression"), [(None, "4d6"), (1, "4d6"), (10, "4d6"), (11, "2d6"), (20, "2d6"), (50, "1d6")]
)
def test_three_expressions_are_range_bands_with_no_other_range_factor(yards, expression):
    scene = fire(duel({**CLAW, "damage": "4D6/2D6/1D6"}), yards=yards, attack=HIT).then(chance=[50])
    assert rolled(scene) == expression
    assert len(scene.events("damage")) == 1
    assert "reaches only 50 yards" in refused(scene.when("end_round"), "fire", yards=51)


def test_half_the_bonus_is_arithmetic_and_no_range_band():
    scene = duel({**CLAW, "damage": "2D6+db/2"}, ada={"db": "2d6"})
    strike(scene, attack=HIT, location=ARM, damage=7, bonus=9).then(damage=[11])


@pytest.mark.parametrize(
    ("weapons", "message"),
    [
        (["Daggger"], "did you mean 'Dagger'"),
        ([{"name": "Colt", "ammo": ["ap"]}], "weapon Colt: with no damage or caliber"),
        ([{"name": "Colt", "action": "pump"}], "weapon Colt: action is for a gun"),
        ([{"name": "Club", "spare": 3}], "weapon Club: spare is for a gun"),
        ([{"name": "Club", "range": 3}], "range does not apply to a melee weapon"),
        ([{"name": "Long Bow", "capacity": 3}], "capacity does not apply to a bow"),
        ([{**CLAW, "capacity": 3}], "capacity does not apply"),
        ([{**CAN, "damage": "1d6"}], "damage does not apply to a spray"),
        ([{**COLT, "spray": "police"}], "belong to different kinds of weapon"),
        ([{**COLT, "damage": "3d6/2d6/1d6"}], "only a weapon of the sheet's own has damage in bands"),
        ([{**CLAW, "damage": "2d6/1d6"}], "three range bands"),
        ([COLT, COLT], "two weapons have this name"),
        (["Club", {"name": "Club", "chance": 80}], "two weapons have this name"),
    ],
)
def test_an_entry_that_makes_no_sense_is_refused_with_its_place(weapons, message):
    with pytest.raises(Invalid, match=f"Ada: .*{message}"):
        duel(*weapons)


def test_a_hand_holds_only_what_is_on_the_sheet():
    scene = duel(COLT, "Dagger").when("ready", who="Ada", hands=["dagger", "colt"])
    assert scene.story() == "Ada has Dagger, Colt in hand."
    assert "hands: unknown weapon 'Axe'" in scene.refuses("ready", who="Ada", hands=["Axe"])


def test_another_rules_key_leaves_a_weapon_what_it_was():
    class Silver(Struct):
        silver: bool = False

    plugin = ModuleType("silver")
    plugin.RULE = Rule(name="silver", summary="Silvered weapons.", keys={"weapon": Silver})
    scene = duel({"name": "Dagger", "silver": True}, adding=[plugin])
    assert rolled(strike(scene, attack=20)) == "1d4+2"


def test_a_weapon_whose_rule_is_off_waits_on_the_sheet():
    scene = rearm(switch(duel(), off=["pepper_spray"]), {"name": "Can", "spray": "police"})
    assert "needs the rule pepper_spray" in refused(scene, "spray", weapon="Can")
    assert "none of the rules that are on" in refused(scene, "fire", weapon="Can")
    assert switch(scene, on=["pepper_spray"]).when("spray", who="Ada", target="Thug").events("spray")


@pytest.mark.parametrize(
    ("roll", "shown", "san", "flagged"),
    [(60, {}, 59, False), (61, {"loss": 4}, 56, False), (61, {"loss": 5}, 55, True)],
)
def test_a_sanity_roll_costs_one_loss_or_the_other_and_5_is_flagged_for_the_keeper(roll, shown, san, flagged):
    scene = duel(ada={"pow": 12}).when("sanity", who="Ada", loss="1/1d8", dice=dice(check=roll, **shown))
    assert scene["Ada"]["san"] == san
    assert ("insanity" in scene.story()) == flagged
    assert "insanity" not in scene.story(keeper=False)


def test_sanity_is_rolled_against_what_is_left():
    scene = duel(ada={"san": 40}).when("adjust", who="Ada", san=-10)
    assert scene.when("sanity", who="Ada", loss="0/50", dice=dice(check=31))["Ada"]["san"] == 0


def test_hurt_rolls_for_each_target_against_chest_armor_with_no_location_or_blunt_trauma():
    scene = duel(ada={"hp": 99}, thug={"armor": ["Class 5"]})
    scene.when("hurt", targets=["Ada", "Thug"], damage="5d6", dice=dice(damage=[9, 20])).then(damage=[9, 4])
    assert not scene.events("location")
    assert "blunt" not in scene.story()
    scene.when("hurt", targets=["Thug"], damage=7, armor=False, why="a fall").then(damage=[7])
    assert scene.story(keeper=False) == "Thug takes damage from a fall. Thug is hurt."


def test_adjust_changes_counters_within_their_bounds():
    scene = hurt(duel(), 3, "Ada").when("adjust", who="Ada", hp=50, san=-99, mp=-4)
    assert [scene["Ada"][counter] for counter in ("hp", "san", "mp")] == [10, 0, 6]


def test_any_word_is_a_condition_for_good_or_for_some_rounds():
    scene = (
        duel().when("adjust", who="Ada", add=["Cursed"]).when("adjust", who="Ada", add=["blind"], rounds=2)
    )
    scene.when("end_round").then(conditions={"Ada": ["blind", "cursed"]})
    scene.when("end_round").then(conditions={"Ada": ["cursed"]})
    assert "did you mean 'cursed'" in scene.refuses("adjust", who="Ada", remove=["cursd"])
    assert "death does not wear off" in scene.refuses("adjust", who="Ada", add=["dead"], rounds=2)
    scene.when("adjust", who="Ada", remove=["cursed"]).then(conditions={"Ada": []})


def test_the_keepers_word_does_not_replace_a_rules_effect():
    scene = act(duel(CAN), "spray", attack=19, save=1, damage=4, duration=2)
    scene.when("adjust", who="Thug", add=["sprayed"], rounds=1).when("end_round")
    scene.then(subdual={"Thug": 4}, conditions={"Thug": ["sprayed"]})


def test_the_dead_stay_dead_until_the_keeper_says():
    scene = hurt(duel(), 500).when("end_round", rounds=2).when("adjust", who="Thug", hp=2)
    scene.then(conditions={"Thug": ["dead"]})
    scene.when("adjust", who="Thug", remove=["dead"]).then(conditions={"Thug": ["unconscious"]})


def test_a_new_maximum_keeps_the_wounds():
    hurt(duel(), 7).when("edit", who="Thug", sheet={"hp": 20}).then(hp={"Thug": 13})


@pytest.mark.parametrize(
    ("rule", "step"),
    [
        ("cover", {"do": "ready", "cover": "full_3ft"}),
        ("called_shots", {"do": "fire", "target": "Thug", "location": "head"}),
    ],
)
def test_a_key_whose_rule_is_off_is_refused_and_not_ignored(rule, step):
    assert f"needs the rule {rule}" in switch(duel(COLT), off=[rule]).refuses(who="Ada", **step)


def test_removing_a_condition_that_is_not_there_does_nothing_and_the_rest_still_happens():
    scene = duel().when("adjust", who="Thug", add=["burning"])
    scene.when("adjust", who="Thug", hp=-1, remove=["prone", "burning", "dying"])
    scene.then(hp={"Thug": 499}, conditions={"Thug": []})
