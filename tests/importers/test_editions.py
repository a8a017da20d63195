import pytest

from affray.errors import Invalid
from tests.importers.helpers import only, sheets

OGRE = "Ogre\nSTR 200 CON 100 SIZ 150 DEX 50"


@pytest.mark.parametrize(
    ("sign", "edition"),
    [("HP 125", "classic"), ("HP 25", 7), ("Build 4", 7), ("Maul 70% (35/14), damage 2D6", 7)],
)
def test_the_edition_is_told_by_build_halves_or_hit_points(sign, edition):
    ogre = only(f"{OGRE}\n{sign}").sheet
    assert (ogre["edition"], ogre["str"]) == (edition, 200)


@pytest.mark.parametrize("sign", ["", "HP 60"])
def test_size_alone_is_a_question(sign):
    with pytest.raises(Invalid, match=r"Ogre .* could be classic or 7th") as raised:
        only(f"{OGRE} {sign}")
    assert raised.value.code == "edition_needed"


@pytest.mark.parametrize(("answer", "edition"), [("classic", "classic"), ("7", 7), (7, 7), ("7th", 7)])
def test_the_answer_goes_to_the_blocks_that_do_not_tell(answer, edition):
    ogre, man = sheets(f"{OGRE}\n\nMan\nSTR 10 CON 10 SIZ 10 HP 10", answer)
    assert (ogre["edition"], man["edition"]) == (edition, "classic")


def test_an_unasked_answer_overrules_hit_points_but_not_a_build():
    assert only(f"{OGRE} HP 25", "classic").sheet["edition"] == "classic"
    assert only(f"{OGRE} Build 4", "classic").sheet["edition"] == 7


def test_an_unknown_edition_names_the_nearest():
    with pytest.raises(Invalid, match="did you mean 'classic'"):
        only(OGRE, "clasic")


@pytest.mark.parametrize("brackets", ["Move 8 (6/10)", "HP 125 Pistol 40% (3/2), damage 1D8"])
def test_other_figures_in_brackets_are_not_halves(brackets):
    assert only(f"{OGRE} {brackets}", "classic").sheet["edition"] == "classic"


def test_a_row_of_a_roster_may_say_its_edition():
    rows = sheets("Name,DEX,Edition\nAnn,20,7th ed.\nBea,74,6e\nCy,12,modern", "7")
    assert [row["edition"] for row in rows] == [7, "classic", 7]
    assert "unknown edition 'modern'" in rows[2]["notes"]


@pytest.mark.parametrize(
    ("top", "edition"),
    [
        ("", "classic"),
        ('game = "d20"', "classic"),
        ('game = "seventh"', 7),
        ('Game = "Seventh House"', 7),
        ('rules = ["Seventh", "armor"]', 7),
        ('rules = ["seventh", "not_installed"]', 7),
        ('game = "classic"\nrules = ["seventh"]', 7),
        ('game = "seventh"\nrules = ["percentile"]', "classic"),
        ("game = 3\nrules = 4", "classic"),
    ],
)
def test_a_fight_files_sheets_are_of_its_own_game_unless_they_say(top, edition):
    text = f"""{top}
    combatant = [{{name = "A", dex = 20}}, {{name = "B", Edition = 7}}, {{name = "C", edition = "classic"}}]
    """
    assert [sheet["edition"] for sheet in sheets(text)] == [edition, 7, "classic"]
