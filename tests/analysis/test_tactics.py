"""Whom a simulated combatant attacks, with what, and how they defend."""

import pytest

from affray.analysis.battle import ROUND_LIMIT
from affray.testing import given
from tests.analysis.battles import COLT, HERO, POST, Watched, about, deeds, own, simulated

# No location multiplies a blow at this, so a weapon is worth its chance times its damage.
BLOB = {**POST, "body": "other"}
BRUTE = {**POST, "weapons": [own("Fist", "1", 99)]}


def test_the_best_weapon_is_used_at_its_full_rate():
    assert deeds({"weapons": ["Club", COLT]}, rounds=1) == [["fire Colt"] * 2]
    assert deeds({"weapons": [COLT, "Club"], "skills": {"Handgun": 5, "Club": 90}}, rounds=1) == [
        ["strike Club"]
    ]


def test_a_blast_of_shot_counts_every_ball():
    hero = {
        "weapons": [COLT, {"name": "Pump", "caliber": "12 gauge"}],
        "skills": {"Handgun": 60, "Shotgun": 60},
    }
    assert deeds(hero, rounds=1) == [["fire Pump"]]


def test_an_empty_gun_is_reloaded_until_nothing_is_left():
    assert deeds({"weapons": [{**COLT, "loaded": 1, "spare": 2}, "Club"]}) == [
        ["fire Colt"],
        ["reload Colt"],
        ["fire Colt"] * 2,
        ["strike Club"],
    ]


def test_a_second_gun_is_quicker_than_reloading():
    hero = {
        "weapons": [{**COLT, "loaded": 0}, {"name": "Spare", "caliber": ".38 Special", "malfunction": 101}]
    }
    assert deeds(hero, rounds=1) == [["fire Spare"] * 2]


def test_a_jam_is_cleared():
    assert deeds({"weapons": [{**COLT, "malfunction": 1}]}, rounds=2) == [["fire Colt"], ["clear Colt"]]


@pytest.mark.parametrize(("action", "shots"), [("burst", 3), ("full_auto", 5)])
def test_an_automatic_fires_a_burst(action, shots):
    hero = {"weapons": [{**COLT, "gun": "smg", "action": action}]}
    assert deeds(hero, rounds=1) == [["fire Colt"] * shots]


def test_a_creature_uses_every_claw_and_its_bite():
    claws = [
        {"name": "Claw", "chance": 50, "damage": "2d6", "per_round": 2},
        {"name": "Maw", "chance": 50, "damage": "1d6"},
    ]
    assert deeds({"weapons": claws}, rounds=1) == [["strike Claw", "strike Claw", "strike Maw"]]


def test_paired_blades_both_strike():
    blades = ["Rapier", "Dagger"]
    hero = {"weapons": blades, "skills": {"Rapier": 70, "Dagger": 50}}
    assert deeds({**hero, "hands": blades}, rounds=1) == [["strike Rapier", "strike Dagger"]]
    assert deeds(hero, rounds=1) == [["strike Rapier"]]


def test_a_spray_is_not_wasted_on_the_immune():
    hero = {"weapons": [{"name": "Can", "spray": "police"}], "skills": {}}
    assert deeds(hero, rounds=1) == [["spray Can"]]
    assert deeds(hero, {**POST, "spray_immune": True}, rounds=1)[0][0].startswith("strike")


def test_a_creature_keeps_to_its_own_feeble_bite():
    rat = {"weapons": [{"name": "Nip", "chance": 25, "damage": "1d3"}], "skills": {}}
    assert deeds(rat, rounds=1) == [["strike Nip"]]


