import pytest

from tests.plugins.duel import dice, field
from tests.powers.scenes import (
    ONE,
    answer,
    apply,
    both_games,
    cast,
    fangs,
    fight,
    labels,
    refusal,
    rolled,
    spell,
    strike,
    swap,
    verified,
)

EITHER = {"success": [{"ward": 1}], "failure": [ONE]}


def check(scene, against, rolls, skill="POW", **keys):
    shown = dict(zip(("check", "against"), rolls, strict=False))
    return scene.when("check", who="Ada", skill=skill, against=against, dice=dice(**shown), **keys)


def passed(scene):
    (success,) = field(scene, "check", "success")
    return success


@both_games
@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ({"check": "CON"}, 60),
        ({"check": "con", "times": 3}, 36),
        ({"check": "CON", "difficulty": "hard"}, 30),
        ({"check": "CON", "difficulty": "extreme"}, 12),
        ({"check": "CON", "difficulty": "critical"}, 1),
        ({"check": "Listen"}, 45),
        ({"check": "Luck"}, 70),
        ({"check": "Dodge"}, 32),
    ],
)
def test_one_list_follows_a_check(game, keys, chance):
    scene = fight(game, ada={"con": 12, "luck": 70, "skills": {"Listen": 45, "Dodge": 32}})
    apply(scene, {**keys, **EITHER}, check=chance).then(chance=[chance], ward={"Ada": 1}, hp={"Ada": 40})
    apply(scene, {**keys, **EITHER}, check=chance + 1).then(ward={"Ada": 1}, hp={"Ada": 39})


@both_games
def test_a_skill_that_the_target_lacks_is_no_reason_to_stop_a_bite(game):
    scene = fight(game, thing=fangs(on_hit=[{"check": "Occult", **EITHER}]))
    strike(scene, check=2).then(chance=[50, 1], hp={"Ada": 39})


@both_games
def test_the_keeper_is_told_of_a_misspelt_skill_in_an_apply_as_in_a_check(game):
    assert "Listen" in refusal(fight(game), "apply", targets="Ada", then=[{"check": "Lisen", **EITHER}])


@pytest.mark.parametrize("keys", [{"check": "CNO"}, {"check": "SAN"}, {"check": "POW", "against": "PWO"}])
def test_what_only_looks_like_a_score_is_not_rolled_as_a_skill_of_0(keys):
    message = refusal(fight("seventh"), "apply", targets="Ada", who="Thing", then=[{**keys, **EITHER}])
    assert keys.get("against", keys["check"]) in message


@pytest.mark.parametrize(("theirs", "chance"), [(12, 50), (16, 30), (21, 5), (3, 95)])
def test_in_the_classic_game_each_point_between_the_scores_is_worth_5(theirs, chance):
    scene = fight(ada={"pow": 12}, thing={"pow": theirs})
    for against in (theirs, "Thing"):
        assert passed(check(scene, against, [chance]).then(chance=[chance]))
        assert not passed(check(scene, against, [chance + 1]))


@pytest.mark.parametrize(("theirs", "success"), [(2, True), (0, True), (22, False), (90, False)])
def test_at_10_apart_the_result_is_certain_and_nothing_is_rolled(theirs, success):
    scene = check(fight(ada={"pow": 12}), theirs, [])
    assert (passed(scene), labels(scene)) == (success, [])


@pytest.mark.parametrize(
    ("theirs", "rolls", "success"),
    [
        (70, (30, 36), True),
        (70, (31, 36), False),
        (60, (60, 31), True),
        (50, (60, 26), True),
        (50, (60, 25), False),
        (70, (60, 71), True),
        (50, (61, 99), False),
        (90, (1, 2), True),
    ],
)
def test_under_seventh_the_higher_level_wins_and_then_the_higher_skill(theirs, rolls, success):
    scene = fight("seventh", ada={"pow": 12}, thing={"edition": 7, "pow": theirs})
    for against in (theirs, "Thing"):
        assert passed(check(scene, against, rolls).then(chance=[60])) == success
        assert labels(scene) == ["check", "against"]


def test_under_seventh_no_gap_is_certain():
    assert passed(check(fight("seventh", ada={"pow": 2}), 90, (10, 91)))


def test_their_names_another_score_and_magic_points_are_those_that_are_left():
    scene = fight(ada={"pow": 12}, thing={"str": 15, "pow": 14}).when("adjust", who=["Ada", "Thing"], mp=-4)
    check(scene, "Thing", [1], their="STR").then(chance=[35])
    check(scene, "Thing", [1], their="mp").then(chance=[60])
    check(scene, "Thing", [1], skill="mp").then(chance=[40])


