from pathlib import Path

import pytest

from affray.builtin import manifest as builtin
from affray.plugin_system.catalog import Catalog
from tests.cli.shell import ALLEY, EXAMPLES, affray, alley_with, saved


@pytest.fixture
def log():
    assert affray("run", ALLEY, "--log", "log.jsonl").code == 0
    return Path("log.jsonl")


def test_a_log_replays_to_what_was_run(log):
    assert affray("replay", log, "--json").json == affray("run", ALLEY, "--json").json


def test_to_stops_after_the_entry_numbered_in_the_margin(log):
    assert "3  Round 2." in affray("replay", log).out.splitlines()
    states = [affray("replay", log, "--to", seq, "--json").json for seq in (1, 2, 3)]
    assert [(each["round"], each["combatants"]["Thug"]["hp"]) for each in states] == [(1, 14), (1, 4), (2, 4)]


@pytest.mark.parametrize("seq", [-1, 0, 5])
def test_to_must_name_an_entry(log, seq):
    assert affray("replay", log, "--to", seq) == (
        2,
        "",
        f"affray: log.jsonl: there is no entry {seq}: the log runs from 1 to 4\n",
    )


def test_an_undone_entry_is_marked():
    affray("run", alley_with("[expect]", '[[step]]\ndo = "undo"\n[expect]'), "--log", "log.jsonl")
    marked = [line for line in affray("replay", "log.jsonl").out.splitlines() if "(undone)" in line]
    assert [line.split(" Ada")[0] for line in marked] == ["4  (undone) Thug attacks"]


def test_verify_finds_a_changed_entry_that_still_replays(log):
    assert "Verified: all 4 entries" in affray("replay", log, "--verify").out
    log.write_bytes(log.read_bytes().replace(b'"hp",4]', b'"hp",9]'))
    assert affray("replay", log, "--json").json["combatants"]["Thug"]["hp"] == 9
    ran = affray("replay", log, "--verify")
    assert ran.code == 1
    assert "log.jsonl: entry 2 resolves differently" in ran.err


def test_a_log_replays_with_no_rule_installed(log, monkeypatch):
    story, thug = affray("replay", log), affray("replay", log, "--json").json["combatants"]["Thug"]
    monkeypatch.setattr("affray_clients.cli.options.installed", lambda: Catalog([builtin]))
    assert affray("replay", log) == story
    assert affray("replay", log, "--json").json["combatants"]["Thug"] == {**thug, "panels": {}}
    assert affray("replay", log, "--verify").code == 1


def test_a_log_played_with_a_rule_file_verifies_only_with_that_file():
    rule = ["--with", EXAMPLES / "darkness.py"]
    affray("run", ALLEY, "--log", "log.jsonl", *rule)
    assert "darkness x 1/2" in affray("replay", "log.jsonl").out
    assert "darkness" in affray("replay", "log.jsonl", "--verify").err
    assert affray("replay", "log.jsonl", "--verify", *rule).code == 0


def test_a_rules_flag_makes_it_a_what_if(log):
    result = affray("replay", log, "--without", "hit_location", "--json").json
    assert result["combatants"]["Thug"]["hp"] == 14 - (3 + 2)


@pytest.mark.parametrize("kept", [b"", b'{"seq":4,"id', b'{"seq":4,"id":"\xc3'])
def test_a_cut_off_log_is_refused_and_says_how_to_read_the_rest(log, kept):
    cut = saved("cut.jsonl", b"".join(log.read_bytes().splitlines(keepends=True)[:3]) + kept)
    ran = affray("replay", cut)
    assert (ran.code, ran.out) == (2, "")
    assert "cut off" in ran.err
    assert "--to 3" in ran.err
    assert affray("replay", cut, "--to", 3) == affray("replay", log, "--to", 3)


def test_a_log_with_a_line_missing_names_the_entry(log):
    first, _, *rest = log.read_bytes().splitlines(keepends=True)
    ran = affray("replay", saved("gap.jsonl", b"".join([first, *rest])))
    assert ran.code == 2
    assert "entry 2 is missing" in ran.err


def test_a_log_whose_turn_order_names_nobody_is_refused(log):
    ada = affray("replay", log, "--json").json["combatants"]["Ada"]["id"]
    log.write_text(log.read_text().replace(f'"order":["{ada}"', '"order":["nobody"'))
    ran = affray("replay", log)
    assert (ran.code, "is damaged: its turn order" in ran.err) == (2, True)


def test_a_classic_fight_is_rerun_in_the_seventh_on_the_same_d100s(log):
    rerun = affray("replay", log, "--with", "seventh", "--json").json
    # Each shot now has a second tens die beside the d100 that it had.
    first, second = (each["line"] for each in rerun["events"] if each["type"] == "fire")
    assert "(highest of 71, " in first
    assert "(highest of 33, " in second
    assert rerun["combatants"]["Ada"]["sheet"]["dex"] == 14
    assert rerun["order"] == ["Ada", "Thug"]
