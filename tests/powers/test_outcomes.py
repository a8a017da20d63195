from types import SimpleNamespace

import pytest

from affray.api import Outcome, Outcomes, Rule, befall, bring_about
from affray.errors import Problem
from tests.plugins.duel import switch
from tests.powers.scenes import (
    ONE,
    answer,
    apply,
    both_games,
    cast,
    condition,
    end,
    fangs,
    fight,
    has,
    hurt,
    labels,
    mark,
    refusal,
    rolled,
    spell,
    strike,
    verified,
)

OMENS = {
    "name": "omens",
    "dice": "1d6",
    "rows": [{"up_to": 2, "text": "A crow."}, {"up_to": 6, "text": "A stone.", "then": [{"damage": 3}]}],
}


def nested(depth):
    """One damage, in a list that is so many deep."""
    return ONE if depth == 1 else {"check": "CON", "against": 30, "failure": [nested(depth - 1)]}


@both_games
def test_a_list_is_carried_out_in_order_for_one_target_after_another(game):
    scene = apply(fight(game), {"damage": "1d6"}, {"heal": 2}, {"damage": 1}, on=["Bo", "Ada"], damage=[1, 5])
    scene.then(damage=[1, 1, 5, 1], hp={"Bo": 39, "Ada": 36})


@both_games
def test_an_outcome_falls_on_its_causer_once_for_each_target(game):
    scene = apply(fight(game), {"damage": 3, "to": "who"}, on=["Ada", "Bo"], who="Thing")
    scene.then(hp={"Ada": 40, "Bo": 40, "Thing": 34})


def test_a_target_who_is_named_twice_suffers_once():
    apply(fight(), ONE, on=["Ada", "Ada"]).then(damage=[1])


def test_nested_outcomes_fall_on_whoever_the_outer_one_did():
    scene = apply(fight(), {**nested(2), "to": "who"}, {"damage": 2}, who="Thing")
    scene.then(hp={"Thing": 39, "Ada": 38})


def test_a_nested_outcome_can_come_back_on_the_causer():
    scene = apply(fight(), {"check": "CON", "failure": [{**ONE, "to": "who"}]}, who="Thing", check=90)
    scene.then(hp={"Thing": 39, "Ada": 40})


def test_with_no_causer_nothing_can_fall_on_them_and_none_of_the_list_happens():
    assert "who" in refusal(fight(), "apply", targets="Ada", then=[ONE, {**ONE, "to": "who"}])


def test_outcomes_nest_8_deep():
    apply(fight(), nested(8)).then(hp={"Ada": 39})
    cast(fight(thing=spell(nested(8)))).then(hp={"Ada": 39})


def test_an_amount_is_never_below_0():
    scene = hurt(fight(), 5)
    then = {"damage": "1d4-3"}, {"heal": "1d4-3"}, {"drain": "mp", "by": "1d4-3"}, {"ward": "1d4-3"}
    apply(scene, *then, damage=1, heal=1, drain=1, ward=1).then(
        hp={"Ada": 35}, mp={"Ada": 10}, ward={"Ada": 0}
    )


@both_games
def test_db_is_the_causers(game):
    scene = fight(game, ada={"db": "+2d6"}, thing={"db": "+1d4"})
    apply(scene, {"damage": "2+db"}, who="Thing", bonus=3).then(damage=[5])
    apply(scene, {"heal": "db"}, who="Thing", bonus=4).then(hp={"Ada": 39})
    apply(scene, {"damage": "2+db"}).then(damage=[2])


@both_games
@pytest.mark.parametrize(("keys", "lost"), [({}, 5), ({"armor": True}, 2)])
def test_damage_goes_past_armor_unless_it_says_otherwise(game, keys, lost):
    scene = apply(fight(game, ada={"natural_armor": 3, "body": None}), {"damage": "1d6", **keys}, damage=5)
    assert labels(scene.then(damage=[lost])) == ["damage"]


@pytest.mark.parametrize(
    ("game", "conditions"),
    [("percentile", ["unconscious"]), ("seventh", ["major wound", "prone", "unconscious"])],
)
def test_damage_is_a_wound(game, conditions):
    has(apply(fight(game), {"damage": 20}, shock=90), *conditions)


