import pytest

from affray.api import Invalid
from tests.plugins.duel import (
    ARM,
    COLT,
    HIT,
    IMPALE,
    MISS,
    dice,
    duel,
    field,
    fire,
    rearm,
    refused,
    rolled,
    switch,
    table_names,
)
from tests.plugins.figures import CALIBERS, GAUGES

PUMP = {"name": "Pump", "caliber": "12 gauge"}
SMG = {"name": "SMG", "caliber": "9mm", "gun": "smg"}
SKILLS = {"Handgun": 61, "Submachine Gun": 62, "Rifle": 63, "Machine Gun": 64, "Shotgun": 65}
CHANCES = {"pistol": 61, "smg": 62, "rifle": 63, "machine_gun": 64}


def magazine(scene, name):
    return scene["Ada"]["state"]["ammo"]["guns"][name]


def description(scene):
    """What the dossier says of the gun, after its damage and range."""
    return scene["Ada"]["panels"]["combat"][1]["rows"][0][1].partition(" yd, ")[2]


def halved_beyond(scene, yards):
    near, far = (
        field(fire(scene.when("end_round", rounds=3), yards=each, attack=MISS), "fire", "chance")[0]
        for each in (yards, yards + 1)
    )
    return far == near // 2


def btm_of(gun):
    scene = fire(duel({**gun, "damage": 100}, thug={"natural_armor": 100}), attack=HIT, location=ARM)
    return 100 // field(scene, "armor_check", "blunt")[0]


def test_every_caliber_and_gauge_has_figures_to_check_it_by():
    assert table_names(duel(), "calibers") == {row[0] for row in CALIBERS}
    assert table_names(duel(), "shotguns") == {row[0] for row in GAUGES}


@pytest.mark.parametrize(("name", "recoil", "damage", "btm", "guns", "aliases"), CALIBERS)
def test_a_caliber_has_its_damage_recoil_btm_and_guns(name, recoil, damage, btm, guns, aliases):
    gun, listed = {"name": "Gun", "caliber": name, "action": "semiauto"}, guns.split()
    chance = CHANCES["pistol" if "pistol" in listed else listed[0]]
    scene = fire(duel(gun, ada={"skills": SKILLS}), shots=2, attack=[HIT, MISS])
    assert rolled(scene.then(chance=[chance, chance + recoil])) == damage
    assert btm_of(gun) == btm
    noted = field(duel(*({**gun, "name": kind, "gun": kind} for kind in CHANCES)), "gun_note", "gun")
    assert noted == [kind.replace("_", " ") for kind in CHANCES if kind not in listed]
    for alias in filter(None, aliases.split("|")):
        assert description(duel({**gun, "caliber": alias})).startswith(f"{name},")


@pytest.mark.parametrize(("name", "recoil", "balls", "ball", "slug"), GAUGES)
def test_a_gauge_has_its_balls_slug_and_recoil(name, recoil, balls, ball, slug):
    gun = {"name": "Gun", "caliber": name, "action": "semiauto"}
    count, sides = map(int, balls.split("d"))
    scene = duel(gun)
    assert f"is {balls}," in refused(scene, "fire", dice=dice(attack=HIT, balls=99))
    fire(scene, shots=2, attack=[HIT, MISS], balls=count * sides).then(chance=[50, 50 + recoil])
    assert (len(scene.events("damage")), rolled(scene)) == (count * sides, ball)
    assert rolled(fire(duel({**gun, "ammo": ["slug"]}), attack=HIT)) == slug


@pytest.mark.parametrize(
    ("kind", "chance", "yards", "capacity", "described"),
    [
        ("pistol", 61, 15, 8, "semiauto, hides in a jacket"),
        ("smg", 62, 20, 30, "full auto, hides in a long coat"),
        ("rifle", 63, 110, 5, "bolt, a shot every 2 rounds"),
        ("machine_gun", 64, 150, 250, "full auto"),
        ("shotgun", 65, 50, 5, "pump"),
    ],
)
def test_each_kind_of_gun_has_its_defaults(kind, chance, yards, capacity, described):
    scene = duel({**COLT, "gun": kind}, ada={"skills": SKILLS})
    assert magazine(scene, "Colt")["loaded"] == capacity
    assert description(scene) == f".45 ACP, {described}"
    assert halved_beyond(fire(scene, attack=MISS).then(chance=[chance]), yards)


def test_revolvers_hold_6_and_break_open_shotguns_2():
    scene = duel({**COLT, "action": "revolver"}, {**PUMP, "action": "break_open"})
    assert (magazine(scene, "Colt")["loaded"], magazine(scene, "Pump")["loaded"]) == (6, 2)


def test_a_sheet_overrides_any_default():
    gun = {**COLT, "skill": "Flintlock", "range": 6, "capacity": 3, "concealment": "pocket"}
    scene = duel(gun, ada={"skills": {"Flintlock": 44}})
    assert (magazine(scene, "Colt")["loaded"], description(scene)[-6:]) == (3, "pocket")
    assert halved_beyond(fire(scene, attack=MISS).then(chance=[44]), 6)


