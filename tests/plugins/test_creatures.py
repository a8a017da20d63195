import pytest

from tests.plugins.duel import ARM, COLT, HEAD, IMPALE, dice, duel, fire, hurt, rolled, strike

OWN_GUN = {"name": "Ray", "chance": 50, "damage": "1d10+2", "range": 10}
# Each does 5 + 2 on the dice, or 3 at the least.
ATTACKS = [
    ("firearms", fire, COLT),
    ("firearms", fire, OWN_GUN),
    ("missiles", fire, "Long Bow"),
    ("melee", strike, {"name": "Claw", "chance": 50, "damage": "1d6+2"}),
]
BOW = {"missiles": [{"name": "Long Bow", "damage": "1d6+2", "base_chance": 50}]}


@pytest.mark.parametrize(
    ("degree", "shown", "lost"),
    [
        ("half", {"damage": 5}, 3),
        ("minimum", {}, 3),
        ("one point", {"damage": 5}, 1),
        ("immune", {"damage": 5}, 0),
    ],
)
@pytest.mark.parametrize(("kind", "attack", "weapon"), ATTACKS)
def test_a_creature_resists_its_kind_of_attack_and_no_other(kind, attack, weapon, degree, shown, lost):
    scene = duel(weapon, thug={"resists": {kind: degree}}, tables=BOW)
    attack(scene, attack=30, location=ARM, **shown).then(damage=[lost])
    others = dict.fromkeys({"firearms", "missiles", "melee", "fire"} - {kind}, degree)
    scene = duel(weapon, thug={"resists": others}, tables=BOW)
    attack(scene, attack=30, location=ARM, damage=5).then(damage=[7])


def test_at_minimum_every_die_counts_1_the_bonus_too_and_none_is_rolled():
    scene = duel("Great Sword", ada={"db": "3d6"}, thug={"resists": {"melee": "minimum"}})
    assert "nothing used 'damage'" in scene.refuses(
        "strike", who="Ada", target="Thug", dice=dice(attack=9, damage=7)
    )
    strike(scene, attack=9, location=ARM).then(damage=[5])


@pytest.mark.parametrize(
    ("degree", "shown", "lost"), [("half", {"burn": 5}, 2), ("minimum", {}, 1), ("immune", {}, 0)]
)
def test_fire_means_burning(degree, shown, lost):
    scene = duel(thug={"resists": {"fire": degree}}).when("adjust", who="Thug", add=["burning"])
    scene.when("end_round", dice=dice(**shown)).then(damage=[lost])


def test_resisting_impales_cancels_only_the_extra_dice():
    scene = duel(COLT, thug={"resists": {"impale": "immune"}})
    assert rolled(fire(scene, attack=IMPALE, location=ARM, damage=5).then(damage=[7])) == "1d10+2"


def test_nothing_resists_the_keepers_hurt():
    resists = dict.fromkeys(("firearms", "missiles", "melee", "fire"), "immune")
    hurt(duel(thug={"resists": resists}), 9).then(damage=[9])


def test_one_point_is_all_that_an_impale_to_the_head_or_a_whole_blast_does():
    thug = {"resists": {"firearms": "one point"}}
    scene = duel({"name": "Rifle", "caliber": ".30-06"}, thug=thug)
    fire(scene, attack=IMPALE, location=HEAD, damage=12).then(damage=[1])
    assert ("= 20" in scene.story(False), "resists" in scene.story(False)) == (True, False)
    scene = duel({"name": "Pump", "caliber": "12 gauge"}, thug=thug)
    fire(scene, attack=30, balls=2, location=[ARM, ARM], damage=[5, 2]).then(hp={"Thug": 499})
