import pytest

from affray.api import Invalid
from tests.plugins.duel import (
    ABDOMEN,
    ARM,
    CHEST,
    COLT,
    HEAD,
    HIT,
    LEG,
    MISS,
    act,
    chance_of,
    duel,
    field,
    fire,
    strike,
    switch,
    table_names,
)
from tests.plugins.figures import ARMOR, PLATES

PARTS = {"head": HEAD, "arms": ARM, "chest": CHEST, "abdomen": ABDOMEN, "legs": LEG}
NIMBLE = ["Dodge", "Throw", "Climb", "Jump", "Swim", "Sneak", "Hide", "Ride", "DEX"]
ALERT = ["Spot Hidden", "Listen", "Track"]
SKILLED = {"dex": 18, "skills": dict.fromkeys([*NIMBLE[:-1], *ALERT, "First Aid"], 90)}


def sp_at(scene, location):
    fire(scene.when("end_round"), attack=HIT, location=location)
    return field(scene, "armor_check", "sp")[0]


def penalties(scene):
    return chance_of(scene, "Climb", "Thug") - 90, chance_of(scene, "Listen", "Thug") - 90


def test_every_piece_has_figures_to_check_it_by():
    assert table_names(duel(), "armor") == {row[0] for row in ARMOR + PLATES}


@pytest.mark.parametrize(("name", "sp", "dex", "per", "kind", "covers"), ARMOR)
def test_a_piece_protects_what_it_covers_and_hampers_its_wearer(name, sp, dex, per, kind, covers):
    thug = {**SKILLED, "armor": [name]}
    scene = duel(COLT, thug=thug)
    expected = {part: sp if part in covers.split() else 0 for part in PARTS}
    assert {part: sp_at(scene, roll) for part, roll in PARTS.items()} == expected
    assert scene["Thug"]["state"]["armor"]["sp"] == expected
    assert penalties(scene) == (dex, per)
    flechettes = duel({**COLT, "ammo": ["flechette"]}, thug=thug)
    assert sp_at(flechettes, PARTS[covers.split()[0]]) == (sp if kind == "hard" else sp // 4)


@pytest.mark.parametrize(("name", "dex", "felt"), PLATES)
def test_a_plate_has_no_sp_and_eases_blunt_trauma_on_the_chest_alone(name, dex, felt):
    scene = duel({**COLT, "damage": 200}, thug={**SKILLED, "natural_armor": 200, "armor": [name]})
    fire(scene, shots=2, attack=[HIT, HIT], location=[CHEST, ABDOMEN])
    assert field(scene, "armor_check", "sp") == [200, 200]
    assert field(scene, "armor_check", "blunt") == [felt, 20]
    assert penalties(scene) == (dex, 0)


def test_damage_below_the_sp_costs_nothing_and_heals_nothing():
    scene = fire(duel(COLT, thug={"armor": ["Class 1"]}), attack=HIT, location=CHEST, damage=1)
    scene.then(damage=[0], hp={"Thug": 500})
    assert field(scene, "armor_check", "stopped") == [3]


def test_layers_keep_their_fractions_until_they_are_added():
    scene = duel({**COLT, "ammo": ["ap"]}, thug={"armor": ["Chain mail", "Class 1A"]})
    assert sp_at(scene, CHEST) == 6


def test_by_option_only_the_best_layer_after_its_factors_counts():
    scene = duel({**COLT, "ammo": ["flechette"]}, thug={"armor": ["Class 3A", "Chain mail"]})
    assert sp_at(scene, CHEST) == 7
    assert sp_at(scene.when("rules", set={"armor.layering": "best"}), CHEST) == 5
    assert scene["Thug"]["state"]["armor"]["sp"]["chest"] == 11


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ({"armor": ["Class 1A", "Class 1A"]}, (-5, -5)),
        ({"armor": ["Class 1A", "Class 1A", "Leather"]}, (-15, -15)),
        ({"armor": ["Class 1A", "Kevlar Helmet", "Light Trauma plate"]}, (-10, -15)),
        ({"armor": ["Light Plate", "Kevlar Helmet"]}, (-35, -40)),
        ({"armor": ["Class 1A"], "natural_armor": 3}, (0, 0)),
    ],
)
def test_penalties_add_and_each_further_layer_at_one_place_costs_5(sheet, expected):
    assert penalties(duel(thug={**SKILLED, **sheet})) == expected