def test_under_seventh_magic_points_count_five_times():
    scene = fight("seventh", ada={"pow": 12}, thing={"pow": 13})
    assert not passed(check(scene, "Thing", (60, 65), skill="mp").then(chance=[60]))


def test_a_skill_is_a_score_only_under_seventh():
    scene = fight("seventh", ada={"skills": {"Listen": 40}}, thing={"skills": {"Stealth": 80}})
    assert passed(check(scene, "Thing", (20, 41), "Listen", their="Stealth").then(chance=[40]))
    apply(scene, {"check": "Listen", "against": "Stealth", **EITHER}, who="Thing", check=21, against=80)
    scene.then(hp={"Ada": 39})
    assert "Listen" in refusal(swap(scene, "percentile"), "check", who="Ada", skill="Listen", against="Thing")


def test_a_sheet_that_opposes_skills_outlasts_a_swap_to_the_classic_game():
    scene = fight("seventh", thing=spell({"check": "Listen", "against": "Stealth", **EITHER}))
    cast(swap(scene, "percentile").when("edit", who="Thing", sheet={"str": 11})).then(hp={"Ada": 40})
    assert "Keeper decides" in scene.story()


def test_in_an_outcome_a_score_against_is_the_causers():
    scene = fight(ada={"con": 12, "str": 3}, thing={"str": 15})
    apply(scene, {"check": "CON", "against": "STR", **EITHER}, who="Thing", check=36)
    scene.then(chance=[35], hp={"Ada": 39})
    assert "who" in refusal(scene, "apply", targets="Ada", then=[{"check": "CON", "against": "STR"}])


@pytest.mark.parametrize(("edition", "potency"), [("classic", 14), (7, 70)])
def test_a_potency_is_on_the_scale_of_its_sheet(edition, potency):
    thing = {"edition": edition, **spell({"check": "CON", "against": potency, **EITHER})}
    cast(fight(thing=thing), check=31).then(chance=[30], hp={"Ada": 39})
    # A hard success against 70 is 35 or less.
    cast(fight("seventh", thing=thing), check=25, against=36).then(hp={"Ada": 40})
    cast(fight("seventh", thing=thing), check=25, against=35).then(hp={"Ada": 39})


def test_the_potency_of_a_rolled_table_is_on_the_games_scale_whoever_rolls_on_it():
    thing = {"edition": 7, **spell({"roll_on": "omens"})}
    cast(fight(thing=thing, tables=rolled({"check": "CON", "against": 14}))).then(chance=[30])


@both_games
def test_each_of_a_group_checks_and_a_modifier_counts(game):
    scene = fight(game, bo={"pow": 12}).when(
        "check", who=["Ada", "Bo"], skill="POW", against="Thing", modifier=5
    )
    scene.then(chance=[55, 65])


@both_games
@pytest.mark.parametrize("against", [12, "Thing"])
def test_against_is_the_keepers_key(game, against):
    assert "against" in refusal(fight(game, live=True), "check", "Ada", skill="POW", against=against)


@both_games
@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"against": "Nobody"}, "Nobody"),
        ({"against": -1}, "against"),
        ({"against": 12, "their": "STR"}, "their"),
        ({"their": "STR"}, "their"),
        ({"against": "Thing", "their": "Wibble"}, "Wibble"),
        ({"against": 12, "times": 3}, "times"),
        ({"against": 12, "skill": None}, "skill"),
    ],
)
def test_a_bad_check_against_is_refused(game, keys, named):
    assert named in refusal(fight(game), "check", **{"who": "Ada", "skill": "POW", **keys})


def test_an_outcome_against_something_takes_no_difficulty():
    outcome = {"check": "CON", "against": 12, "difficulty": "hard"}
    assert "difficulty" in refusal(fight(), "apply", targets="Ada", then=[outcome])


@both_games
def test_a_player_with_real_dice_rolls_only_their_own_side(game):
    thing = {"pow": 1 if game == "seventh" else 10, **spell({"check": "POW", "against": "POW", **EITHER})}
    scene = fight(game, ada={"real_dice": "all"}, thing=thing, live=True)
    verified(answer(cast(scene), 51).then(hp={"Ada": 39}, chance=[50]))
    assert "question" not in scene.view()
