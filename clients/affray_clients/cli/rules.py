"""`affray rules`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import msgspec
import typer
from msgspec.structs import asdict

from affray.declarations.manifest import Rule
from affray.declarations.tables import Row, Table, cells_of
from affray.errors import Invalid
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.views.forms import describe, schema_of
from affray_clients.cli.options import AsJson, load_rules
from affray_clients.cli.output import say, say_json, say_table
from affray_clients.cli.packs import show_pack

_KINDS = {"integer": "a whole number", "number": "a number", "boolean": "true or false", "object": "a table"}


def rules(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="A rule or a pack: its name, ./rule.py or ./pack.toml."),
    ] = None,
    as_handout: Annotated[
        bool, typer.Option("--handout", help="Print a pack in Markdown, for players.")
    ] = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print a pack as a file, to copy and change.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the rules and packs, or show one: a rule with its options and tables, a pack in sentences."""
    catalog, names = load_rules([name] if name else [])
    if as_handout + as_toml + as_json > 1:
        raise Invalid("give only one of --handout, --toml and --json")
    is_rule = bool(names) and (catalog.has(names[0]) or loose(names[0]) in catalog.rules)
    if as_handout or as_toml or (name and not is_rule):
        show_pack(name, catalog, as_handout, as_toml, as_json)
        return
    if not names:
        _list(catalog, as_json)
        return
    # An implicit rule cannot be switched, so the catalog does not offer it, but it has keys to look up.
    rule = catalog.rules.get(loose(names[0])) or catalog[names[0]]
    if as_json:
        tables = {table.name: [cells_of(row) for row in table.rows] for table in rule.tables}
        say_json({**asdict(describe(rule, catalog)), "tables": tables})
    else:
        _show(rule, catalog)


def _list(catalog: Catalog, as_json: bool) -> None:
    listed, standard = [rule for rule in catalog.rules.values() if not rule.implicit], catalog.standard
    if as_json:
        say_json([{**asdict(describe(rule, catalog)), "standard": rule.name in standard} for rule in listed])
        return
    rows = [(rule.name, "on" if rule.name in standard else "off", rule.summary) for rule in listed]
    rows += [(name, "broken", why) for name, why in catalog.broken.items()]
    say_table(rows, header=("Rule", "Default", "What it does"))
    say()
    say_table(
        [(name, pack.get("about", "")) for name, pack in catalog.packs.items()], ("Pack", "What it does")
    )
    say()
    say_table([(name, pack.get("name", "")) for name, pack in catalog.games.items()], ("Game", "What it is"))
    say("\n`affray rules NAME` shows a rule or a pack. `affray serve --game NAME` starts a game.")


def _show(rule: Rule, catalog: Catalog) -> None:
    say(f"{rule.name}, version {rule.version}", bold=True)
    say(rule.summary)
    if needs := describe(rule, catalog).needs:
        say(f"Needs: {', '.join(needs)}")
    if rule.provides:
        say(f"Provides: {', '.join(rule.provides)}")
    if rule.role:
        say(f"Replaces any other {rule.role}.")
    if rule.options:
        _section(f"Options (--set {rule.name}.OPTION=VALUE)", list(_fields(schema_of(rule.options))))
    for place, keys in rule.keys.items():
        _section(f"Keys on a {place}", list(_fields(schema_of(keys))))
    for command in rule.commands:
        schema = schema_of(command)
        _section(f"Command {command.do}: {schema.get('description', '')}", list(_fields(schema)))
    for outcome in rule.outcomes:
        _section(f"Outcome {outcome.word()}: {''.join(outcome.sentence)}", list(_fields(schema_of(outcome))))
    for occasion in (*rule.numbers, *rule.triggers):
        key = "on" if occasion in rule.triggers else "change"
        say(f'A written rule can have {key} = "{occasion.name}": {occasion.says}.')
    for table in rule.tables:
        _show_table(table)


def _section(title: str, rows: Sequence[Sequence[object]], header: Sequence[str] = ()) -> None:
    say()
    say(title, bold=True)
    say_table(rows, header, indent=2)


def _show_table(table: Table[Row]) -> None:
    columns = [each for each in msgspec.structs.fields(table.row) if each.name != "removed"]
    columns.sort(key=lambda each: each.name not in ("name", "id"))
    cells = {each.encode_name: [getattr(row, each.name) for row in table.rows] for each in columns}
    used = {name: list(map(_cell, column)) for name, column in cells.items() if any(map(_cell, column))}
    _section(f"Table {table.name}", list(zip(*used.values(), strict=True)), list(used))


def _cell(value: object) -> str:
    if value is None or value == []:
        return ""
    return msgspec.json.encode(value).decode() if isinstance(value, bool | list) else str(value)


def _fields(schema: dict[str, Any]) -> Iterator[tuple[str, str, str, str]]:
    for key, field in schema["properties"].items():
        default = field.get("default")
        usual = "" if default in (None, "", [], {}) else f"default {_cell(default)}"
        need = "required" if key in schema.get("required", ()) else usual
        yield key, _kind(field), need, field.get("description", "")


def _kind(field: dict[str, Any]) -> str:
    """What a key takes, in words."""
    if "anyOf" in field:
        return " or ".join(_kind(each) for each in field["anyOf"] if each.get("type") != "null")
    if "enum" in field:
        return " | ".join(map(str, field["enum"]))
    if "x-outcome" in field:
        return "an outcome"
    if "x-words" in field:
        return f"a word for a {field['x-words']}"
    if "x-table" in field:
        return f"a row of {field['x-table']}"
    if field.get("type") == "array":
        return f"a list, each {_kind(field.get('items', {}))}"
    if field.get("format") in ("combatant", "dice"):
        return "dice" if field["format"] == "dice" else "a combatant"
    return _KINDS.get(str(field.get("type")), "text")
