"""A base game and a rule that revises rolls, each one file on the public API."""

import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.analysis.simulation import simulate
from affray.log.verify import verify
from examples import duellist, second_chance
from tests.plugins.duel import ARM, COLT, MISS, act, duel, field, fire, hurt, refused, strike, switch

GUARD = {"do": "strike", "who": "Ada", "target": "Thug", "defense": "guard"}


def duellists(**ada):
    return duel("Rapier", COLT, ada={"dex": 60, **ada}, thug={"weapons": ["Club"]}, adding=[duellist])


def test_a_game_can_have_its_own_defense_before_the_attack_roll():
    scene = (
        duellists().send({**GUARD, "dice": {"guard": [40], "attack": [30]}}).then(chance=[50, 60], damage=[])
    )
    assert [event["type"] for event in scene.events()] == ["defense", "strike", "miss"]
    assert "Avoided." in scene.story()


def test_a_defense_can_strike_back_after_a_miss_for_the_most_that_the_dice_can_do():
    scene = duellists().send({**GUARD, "dice": {"guard": [5], "attack": [MISS], "location": [ARM]}})
    assert "Masterly!" in scene.then(damage=[6], hp={"Ada": 6}).story()
    verify(scene.history, scene.catalog)


def test_a_preview_is_of_the_attackers_roll_though_the_defense_comes_first():
    scene = duellists()
    assert [total.value for total in preview(scene.history.state, scene.catalog, GUARD)] == [60]
    assert odds(scene.history.state, scene.catalog, GUARD).hit == pytest.approx(0.6 * 0.5, abs=0.01)


def test_house_rules_work_under_any_d100_game_and_classic_rulings_do_not():
    scene = duellists()
    assert {"ammo", "firearms", "melee", "cover"} - {*scene.view()["rules"]} == {"cover"}
    fire(scene, shots=2, yards=40, attack=[MISS, MISS]).then(chance=[60, 55])
    assert "sanity needs the rule" in scene.refuses("sanity", who="Ada", loss="0/1")
    assert not strike(scene.when("end_round"), defense="dodge", attack=30).events("defense")


def test_a_standing_order_outlasts_its_game():
    scene = switch(duellists(defense="guard"), on=["percentile"]).when("edit", who="Ada", sheet={"con": 55})
    assert not strike(scene, who="Thug", target="Ada", attack=10).events("defense")
    assert "unknown defense 'gaurd'; did you mean 'guard'?" in refused(scene, "strike", defense="gaurd")


@pytest.mark.parametrize(
    ("game", "step", "label", "failure", "event"),
    [
        ("percentile", {"do": "fire", "target": "Thug"}, "attack", 99, "hit"),
        ("percentile", {"do": "check", "skill": "Listen"}, "check", 99, "check"),
        ("percentile", {"do": "first_aid"}, "check", 99, "first_aid"),
        ("percentile", {"do": "escape", "target": "Thug"}, "check", 99, "escape"),
        ("percentile", {"do": "sanity", "loss": "0/9"}, "check", 99, "sanity"),
        ("percentile", {"do": "hurt", "targets": "Ada", "damage": 15}, "shock", 99, "shock"),
        ("d20", {"do": "fire", "target": "Thug"}, "attack", 1, "hit"),
        ("d20", {"do": "check", "skill": "STR", "dc": 10}, "check", 1, "check"),
        ("d20", {"do": "hurt", "targets": "Ada", "damage": 15}, "save", 1, "save"),
    ],
)
def test_any_roll_can_be_revised(game, step, label, failure, event):
    scene = duel(COLT, ada={"hp": 20}, adding=[game, second_chance]).when("adjust", who="Ada", add="held")
    actor = {} if step["do"] == "hurt" else {"who": "Ada"}
    scene.send({**actor, **step, "dice": {label: [failure, 19]}})
    assert field(scene, "reroll", "roll") == [failure]
    assert [each.get("success", True) for each in scene.events(event)] == [True]


def test_a_defense_and_a_roll_to_stabilize_can_be_revised():
    scene = duel(ada={"skills": {"Dodge": 50}}, adding=[second_chance])
    act(scene, "strike", "Thug", "Ada", defense="dodge", attack=10, dodge=[99, 50]).then(damage=[])
    scene = hurt(duel(adding=["d20", second_chance]), 7, "Ada")
    scene.when("end_round", dice={"stabilize": [99, 10]}).then(conditions={"Ada": ["stable", "unconscious"]})


def test_a_revised_roll_is_graded_afresh_after_its_question():
    scene = fire(duel(COLT, adding=[second_chance], live=True), attack=[MISS, 5], location=ARM, damage=10)
    scene.when("answer", "Ada", question=scene.view()["question"]["id"], value="yes").then(damage=[14])
    assert "Impale!" in scene.story(keeper=False)
    verify(scene.history, scene.catalog)


def test_odds_and_simulations_follow_a_revision():
    scene = duel(COLT, thug={"hp": 12}, adding=[second_chance])
    step = {"do": "fire", "who": "Ada", "target": "Thug"}
    assert odds(scene.history.state, scene.catalog, step).hit == pytest.approx(0.75)
    assert simulate(scene.history.state, scene.catalog, 10).complete


LENIENT = """
from msgspec.structs import replace
@revise
def f(fight, attempt: D100Attempt):
    if not would_misfire(fight, attempt):
        return graded(fight, replace(attempt, chance=combine([Base(90, "luck")])), attempt.verdict.roll)
"""


@pytest.mark.parametrize(
    ("step", "label"),
    [
        ({"do": "fire", "who": "Ada", "target": "Thug"}, "attack"),
        ({"do": "check", "who": "Ada", "skill": "Listen"}, "check"),
        ({"do": "first_aid", "who": "Ada"}, "check"),
        ({"do": "sanity", "who": "Ada", "loss": "0/1"}, "check"),
        ({"do": "hurt", "targets": "Ada", "damage": 6}, "shock"),
    ],
)
def test_a_revised_chance_is_the_one_that_is_told(rule, step, label):
    assert "80 against 90" in duel(COLT, adding=[rule(LENIENT)]).send({**step, "dice": {label: [80]}}).story()


def test_a_revising_rule_can_tell_a_malfunction(rule):
    scene = fire(duel({**COLT, "malfunction": 80}, adding=[rule(LENIENT)]), attack=80).then(chance=[50])
    assert scene.events("malfunction")


def test_a_blow_in_return_is_not_aimed_by_the_attackers_step():
    scene = switch(duellists(), on=["called_shots"])
    scene.send({**GUARD, "location": "head", "dice": {"guard": [5], "attack": [MISS], "location": [ARM]}})
    assert field(scene, "location", "location") == ["right arm"]


def test_pairs_and_martial_arts_are_only_for_a_game_that_asks():
    ada = {"dex": 60, "hands": ["Club", "Sap"], "skills": {"Martial Arts": 99}}
    scene = strike(duel("Club", "Sap", ada=ada, adding=[duellist]), attack=50, location=ARM, damage=3).then(
        damage=[3]
    )
    assert "has attacked with Club" in refused(scene, "strike", weapon="Sap")


def test_a_term_for_a_defense_knows_what_it_is_against(rule):
    swift = "@terms\ndef f(quantity: Chance):\n if quantity.against: yield Add(-5, quantity.against.attack.weapon.name)"  # noqa: E501
    scene = strike(duel(adding=[rule(swift)]), attack=10, defense="dodge", dodge=1)
    assert "(Dodge 20, Punch -5)" in scene.story()
