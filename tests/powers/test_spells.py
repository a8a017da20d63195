import pytest

from affray.views.forms import offers
from tests.powers.scenes import (
    ONE,
    answer,
    apply,
    both_games,
    cast,
    end,
    fight,
    has,
    hurt,
    mark,
    refusal,
    spell,
    strike,
    verified,
)


def caster(game="percentile", *then, **keys):
    return fight(game, thing=spell(*then or [ONE], **keys))


def offered(scene, name):
    state = scene.history.state
    return {each["label"] for each in offers(state, scene.catalog, state.combatants[scene[name]["id"]])}


def refused(scene, **keys):
    return refusal(scene, "use", **{"who": "Thing", "power": "Hex", **keys})


@both_games
def test_a_power_is_paid_for_once_and_falls_on_each_target(game):
    cast(caster(game, cost={"mp": 3}), ["Ada", "Bo"]).then(mp={"Thing": 7}, hp={"Ada": 39, "Bo": 39})


@both_games
def test_with_no_targets_it_falls_on_oneself(game):
    caster(game, {"ward": 4}).when("use", who="Thing", power="hex").then(ward={"Thing": 4}, mp={"Thing": 10})


@both_games
def test_costs_are_rolled_as_mp_then_san_then_hp(game):
    scene = cast(caster(game, cost={"hp": "1d6", "san": "1d6", "mp": "1d6"}), cost=[1, 2, 3])
    verified(scene.then(mp={"Thing": 9}, san={"Thing": 48}, hp={"Thing": 37}))


def test_the_cost_is_paid_first():
    scene = caster("percentile", {"check": "mp", "against": "mp"}, cost={"mp": 4})
    cast(scene).then(chance=[70])


@both_games
def test_a_fixed_cost_is_refused_if_the_magic_points_do_not_reach(game):
    scene = caster(game, cost={"mp": 11, "san": 1})
    assert "11" in refused(scene)
    strike(scene, damage=1).then(damage=[1])


@both_games
def test_a_rolled_cost_takes_what_there_is_and_that_is_what_was_spent(game):
    scene = caster(game, {"damage": 1, "times": "spent"}, cost={"mp": "2d6"})
    cast(scene, cost=12).then(mp={"Thing": 0}, damage=[10])


@pytest.mark.parametrize(("game", "conditions"), [("percentile", ["unconscious"]), ("seventh", [])])
def test_the_last_magic_point_still_works_though_it_fells_a_classic_caster(game, conditions):
    has(cast(caster(game, cost={"mp": 9})), who="Thing")
    has(cast(caster(game, cost={"mp": 10})), *conditions, who="Thing").then(hp={"Ada": 39})


def test_the_unfeeling_do_not_faint_for_want_of_magic():
    has(cast(fight(thing={"unfeeling": True, **spell(ONE, cost={"mp": 10})})), who="Thing")


@both_games
def test_a_cost_in_hit_points_goes_past_ward_and_armor_and_can_kill(game):
    scene = fight(
        game, thing={"ward": 9, "natural_armor": 9, "unfeeling": True, **spell(ONE, cost={"hp": 40})}
    )
    has(cast(scene), "dead", who="Thing").then(hp={"Thing": 0, "Ada": 39})


@both_games
def test_sanity_that_is_paid_is_a_loss(game):
    assert "temporarily insane" in cast(caster(game, cost={"san": 5}), idea=1)["Thing"]["conditions"]


@both_games
def test_with_any_the_step_says_how_many_and_an_amount_is_rolled_for_each(game):
    then = {"ward": "1d6+1", "times": "spent"}, {"damage": "1d4", "times": "spent"}, {"heal": 1}
    scene = cast(caster(game, *then, cost={"mp": "any"}), mp=3, ward=[1, 2, 6], damage=[4, 4, 1])
    scene.then(mp={"Thing": 7}, ward={"Ada": 12}, damage=[9], hp={"Ada": 32})


def test_what_was_spent_counts_in_nested_outcomes_and_for_rounds():
    then = {"check": "CON", "failure": [{"add": "cold", "rounds": 1, "times": "spent"}]}
    scene = cast(caster("percentile", then, cost={"mp": 2}), "Bo", check=90)
    has(end(has(end(scene), "cold", who="Bo")), who="Bo")