def test_nobody_grapples():
    assert deeds({"skills": {"Grapple": 99, "Punch": 60}}, rounds=1) == [["strike Punch"]]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ({"weapons": ["Rapier"]}, {"parry"}),
        ({"weapons": ["Rapier"], "skills": {"Rapier": 70, "Dodge": 60}}, {"parry"}),
        ({"weapons": ["Rapier"], "skills": {"Rapier": 60, "Dodge": 70}}, {"dodge"}),
        ({"skills": {"Dodge": 50}}, {"dodge"}),
        ({"skills": {"Dodge": 49}}, set()),
        ({"weapons": ["Rapier"], "defense": "none"}, set()),
        ({"weapons": ["Rapier"], "defense": "dodge"}, {"dodge"}),
        ({"side": "keeper", "weapons": ["Rapier"]}, {"parry"}),
        ({"side": "keeper", "skills": {"Dodge": 90}}, set()),
        ({"side": "keeper", "skills": {"Dodge": 90}, "defense": "ask"}, {"dodge"}),
    ],
)
def test_a_defense_follows_the_standing_order_or_else_the_side(sheet, expected):
    battle = Watched(given({**HERO, **sheet}, {**BRUTE, "dex": 18}))
    assert {each.defense for each in battle.of("Hero", "defense")} == expected


def test_attacks_go_to_every_foe_who_stands_and_to_nobody_else():
    scene = given({**HERO, "weapons": [COLT]}, {**HERO, "name": "Friend"}, {**POST, "count": 3})
    battle = Watched(scene.when("adjust", who="Post 2", add=["unconscious"]))
    assert battle.ending.rounds == ROUND_LIMIT
    assert {each.target.name for each in battle.of("Hero", "fire")} == {"Post 1", "Post 3"}


def seventh_battle(*sheets):
    battle = Watched(given(*sheets, rules=["seventh"]))
    events = [(when, each) for when, each in battle.seen if hasattr(each, "type")]
    return [each for when, each in events if when == 1], [each for _, each in events]


@pytest.mark.parametrize(("dodge", "choice"), [(39, "fight_back"), (40, "fight_back"), (41, "dodge")])
def test_in_the_seventh_one_defends_with_the_higher_skill(dodge, choice):
    _, events = seventh_battle({**HERO, "skills": {"Brawl": 40, "Dodge": dodge}}, POST)
    assert {each.defense for each in events if each.type == "defense"} == {choice}


def test_in_the_seventh_an_automatic_gun_fires_two_volleys():
    gun = {"name": "Tommy", "chance": 50, "damage": "1d10", "range": 20, "automatic": True}
    first_round, _ = seventh_battle({**HERO, "weapons": [gun]}, POST)
    volleys = [(each.bullets, each.extra_dice.value) for each in first_round if each.type == "fire"]
    assert volleys == [(5, 0), (5, -1)]


@pytest.mark.parametrize(("skill", "shots"), [(20, 1), (60, 3)])
def test_in_the_seventh_several_shots_are_fired_only_if_they_land_more(skill, shots):
    gun = own("Gun", chance=skill, range=15, per_round=3)
    assert deeds({"weapons": [gun]}, rounds=1, rules=["seventh"]) == [["fire Gun"] * shots]


def test_each_attack_picks_among_the_nearest_foes_evenly():
    hero = {**HERO, "at": 0, "weapons": [own("Claw", per_round=4), COLT], "skills": {"Handgun": 1}}
    near, far = {**POST, "count": 2, "at": 2}, {**POST, "name": "Far", "at": 3}
    targets = [each.target.name for each in Watched(given(hero, near, far)).of("Hero", "strike")]
    assert {*targets} == {"Post 1", "Post 2"}
    assert targets.count("Post 1") / len(targets) == about(0.5, len(targets))


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ({}, "fire Gun"),
        ({"natural_armor": 6}, "strike Maul"),
        ({"resists": {"firearms": "immune"}}, "strike Maul"),
        ({"resists": {"firearms": "minimum"}}, "strike Maul"),
        ({"resists": {"firearms": "half", "melee": "half"}}, "fire Gun"),
    ],
)
@pytest.mark.parametrize("base", ["percentile", "seventh"])
def test_a_weapon_is_chosen_against_armor_and_resistances(base, target, expected):
    hero = {"weapons": [own("Gun", "1d6", 90, range=15), own("Maul", "2d6+3", 20)]}
    assert deeds(hero, {**POST, **target}, rounds=1, rules=[base, "armor", "creatures"]) == [[expected]]


