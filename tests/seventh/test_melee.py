import pytest

from tests.plugins.duel import dice, field
from tests.seventh.fights import (
    CRITICAL,
    EXTREME,
    FUMBLE,
    GUN,
    HARD,
    KNIFE,
    MISS,
    REGULAR,
    fight,
    fire,
    hurt,
    mark,
    refusal,
    step,
    strike,
)

# From the best level to the worst.
ROLLS = [CRITICAL, EXTREME, HARD, REGULAR, MISS, FUMBLE]
EVEN = {"skills": {"Brawl": 50, "Dodge": 50}}
# A row for each of Ada's rolls and a column for each of the thug's: who lands a blow.
WHO_HITS = {
    "dodge": ["-AAAAA", "--AAAA", "---AAA", "----AA", "------", "------"],
    "fight_back": ["AAAAAA", "TAAAAA", "TTAAAA", "TTTAAA", "TTTT--", "TTTT--"],
}


def hitter(scene):
    return {(): "-", ("Thug",): "A", ("Ada",): "T"}[tuple(field(scene, "damage", "target"))]


def held(**setup):
    """The thug has Ada in a hold."""
    return strike(fight(**setup), "Thug", "Ada", aim="hold", attack=20)


@pytest.mark.parametrize("defense", WHO_HITS)
def test_the_levels_decide_who_hits(defense):
    def outcome(attack, answer):
        return hitter(strike(fight(thug=EVEN), defense=defense, attack=attack, **{defense: answer}))

    assert ["".join(outcome(attack, answer) for answer in ROLLS) for attack in ROLLS] == WHO_HITS[defense]


def test_any_success_hits_someone_who_does_nothing():
    assert "".join(hitter(strike(fight(), defense="none", attack=roll)) for roll in ROLLS) == "AAAA--"


def test_the_target_chooses_before_a_die_is_rolled():
    scene = fight(live=True).when("strike", who="Thug", target="Ada")
    question = scene.view()["question"]
    assert {choice["value"] for choice in question["choices"]} == {"dodge", "fight_back", "none"}
    assert not scene.history.entry(scene.history.seq).rolls
    scene.when("answer", player="Ada", question=question["id"], value="dodge")
    assert [event["type"] for event in scene.events() if "level" in event] == ["strike", "defense"]


def test_an_unknown_defense_or_aim_is_refused_with_the_choices():
    assert "fight_back" in refusal(fight(), "strike", target="Thug", defense="fight_bak")
    assert "disarm" in refusal(fight(), "strike", target="Thug", aim="tickle")


@pytest.mark.parametrize(
    ("sheet", "weapon"),
    [
        ({"weapons": [GUN, "Club", KNIFE], "hands": ["Gun", "Knife"]}, "Knife"),
        ({"weapons": [GUN, "Club", KNIFE], "hands": ["Gun"]}, "Club"),
        ({"weapons": [GUN]}, "Unarmed"),
    ],
)
def test_one_fights_back_with_what_is_nearest_to_hand(sheet, weapon):
    scene = strike(fight(thug=sheet), defense="fight_back", attack=MISS, fight_back=20, damage=1)
    assert field(scene, "strike_back", "weapon") == [weapon]


@pytest.mark.parametrize(
    ("order", "dodge", "defense"),
    [("parry", 90, "fight_back"), ("best", 41, "dodge"), ("best", 40, "fight_back"), ("dodge", 5, "dodge")],
)
def test_a_standing_order_picks_the_defense(order, dodge, defense):
    scene = fight(thug={"defense": order, "skills": {"Brawl": 40, "Dodge": dodge}})
    assert field(strike(scene, attack=MISS, **{defense: 95}), "defense", "defense") == [defense]


def test_an_order_to_fight_back_is_a_parry_in_the_classic_game():
    scene = fight(thug={"defense": "fight_back"}, game="percentile", on=["melee"])
    scene.when("strike", who="Ada", target="Thug", dice=dice(attack=30, parry=10))
    assert field(scene.then(damage=[]), "defense", "defense") == ["parry"]


@pytest.mark.parametrize("attack", [CRITICAL, EXTREME])
@pytest.mark.parametrize(
    ("damage", "db", "impales", "shown", "lost"),
    [
        ("2d6+1+db", "+1d4", False, {}, 17),
        ("2d6+1+db", "+1d4", True, {"damage": 5}, 17 + 6),
        ("2d6+1+db", "-2", True, {"damage": 5}, 11 + 6),
        ("2d6+1+db", "-1d4", False, {}, 12),
        ("2d6+1+db/2", "+1d6", False, {}, 16),
        ("2d6+1", "+1d4", False, {}, 13),
    ],
)
def test_an_extreme_blow_does_its_most_and_an_impale_rolls_once_more(
    attack, damage, db, impales, shown, lost
):
    scene = fight({"name": "Pike", "damage": damage, "impales": impales}, ada={"db": db})
    strike(scene, attack=attack, **shown).then(damage=[lost])
    assert len(scene.history.entry(scene.history.seq).rolls) == 1 + len(shown)


@pytest.mark.parametrize("answer", [CRITICAL, EXTREME])
def test_fighting_back_does_plain_damage_however_good_the_roll(answer):
    scene = fight(thug={**EVEN, "weapons": [KNIFE], "db": "+1d4"})
    strike(scene, defense="fight_back", attack=MISS, fight_back=answer, damage=1, bonus=1).then(damage=[2])


