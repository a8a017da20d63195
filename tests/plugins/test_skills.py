"""A skill answers to its name in either edition."""

import pytest

from tests.plugins.duel import COLT, MISS, chance_of, duel, fire, strike

RIFLE = {"name": "Rifle", "caliber": ".45 ACP", "gun": "rifle"}
PUMP = {"name": "Pump", "caliber": "12 gauge"}


@pytest.mark.parametrize(
    ("skills", "attack", "weapon", "chance"),
    [
        ({"Pistol": 75}, fire, COLT, 75),
        ({"Firearms (Handgun)": 75}, fire, COLT, 75),
        ({"Pistol": 75, "Handgun": 40}, fire, COLT, 40),
        ({"Pistol": 45, "Firearms (Handgun)": 65}, fire, COLT, 65),
        ({"Handgun": 75}, fire, {**COLT, "skill": "Firearms (Pistol)"}, 75),
        ({"Firearms (Rifle/Shotgun)": 70}, fire, RIFLE, 70),
        ({"Rifle/Shotgun": 70}, fire, PUMP, 70),
        ({"Rifle": 70}, fire, PUMP, 30),
        ({"Fist/Punch": 80}, strike, "Punch", 80),
        ({"Fighting (Brawl)": 80}, strike, "Punch", 80),
        ({"Fighting": 80}, strike, "Punch", 80),
        ({"Fighting (Rapier)": 65}, strike, "Rapier", 65),
    ],
)
def test_an_attack_finds_its_skill(skills, attack, weapon, chance):
    attack(duel(weapon, ada={"skills": skills}), attack=MISS).then(chance=[chance])


@pytest.mark.parametrize(
    ("skills", "checked", "chance"),
    [
        ({"Stealth": 60}, "Sneak", 60),
        ({"Stealth": 60}, "Hide", 60),
        ({"Sneak": 60}, "Hide", 10),
        ({"Sneak": 60, "Hide": 30}, "Stealth", 60),
        ({"Sneak": 30, "Hide": 60}, "Stealth", 60),
        ({"Pistol": 75}, "Handgun", 75),
        ({}, "Pistol", 20),
    ],
)
def test_a_check_finds_its_skill(skills, checked, chance):
    assert chance_of(duel(ada={"skills": skills}), checked) == chance


def test_armor_hampers_stealth_as_it_does_sneaking():
    assert chance_of(duel(ada={"skills": {"Stealth": 60}, "armor": ["Leather"]}), "Stealth") == 55
