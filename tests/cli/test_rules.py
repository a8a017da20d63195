from pathlib import Path

import pytest

from affray.builtin import manifest as builtin
from affray.loading import installed
from affray.plugin_system.catalog import Catalog
from tests.cli.shell import ALLEY, EXAMPLES, affray, python


def words_by_line(ran):
    assert (ran.code, ran.err) == (0, "")
    return [line.split() for line in ran.out.splitlines()]


def test_the_list_says_which_rules_are_on_by_default():
    starts = [words[:2] for words in words_by_line(affray("rules"))]
    assert ["armor", "on"] in starts
    assert ["limb_wounds", "off"] in starts
    assert {each["name"]: each["standard"] for each in affray("rules", "--json").json}["d20"] is False


def test_a_rule_that_does_not_load_is_listed_with_the_reason(monkeypatch):
    monkeypatch.setattr(
        "affray_clients.cli.options.installed", lambda: Catalog([builtin], {"mine": "ImportError"})
    )
    assert ["mine", "broken", "ImportError"] in words_by_line(affray("rules"))


def test_a_rule_shows_its_options_and_its_table():
    lines = words_by_line(affray("rules", "Hit Location"))
    assert ["multiply", "after_armor", "|", "before_armor", "default", "after_armor"] in [
        words[:6] for words in lines
    ]
    assert ["head", "1", "head", "3"] in lines
    assert len(affray("rules", "armor", "--json").json["tables"]["armor"]) == 25


@pytest.mark.parametrize("name", installed().rules)
def test_every_rule_can_be_shown(name):
    assert words_by_line(affray("rules", name))[0][0] == f"{name},"


def test_a_rule_file_can_be_shown():
    assert "night_vision" in affray("rules", EXAMPLES / "darkness.py").out


def test_an_unknown_rule_gets_the_nearest():
    assert affray("rules", "amo") == (2, "", "affray: unknown rule 'amo'; did you mean 'ammo'?\n")


def test_a_new_rule_passes_its_own_tests_and_the_linter():
    assert affray("new-rule", "Steady Aim").code == 0
    assert "3 passed" in python("-m", "pytest", "-p", "no:asyncio", "steady_aim").out
    assert python("-m", "ruff", "check", cwd="steady_aim").code == 0
    rule = "steady_aim/affray_steady_aim/__init__.py"
    assert "steady_aim" in affray("run", ALLEY, "--with", rule, "--json").json["rules"]


@pytest.mark.parametrize("name", ["../out", "9lives", "", "armor", "hit-location", "engine", "plugins"])
def test_a_new_rule_needs_a_plain_name_that_is_free(name):
    assert affray("new-rule", name).code == 2
    assert list(Path().iterdir()) == []


def test_a_new_rule_never_overwrites_a_folder():
    affray("new-rule", "mine")
    Path("mine/README.md").write_text("Mine.")
    assert "exists already" in affray("new-rule", "mine").err
    assert Path("mine/README.md").read_text() == "Mine."