@pytest.mark.parametrize(
    ("action", "shots", "rounds"),
    [
        ("pump", 1, 1),
        ("lever", 1, 1),
        ("semiauto", 2, 1),
        ("revolver", 2, 1),
        ("bolt", 1, 2),
        ("break_open", 1, 3),
        ("burst", 3, 1),
    ],
)
def test_each_action_has_its_rate_counted_from_the_last_shot(action, shots, rounds):
    scene = duel({**COLT, "action": action}).when("end_round")
    assert f"rate of {shots}" in refused(scene, "fire", shots=shots + 1)
    fire(scene, shots=shots, attack=[MISS] * shots)
    for _ in range(rounds):
        assert "Colt" in refused(scene, "fire")
        scene.when("end_round")
    fire(scene, attack=MISS).then(chance=[50])


def test_a_burst_is_one_command():
    assert "has fired its burst" in refused(fire(duel({**SMG, "action": "burst"}), attack=MISS), "fire")


def test_full_auto_takes_one_command_a_target_and_at_most_a_magazine_even_uncounted():
    scene = switch(duel(SMG).when("join", sheet={"name": "Rat", "hp": 500, "count": 2}), off=["ammo"])
    assert "one command for each target" in refused(fire(scene, shots=20, attack=MISS), "fire")
    assert len(fire(scene, target="Rat 1", shots=20, attack=MISS).events("fire")) == 10
    assert "whole magazine" in refused(scene, "fire", target="Rat 2")


def test_recoil_builds_through_the_round_and_by_option_from_the_first_shot():
    scene = fire(duel(SMG), shots=3, attack=[MISS] * 3).then(chance=[50, 45, 40]).when("end_round")
    scene.when("rules", set={"firearms.recoil_on_first_shot": True})
    fire(scene, shots=3, attack=[MISS] * 3).then(chance=[45, 40, 35])


def test_of_a_burst_only_the_first_hit_can_impale_even_if_it_is_dodged():
    scene = fire(duel(SMG), shots=3, attack=[MISS, IMPALE, IMPALE])
    assert [event.get("critical") for event in scene.events("hit")] == ["Impale", None]
    scene = duel(SMG, thug={"cover": "partial_half_step"})
    fire(scene, shots=2, attack=[IMPALE, IMPALE], defense="dodge", dodge=1)
    assert rolled(scene) == "1d10"


def test_both_shots_of_a_pistol_can_impale():
    assert field(fire(duel(COLT), shots=2, attack=[IMPALE, IMPALE]), "hit", "critical") == ["Impale"] * 2


@pytest.mark.parametrize(
    ("yards", "chance"),
    [
        (None, 40),
        (0, 80),
        (4, 80),
        (4.1, 40),
        (15, 40),
        (16, 20),
        (30, 20),
        (31, 10),
        (45, 10),
        (60, 5),
        (61, 2),
        (10**6, 1),
    ],
)
def test_point_blank_doubles_the_chance_and_each_further_range_halves_it(yards, chance):
    fire(duel(COLT, ada={"dex": 12}), modifier=-10, yards=yards, attack=MISS).then(chance=[chance])


def test_a_second_gun_is_unaimed_and_feels_the_firsts_recoil_and_a_third_is_refused():
    scene = fire(duel(COLT, {**COLT, "name": "Second"}, {**COLT, "name": "Third"}), attack=MISS)
    fire(scene, weapon="Second", shots=2, attack=[MISS, MISS]).then(chance=[9, 8])
    assert "cannot fire a third" in refused(scene, "fire", weapon="Third")


def test_the_off_hand_is_unaimed_but_one_gun_in_both_hands_is_not():
    fire(duel(COLT, "Club", ada={"hands": ["Club", "Colt"]}), attack=MISS).then(chance=[10])
    fire(duel(COLT, ada={"hands": ["Colt", "Colt"]}), attack=MISS).then(chance=[50])


def test_a_malfunction_spends_the_cartridge_adds_no_recoil_and_ends_the_command():
    scene = duel({**COLT, "action": "revolver", "malfunction": 40})
    fire(scene, shots=2, attack=40).then(chance=[50], damage=[])
    assert magazine(scene, "Colt")["loaded"] == 5
    assert fire(scene, attack=39).then(chance=[50]).events("hit")


@pytest.mark.parametrize("action", ["pump", "lever", "semiauto", "burst", "full_auto"])
def test_a_jam_lasts_until_it_has_been_cleared_for_1d6_rounds(action):
    scene = fire(duel({**COLT, "action": action}), attack=100).when("end_round", rounds=9)
    assert "Colt is jammed" in refused(scene, "fire")
    scene.when("clear", who="Ada", dice=dice(jam=2))
    assert "spent this round on clearing" in refused(scene, "strike")
    assert "being cleared already" in scene.when("end_round").refuses("clear", who="Ada")
    assert "Colt is jammed" in refused(scene, "fire")
    assert "Ada has cleared Colt" in scene.when("end_round").story()
    fire(scene, attack=MISS).then(chance=[50])


