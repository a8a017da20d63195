import pytest

from tests.plugins.duel import switch
from tests.powers.scenes import (
    apply,
    both_games,
    cast,
    end,
    fangs,
    fight,
    has,
    hurt,
    refusal,
    score,
    spell,
    strike,
    swap,
    verified,
)

NAMES = ("STR", "CON", "SIZ", "DEX", "INT", "POW", "EDU", "APP")
SCALE = {"percentile": 1, "seventh": 5}
FIST = {"weapons": [{"name": "Fist", "chance": 50, "damage": "3+db"}]}


def drain(scene, name, by, on="Ada"):
    """By so many classic points, whichever the game."""
    return apply(scene, {"drain": name, "by": by * (5 if "seventh" in scene.view()["rules"] else 1)}, on=on)


@both_games
@pytest.mark.parametrize("name", NAMES)
def test_a_drain_lowers_the_check_and_leaves_the_sheets_figure(game, name):
    scene = drain(fight(game, ada={name.lower(): 14}), name.lower(), 3)
    assert scene["Ada"]["sheet"][name.lower()] == 14
    scene.when("check", who="Ada", skill=name).then(chance=[55])


@pytest.mark.parametrize(
    ("game", "edition", "whole", "shown"),
    [("percentile", "classic", 13, "10/13"), ("seventh", 7, 65, "62/65")],
)
def test_the_dossier_shows_the_sheets_figure_beside_the_current_one(game, edition, whole, shown):
    scene = fight(game, ada={"edition": edition, "str": whole})
    assert score(apply(scene, {"drain": "STR", "by": "1d6"}, drain=3), "STR") == shown


@both_games
@pytest.mark.parametrize(("name", "whole"), [("mp", 10), ("san", 50), ("luck", 50)])
def test_points_are_drained_one_for_one_and_not_below_0(game, name, whole):
    scene = apply(fight(game), {"drain": name, "by": "1d4"}, drain=3).then(**{name: {"Ada": whole - 3}})
    apply(scene, {"drain": name, "by": 99}).then(**{name: {"Ada": 0}}, drained=[whole - 3])


@both_games
def test_a_characteristic_stops_at_0_and_owes_nothing(game):
    scene = has(drain(fight(game), "APP", 30)).when("adjust", who="Ada", app=2 * SCALE[game])
    scene.when("check", who="Ada", skill="APP").then(chance=[10])


@both_games
@pytest.mark.parametrize(("edition", "by"), [("classic", 2), (7, 10)])
@pytest.mark.parametrize("victim", [{"str": 12}, {"edition": 7, "str": 60}])
def test_a_drain_is_on_the_scale_of_the_sheet_that_has_it(game, edition, by, victim):
    scene = cast(fight(game, ada=victim, thing={"edition": edition, **spell({"drain": "STR", "by": by})}))
    scene.when("check", who="Ada", skill="STR").then(chance=[50])


def test_small_drains_on_the_finer_scale_add_up_in_the_classic_game():
    scene = fight(thing={"edition": 7, **fangs(on_hit=[{"drain": "STR", "by": 4}])})
    for _ in range(5):
        end(strike(scene))
    assert score(scene, "STR") == "6/10"


def test_a_drain_outlasts_a_swap_of_game_and_back():
    scene = apply(fight("seventh"), {"drain": "STR", "by": 7})
    swap(scene, "percentile").when("check", who="Ada", skill="STR").then(chance=[40])
    verified(swap(scene, "seventh").when("check", who="Ada", skill="STR").then(chance=[43]))


@both_games
def test_hit_points_follow_con_and_the_wounds_stay(game):
    scene = drain(hurt(fight(game, ada={"hp": None, "con": 14, "siz": 14}), 2), "CON", 4)
    assert (scene["Ada"]["hp"], scene["Ada"]["max_hp"]) == (10, 12)


@both_games
def test_dodge_and_the_turn_order_follow_dex(game):
    scene = end(drain(fight(game), "DEX", 6))
    assert scene.view()["order"] == ["Thing", "Bo", "Ada"]
    scene.when("check", who="Ada", skill="Dodge").then(chance=[{"percentile": 20, "seventh": 25}[game]])


@both_games
def test_magic_points_follow_pow_and_sanity_does_not(game):
    scene = drain(fight(game), "POW", 3).then(mp={"Ada": 7}, san={"Ada": 50})
    scene.when("edit", who="Ada", sheet={"pow": 16}).then(mp={"Ada": 13}, san={"Ada": 50})


@both_games
def test_the_damage_bonus_follows_str(game):
    scene = fight(game, ada={"str": 13, "siz": 13, **FIST})
    strike(drain(scene, "STR", 1), "Ada", "Thing", bonus=4).then(damage=[7])
    strike(end(drain(scene, "STR", 1)), "Ada", "Thing").then(damage=[3])


