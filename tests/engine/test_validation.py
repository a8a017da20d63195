import json

import pytest

from affray.errors import Invalid
from affray.testing import given
from tests.engine.people import ADA, ARM_SHOT, THUG


def test_names_and_keys_match_whatever_their_case_and_separators():
    sheet = {
        "Name": "Mary Ann",
        "Natural-Armor": 1,
        "SKILLS": {"hand_gun": 61},
        "weapons": [{"NAME": "Colt", "Caliber": ".45acp", "action": "Semi Auto", "ammo": "Armor Piercing"}],
        "armor": "class-1a",
    }
    scene = given(sheet, THUG).send({"DO": "Fire", "Who": "mary-ann", "target": "THUG", "dice": ARM_SHOT})
    scene.then(chance=[61], damage=[3])
    assert scene["Mary Ann"]["sheet"]["armor"] == ["Class 1A"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (
            {"weapons": [{"name": "Gun", "caliber": ".45 APC"}]},
            "weapons: caliber: unknown caliber '.45 APC'; did you mean '.45 ACP'?",
        ),
        ({"armour": ["Class 1"]}, "unknown key 'armour'; did you mean 'armor'?"),
        ({"dex": "high"}, "dex: expected a whole number, got text"),
        ({"dex": 10**7}, "dex: expected a whole number up to 1000000"),
        ({"dex": 10**30}, "too large"),
        ({"dex": 1, "DEX": 2}, "'dex' and 'DEX' are the same key"),
        ({"db": "1D"}, "db: cannot read '1D' as dice"),
        ({"name": "x" * 81}, "name: expected text of length up to 80"),
        ({"name": "Ada\x1b[2J"}, "control character"),
        ({"name": " "}, "cannot be blank"),
        ({"count": 501}, "count: expected a whole number up to 500"),
        ({"notes": json.loads("[" * 33 + "]" * 33)}, "nested"),
    ],
)
def test_a_bad_sheet_gets_one_message_with_the_place_and_the_cause(sheet, message):
    with pytest.raises(Invalid) as error:
        given({"name": "Ada", **sheet})
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"do": "fier"}, "did you mean 'fire'?"),
        (
            {"do": "fire", "who": "Ada", "target": "Thog"},
            "target: unknown combatant 'Thog'; did you mean 'Thug'?",
        ),
        ({"do": "fire", "who": "Ada"}, "missing key `target`"),
        ({"do": "fire", "who": "Ada", "target": "Thug", "shot": 2}, "did you mean 'shots'?"),
        ({"do": "fire", "who": {"id": "x", "sheet": {"name": "X"}}, "target": "Thug"}, "name of a combatant"),
        ({"do": "end_round", "rounds": 1001}, "up to 1000"),
        ({"do": "open"}, "open already"),
        ({"do": 5}, 'needs "do"'),
    ],
)
def test_a_bad_step_changes_nothing(step, message):
    scene = given(ADA, THUG)
    before = scene.view()
    assert message in scene.refuses(**step)
    assert (scene.history.seq, scene.view()) == (1, before)


@pytest.mark.parametrize(
    "key", [{"dice": {"attack": [1]}}, {"modifier": 50}, {"defense": "none"}, {"force": True}]
)
def test_a_player_never_supplies_dice_or_modifiers(key):
    assert "only the Keeper" in given(ADA, THUG).refuses("fire", player="Ada", target="Thug", **key)


def test_a_player_acts_for_their_own_seat_on_their_own_turn():
    scene = given(ADA, {**THUG, "side": "Investigators"})
    assert "own seat" in scene.refuses("strike", player="Ada", who="Thug", target="Ada")
    assert "own seat" in scene.refuses("check", player="Ada", who=["Ada", "Thug"], skill="Listen")
    assert "not your turn" in scene.refuses("next", player="Thug")
    for step in ("undo", "end_round", "leave", "rules"):
        assert "only the Keeper" in scene.refuses(step, player="Ada")
    assert scene.when("check", player="Thug", skill="Listen").events("check")[0]["chance"] == 25
