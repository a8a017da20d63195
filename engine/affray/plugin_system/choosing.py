"""Works out the rules in force after a change: rivals, needs and options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from affray.declarations.commands import LOG_VERBS
from affray.declarations.manifest import Rule
from affray.declarations.packs import COST
from affray.declarations.tables import ConditionRow
from affray.errors import Invalid, located
from affray.model.state import ENGINE, InForce, Rules
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.rows import amended_rows
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import nested


def choose(
    catalog: Catalog,
    now: Rules,
    adding: Sequence[str] = (),
    removing: Sequence[str] = (),
    options: Mapping[str, Any] = {},
    tables: Mapping[str, Sequence[dict[str, Any]]] = {},
) -> Rules:
    """A rule that is added replaces its rival. One whose need has gone is dormant until it is met again.

    The versions that are installed are adopted. `options` is keyed by `"rule.option"`.
    """
    written = {loose(name): _manifest(name, text, catalog) for name, text in now.written.items()}

    def named(name: str) -> Rule:
        return written.get(loose(name)) or catalog[name]

    added = {rule.name: rule for rule in map(named, adding)}
    present = {loose(name): name for name in now.wanted}
    removed = {present.get(loose(name)) or named(name).name for name in removing}
    if both := sorted(removed & added.keys()):
        raise Invalid(f"{both[0]} cannot be switched both on and off")
    kept = {name: named(name) for name in now.names if name not in removed}
    kept |= {name: catalog.rules[name] for name in now.on if catalog.is_implicit(name)}
    roles: dict[str, str] = {}
    for rule in added.values():
        if rule.role and roles.setdefault(rule.role, rule.name) != rule.name:
            raise Invalid(f"{roles[rule.role]} and {rule.name} are rivals; choose one {rule.role}")
    wanted = {name: rule for name, rule in kept.items() if rule.role not in roles} | added
    for name in now.dormant:
        sleeper = written.get(loose(name)) or catalog.rules.get(name)
        if sleeper and name not in removed and not _has_rival(sleeper, wanted.values()):
            wanted[name] = sleeper
    on = _with_needs_met(wanted, added, catalog)
    _check_names([catalog.rules[ENGINE], *on.values()])
    playable = {command.do for rule in on.values() for command in rule.commands if command.players != "never"}
    in_force = {name: _in_force(rule, playable) for name, rule in sorted(on.items())}
    installed = {name: rule for name, rule in in_force.items() if name not in now.written}
    reading = RuleSet.of(catalog, Rules(installed, tables=now.tables))
    dormant = tuple(sorted(wanted.keys() - on.keys()))
    rows = amended_rows(reading, tables)
    chosen = _options(reading, now.options, options)
    return Rules(in_force, chosen, rows, dormant, _secrets(reading, rows), now.written, now.packs)


def _has_rival(rule: Rule, others: Iterable[Rule]) -> bool:
    return bool(rule.role) and any(each.role == rule.role for each in others)


def _in_force(rule: Rule, playable: set[str]) -> InForce:
    """The table hears of a rule that says it may, and of one that the players have to use."""
    played = not playable.isdisjoint([*(command.do for command in rule.commands), *rule.keys])
    listed = rule.public or rule.standard or rule.implicit or played
    return InForce(rule.version, rule.public, rule.implicit, unlisted=not listed)


def _with_needs_met(wanted: dict[str, Rule], added: dict[str, Rule], catalog: Catalog) -> dict[str, Rule]:
    on = dict(wanted)
    for rule in wanted.values():
        on.update((need, catalog.rules[need]) for need in rule.needs if catalog.is_implicit(need))
    while unmet := next(_unmet(on.values()), None):
        rule, need = unmet
        if rule.name in added or rule.implicit:
            givers = [each.name for each in catalog.rules.values() if need in each.meets] or [need]
            raise Invalid(f"{'a fight' if rule.implicit else rule.name} needs {' or '.join(givers)}")
        del on[rule.name]
    return on


def _check_names(on: Iterable[Rule]) -> None:
    """Rivals may share a command, a table's name or a struct, but not two rules that are on together."""
    commands = dict.fromkeys(LOG_VERBS, ENGINE)
    outcomes: dict[str, str] = {}
    tables: dict[str, tuple[str, object]] = {}
    structs: dict[type, str] = {}
    for rule in on:
        # A rule asks for these by class.
        for struct in filter(None, (rule.options, rule.slot)):
            if (first := structs.setdefault(struct, rule.name)) != rule.name:
                raise Invalid(
                    f"{first} and {rule.name} both use {struct.__name__}; give each a subclass of it"
                )
        for command in rule.commands:
            if (first := commands.setdefault(loose(command.do), rule.name)) != rule.name:
                raise Invalid(f"{first} and {rule.name} both have the command {command.do}; rename one")
        for word in (outcome.word() for outcome in rule.outcomes):
            if (first := outcomes.setdefault(loose(word), rule.name)) != rule.name:
                raise Invalid(f"{first} and {rule.name} both have the outcome {word}; rename one")
        for table in rule.tables:
            first, theirs = tables.setdefault(loose(table.name), (rule.name, table))
            if theirs is not table:
                raise Invalid(f"{first} and {rule.name} both have a table called {table.name}; rename one")


