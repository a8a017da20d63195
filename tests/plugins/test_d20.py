import pytest

from tests.plugins.duel import (
    ARM,
    CHEST,
    COLT,
    act,
    dice,
    duel,
    field,
    fire,
    hurt,
    rolled,
    strike,
    switch,
)

CLUB = {"name": "Cudgel", "damage": "1d6+1"}
GUN = {"name": "Gun", "damage": "1d10", "range": 10}
DYING = ["dying", "unconscious"]


def d20(*weapons, also=(), **setup):
    return duel(*weapons, rules=["d20", *also], **setup)


def test_turns_go_by_a_d20_and_the_dex_modifier_rolled_on_joining():
    scene = d20().when("leave", who="Ada").when("leave", who="Thug")
    for name, dex, roll in ("Third", 10, 12), ("First", 18, 10), ("Second", 6, 15):
        scene.when("join", sheet={"name": name, "dex": dex}, dice=dice(initiative=roll))
    assert scene.when("end_round").view()["order"] == ["First", "Second", "Third"]


@pytest.mark.parametrize(("con", "hp"), [(10, 6), (15, 8), (7, 4), (0, 1)])
def test_hit_points_are_6_and_the_con_modifier(con, hp):
    assert d20(ada={"con": con})["Ada"]["hp"] == hp


@pytest.mark.parametrize(("attack", "weapon", "needs", "lost"), [(strike, CLUB, 12, 8), (fire, GUN, 14, 4)])
def test_melee_uses_str_for_attack_and_damage_and_ranged_uses_dex_for_attack(attack, weapon, needs, lost):
    ada, thug = {"str": 16, "dex": 12, "base_attack": 2}, {"dex": 14, "defense_bonus": 1, "armor_bonus": 4}
    scene = attack(d20(weapon, ada=ada, thug=thug), attack=needs - 1).then(ac=[17], chance=[], damage=[])
    attack(scene.when("end_round"), attack=needs, damage=4).then(damage=[lost])


def test_a_1_always_misses_and_a_20_always_hits():
    assert strike(d20(CLUB, ada={"base_attack": 50}), attack=1).events("miss")
    assert strike(d20(CLUB, thug={"armor_bonus": 50}), attack=20).events("hit")


@pytest.mark.parametrize(("confirm", "expression"), [(9, "1d6+1"), (10, "2d6+1")])
def test_a_confirmed_20_doubles_the_dice_alone(confirm, expression):
    assert rolled(strike(d20(CLUB), attack=20, confirm=confirm, damage=4)) == expression


@pytest.mark.parametrize(
    ("sheet", "skill", "bonus"),
    [
        ({"con": 14}, "Fortitude", 2),
        ({"fortitude": 5}, "fortitude", 5),
        ({"dex": 8}, "Reflex", -1),
        ({"reflex": 4}, "Reflex", 4),
        ({"skills": {"Spot": 7}}, "Spot", 7),
        ({"str": 18}, "STR", 4),
    ],
)
def test_a_check_is_against_a_dc(sheet, skill, bonus):
    scene = d20(ada=sheet)
    for roll, success in (14 - bonus, False), (15 - bonus, True):
        [event] = scene.when("check", who="Ada", skill=skill, dc=15, dice=dice(check=roll)).events("check")
        assert (event["dc"], event["success"], "chance" in event) == (15, success, False)


def test_a_dose_counts_in_points_and_in_rounds_of_6_seconds():
    scene = d20({"name": "Can", "spray": "police"}, CLUB, thug={"weapons": [CLUB]}, also=["pepper_spray"])
    assert field(act(scene, "spray", attack=19, save=1, duration=3), "effect_started", "rounds") == [30]
    for skill, bonus in ("Fortitude", -2), ("Reflex", -2), ("STR", 0):
        assert field(scene.when("check", who="Thug", skill=skill, dc=10), "check", "bonus") == [bonus]
    assert field(strike(scene, who="Thug", target="Ada", attack=1), "strike", "bonus") == [-4]
    strike(scene.when("end_round")).then(ac=[8])


@pytest.mark.parametrize(
    ("hp", "conditions"), [(1, []), (0, ["disabled"]), (-1, DYING), (-9, DYING), (-10, ["dead"])]
)
def test_0_is_disabled_less_is_dying_and_minus_10_is_dead(hp, conditions):
    d20().when("adjust", who="Thug", hp=hp - 500).then(conditions={"Thug": conditions})


def test_the_dying_lose_1_a_round_until_they_die():
    scene = (
        d20().when("adjust", who="Thug", hp=-508).when("end_round", rounds=5, dice=dice(stabilize=[11, 11]))
    )
    scene.then(hp={"Thug": -10}, conditions={"Thug": ["dead"]})


def test_the_stable_stay_so_through_healing_but_not_through_a_new_wound():
    scene = d20().when("adjust", who="Thug", hp=-505).when("end_round", rounds=5, dice=dice(stabilize=10))
    scene.when("adjust", who="Thug", hp=1).then(
        hp={"Thug": -4}, conditions={"Thug": ["stable", "unconscious"]}
    )
    hurt(scene, 1).then(conditions={"Thug": DYING})


def test_a_hit_of_10_calls_for_fortitude_15_or_death():
    assert not hurt(d20(), 9).events("save")
    hurt(d20(), 10, save=15).then(conditions={"Thug": []})
    hurt(d20(), 10, save=14).then(conditions={"Thug": ["dead"]})


@pytest.mark.parametrize(("threshold", "saves"), [(50, 1), (51, 0), (0, 0)])
def test_an_option_moves_massive_damage(threshold, saves):
    assert len(hurt(d20(options={"d20.massive_damage": threshold}), 50).events("save")) == saves


def test_locations_and_armor_work_with_5_percent_a_point():
    scene = d20(GUN, ada={"armor": ["Class 3"]}, thug={"armor": ["Class 1A"]}, also=["armor", "hit_location"])
    assert field(fire(scene, attack=13, location=CHEST, damage=9).then(damage=[4]), "fire", "bonus") == [-3]


def test_switching_to_d20_switches_the_percentile_rules_off_and_says_so():
    scene = switch(duel(COLT, {**GUN, "chance": 40}), on=["d20"])
    assert (
        "ammo off, cover off, firearms off, madness off, melee off, missiles off, percentile off"
        in scene.story()
    )
    fire(scene, attack=10, location=ARM, damage=3).then(ac=[10], damage=[5])
    fire(switch(scene, on=["percentile"]).when("end_round"), attack=41).then(chance=[50])
