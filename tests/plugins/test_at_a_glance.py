"""What a screen gets so that a turn can be read at a glance: totals, true damage, and marks on secrets."""

import pytest

from affray.api import Digest, Rule
from affray.testing import given
from affray.views.digests import digests_of
from affray.views.forms import offers
from affray.views.recap import recap
from affray_plugins.combat.api import Weapon

THUG = {"name": "Thug", "hp": 100}
SMG = {"name": "Thompson", "caliber": ".45 ACP", "gun": "smg", "action": "full_auto", "chance": 90}
SHOTGUN = {"name": "Shotgun", "caliber": "12 gauge", "chance": 90}


def ada(*weapons, **keys):
    return {"name": "Ada", "side": "investigators", "dex": 18, "hp": 100, "weapons": [*weapons], **keys}


def summed(scene, keeper=True):
    """Each digest's line, and the types of the events that are told beside it."""
    events = scene.events(keeper=keeper)
    digests = digests_of(events, scene.catalog)
    covered = {place for digest in digests for place in digest.covers}
    rest = [told for place, told in enumerate(events) if place not in covered and told["style"] != "working"]
    return [digest.line for digest in digests], [told["type"] for told in rest if told["line"]]


def buttons(scene):
    state = scene.history.state
    return {
        each["label"]: each for each in offers(state, scene.catalog, next(iter(state.combatants.values())))
    }


def test_a_burst_is_one_line_and_the_table_gets_no_total_of_a_closed_sheet():
    scene = given(ada(SMG), THUG, rules=["percentile", "firearms"])
    scene.when("fire", who="Ada", target="Thug", shots=3, dice={"attack": [50, 95, 40], "damage": [5, 7]})
    opening = "Ada fires 3 shots from Thompson at Thug: 2 hits"
    assert summed(scene) == ([f"{opening}, 16 damage. Thug: 100 -> 84 HP."], [])
    assert summed(scene, keeper=False) == ([f"{opening}. Thug is hurt."], [])


def test_a_foes_burst_does_not_name_the_gun():
    scene = given(ada(), {**THUG, "shown_as": "a figure", "weapons": [SMG]}, rules=["percentile", "firearms"])
    scene.when("fire", who="Thug", target="Ada", shots=2, force=True, dice={"attack": [95, 95]})
    assert summed(scene, keeper=False) == (["A figure opens fire at Ada: no hits."], [])


def test_shot_keeps_its_roll_and_sums_its_balls():
    scene = given(ada(SHOTGUN), THUG, rules=["percentile", "firearms"])
    scene.when(
        "fire", who="Ada", target="Thug", yards=5, dice={"attack": [50], "balls": [3], "damage": [1, 2, 3]}
    )
    assert summed(scene) == (["3 balls hit, 6 damage. Thug: 100 -> 94 HP."], ["fire"])


def test_volleys_are_one_line():
    scene = given(ada({**SMG, "chance": 40}), THUG, rules=["seventh"])
    scene.when("fire", who="Ada", target="Thug", shots=8, dice={"attack": [90, 90]})
    assert summed(scene)[0] == ["Ada opens fire with Thompson at Thug: no hits."]


def test_the_bullets_of_a_volley_are_not_told_beside_their_total():
    scene = given(ada({**SMG, "chance": 40}), THUG, rules=["seventh"])
    scene.when("fire", who="Ada", target="Thug", shots=4, dice={"attack": [30], "damage": [3, 5]})
    assert summed(scene) == (["2 hits, 12 damage. Thug: 100 -> 88 HP."], ["fire"])


def test_a_volley_that_jams_is_not_counted_as_fired():
    scene = given(ada({**SMG, "chance": 40}), THUG, rules=["seventh"])
    scene.when("fire", who="Ada", target="Thug", shots=12, dice={"attack": [90, 90, 100]})
    assert summed(scene) == (["Ada opens fire with Thompson at Thug: no hits."], ["fire", "malfunction"])


def test_one_dart_with_venom_is_told_as_it_is():
    dart = {"name": "Dart", "damage": "1d3", "range": 10, "chance": 90, "on_wound": [{"damage": "1d6"}]}
    scene = given(ada(dart), THUG).when("fire", who="Ada", target="Thug", dice={"attack": [50]})
    assert summed(scene)[0] == []


def test_two_attacks_in_one_entry_are_summed_apart():
    scene = given(ada(SMG), {**THUG, "weapons": [SMG]}, rules=["percentile", "firearms"])
    scene.when("fire", who="Ada", target="Thug", shots=2, dice={"attack": [95, 95]})
    first, dice = scene.events(), {"attack": [50, 95, 95], "damage": [5]}
    events = first + scene.when("fire", who="Thug", target="Ada", shots=3, force=True, dice=dice).events()
    assert [digest.line for digest in digests_of(events, scene.catalog)] == [
        "Ada fires 2 shots from Thompson at Thug: no hits.",
        "Thug fires 3 shots from Thompson at Ada: 1 hit, 7 damage. Ada: 100 -> 93 HP.",
    ]


