"""Takes written rules and packs into a fight's rules, and out again. Each is checked whole first."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from affray import limits
from affray.declarations.packs import Pack, Rows, Written
from affray.declarations.tables import ConditionRow, Index, cells_of
from affray.errors import Invalid, located
from affray.model.state import Rules
from affray.names import loose, pick
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose, dotted, needs_of
from affray.plugin_system.clauses import Clause
from affray.plugin_system.packing import as_it_stands, displaced_by, pack_names
from affray.plugin_system.rows import (
    Placed,
    as_changes,
    figures_of,
    gone_between,
    own_rows,
    rows_of_pack,
    with_rows,
    words_in,
)
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import nested

Text = dict[str, Any]
# Each key of a written rule, with what it means to leave it out.
_USUAL = {
    each.encode_name: each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory()
    for each in msgspec.structs.fields(Written)
}


def read_pack(catalog: Catalog, data: Any) -> Pack:
    """Only its outline is checked here. The rest depends on the fight that it is for."""
    _check_size(data, "a pack")
    return RuleSet.of(catalog, Rules()).reader.read(data, Pack)


def rules_of_game(catalog: Catalog, name: str) -> Rules:
    pack = read_pack(catalog, catalog.games[pick("game", name, catalog.games)])
    return adopt(catalog, choose(catalog, Rules(), catalog.standard), replace(pack, name=None))


def adopt(catalog: Catalog, now: Rules, pack: Pack, switching: bool = True) -> Rules:
    """It takes the place of any pack of its name, and its rules and rows that of their namesakes."""
    with located(f"pack {pack.name}" if pack.name else ""):
        _check_size(msgspec.to_builtins(pack), "a pack")
        before = RuleSet.of(catalog, now)
        if earlier := [name for name in now.packs if loose(name) == loose(pack.name or "")]:
            now = forget(catalog, now, (), earlier)
        adding = _installed(catalog, "with", pack.adding)
        without = _installed(catalog, "without", pack.without)
        if switching:
            now = choose(catalog, now, adding, without, dotted(pack.options))
        rules = RuleSet.of(catalog, now)
        edition = rules.edition_named(pack.edition)
        rows = rows_of_pack(rules, pack)
        own = own_rows(rules)
        tables = with_rows(rules, (each for key, each in rows.items() if own.get(key) != each))
        needs = [need for name, row in rows.values() for need in _needs_of_row(rules, name, row)]
        now = choose(
            catalog, replace(now, tables=_unless_the_same(before, tables)), [*{*needs} - now.on.keys()]
        )
        now = write(catalog, now, pack.rule, edition, pack.name)
        rules = RuleSet.of(catalog, now)
        sheets = [_sheet(rules, number, each) for number, each in enumerate(pack.combatant, 1)]
        if not pack.name:
            return now
        if len(now.packs) >= limits.PACKS:
            raise Invalid(f"a fight may have at most {limits.PACKS} packs")
        outline = replace(pack, name=None, edition=edition, adding=adding, without=without, combatant=sheets)
        kept = msgspec.to_builtins(replace(outline, rule=[], tables={})) | {"rows": [*map(list, rows)]}
        if displaced := _displaced(before, now, pack.name, rows):
            kept["displaced"] = displaced
        return replace(now, packs={**now.packs, pack.name: kept})


def _displaced(before: RuleSet, now: Rules, pack: str, rows: Mapping[tuple[str, str, str], Placed]) -> Text:
    """As a pack, the Keeper's own namesakes of its rules and rows, even if another pack had them aside."""
    was = before.chosen
    taken = {loose(name) for name, text in now.written.items() if text.get("pack") == pack}
    aside = [displaced_by(was, name) for name in was.packs]
    texts = [
        *(text for each in aside for text in each.rule),
        *(as_it_stands(was, name) for name in was.written),
    ]
    rule = {
        loose(each["name"]): each for each in texts if loose(each["name"]) in taken and "pack" not in each
    }
    claimed = {tuple(key) for kept in was.packs.values() for key in kept["rows"]}
    own = {key: row for each in aside for key, row in rows_of_pack(before, each).items()}
    own |= {key: row for key, row in own_rows(before).items() if key not in claimed}
    tables: Rows = {}
    for key, (name, row) in own.items():
        # A row that a pack adds stays when the pack goes, so one that is just the same need not be kept.
        if key in rows and (rows[key] != own[key] or key[1:] in before.tables[name].standing()):
            tables.setdefault(name, []).extend(as_changes(before.tables[name], row))
    displaced: Text = msgspec.to_builtins(Pack(rule=[*rule.values()], tables=tables))
    return displaced if rule or tables else {}


