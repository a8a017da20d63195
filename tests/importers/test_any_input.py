"""Whatever is pasted is either refused with a reason, or gives sheets that a fight accepts."""

import json
import re

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from affray.errors import Invalid
from affray.fight_file.script import parse_script, play
from affray.loading import installed
from affray.log.history import History
from affray.testing import given
from affray_clients.cli.importing import as_fight_file
from affray_clients.importers.formats import TEXT_LENGTH, read_characters
from tests.importers.helpers import FIGURES, FIXTURES, fixture, only

TEXTS = [fixture(path.name) for path in sorted(FIXTURES.iterdir()) if path.suffix != ".json"]
EXPORTS = [fixture(path.name) for path in sorted(FIXTURES.glob("*.json"))]
ODD = [
    "",
    "\n",
    "\n\n",
    "0",
    "9999999",
    "-",
    "(",
    '"',
    "\x1b",
    "\u202e",
    "x" * 90,
    "1d0",
    "999d6",
    "(x2)",
    "Bite",
]
WORDS = st.sampled_from(sorted({*ODD, *(word for text in TEXTS for word in re.split(r"[\s,]", text))}))
VALUES = (
    st.sampled_from([None, True, -1, 0, 1.5, 10**30, [], {}, [None], "1/0", "@STR", "2**9", *ODD]) | WORDS
)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@st.composite
def spoilt_texts(draw):
    pieces = re.split(r"([\s,])", draw(st.sampled_from(TEXTS)))
    for _ in range(draw(st.integers(1, 8))):
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(WORDS | st.text(max_size=4))
    return "".join(pieces)


@st.composite
def spoilt_exports(draw):
    data = json.loads(draw(st.sampled_from(EXPORTS)))
    for holder, key in draw(st.lists(st.sampled_from(list(places(data))), min_size=1, max_size=4)):
        holder[key] = draw(VALUES)
    return json.dumps(data)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def check(text):
    try:
        combatants = read_characters(text, edition="classic").combatants
    except Invalid:
        return
    sheets = [each.sheet for each in combatants]
    history = History()
    list(play(parse_script(as_fight_file(sheets), installed()), history, installed()))
    scene = given()
    for each in combatants:
        scene.when("join", sheet=each.sheet)
        assert all(text in each.sheet["notes"] for text in each.not_understood)
    assert len(history.state.combatants) == len(scene.history.state.combatants) >= len(sheets)


@quick
@for_all(spoilt_texts())
def test_a_spoilt_page_or_roster_is_refused_or_playable(text):
    check(text)


@quick
@for_all(spoilt_exports())
def test_a_spoilt_export_is_refused_or_playable(text):
    check(text)


def test_no_word_is_dropped_wherever_it_stands():
    for text in (fixture("classic.txt"), fixture("seventh.txt")):
        for space in re.finditer(r"\s", text):
            preview = read_characters(f"{text[: space.start()]} zebra{text[space.start() :]}", edition="7")
            kept = [(each.sheet, each.remarks, each.not_understood) for each in preview.combatants]
            assert "zebra" in str(kept).lower(), text[: space.start()][-30:]


def test_the_source_marks_what_each_word_gave():
    lem = only("Lem\nSTR 9 CON 8 DEX 7\nWeapons: Club 40%, damage 1D6\nSkills: Dodge 30%\nHe hums.")
    assert [(each.text, each.use) for each in lem.source if each.text.strip()] == [
        ("Lem", "name"),
        ("STR 9", "STR"),
        ("CON 8", "CON"),
        ("DEX 7", "DEX"),
        ("Weapons:", "Weapons"),
        ("Club 40%, damage 1D6", "Club"),
        ("Skills:", "Skills"),
        ("Dodge 30%", "Dodge"),
        ("He hums.", "unused"),
    ]


@pytest.mark.parametrize("page", ["classic.txt", "group.txt", "averages.txt", "seventh.txt"])
def test_the_sources_joined_give_back_every_word_in_order(page):
    text = fixture(page).replace("HP 1O", "HP 10")
    joined = "".join(stretch.text for each in read_characters(text).combatants for stretch in each.source)
    assert re.findall(r"\w+", joined) == re.findall(r"\w+", text)


def test_a_label_is_read_whatever_its_accents():
    assert only("Lem\nSTR 9 CON 9 DEX 9 S\u0130Z 8").sheet["siz"] == 8


def test_names_that_a_count_will_take_are_left_free():
    check("Name,DEX,Count\nRat 2,9,\nRat,9,3\nRat,9,\nRat 1,9,\nrat,9,2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" * (TEXT_LENGTH + 1), "over the limit of 250,000 characters"),
        (FIGURES * 501, "than the 500 that a fight holds"),
        ("Name,DEX,Count\nRat,9,400\nBat,9,400", "than the 500 that a fight holds"),
        (FIGURES + "Claw 5%, damage 1D4\n" * 51, "200 skills and 50 weapons"),
        ("%PDF-1.7", "this is a PDF"),
        ("{\\rtf1 Lem}", "not plain text"),
        ("[[combatant]]\nhp = 3", "combatant 1: it has no name"),
        ('title = "Docks"\n[[rule]]\nname = "Fog"\n[[combatant]]\nname = Lem', "not valid TOML.*line 5"),
        ('name = "Docks"\n[[combatant]]\nname = "Lem"', "this is a pack"),
    ],
    ids=["length", "blocks", "count", "weapons", "pdf", "rtf", "fight file", "slip beside a rule", "pack"],
)
def test_what_cannot_be_imported_is_refused_with_the_reason(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_characters(text)
