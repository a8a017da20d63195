"""No swap of rules disarms anyone."""

import pytest

from affray.analysis.simulation import simulate
from affray.builtin.flags import RulesFlags
from affray.fight_file.script import parse_script, played
from affray.loading import installed
from tests.plugins.duel import ARM, COLT, HIT, IMPALE, MISS, duel, fire, refused, rolled, strike, switch

BARE = {"rules": ["percentile"]}
STRONG = {"str": 15, "siz": 15}


@pytest.mark.parametrize(
    ("gun", "chance", "damage", "rate"),
    [
        ({"caliber": ".45 ACP"}, 20, "1d10+2", 3),
        ({"caliber": ".22 Hornet"}, 25, "1d10", 1),
        ({"caliber": ".22 Hornet", "action": "semiauto"}, 25, "1d10", 2),
        ({"caliber": ".45 ACP", "gun": "smg", "capacity": 20}, 15, "1d10+2", 20),
        ({"caliber": ".45 ACP", "gun": "smg", "action": "burst"}, 15, "1d10+2", 3),
        ({"caliber": "12 gauge"}, 30, "4d6", 1),
        ({"caliber": "10 gauge", "action": "break_open"}, 30, "4d6", 2),
        ({"caliber": "16 gauge"}, 30, "2d6", 1),
        ({"caliber": ".410 Bore"}, 30, "2d6", 1),
        ({"caliber": "12 gauge", "ammo": ["slug"]}, 30, "2d8", 1),
    ],
)
def test_a_plain_gun_has_its_skill_damage_and_rate_and_no_recoil(gun, chance, damage, rate):
    scene = duel({"name": "Gun", **gun}, ada={"skills": {}}, **BARE)
    assert f"has a rate of {rate} a round" in refused(scene, "fire", shots=rate + 1)
    fire(scene, shots=rate, attack=[14] * rate).then(chance=[chance] * rate)
    assert rolled(scene) == damage


def test_a_plain_gun_has_its_range_impales_and_never_jams():
    scene = switch(duel({**COLT, "mods": ["electro_thermal"], "malfunction": 50}), off=["firearms"])
    assert rolled(fire(scene, attack=IMPALE)) == "2d10+4"
    assert not fire(scene, attack=100, yards=16).then(chance=[25]).events("malfunction")
    assert scene["Ada"]["state"]["ammo"]["guns"]["Colt"]["loaded"] == 6


def test_plain_shot_is_one_blow_that_weakens_with_distance():
    scene = duel({"name": "Gun", "caliber": "12 gauge"}, **BARE)
    assert rolled(fire(scene, attack=IMPALE, yards=21)) == "1d6"
    assert "reaches only 50 yards" in refused(scene.when("end_round"), "fire", yards=51)


def test_one_plain_gun_a_round():
    scene = fire(duel(COLT, {**COLT, "name": "Other"}, **BARE), attack=MISS)
    assert "has attacked with Colt" in refused(scene, "fire", weapon="Other")


def test_a_plain_blade_has_its_dice_and_the_damage_bonus_and_no_house_rule():
    ada = {**STRONG, "skills": {"Martial Arts": 99}}
    scene = switch(duel("Foil", ada=ada, thug={"natural_armor": 4, "weapons": ["Club"]}), off=["melee"])
    strike(scene, attack=15, location=ARM, damage=6, bonus=2, defense="best").then(chance=[20], damage=[5])


@pytest.mark.parametrize(
    ("first", "second"), [("Club", "Club"), ("Club", "Punch"), ("Club", "Claw"), ("Claw", "Kick")]
)
def test_a_plain_hand_weapon_is_the_rounds_one_attack(first, second):
    scene = strike(duel("Club", {"name": "Claw", "damage": "1d6"}, **BARE), weapon=first, attack=MISS)
    assert f"has attacked with {first}" in refused(scene, "strike", weapon=second)


def test_everyone_keeps_their_fists():
    strike(duel(**BARE), attack=HIT, damage=2).then(chance=[50], damage=[2])


def test_a_plain_crossbow_shoots_every_round():
    scene = fire(duel("Cross Bow", **BARE), attack=4, damage=7).then(chance=[5], damage=[7])
    fire(scene.when("end_round"), attack=MISS).then(chance=[5])


def test_under_d20_everyone_is_still_armed_and_fights():
    scene = switch(duel(COLT, "Club", "Long Bow", thug={"hp": 9}), on=["d20"])
    for weapon, attack in (("Colt", fire), ("Club", strike), ("Long Bow", fire)):
        assert attack(scene.when("end_round"), weapon=weapon, attack=2).events("miss")
    assert simulate(scene.history.state, scene.catalog, 20).stalemate == 0


def test_going_to_d20_and_back_gives_back_the_rules_that_were_on():
    scene = switch(duel(COLT), on=["fumbles"], off=["cover"])
    before = scene.view()["rules"]
    switch(switch(scene, on=["d20"]), off=["armor"])
    assert switch(scene, on=["percentile", "armor"]).view()["rules"] == before


def test_a_dormant_rule_that_is_switched_off_stays_off():
    scene = switch(switch(switch(duel(), on=["d20"]), off=["ammo"]), on=["percentile"])
    assert {"firearms", "ammo"} & {*scene.view()["rules"]} == {"firearms"}


def test_rules_flags_keep_what_is_dormant():
    steps = '[[step]]\ndo = "rules"\nwith = ["d20"]\n[[step]]\ndo = "rules"\nwith = ["percentile"]\n'
    history = played(parse_script(steps, installed()), installed(), RulesFlags(removing=["armor"]))
    assert {*installed().standard} - {*history.state.rules.names} == {"armor"}
