"""Ada has 20 hit points, 12 magic points, and a CON of 50 in the 7th edition: extreme at 10."""

import pytest

from affray.testing import Scene, given
from tests.plugins.duel import dice, field, switch

ADA = {"name": "Ada", "side": "investigators", "edition": "classic", "hp": 20, "con": 10, "pow": 12}
BO = {**ADA, "name": "Bo"}
CONDITIONS = [
    {"name": "bleeding", "each_round": [{"damage": 1}]},
    {"name": "poisoned", "on_end": [{"drain": "STR", "by": 1}, {"add": "queasy", "rounds": 3}]},
]
EXTREME, REGULAR, FAIL = 10, 50, 90


@pytest.fixture(params=["percentile", "seventh"])
def game(request):
    return request.param


def party(game, on=("gear", "powers", "madness", "firearms", "ammo"), **ada):
    tables = {"conditions": CONDITIONS} if "powers" in on else {}
    return given({**ADA, **ada}, BO, rules=[game, *on], tables=tables)


def down_to(hp, game, **setup):
    """By scratches, none of which is a major wound."""
    scene = party(game, **setup)
    for _ in range(20 - hp):
        scene.when("hurt", targets=["Ada"], damage="1")
    return scene


def wounded(hp):
    scene = party("seventh").when("hurt", targets=["Ada"], damage=str(20 - hp), dice=dice(shock=1))
    return scene.when("adjust", who="Ada", remove=["prone"]).then(conditions={"Ada": ["major wound"]})


def rest(scene, days, care=False, who=(), **shown):
    return scene.when("rest", days=days, care=care, who=[*who], dice=dice(**shown))


def befall(scene, *outcomes):
    return scene.when("apply", targets=["Ada"], then=[*outcomes])


def test_magic_points_return_to_everyone_or_to_those_named(game):
    scene = party(game).when("adjust", who=["Ada", "Bo"], mp=-9)
    rest(scene, 1, who=["Bo"]).then(mp={"Ada": 3, "Bo": 12})
    rest(scene, 1).then(mp={"Ada": 12, "Bo": 12})


def test_a_rest_is_refused_while_one_of_those_resting_is_dying(game):
    scene = down_to(10, game).when("hurt", targets=["Ada"], damage="10")
    assert "dying" in scene["Ada"]["conditions"]
    assert "Ada" in scene.refuses("rest", days=1)
    assert "Ada" in scene.refuses("rest", days=1, who=["Bo", "Ada"])
    assert "dying" in rest(scene, 1, who=["Bo"])["Ada"]["conditions"]


def test_timed_conditions_and_effects_end_with_no_more_ticks(game):
    scene = party(game, each_round=[{"damage": 1}])
    scene.when("adjust", who=["Ada", "Bo"], add=["bleeding", "burning", "stunned"], rounds=5)
    rest(scene.when("adjust", who="Ada", add=["cursed"]), 1, who=["Ada"])
    assert scene.then(hp={"Ada": 20}, conditions={"Ada": ["cursed"]}).events("damage") == []
    assert (scene["Ada"]["effects"], len(scene["Bo"]["effects"])) == ([], 3)


def test_a_slow_poison_runs_its_course_in_a_rest(game):
    scene = rest(befall(party(game), {"add": "poisoned", "rounds": 50}), 1)
    assert field(scene, "drain", "score") == ["STR"]


def test_a_few_rounds_condition_that_a_slow_poison_brings_does_not_outlast_a_weeks_rest(game):
    rest(befall(party(game), {"add": "poisoned", "rounds": 50}), 7).then(conditions={"Ada": []})


def test_a_dose_of_pepper_spray_is_gone_after_a_rest():
    scene = given(ADA, {**BO, "weapons": [{"name": "Can", "spray": "military"}]})
    scene.when("spray", who="Bo", target="Ada", dice=dice(attack=19))
    assert scene["Ada"]["effects"]
    rest(scene, 1).then(conditions={"Ada": []})
    assert (scene["Ada"]["effects"], scene["Ada"]["subdual"]) == ([], 0)


def test_the_unconscious_wake(game):
    rest(party(game).when("adjust", who="Ada", add=["unconscious"]), 1).then(conditions={"Ada": []})


def test_whoever_passed_out_from_shock_wakes(game):
    scene = party(game).when("hurt", targets=["Ada"], damage="10", dice=dice(shock=FAIL))
    assert "unconscious" in scene["Ada"]["conditions"]
    assert "unconscious" not in rest(scene, 1)["Ada"]["conditions"]


def test_whoever_ran_out_of_magic_points_wakes():
    scene = befall(party("percentile"), {"drain": "mp", "by": 12}).then(conditions={"Ada": ["unconscious"]})
    rest(scene, 1).then(mp={"Ada": 12}, conditions={"Ada": []})


def test_in_the_classic_game_nobody_wakes_until_they_have_three_hit_points():
    scene = rest(down_to(1, "percentile"), 7, heal=1).then(hp={"Ada": 2}, conditions={"Ada": ["unconscious"]})
    rest(scene, 7, heal=1).then(hp={"Ada": 3}, conditions={"Ada": []})


def test_in_the_7th_edition_a_day_wakes_one_who_is_at_0_with_no_major_wound():
    scene = down_to(0, "seventh").then(conditions={"Ada": ["unconscious"]})
    rest(scene, 1).then(hp={"Ada": 1}, conditions={"Ada": []})


def test_the_dead_regain_nothing(game):
    scene = party(game).when("adjust", who="Ada", hp=-5, mp=-5, add=["dead"])
    rest(scene, 30).then(hp={"Ada": 15}, mp={"Ada": 7}, conditions={"Ada": ["dead"]})