def _unmet(rules: Iterable[Rule]) -> Iterator[tuple[Rule, str]]:
    on = sorted(rules, key=lambda rule: not rule.implicit)
    given = {need for rule in on for need in rule.meets}
    return ((rule, need) for rule in on for need in rule.needs if need not in given)


def _options(
    rules: RuleSet, now: Mapping[str, dict[str, Any]], changes: Mapping[str, Any]
) -> dict[str, dict[str, Any]]:
    options = dict(now)
    for path, value in changes.items():
        name, _, option = path.partition(".")
        rule = rules.catalog[name]
        if not rule.options:
            raise Invalid(f"{rule.name} has no options")
        if not option:
            raise Invalid(f"write an option of {rule.name} as {rule.name}.OPTION")
        with located(f"options of {rule.name}"):
            change = rules.reader.spell_keys({option: value}, [rule.options])
            merged = {**options.get(rule.name, {}), **change}
            options[rule.name] = rules.reader.checked(merged, [rule.options])
    return options


def dotted(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options keyed by `"rule.option"`, from that shape or from a table for each rule."""
    flat: dict[str, Any] = {}
    for key, value in options.items():
        if isinstance(value, dict) and "." not in key:
            flat.update((f"{key}.{option}", each) for option, each in value.items())
        else:
            flat[key] = value
    return flat


def needs_of(text: Mapping[str, Any], catalog: Catalog) -> list[str]:
    """The rules that carry out a written rule's outcomes, or a row's, and that let a power be used."""
    lists = [each for each in text.values() if isinstance(each, list)]
    words = {key for each in nested(lists) if isinstance(each, dict) for key in each}
    return [
        name
        for name, rule in catalog.rules.items()
        if any(each.word() in words for each in rule.outcomes) or (text.get("power") and COST in rule.keys)
    ]


def _manifest(name: str, text: Mapping[str, Any], catalog: Catalog) -> Rule:
    return Rule(name=name, summary="", needs=needs_of(text, catalog), public=not text.get("secret"))


def _secrets(rules: RuleSet, own: Mapping[str, Sequence[dict[str, Any]]]) -> tuple[str, ...]:
    """The names of the secret conditions. They stay secret while their table's rule is off."""
    tables = (table for table in rules.tables.values() if issubclass(table.row, ConditionRow))
    rows = (row for table in tables for row in table.amended(own.get(table.name, ())))
    secret = (row for row in rows if isinstance(row, ConditionRow) and row.secret)
    return tuple(sorted({loose(name) for row in secret for name in row.spellings}))
