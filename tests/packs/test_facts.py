import pytest

from tests.packs.scenes import acted, all_games, armed, attack, change, check, fright, is_on, on, under
from tests.plugins.duel import switch
from tests.powers.scenes import apply, both_games, end, hurt, refusal, score, swap, verified

SHEET = {
    "name": "Hound 2",
    "side": "kennel",
    "tags": ["Night Vision", "cursed"],
    "cover": "partial_3ft",
    "skills": {"Spot Hidden": 63, "Punch": 44},
    **{"str": 11, "con": 12, "siz": 13, "int": 9, "pow": 15, "edu": 8, "app": 7},
}
COLT = {"name": "Colt 2", "caliber": ".45 ACP", "ammo": ["ap", "incendiary"], "skill": "Handgun"}
GUNNER = armed(COLT, "Dagger", skills={"Handgun": 50, "Dagger": 50})
PERSON = {"body": "humanoid", "hp": 200}


def pair(event, fact, right, wrong):
    """Two rules, of which only the one named Right should act."""
    return on(event, {fact: right}, name="Right"), on(event, {fact: wrong}, name="Wrong")


@pytest.mark.parametrize("party", ["who", "target"])
@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("name", "hound 2", "Hound 1"),
        ("name", "Hound", "Ada"),
        ("side", "Kennel", "investigators"),
        ("body", "other", "humanoid"),
        ("tags", "night_vision", "night"),
        ("tags", ["undead", "cursed"], ["undead", "blessed"]),
        ("conditions", "Sick", "prone"),
        ("cover", "partial_3ft", "none"),
        ("hp", 30, 40),
        ("hp_percent", 75, 30),
        ("san", 73, 75),
        ("mp", 14, 15),
        ("defenses", 0, 1),
        ("STR", 11, 10),
        ("con", 12, 10),
        ("siz", 13, 10),
        ("dex", 14, 16),
        ("int", 9, 10),
        ("pow", 15, 10),
        ("edu", 8, 10),
        ("app", 7, 10),
        ("skills.spot_hidden", 63, 25),
        ("skills.Brawl", 44, 25),
        ("skills.Dodge", 28, 32),
    ],
)
def test_a_fact_of_a_combatant(party, fact, right, wrong):
    scene = under(*pair("attack", f"{party}.{fact}", right, wrong), thing=SHEET, ada=PERSON)
    scene.when("adjust", who="Hound 2", hp=-10, san=-2, mp=-1, add=["sick"])
    who, target = ("Hound 2", "Ada") if party == "who" else ("Ada", "Hound 2")
    assert acted(attack(scene, who=who, target=target, attack=90)) == ["Right"]


def test_the_keepers_side_and_no_cover_can_be_asked_for():
    scene = under(on("wound", {"target.cover": "none"}, unless={"target.side": "investigators"}))
    assert (acted(hurt(scene, 1, "Thing")), acted(hurt(scene, 1, "Ada"))) == (["House"], [])


@both_games
def test_defenses_are_counted_for_the_round(game):
    scene = under(*pair("attack", "target.defenses", 1, 0), game=game)
    assert acted(attack(scene, keys={"defense": "dodge"}, dodge=90)) == ["Right"]
    assert acted(attack(end(scene))) == ["Wrong"]


@both_games
@pytest.mark.parametrize("event", ["attack", "wound"])
@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("weapon.name", "colt", "Dagger"),
        ("weapon.kind", "firearms", ["melee", "missiles", "spray"]),
        ("weapon.caliber", ".45 acp", ".32 ACP"),
        ("weapon.ammo", "incendiary", "ball"),
        ("weapon.ammo", "ap", "tracer"),
        ("weapon.impales", True, False),
        ("yards", 12, "> 12"),
        ("round", 2, 1),
        ("critical", False, True),
    ],
)
def test_a_fact_of_a_shot(game, event, fact, right, wrong):
    scene = end(under(*pair(event, fact, right, wrong), game=game, ada=GUNNER))
    assert acted(attack(scene, "fire", {"yards": 12}, damage=6)) == ["Right"]


