"""Characteristics have a scale and a current score, and damage dice can count their most."""

import pytest
from msgspec.structs import replace

from affray.testing import given
from affray_plugins.combat.api import Character
from examples import duellist
from tests.plugins.duel import ARM, COLT, HIT, IMPALE, chance_of, duel, fire, strike, switch

SEVENTH = {"name": "Ada", "edition": 7, "pow": 63, "dex": 74, "con": 65}


def test_a_sheet_is_read_on_the_games_scale_and_keeps_its_figures():
    scene = given(SEVENTH)
    assert [scene["Ada"][key] for key in ("san", "mp", "max_hp")] == [63, 12, 12]
    assert (chance_of(scene, "DEX"), chance_of(scene, "STR"), scene["Ada"]["sheet"]["dex"]) == (70, 50, 74)


@pytest.mark.parametrize(("typed", "san"), [("7", 12), (7, 12), ("Classic", 60)])
def test_an_edition_is_read_as_it_is_typed(typed, san):
    assert given({"name": "Ada", "edition": typed, "pow": 12})["Ada"]["san"] == san


def test_a_sheet_joins_on_the_scale_of_the_game_and_a_swap_loses_nothing():
    scene = given(
        {"name": "Ada", "pow": 60, "con": 63}, {"name": "Bo", "edition": "classic"}, adding=[duellist]
    )
    before = scene["Ada"]
    assert (before["san"], before["max_hp"], before["sheet"]["edition"]) == (60, 15, 7)
    assert scene["Bo"]["sheet"]["edition"] == "classic"
    assert switch(scene, on=["percentile"])["Ada"]["max_hp"] == 11
    switch(scene, on=["duellist"])
    assert [scene["Ada"][key] for key in ("sheet", "hp", "san")] == [
        before[key] for key in ("sheet", "hp", "san")
    ]


def test_all_that_follows_from_a_score_follows_it_as_it_stands(rule):
    sap = "@react\ndef f(fight, event: Harmed):\n for name in ('str', 'CON', 'POW'): shift_score(fight, event.target, name, -4)"  # noqa: E501
    scene = duel(ada={"str": 15, "con": 12}, adding=[rule(sap)]).when("hurt", targets="Ada", damage=0)
    assert (chance_of(scene, "STR"), scene["Ada"]["sheet"]["str"]) == (55, 15)
    assert [scene["Ada"][key] for key in ("max_hp", "mp", "san")] == [9, 6, 50]
    assert "bonus" not in strike(scene, attack=HIT).events("damage_roll")[0]
    for _ in range(3):
        scene.when("hurt", targets="Ada", damage=0)
    assert chance_of(scene, "CON") == 1
    assert chance_of(scene.when("edit", who="Ada", sheet={"shifts": None}), "STR") == 75


def test_a_shift_of_no_characteristic_is_refused():
    refusal = duel().refuses("edit", who="Ada", sheet={"shifts": {"STRR": 1}})
    assert "unknown characteristic in shifts 'STRR'; did you mean 'STR'?" in refusal


@pytest.mark.parametrize(
    ("db", "resists", "attack", "rolls", "damage"),
    [
        ("1d4", {}, HIT, {}, 12),
        ("-1d4", {}, HIT, {}, 7),
        ("1d4", {}, IMPALE, {"damage": 3}, 17),
        ("1d4", {"melee": "minimum"}, HIT, {}, 4),
    ],
)
def test_dice_can_count_their_most(rule, db, resists, attack, rolls, damage):
    full = rule("@terms\ndef f(quantity: FullDice): yield Add(1, 'fury')")
    sword = {"name": "Sword", "chance": 50, "damage": "1d6+2+db", "impales": True}
    scene = duel(sword, ada={"db": db}, thug={"resists": resists}, adding=[full])
    strike(scene, attack=attack, location=ARM, **rolls).then(damage=[damage])


def test_dice_at_their_most_do_not_tell_what_the_target_resists(rule):
    full = rule("@terms\ndef f(quantity: FullDice): yield Add(1, 'fury')")
    scenes = [
        duel(COLT, thug={"resists": resists}, adding=[full]) for resists in ({}, {"firearms": "minimum"})
    ]
    plain, resisted = (fire(each, attack=HIT, location=ARM).events(keeper=False) for each in scenes)
    assert plain == resisted


def test_a_copy_of_a_character_has_the_same_scores():
    (ada,) = given({**SEVENTH, "shifts": {"DEX": -10}}).history.state.combatants.values()
    copy = replace(ada.read(Character), hp=3)
    assert (copy.pow, copy.dex) == (12, 12)


def test_a_swap_of_game_kills_nobody_outright():
    scene = given({"name": "Bear", "con": 16, "siz": 24}).when("hurt", targets="Bear", damage=19)
    switch(scene, on=["d20"]).then(hp={"Bear": -10}, conditions={"Bear": ["dying", "unconscious"]})
    switch(scene, on=["percentile"]).then(hp={"Bear": 1}, conditions={"Bear": ["unconscious"]})
