"""What the rules declare, as data that a client builds its forms, pickers and buttons from."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from affray.builtin.opening import Open
from affray.builtin.party import Bring
from affray.declarations.manifest import Rule
from affray.declarations.tables import cells_of
from affray.log.decide import LOG_COMMANDS
from affray.model.state import ENGINE, Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.resolve import hooks
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules

_REFERENCE = "#/$defs/"


def schema_of(struct: type[Struct]) -> dict[str, Any]:
    """A self-contained JSON Schema, in which a combatant is a string of format `combatant`."""
    schema = msgspec.json.schema(struct, schema_hook=lambda _: {"type": ["string", "number"]})
    definitions = {**schema.pop("$defs"), Combatant.__name__: {"type": "string", "format": "combatant"}}

    def inline(part: Any) -> Any:
        if isinstance(part, list):
            return [inline(item) for item in part]
        if not isinstance(part, dict):
            return part
        own = {key: inline(value) for key, value in part.items() if key != "$ref"}
        return (
            {**inline(definitions[part["$ref"].removeprefix(_REFERENCE)]), **own} if "$ref" in part else own
        )

    inlined: dict[str, Any] = inline(schema)
    return inlined


def forms(rules: RuleSet, keeper: bool) -> dict[str, Any]:
    """`keys` has, by place, a schema from each rule that is on. A fight's own table rows are the Keeper's."""
    catalog, unlisted = rules.catalog, {*rules.chosen.names} - {*rules.chosen.listed}
    on = [rule for rule in rules.rules.values() if keeper or rule.name not in unlisted]
    tables = rules.tables.values() if keeper else [table for rule in on for table in rule.tables]
    commands = [
        (rule.name, command) for rule in on for command in rule.commands if command not in (Open, Bring)
    ]
    commands += [(ENGINE, command) for command in LOG_COMMANDS.values()]
    places = {place for rule in on for place in rule.keys}
    return {
        "rules": [describe(rule, catalog) for rule in catalog.rules.values() if not rule.implicit]
        if keeper
        else [],
        "commands": {
            command.do: {"rule": rule, "players": command.players, "schema": schema_of(command)}
            for rule, command in commands
            if keeper or command.players != "never"
        },
        "keys": {
            place: {rule.name: schema_of(rule.keys[place]) for rule in on if place in rule.keys}
            for place in sorted(places)
        },
        "tables": {
            table.name: {
                "group": table.group,
                "rows": [cells_of(row) for row in (rules.table(table) if keeper else table.rows)],
            }
            for table in tables
        },
        "effects": [effect.name for rule in on for effect in rule.effects],
    }


def describe(rule: Rule, catalog: Catalog) -> dict[str, Any]:
    return {
        "name": rule.name,
        "summary": rule.summary,
        "version": rule.version,
        "role": rule.role,
        "needs": [need for need in rule.needs if not catalog.is_implicit(need)],
        "options": schema_of(rule.options) if rule.options else {"properties": {}},
        "tables": [table.name for table in rule.tables],
    }


def offers(state: State, catalog: Catalog, who: Combatant) -> Iterable[dict[str, Any]]:
    """The buttons for a combatant. They tell of the sheet, so they are for the Keeper or its own player."""
    fight = Fight(state, catalog, telling=False, live=True)
    with blaming_rules(catalog):
        found: list[dict[str, Any]] = msgspec.to_builtins(
            fight.each(hooks.offers, fight.state.combatants[who.id])
        )
    return found


def standing(state: State, catalog: Catalog, who: Combatant) -> dict[str, Any]:
    """What an `edit` can set in `now`, as it stands."""
    fight = Fight(state, catalog, telling=False, live=True)
    with blaming_rules(catalog):
        parts = fight.each(hooks.standing, fight.state.combatants[who.id])
        return {key: value for part in msgspec.to_builtins(parts) for key, value in part.items()}


def orphans(state: State, catalog: Catalog, who: Combatant) -> dict[str, Any]:
    """The `keys` that no installed rule declares, and the `sheet` of an `edit` that removes them."""
    rules, whole = RuleSet.of(catalog, state.rules), who.sheet.plain()
    pruned, keys = rules.reader.without_orphans(whole, rules.keys_at("sheet"))
    return {"keys": keys, "sheet": {key: pruned.get(key) for key in whole if pruned.get(key) != whole[key]}}
