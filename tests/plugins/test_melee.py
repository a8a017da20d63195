import pytest

from tests.plugins.duel import (
    ARM,
    COLT,
    HIT,
    MISS,
    act,
    duel,
    field,
    fire,
    hurt,
    refused,
    rolled,
    strike,
    switch,
)
from tests.plugins.figures import MELEE

PAIR = {"hands": ["Rapier", "Dagger"], "skills": {"Rapier": 60, "Dagger": 40}}
SWORD = {"name": "Sword cane", "chance": 45, "damage": "1d6"}


def defense(scene, order, **fields):
    """How Ada meets a hit from the thug, and at what chance."""
    strike(scene, who="Thug", target="Ada", attack=1, defense=order, force=True, **fields)
    return [(event["defense"], event["chance"]) for event in scene.events("defense")]


def fencer(*weapons, **sheet):
    return duel(*weapons, ada={"hp": 500, **sheet}, thug={"weapons": ["Club"]})


def test_every_row_has_figures_to_check_it_by():
    assert [(row.name, row.mode) for row in duel().catalog["melee"].tables[0].rows] == [
        row[:2] for row in MELEE
    ]


@pytest.mark.parametrize(("name", "mode", "chance", "damage", "btm", "sp", "impales", "hands"), MELEE)
def test_a_row_has_its_chance_damage_and_effect_on_armor(name, mode, chance, damage, btm, sp, impales, hands):
    step = {"weapon": name, "mode": mode, "aim": "injure" if name == "Grapple" else None}
    scene = duel(*[name] * bool(hands), ada={"db": 100}, thug={"natural_armor": 20})
    strike(scene, attack=chance, location=ARM, **step).then(chance=[chance])
    assert rolled(scene) == damage
    blunt = sp // btm if btm else 0
    scene.then(damage=[field(scene, "damage_roll", "dice")[0] + 100 - sp + blunt])
    strike(scene.when("end_round"), attack=1, **step)
    assert (rolled(scene) != damage) == impales


@pytest.mark.parametrize(("name", "hands"), {row[0]: row[-1] for row in MELEE}.items())
def test_only_one_handed_weapons_pair_and_only_the_unarmed_need_no_entry(name, hands):
    scene = strike(duel(name, "Sap", ada={"hands": ["Sap", name]}), attack=MISS)
    if hands == 1:
        assert strike(scene, weapon=name).events("strike")
    else:
        assert "has attacked with Sap" in refused(scene, "strike", weapon=name)
    if hands:
        assert "unknown weapon" in refused(duel(), "strike", weapon=name)


def test_the_skill_is_the_modes_then_the_weapons_and_the_first_row_is_the_default():
    scene = duel("Dagger", ada={"skills": {"dagger stab": 70, "Dagger": 40}})
    strike(scene, attack=MISS).then(chance=[70]).when("end_round")
    assert "did you mean 'slash'" in refused(scene, "strike", mode="slsh")
    strike(scene, mode="Slash", attack=MISS).then(chance=[40])


@pytest.mark.parametrize(
    ("name", "roll", "expression"), [("Rapier", 10, "2d6+2"), ("Rapier", 11, "1d6+1"), ("Club", 1, "1d6")]
)
def test_a_rapier_at_50_impales_on_10_and_not_on_11_and_a_club_never_does(name, roll, expression):
    assert rolled(strike(duel(name, ada={"skills": {name: 50}}), attack=roll)) == expression


def test_a_feeble_punch_costs_nothing_and_heals_nothing():
    scene = hurt(duel(ada={"db": "-1d4"}), 5)
    strike(scene, attack=HIT, damage=1, bonus=4).then(damage=[0], hp={"Thug": 495})


@pytest.mark.parametrize(("roll", "expression"), [(31, "1d6+1"), (30, "2d6+2"), (10, "3d6+3")])
def test_martial_arts_counts_the_weapons_damage_again_but_not_the_bonus(roll, expression):
    scene = duel("Rapier", ada={"skills": {"Rapier": 50, "Martial Arts": 30}, "db": "1d4"})
    assert rolled(strike(scene, attack=roll, bonus=3)) == expression
    assert "Bonus 1d4 = 3" in scene.story()


def test_martial_arts_does_nothing_for_a_gun():
    assert rolled(fire(duel(COLT, ada={"skills": {"Martial Arts": 90}}), attack=15)) == "1d10+2"


def test_a_round_has_one_attack_and_one_parry():
    scene = strike(fencer("Axe"), attack=MISS)
    assert "has attacked with Axe" in refused(scene, "strike", weapon="Kick")
    assert defense(scene, "parry") == [("parry", 20)]
    assert defense(scene, "parry") == []


def test_paired_weapons_give_two_attacks_one_each_with_no_penalty_and_then_no_parry():
    scene = strike(fencer("Rapier", "Dagger", **PAIR), attack=MISS)
    assert "has attacked with Rapier" in refused(scene, "strike", weapon="Rapier")
    strike(scene, weapon="Dagger", attack=MISS).then(chance=[40])
    assert defense(scene, "parry") == []


def test_paired_weapons_give_two_parries_and_then_no_attack():
    scene = fencer("Rapier", "Dagger", **PAIR)
    assert [defense(scene, "parry") for _ in range(3)] == [[("parry", 60)], [("parry", 60)], []]
    assert "used both weapons" in refused(scene, "strike")


def test_one_weapon_in_both_hands_is_no_pair():
    assert "has attacked" in refused(strike(duel("Axe", ada={"hands": ["Axe", "Axe"]})), "strike")


