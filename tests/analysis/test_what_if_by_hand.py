"""What the Keeper did by hand, met under other rules: corrections, edits and adjustments."""

import pytest

from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.testing import given
from tests.analysis.test_what_if import CHEST_SHOT, NO_ARMOR, VESTED, under
from tests.engine.people import ADA

GAMES = ["percentile", "seventh", "d20"]
ARMOR = RulesFlags(adding=["armor"])
ARMOR_OFF = NO_ARMOR.step()
# Long enough for the dying of the classic game to die.
WAIT = {"do": "end_round", "rounds": 2}


def hurt(damage, **more):
    """The vest stops 10 of it."""
    return {"do": "hurt", "targets": ["Thug"], "damage": str(damage), **more}


def correct(seq, amount, **more):
    return {"do": "correct", "seq": seq, "amount": amount, **more}


def adjust(**keys):
    return {"do": "adjust", "who": "Thug", **keys}


def edit(sheet=None, **now):
    return {"do": "edit", "who": "Thug", "sheet": sheet or {}, **({"now": now} if now else {})}


def played(*steps, game="percentile", **sheet):
    """The first step is entry 2. Without flags, any such fight must come out as it was."""
    scene = given({**ADA, "skills": {"Handgun": 50, "First Aid": 99}}, {**VESTED, **sheet}, adding=[game])
    for step in steps:
        scene.send(step)
    assert under(scene, NO_FLAGS).history.lines == scene.history.lines
    return scene


def thug(scene, flags=NO_ARMOR):
    """How he ends, as played and under the flags."""
    row = next(row for row in what_if(scene.history, scene.catalog, flags).combatants if row.name == "Thug")
    return row.original, row.other


def hit_points(scene, flags=NO_ARMOR):
    return tuple(each.hp for each in thug(scene, flags))


def test_one_correction_does_not_make_everyone_end_the_same():
    scene = played({"do": "fire", **CHEST_SHOT}, correct(2, 1))
    assert what_if(scene.history, scene.catalog, NO_ARMOR).summary.endswith("1 combatant ends differently.")
    assert [each.text for each in thug(scene)] == ["11/12 HP", "-7/12 HP, dying, unconscious"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([correct(2, 1)], (39, 33)),
        ([correct(2, 5)], (35, 29)),
        ([correct(2, 0)], (40, 40)),
        ([correct(2, 1), correct(2, 4)], (36, 30)),
        ([correct(2, 1), {"do": "undo"}], (37, 31)),
        ([correct(2, 1), {"do": "undo"}, {"do": "redo"}], (39, 33)),
        ([adjust(hp=1), correct(2, 2)], (39, 33)),
        ([adjust(hp=-2)], (35, 29)),
        ([edit(hp=30)], (30, 24)),
        ([edit(hp=37)], (37, 31)),
        ([edit(hp=40)], (40, 40)),
    ],
)
def test_a_figure_moves_by_as_much_as_the_keeper_moved_it(game, steps, expected):
    assert (
        hit_points(played(hurt(9), *steps, game=game, hp=40, armor=[{"name": "Coat", "sp": 6}])) == expected
    )


def test_a_correction_takes_a_smaller_figure_no_lower_than_nothing():
    assert hit_points(played(ARMOR_OFF, hurt(14), correct(3, 6), hp=40), ARMOR) == (34, 40)


@pytest.mark.parametrize("slip", [0, 1])
@pytest.mark.parametrize("armored", [True, False])
def test_a_figure_corrected_and_put_back_is_what_it_was_in_both_fights(armored, slip):
    first, flags, figure = (
        ({"do": "note", "text": "Fog."}, NO_ARMOR, 4) if armored else (ARMOR_OFF, ARMOR, 14)
    )
    scene = played(first, hurt(14), correct(3, slip), correct(3, figure), hp=40)
    assert hit_points(scene, flags) == ((36, 26) if armored else (26, 36))


@pytest.mark.parametrize("game", GAMES)
def test_a_wound_corrected_to_nothing_kills_nobody(game):
    scene = played(hurt(25), WAIT, correct(2, 0, lift=True), game=game, armor=[{"name": "Coat", "sp": 24}])
    assert thug(scene)[1].text == "12/12 HP"


