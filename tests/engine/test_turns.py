import pytest

from affray.testing import given
from tests.engine.people import ADA, BO, THUG


def turns(scene, count):
    """Whose turn it is now, and after each of so many `next`s."""
    seen = [scene.view()["turn"]]
    seen += [scene.when("next").view()["turn"] for _ in range(count)]
    return seen


def test_turns_go_round_in_order():
    scene = given(THUG, ADA, BO)
    assert turns(scene, 3) == ["Ada", "Bo", "Thug", "Ada"]
    assert scene.view()["round"] == 2


def test_turns_skip_whoever_cannot_act():
    assert turns(given(ADA, BO, THUG).when("adjust", who="Bo", add=["away"]), 2) == ["Ada", "Thug", "Ada"]


def test_until_play_begins_the_quickest_newcomer_goes_first():
    assert given(THUG).when("join", sheet=ADA).view()["turn"] == "Ada"


def test_when_the_one_whose_turn_it_is_leaves_the_next_has_it():
    assert turns(given(ADA, BO, THUG).when("next").when("leave", who="Bo"), 2) == ["Thug", "Ada", "Thug"]


def test_when_the_last_of_a_round_leaves_the_next_round_begins():
    view = given(ADA, THUG).when("next").when("leave", who="Thug").view()
    assert (view["round"], view["turn"]) == (2, "Ada")


def test_a_newcomer_in_mid_round_costs_nobody_a_turn():
    scene = given(ADA, BO, THUG).when("next")
    scene.when("join", sheet={"name": "Quick", "dex": 18}).when("join", sheet={"name": "Slow", "dex": 3})
    assert turns(scene, 5) == ["Bo", "Quick", "Thug", "Slow", "Quick", "Ada"]


def test_a_held_turn_comes_later_in_that_round_only():
    scene = given(ADA, BO, THUG).when("hold", player="Ada", after="Bo")
    assert turns(scene, 4) == ["Bo", "Ada", "Thug", "Ada", "Bo"]


def test_nobody_holds_a_turn_that_they_have_had():
    assert "has had their turn" in given(ADA, BO).when("next").refuses("hold", who="Ada")


def test_the_keepers_order_stands_until_lifted():
    scene = given(ADA, BO, THUG).when("next").when("reorder", order=["Thug", "Bo"])
    assert turns(scene, 4) == ["Bo", "Thug", "Thug", "Bo", "Ada"]
    assert scene.when("reorder").when("end_round").view()["order"] == ["Ada", "Bo", "Thug"]


@pytest.mark.parametrize(
    ("steps", "played"),
    [
        ([{"do": "hold", "who": "Ada", "after": "Bo"}], ["Bo", "Ada", "Thug"]),
        ([{"do": "hold", "who": "Ada"}], ["Bo", "Thug", "Ada"]),
        ([{"do": "next"}, {"do": "reorder", "order": ["Thug", "Bo"]}], ["Ada", "Bo", "Thug"]),
    ],
)
def test_the_order_shown_is_the_order_played_with_those_who_have_had_their_turn(steps, played):
    scene = given(ADA, BO, THUG)
    for step in steps:
        scene.send(step)
    while (view := scene.view(keeper=False))["round"] == 1:
        assert (view["order"], view["acted"]) == (played, played[: played.index(view["turn"])])
        scene.when("next")
    assert (view["acted"], view["order"][0]) == ([], view["turn"])


def test_with_nobody_able_to_act_each_next_ends_one_round():
    scene = given(BO).when("adjust", who="Bo", add=["unconscious"]).when("next").when("next")
    assert scene.view()["round"] == 3
    assert "turn" not in scene.view()


def test_one_who_wakes_while_nobody_has_the_turn_gets_it():
    scene = given(BO).when("adjust", who="Bo", add=["away"]).when("next")
    view = scene.when("adjust", who="Bo", remove=["away"]).view()
    assert (view["round"], view["turn"]) == (2, "Bo")


def test_a_timed_condition_ends_with_its_last_round():
    scene = given(BO).when("adjust", who="Bo", add=["blinded"], rounds=2)
    assert scene.when("end_round")["Bo"]["effects"] == [{"name": "blinded", "rule": "combat", "rounds": 1}]
    scene.when("end_round").then(conditions={"Bo": []})
    assert [event["type"] for event in scene.events() if "effect" in event] == ["effect_tick", "effect_ended"]
