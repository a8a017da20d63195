"""Makes a fight's house rules into a pack again, which needs nothing else."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from affray.declarations.packs import Pack, Rows
from affray.declarations.tables import cells_of
from affray.model.state import Rules
from affray.plugin_system.rows import Placed, as_changes, key_of, named_in, own_rows
from affray.plugin_system.ruleset import RuleSet


def pack_of(rules: RuleSet, name: str | None) -> Pack:
    """An adopted pack as it now stands. With no name, the rules and rows that are in none."""
    chosen, own = rules.chosen, own_rows(rules)
    claims = {pack: {*map(tuple, kept["rows"])} for pack, kept in chosen.packs.items()}
    keys = claims.get(name, set()) if name else own.keys() - set().union(*claims.values())
    texts = [as_it_stands(chosen, each) for each, text in chosen.written.items() if text.get("pack") == name]
    outline = msgspec.convert({**chosen.packs.get(name or "", {}), "name": name}, Pack)
    return packed(rules, replace(outline, rule=texts), (each for key, each in own.items() if key in keys))


def displaced_by(chosen: Rules, name: str | None) -> Pack:
    """The Keeper's own rules and rows whose places an adopted pack has taken."""
    return msgspec.convert(chosen.packs.get(name or "", {}).get("displaced", {}), Pack)


def whole_pack(rules: RuleSet) -> Pack:
    """All that the fight plays by, which makes any other fight's rules the same."""
    chosen, catalog = rules.chosen, rules.catalog
    installed = [name for name in chosen.names if name in catalog.rules and name not in chosen.written]
    # What loses its needs or has a rival goes off by itself.
    roles = {catalog.rules[name].role for name in installed} - {""}
    off = [name for name in catalog.standard if name not in chosen.wanted]
    outline = Pack(
        adding=installed,
        without=[name for name in off if catalog.rules[name].role not in roles],
        options={name: each for name, each in chosen.options.items() if name in installed},
        rule=[as_it_stands(chosen, name) for name in chosen.written],
    )
    return packed(rules, outline, own_rows(rules).values())


def pack_names(chosen: Rules) -> list[str]:
    """A rule can name a pack that has never been adopted, and so start one."""
    return [
        *dict.fromkeys([*chosen.packs, *filter(None, (text.get("pack") for text in chosen.written.values()))])
    ]


def as_it_stands(chosen: Rules, name: str) -> dict[str, Any]:
    return chosen.written[name] | ({} if name in chosen.wanted else {"enabled": False})


def packed(rules: RuleSet, pack: Pack, rows: Iterable[Placed] = ()) -> Pack:
    """With these rows of the fight's, and any others that the pack names."""
    own = own_rows(rules)
    given = [*rows]
    named = named_in(
        [pack.rule, pack.combatant, [cells_of(row) for _, row in given]],
        own.values(),
    )
    keys = {key_of(rules, each) for each in (*given, *named)}
    edition = pack.edition or rules.edition
    tables: Rows = {}
    for name, row in (each for key, each in own.items() if key in keys):
        changes = as_changes(rules.tables[name], row)
        tables.setdefault(name, []).extend(_less_the_usual(each, edition) for each in changes)
    texts = [_less_the_usual(text, edition) for text in pack.rule]
    return replace(pack, edition=edition, rule=texts, tables=tables)


def _less_the_usual(data: Mapping[str, Any], edition: object) -> dict[str, Any]:
    return {key: each for key, each in data.items() if key != "pack" and (key, each) != ("edition", edition)}
