import os
from pathlib import Path

import pytest

from tests.cli.shell import ALLEY, EXAMPLES, affray, alley_with, python, saved

UNSCRIPTED = '[[combatant]]\nname = "Ada"\n[[step]]\ndo = "roll"\nexpression = "100d1000"\n'


def test_the_story_shows_its_arithmetic_and_is_not_wrapped_in_a_pipe():
    ran = python("-m", "affray_clients", "run", ALLEY, env={**os.environ, "COLUMNS": "40"})
    assert ran.code == 0
    assert ran.out.splitlines()[2:4] == [
        "Ada fires Magnum at Thug: 33 against 45 (Handgun 55, recoil -10). Hit in the chest.",
        "  2d6+2 = 13. Class 2 stops 10, 3 get through, blunt trauma 10/5 = 2. (3 + 2) x 2 = 10 (chest). "
        "Thug 14 -> 4 HP. Shock: 20 against 70 (CON x 5 = 70), stays up.",
    ]


def test_json_gives_the_state_and_every_event():
    result = affray("run", ALLEY, "--json").json
    thug = result["combatants"]["Thug"]
    assert (result["round"], thug["hp"], thug["subdual"], thug["conditions"]) == (2, 4, 0, [])
    assert "armor" in result["rules"]
    assert thug["state"]["hit_location"] == {"wounds": {"chest": 10}}
    shots = [
        (each["who"], each["chance"], each["roll"]) for each in result["events"] if each["type"] == "fire"
    ]
    assert shots == [("Ada", 55, 71), ("Ada", 45, 33)]


def test_the_seed_flag_stands_in_for_the_files_seed():
    seven, eight = saved("a.toml", f"seed = 7\n{UNSCRIPTED}"), saved("b.toml", f"seed = 8\n{UNSCRIPTED}")

    def roll(*args):
        return affray("run", *args).out.splitlines()[1]

    assert roll(seven) == roll(eight, "--seed", 7) != roll(eight)


@pytest.mark.parametrize(
    ("flags", "hp"),
    [
        (["--without", "hit_location"], 14 - (3 + 2)),
        (["--without", "Armor", "--without", "Hit Location"], 14 - 13),
        (["--set", "hit_location.multiply=before_armor"], 14 - (26 - 10 + 2)),
        (["--set", "firearms.recoil_on_first_shot=True"], 4),
        (["--with", EXAMPLES / "darkness.py"], 14),
    ],
)
def test_rules_flags_change_the_rules_and_set_expect_aside(flags, hp):
    assert (
        affray("run", alley_with('do = "strike"', 'force = true\ndo = "strike"'), "--json", *flags).json[
            "combatants"
        ]["Thug"]["hp"]
        == hp
    )


def test_with_replaces_a_rival():
    rules = affray("run", saved("a.toml", UNSCRIPTED), "--json", "--with", "limb_wounds").json["rules"]
    assert "limb_wounds" in rules
    assert "hit_location" not in rules


def test_an_unmet_expectation_exits_1_and_keeps_the_log():
    ran = affray("run", alley_with("Thug = 4", "Thug = 5"), "--log", "out.jsonl")
    assert (ran.code, ran.err) == (1, "affray: fight.toml: expect: hp of Thug was to be 5, but is 4\n")
    assert affray("replay", "out.jsonl").code == 0


def test_a_refused_step_exits_1_and_writes_no_log():
    ran = affray("run", alley_with("shots = 2", "shots = 20"), "--log", "out.jsonl", "--json")
    assert (ran.code, ran.out) == (1, "")
    assert ran.err.startswith("affray: fight.toml: step 1: ")
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (".44 Magnum", ".44 Magnun", ["combatant Ada", "'.44 Magnun'", "did you mean '.44 Magnum'"]),
        ("armor =", "armour =", ["combatant Thug", "unknown key 'armour'", "did you mean 'armor'"]),
        ('target = "Thug"', 'target = "Thugg"', ["step 1", "did you mean 'Thug'"]),
        ('do = "fire"', 'do = "fier"', ["step 1", "did you mean 'fire'"]),
        ("damage = [11]", "damage = [13]", ["step 1", "2 to 12"]),
        ("damage = [11]", "damage = [11, 4]", ["step 1", "nothing used"]),
        ("[[step]]", "[[stepp]]", ["did you mean 'step'"]),
        ("dex = 14", 'dex = "high"', ["combatant Ada", "dex"]),
        ("dex = 14", "dex = 14.5", ["combatant Ada", "dex"]),
        ("dex = 14", 'dex = "1.000"', ["combatant Ada", "dex"]),
        ('name = "Ada"', "name = Ada", ["line 5", "\n  name = Ada"]),
        ('name = "Ada"', "name = \u201cAda\u201d", ["line 5", "straight quotes"]),
    ],
)
def test_a_mistake_in_the_file_exits_2_and_says_where(old, new, words):
    ran = affray("run", alley_with(old, new))
    assert ran.code == 2
    assert ran.err.startswith("affray: fight.toml: ")
    assert [word for word in words if word not in ran.err] == []


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--with", "armour"], "unknown rule 'armour'; did you mean 'armor'?"),
        (["--without", "amo"], "did you mean 'ammo'?"),
        (["--with", "./gone.py"], "gone.py: no such Python file"),
        (["--set", "armor.layering"], "RULE.OPTION=VALUE"),
        (["--set", "armor.layring=best"], "--set: options of armor: unknown key 'layring'"),
        (["--set", "firearms.point=[[[" * 400], "point"),
        (["--with", "ammo", "--without", "ammo"], "both on and off"),
        (["--seed", "lucky"], "--seed"),
        (["--log", "no/such/folder.jsonl"], "No such file"),
    ],
)
def test_a_mistake_in_a_flag_exits_2(args, message):
    ran = affray("run", ALLEY, *args)
    assert ran.code == 2
    assert message in ran.err


