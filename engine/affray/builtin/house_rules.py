"""Changing the rules in mid-fight."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import field

from affray.builtin.roster import sheet_reader
from affray.builtin.turns import sort_turns
from affray.declarations.commands import Command
from affray.declarations.events import Aside, Event, Outfitted, Public, Story
from affray.errors import located
from affray.model.fields import Name
from affray.model.state import Rules
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.fight import Fight
from affray.resolve.hooks import perform


class ChangeRules(Command):
    """Switch rules on or off, set their options, or add and change rows of their tables."""

    do = "rules"
    adding: list[Name] = field(default_factory=list, name="with")
    without: list[Name] = field(default_factory=list)
    set: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def chosen(self, catalog: Catalog, now: Rules) -> Rules:
        return choose(catalog, now, self.adding, self.without, dotted(self.set), self.tables)


class RulesChanged(Event):
    type = "rules_changed"
    rules: Public[list[str]]
    changes: Public[list[str]]
    # Both again, as far as the table may know them.
    listed: Aside[tuple[list[str], list[str]]]

    def story(self) -> Story:
        return ["The rules change: {changes}." if self.changes else "The rules stay as they are."]

    def for_table(self) -> Event | None:
        rules, changes = self.listed
        return RulesChanged(rules, changes, self.listed) if changes else None


@perform
def change_rules(fight: Fight, command: ChangeRules) -> None:
    before, catalog, earlier = fight.state.rules, fight.rules.catalog, fight.rules
    conditions = [(who, fight.conditions(who)) for who in fight.combatants]
    now = command.chosen(catalog, before)
    fight.set_rules(now)
    changes = [(rule, words.replace("_", " ")) for rule, words in _changes(before, fight.rules)]
    known = {*before.listed, *now.listed}
    listed = now.listed, [words for rule, words in changes if rule in known]
    fight.emit(RulesChanged(now.names, [words for _, words in changes], listed))
    fresh = frozenset(now.on.keys() - before.on.keys())
    # A key that one rule was reading may now be another's, or be required.
    other_keys = any(
        {*earlier.keys_at(place)} != {*fight.rules.keys_at(place)}
        for name in fresh
        for place in catalog.rules[name].keys
    )
    for who, held in conditions:
        fight.announce_conditions(who, held)
        with located(who.name):
            if other_keys:
                sheet_reader(fight).checked(who.sheet.plain(), fight.rules.keys_at("sheet"))
            fight.emit(Outfitted(who, fresh, who.sheet))
    sort_turns(fight)


def _changes(before: Rules, rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Each change in words, with the rule that it is to."""
    now = rules.chosen
    yield from ((name, f"{name} on") for name in now.names if name not in before.on)
    yield from ((name, f"{name} off") for name in before.names if name not in now.on)
    for name, rule in now.on.items():
        if rule.version != before.on.get(name, rule).version:
            yield name, f"{name} version {rule.version}"
    old = dotted(before.options)
    for path, value in dotted(now.options).items():
        if old.get(path) != value:
            name, _, option = path.partition(".")
            yield name, f"{name} {option} set to {_in_words(value)}"
    owners = {table: name for name, rule in rules.catalog.rules.items() for table in rule.tables}
    for table, rows in now.tables.items():
        if rows != before.tables.get(table):
            yield owners[rules.tables[table]], f"rows of {table}"


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def dotted(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options keyed by `"rule.option"`, from that shape or from a table for each rule."""
    flat: dict[str, Any] = {}
    for key, value in options.items():
        if isinstance(value, dict) and "." not in key:
            flat.update((f"{key}.{option}", each) for option, each in value.items())
        else:
            flat[key] = value
    return flat
