import pytest

from affray.testing import given
from tests.plugins.duel import (
    ARM,
    COLT,
    HIT,
    MISS,
    act,
    chance_of,
    dice,
    duel,
    field,
    fire,
    hurt,
    refused,
    rolled,
    strike,
)

BASE_CHANCES = {
    "Handgun": 20, "Rifle": 25, "Shotgun": 30, "Submachine Gun": 15, "Machine Gun": 15, "Throw": 25,
    "First Aid": 30, "Spot Hidden": 25, "Listen": 25, "Climb": 40, "Jump": 25, "Swim": 25, "Sneak": 10,
    "Hide": 10, "Track": 10, "Ride": 5, "Martial Arts": 0, "Use Armor": 0, "Dodge": 26, "DEX": 65, "STR": 50,
    "Luck": 50,
}  # fmt: skip


@pytest.mark.parametrize(("sheet", "hp"), [({}, 10), ({"con": 12, "siz": 13}, 13), ({"con": 18, "hp": 7}, 7)])
def test_hit_points_are_half_of_con_and_siz_rounded_up_unless_given(sheet, hp):
    assert given({"name": "Ada", **sheet})["Ada"]["hp"] == hp


@pytest.mark.parametrize(
    ("least", "most", "bonus"),
    [(2, 12, "-1d6"), (13, 16, "-1d4"), (25, 32, "1d4"), (33, 40, "1d6"), (41, 56, "2d6"), (57, 72, "3d6")],
)
def test_the_damage_bonus_follows_str_and_siz(least, most, bonus):
    for heft in least, most:
        scene = strike(duel(ada={"str": heft - 1, "siz": 1}), attack=HIT)
        assert f"Bonus {bonus} = " in scene.story()


@pytest.mark.parametrize("sheet", [{"str": 7}, {"str": 14}, {"str": 30, "db": "none"}, {"str": 30, "db": 0}])
def test_there_is_no_bonus_from_17_to_24_or_where_the_sheet_says_so(sheet):
    strike(duel(ada=sheet), attack=HIT, location=ARM, damage=2).then(damage=[2])


def test_turns_go_by_dex_and_ties_by_the_lower_roll():
    scene = given({"name": "Slow", "dex": 5}, {"name": "Quick", "dex": 15})
    for name, roll in ("Unlucky", 80), ("Lucky", 20):
        scene.when("join", sheet={"name": name}, dice=dice(initiative=roll))
    assert scene.when("end_round").view()["order"] == ["Quick", "Lucky", "Unlucky", "Slow"]


def test_a_ready_gun_goes_first_in_its_first_round_only():
    scene = given({"name": "Slow", "dex": 5, "ready": True}, {"name": "Quick", "dex": 15})
    assert scene.view()["order"] == ["Slow", "Quick"]
    assert scene.when("end_round").view()["order"] == ["Quick", "Slow"]


@pytest.mark.parametrize("condition", ["away", "unconscious", "incapacitated", "dead"])
def test_the_helpless_have_no_turn_no_attack_and_no_defense(condition):
    scene = duel(ada={"dex": 18}).when("adjust", who="Ada", add=[condition])
    assert scene.when("end_round").view()["turn"] == "Thug"
    assert f"Ada is {condition}" in refused(scene, "strike")
    assert not strike(scene, who="Thug", target="Ada", attack=HIT, defense="best").events("defense")


@pytest.mark.parametrize("condition", ["prone", "held", "staggered"])
def test_a_reminder_changes_no_figure(condition):
    strike(duel().when("adjust", who="Ada", add=[condition]), attack=MISS).then(chance=[50])


@pytest.mark.parametrize(("skill", "chance"), BASE_CHANCES.items())
def test_a_skill_that_the_sheet_lacks_has_its_base_chance(skill, chance):
    assert chance_of(given({"name": "Ada", "dex": 13}), skill, modifier=7) == chance + 7


@pytest.mark.parametrize(
    ("skill", "chance"),
    [("Punch", 50), ("small knife", 25), ("Small Knife stab", 15), ("Long Bow", 5), ("Claw", 35)],
)
def test_the_skill_of_a_weapon_at_hand_can_be_checked_at_its_base_chance(skill, chance):
    claw = {"name": "Claw", "chance": 35, "damage": "1d6"}
    assert chance_of(duel("Small Knife", "Long Bow", claw), skill) == chance


def test_times_multiplies_a_skill_or_a_plain_chance_too():
    assert chance_of(duel(), "Listen", times=3) == 75
    assert chance_of(duel(), None, chance=10, times=3) == 30


def test_a_check_takes_a_multiple_of_a_characteristic_or_a_plain_chance():
    scene = duel(ada={"pow": 14})
    assert chance_of(scene, "POW", times=3) == 42
    scene.when("check", who=["Ada", "Thug"], chance=33, dice=dice(check=[33, 34]))
    assert field(scene, "check", "success") == [True, False]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"who": "Ada"}, "needs a `skill` or a `chance`"),
        ({"who": [], "skill": "Listen"}, "name at least one"),
        ({"who": "Ada", "skill": "Lisen"}, "did you mean 'Listen'"),
    ],
)
def test_a_check_that_makes_no_sense_says_why(step, message):
    assert message in duel().refuses("check", **step)


def test_a_secret_check_never_reaches_the_table():
    scene = duel().when("check", who="Ada", skill="Listen", secret=True)
    assert scene.events("check")
    assert scene.events(keeper=False) == []