def write(
    catalog: Catalog, now: Rules, typed: Sequence[Any], edition: object = None, pack: str | None = None
) -> Rules:
    """Add or rewrite rules, and switch on those that are enabled, with all that they need."""
    if not typed:
        return now
    if len(typed) > limits.WRITTEN_RULES:
        raise _too_many()
    _check_size(typed, "the rules")
    rules = RuleSet.of(catalog, now)
    texts: dict[str, Text] = {}
    for number, each in enumerate(typed, 1):
        with located(f"rule {_name_in(each, number)}"):
            text = read_rule(rules, each, edition) | ({"pack": pack} if pack else {})
            if texts.setdefault(loose(text["name"]), text) is not text:
                raise Invalid("two rules have this name; rename one")
    respelt = [name for name in now.written if loose(name) in texts and texts[loose(name)]["name"] != name]
    now = forget(catalog, now, respelt)
    enabled = {text["name"]: text.pop("enabled", True) for text in texts.values()}
    written = now.written | {text["name"]: text for text in texts.values()}
    if len(written) > limits.WRITTEN_RULES:
        raise _too_many()
    on, off = ([name for name in enabled if enabled[name] is wanted] for wanted in (True, False))
    needs = [need for name in on for need in needs_of(written[name], catalog)]
    return choose(catalog, replace(now, written=written), [*on, *sorted({*needs} - now.on.keys())], off)


def read_rule(rules: RuleSet, typed: Any, edition: object = None) -> Text:
    """A written rule in its proper spelling. Its figures stay on the scale that they were written for."""
    text = rules.reader.tidy(typed, [Written])
    rule, catalog = rules.compiled(text), rules.catalog
    taken = (word for each in catalog.rules.values() for word in (*each.meets, *each.needs))
    if loose(rule.name) in map(loose, (*taken, *catalog.broken)):
        raise Invalid("an installed rule has this name; choose another")
    for place, clauses in (("if", rule.provided), ("unless", rule.unless)):
        with located(place):
            text[place] = {clause.key: _known(rules, clause) for clause in clauses}
    if not rule.text.power:
        text["change" if rule.text.change else "on"] = rule.occasion.name
    text["edition"] = rules.edition_named(text.get("edition")) or edition or rules.edition
    return {key: text[key] for key, usual in _USUAL.items() if text.get(key, usual) != usual}


def forget(catalog: Catalog, now: Rules, rules: Iterable[str], packs: Iterable[str] = ()) -> Rules:
    """A pack goes with its rules and its changes to shipped rows. Sheets may name the rows that it added.

    What it had displaced comes back, but for a rule that is to be forgotten or has been written anew.
    """
    packs = {pick("pack", name, pack_names(now)) for name in packs}
    names = {pick("written rule", name, now.written) for name in rules}
    barred = {*map(loose, names)}
    names |= {name for name, text in now.written.items() if text.get("pack") in packs}
    if not (names or packs):
        return now
    in_force = RuleSet.of(catalog, now)
    theirs = {tuple(key) for name in packs for key in now.packs.get(name, {}).get("rows", ())}
    shipped = [
        (name, row)
        for name, key, variant in sorted(theirs & own_rows(in_force).keys())
        if (row := in_force.tables[name].standing().get((key, variant)))
    ]
    now = choose(catalog, replace(now, tables=with_rows(in_force, shipped)), removing=sorted(names))
    written = {name: text for name, text in now.written.items() if name not in names}
    aside = [displaced_by(now, name) for name in sorted(packs)]
    now = replace(
        now, written=written, packs={name: each for name, each in now.packs.items() if name not in packs}
    )
    barred |= {*map(loose, written)}
    for own in (each for each in aside if each.rule or each.tables):
        texts = [text for text in own.rule if loose(text["name"]) not in barred]
        now = adopt(catalog, now, replace(own, rule=texts))
    return now