def test_a_gun_with_no_other_load_holds_ball():
    scene = under(*pair("attack", "weapon.ammo", "ball", "ap"), ada=armed({**COLT, "ammo": []}))
    assert acted(attack(scene, "fire")) == ["Right"]


@all_games
@pytest.mark.parametrize(
    ("right", "wrong"), [("Handgun", "Rifle"), ("Firearms (Handgun)", "Dagger"), ("Pistol", "Dodge")]
)
def test_an_attacks_skill_answers_to_its_other_names(game, right, wrong):
    scene = under(*pair("attack", "skill", right, wrong), game=game, ada=GUNNER)
    assert acted(attack(scene, "fire")) == ["Right"]


@both_games
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("attack chance", {"chance": [51]}),
        ("damage", {"damage": [4]}),
        ("armor", {"damage": [2]}),
        ("wound", {"damage": [4]}),
    ],
)
def test_a_change_has_the_facts_of_its_attack(game, number, expected):
    facts = {"who.name": "Ada", "target.name": "Thing", "round": 1, "weapon.name": "Gun", "yards": 15}
    scene = under(change(number, facts, add=1), game=game, thing={"natural_armor": 1})
    attack(scene, "fire", {"yards": 15}, damage=4).then(**expected)


@pytest.mark.parametrize(
    ("game", "defense", "skill", "chance"),
    [
        ("percentile", "parry", "parry", 55),
        ("percentile", "parry", "Club", 55),
        ("percentile", "parry", "Dodge", 50),
        ("percentile", "parry", "Dagger", 50),
        ("percentile", "dodge", "Dodge", 33),
        ("seventh", "fight_back", "fight back", 55),
        ("seventh", "fight_back", "Club", 55),
        ("seventh", "dodge", "Club", 35),
    ],
)
def test_a_defense_has_its_own_skill_and_the_attackers_weapon(game, defense, skill, chance):
    rule = change("defense chance", {"skill": skill, "weapon.name": "Dagger"}, add=5)
    scene = under(rule, game=game, ada=GUNNER, thing=armed("Club", skills={"Club": 50}))
    attack(scene, keys={"defense": defense}, **{defense: 90}).then(chance=[50, chance])


@pytest.mark.parametrize(
    ("game", "roll", "level", "critical"),
    [
        ("percentile", 10, "impale", True),
        ("percentile", 11, "success", False),
        ("percentile", 51, "failure", False),
        ("seventh", 1, "critical", True),
        ("seventh", 10, "extreme", True),
        ("seventh", 25, "hard", False),
        ("seventh", 50, "regular", False),
        ("seventh", 99, "failure", False),
        ("seventh", 100, "fumble", False),
        ("d20", 15, "success", False),
        ("d20", 2, "failure", False),
    ],
)
def test_an_attack_has_its_roll_and_level(game, roll, level, critical):
    rules = (
        on("attack", {"roll": roll, "level": level, "critical": critical}),
        on("wound", {"critical": True}, name="Deep"),
    )
    assert acted(attack(under(*rules, game=game, ada=GUNNER, thing={"hp": 200}), attack=roll)) == [
        "Deep"
    ] * critical + ["House"]


@pytest.mark.parametrize(("confirm", "names"), [(19, ["Deep", "House"]), (2, [])])
def test_a_d20_critical_must_be_confirmed(confirm, names):
    rules = on("attack", {"critical": True}), on("wound", {"critical": True}, name="Deep")
    assert acted(attack(under(*rules, game="d20"), attack=20, confirm=confirm, damage=2)) == names


@pytest.mark.parametrize("roll", [1, 5])
def test_an_attack_and_its_wound_agree_on_whether_a_blunt_blow_was_critical(roll):
    rules = on("attack", {"critical": True}), on("wound", {"critical": True}, name="Deep")
    assert acted(attack(under(*rules, game="seventh"), attack=roll)) in ([], ["Deep", "House"])


@all_games
@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("amount", 5, 6),
        ("amount_percent", 2.5, "<= 2"),
        ("location", "left arm", "right arm"),
        ("location", "arms", ["legs", "head"]),
        ("kind", "melee", "fire"),
        ("target.hp", 195, 200),
    ],
)
def test_a_fact_of_a_wound(game, fact, right, wrong):
    scene = under(*pair("wound", fact, right, wrong), game=game, thing={**PERSON, "natural_armor": 1})
    assert acted(attack(scene, location=3, damage=6)) == ["Right"]