@both_games
def test_first_aid_treats_the_wound_of_an_outcome(game):
    scene = apply(fight(game, bo={"body": None}), ONE)
    scene.when("first_aid", who="Bo", target="Ada", dice={"check": [20]}).then(hp={"Ada": 40})


@both_games
def test_healing_stops_at_the_maximum(game):
    scene = apply(hurt(fight(game), 5), {"heal": "1d6"}, heal=3).then(hp={"Ada": 38})
    apply(scene, {"heal": 3}).then(hp={"Ada": 40})


@both_games
def test_healing_saves_the_dying(game):
    scene = hurt(hurt(fight(game), 10), 30)
    assert "dying" in scene["Ada"]["conditions"]
    assert {"dying", "dead"}.isdisjoint(end(apply(scene, {"heal": 5}), 3)["Ada"]["conditions"])


@both_games
def test_whoever_dies_in_the_middle_of_a_list_gets_no_more_of_it_and_the_next_target_gets_it_all(game):
    then = (
        {"damage": 6},
        {"heal": 2},
        {"ward": 2},
        {"add": "stunned"},
        {"drain": "mp", "by": 1},
        {"sanity": "1/1"},
    )
    scene = apply(fight(game, ada={"hp": 6, "unfeeling": True}), *then, on=["Ada", "Bo"])
    scene.then(hp={"Ada": 0, "Bo": 36}, ward={"Ada": 0, "Bo": 2}, mp={"Ada": 10, "Bo": 9})
    scene.then(san={"Ada": 50, "Bo": 49}, conditions={"Ada": ["dead"], "Bo": ["stunned"]})


@both_games
def test_wards_add_up(game):
    apply(fight(game, ada={"ward": 2}), {"ward": "1d6"}, {"ward": 1}, ward=4).then(ward={"Ada": 7})


@both_games
def test_a_condition_lasts_its_rounds_or_until_it_is_removed(game):
    scene = apply(fight(game), {"add": "cold", "rounds": "1d4"}, {"add": "wet"}, rounds=3)
    has(end(has(end(scene, 2), "cold", "wet")), "wet")
    has(apply(scene, {"remove": "Wet"}, {"remove": "cold"}))


@pytest.mark.parametrize("times", [(3, 1), (1, 3), (3, 3)])
def test_adding_a_condition_again_keeps_the_longer_time(times):
    scene = apply(fight(), *({"add": "cold", "rounds": each} for each in times))
    has(end(has(end(scene, 2), "cold")))


@pytest.mark.parametrize("order", [1, -1])
def test_no_time_at_all_is_the_longest(order):
    scene = apply(fight(), *[{"add": "cold"}, {"add": "cold", "rounds": 1}][::order])
    has(apply(has(end(scene, 3), "cold"), {"remove": "cold"}))


def test_a_condition_of_no_rounds_is_not_added():
    has(apply(fight(), {"add": "cold", "rounds": "1d2-1"}, rounds=1))


@both_games
@pytest.mark.parametrize(("shown", "san"), [({"check": 50}, 49), ({"check": 51, "loss": 3}, 47)])
def test_sanity_is_a_sanity_roll(game, shown, san):
    apply(fight(game), {"sanity": "1/1d4"}, **shown).then(san={"Ada": san})


@both_games
@pytest.mark.parametrize(("roll", "text", "hp"), [(2, "A crow.", 40), (3, "A stone.", 37)])
def test_a_rolled_table_tells_its_row_and_carries_it_out(game, roll, text, hp):
    scene = apply(fight(game, tables={"rolled": [OMENS]}), {"roll_on": "omens"}, table=roll)
    assert text in scene.then(hp={"Ada": hp}).story(keeper=False)


def test_a_rolled_table_keeps_the_causer():
    scene = fight(tables=rolled({**ONE, "to": "who"}))
    apply(scene, {"roll_on": "omens"}, who="Thing").then(hp={"Ada": 40, "Thing": 39})


def test_a_table_may_say_to_roll_again():
    rows = [{"up_to": 1, "then": [ONE]}, {"up_to": 2, "then": [{"roll_on": "omens"}] * 2}]
    scene = fight(tables={"rolled": [{"name": "omens", "dice": "1d2", "rows": rows}]})
    apply(scene, {"roll_on": "omens"}, table=[2, 1, 1]).then(hp={"Ada": 38})


