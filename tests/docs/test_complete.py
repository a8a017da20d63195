"""The reference pages list all that the code declares."""

import pytest
import typer
from msgspec.structs import fields

import affray.api
import affray_plugins.combat.api
import affray_plugins.events
from affray.api import Event, Hook, Quantity, Rule, Signal
from affray.builtin.manifest import RULE as ENGINE
from affray.fight_file.expectations import expect_keys
from affray.fight_file.script import Script
from affray.loading import installed
from affray.log.decide import LOG_COMMANDS
from affray_clients.cli.main import COMMANDS, build
from affray_contrib.fumbles import Fumbled
from affray_contrib.luck import LuckSpent
from tests.cli.shell import ROOT
from tests.docs.pages import rows

PUBLIC = {
    **vars(affray.api),
    **vars(affray_plugins.combat.api),
    **vars(affray_plugins.events),
    "Fumbled": Fumbled,
    "LuckSpent": LuckSpent,
}
OURS = ("affray.", "affray_plugins.", "affray_contrib.")
STANDARD = [
    ENGINE,
    *(module.RULE for module in installed().plugins.values() if module.__name__.startswith(OURS[1])),
]


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith(OURS):
            yield kind
        yield from kinds_of(kind)


def described(page):
    """By each name in a first column, the names in the rest of its rows."""
    found = {}
    for first, *rest in rows(page):
        for name in first:
            found.setdefault(name, set()).update(word for cell in rest for word in cell)
    return found


def keys(struct):
    return {field.encode_name for field in fields(struct)}


def test_every_hook_is_listed_with_its_subject():
    hooks = {hook for rule in STANDARD for hook in rule.hooks}
    assert hooks == {each for each in PUBLIC.values() if isinstance(each, Hook)}
    page = described("hooks.md")
    assert [
        hook.name for hook in hooks if hook.spec.__code__.co_varnames[1] not in page.get(hook.name, ())
    ] == []


def test_every_quantity_is_listed():
    quantities = {kind.__name__ for kind in kinds_of(Quantity) if kind.__name__ in PUBLIC}
    assert "Wound" in quantities
    assert quantities - described("hooks.md").keys() == set()


def test_every_signal_is_listed_with_its_fields():
    page = described("hooks.md")
    signals = [kind for kind in kinds_of(Signal) if not issubclass(kind, Event)]
    assert [kind for kind in signals if not keys(kind) <= page.get(kind.__name__, set())] == []
    assert {kind.__name__ for kind in signals} - page.keys() == set()


def test_every_event_is_a_public_class_and_is_listed_with_its_fields():
    page = described("hooks.md")
    for kind in kinds_of(Event):
        if hasattr(kind, "type"):
            assert kind in PUBLIC.values(), kind
            assert keys(kind) | {kind.__name__} <= page[kind.type], kind


def test_every_event_that_a_standard_rule_emits_is_declared():
    declared = {event for rule in STANDARD for event in rule.events}
    emitted = {kind for kind in kinds_of(Event) if hasattr(kind, "type") and "contrib" not in kind.__module__}
    about_the_log = {"Asked", "Answered", "Withdrawn", "Undone", "Redone"}
    assert {kind.__name__ for kind in emitted - declared} == {"Checked", *about_the_log}


def test_every_field_of_a_rule_is_listed():
    assert keys(Rule) - described("writing-a-rule.md").keys() == set()


def test_every_key_of_a_fight_file_is_listed():
    sheets = [rule.keys[place] for rule in STANDARD for place in ("sheet", "weapon") if place in rule.keys]
    declared = set().union(*map(keys, [Script, expect_keys(installed()), *sheets]))
    assert declared - described("fight-files.md").keys() == set()


def test_every_step_is_listed_with_its_keys():
    page = described("fight-files.md")
    for command in [*LOG_COMMANDS.values(), *(each for rule in STANDARD for each in rule.commands)]:
        added = [keys(rule.keys[command.do]) for rule in STANDARD if command.do in rule.keys]
        if command.do not in ("open", "bring"):
            assert keys(command).union(*added) <= page[command.do], command.do


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_with_its_flags(name):
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    own = page.partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    options = typer.main.get_command(build([name])).commands[name].params
    flags = {each.opts[0] for each in options if each.opts[0].startswith("-")}
    assert f"affray {name}" in own
    assert [flag for flag in flags - {"--with", "--without", "--set"} if flag not in own] == []