@pytest.mark.parametrize(("skill", "expected"), [(4, (-20, -10)), (14, (-10, 0)), (90, (0, 0))])
def test_each_full_5_of_use_armor_cancels_5_and_never_gives_a_bonus(skill, expected):
    thug = {"armor": ["Chain mail"], "skills": {**SKILLED["skills"], "Use Armor": skill}}
    assert penalties(duel(thug=thug)) == expected


def test_each_penalty_touches_only_its_own_skills():
    scene = duel(ada={**SKILLED, "armor": ["Chain mail"]})
    assert {chance_of(scene, skill) for skill in NIMBLE} == {70}
    assert {chance_of(scene, skill) for skill in ALERT} == {80}
    assert (chance_of(scene, "First Aid"), chance_of(scene, "STR")) == (90, 50)


@pytest.mark.parametrize(("hampers", "chance"), [(True, 45), (False, 50)])
def test_armor_hampers_attacks_and_parries_unless_the_option_spares_them(hampers, chance):
    vest = {"armor": ["Class 1"]}
    scene = duel(ada=vest, thug=vest, options={"armor.hampers_attacks": hampers})
    strike(scene, attack=HIT, defense="parry").then(chance=[chance, chance])
    strike(scene.when("end_round"), attack=HIT, defense="dodge").then(chance=[chance, 15])


def test_armor_does_not_hamper_a_spray():
    scene = duel({"name": "Can", "spray": "police"}, ada={"armor": ["Full Plate"]})
    assert field(act(scene, "spray"), "spray", "bonus") == [0]


def test_natural_armor_is_hard_and_everywhere():
    scene = duel({**COLT, "ammo": ["flechette"]}, thug={"natural_armor": 4})
    assert {sp_at(scene, roll) for roll in PARTS.values()} == {4}


def test_a_sheet_or_a_fight_can_give_a_piece_of_its_own():
    greaves = {"name": "Greaves", "sp": 3, "dex": -5, "kind": "hard", "covers": "legs"}
    for scene in (
        duel(COLT, thug={**SKILLED, "armor": [greaves]}),
        duel(COLT, thug={**SKILLED, "armor": ["greaves"]}, tables={"armor": [greaves]}),
    ):
        assert (sp_at(scene, LEG), sp_at(scene, CHEST), penalties(scene)) == (3, 0, (-5, 0))


def test_a_plate_of_ones_own_works_as_the_tables_do():
    flask = {"name": "Flask", "kind": "plate", "blunt_passed": "1/5"}
    scene = duel({**COLT, "damage": 100}, thug={"natural_armor": 100, "armor": [flask]})
    fire(scene, attack=HIT, location=CHEST).then(damage=[4])


@pytest.mark.parametrize(
    ("armor", "message"),
    [
        (["Light Trauma plate", "Heavy Trauma plate"], "only one trauma plate"),
        (["Chainmale"], "did you mean 'Chain mail'"),
        ([{"name": "Class 2"}], "needs its `sp`"),
        ([{"name": "Tray", "kind": "plate", "sp": 4}], "no `sp`"),
        ([{"name": "Coat", "sp": 1, "blunt_passed": "1/2"}], "is only for a piece whose"),
        ([{"name": "Coat", "sp": 1, "covers": "chets"}], "did you mean 'chest'"),
    ],
)
def test_armor_that_makes_no_sense_is_refused(armor, message):
    with pytest.raises(Invalid, match=f"Thug: armor.*{message}"):
        duel(thug={"armor": armor})


def test_armor_put_on_while_the_rule_is_off_counts_once_it_is_back():
    scene = switch(duel(COLT), off=["armor"]).when("edit", who="Thug", sheet={"armor": ["Class 2"]})
    assert not fire(scene, attack=HIT, location=CHEST, damage=3).then(damage=[10]).events("armor_check")
    assert sp_at(switch(scene, on=["armor"]), CHEST) == scene["Thug"]["state"]["armor"]["sp"]["chest"] == 10
    fire(switch(scene.when("edit", who="Ada", sheet={"armor": ["Class 5"]}), off=["armor"]), attack=MISS)
    scene.then(chance=[45])