def test_a_table_that_only_rolls_on_itself_is_named_and_changes_nothing():
    scene = fight(tables=rolled(ONE, {"roll_on": "omens"}))
    message = refusal(scene, "apply", targets="Ada", then=[{"roll_on": "omens"}])
    assert "8" in message
    assert "omens" in message


@both_games
def test_drop_empties_the_main_hand_only(game):
    scene = apply(fight(game, ada={"hands": ["Gun", "Stick"]}), {"drop": True})
    assert "Gun" in refusal(scene, "fire", who="Ada", target="Thing", weapon="Gun")
    strike(scene, "Ada", "Thing", damage=2).then(damage=[2])


def test_empty_hands_drop_nothing():
    assert apply(fight(), {"drop": True})["Ada"]["sheet"]["weapons"] == fight()["Ada"]["sheet"]["weapons"]


def test_a_note_is_a_line_in_the_story():
    assert "The lamp {goes} out." in apply(fight(), {"note": "The lamp {goes} out."}).story(keeper=False)


def test_only_the_keeper_applies_outcomes():
    assert "Keeper" in refusal(fight(live=True), "apply", "Ada", targets="Thing", then=[ONE])


@pytest.mark.parametrize(
    ("keys", "named"), [({"then": []}, "then"), ({"targets": []}, "targets"), ({"who": "Cy"}, "Cy")]
)
def test_a_bad_apply_is_refused(keys, named):
    assert named in refusal(fight(), "apply", **{"targets": "Ada", "then": [ONE], **keys})