@pytest.mark.parametrize("action", ["revolver", "bolt", "break_open"])
def test_other_actions_misfire_without_jamming(action):
    scene = fire(duel({**COLT, "action": action}), attack=100)
    assert "Colt misfires" in scene.story()
    assert "not jammed" in scene.when("end_round").refuses("clear", who="Ada")


def test_of_a_burst_only_the_first_roll_can_malfunction():
    assert len(fire(duel(SMG), shots=3, attack=[MISS, 100, MISS]).events("miss")) == 3


def test_a_jam_outlasts_other_edits_but_goes_with_its_gun():
    def jammed():
        return (
            fire(duel(COLT), attack=100)
            .when("end_round")
            .when("clear", who="Ada", dice=dice(jam=6))
            .when("end_round")
        )

    assert "jammed" in refused(rearm(jammed(), {**COLT, "spare": 9}, "Club"), "fire")
    for scene in rearm(rearm(jammed()), COLT), rearm(jammed(), {**COLT, "caliber": "9mm"}):
        assert scene["Ada"]["effects"] == []
        fire(scene, attack=MISS).then(chance=[50])


@pytest.mark.parametrize(
    ("yards", "shown", "chance", "balls"),
    [
        (None, 7, 50, 7),
        (3, 7, 99, 7),
        (10, 7, 50, 7),
        (11, 7, 50, 3),
        (20, 7, 50, 3),
        (21, 8, 50, 2),
        (50, 3, 50, 1),
    ],
)
def test_shot_thins_with_range_and_never_impales(yards, shown, chance, balls):
    scene = fire(duel(PUMP), yards=yards, attack=1, balls=shown).then(chance=[chance])
    assert [len(scene.events(each)) for each in ("location", "armor_check", "damage")] == [balls] * 3
    assert rolled(scene) == "1d10"


def test_shot_reaches_50_yards_and_mods_move_its_bands():
    assert "reaches only 50 yards" in refused(duel(PUMP), "fire", yards=51)
    scene = duel({**PUMP, "mods": ["sawed_off"]})
    assert "reaches only 25 yards" in refused(scene, "fire", yards=26)
    assert len(fire(scene, yards=6, attack=HIT, balls=8).events("damage")) == 4


def test_balls_have_btm_10_and_a_slug_has_5_and_flies_like_a_bullet():
    slugs = {**PUMP, "ammo": ["slug"]}
    assert (btm_of(PUMP), btm_of(slugs)) == (10, 5)
    assert rolled(fire(duel(slugs), yards=51, attack=IMPALE).then(chance=[25])) == "4d8"


@pytest.mark.parametrize(
    ("mods", "chances", "lost", "yards", "hides_in"),
    [
        (["electro_thermal"], [50, 40], 10, 30, "long coat"),
        (["cryogenic_barrel"], [55, 50], 5, 20, "long coat"),
        (["octagonal_barrel"], [55, 50], 5, 20, "long coat"),
        (["folding_stock"], [45, 40], 5, 20, "jacket"),
        (["sawed_off"], [45, 40], 5, 10, "jacket"),
        (["electro_thermal", "folding_stock", "sawed_off"], [40, 30], 10, 20, "pocket"),
    ],
)
def test_each_mod_has_its_effects_and_all_stack(mods, chances, lost, yards, hides_in):
    scene = duel({**SMG, "mods": mods})
    fire(scene, shots=2, attack=[HIT, MISS], location=ARM, damage=5).then(chance=chances, damage=[lost])
    assert description(scene).endswith(hides_in)
    assert halved_beyond(scene, yards)


def test_an_option_says_what_a_point_is_worth():
    scene = duel({**COLT, "mods": ["electro_thermal", "octagonal_barrel"]}, options={"firearms.point": 1})
    fire(scene, shots=2, attack=[MISS, MISS]).then(chance=[51, 45])


def test_a_mod_is_fitted_once():
    with pytest.raises(Invalid, match="weapon Colt: mods: each can be fitted only once"):
        duel({**COLT, "mods": ["sawed_off", "Sawed-off barrel"]})


def test_a_fight_can_add_a_caliber():
    row = {"name": ".577 Nitro", "damage": "3d6+4", "recoil": -20, "guns": "Rifle, Machine_Gun"}
    scene = duel(
        {"name": "Express", "caliber": ".577 nitro"}, ada={"skills": SKILLS}, tables={"calibers": [row]}
    )
    assert not scene.events("gun_note")
    assert rolled(fire(scene, attack=HIT).then(chance=[63])) == "3d6+4"
