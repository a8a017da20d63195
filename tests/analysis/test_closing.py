"""How simulated combatants move along the line."""

import pytest

from affray.testing import given
from tests.analysis.battles import COLT, HERO, POST, Watched, deeds, own, simulated

MAUL, GUN = own("Maul"), own("Gun", range=10)
PUMP = {"name": "Pump", "caliber": "12 gauge", "malfunction": 101}


def from_afar(yards, *weapons, rounds=3, foe=POST, **tactics):
    return deeds({"at": 0, "weapons": [*weapons]}, {**foe, "at": yards}, rounds=rounds, **tactics)


@pytest.mark.parametrize("rules", [None, ["seventh", "distance"], ["d20", "distance"]])
@pytest.mark.parametrize(
    ("yards", "expected"),
    [
        (2, [["strike Maul"]]),
        (10, [["walk to 8", "strike Maul"]]),
        (-10, [["walk to -8", "strike Maul"]]),
        (11, [["run to 9"], ["strike Maul"]]),
        (50, [["run to 40"], ["walk to 48", "strike Maul"]]),
    ],
)
def test_one_walks_into_reach_and_strikes_or_else_runs(rules, yards, expected):
    assert from_afar(yards, MAUL, rounds=len(expected), rules=rules) == expected


def test_a_shooter_stands_and_fires_while_the_foe_closes():
    assert from_afar(40, GUN, foe={**POST, "move": 2}, rounds=6) == [["fire Gun"]] * 6


def test_a_shooter_closes_only_to_get_in_range():
    assert from_afar(70, GUN, rounds=1) == [["walk to 8", "run to 30"]]
    assert from_afar(25, GUN) == [["walk to 8", "fire Gun"], ["walk to 15", "fire Gun"], ["fire Gun"]]


def test_a_shooter_with_nothing_left_closes_as_a_last_resort():
    gun = {**GUN, "damage": "3d6", "range": 20, "capacity": 1, "spare": 0}
    assert from_afar(20, gun, MAUL) == [["fire Gun"], ["run to 18"], ["strike Maul"]]


@pytest.mark.parametrize(
    ("yards", "chance", "expected"),
    [(20, 45, "fire Gun"), (20, 35, "run to 18"), (40, 45, "run to 38"), (60, 30, "fire Gun")],
)
def test_a_shot_is_weighed_against_a_blow_shared_over_the_rounds_that_it_takes(yards, chance, expected):
    """The blow's 80 is 40 after one run and 27 after two. A shot at twice its range is worth half."""
    gun, blob = own("Gun", chance=chance, range=20 if yards < 60 else 60), {**POST, "body": "other"}
    assert from_afar(yards, own("Maul", chance=80), gun, foe=blob, rounds=1) == [[expected]]


def test_whoever_has_no_place_is_in_reach_and_the_result_says_so():
    scene = given({**HERO, "weapons": [MAUL]}, {**POST, "at": 90})
    assert Watched(scene).deeds(rounds=1) == [["strike Maul"]]
    assert "These have no place, and so are in reach of everyone: Hero." in simulated(scene, 1).notes


def test_backing_off_uses_the_free_yards_before_the_shot():
    expected = [["walk to -8", "fire Gun"], ["walk to -16", "fire Gun"]]
    assert from_afar(20, {**GUN, "range": 100}, foe={**POST, "move": 2}, rounds=2, back_off=True) == expected


def test_nobody_backs_off_from_a_shooter_or_with_a_hand_weapon():
    assert from_afar(10, GUN, foe={**POST, "weapons": [GUN]}, rounds=1, back_off=True) == [["fire Gun"]]
    assert from_afar(2, MAUL, rounds=1, back_off=True) == [["strike Maul"]]


@pytest.mark.parametrize(
    "gun",
    [{**COLT, "gun": "rifle"}, {**PUMP, "action": "break_open"}, "Cross Bow"],
    ids=["bolt", "break-open", "crossbow"],
)
def test_a_shooter_does_not_charge_between_two_shots_of_a_slow_weapon(gun):
    hero = {**HERO, "at": 0, "weapons": [gun], "skills": {}}
    assert Watched(given(hero, {**POST, "at": 40, "move": 1})).deeds(types=["move"]) == [[]] * 4


def test_a_shooter_does_not_charge_while_a_jam_clears():
    assert not Watched(
        given({**HERO, "at": 0, "weapons": [{**COLT, "malfunction": 1}]}, {**POST, "at": 30, "move": 1})
    ).of("Hero", "move")


def test_nobody_backs_out_of_their_own_range():
    assert all("fire Pump" in each for each in from_afar(45, PUMP, back_off=True))


def test_nobody_backs_off_with_a_gun_that_has_run_dry():
    dry = {**COLT, "loaded": 0, "spare": 0}
    assert from_afar(2, dry, MAUL, rounds=1, back_off=True) == [["strike Maul"]]


def test_a_shooter_waits_for_a_foe_who_must_come():
    assert from_afar(60, PUMP, foe={**POST, "move": 1}, rounds=2) == [[], []]