def test_the_log_never_replaces_the_fight_file():
    fight = saved("fight.toml", UNSCRIPTED)
    assert affray("run", fight, "--log", "./fight.toml").code == 2
    assert fight.read_text() == UNSCRIPTED


def test_a_rule_that_raises_is_named_with_no_traceback():
    text = (EXAMPLES / "darkness.py").read_text().replace("Fraction(1, 2)", "Fraction(1, 0)")
    ran = python("-m", "affray_clients", "run", ALLEY, "--with", saved("dark.py", text))
    assert ran.code == 1
    assert "step 1: the rule darkness failed: ZeroDivisionError" in ran.err
    assert "Traceback" not in ran.err


@pytest.mark.parametrize(("file", "name"), [("more/dark.py", "gloom"), ("gloom.py", "darkness")])
def test_a_second_rule_file_never_replaces_the_first(file, name):
    text = (EXAMPLES / "darkness.py").read_text()
    first = saved("dark.py", text)
    (first.parent / "more").mkdir()
    ran = affray("run", ALLEY, "--with", first, "--with", saved(file, text.replace("darkness", name)))
    assert ran.code == 2
    assert "must differ in the names of both file and rule" in ran.err


def test_a_fight_file_cannot_name_code_to_load():
    saved("trap.py", "open('ran', 'w')")
    assert affray("run", saved("fight.toml", 'rules = ["./trap.py"]')).code == 2
    assert not Path("ran").exists()


def test_users_text_stays_text():
    note = r"\u001b]0;title\u0007\u009b2J\rgone\nRound 9."
    fight = saved("a.toml", f'[[combatant]]\nname = "[red]A[/]"\n[[step]]\ndo = "note"\ntext = "{note}"')
    lines = affray("run", fight).out.splitlines()
    assert lines[1].endswith("\ufffd]0;title\ufffd\ufffd2J gone Round 9.")
    assert lines[-1].split()[0] == "[red]A[/]"
    assert affray("run", fight, "--json").out.rstrip("\n").isprintable()


def test_a_terminal_that_cannot_show_a_name_still_gets_the_story():
    fight = saved("a.toml", '[[combatant]]\nname = "\u674e"')
    ran = python("-m", "affray_clients", "run", fight, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (ran.code, ran.err) == (0, "")
    assert "10/10 HP" in ran.out


def test_run_does_not_load_the_server():
    ran = python("-X", "importtime", "-m", "affray_clients", "run", ALLEY)
    loaded = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"websockets", "asyncio", "sqlite3", "rich.console"}


def test_a_misspelt_command_gets_the_nearest():
    ran = affray("rnu", ALLEY)
    assert ran.code == 2
    assert "'run'" in ran.err


def test_a_trace_shows_each_hook_call_with_its_rule_and_answer():
    plain, traced = affray("run", ALLEY).out.splitlines(), affray("run", ALLEY, "--trace").out.splitlines()
    assert [line for line in traced if not line.startswith("|")] == plain
    assert "|       terms(AttackChance) firearms.aim -> recoil -10" in traced
    assert "|     terms(Wound) hit_location.multiplier -> chest x 2" in traced
    assert "|     terms(RawDamage) creatures.half_or_none -> nothing" in traced


def test_a_trace_keeps_out_of_json_and_ends_at_the_call_that_failed():
    ran = affray("run", ALLEY, "--trace", "--json")
    assert (ran.out, "perform(Fire)" in ran.err) == (affray("run", ALLEY, "--json").out, True)
    fight = saved(
        "fight.toml", '[[combatant]]\nname = "Ada"\n[[step]]\ndo = "fire"\nwho = "Ada"\ntarget = "Ada"'
    )
    assert "| perform(Fire) combat.fire -> stopped" in affray("run", fight, "--trace").out
