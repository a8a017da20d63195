"""Who fights whom in a simulation."""

import json

import pytest

from affray.errors import Invalid
from affray.testing import given
from tests.analysis.battles import POST, Watched, simulated
from tests.analysis.terminal import DUEL, affray

SIDES = {"Ada": "investigators", "Cultist": "cult", "Ghoul": "ghouls", "Cop": "police", "Dog": None}


def cast(*names, **more):
    plain = {key: value for key, value in POST.items() if key != "side"}
    sides = ({"side": SIDES[name]} if SIDES[name] else {} for name in names)
    return given(*({**plain, "name": name, **side, **more} for name, side in zip(names, sides, strict=True)))


@pytest.mark.parametrize(
    ("tactics", "sides"),
    [
        ({}, {"investigators": ["Ada"], "cult": ["Cultist"]}),
        ({}, {"investigators": ["Ada"], "keeper": ["Dog"]}),
        ({}, {"investigators": ["Ada"], "cult": ["Cultist", "Dog"]}),
        ({}, {"investigators": ["Ada"], "keeper": ["Cultist", "Ghoul"]}),
        ({}, {"cult": ["Cultist"], "ghouls": ["Ghoul"], "keeper": ["Dog"]}),
        ({"allies": ["police"]}, {"investigators": ["Ada", "Cop"], "cult": ["Cultist"]}),
        ({"allies": ["keeper"]}, {"investigators": ["Ada", "Dog"], "cult": ["Cultist"]}),
        (
            {"apart": ["Ghouls"]},
            {"investigators": ["Ada"], "ghouls": ["Ghoul"], "keeper": ["Cultist", "Cop"]},
        ),
        (
            {"apart": ["keeper"]},
            {"investigators": ["Ada"], "cult and ghouls": ["Cultist", "Ghoul"], "keeper": ["Dog"]},
        ),
    ],
)
def test_everyone_attacks_all_of_the_other_sides_that_the_result_names(tactics, sides):
    side_of = {name: side for side, names in sides.items() for name in names}
    scene = cast(*side_of)
    result, battle = simulated(scene, 1, **tactics), Watched(scene, **tactics)
    assert (result.sides, [*result.wins]) == (sides, [*sides])
    assert {each.name: each.side for each in result.combatants} == side_of
    for name, side in side_of.items():
        foes = {other for other in side_of if side_of[other] != side}
        assert {each.target.name for each in battle.of(name, "strike")} == foes


def test_foes_of_two_sides_win_together():
    result = simulated(cast("Ada", "Cultist", "Ghoul").when("adjust", who="Ada", add=["dead"]))
    assert (result.wins, result.attacks) == ({"investigators": 0, "keeper": 1}, 0)


def test_an_ally_wins_for_the_party_and_is_no_investigator_lost():
    scene = cast("Ada", "Cop", "Ghoul").when("hurt", targets=["Cop", "Ghoul"], damage="200000")
    result = simulated(scene, allies=["police"])
    assert (result.wins["investigators"], result.loses_investigator) == (1, 0)
    scene = cast("Ada", "Cop", "Ghoul").when("hurt", targets=["Ada", "Ghoul"], damage="200000")
    result = simulated(scene, allies=["police"])
    assert (result.wins["investigators"], result.loses_investigator) == (1, 1)


def test_foes_of_two_sides_count_their_losses_together():
    scene = cast("Ada", "Cultist", "Ghoul").when("adjust", who="Ghoul", add=["dead"])
    assert simulated(scene, 1, foes_flee_at=50).wins["investigators"] == 1
    assert simulated(scene, 1, foes_flee_at=50, apart=["ghouls"]).stalemate == 1


def test_two_spellings_are_one_side_and_a_kind_is_counted():
    scene = given(
        {**POST, "side": "Cult", "count": 2, "dex": 9},
        {**POST, "name": "Priest", "side": "cult"},
        {**POST, "name": "Rat"},
    )
    assert simulated(scene, 1).matchup == "Cult (Post x 2, Priest) against posts (Rat)"


@pytest.mark.parametrize(
    ("names", "tactics", "message"),
    [
        (["Ada", "Cop"], {"allies": ["police"]}, "needs two sides; give it a foe"),
        (["Ada", "Cop"], {"apart": ["polise"]}, "unknown side 'polise'.*'police'"),
        (["Ada", "Cop"], {"apart": ["investigators"]}, "unknown side"),
        (["Ada", "Cop", "Dog"], {"allies": ["police"], "apart": ["police"]}, "both an ally and apart"),
        (["Cop", "Dog"], {"allies": ["police"]}, "no investigators"),
    ],
)
def test_sides_that_make_no_sense_are_refused(names, tactics, message):
    with pytest.raises(Invalid, match=message):
        simulated(cast(*names), **tactics)


def test_the_command_says_who_fought_whom(tmp_path, capsys):
    fight = tmp_path / "three.toml"
    others = "".join(f'[[combatant]]\nname = "{name}"\nside = "{SIDES[name]}"\n' for name in ("Cop", "Ghoul"))
    fight.write_text(DUEL + others)
    command = "simulate", fight, "--runs", 2
    assert "investigators (Ada) against keeper (Thug, Cop, Ghoul)." in affray(capsys, *command)[1]
    out = affray(capsys, *command, "--tactic", "allies=police", "--tactic", "apart=ghouls", "--json")[1]
    assert json.loads(out)["sides"] == {
        "investigators": ["Ada", "Cop"],
        "ghouls": ["Ghoul"],
        "keeper": ["Thug"],
    }
