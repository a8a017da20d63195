"""The rules in force, put together once: their commands, options, keys, tables and hooks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from affray.declarations.commands import Overrides
from affray.declarations.hooks import Hook
from affray.declarations.manifest import Counter, Rule, words_of
from affray.declarations.outcomes import OUTCOME
from affray.declarations.packs import Written
from affray.declarations.tables import Index, Row, Table
from affray.declarations.words import EDITION
from affray.errors import PLUGIN_ERRORS, Invalid
from affray.model.state import ENGINE, Rules
from affray.names import loose, pick
from affray.plugin_system.calls import Calls, calls_of
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.keys import sharing
from affray.plugin_system.validation import Reader, convert, marked
from affray.plugin_system.vocabulary import Vocabulary
from affray.plugin_system.written import WrittenRule

R = TypeVar("R", bound=Row)


class RuleSet:
    """`faults` says what keeps this server from resolving the fight as it was being resolved.

    Affray's own rules stand in for their `outdated` versions, and the next action logs that they do.
    """

    def __init__(self, catalog: Catalog, chosen: Rules) -> None:
        self.catalog, self.chosen = catalog, chosen
        self.rules: dict[str, Rule] = {ENGINE: catalog.rules[ENGINE]}
        self._missing: list[str] = []
        self.outdated = {name for name, rule in chosen.on.items() if catalog.is_upgrade(name, rule.version)}
        for name, wanted in sorted(chosen.on.items()):
            if name in chosen.written:
                continue
            rule = catalog.rules.get(name)
            if rule and (rule.version == wanted.version or name in self.outdated):
                self.rules[name] = rule
            else:
                here = f"version {rule.version} is" if rule else "it is not"
                self._missing.append(f"the fight uses {name} version {wanted.version}, but {here} installed")
        on = self.rules.values()
        off = (rule for name, rule in catalog.rules.items() if name not in self.rules)
        # Where two that are off share a name for something, Affray's own has it.
        self._off = sorted(off, key=lambda rule: rule.name in catalog.strangers)
        self.met = {need for rule in on for need in rule.meets}
        self.commands = {loose(command.do): command for rule in on for command in rule.commands}
        self.authors: dict[type, str] = {
            declared: rule.name for rule in on for declared in (*rule.commands, *rule.outcomes, *rule.events)
        }
        self.outcomes = {each.word(): each for rule in (*self._off, *on) for each in rule.outcomes}
        self.slots = {rule.slot: rule.name for rule in (*self._off, *on) if rule.slot}
        self.options = {
            rule.options: convert(chosen.options.get(rule.name, {}), rule.options)
            for rule in on
            if rule.options
        }
        self.keys_by_rule, self.keys_at = cache(self._keys_by_rule), cache(self._keys_at)
        self.slots_like, self.calls_without = cache(self._slots_like), cache(self._calls_without)
        self.table, self.words = cache(self._table), cache(partial(words_of, on))
        self.reader = Reader(self.keys_at, self.rows)
        # The rules whose panel has had to be stopped. Each further try would hold every table up again.
        self.stuck_panels: set[str] = set()
        self._rows: dict[str, Index[Any]] = {}

    @staticmethod
    def of(catalog: Catalog, chosen: Rules) -> "RuleSet":
        found: RuleSet | None = chosen.memo.get(catalog)
        if found is None:
            found = chosen.memo[catalog] = _shared(catalog, msgspec.json.encode(chosen))
        return found

    @cached_property
    def calls(self) -> dict[Hook[Any, Any], Calls]:
        return calls_of(self.catalog, self.rules, self._acting)

    def _calls_without(self, idle: frozenset[str]) -> dict[Hook[Any, Any], Calls]:
        return {hook: calls.without(idle) for hook, calls in self.calls.items()}

    @cached_property
    def faults(self) -> list[str]:
        unread = (f"the rule {name}: {why}" for name, why in self.unread.items() if name in self.chosen.on)
        return [*self._missing, *unread]

    @cached_property
    def written(self) -> dict[str, WrittenRule]:
        """Those that can be read, whether they are on or off."""
        return {name: each for name, each in self._readings.items() if isinstance(each, WrittenRule)}

    @cached_property
    def unread(self) -> dict[str, str]:
        """Why each of the others cannot."""
        return {name: each for name, each in self._readings.items() if isinstance(each, str)}

    @cached_property
    def powers(self) -> list[WrittenRule]:
        return [rule for rule in self._acting.values() if rule.text.power]

    @property
    def _acting(self) -> dict[str, WrittenRule]:
        return {name: rule for name, rule in self.written.items() if name in self.chosen.on and rule.awake}

    @cached_property
    def _readings(self) -> dict[str, WrittenRule | str]:
        found: dict[str, WrittenRule | str] = {}
        for name, text in self.chosen.written.items():
            try:
                found[name] = self.compiled(text)
            except Invalid as problem:
                found[name] = str(problem)
        return found

    def compiled(self, text: Mapping[str, Any]) -> WrittenRule:
        return WrittenRule(convert(text, Written), self.vocabulary, self.rules, self.catalog.strangers)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary([*reversed(self._off), *self.rules.values()])

    @property
    def edition(self) -> str | int | None:
        """The scale of the base game's figures."""
        return self.edition_named(next(iter(self.words(EDITION)), None))

    def edition_named(self, typed: object) -> str | int | None:
        if typed is None:
            return None
        word = pick(EDITION, str(typed), (row.name for row in self.rows(EDITION)))
        return int(word) if word.isdecimal() else word

    @cached_property
    def counters(self) -> list[Counter]:
        return list({each.name: each for rule in self.rules.values() for each in rule.counters}.values())

    def harm(self, counters: Mapping[str, int]) -> list[str]:
        """In words, what is counted against someone's hit points."""
        return [
            f"{counters[each.name]} {each.label}"
            for each in self.counters
            if each.harm and counters.get(each.name)
        ]

    @cached_property
    def figures(self) -> dict[str, dict[str, str]]:
        """For each figure that an installed rule declares, its field by type of event."""
        figures: dict[str, dict[str, str]] = {}
        for figure in (each for rule in (*self._off, *self.rules.values()) for each in rule.figures):
            fields = figures.setdefault(figure.name, {})
            fields.update((event.type, figure.field or figure.name) for event in figure.events)
        return figures

    @cached_property
    def stored(self) -> dict[str, Any]:
        """What a sheet that has been in a fight means by lacking a key, where the key says so."""
        return marked(self.keys_at("sheet"), "stored")

    @cached_property
    def tables(self) -> dict[str, Table[Row]]:
        """Those of the rules that are on, then any others whose names are free and that can be read."""
        tables = {table.name: table for rule in self.rules.values() for table in rule.tables}
        for table in (table for rule in self._off for table in rule.tables):
            with suppress(*PLUGIN_ERRORS):
                if table.name not in tables and table.rows:
                    tables[table.name] = table
        return tables

    def _table(self, table: Table[R]) -> Index[R]:
        """A table's rows, with the fight's own."""
        return table.amended(self.chosen.tables.get(table.name, ()))

    def rows(self, name: str) -> Index[Any]:
        """The rows of a table, of a group of tables, or of a list of words."""
        if name not in self._rows:
            table = self.tables.get(name)
            self._rows[name] = self.table(table) if table else Index(name, self._group(name))
        return self._rows[name]

    def _group(self, name: str) -> list[Row]:
        members = [table for table in self.tables.values() if table.group == name]
        on = [table for table in members if any(table in rule.tables for rule in self.rules.values())]
        rows = [row for table in on for row in self.table(table)]
        for table in (table for table in members if table not in on):
            known = Index(name, rows)
            rows += [row for row in self.table(table) if not any(map(known.get, row.spellings))]
        return [*rows, *(Row(name=word) for word in words_of([*self.rules.values(), *self._off], name))]

    def _slots_like(self, base: type[Struct], on: bool) -> list[Any]:
        return [
            slot for slot, rule in self.slots.items() if issubclass(slot, base) and (rule in self.rules) == on
        ]

    def _keys_by_rule(self, place: str) -> dict[str, type[Struct]]:
        on = {name: rule.keys[place] for name, rule in self.rules.items() if place in rule.keys}
        off = {rule.name: rule.keys[place] for rule in self._off if place in rule.keys}
        command = self.commands.get(loose(place))
        return sharing(on, off, [command, Overrides] if command else [])

    def _keys_at(self, place: str) -> Sequence[type[Struct]]:
        return tuple((self.outcomes if place == OUTCOME else self.keys_by_rule(place)).values())


@lru_cache(maxsize=128)
def _shared(catalog: Catalog, chosen: bytes) -> RuleSet:
    return RuleSet(catalog, msgspec.json.decode(chosen, type=Rules))