def test_one_shot_is_told_as_it_is():
    scene = given(ada(SMG), THUG).when("fire", who="Ada", target="Thug", dice={"attack": [50]})
    assert summed(scene)[0] == []


@pytest.mark.parametrize(
    ("digests", "lines"),
    [(lambda events: [Digest("All of it.", [0])], ["All of it."]), (lambda events: [1 / 0], []), (list, [])],
)
def test_a_strangers_digest_is_used_unless_it_fails(digests, lines):
    class Summing:
        RULE = Rule(name="summing", summary="For tests.", digests=digests)

    assert summed(given(ada(), adding=[Summing()]).when("note", text="Rain."))[0] == lines


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        (SHOTGUN, "1d8 balls of 1d10"),
        ({**SMG, "ammo": ["wadcutter"], "mods": ["electro_thermal"]}, "(1d10+2) x 3"),
        ({"name": "Claw", "damage": "1d6+1+db"}, "1d6+1d4+1"),
        ({"name": "Rock", "damage": "1d4+db/2"}, "1d4 + 1/2 of 1d4"),
    ],
)
def test_a_button_and_the_dossier_give_the_true_damage(weapon, damage):
    scene = given(ada(weapon, str=15, siz=14))
    assert buttons(scene)[weapon["name"]]["detail"] == damage
    (rows,) = (each["rows"] for each in scene["Ada"]["panels"]["combat"] if each["label"] == "Weapons")
    assert damage in dict(rows)[weapon["name"]]


def test_a_jam_shows_on_the_button_and_in_the_dossier():
    scene = given(ada(SMG), THUG).when("fire", who="Ada", target="Thug", dice={"attack": [100]})
    assert buttons(scene)["Thompson"]["detail"] == "1d10+2, jammed"
    assert {"kind": "badges", "label": "Jammed", "items": ["Thompson"]} in scene["Ada"]["panels"]["combat"]


def test_unarmed_attacks_fold_away_but_for_the_fists_and_those_with_a_skill():
    offered = buttons(given(ada(skills={"Kick": 60})))
    folded = [label for label, each in offered.items() if each.get("aimed") and each.get("quiet")]
    assert folded == ["Grapple", "Headbutt", "Bite"]


def test_the_keepers_recap_marks_what_the_table_was_not_told():
    scene = given(ada(), THUG).when("note", text="Rain.").when("note", text="He lies.", secret=True)
    assert recap(scene.history, keeper=True).count("(Secret)") == 1
    assert "- Rain.\n- (Secret) He lies." in recap(scene.history, keeper=True).replace("\\", "")
    assert "Secret" not in recap(scene.history, keeper=False)


def test_under_d20_a_club_shows_the_strength_that_it_adds():
    assert buttons(given(ada("Club", str=18), rules=["d20"]))["Club"]["detail"] == "1d6+4"


def test_a_plain_shotgun_does_the_damage_that_its_sheet_gives():
    scene = given(ada({**SHOTGUN, "damage": "1d4"}), THUG, rules=["percentile"])
    assert buttons(scene)["Shotgun"]["detail"] == "1d4"
    scene.when("fire", who="Ada", target="Thug", yards=5, dice={"attack": [50], "damage": [3]})
    assert scene["Thug"]["hp"] == 97


def test_only_someone_who_can_act_is_offered_standing_up_and_a_rest_gets_them_up():
    scene = given(ada()).when("adjust", who="Ada", add=["prone"])
    assert "Stand up" in buttons(scene)
    assert "Stand up" not in buttons(scene.when("adjust", who="Ada", add=["unconscious"]))
    assert scene.when("rest", days=1)["Ada"]["conditions"] == []


@pytest.mark.parametrize(
    ("keys", "cause"), [({"damage": "2d4"}, "must be parsed"), ({"use": "melee"}, "is one of")]
)
def test_a_weapon_that_could_not_work_is_refused_where_it_is_made(keys, cause):
    with pytest.raises(TypeError, match=cause):
        Weapon(**{"name": "Whip", "use": "strike", "kind": "melee", **keys})


def test_a_short_burst_says_where_it_hit():
    scene = given(ada(SMG), THUG, rules=["percentile", "firearms", "hit_location"])
    scene.when(
        "fire", who="Ada", target="Thug", shots=2, dice={"attack": [50, 95], "location": [3], "damage": [1]}
    )
    assert summed(scene, keeper=False)[0] == [
        "Ada fires 2 shots from Thompson at Thug: 1 hit in the left arm. Thug is hurt."
    ]