@pytest.mark.parametrize(("modifier", "chance"), [(-200, 1), (200, 99)])
def test_a_chance_is_held_within_1_and_99(modifier, chance):
    fire(duel(COLT), modifier=modifier, attack=MISS).then(chance=[chance])


def test_a_chance_is_rounded_once_after_every_factor():
    scene = duel(COLT, "Club", ada={"hands": ["Club", "Colt"]})
    fire(scene, modifier=3, yards=1, attack=MISS).then(chance=[21])  # 53 x 2 / 5, and not 10 x 2


@pytest.mark.parametrize(("roll", "expression"), [(10, "2d10+4"), (11, "1d10+2"), (50, "1d10+2")])
def test_a_fifth_of_the_chance_impales_and_counts_the_whole_damage_again(roll, expression):
    assert rolled(fire(duel(COLT), attack=roll)) == expression


@pytest.mark.parametrize(("roll", "expression"), [(10, "2d10+4"), (11, "1d10+2")])
def test_a_fifth_of_54_is_rounded_down(roll, expression):
    assert rolled(fire(duel(COLT), modifier=4, attack=roll)) == expression


def test_a_roll_of_1_impales_however_poor_the_chance():
    assert rolled(fire(duel(COLT), modifier=-48, attack=1)) == "2d10+4"


def test_impales_can_be_switched_off():
    assert rolled(fire(duel(COLT, options={"percentile.impale": False}), attack=1)) == "1d10+2"


@pytest.mark.parametrize(
    ("hp", "conditions"), [(3, []), (2, ["unconscious"]), (1, ["unconscious"]), (0, ["dying", "unconscious"])]
)
def test_few_hit_points_mean_unconscious_and_none_mean_dying(hp, conditions):
    hurt(duel(thug={"hp": 4}), 4 - hp).then(conditions={"Thug": conditions})


def test_the_dying_die_at_the_end_of_the_next_round_and_are_then_only_dead():
    scene = hurt(duel(thug={"hp": 4}).when("adjust", who="Thug", add=["dazed"], rounds=9), 4)
    scene.when("end_round").then(conditions={"Thug": ["dazed", "dying", "unconscious"]})
    hurt(scene, 1).when("end_round").then(conditions={"Thug": ["dead"]})
    assert scene["Thug"]["effects"] == []


def test_the_dying_live_if_they_get_back_to_1_hit_point():
    scene = hurt(duel(thug={"hp": 4}), 4).when("end_round").when("adjust", who="Thug", hp=1)
    scene.when("end_round", rounds=3).then(conditions={"Thug": ["unconscious"]})


def test_falling_by_the_closing_burn_means_death_a_round_later():
    scene = duel(thug={"hp": 4}).when("adjust", who="Thug", add=["burning"], rounds=1)
    scene.when("end_round", dice=dice(burn=4)).then(conditions={"Thug": ["dying", "unconscious"]})
    scene.when("end_round").then(conditions={"Thug": ["dead"]})


@pytest.mark.parametrize(("roll", "conditions"), [(60, []), (61, ["unconscious"])])
def test_a_wound_of_half_the_hit_points_calls_for_con_times_5(roll, conditions):
    hurt(duel(thug={"hp": 10, "con": 12}), 5, shock=roll).then(conditions={"Thug": conditions})


def test_there_is_no_shock_from_less_or_for_the_fallen_or_from_a_burn_or_with_the_option_off():
    assert not hurt(duel(thug={"hp": 11}), 5).events("shock")
    assert not hurt(duel(thug={"hp": 10}), 8).events("shock")
    assert not hurt(hurt(duel(thug={"hp": 20}), 10, shock=99), 5).events("shock")
    assert not hurt(duel(thug={"hp": 10}, options={"percentile.shock": False}), 5).events("shock")
    burning = duel(thug={"hp": 10}).when("adjust", who="Thug", add=["burning"])
    assert not burning.when("end_round", dice=dice(burn=6)).events("shock")


def test_first_aid_treats_each_wound_once_from_the_latest_and_heals_no_more_than_it():
    scene = hurt(hurt(duel(), 5), 1)
    act(scene, "first_aid", check=31).then(hp={"Thug": 494}).when("end_round")
    act(scene, "first_aid", check=30, heal=3).then(hp={"Thug": 495}).when("end_round")
    act(scene, "first_aid", check=30, heal=2).then(hp={"Thug": 497}).when("end_round")
    act(scene, "first_aid", check=30).then(hp={"Thug": 497})


def test_first_aid_does_nothing_for_a_burn():
    scene = duel().when("adjust", who="Thug", add=["burning"]).when("end_round", dice=dice(burn=4))
    act(scene, "first_aid", check=1).then(hp={"Thug": 496})


def test_first_aid_wakes_a_patient_above_2_hit_points():
    scene = hurt(duel(thug={"hp": 10}), 5, shock=99).when("end_round", rounds=5)
    scene.then(conditions={"Thug": ["unconscious"]})
    act(scene, "first_aid", check=1, heal=1).then(conditions={"Thug": []})
    scene = hurt(duel(thug={"hp": 10}), 10)
    act(scene, "first_aid", check=1, heal=2).then(conditions={"Thug": ["unconscious"]})


def test_first_aid_for_the_dead_is_refused():
    assert "Thug is dead" in refused(duel().when("adjust", who="Thug", add=["dead"]), "first_aid")