BAD = {
    "unknown word": ({"damge": 1}, ["damge", "damage"]),
    "no word": ({"to": "who"}, ["outcome"]),
    "two words": ({"damage": 1, "heal": 1}, ["damage", "heal"]),
    "key of another word": ({"heal": 1, "kind": "fire"}, ["kind"]),
    "no such score": ({"drain": "charm", "by": 1}, ["charm"]),
    "no amount": ({"drain": "STR"}, ["by"]),
    "below 0": ({"heal": -2}, ["-2"]),
    "no dice": ({"damage": "lots"}, ["lots"]),
    "no such table": ({"roll_on": "portents"}, ["portents"]),
    "no loss": ({"sanity": "much"}, ["much"]),
    "nobody": ({"damage": 1, "to": "Bo"}, ["Bo"]),
    "nested": ({"check": "CON", "success": [{"damge": 1}]}, ["success", "damge"]),
    "too deep": (nested(9), ["8"]),
    "no score against": ({"check": "CON", "against": "CNO"}, ["CNO"]),
}
PLACES = {
    "apply": lambda bad: ("apply", {"targets": "Ada", "then": [ONE, bad]}, ""),
    "sheet": lambda bad: ("edit", {"who": "Thing", "sheet": {"each_round": [bad]}}, "each"),
    "weapon": lambda bad: ("edit", {"who": "Thing", "sheet": fangs(on_hit=[bad])}, "fangs"),
    "power": lambda bad: ("edit", {"who": "Thing", "sheet": spell(bad)}, "hex"),
    "condition": lambda bad: ("rules", {"tables": condition(on_end=[bad])}, "conditions, row 1: on_end"),
    "table": lambda bad: ("rules", {"tables": rolled(bad)}, "rolled, row 1"),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("fault", BAD)
def test_a_bad_outcome_is_named_where_it_is_written_and_changes_nothing(fault, place):
    bad, named = BAD[fault]
    do, fields, where = PLACES[place](bad)
    message = refusal(fight(), do, **fields).lower()
    assert all(each.lower() in message for each in (*named, where)), message


def test_an_outcome_with_no_word_is_told_the_words_as_they_are_written():
    assert "roll_on" in refusal(fight(), "apply", targets="Ada", then=[{"to": "who"}])


def test_a_bad_outcome_on_a_sheet_keeps_the_fight_from_opening():
    with pytest.raises(Problem, match=r"Thing.*damge"):
        fight(thing=fangs(holds=[{"damge": 1}]))


@pytest.mark.parametrize("outcome", [{"check": "CON", "against": 12}, {"check": "POW", "against": "POW"}])
def test_under_d20_a_check_with_no_figure_is_a_note_to_the_keeper_and_the_list_goes_on(outcome):
    scene = apply(fight("d20"), {**outcome, "failure": [{"damage": 7}]}, ONE, who="Thing").then(
        hp={"Ada": 39}
    )
    assert "7 damage" in scene.story()
    assert "7 damage" not in scene.story(keeper=False)


def test_under_d20_the_other_outcomes_work():
    then = {"damage": 5}, {"heal": 2}, {"ward": 3}, {"drain": "mp", "by": 4}, {"add": "stunned"}
    has(apply(fight("d20"), *then), "stunned").then(hp={"Ada": 37}, ward={"Ada": 3}, mp={"Ada": 6})


@both_games
def test_with_the_rule_off_everything_sleeps_until_it_is_back(game):
    thing = {**fangs(damage="1", on_hit=[{"damage": 5}]), **spell(ONE), "each_round": [{"heal": 2}]}
    scene = apply(
        fight(game, thing=thing, ada={"ward": 3}), {"damage": 9}, {"add": "blinded", "rounds": 1}, on="Thing"
    )
    switch(scene, off=["powers"])
    assert "powers" in refusal(scene, "apply", targets="Ada", then=[ONE])
    assert "powers" in refusal(scene, "use", who="Thing", power="Hex")
    end(strike(scene).then(chance=[50], damage=[1]), 2).then(hp={"Ada": 39, "Thing": 31})
    strike(switch(scene, on=["powers"]), attack=10 if game == "percentile" else 9).then(
        chance=[10], damage=[0, 5]
    )
    verified(has(end(scene), who="Thing").then(hp={"Thing": 33}, ward={"Ada": 2}))


@both_games
def test_a_list_waits_for_real_dice_and_is_carried_out_once(game):
    scene = fight(game, ada={"real_dice": "d100"}, live=True)
    scene.when(
        "apply", targets=["Bo", "Ada"], then=[ONE, {"sanity": "0/2"}, {"check": "CON", "failure": [ONE]}]
    )
    verified(answer(answer(scene, 90), 90).then(hp={"Ada": 38}, san={"Ada": 48}))


@both_games
def test_undo_takes_back_the_whole_list(game):
    scene = fight(game, ada={"hands": ["Stick"]})
    before = scene.view()
    then = ONE, {"ward": 2}, {"drop": True}, {"add": "cold", "rounds": 2}, {"drain": "CON", "by": 50}
    after = apply(scene, *then).view()
    assert scene.when("undo").view() == before != after
    assert verified(scene.when("redo")).view() == after


class Repeat(Outcome):
    sentence = ("{repeat} times over {each}",)
    repeat: int
    each: Outcomes = []


@befall
def repeat(fight, outcome: Repeat):
    for _ in range(outcome.repeat):
        bring_about(fight, outcome.each, outcome.target, outcome.cause)


ECHO = SimpleNamespace(RULE=Rule(name="echo", summary="Again.", outcomes=[Repeat]), repeat=repeat)
THRICE = {"repeat": 3, "each": [ONE]}


@both_games
def test_a_plugins_word_works_wherever_outcomes_do(game):
    thing = {**fangs(on_hit=[THRICE]), **spell({**THRICE, "to": "who"})}
    scene = fight(game, thing=thing, on=[ECHO], tables=condition(each_round=[THRICE]))
    strike(apply(scene, THRICE).then(hp={"Ada": 37})).then(hp={"Ada": 34})
    verified(cast(end(mark(scene, "cursed"))).then(hp={"Ada": 31, "Thing": 37}))
    assert "3 times over (deal 1 damage)" in str(scene["Thing"]["panels"])


def test_a_plugins_word_is_checked_as_any_other_is():
    scene = fight(on=[ECHO])
    assert "repeat" in refusal(scene, "apply", targets="Ada", then=[{"repeat": "often"}])
    assert "damge" in refusal(scene, "apply", targets="Ada", then=[{"repeat": 1, "each": [{"damge": 1}]}])


def test_a_plugins_word_sleeps_on_a_sheet_while_its_rule_is_off_and_cannot_be_applied():
    scene = switch(fight(thing=fangs(on_hit=[THRICE, ONE]), on=[ECHO]), off=["echo"])
    strike(scene).then(hp={"Ada": 39})
    assert "echo" in refusal(scene, "apply", targets="Ada", then=[THRICE])
    strike(switch(scene, on=["echo"])).then(hp={"Ada": 35})
