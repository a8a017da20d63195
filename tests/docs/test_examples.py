"""The examples in the manual are run as a reader would run them."""

import doctest
import re
import shlex
import shutil

import pytest
import typer

from affray_clients.cli.main import COMMANDS, build
from tests.cli.shell import EXAMPLES, ROOT, affray, python, saved
from tests.docs.pages import PAGES, blocks

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_a_pages_examples_do_what_it_shows(page, tmp_path, monkeypatch):
    """Files are saved, fights play, tests pass, and `affray` prints what a `console` block shows."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES, "examples")
    for block in blocks(page):
        if block.file:
            saved(block.file, block.text)
        elif block.language == "toml" and "[[combatant]]" in block.text:
            assert affray("run", saved("fight.toml", block.text)).err == "", block.text
        elif block.language == "console":
            for command, shown in re.findall(
                r"^\$ affray (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE
            ):
                ran = affray(*shlex.split(command, comments=True))
                printed = ran.out + ran.err
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
    if tests := sorted(tmp_path.glob("test_*.py")):
        ran = python("-m", "pytest", "-p", "no:asyncio", *tests)
        assert ran.code == 0, ran.out


@each_page
def test_every_command_and_flag_that_a_page_names_exists(page):
    commands = typer.main.get_command(build(list(COMMANDS))).commands
    for name, rest in re.findall(
        r"(?:^|`|\$ )affray ([a-z][\w-]*)([^`\n#|]*)", page.read_text("utf-8"), re.M
    ):
        flags = {flag for each in commands[name].params for flag in each.opts} | {"--help"}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", rest)) <= flags, f"affray {name}{rest}"


@pytest.mark.parametrize("fight", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_an_example_fight_plays_and_verifies(fight, tmp_path):
    assert affray("run", fight, "--log", tmp_path / "log.jsonl").code == 0
    assert affray("replay", tmp_path / "log.jsonl", "--verify").code == 0


@pytest.mark.parametrize(
    "rule", [EXAMPLES / "darkness.py", EXAMPLES / "second_chance.py"], ids=lambda path: path.name
)
def test_an_example_rule_is_the_one_in_the_manual(rule):
    shown = {block.file: block.text for block in blocks(ROOT / "docs/writing-a-rule.md")}
    assert shown[rule.name] == rule.read_text("utf-8")