@pytest.mark.parametrize("game", ["percentile", "seventh"])
def test_a_death_is_judged_again_by_the_corrected_figure(game):
    lower, higher = (thug(played(hurt(14), WAIT, correct(2, amount), game=game))[1] for amount in (1, 3))
    assert (lower.hp, "dead" in lower.conditions) == (1, False)
    assert higher.hp <= 0
    assert higher.conditions == ["dead"]


def test_damage_that_is_still_massive_once_corrected_still_kills():
    scene = played(hurt(14), correct(2, 3), game="d20", hp=40, fortitude=-20)
    assert thug(scene)[1].conditions == ["dead"]


def test_correcting_a_scratch_does_not_lift_a_death_from_massive_damage():
    scene = played(hurt(5, armor=False), hurt(11), correct(2, 0), game="d20", fortitude=-20)
    assert thug(scene)[1].conditions == ["dead"]


def test_of_two_blows_that_each_kill_outright_correcting_one_leaves_the_other():
    scene = played(hurt(12), hurt(14), correct(2, 0), game="seventh")
    assert thug(scene)[1].conditions == ["dead"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "care",
    [
        adjust(hp=1),
        edit(hp=12),
        edit({"hp": 30}),
        {"do": "rest", "days": 7},
        {"do": "apply", "who": "Ada", "targets": ["Thug"], "then": [{"heal": 3}]},
    ],
    ids=["adjust", "edit", "a higher maximum", "rest", "a power"],
)
def test_someone_dead_only_here_gets_no_hit_points_back(game, care):
    scene = played(hurt(25), WAIT, care, game=game, armor=[{"name": "Coat", "sp": 23}])
    other = thug(scene)[1]
    assert (other.hp, other.conditions) == (0 if game == "seventh" else -13, ["dead"])


@pytest.mark.parametrize("game", ["percentile", "seventh"])
def test_first_aid_does_nothing_for_someone_dead_only_here(game):
    aid = {"do": "first_aid", "who": "Ada", "target": "Thug", "force": True}
    original, other = thug(played(hurt(14), WAIT, aid, game=game))
    assert original.hp > 8
    assert other.hp <= 0
    assert other.conditions == ["dead"]


def test_a_death_by_the_keepers_word_is_in_both_fights():
    ends = thug(played(hurt(11), adjust(add=["dead"])))
    assert [each.text for each in ends] == ["11/12 HP, dead", "1/12 HP, dead"]


def test_whom_the_keeper_raises_and_makes_whole_is_whole_in_both_fights():
    scene = played(hurt(40), WAIT, adjust(remove=["dead"]), edit(hp=12))
    assert [each.text for each in thug(scene)] == ["12/12 HP"] * 2


def test_raising_someone_who_never_died_here_only_heals_them():
    scene = played(ARMOR_OFF, hurt(14), WAIT, adjust(remove=["dead"], hp=5))
    assert [each.text for each in thug(scene, ARMOR)] == ["3/12 HP", "12/12 HP"]


@pytest.mark.parametrize("most", [6, 20])
def test_full_hit_points_stay_full_when_the_same_edit_changes_the_maximum(most):
    assert hit_points(played(hurt(14), edit({"hp": most}, hp=most))) == (most, most)


def test_an_edit_of_sanity_moves_it_by_as_much():
    fright = {"name": "Fright", "on": "wound", "if": {"amount": ">= 10"}, "then": [{"drain": "san", "by": 4}]}
    scene = played({"do": "rules", "rule": [fright]}, hurt(14), edit(san=45), hp=40, san=50)
    assert [each.text for each in thug(scene)] == ["36/40 HP, 45 SAN", "26/40 HP, 41 SAN"]


@pytest.mark.parametrize("step", [edit({"san": 30}, san=25), edit({"pow": 15}, mp=12)], ids=["san", "mp"])
def test_an_edit_of_the_sheet_and_of_the_points_together_invents_no_difference(step):
    original, other = thug(played(step))
    assert original == other
