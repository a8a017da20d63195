"""Sanity, first aid and morale in a simulation, and their switches."""

import pytest

from affray.errors import Invalid, Refused
from affray.testing import given
from tests.analysis.battles import HERO, POST, Watched, about, own, simulated

FIGHTER = {**HERO, "weapons": [own("Maul")]}
GHOUL = {**POST, "name": "Ghoul", "san_loss": "2/2"}
BOB = {"name": "Bob", "side": "investigators", "hp": 10, "dex": 2}
STRIKES = [["strike Maul"]]


def felled(scene, *names, damage="10"):
    return scene.when("hurt", targets=[*names], damage=damage)


def medic(name, skill, **more):
    return {**FIGHTER, "name": name, "skills": {"First Aid": skill}, **more}


def sanity_lost(scene, **tactics):
    result = simulated(scene, 1, **tactics)
    return [each.costs["Sanity lost"].value for each in result.combatants], result.costs["Sanity lost"].value


def test_each_investigator_rolls_sanity_once_for_each_kind_even_the_hidden():
    lurker = {**GHOUL, "name": "Lurker", "san_loss": "1/1", "hidden": True}
    scene = given({**HERO, "count": 2}, {**GHOUL, "count": 2}, lurker)
    assert sanity_lost(scene) == ([3, 3, 0, 0, 0], 6)
    assert sanity_lost(scene, sanity_on_sight=False) == ([0] * 5, 0)


def test_a_kind_that_has_been_rolled_for_is_not_rolled_for_again():
    scene = given(HERO, {**GHOUL, "count": 2}).when("sanity", who=["Hero"], of="Ghoul 1")
    assert not Watched(scene).of("Hero", "sanity")


def test_the_mean_sanity_lost_follows_from_the_roll():
    scene = given({**BOB, "san": 70}, {**GHOUL, "san_loss": "0/1", "weapons": [own("Claw", "100", 99)]})
    assert simulated(scene, 300).costs["Sanity lost"].value == about(0.3, 300)


@pytest.mark.parametrize("condition", ["temporarily insane", "permanently insane"])
def test_the_mad_lose_their_turns_but_still_defend(condition):
    brute = {**POST, "weapons": [own("Fist", "1", 99)]}
    scene = given({**HERO, "weapons": ["Rapier"]}, brute).when("adjust", who="Hero", add=[condition])
    battle = Watched(scene)
    assert (bool(battle.of("Hero", "strike")), bool(battle.of("Hero", "defense"))) == (False, True)
    assert Watched(scene, mad_lose_turns=False).deeds(rounds=1) == [["strike Rapier"]]


def test_going_indefinitely_insane_brings_a_bout_that_passes():
    rounds = Watched(given({**FIGHTER, "san": 10}, GHOUL)).deeds(rounds=16)
    assert (rounds[:5], rounds[15:]) == ([[]] * 5, STRIKES)


@pytest.mark.parametrize("rules", [None, ["seventh"]])
def test_the_best_at_first_aid_tends_the_first_of_the_dying_and_the_next_best_the_second(rules):
    helpers = medic("Fair", 60, dex=17), medic("Good", 90, dex=16), medic("Poor", 40, dex=18)
    scene = given(*helpers, {**BOB, "count": 2}, POST, rules=rules)
    for _ in range(2):
        felled(scene, "Bob 1", "Bob 2", damage="5")
    battle = Watched(scene)
    assert battle.deeds("Poor", 1) == STRIKES
    assert [battle.deeds(name, 1) for name in ("Fair", "Good")] == [[["tend Bob 2"]], [["tend Bob 1"]]]


@pytest.mark.parametrize(("damage", "expected"), [("12", [["tend Bob"]]), ("13", STRIKES)])
def test_nobody_tends_one_who_is_past_saving(damage, expected):
    assert Watched(felled(given(FIGHTER, BOB, POST), "Bob", damage=damage)).deeds(rounds=1) == expected


def test_a_helper_goes_to_the_patient():
    scene = felled(given({**FIGHTER, "at": 0}, {**BOB, "at": -9}, {**POST, "at": 2}), "Bob")
    assert Watched(scene).deeds(rounds=1) == [["walk to -7", "tend Bob"]]