@pytest.mark.parametrize(
    ("defense", "attacks", "extra"),
    [("dodge", 1, [0, 1, 1]), ("fight_back", 1, [0, 1, 1]), ("dodge", 2, [0, 0, 1]), ("none", 1, [0, 0, 0])],
)
def test_the_outnumbered_are_easier_to_hit_until_the_round_ends(defense, attacks, extra):
    scene = fight(ada={"attacks": 3}, thug={"attacks": attacks})
    shown = {} if defense == "none" else {defense: MISS}
    found = [
        field(strike(scene, defense=defense, attack=MISS, **shown), "strike", "extra_dice") for _ in extra
    ]
    assert found == [[each] for each in extra]
    strike(scene.when("end_round"), attack=MISS).then(extra_dice=[0])


def test_a_dive_does_not_outnumber_and_a_shot_gains_nothing_from_numbers():
    scene = fight(GUN).when("join", sheet={"name": "Bo"})
    fire(scene, defense="dodge", dodge=MISS, attack=MISS)
    strike(scene, "Bo", defense="dodge", attack=MISS, dodge=MISS).then(extra_dice=[0, 0])
    strike(scene.when("end_round"), "Bo", defense="dodge", attack=MISS, dodge=MISS)
    fire(scene, attack=MISS).then(extra_dice=[0])


@pytest.mark.parametrize(
    ("conditions", "extra"),
    [
        (["prone"], [1, 0]),
        (["surprised"], [1]),
        (["unconscious"], [1]),
        (["incapacitated"], [1]),
        (["prone", "unconscious"], [2]),
        (["surprised", "unconscious"], [1]),
        (["held"], [0, 0]),
    ],
)
def test_the_fallen_and_the_unaware_are_easier_to_hit_and_the_unaware_do_not_defend(conditions, extra):
    strike(mark(fight(thug={"defense": "dodge"}), *conditions), attack=MISS).then(extra_dice=extra)


@pytest.mark.parametrize(
    ("aim", "conditions"), [("hold", ["held"]), ("knockdown", ["prone"]), ("disarm", [])]
)
def test_a_maneuver_rolls_brawl_and_hurts_nobody(aim, conditions):
    scene = fight({**KNIFE, "chance": 80}, thug={"weapons": [KNIFE], "hands": ["Knife"]})
    strike(scene, aim=aim, attack=EXTREME).then(chance=[50], damage=[], conditions={"Thug": conditions})


def test_a_disarm_takes_what_is_in_the_main_hand():
    scene = fight(thug={"weapons": ["Club", KNIFE], "hands": ["Knife", "Club"]})
    assert field(strike(scene, aim="disarm", attack=REGULAR), "disarm", "weapon") == ["Knife"]
    assert field(strike(scene, "Thug", "Ada", attack=MISS), "strike", "weapon") == ["Club"]


@pytest.mark.parametrize(
    ("defense", "shown", "damage", "conditions"),
    [
        ("dodge", {"dodge": REGULAR}, [], []),
        ("fight_back", {"fight_back": REGULAR}, [], ["held"]),
        ("fight_back", {"fight_back": HARD, "damage": 2}, [2], []),
    ],
)
def test_a_maneuver_is_opposed_like_any_blow(defense, shown, damage, conditions):
    scene = strike(fight(thug=EVEN), aim="hold", defense=defense, attack=REGULAR, **shown)
    scene.then(damage=damage, conditions={"Thug": conditions})


@pytest.mark.parametrize(("build", "extra"), [(-2, 0), (0, 0), (1, -1), (2, -2)])
def test_a_maneuver_on_someone_bigger_has_penalty_dice(build, extra):
    strike(fight(thug={"build": build}), aim="knockdown", attack=MISS).then(extra_dice=[extra])


def test_three_points_of_build_rule_out_a_maneuver_and_an_escape_but_not_a_blow():
    scene = held(thug={"build": 3})
    assert "too big" in refusal(scene, "strike", target="Thug", aim="hold")
    assert "too big" in refusal(scene, "escape")
    strike(scene, attack=MISS).then(extra_dice=[0])


@pytest.mark.parametrize(
    ("attack", "answer", "conditions"),
    [(REGULAR, REGULAR, []), (REGULAR, HARD, ["held"]), (MISS, MISS, ["held"]), (EXTREME, MISS, [])],
)
def test_an_escape_is_resisted_and_nobody_is_hurt(attack, answer, conditions):
    scene = step(held(thug={**EVEN, "build": 1}), "escape", who="Ada", attack=attack, fight_back=answer)
    scene.then(chance=[50, 50], extra_dice=[-1, 0], damage=[], conditions={"Ada": conditions})


def test_the_free_have_nothing_to_escape():
    assert "held" in refusal(fight(), "escape")


@pytest.mark.parametrize(("lost", "shown", "conditions"), [(9, {}, ["held"]), (10, {"shock": 1}, [])])
def test_a_major_wound_breaks_the_holders_grip(lost, shown, conditions):
    hurt(held(thug={"hp": 20}), lost, **shown).then(conditions={"Ada": conditions})


def test_a_second_major_wound_breaks_a_grip_too():
    scene = hurt(fight(thug={"hp": 20}), 10, shock=1).when("adjust", who="Thug", hp=10)
    strike(scene, "Thug", "Ada", aim="hold", attack=20).then(conditions={"Ada": ["held"]})
    hurt(scene, 10, shock=1).then(conditions={"Ada": []})