def test_where_nothing_was_spent_the_amount_is_nothing():
    apply(fight(), {"damage": "1d6", "times": "spent"}).then(hp={"Ada": 40})


@pytest.mark.parametrize(
    ("cost", "keys", "named"),
    [
        ("any", {}, "mp"),
        ("any", {"mp": 11}, "11"),
        ("any", {"mp": 0}, "mp"),
        (2, {"mp": 3}, "mp"),
        (2, {"power": "Hax"}, "Hex"),
        (2, {"who": "Ada"}, "Ada"),
    ],
)
def test_a_bad_use_is_refused(cost, keys, named):
    assert named in refused(caster(cost={"mp": cost}), **keys)


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        (spell(ONE, cost={"luck": 1}), "luck"),
        (spell(ONE, cost={"san": "any"}), "any"),
        (spell(ONE, cost={"mp": -3}), "-3"),
        (spell(ONE, targets=0), "targets"),
        ({"powers": [{"name": "Hex"}]}, "then"),
        ({"powers": spell(ONE)["powers"] * 2}, "same name"),
    ],
)
def test_a_bad_power_is_refused(sheet, named):
    assert named in refusal(fight(), "edit", who="Thing", sheet=sheet)


@both_games
def test_a_power_is_the_rounds_deed(game):
    scene = cast(caster(game))
    assert "round" in refused(scene)
    assert "round" in refusal(scene, "strike", who="Thing", target="Ada")
    assert "round" in refused(strike(end(scene)))


@both_games
def test_whoever_cannot_act_uses_no_power(game):
    assert "stunned" in refused(mark(caster(game), "stunned", "Thing"))


@both_games
@pytest.mark.parametrize("keys", [{}, {"targets": 2}])
def test_a_player_may_name_only_so_many_targets(game, keys):
    scene, most = fight(game, ada=spell(ONE, **keys), live=True), keys.get("targets", 1)
    everyone = ["Thing", "Bo", "Ada"]
    assert "at most" in refusal(scene, "use", "Ada", power="Hex", targets=everyone[: most + 1])
    scene.when("use", "Ada", power="Hex", targets=everyone[:most]).then(damage=[1] * most)


def test_a_player_uses_a_power_only_on_their_turn():
    assert "turn" in refusal(fight(bo=spell(ONE), live=True), "use", "Bo", power="Hex")


@both_games
def test_a_player_with_real_dice_rolls_the_cost_and_then_the_amount(game):
    ada = {"real_dice": "all", **spell({"damage": "1d8"}, cost={"mp": "1d4"})}
    scene = fight(game, ada=ada, live=True).when("use", "Ada", power="Hex", targets="Thing")
    verified(answer(answer(scene, 3), 7).then(mp={"Ada": 7}, hp={"Thing": 33}))


def test_a_cancelled_power_costs_nothing():
    ada = {"real_dice": "all", **spell({"damage": "1d8"}, cost={"mp": 4})}
    scene = fight(ada=ada, live=True).when("use", "Ada", power="Hex", targets="Thing").when("cancel")
    answer(scene.then(mp={"Ada": 10}).when("use", "Ada", power="Hex", targets="Thing"), 1).then(mp={"Ada": 6})


def test_undo_gives_back_the_cost_and_the_deed():
    scene = cast(caster(cost={"mp": 10, "san": 1, "hp": 1})).when("undo")
    cast(scene).then(mp={"Thing": 0}, san={"Thing": 49}, hp={"Thing": 39, "Ada": 39})


@both_games
def test_a_thing_with_another_body_is_offered_its_powers_but_no_fists_or_first_aid(game):
    scene = hurt(fight(game, ada={"body": None}, thing=spell(ONE)), 1, ["Ada", "Thing"])
    human = {"Punch", "Kick", "Unarmed", "First aid"}
    assert len(human & offered(scene, "Ada")) > 1
    assert (human | {"Hex"}) & offered(scene, "Thing") == {"Hex"}
