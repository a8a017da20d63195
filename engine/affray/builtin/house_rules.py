"""Changing the rules in mid-fight."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import field

from affray.builtin.roster import sheet_reader
from affray.builtin.turns import sort_turns
from affray.declarations.commands import Command
from affray.declarations.events import Aside, Event, Outfitted, Public, Story
from affray.declarations.packs import Pack, Rows
from affray.errors import located
from affray.model.fields import Name
from affray.model.state import Rules
from affray.names import loose, unknown
from affray.plugin_system.adopting import adopt, check_whole, forget, read_pack, write
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose, dotted
from affray.plugin_system.rows import gone_between, key_of, secret_rows
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.fight import Fight
from affray.resolve.hooks import perform

_NAMED = 8


class ChangeRules(Command):
    """Switch rules, set their options, change their tables, write or `forget` rules, or adopt `packs`."""

    do = "rules"
    adding: list[Name] = field(default_factory=list, name="with")
    without: list[Name] = field(default_factory=list)
    set: dict[str, Any] = field(default_factory=dict)
    tables: Rows = field(default_factory=dict)
    rule: list[dict[str, Any]] = field(default_factory=list)
    packs: list[Pack] = field(default_factory=list)
    forget: list[Name] = field(default_factory=list)
    remove_packs: list[Name] = field(default_factory=list)
    # Whether the packs' own switches and options are to hold.
    switching: bool = True
    # It brings in what the campaign has, so an undo of it is for this fight alone.
    inherited: bool = False

    def chosen(self, catalog: Catalog, now: Rules) -> Rules:
        """The switches and options come first, for the rest to build on, and last, so that they hold."""
        options = dotted(self.set)
        rules = forget(catalog, now, self.forget, self.remove_packs)
        new = [name for name in self.adding if not _switches(catalog, rules, [name])]
        known = _switches(catalog, rules, self.adding), _switches(catalog, rules, self.without)
        rules = choose(catalog, rules, *known, options, self.tables)
        rules = write(catalog, rules, self.rule)
        for pack in self.packs:
            rules = adopt(catalog, rules, pack, self.switching)
        if new:
            for name, pack_file in catalog.packs.items():
                if loose(name) in map(loose, new) and not _switches(catalog, rules, [name]):
                    rules = adopt(catalog, rules, read_pack(catalog, pack_file))
        named = [*self.adding, *self.without]
        if strange := next((name for name in named if not _is_known(catalog, now, rules, name)), None):
            raise unknown("rule", strange, [*catalog.listed, *rules.written, *rules.packs, *catalog.packs])
        if new or self.rule or self.packs:
            switches = _switches(catalog, rules, self.adding), _switches(catalog, rules, self.without)
            rules = choose(catalog, rules, *switches, options)
        check_whole(catalog, now, rules)
        return rules


def _switches(catalog: Catalog, rules: Rules, names: Iterable[str]) -> list[str]:
    """The rules that these names stand for, as far as they are known. A pack's stands for its rules."""
    own = {loose(name) for name in (*rules.written, *rules.wanted)}
    found = []
    for name in names:
        if loose(name) in own or catalog.has(name):
            found.append(name)
        else:
            found += [
                each for each, text in rules.written.items() if loose(text.get("pack", "")) == loose(name)
            ]
    return found


def _is_known(catalog: Catalog, before: Rules, now: Rules, name: str) -> bool:
    if _switches(catalog, now, [name]):
        return True
    return loose(name) in map(loose, (*before.wanted, *before.written, *now.packs, *catalog.packs))


class RulesChanged(Event):
    type = "rules_changed"
    rules: Public[list[str]]
    changes: Public[list[str]]
    # Both again, as far as the table may know them.
    listed: Aside[tuple[list[str], list[str]]]
    rows: list[str] | None = None

    def story(self) -> Story:
        if not self.changes:
            return ["The rules stay as they are."]
        return ["The rules change: {changes}", " ({rows})", "."]

    def for_table(self) -> Event | None:
        rules, changes = self.listed
        return RulesChanged(rules, changes, self.listed) if changes else None


@perform
def change_rules(fight: Fight, command: ChangeRules) -> None:
    switch_to(fight, command.chosen(fight.rules.catalog, fight.state.rules))


def switch_to(fight: Fight, now: Rules) -> None:
    before, catalog, earlier = fight.state.rules, fight.rules.catalog, fight.rules
    conditions = [(who, fight.conditions(who)) for who in fight.combatants]
    fight.set_rules(now)
    changes = [
        (rule, words if rule in {*before.written, *now.written, ""} else words.replace("_", " "))
        for rule, words in _changes(before, fight.rules)
    ]
    known = {*now.listed, *(name for name in before.listed if name not in now.on)}
    listed = now.listed, [words for rule, words in changes if rule in known]
    fight.emit(RulesChanged(now.names, [words for _, words in changes], listed, _new_rows(before, now)))
    fresh = now.installed - before.installed
    # A row may have gone, and a key that one rule was reading may now be another's, or be required.
    gone = gone_between(earlier, fight.rules)
    other_keys = gone or any(
        {*earlier.keys_at(place)} != {*fight.rules.keys_at(place)}
        for name in fresh
        for place in catalog.rules[name].keys
    )
    for who, held in conditions:
        fight.announce_conditions(who, held)
        with located(f"{who.name} needs a row that this removes" if gone else who.name):
            if other_keys:
                sheet_reader(fight).checked(who.sheet.plain(), fight.rules.keys_at("sheet"))
            fight.emit(Outfitted(who, fresh, who.sheet))
    sort_turns(fight)


def _new_rows(before: Rules, now: Rules) -> list[str] | None:
    new = (row for name, rows in now.tables.items() for row in rows[len(before.tables.get(name, ())) :])
    removed = {row["name"]: row.get("removed") for row in new}
    names = [f"{name} removed" if removed[name] else name for name in removed]
    return (names if len(names) <= _NAMED else [*names[:_NAMED], "and more"]) or None


def _changes(before: Rules, rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Each change in words, with the rule that it is to, or none if it is for the Keeper alone."""
    now = rules.chosen
    yield from ((name, f"{name} on") for name in now.names if name not in before.on)
    yield from ((name, f"{name} off") for name in before.names if name not in now.on)
    for name, rule in now.on.items():
        if rule.version != before.on.get(name, rule).version:
            yield name, f"{name} version {rule.version}"
    for name, text in now.written.items():
        if text != before.written.get(name, text):
            yield name, f"{name} rewritten"
        elif name not in before.written and name not in now.on:
            yield name, f"{name} written"
    yield from (
        (name, f"{name} forgotten") for name in before.written if name not in {*now.written, *before.on}
    )
    for name in {**before.packs, **now.packs}:
        if before.packs.get(name) != now.packs.get(name):
            yield "", f"the pack {name} {'adopted' if name in now.packs else 'removed'}"
    old = dotted(before.options)
    for path, value in dotted(now.options).items():
        if old.get(path) != value:
            name, _, option = path.partition(".")
            yield name, f"{name} {option} set to {setting_in_words(value)}"
    owners = {table: name for name, rule in rules.catalog.rules.items() for table in rule.tables}
    hidden = [text for text in now.written.values() if text.get("secret")]
    secret = secret_rows(rules, hidden, [text for text in now.written.values() if not text.get("secret")])
    for table, rows in now.tables.items():
        if rows != before.tables.get(table):
            new = [*rules.tables[table].fitting(rows[len(before.tables.get(table, ())) :])]
            is_secret = all(key_of(rules, (table, row)) in secret for row in new)
            yield "" if is_secret else owners[rules.tables[table]], f"rows of {table}"


def setting_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
