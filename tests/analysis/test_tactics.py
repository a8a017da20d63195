import pytest

from affray.analysis.battle import ROUND_LIMIT, Battle
from affray.analysis.encounter import encounter
from affray.builtin.flags import NO_FLAGS
from affray.testing import given

# It stays up through any fight here, and its own attacks do nothing.
POST = {
    "name": "Post",
    "side": "posts",
    "hp": 100_000,
    "dex": 1,
    "defense": "none",
    "weapons": [{"name": "Creak", "chance": 1, "damage": "1"}],
}
HERO = {
    "name": "Hero",
    "side": "investigators",
    "hp": 100_000,
    "skills": {"Handgun": 60, "Punch": 1, "Kick": 1},
}
COLT = {"name": "Colt", "caliber": ".45 ACP", "malfunction": 101}


class Watched(Battle):
    def __init__(self, scene, **tactics):
        super().__init__(
            encounter(scene.history.state, scene.catalog, NO_FLAGS, tactics, 0), scene.catalog, "seed"
        )
        self.seen = []

    def emit(self, event):
        self.seen.append((self.round, event))
        super().emit(event)


def deeds(hero, *others, rounds=4, types=("fire", "strike", "spray", "reload", "clear")):
    """What the hero does in each of the first rounds."""
    battle = Watched(given({**HERO, **hero}, *(others or [POST])))
    battle.fight_out()
    own = [
        (when, each)
        for when, each in battle.seen
        if getattr(each, "type", "") in types and each.who.name == "Hero"
    ]
    return [
        [f"{each.type} {getattr(each, 'weapon', '')}".strip() for when, each in own if when == number]
        for number in range(1, rounds + 1)
    ]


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


def test_an_investigator_with_a_blade_parries():
    brute = {**POST, "weapons": [{"name": "Fist", "chance": 99, "damage": "1"}]}
    assert deeds({"weapons": ["Rapier"]}, brute, rounds=1, types=["defense"]) == [["defense"]]


def test_attacks_go_to_every_foe_who_stands_and_to_nobody_else():
    scene = given({**HERO, "weapons": [COLT]}, {**HERO, "name": "Friend"}, {**POST, "count": 3})
    battle = Watched(scene.when("adjust", who="Post 2", add=["unconscious"]))
    assert battle.fight_out().rounds == ROUND_LIMIT
    assert {each.target.name for _, each in battle.seen if getattr(each, "type", "") == "fire"} == {
        "Post 1",
        "Post 3",
    }


def seventh_battle(*sheets):
    battle = Watched(given(*sheets, rules=["seventh"]))
    battle.fight_out()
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