def test_a_hurt_and_an_outcome_have_the_kind_that_they_are_given():
    scene = under(*pair("wound", "kind", "star fire", "melee"))
    assert (
        acted(hurt(scene, 1, kind="Star Fire"))
        == acted(apply(scene, {"damage": 1, "kind": "star fire"}))
        == ["Right"]
    )


@all_games
@pytest.mark.parametrize(
    ("roll", "facts"), [(10, {"success": True, "amount": 1}), (90, {"success": False, "amount": 3})]
)
def test_a_sanity_roll_has_its_result_and_its_loss(game, roll, facts):
    scene = under(on("sanity", facts), game=game)
    assert (acted(fright(scene, "1/3", roll)), acted(fright(scene, "1/3", 100 - roll))) == (["House"], [])


@pytest.mark.parametrize(
    ("game", "roll", "level", "keys"),
    [
        ("percentile", 5, "success", {}),
        ("percentile", 81, "failure", {}),
        ("seventh", 40, "hard", {}),
        ("seventh", 81, "failure", {}),
        ("d20", 7, "success", {"dc": 10}),
        ("d20", 6, "failure", {"dc": 10}),
    ],
)
def test_a_check_has_its_skill_roll_and_level(game, roll, level, keys):
    scene = under(
        on("check", {"skill": "dex", "roll": roll, "level": level, "success": level != "failure"}), game=game
    )
    assert (acted(check(scene, "DEX", roll, **keys)), acted(check(scene, "STR", roll, **keys))) == (
        ["House"],
        [],
    )


@pytest.mark.parametrize(
    ("typed", "fitting"),
    [
        (3, [3]),
        ("3", [3]),
        ("= 3", [3]),
        (">= 4", [4, 5]),
        (">4", [5]),
        ("< 3", [1, 2]),
        ("<= 2.5", [1, 2]),
        ("2-4", [2, 3, 4]),
        ("-1 - 1", [1]),
        ([1, "4-5"], [1, 4, 5]),
    ],
)
def test_a_number_is_exact_compared_or_a_span(typed, fitting):
    scene = under(on("wound", {"amount": typed}))
    assert [amount for amount in range(1, 6) if acted(hurt(scene, amount))] == fitting


YES, ALSO, NO, ABSENT = {"amount": 2}, {"round": 1}, {"target.name": "Bo"}, {"yards": ">= 0"}


@pytest.mark.parametrize(
    ("provided", "unless", "applies"),
    [
        (YES | ALSO, {}, True),
        (YES | NO, {}, False),
        (YES, ALSO, False),
        (YES, NO, True),
        ({}, YES | NO, True),
        ({}, YES | ALSO, False),
        (NO, NO, False),
        (ABSENT, {}, False),
        ({}, ABSENT, True),
        ({}, YES | ABSENT, True),
        ({"target": {"name": "Ada", "skills": {"Dodge": 32}}}, {}, True),
    ],
)
def test_a_rule_applies_if_all_of_if_holds_and_not_all_of_unless(provided, unless, applies):
    assert acted(hurt(under(on("wound", provided, unless=unless)), 2)) == ["House"] * applies


@pytest.mark.parametrize(
    "absent",
    [
        {"weapon.impales": False},
        {"weapon.name": "Stick"},
        {"weapon.ammo": "ball"},
        {"who.hp": ">= 0"},
        {"who.side": "investigators"},
        {"location": "chest"},
        {"target.skills.Juggling": "<= 100"},
    ],
)
def test_a_fact_that_is_not_there_does_not_hold(absent):
    assert acted(hurt(under(on("wound", absent), on("wound", name="Unless", unless=absent)), 2)) == ["Unless"]


@pytest.mark.parametrize(
    "absent", [{"yards": ">= 0"}, {"weapon.caliber": ".45 ACP"}, {"weapon.ammo": "ball"}]
)
def test_a_stick_has_no_range_caliber_or_load(absent):
    assert acted(attack(under(on("attack", absent), on("attack", name="Unless", unless=absent)))) == [
        "Unless"
    ]


