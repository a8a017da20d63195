from html import escape

import pytest
from markdown_it import MarkdownIt

from affray.testing import given
from affray.views.recap import recap
from tests.engine.people import ADA, ARM_SHOT, THUG

GHOUL = {"name": "Ghoul", "shown_as": "a figure", "hp": 77}


def test_a_recap_tells_what_stands_round_by_round():
    scene = given(ADA, THUG).when("note", text="A slip.").when("undo").when("end_round")
    scene.when("fire", who="Ada", target="Thug", dice=ARM_SHOT).when("fight", ended=True)
    lines = recap(scene.history, keeper=True).splitlines()
    assert [line for line in lines if line.startswith("#")] == [
        "# Untitled fight",
        "## Round 2",
        "## How it ended",
    ]
    assert "- Ada fires Colt at Thug: 30 against 50 (Handgun 50). Hit in the right arm." in lines
    assert "| Thug | 23/30 HP |  |" in lines
    assert not any("slip" in line or "undoes" in line for line in lines)


def test_the_tables_recap_has_no_secret():
    scene = given(ADA, GHOUL, {**THUG, "hidden": True}).when("note", text="The key is fake.", secret=True)
    scene.when("fire", who="Ada", target="Ghoul", dice=ARM_SHOT)
    keepers, tables = recap(scene.history, keeper=True), recap(scene.history, keeper=False)
    for secret in ("Ghoul", "77", "70", "Thug", "fake"):
        assert secret in keepers
        assert secret not in tables
    assert "| a figure | hurt |  |" in tables


@pytest.mark.parametrize(
    "words",
    [
        "<b>X</b>",
        "[X](http://y)",
        "*X* _y_ `z` ~~w~~",
        "# X #",
        "1. X",
        "- X",
        "> X",
        "X | y",
        "&amp; \\",
        "=X",
    ],
)
def test_anyones_words_stay_words(words):
    scene = given({**ADA, "name": words}).when("fight", title=words).when("ready", who=words)
    html = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(recap(scene.history, keeper=False))
    )
    for element in (
        f"<h1>{escape(words)}</h1>",
        f"<li>{escape(words)} gets ready.</li>",
        f"<td>{escape(words)}</td>",
    ):
        assert element in html


def test_a_note_of_several_lines_stays_one_item():
    scene = given(ADA).when("note", text="One.\n\n# Two")
    assert "One. \\# Two\n" in recap(scene.history, keeper=True)


def test_nobodys_words_turn_the_rest_of_a_line_round():
    scene = given(ADA, {"name": "שרה", "hp": 14}).when("hurt", targets="שרה", damage=3)
    text = recap(scene.when("note", text="a \u202egnp.exe").history, keeper=True)
    assert "\u200eשרה\u200e 14 -> 11 HP" in text
    assert "- a gnp.exe\n" in text
