import pytest

from tests.plugins.duel import ARM, CHEST, COLT, HEAD, field
from tests.seventh.fights import EXTREME, GUN, KNIFE, MISS, REGULAR, fight, fire, refusal, step, strike, swap

SMG = {"name": "Smg", "caliber": ".45 ACP", "gun": "smg"}


@pytest.mark.parametrize(("location", "lost"), [(ARM, 13), (CHEST, 26), (HEAD, 39)])
def test_a_location_multiplies_extreme_damage(location, lost):
    fire(fight(GUN, on=["hit_location"]), attack=EXTREME, location=location, damage=3).then(damage=[lost])


@pytest.mark.parametrize(("blunt_trauma", "lost"), [(True, 4), (False, 3)])
def test_what_armor_stops_bruises_only_by_the_house_rules(blunt_trauma, lost):
    scene = fight(
        GUN, thug={"armor": ["Class 2"]}, on=["armor"], options={"armor.blunt_trauma": blunt_trauma}
    )
    fire(scene, attack=EXTREME, damage=3).then(damage=[lost])


def test_armor_lowers_the_skill_before_the_levels_are_worked_out():
    scene = fight(GUN, ada={"armor": ["Chain mail"]}, on=["armor"])
    fire(scene, yards=16, attack=7).then(chance=[15], level=["hard"])


def test_tailored_rounds_add_to_the_skill():
    fire(fight({**COLT, "ammo": "tailored"}, on=["ammo"]), attack=12).then(chance=[60], level=["extreme"])


@pytest.mark.parametrize(
    ("resists", "shown", "lost"),
    [
        ({"firearms": "half"}, {"damage": 3}, 6),
        ({"firearms": "immune"}, {}, 0),
        ({"impale": "immune"}, {}, 10),
    ],
)
def test_a_creature_resists_an_extreme_hit(resists, shown, lost):
    fire(fight(GUN, thug={"resists": resists}, on=["creatures"]), attack=EXTREME, **shown).then(damage=[lost])


def test_spray_costs_its_victim_20_and_gives_attackers_10():
    scene = fight({"name": "Can", "spray": "police"}, thug={"skills": {"Brawl": 60}}, on=["pepper_spray"])
    step(scene, "spray", who="Ada", target="Thug", attack=19, save=1).when("end_round")
    strike(scene, "Thug", "Ada", attack=MISS).then(chance=[40])
    strike(scene, attack=MISS).then(chance=[60])


def test_an_optional_rules_factor_applies_to_the_skill():
    scene = fight(GUN, on=["hit_location", "called_shots"])
    scene.when("fire", who="Ada", target="Thug", location="head", dice={"attack": [6], "damage": [2]})
    scene.then(chance=[25], level=["hard"], damage=[6])


def test_a_blade_from_the_table_keeps_its_damage_its_point_and_its_way_with_armor():
    scene = fight("Dagger", thug={"natural_armor": 4}, on=["melee", "armor"])
    strike(scene, attack=EXTREME, damage=1).then(damage=[6 + 3 - 2])


def test_there_is_no_martial_arts():
    scene = fight(ada={"skills": {"Brawl": 50, "Martial Arts": 90}}, on=["melee"])
    strike(scene, attack=REGULAR, damage=2).then(damage=[2])


def test_a_pair_of_blades_strikes_once():
    scene = strike(fight("Dagger", "Club", ada={"hands": ["Dagger", "Club"]}, on=["melee"]), attack=MISS)
    assert "round" in refusal(scene, "strike", target="Thug", weapon="Club")


def test_a_parry_is_fighting_back_with_the_melee_rule_on_too():
    scene = fight(thug={"weapons": [KNIFE]}, on=["melee"])
    strike(scene, defense="parry", attack=MISS, fight_back=20, damage=3).then(hp={"Ada": 7})


def test_a_bow_from_the_table_has_its_range_and_its_damage():
    scene = fight("Long Bow", ada={"skills": {"Bow": 60}}, on=["missiles"])
    fire(scene, yards=31, attack=12, damage=2).then(chance=[30], damage=[8])


def test_the_cover_rule_belongs_to_the_classic_game_and_returns_with_it():
    scene = swap(fight(game="percentile", on=["cover", "firearms", "melee"]), "seventh")
    assert {"cover", "firearms", "melee"} & set(scene.view()["rules"]) == {"firearms", "melee"}
    assert "cover" in swap(scene, "percentile").view()["rules"]


def test_firearms_brings_its_rate_and_its_recoil():
    scene = fight(COLT, on=["firearms"])
    assert "round" in refusal(scene, "fire", target="Thug", shots=3)
    fire(scene, shots=2, attack=[MISS, MISS]).then(chance=[50, 45], extra_dice=[-1, -1])


def test_a_volley_suffers_the_recoil_of_all_earlier_bullets_and_keeps_its_size():
    scene = fire(
        fight(SMG, ada={"skills": {"Submachine Gun": 60}}, on=["firearms"]), shots=12, attack=[MISS] * 2
    )
    assert field(scene.then(chance=[60, 30], extra_dice=[0, -1]), "fire", "bullets") == [6, 6]


@pytest.mark.parametrize(("on", "off_hand", "modified"), [(["firearms"], 10, 55), ([], 50, 50)])
def test_the_off_hand_and_mods_count_only_with_firearms(on, off_hand, modified):
    scene = fight(KNIFE, COLT, ada={"hands": ["Knife", "Colt"]}, on=on)
    fire(scene, attack=MISS).then(chance=[off_hand])
    fire(fight({**COLT, "mods": ["octagonal_barrel"]}, on=on), attack=MISS).then(chance=[modified])


def test_only_the_first_ball_of_shot_does_extreme_damage():
    scene = fight({"name": "Pump", "caliber": "12 gauge"}, on=["firearms"])
    fire(scene, attack=EXTREME, balls=3, damage=[2, 3]).then(damage=[10, 2, 3])