def test_the_lesser_weapons_are_weighed_against_the_target_too():
    dry = own("Rifle", "4d6", 90, range=100, capacity=5, loaded=0, spare=0)
    hero = {"weapons": [dry, own("Maul", "1d8"), own("Sling", "1d6", range=15)]}
    assert deeds(hero, {**POST, "resists": {"melee": "immune"}}, rounds=1) == [["fire Sling"]]


def test_each_foe_gets_the_weapon_that_hurts_it():
    hero = {**HERO, "weapons": [own("Gun", range=15), own("Maul")]}
    ghost = {**POST, "name": "Ghost", "resists": {"melee": "immune"}}
    battle = Watched(given(hero, ghost, {**POST, "resists": {"firearms": "immune"}}))
    attacks = {(each.weapon, each.target.name) for each in battle.of("Hero", "fire", "strike")}
    assert attacks == {("Gun", "Ghost"), ("Maul", "Post")}


@pytest.mark.parametrize(("body", "fired"), [("other", ["Spit", "Quill"]), ("humanoid", ["Spit"])])
def test_only_a_thing_with_no_human_body_fires_each_of_its_own(body, fired):
    thing = {"body": body, "weapons": [own("Spit", "2d6", range=10), own("Quill", range=10)]}
    assert deeds(thing, rounds=1) == [[f"fire {each}" for each in fired]]


@pytest.mark.parametrize(("skills", "expected"), [({}, "strike Pin"), ({"Punch": 50}, "strike Punch")])
def test_bare_hands_are_a_last_resort_unless_they_are_trained(skills, expected):
    assert deeds({"weapons": [own("Pin", "1", 40)], "skills": skills}, rounds=1) == [[expected]]


@pytest.mark.parametrize(("chance", "expected"), [(39, "reload Gun"), (41, "strike Maul")])
def test_a_reload_is_worth_half_of_the_gun(chance, expected):
    gun = own("Gun", chance=80, range=15, capacity=6, loaded=0)
    assert deeds({"weapons": [gun, own("Maul", chance=chance)]}, BLOB, rounds=1) == [[expected]]


@pytest.mark.parametrize(("chance", "expected"), [(19, "clear Gun"), (21, "strike Maul")])
def test_clearing_a_jam_is_worth_a_quarter_of_the_gun(chance, expected):
    gun = own("Gun", chance=80, range=15, automatic=True, per_round=1, malfunction=1)
    assert deeds({"weapons": [gun, own("Maul", chance=chance)]}, BLOB, rounds=2) == [["fire Gun"], [expected]]


@pytest.mark.parametrize(("chance", "expected"), [(20, "spray Can"), (30, "strike Maul")])
def test_a_spray_is_worth_a_quarter_of_its_subdual_damage(chance, expected):
    hero = {"weapons": [{"name": "Can", "spray": "police"}, own("Maul", chance=chance)]}
    assert deeds(hero, BLOB, rounds=1) == [[expected]]


def test_the_ammunition_spent_is_reported_for_each_and_for_the_party():
    hero = {**HERO, "count": 2, "weapons": [{**COLT, "loaded": 3, "spare": 4}]}
    gunman = {**POST, "weapons": [{**COLT, "loaded": 5, "spare": 0}]}
    spitter = {**POST, "name": "Toad", "body": "other", "weapons": [own("Spit", range=10)]}
    result = simulated(given(hero, gunman, spitter), 2)
    assert [each.costs["Ammunition spent"].value for each in result.combatants] == [7, 7, 5, 0]
    assert result.costs["Ammunition spent"].value == 14