@pytest.mark.parametrize(
    ("tactics", "helpers"),
    [({}, ["Hero"]), ({"first_aid": "nobody"}, []), ({"first_aid": "everyone"}, ["Hero", "Post"])],
)
def test_the_switch_says_who_gives_first_aid(tactics, helpers):
    scene = felled(given(HERO, BOB, POST, {**BOB, "name": "Thug", "side": "posts"}), "Bob", "Thug")
    battle = Watched(scene, **tactics)
    assert [name for name in ("Hero", "Post") if battle.of(name, "first_aid")] == helpers


def test_a_party_that_has_won_goes_on_tending_in_rounds_that_are_not_counted():
    scene = felled(given(medic("Hero", 50), BOB, POST).when("adjust", who="Post", add=["dead"]), "Bob")
    result = simulated(scene, 300)
    # There is time for two tries.
    assert result.loses_investigator == about(0.25, 300)
    assert (result.wins["investigators"], result.rounds.value) == (1, 1)


def band(side, lost, **more):
    """Four on a side, of whom some are lost, against one who cannot be beaten."""
    foe = POST if side == "investigators" else HERO
    scene = given({**POST, "name": "Man", "side": side, "count": 4, **more}, foe)
    for number, condition in enumerate(lost, 1):
        scene.when("adjust", who=f"Man {number}", add=[condition])
    return scene


def fled(scene, **tactics):
    return [each.fled.value for each in simulated(scene, 1, **tactics).combatants if "Man" in each.name]


@pytest.mark.parametrize(
    ("side", "switch", "other"),
    [("cult", "foes_flee_at", "party_flees_at"), ("investigators", "party_flees_at", "foes_flee_at")],
)
def test_a_side_flees_once_its_share_is_down_or_gone(side, switch, other):
    scene = band(side, ["dead", "away"])
    assert fled(scene, **{switch: 50}) == [0, 1, 1, 1]
    assert fled(scene, **{switch: 51}) == fled(scene, **{other: 1}) == fled(scene) == [0, 1, 0, 0]


def test_those_who_flee_lose_the_fight_and_are_not_down():
    result = simulated(band("cult", ["dead"]), foes_flee_at=25)
    assert (result.wins, result.rounds.value) == ({"investigators": 1, "cult": 0}, 1)
    assert [each.down.value for each in result.combatants] == [0, 1, 0, 0, 0]


def test_the_unfeeling_never_flee_and_the_held_cannot():
    assert fled(band("cult", ["dead"], unfeeling=True), foes_flee_at=25) == [0] * 4
    assert fled(band("cult", ["dead", "held"]), foes_flee_at=25) == [0, 0, 1, 1]


def test_the_result_lists_every_switch_with_its_default():
    assert simulated(band("cult", []), 1, back_off=True).tactics == {
        "allies": [],
        "apart": [],
        "first_aid": "investigators",
        "powers": "foes",
        "sanity_on_sight": True,
        "mad_lose_turns": True,
        "foes_flee_at": None,
        "party_flees_at": None,
        "back_off": True,
    }


@pytest.mark.parametrize(
    ("switch", "value", "rule"),
    [
        ("powers", "nobody", "powers"),
        ("sanity_on_sight", False, "madness"),
        ("foes_flee_at", 50, "gear"),
        ("back_off", True, "distance"),
    ],
)
def test_a_switch_needs_its_rule(switch, value, rule):
    with pytest.raises(Refused, match=f"the tactic {switch} needs the rule {rule}, which is off"):
        simulated(given(HERO, POST, rules=["percentile"]), **{switch: value})


@pytest.mark.parametrize(
    "tactics",
    [{"foes_flee_at": 0}, {"party_flees_at": 101}, {"powers": "some"}, {"back_off": 3}, {"rout": 1}],
)
def test_a_bad_switch_is_named(tactics):
    with pytest.raises(Invalid, match=f"^tactics: .*{next(iter(tactics))}"):
        simulated(given(HERO, POST), **tactics)