def test_drains_stay_and_magic_points_return_only_to_what_pow_is_left(game):
    scene = befall(party(game), {"drain": "POW", "by": {"percentile": 2, "seventh": 10}[game]})
    rest(scene.when("adjust", who="Ada", mp=-5), 30).then(mp={"Ada": 10})
    scene.when("check", who="Ada", skill="POW", times=5).then(chance=[50])


@pytest.mark.parametrize(("loss", "insanity"), [(12, "indefinitely insane"), (60, "permanently insane")])
def test_a_bout_ends_but_lasting_insanity_and_lost_sanity_stay(game, loss, insanity):
    scene = party(game).when("sanity", who="Ada", loss="5/5", dice=dice(idea=1))
    scene.when("sanity", who="Ada", loss=f"{loss - 5}/{loss - 5}")
    rest(scene, 30).then(san={"Ada": 60 - loss}, conditions={"Ada": [insanity]})


@pytest.mark.parametrize(
    ("days", "care", "heal", "hp"),
    [
        (6, True, [], 5),
        (7, False, [3], 8),
        (20, False, [1, 2], 8),
        (7, True, [6], 11),
        (21, True, [6] * 3, 20),
    ],
)
def test_in_the_classic_game_each_full_week_heals_1d3_or_2d3_with_care(days, care, heal, hp):
    rest(down_to(5, "percentile"), days, care, **({"heal": heal} if heal else {})).then(hp={"Ada": hp})


def test_without_care_a_week_cannot_heal_four():
    assert "1d3" in down_to(5, "percentile").refuses("rest", days=7, dice=dice(heal=4))


@pytest.mark.parametrize(
    ("days", "care", "hp"), [(1, False, 6), (9, False, 14), (9, True, 14), (99, False, 20)]
)
def test_in_the_7th_edition_a_day_heals_one(days, care, hp):
    rest(down_to(5, "seventh"), days, care).then(hp={"Ada": hp})


@pytest.mark.parametrize(
    ("days", "shown", "hp", "left"),
    [
        (6, {}, 2, ["major wound"]),
        (7, {"recovery": FAIL}, 2, ["major wound"]),
        (13, {"recovery": REGULAR, "heal": 3}, 5, ["major wound"]),
        (14, {"recovery": [EXTREME + 1, REGULAR], "heal": [3, 2]}, 7, ["major wound"]),
        (7, {"recovery": EXTREME, "heal": 5}, 7, []),
        (7, {"recovery": 1, "heal": 6}, 8, []),
        # The days after the wound has ended heal one each.
        (10, {"recovery": EXTREME, "heal": 2}, 7, []),
    ],
)
def test_a_major_wound_heals_by_a_con_roll_each_week_instead(days, shown, hp, left):
    rest(wounded(2), days, **shown).then(hp={"Ada": hp}, conditions={"Ada": left})


@pytest.mark.parametrize(("heal", "left"), [(1, ["major wound"]), (2, [])])
def test_a_major_wound_ends_at_half_the_hit_points(heal, left):
    rest(wounded(8), 7, recovery=REGULAR, heal=heal).then(hp={"Ada": 8 + heal}, conditions={"Ada": left})


@pytest.mark.parametrize("care", [False, True])
def test_care_is_a_bonus_die_on_that_roll(care):
    scene = wounded(2).when("edit", who="Ada", real_dice="d100")
    live = Scene(scene.catalog, live=True)
    live.history = scene.history
    assert ("Give the lowest" in rest(live, 7, care).view()["question"]["text"]) == care


def test_one_long_rest_heals_as_much_as_the_same_days_in_two():
    """The wound has left just half the hit points, so it ends at once."""
    assert rest(wounded(10), 6)["Ada"]["hp"] == rest(rest(wounded(10), 1), 5)["Ada"]["hp"] > 10


def test_whoever_has_rested_has_a_deed_again(game):
    scene = party(game, weapons=["Club"], on=["gear", "melee"])
    rest(scene.when("give", who="Ada", target="Bo", weapon="Club"), 1).when("flee", who="Ada")
    scene.then(conditions={"Ada": ["away"]})


def test_a_rest_is_the_keepers_and_needs_gear_but_neither_powers_nor_madness(game):
    scene = party(game, on=[]).when("adjust", who="Ada", mp=-3)
    assert "gear" in scene.refuses("rest", days=1)
    assert "Keeper" in switch(scene, on=["gear"]).refuses("rest", "Ada", days=1)
    rest(scene, 1).then(mp={"Ada": 12})


@pytest.mark.parametrize("resting", ["Ada", "Bo"])
def test_a_hold_ends_when_either_of_the_two_rests(game, resting):
    scene = party(game, weapons=[{"name": "Coil", "chance": 90, "holds": []}])
    scene.when("strike", who="Ada", target="Bo", dice=dice(attack=50)).then(conditions={"Bo": ["held"]})
    rest(scene, 1, who=[resting]).then(conditions={"Bo": []})


def test_short_rests_add_up_to_weeks():
    scene = rest(down_to(5, "percentile"), 5).then(hp={"Ada": 5})
    rest(rest(scene, 5, heal=2), 3).then(hp={"Ada": 7})
    rest(scene, 1, heal=3).then(hp={"Ada": 10})


def test_days_of_rest_in_good_health_are_not_saved_up():
    rest(rest(party("percentile"), 6).when("adjust", who="Ada", hp=-3), 6).then(hp={"Ada": 17})


def test_short_rests_add_up_to_a_week_with_a_major_wound():
    scene = rest(wounded(2), 5).then(hp={"Ada": 2})
    rest(scene, 5, recovery=EXTREME, heal=2).then(hp={"Ada": 2 + 2 + 3}, conditions={"Ada": []})
    rest(scene, 1).then(hp={"Ada": 8})
