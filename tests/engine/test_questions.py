import pytest

from affray.log.history import History
from affray.testing import given
from tests.engine.people import ADA, BO, THUG

CLUBBED = {"attack": [10], "location": [2], "damage": [4]}


@pytest.fixture
def asked():
    """Ada is about to be clubbed, and entry 2 asks what she does."""
    return given(ADA, BO, THUG, live=True).when("strike", who="Thug", target="Ada", dice=CLUBBED)


def test_a_player_who_is_hit_is_asked_and_sees_each_chance(asked):
    question = asked.view(keeper=False)["question"]
    assert [(choice["value"], choice.get("chance")) for choice in question["choices"]] == [
        ("parry", 60),
        ("dodge", 40),
        ("none", None),
    ]
    assert asked["Ada"]["hp"] == 14
    asked.when("answer", player="Ada", question=question["id"], value="None").then(hp={"Ada": 10})
    assert "question" not in asked.view()


def test_the_dice_rolled_before_a_question_stand():
    scene = given(ADA, THUG, live=True).when("strike", who="Thug", target="Ada", modifier=99, force=True)
    (first,) = scene.history.entry(2).rolls
    assert scene.when("answer", question=2, value="none").events("strike")[0]["roll"] == first.shown


def test_an_open_question_survives_a_restart(asked):
    asked.history = History(asked.history.lines)
    asked.when("answer", question=2, value="none").then(damage=[4])


def test_only_its_own_player_or_the_keeper_answers_and_only_once(asked):
    assert "not yours" in asked.refuses("answer", player="Bo", question=2, value="none")
    assert "choose from 'parry'" in asked.refuses("answer", question=2, value="flee")
    asked.when("answer", question=2, value="none")
    assert "not open" in asked.refuses("answer", question=2, value="none")


def test_players_changes_wait_but_their_rolls_do_not(asked):
    assert "answered first" in asked.refuses("next", player="Ada")
    assert asked.when("roll", player="Bo", expression="1d6").view()["question"]["id"] == 2


def test_the_keeper_cancels_a_question_on_record(asked):
    assert asked.when("cancel").events()[0]["type"] == "question_cancelled"
    assert "question" not in asked.view()
    assert asked["Ada"]["hp"] == 14


@pytest.mark.parametrize(
    "step",
    [
        {"do": "next"},
        {"do": "adjust", "who": "Bo", "hp": -1},
        {"do": "strike", "who": "Bo", "target": "Thug", "force": True},
        {"do": "strike", "who": "Thug", "target": "Bo", "dice": {"attack": [10]}},
    ],
)
def test_nothing_else_that_the_keeper_does_cancels_it(asked, step):
    assert "answer the open question first, or cancel it: Ada is about" in asked.refuses(**step)
    asked.when("answer", question=2, value="none").then(hp={"Ada": 10})


def test_a_player_cancels_only_their_own_action_and_only_before_its_first_die():
    scene = given({**ADA, "real_dice": "all"}, BO, THUG, live=True).when(
        "check", player="Ada", skill="Listen"
    )
    assert scene.view(keeper=False)["question"]["own"]
    assert "only the Keeper" in scene.refuses("cancel", player="Bo")
    assert "question" not in scene.when("cancel", player="Ada").view()
    assert "only the Keeper" in scene.when("check", who="Ada", skill="Listen").refuses("cancel", player="Ada")
    scene.when("cancel").when("fire", player="Ada", target="Thug")
    scene.when("answer", player="Ada", question=scene.history.seq, value=30)
    assert "only the Keeper" in scene.refuses("cancel", player="Ada")


def test_the_defender_is_told_the_weapon_and_what_a_dodge_costs(asked):
    question = asked.view(keeper=False)["question"]
    assert question["text"] == "Ada is about to be hit by Thug, with Club."
    assert [each.get("detail") for each in question["choices"]] == [
        None,
        "costs your attack this round",
        None,
    ]


def test_a_masked_attackers_weapon_is_not_named():
    scene = given(ADA, {**THUG, "shown_as": "a shape"}, live=True)
    scene.when("strike", who="Thug", target="Ada", dice=CLUBBED)
    assert scene.view(keeper=False)["question"]["text"] == "Ada is about to be hit by a shape."


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ({"do": "fire", "target": "Thug", "yards": 20}, "1d100 for the attack on Thug with Colt, against 25"),
        ({"do": "check", "skill": "Listen"}, "1d100 for Listen, against 25"),
        ({"do": "first_aid"}, "1d100 for First Aid, against 30"),
        ({"do": "sanity", "loss": "0/1"}, "1d100 for Sanity, against 50"),
        ({"do": "roll", "expression": "2d6+1"}, "2d6+1 for the roll"),
    ],
)
def test_real_dice_are_asked_for_with_their_purpose_and_chance(step, text):
    scene = given({**ADA, "real_dice": "all"}, THUG, live=True).when(**step, who="Ada")
    assert scene.view(keeper=False)["question"]["text"] == f"Ada: roll {text}."


def test_a_d10_that_shows_0_is_10():
    scene = given({**ADA, "real_dice": "all"}, THUG, live=True).when("fire", player="Ada", target="Thug")
    scene.when("answer", player="Ada", question=2, value=30)
    assert scene.view(keeper=False)["question"]["dice"]["readings"]["0"] == "[10]"
    scene.when("answer", player="Ada", question=3, value="0").when(
        "answer", player="Ada", question=4, value=0
    )
    assert scene.then(damage=[12]).events("location")[0]["location"] == "left leg"


def test_real_dice_are_asked_for_one_by_one_with_the_sum_as_typed():
    scene = given({**ADA, "real_dice": "all"}, THUG, live=True).when("fire", player="Ada", target="Thug")
    assert "shows 1 to 100" in scene.refuses("answer", player="Ada", question=2, value=101)
    scene.when("answer", player="Ada", question=2, value="30").when(
        "answer", player="Ada", question=3, value=2
    )
    assert scene.view(keeper=False)["question"]["dice"]["readings"]["5"] == "[5] + 2 = 7"
    scene.when("answer", player="Ada", question=4, value=5).then(chance=[50], damage=[7])


def test_real_percentile_dice_leave_the_others_to_the_server():
    scene = given({**ADA, "real_dice": "d100"}, THUG, live=True).when("fire", player="Ada", target="Thug")
    assert len(scene.when("answer", player="Ada", question=2, value="07").events("damage")) == 1
    assert scene.events("fire")[0]["roll"] == 7


def test_the_rest_can_be_left_to_the_server():
    scene = given({**ADA, "real_dice": "all"}, THUG, live=True).when(
        "fire", player="Ada", target="Thug", shots=2
    )
    assert len(scene.when("answer", player="Ada", question=2, value="rest").events("fire")) in (1, 2)
    assert "question" not in scene.view()


def test_the_question_of_a_secret_check_or_a_foe_tells_the_table_nothing():
    scene = given({**ADA, "real_dice": "all"}, {**THUG, "real_dice": "all"}, live=True)
    scene.when("check", who="Ada", skill="Listen", secret=True)
    assert (scene.view(keeper=False)["question"], scene.events(keeper=False)) == ({"id": 2}, [])
    assert scene.when("answer", question=2, value=5).events(keeper=False) == []
    scene.when("check", who="Thug", skill="Listen")
    assert (scene.view(keeper=False)["question"], scene.events(keeper=False)) == ({"id": 4}, [])