@pytest.mark.parametrize("then", ["percentile", "seventh", "d20"])
@pytest.mark.parametrize(
    ("game", "keys", "dex"),
    [
        ("percentile", {}, 16),
        ("seventh", {}, 80),
        ("d20", {}, 16),
        ("percentile", {"edition": 7}, 80),
        ("seventh", {"edition": "classic"}, 16),
    ],
)
def test_a_characteristic_stays_on_the_scale_that_the_rule_was_written_for(game, keys, dex, then):
    scene = under(game=game, bo={"edition": 7, "dex": 80}).when(
        "rules", rule=[on("wound", {"target.dex": dex}, **keys)]
    )
    assert acted(verified(hurt(swap(scene, then), 1, ["Ada", "Thing", "Bo"]))) == ["House"] * 2


@pytest.mark.parametrize(("edition", "dex"), [("classic", 16), (7, 80)])
@both_games
def test_a_packs_edition_is_that_of_its_rules(game, edition, dex):
    pack = {"name": "Quick", "edition": edition, "rule": [on("wound", {"target.dex": dex})]}
    assert acted(hurt(under(game=game).when("rules", packs=[pack]), 1, ["Ada", "Thing"])) == ["House"]


@pytest.mark.parametrize(
    ("game", "by", "then", "left"), [("percentile", 2, "seventh", 40), ("seventh", 10, "percentile", 8)]
)
def test_a_rules_drain_keeps_its_scale_and_the_fact_follows_it(game, by, then, left):
    rules = on("wound", {}, {"drain": "STR", "by": by}), on("wound", {"target.str": 4 * by}, name="Weak")
    scene = hurt(swap(under(game=game).when("rules", rule=list(rules)), then), 1)
    assert (acted(scene), str(score(scene, "STR")).split("/")[0]) == (["House", "Weak"], str(left))


def test_a_condition_that_sleeps_is_not_there():
    scene = hurt(under(on("round end", {"who.conditions": "major wound"}), game="seventh"), 20)
    assert (acted(end(scene)), acted(end(swap(scene, "percentile")))) == (["House"], [])


OMENS = """
from operator import attrgetter
class Tithe(Quantity):
    who: Combatant
class Tolled(Signal):
    who: Combatant
    strokes: int
WHO = "the ringer", attrgetter("who")
RULE = Rule(
    name="jinx",
    summary="For tests.",
    facts=[
        Fact("letters", Combatant, "number", lambda fight, who: len(who.name), "{it}'s letters are"),
        Fact("strokes", Tolled, "number", lambda fight, event: event.strokes, "the strokes are"),
    ],
    numbers=[Changeable(name="tithe", says="the tithe", subject=Tithe, who=WHO, lowest=0)],
    triggers=[Trigger(name="toll", says="a bell tolls", subject=Tolled, who=WHO, has={Tolled: itself})],
)
@react
def toll(fight: Fight, event: RoundEndingFor) -> None:
    fight.emit(Tolled(event.who, fight.total(Tithe(event.who), Base(3, "three")).value))
"""


def test_a_python_rule_declares_a_fact_a_number_and_an_event(rule):
    rules = (
        change("tithe", {"who.letters": 2}, add=1, times=2),
        on("toll", {"strokes": 8}, {"damage": 1}, name="Knell"),
    )
    scene = under(on=[rule(OMENS)]).when("rules", rule=list(rules))
    verified(end(scene).then(hp={"Ada": 40, "Thing": 40, "Bo": 39}))
    assert "'strokes'" in refusal(scene, "rules", rule=[on("toll", {"stroks": 1})])
    assert "never has" in refusal(scene, "rules", rule=[on("wound", {"strokes": 1})])


def test_while_a_python_rule_is_off_its_facts_are_not_there(rule):
    scene = under(on=[rule(OMENS)]).when("rules", rule=[on("wound", {"target.letters": 3})])
    assert acted(hurt(switch(scene, off=["jinx"]), 1)) == []
    assert is_on(scene)
    assert acted(hurt(switch(scene, on=["jinx"]), 1)) == ["House"]