@both_games
def test_a_drain_never_raises_a_sheets_own_db_nor_a_gain_lowers_it(game):
    scene = fight(game, ada={"str": 21, "siz": 20, "db": "none", **FIST})
    strike(drain(scene, "STR", 1), "Ada", "Thing").then(damage=[3])
    scene = fight(game, ada={"str": 12, "siz": 12, "db": "+10", **FIST})
    strike(scene.when("adjust", who="Ada", str=SCALE[game]), "Ada", "Thing").then(damage=[13])


@pytest.mark.parametrize(("build", "change", "now"), [(0, -5, 0), (9, -5, 2), (9, 90, 9), (0, 90, 4)])
def test_a_sheets_own_build_moves_only_the_way_that_str_does(build, change, now):
    scene = fight("seventh", ada={"str": 21, "siz": 20, "build": build}).when("adjust", who="Ada", str=change)
    (panel,) = [each for each in scene["Ada"]["panels"]["seventh"] if each["kind"] == "scores"]
    assert [*map(tuple, panel["scores"])] == [("Build", now)]


@both_games
def test_a_sheets_own_db_stands_until_a_drain_leaves_the_band(game):
    scene = fight(game, ada={"str": 17, "siz": 17, "db": "+10", **FIST})
    strike(drain(scene, "STR", 1), "Ada", "Thing").then(damage=[13])
    strike(end(drain(scene, "SIZ", 1)), "Ada", "Thing", bonus=4).then(damage=[7])
    strike(end(scene.when("adjust", who="Ada", str=SCALE[game])), "Ada", "Thing").then(damage=[13])


@both_games
@pytest.mark.parametrize(
    ("name", "conditions"),
    [
        ("CON", ["dead"]),
        ("EDU", []),
        ("SIZ", []),
        *((each, ["incapacitated"]) for each in ("STR", "DEX", "INT", "POW")),
    ],
)
def test_what_comes_of_a_score_of_0(game, name, conditions):
    scene = has(drain(fight(game, ada={name.lower(): 10}), name, 9))
    has(drain(scene, name, 1), *conditions)


def test_a_sheet_that_gives_a_0_is_not_laid_low_by_a_drain_of_something_else():
    has(drain(fight(ada={"con": 0, "int": 0}), "STR", 1))


@both_games
def test_one_is_incapacitated_until_every_empty_score_has_a_point_back(game):
    scene = drain(drain(fight(game), "STR", 10), "INT", 10)
    assert "incapacitated" in refusal(scene, "strike", who="Ada", target="Thing")
    has(scene.when("adjust", who="Ada", str=1), "incapacitated")
    has(scene.when("adjust", who="Ada", int=1))


@both_games
def test_points_given_back_do_not_raise_the_dead_but_the_keeper_can(game):
    scene = has(drain(fight(game), "CON", 10).when("adjust", who="Ada", con=5), "dead")
    has(scene.when("adjust", who="Ada", remove=["dead"]))


@both_games
def test_the_keeper_can_give_con_back_and_raise_the_dead_in_one_step(game):
    has(drain(fight(game), "CON", 10).when("adjust", who="Ada", con=5, remove=["dead"]))


@both_games
@pytest.mark.parametrize("name", NAMES)
def test_adjust_gives_a_characteristic_back(game, name):
    scene = fight(game)
    before = scene["Ada"]
    assert drain(scene, name, 3).when("adjust", who="Ada", **{name.lower(): 3 * SCALE[game]})["Ada"] == before


@both_games
def test_adjust_takes_luck_and_ward_for_several_and_by_dice(game):
    scene = fight(game).when("adjust", who=["Ada", "Bo"], luck=-5, ward="1d6", dice={"adjust": [2, 6]})
    scene.then(luck={"Ada": 45, "Bo": 45}, ward={"Ada": 2, "Bo": 6})
    scene.when("adjust", who="Ada", ward=-9).then(ward={"Ada": 0})


@pytest.mark.parametrize(("game", "conditions"), [("percentile", ["unconscious"]), ("seventh", [])])
def test_in_the_classic_game_losing_the_last_magic_point_means_unconscious(game, conditions):
    scene = has(apply(fight(game), {"drain": "mp", "by": 9}))
    has(apply(scene, {"drain": "mp", "by": 5}), *conditions)
    has(scene.when("adjust", who="Ada", mp=1))


def test_a_leech_drains_its_victim_and_heals_itself():
    thing = fangs(on_hit=[{"drain": "CON", "by": 10}, {"heal": 4, "to": "who"}])
    verified(has(strike(hurt(fight(thing=thing), 9, "Thing")), "dead").then(hp={"Thing": 35}))


def test_a_drain_is_still_there_when_the_rule_has_been_off():
    scene = switch(drain(fight(), "STR", 10), off=["powers"])
    assert score(has(switch(scene, on=["powers"]), "incapacitated"), "STR") == "0/10"