@pytest.mark.parametrize("order", ["parry", "dodge"])
def test_a_defense_is_rolled_only_against_a_hit_and_a_success_ends_the_blow(order):
    scene = duel(thug={"defense": order, "skills": {"Dodge": 50}})
    assert not strike(scene, attack=MISS).events("defense")
    strike(scene.when("end_round"), attack=HIT, **{order: 50})
    assert [event["type"] for event in scene.events()] == ["strike", "defense", "miss"]
    assert strike(scene.when("end_round"), attack=HIT, **{order: 51}).events("damage")


def test_a_parry_is_with_the_first_melee_weapon_in_hand_or_else_on_the_sheet():
    assert defense(fencer(COLT, "Mace", "Flail"), "parry") == [("parry", 30)]
    assert defense(fencer(COLT, "Mace", "Flail", hands=["Colt", "Flail"]), "parry") == [("parry", 5)]


def test_an_own_weapon_parries_only_from_the_hand():
    assert defense(fencer(SWORD), "parry") == []
    assert defense(fencer(SWORD, hands=["Sword cane"]), "parry") == [("parry", 45)]


def test_bare_hands_parry_only_unarmed_attacks_and_nothing_parries_a_bullet():
    assert defense(fencer(), "parry") == []
    assert defense(fencer(), "parry", weapon="Kick") == [("parry", 50)]
    assert not fire(duel(COLT, thug={"weapons": ["Club"]}), attack=HIT, defense="parry").events("defense")


def test_dodges_are_unlimited_but_exclude_attacking():
    scene = fencer()
    assert [defense(scene, "dodge") for _ in range(3)] == [[("dodge", 20)]] * 3
    assert "has dodged" in refused(scene, "strike")
    assert defense(strike(scene.when("end_round")), "dodge") == []


@pytest.mark.parametrize(("dodge", "chosen"), [(29, ("parry", 30)), (30, ("parry", 30)), (31, ("dodge", 31))])
def test_best_takes_the_higher_chance_and_a_parry_on_a_tie(dodge, chosen):
    assert defense(fencer("Mace", skills={"Dodge": dodge}), "best") == [chosen]


def test_nobody_defends_against_a_hidden_attacker_unless_the_step_says():
    scene = fencer(defense="dodge").when("edit", who="Thug", sheet={"hidden": True})
    assert (defense(scene, None), defense(scene, "dodge")) == ([], [("dodge", 20)])


def test_with_no_standing_order_a_script_takes_it_and_live_foes_parry_and_investigators_are_asked():
    assert not strike(duel(), attack=HIT).events("defense")
    scene = strike(duel(live=True), attack=HIT)
    assert field(scene, "defense", "defense") == ["parry"]
    choices = strike(scene.when("end_round"), who="Thug", target="Ada", attack=HIT).view(False)["question"][
        "choices"
    ]
    assert [(each["value"], each.get("chance")) for each in choices] == [
        ("parry", 50),
        ("dodge", 20),
        ("none", None),
    ]


@pytest.mark.parametrize(("aim", "condition"), [(None, "held"), ("hold", "held"), ("knockdown", "prone")])
def test_a_grapple_holds_or_knocks_down_without_damage(aim, condition):
    strike(duel(), weapon="Grapple", aim=aim, attack=20).then(damage=[], conditions={"Thug": [condition]})


def test_a_grapple_that_injures_reports_an_armor_check_in_which_nothing_counts():
    scene = duel(thug={"armor": ["Full Plate"]})
    strike(scene, weapon="Grapple", aim="injure", attack=20, location=ARM, damage=4).then(damage=[4])
    assert [(each["sp"], each["stopped"], each["blunt"]) for each in scene.events("armor_check")] == [
        (0, 0, 0)
    ]


def test_aim_is_only_for_a_grapple():
    assert "aim is for a Grapple" in refused(duel(), "strike", aim="hold")


def holding(**sheets):
    return strike(duel(**sheets), weapon="Grapple", attack=20)


@pytest.mark.parametrize(("roll", "conditions"), [(35, []), (36, ["held"])])
def test_an_escape_sets_str_against_the_holders_and_takes_the_round(roll, conditions):
    scene = act(holding(ada={"str": 13}), "escape", who="Thug", target=None, check=roll)
    scene.then(conditions={"Thug": conditions})
    assert "spent this round on escaping" in refused(scene, "strike", who="Thug", target="Ada")


def test_only_the_held_escape_and_only_from_their_holder():
    scene = holding().when("join", sheet={"name": "Rat"})
    assert "Ada is not held" in refused(scene, "escape")
    assert "Rat is not holding Thug" in refused(scene, "escape", who="Thug", target="Rat")


def test_each_of_two_holders_must_be_escaped():
    scene = strike(holding().when("join", sheet={"name": "Rat"}), who="Rat", weapon="Grapple", attack=20)
    act(scene, "escape", who="Thug", target="Rat", check=1).then(conditions={"Thug": ["held"]})
    act(scene.when("end_round"), "escape", who="Thug", target=None, check=1).then(conditions={"Thug": []})


def test_a_hold_ends_when_its_holder_leaves_or_falls_even_while_the_rule_is_off():
    holding().when("leave", who="Ada").then(conditions={"Thug": []})
    hurt(holding(), 9, "Ada").then(conditions={"Thug": []})
    switch(switch(holding(), off=["melee"]).when("leave", who="Ada"), on=["melee"]).then(
        conditions={"Thug": []}
    )
