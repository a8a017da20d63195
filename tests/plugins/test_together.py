"""What must hold across all the standard rules."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import asdict

from affray.api import Invalid
from affray.loading import installed
from affray.log.verify import verify
from tests.plugins.duel import (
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
    strike,
    switch,
)

HEADLINE = ("ammo", "armor", "hit_location", "pepper_spray")
CAN = {"name": "Can", "spray": "police"}
PUMP = {"name": "Pump", "caliber": "12 gauge"}


@pytest.mark.parametrize("off", [each for size in range(5) for each in combinations(HEADLINE, size)], ids=str)
def test_any_of_the_four_can_be_switched_off_and_on_while_the_others_go_on(off):
    ammo, armor, located, sprayed = (rule not in off for rule in HEADLINE)
    scene = duel({**COLT, "ammo": ["lead"]}, CAN, thug={"armor": ["Class 1A"]})
    act(scene, "spray", attack=19, save=1).when("end_round")
    # Pure lead makes 24 of 12 and meets SP 21, with blunt trauma 2. Ball meets SP 7.
    lost = {(True, True): 5, (True, False): 24, (False, True): 5, (False, False): 12}[ammo, armor]
    fire(switch(scene, off=off), attack=HIT, damage=10, **({"location": CHEST} if located else {}))
    scene.then(chance=[60 if sprayed else 50], damage=[lost * 2 if located else lost])
    fire(switch(scene, on=off), attack=HIT, damage=10, location=CHEST).then(chance=[55], damage=[10])
    assert scene["Ada"]["state"]["ammo"]["guns"]["Colt"]["loaded"] == (6 if ammo else 7)
    verify(scene.history, scene.catalog)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("gun", [PUMP, {**COLT, "ammo": ["hollowpoint"]}])
def test_the_hit_points_lost_are_the_figures_in_the_story(gun, seed):
    scene = fire(duel(gun, thug={"armor": ["Leather"]}, seed=seed), attack=IMPALE)
    figures = re.findall(r"(?:(\d+) ->|stays at) (\d+) HP", scene.story())
    told = [int(before or after) - int(after) for before, after in figures]
    assert told == field(scene, "damage", "amount") == field(scene, "wound", "wound")
    assert sum(told) == 500 - scene["Thug"]["hp"]


SECRETIVE = {
    "name": "Ghoul",
    "hp": 777,
    "skills": {"Handgun": 83, "Dodge": 83, "Mace": 83, "First Aid": 83},
    "armor": ["Bezainted"],
    "headgear": ["hood"],
    "cover": "sparse_3ft",
    "resists": {"firearms": "half"},
    "weapons": [
        {"name": "Webley", "caliber": ".38 Special", "ammo": ["api"]},
        "Mace",
        {**CAN, "name": "Musk"},
    ],
}


@pytest.mark.parametrize("veil", [{"hidden": True}, {"shown_as": "a figure"}])
def test_the_table_learns_no_name_or_figure_of_a_veiled_foe_whatever_is_done(veil):
    scene = duel(PUMP, CAN, ada={"hp": 400}, adding=["armor_wear", "fumbles"])
    scene.when("join", sheet={**SECRETIVE, **veil})
    at_it, by_it = {"target": "Ghoul"}, {"who": "Ghoul", "target": "Ada"}
    deeds = [
        lambda: fire(scene, **at_it, attack=HIT, defense="dodge", dodge=99),
        lambda: strike(scene, **at_it, attack=HIT, defense="parry", parry=99),
        lambda: strike(scene, **at_it, weapon="Grapple", attack=9),
        lambda: act(scene, "escape", **by_it),
        lambda: act(scene, "spray", **at_it, attack=19),
        lambda: act(scene, "flush", **at_it),
        lambda: act(scene, "first_aid", **at_it, check=1),
        lambda: hurt(scene, "2d6", "Ghoul").when("correct", seq=scene.history.seq, amount=0),
        lambda: fire(scene, **by_it, attack=1),
        lambda: fire(scene, **by_it, attack=100),
        lambda: scene.when("clear", who="Ghoul", dice=dice(jam=1), force=True),
        lambda: scene.when("reload", who="Ghoul", force=True),
        lambda: strike(scene, **by_it, attack=1, force=True),
        lambda: act(scene, "spray", **by_it, attack=20, force=True),
        lambda: scene.when("ready", who="Ghoul", hands=["Mace"], cover="sparse_3ft"),
        lambda: scene.when("check", who="Ghoul", skill="Dodge").when("sanity", who="Ghoul", loss="1/2"),
        lambda: scene.when("adjust", who="Ghoul", hp=-1, add=["burning"]),
    ]
    for deed in deeds:
        deed().when("end_round")
    events = [event for entry in scene.history.entries(2) for event in entry.shown(keeper=False)]
    seen = json.dumps([events, scene.view(keeper=False)])
    assert len(events) > len(deeds)
    secrets = (
        r"Ghoul|Webley|Mace|Musk|Bezainted|API|sparse|resists|headgear \+|\b7\d\d\b|(Handgun|Dodge|Aid) 83"
    )
    assert re.findall(secrets, seen) == []


@pytest.mark.parametrize(
    ("table", "row", "message"),
    [
        ("calibers", {"name": "Odd"}, "missing key `damage`"),
        ("calibers", {"name": ".45 ACP", "damage": "1D"}, "cannot read '1D'"),
        ("calibers", {"name": ".45 ACP", "recoil": 5}, "recoil"),
        ("calibers", {"name": ".45 ACP", "guns": "pistle"}, "did you mean 'pistol'"),
        ("shotguns", {"name": "12 gauge", "balls": "1d6+db"}, "cannot use db"),
        ("guns", {"name": "pistol", "action": "flintlock"}, "unknown value 'flintlock'"),
        ("guns", {"name": "pistol", "capacity": 0}, "capacity"),
        ("mods", {"name": "Odd", "damage_factor": "-1"}, "fraction"),
        ("ammo", {"name": "Odd", "soft_sp_factor": "1/0"}, "divide by 0"),
        ("armor", {"name": "Odd", "sp": -1}, "sp"),
        ("armor", {"name": "Class 2", "kind": "plate"}, "trauma plate"),
        ("locations", {"name": "tail", "up_to": 11, "part": "tail", "multiplier": 1}, "unknown value 'tail'"),
        ("melee", {"name": "Club", "hands": 3}, "hands"),
        (
            "missiles",
            {"name": "Club", "skill": "Throw", "damage": "1d6"},
            "two tables have a row of this name",
        ),
        ("cover", {"name": "Odd"}, "missing key `dodge`"),
        ("sprays", {"id": "police", "to_hit": 4}, "to_hit"),
        ("headgear", {"name": "Odd", "kind": "hat"}, "unknown value 'hat'"),
        ("skills", {"name": "Odd", "base_chance": "lots"}, "base_chance"),
    ],
)
def test_a_nonsense_row_gets_a_clear_error_at_the_start_and_in_mid_fight(table, row, message):
    with pytest.raises(Invalid, match=message):
        duel(COLT, "Club", tables={table: [row]})
    scene = duel(COLT, "Club")
    assert message in scene.refuses("rules", tables={table: [row]})
    fire(scene, attack=MISS).then(chance=[50])


def test_rows_at_the_limits_are_played_or_refused_and_never_break_the_fight():
    huge = "999999999999"
    tables = {
        "ammo": [{"id": "lead", "damage_factor": huge, "penetrating_factor": huge}],
        "locations": [{"name": "chest", "multiplier": huge}],
        "shotguns": [{"name": "12 gauge", "balls": "200d1000"}],
    }
    scene = duel({**COLT, "ammo": ["lead"]}, PUMP, tables=tables)
    assert "at most" in scene.refuses("fire", who="Ada", target="Thug", weapon="Pump", dice=dice(attack=HIT))
    fire(scene, attack=HIT, location=CHEST).then(conditions={"Thug": ["dying", "unconscious"]})
    verify(scene.history, scene.catalog)


def test_the_manual_gives_every_option_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    rules = (module.RULE for module in installed().plugins.values() if module.__name__.startswith("affray_"))
    options = {
        f"{rule.name}.{name}": json.dumps(default)
        for rule in rules
        if rule.options
        for name, default in asdict(rule.options()).items()
    }
    assert dict(re.findall(r"^\| `(\w+\.\w+)` \| `(.+?)` \|", page, re.MULTILINE)) == options
