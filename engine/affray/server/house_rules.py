"""The house rules that a campaign keeps. Each change is made in a fight, and other fights take it up."""

import logging
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from affray.builtin.house_rules import ChangeRules
from affray.declarations.commands import Step
from affray.declarations.packs import Pack, Rows
from affray.declarations.tables import cells_of
from affray.errors import Invalid
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.packing import as_it_stands, pack_names, pack_of
from affray.plugin_system.rows import key_of, named_in, own_rows
from affray.plugin_system.ruleset import RuleSet
from affray.server.rooms import Fields, Rooms
from affray.store.campaigns import Campaign
from affray.store.database import InDoubt, StoreFailure

log = logging.getLogger("affray.server")

K = TypeVar("K")
V = TypeVar("V")


async def keep_changes(rooms: Rooms, campaign: str, before: Rules, now: Rules) -> None:
    """Make the same change to the campaign's, so that an undo counts, and a fork of old rules loses none."""
    if _house_part(before) == _house_part(now):
        return

    async def changed(stored: Campaign) -> Fields:
        return {"house_rules": _changed(rooms.catalog, stored.house_rules, before, now)}

    try:
        await rooms.amend(campaign, changed)
    except (StoreFailure, InDoubt) as failure:
        log.error("campaign %s: a change of house rules is in its fight alone: %s", campaign, failure)


def catching_up(
    catalog: Catalog, house: Rules, now: Rules, overriding: bool = True
) -> tuple[list[Step], Rules]:
    """The steps that bring a campaign's house rules into a fight, and the rules that they lead to.

    The fight's game and switches stand and, unless `overriding`, so do its own rules and rows.
    """
    kept, steps = RuleSet.of(catalog, house), []
    for name in (*pack_names(house), None):
        pack = _fitted(kept, pack_of(kept, name), RuleSet.of(catalog, now), overriding)
        is_game = any(catalog.rules[each].games for each in pack.adding if each in catalog.rules)
        change = ChangeRules(packs=[pack], switching=not (is_game or name in now.packs))
        try:
            then = change.chosen(catalog, now)
        except Invalid as problem:
            log.warning("a fight goes without some of its campaign's house rules: %s", problem)
            continue
        if _house_part(then) != _house_part(now):
            steps.append({"do": change.do, **msgspec.to_builtins(change), "force": True})
            now = then
    return steps, now


def _fitted(kept: RuleSet, pack: Pack, fight: RuleSet, overriding: bool) -> Pack:
    now = fight.chosen
    has = {loose(name): name for name in now.written}
    texts = []
    for text in pack.rule:
        if own := has.get(loose(text["name"])):
            texts.append(text | {"enabled": own in now.wanted} if overriding else as_it_stands(now, own))
        elif text["name"] not in kept.unread:
            texts.append(text)
    own_names = () if overriding else {(name, loose(row.name)) for name, row in own_rows(fight).values()}
    tables = {
        name: [row for row in rows if (name, loose(row["name"])) not in own_names]
        for name, rows in pack.tables.items()
    }
    return replace(pack, rule=texts, tables=tables)


def _changed(catalog: Catalog, house: Rules, before: Rules, now: Rules) -> Rules:
    was, would = ({name: as_it_stands(each, name) for name in each.written} for each in (before, now))
    written = _merged({name: as_it_stands(house, name) for name in house.written}, was, would)
    packs = _merged(house.packs, before.packs, now.packs)
    kept, earlier, later = (RuleSet.of(catalog, each) for each in (house, before, now))
    rows = _merged(own_rows(kept), own_rows(earlier), own_rows(later))
    named = named_in(
        [text for name, text in would.items() if text != was.get(name)], own_rows(later).values()
    )
    tables: Rows = {name: own for name, own in house.tables.items() if name not in later.tables}
    for name, row in ({key_of(later, each): each for each in named} | rows).values():
        tables.setdefault(name, []).append(cells_of(row))
    wanted = tuple(name for name, text in written.items() if text.pop("enabled", True))
    return Rules(tables=tables, dormant=wanted, written=written, packs=packs)


def _merged(kept: Mapping[K, V], before: Mapping[K, V], now: Mapping[K, V]) -> dict[K, V]:
    changed = {key: each for key, each in now.items() if before.get(key) != each}
    return {key: each for key, each in {**kept, **changed}.items() if key in now or key not in before}


def _house_part(rules: Rules) -> tuple[Any, ...]:
    return [as_it_stands(rules, name) for name in sorted(rules.written)], rules.packs, rules.tables
