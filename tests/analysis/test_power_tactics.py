"""When a simulated combatant uses a power, and on whom."""

import pytest

from affray.testing import given
from tests.analysis.battles import HERO, POST, Watched, deeds, own

# No location multiplies a blow at this, so a claw is worth its chance times its damage.
VICTIM = {**POST, "name": "Victim", "side": "investigators", "body": "other"}
BOLT = {"name": "Bolt", "then": [{"damage": 10}]}


def caster(*powers, claw=1, **more):
    """Its claw is worth `claw` hit points."""
    weapons = [own("Claw", str(2 * claw))]
    return {**HERO, "side": "cult", "pow": 10, "weapons": weapons, "powers": [*powers], **more}


def power(*then, **more):
    return {"name": "Spell", "then": [*then], **more}


@pytest.mark.parametrize(
    ("tactics", "users"),
    [({}, ["Post"]), ({"powers": "nobody"}, []), ({"powers": "everyone"}, ["Hero", "Post"])],
)
def test_the_switch_says_who_uses_powers(tactics, users):
    battle = Watched(given({**HERO, "powers": [BOLT]}, {**POST, "powers": [BOLT]}), **tactics)
    assert [name for name in ("Hero", "Post") if battle.of(name, "use")] == users


@pytest.mark.parametrize(
    ("outcome", "worth"),
    [
        ({"damage": 6}, 6),
        ({"drain": "STR", "by": 6}, 3),
        ({"sanity": "6/6"}, 3),
        ({"add": "stunned", "rounds": 2}, 8),
        ({"add": "stunned", "rounds": 9}, 12),
        ({"check": "POW", "against": 10, "failure": [{"damage": 12}]}, 6),
    ],
)
def test_a_power_is_used_if_it_is_worth_more_than_an_attack(outcome, worth):
    assert deeds(caster(power(outcome), claw=worth - 1), VICTIM, rounds=1) == [["use Spell"]]
    assert deeds(caster(power(outcome), claw=worth + 1), VICTIM, rounds=1) == [["strike Claw"]]


def test_a_power_falls_on_as_many_as_it_can_have_and_is_worth_them_all():
    battle = Watched(given(caster(power({"damage": 2}, targets=2), claw=3), {**VICTIM, "count": 3}))
    assert {len({each.name for each in use.targets}) for use in battle.of("Hero", "use")} == {2}


def test_what_rides_on_a_weapon_counts():
    sting = own("Sting", "1", on_hit=[{"damage": 10, "kind": "poison"}])
    assert deeds(caster(weapons=[own("Claw"), sting]), VICTIM, rounds=1)[0][0] == "strike Sting"


def test_the_last_magic_point_is_never_spent():
    spent = deeds(caster({**BOLT, "cost": {"mp": 5}}), VICTIM, rounds=2)
    assert spent == [["use Bolt"], ["strike Claw"]]


def test_a_power_that_takes_any_number_gets_half_of_what_is_left():
    blight = power({"damage": 10, "times": "spent"}, cost={"mp": "any"})
    battle = Watched(given(caster(blight, pow=16), VICTIM))
    assert [each.amount for each in battle.of("Hero", "cost")] == [8, 4, 2, 1]


@pytest.mark.parametrize(("lost", "healed"), [(9, []), (10, ["Friend"])])
def test_a_friend_at_half_hit_points_is_healed(lost, healed):
    friend = {**POST, "name": "Friend", "side": "cult", "hp": 20}
    scene = given(caster(power({"heal": 10}), dex=18), friend, VICTIM).when("adjust", who="Friend", hp=-lost)
    assert [use.targets[0].name for use in Watched(scene).of("Hero", "use", round=1)] == healed


def test_only_a_friend_with_no_ward_is_warded():
    friend = {**POST, "name": "Friend", "side": "cult"}
    battle = Watched(given(caster(power({"ward": 500}), ward=500), friend, VICTIM))
    assert [use.targets[0].name for use in battle.of("Hero", "use")] == ["Friend"]


