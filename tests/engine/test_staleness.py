"""A command says how far its sender had seen, and is refused if play has overtaken it."""

import pytest

from affray.dice.sources import system_dice
from affray.errors import Refused
from affray.log.decide import Submission, decide
from affray.testing import given
from tests.engine.people import ADA, BO, THUG

FIRE = {"do": "fire", "target": "Thug"}
LISTEN = {"do": "check", "skill": "Listen"}


def fate(scene, step, seen, player="Ada"):
    sender = ("player", scene[player]["id"]) if player else ("keeper", "")
    try:
        decide(scene.history, scene.catalog, Submission("late", step, *sender, seen=seen), system_dice)
    except Refused as refusal:
        return refusal.code
    return "done"


@pytest.mark.parametrize("verb", ["next", "end_round", "undo", "redo"])
def test_a_command_that_play_has_overtaken_is_stale(verb):
    scene = given(ADA, THUG).when("next").when("next").when("undo")
    assert [fate(scene, {"do": verb}, seen, player=None) for seen in (3, 4)] == ["stale", "done"]


@pytest.mark.parametrize(
    "since",
    [
        [{"do": "end_round"}],
        [{"do": "hold", "who": "Ada", "after": "Bo"}, {"do": "next"}],
        [{"do": "fire", "who": "ada", "target": "Thug", "dice": {"attack": [99]}}],
        [{"do": "strike", "who": "Ada", "target": "Thug", "dice": {"attack": [99]}}],
    ],
    ids=["a later round", "a held turn", "the same shot", "another deed"],
)
def test_a_players_action_is_for_one_turn_and_is_made_once(since):
    scene = given(ADA, BO, THUG)
    for step in since:
        scene.send(step)
    assert (scene.view()["turn"], fate(scene, FIRE, seen=1)) == ("Ada", "stale")


def test_the_keepers_action_is_for_no_turn_but_is_not_made_after_the_player_has_made_it():
    scene, shot = given(ADA, BO, THUG).when("end_round"), {**FIRE, "who": "Ada"}
    assert fate(scene, shot, seen=1, player=None) == "done"
    scene.when(**FIRE, player="Ada", shots=1).when("next")
    assert [fate(scene, shot, seen, player=None) for seen in (2, 3)] == ["stale", "done"]


def test_other_news_does_not_spoil_it():
    scene = given(ADA, BO, THUG).when("note", text="Fog.").when("check", who="Ada", skill="Listen")
    scene.when("fire", who="Ada", target="Thug").when("undo").when("strike", who="Bo", target="Thug")
    assert fate(scene, FIRE, seen=1) == "done"


def test_a_check_is_for_no_turn_but_is_not_rolled_after_the_keeper_has_rolled_it():
    scene = given(ADA, BO).when("end_round").when("check", who="Ada", skill="Listen", secret=True)
    assert fate(scene, LISTEN, seen=1) == "done"
    scene.when("check", who=["Bo", "Ada"], skill="listen")
    assert [fate(scene, step, seen=1) for step in (LISTEN, {**LISTEN, "skill": "Hide"})] == ["stale", "done"]


def test_a_late_cancel_spares_the_next_question():
    scene = given({**ADA, "real_dice": "all"}, live=True).when(**LISTEN, who="Ada").when("note", text="Hm.")
    assert fate(scene, {"do": "cancel"}, seen=2, player=None) == "done"
    scene.when("cancel").when(**LISTEN, who="Ada")
    assert fate(scene, {"do": "cancel"}, seen=2, player=None) == "stale"
