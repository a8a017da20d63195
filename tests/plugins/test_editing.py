"""An edit changes what it says, and no figure besides."""

import pytest

from affray.resolve.parsing import find
from affray.views.forms import standing
from tests.plugins.duel import COLT, MISS, act, duel, fire, hurt, rearm, refused

PUMP = {"name": "Pump", "caliber": "12 gauge", "spare": 10}


def now(scene, who="Ada"):
    state = scene.history.state
    return standing(state, scene.catalog, find(state, who))


def restate(scene, **figures):
    return scene.when("edit", who="Ada", now=figures)


def test_the_figures_that_stand_are_those_after_play():
    scene = fire(duel(PUMP, ada={"hp": 12, "san": 60}), attack=MISS).when("adjust", who="Ada", hp=-2, san=-8)
    assert now(scene) == {
        "hp": 10,
        "san": 52,
        "mp": 10,
        "weapons": [{"name": "Pump", "ammo": [], "loaded": 4, "spare": 10}],
    }
    scene.when("reload", who="Ada", ammo="slug", force=True)
    assert now(scene)["weapons"] == [{"name": "Pump", "ammo": ["slug"], "loaded": 5, "spare": 9}]


def test_a_figure_can_be_set_to_what_the_sheet_began_with():
    scene = fire(duel({**PUMP, "loaded": 5}, ada={"san": 60}), attack=MISS).when("adjust", who="Ada", san=-8)
    restate(scene, san=60, weapons=[{"name": "pump", "loaded": 5, "ammo": ["slug"]}])
    assert (now(scene)["san"], now(scene)["weapons"][0]["loaded"]) == (60, 5)
    assert fire(scene, attack=30, force=True).events("hit")[0].get("balls") is None


def test_present_hit_points_leave_the_maximum_alone():
    scene = restate(hurt(duel(ada={"hp": 12}), 4, target="Ada"), hp=7).then(conditions={"Ada": []})
    assert (scene["Ada"]["hp"], scene["Ada"]["max_hp"]) == (7, 12)
    restate(scene, hp=-1).then(conditions={"Ada": ["dying", "unconscious"]})


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"hp": 11}, "over the maximum of 10"),
        ({"weapons": [{"name": "Colt", "loaded": 9}]}, "more than it holds, 8"),
        ({"weapons": [{"name": "Colt", "ammo": ["slug"]}]}, "no shotgun"),
        ({"weapons": [{"name": "Clot", "loaded": 1}]}, "did you mean 'Colt'"),
    ],
)
def test_a_figure_that_cannot_be_is_refused(figures, cause):
    assert cause in duel(COLT).refuses("edit", who="Ada", now=figures)


@pytest.mark.parametrize("power", [10, 18])
def test_an_edit_of_pow_leaves_sanity_where_it_is(power):
    scene = duel(ada={"pow": 14}).when("adjust", who="Ada", san=-3).when("edit", who="Ada", pow=power)
    assert (scene["Ada"]["san"], scene["Ada"]["mp"]) == (67, power)


def test_a_renamed_gun_keeps_its_rounds_its_load_and_its_place_in_the_hand():
    scene = duel(PUMP, "Dagger", ada={"hands": ["pump", "Dagger"]}).when("reload", who="Ada", ammo="slug")
    fire(scene.when("end_round"), attack=MISS)
    rearm(scene, "Dagger", {**PUMP, "name": "Betsy"})
    assert now(scene)["weapons"] == [{"name": "Betsy", "ammo": ["slug"], "loaded": 4, "spare": 10}]
    assert scene["Ada"]["sheet"]["hands"] == ["Betsy", "Dagger"]
    assert "rate of 1 a round" in refused(scene, "fire")


@pytest.mark.parametrize("change", [{"range": 20}, {"capacity": 12}, {"damage": "2d6"}])
def test_a_gun_that_is_renamed_and_changed_at_once_is_the_same_gun(change):
    scene = fire(duel(COLT, ada={"hands": ["Colt"]}), attack=MISS)
    rearm(scene, {**COLT, "name": "Betsy", **change})
    assert (now(scene)["weapons"][0]["loaded"], scene["Ada"]["sheet"]["hands"]) == (7, ["Betsy"])


def test_a_renamed_gun_stays_jammed_until_the_work_on_it_is_done():
    scene = fire(duel(COLT), attack=100).when("clear", who="Ada", force=True, dice={"jam": [2]})
    rearm(scene, {**COLT, "name": "Betsy"}).when("end_round")
    assert "Betsy is jammed" in refused(scene, "fire")
    assert "has cleared Betsy" in scene.when("end_round").story()


def test_a_renamed_can_is_no_fuller():
    can = {"name": "Can", "spray": "police", "capacity": 1}
    scene = rearm(act(duel(can), "spray", attack=1), {**can, "name": "Mace"}).when("end_round")
    assert "Mace is empty" in refused(scene, "spray")


def test_another_kind_of_gun_in_its_place_is_a_new_one_and_is_not_in_the_hand():
    scene = fire(duel(COLT, ada={"hands": ["Colt"]}), attack=MISS)
    rearm(scene, {**COLT, "name": "Tommy", "gun": "smg"})
    assert (now(scene)["weapons"][0]["loaded"], scene["Ada"]["sheet"]["hands"]) == (30, [])


def test_the_maximum_and_the_present_are_set_together_with_no_fall_between():
    scene = hurt(duel(ada={"hp": 30}, rules=["d20"], options={"d20.massive_damage": 0}), 20, target="Ada")
    scene.when("edit", who="Ada", sheet={"hp": 10}, now={"hp": 9}).then(hp={"Ada": 9}, conditions={"Ada": []})


def test_the_figures_that_follow_an_edit_are_told():
    story = duel().when("edit", who="Ada", con=4, pow=5).story()
    assert story == "Ada's sheet changes: con, pow. 10 -> 7 HP, 10 -> 5 MP."


@pytest.mark.parametrize("sheet", [{"weapons": [5]}, {"weapons": [], "hands": [5]}])
def test_a_malformed_edit_is_refused_before_any_rule_sees_it(sheet):
    assert "expected text" in duel(COLT).refuses("edit", who="Ada", sheet=sheet)