def test_the_dominated_lose_their_turns():
    scene = given({**HERO, "weapons": [own("Maul")]}, POST)
    scene.when("apply", targets=["Hero"], then=[{"add": "dominated", "rounds": 2}])
    assert Watched(scene).deeds(rounds=3) == [[], [], ["strike Maul"]]


@pytest.mark.parametrize(
    ("outcome", "victim", "rules"),
    [
        ({"damage": 10, "kind": "fire"}, {"resists": {"fire": "immune"}}, None),
        ({"damage": 10, "armor": True}, {"natural_armor": 10}, None),
        ({"check": "POW", "against": "POW", "failure": [{"damage": 20}]}, {"pow": 20}, None),
        ({"check": "POW", "against": "POW", "failure": [{"damage": 20}]}, {}, ["d20", "powers"]),
        ({"drain": "luck", "by": 20}, {"luck": 0}, None),
    ],
    ids=["immune", "armored", "sure to resist", "no checks under d20", "nothing to drain"],
)
def test_a_power_that_can_do_nothing_to_the_target_is_not_used(outcome, victim, rules):
    sheet = caster(power(outcome), weapons=[own("Claw", "14", 20)])
    assert deeds(sheet, {**VICTIM, **victim}, rounds=1, rules=rules) == [["strike Claw"]]


def test_a_lone_monster_does_not_gaze_for_ever():
    gaze = power({"add": "paralyzed", "rounds": 1})
    assert Watched(given(caster(gaze), VICTIM)).of("Hero", "strike")


def test_a_paralyzing_touch_gives_way_to_the_bite_once_the_victim_is_paralyzed():
    touch = {"name": "Touch", "chance": 80, "on_hit": [{"add": "paralyzed", "rounds": 3}]}
    scene = given(caster(weapons=[touch, own("Bite")]), VICTIM, rules=["seventh", "powers"])
    assert "Bite" in {each.weapon for each in Watched(scene).of("Hero", "strike")}


def test_a_party_that_has_won_uses_a_healing_power_on_its_dying():
    healer = {**HERO, "powers": [power({"heal": 10})]}
    scene = given(healer, {**HERO, "name": "Bob", "hp": 10}, POST).when("adjust", who="Post", add=["dead"])
    scene.when("hurt", targets=["Bob"], damage="15")
    assert Watched(scene, powers="everyone").deeds(rounds=1) == [["use Spell"]]


def test_a_power_is_weighed_against_the_living_and_not_against_a_dead_one_of_their_kind():
    caster = {**POST, "powers": [{"name": "Sear", "then": [{"damage": "9"}]}]}
    scene = given({**HERO, "count": 2}, caster).when("adjust", who="Hero 1", hp=-100_000, add=["dead"])
    assert Watched(scene).deeds("Post", rounds=1) == [["use Sear"]]


def test_a_ward_does_not_hide_which_weapon_can_hurt():
    spawn = {**POST, "ward": "500", "resists": {"firearms": "immune"}}
    assert deeds({"weapons": [own("Gun", "3d6", range=20), own("Maul")]}, spawn, rounds=1) == [
        ["strike Maul"]
    ]


def test_a_sorcerer_whose_spells_cost_sanity_fights_on():
    sear = {"name": "Sear", "cost": {"san": "6"}, "then": [{"damage": "9"}]}
    battle = Watched(given(HERO, {**POST, "san": 20, "powers": [sear]}))
    assert battle.deeds("Post", rounds=6) == [["use Sear"]] * 6


def test_a_drain_of_magic_points_is_worth_using():
    sip = {"name": "Sip", "then": [{"drain": "MP", "by": "4"}]}
    assert Watched(given(HERO, {**POST, "powers": [sip]})).deeds("Post", rounds=1) == [["use Sip"]]
