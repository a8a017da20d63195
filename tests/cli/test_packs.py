"""Packs on the command line."""

import json
import re
import tomllib

import pytest
from markdown_it import MarkdownIt

from affray.loading import installed
from tests.cli.shell import ALLEY, affray, saved

HARBOR = """
name = "Harbor"
with = ["armor_wear"]
[[rule]]
name = "Fog"
change = "attack chance"
add = -20
[[rule]]
name = "Rusty hooks"
on = "wound"
then = [{ add = "festering" }]
[[tables.conditions]]
name = "festering"
chance = -10
"""
FOG = {"name": "Fog", "change": "attack chance", "add": -20}
COMMANDS = {
    "run": ["run", ALLEY],
    "replay": ["replay", "log.jsonl"],
    "simulate": ["simulate", ALLEY, "--runs", 2, "--jobs", 1],
}


@pytest.fixture
def pack():
    return saved("harbor.toml", HARBOR)


def saying(words):
    """A pack with these words wherever its author's can go."""
    rule = {"name": f"{words} 1", "about": words, "on": "round end", "unless": {"who.tags": words}}
    rule["then"] = [{"note": words}, {"add": f"{words} 2"}, {"roll_on": f"{words} 3"}]
    table = {"name": f"{words} 3", "dice": "1d2", "rows": [{"up_to": 2, "text": words}]}
    tables = {"conditions": [{"name": f"{words} 2", "chance": -5}], "rolled": [table]}
    return saved("odd.json", json.dumps({"name": words, "about": words, "rule": [rule], "tables": tables}))


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_packs_are_adopted_by_file_or_name_and_each_rule_has_its_switch(pack, command):
    affray("run", ALLEY, "--log", "log.jsonl")

    def rules(*flags):
        on = affray(*command, *flags, "--json").json["rules"]
        return {"Fog", "Rusty hooks", "armor_wear", "Darkness"} & {*on}

    assert rules("--with", "./harbor.toml") == {"Fog", "Rusty hooks", "armor_wear"}
    assert rules("--without", "FOG", "--with", pack, "--without", "armor_wear") == {"Rusty hooks"}
    assert rules("--with", "darkness") == {"Darkness"}


def test_the_odds_count_a_packs_rules(pack):
    flags = [], ["--with", pack], ["--with", pack, "--without", "Fog"], ["--with", "Darkness"]
    hits = [affray("odds", ALLEY, *each, "--json").json["hit"] for each in flags]
    assert hits == pytest.approx([0.24, 0.12, 0.18, 0.12])


def test_a_log_verifies_without_the_file_and_can_be_replayed_without_a_rule(pack):
    assert "(Handgun 55, Fog -20)" in affray("run", ALLEY, "--with", pack, "--log", "log.jsonl").out
    pack.unlink()
    assert "Verified: all 4 entries" in affray("replay", "log.jsonl", "--verify").out
    thug = affray("replay", "log.jsonl", "--without", "Fog", "--json").json["combatants"]["Thug"]
    assert "festering" in thug["conditions"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--with", "./lost.toml"], "lost.toml"),
        (["--with", ALLEY], "a fight file, not a pack"),
        (["--with", "Darknes"], "Darkness"),
        (["--with", "harbor.toml", "--without", "Rusty hoks"], "Rusty hooks"),
        (["--with", "harbor.toml", "--with", "copy.toml"], "must differ"),
    ],
)
def test_a_mistaken_flag_is_explained(pack, flags, words):
    saved("copy.toml", HARBOR)
    ran = affray("run", ALLEY, *flags)
    assert (ran.code, ran.out, words in ran.err) == (2, "", True), ran.err


def test_rules_says_what_a_pack_does_in_sentences_and_in_json(pack):
    lines, preview = affray("rules", pack).out.splitlines(), affray("rules", pack, "--json").json
    assert "Fog: The chance of an attack goes down by 20." in lines
    assert lines == ["Harbor", "", *(f"{each['name']}: {each['text']}" for each in preview["provisions"])]
    assert tomllib.loads(affray("rules", pack, "--toml").out) == preview["pack"] == tomllib.loads(HARBOR)


@pytest.mark.parametrize("name", installed().packs)
def test_a_shipped_pack_prints_a_file_that_does_the_same(name):
    copy = saved("copy.toml", affray("rules", name, "--toml").out)
    assert affray("rules", copy, "--json").json["pack"] == affray("rules", name, "--json").json["pack"]


@pytest.mark.parametrize(
    "words",
    [
        "<b>x</b>",
        "[x](y) ![x](y)",
        "*x* _y_ `z` ~~w~~",
        "# x",
        "1. x",
        "> x &amp; y\\",
        "- x | y",
        "x {0} %s",
    ],
)
def test_in_a_handout_the_authors_words_stay_text(words):
    def parsed(words):
        ran = affray("rules", saying(words), "--handout")
        assert (ran.code, ran.err) == (0, "")
        blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(ran.out)
        return [(each.type, each.content) for block in blocks for each in block.children or [block]]

    assert parsed(words) == [(kind, text.replace("Qqq", words)) for kind, text in parsed("Qqq")]


@pytest.mark.parametrize("control", ["\x1b[2J", "\x9b2J", "\r", "\x07", "\u202e"], ids=ascii)
def test_no_control_character_reaches_the_terminal(control):
    text = f"a{control}b"
    rule = {**FOG, "about": text}
    noting = {"name": "Bell", "on": "round end", "then": [{"note": text}]}
    packs = [{"about": text, "rule": [rule, noting]}, {"name": text}, {"rule": [{**FOG, text: 1}]}]
    for path in (saying(text), *(saved(f"{n}.json", json.dumps(each)) for n, each in enumerate(packs))):
        runs = [affray("rules", path, *form) for form in ([], ["--handout"], ["--toml"], ["--json"])]
        for ran in (*runs, affray("run", ALLEY, "--with", path)):
            assert ran.code in (0, 2)
            assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", ran.out + ran.err)


def test_import_sends_a_pack_to_the_right_command(pack):
    message = "affray: harbor.toml: this is a pack of house rules, not characters; `affray rules` reads it\n"
    assert affray("import", pack) == (2, "", message)