def check_whole(catalog: Catalog, before: Rules, now: Rules) -> None:
    """What only the sum of a change can show: that it is too much, or has taken away a row that is in use."""
    if (now.written, now.packs) != (before.written, before.packs):
        _check_size([now.written, now.packs], "a fight's packs and written rules")
    if now.tables == before.tables:
        return
    rules = RuleSet.of(catalog, now)
    gone = {
        loose(name): row for row in gone_between(RuleSet.of(catalog, before), rules) for name in row.spellings
    }
    if not gone:
        return
    users: dict[str, Any] = {}
    # A row that only starts an entry is not in use.
    for table in (each for each in rules.tables.values() if not each.starts):
        users |= {f"the {table.noun} {row.name}": figures_of(row) for row in rules.table(table)}
    for name, rule in rules.written.items():
        chosen = [each.value for each in (*rule.provided, *rule.unless) if each.asked.fact.choices]
        users[f"the rule {name}"] = rule.text.then, chosen
    for user, data in users.items():
        if row := next((gone[word] for word in words_in(data) if word in gone), None):
            raise Invalid(f"{row.name} cannot be removed while {user} names it")


def _installed(catalog: Catalog, key: str, names: Iterable[str]) -> list[str]:
    with located(key):
        return [catalog[name].name for name in names]


def _unless_the_same(before: RuleSet, tables: Rows) -> Rows:
    """A table that comes to what it was stays as it is stored, so that adopting again changes nothing."""
    stored = before.chosen.tables

    def is_same(name: str) -> bool:
        table = before.tables.get(name)
        return bool(table and table.standing(tables[name]) == table.standing(stored[name]))

    return tables | {name: stored[name] for name in stored if is_same(name)}


def _needs_of_row(rules: RuleSet, name: str, row: Any) -> list[str]:
    """A condition does nothing without the rule whose table it is in."""
    table, catalog = rules.tables[name], rules.catalog
    owners = [each.name for each in catalog.rules.values() if table in each.tables]
    return needs_of(cells_of(row), catalog) + (owners[:1] if isinstance(row, ConditionRow) else [])


def _known(rules: RuleSet, clause: Clause) -> Any:
    """A word that could never match would make a rule that silently does nothing."""
    fact = clause.asked.fact
    if fact.kind == "word":
        choices = Index(fact.name, (row for source in fact.choices for row in rules.rows(source)))
        lists = [source for source in fact.suggesting if "." not in source]
        with located(clause.key):
            for word in clause.value if isinstance(clause.value, list) else [clause.value]:
                # Each raises for a word that it does not know.
                if fact.choices:
                    choices[word]
                else:
                    rules.reader.any_word(word, lists)
    return clause.value


def _sheet(rules: RuleSet, number: int, typed: Mapping[str, Any]) -> dict[str, Any]:
    with located(f"combatant {_name_in(typed, number)}"):
        return rules.reader.checked(typed, rules.keys_at("sheet"))


def _name_in(typed: Mapping[str, Any], number: int) -> str:
    names = (str(value) for key, value in typed.items() if loose(key) == "name" and isinstance(value, str))
    return next(names, "")[: limits.NAME_LENGTH].strip() or str(number)


def _too_many() -> Invalid:
    return Invalid(f"a fight may have at most {limits.WRITTEN_RULES} written rules")


def _check_size(data: Any, what: str) -> None:
    if any(True for _ in islice(nested(data), limits.PACK_VALUES, None)):
        raise Invalid(f"{what} may hold at most {limits.PACK_VALUES:,} values")
    if len(msgspec.json.encode(data)) > limits.PACK_BYTES:
        raise Invalid(f"{what} may come to at most {limits.PACK_BYTES // 2**20} MiB")
