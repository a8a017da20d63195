"""The house rules that a campaign keeps. Each change is made in a fight, and other fights take it up."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from affray import limits
from affray.builtin.house_rules import ChangeRules
from affray.declarations.commands import Step
from affray.declarations.packs import Pack, Rows
from affray.declarations.tables import cells_of
from affray.errors import Invalid
from affray.log.history import History
from affray.model.state import Combatant, Rules
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.packing import as_it_stands, displaced_by, pack_names, pack_of
from affray.plugin_system.rows import is_among, key_of, named_in, own_rows, words_in
from affray.plugin_system.ruleset import RuleSet
from affray.server.rooms import Fields, Rooms
from affray.store.campaigns import Campaign, HouseRules, updated
from affray.store.database import InDoubt, StoreFailure

log = logging.getLogger("affray.server")


async def keep_changes(rooms: Rooms, campaign: str, before: Rules, now: Rules) -> None:
    """Make the same change to the campaign's, so that an undo counts, and a fork of old rules loses none."""
    changes = _changes(RuleSet.of(rooms.catalog, before), RuleSet.of(rooms.catalog, now))

    async def changed(stored: Campaign) -> Fields:
        house = updated(stored.house_rules, changes)
        return {"house_rules": {part: _pruned(some) for part, some in house.items()}}

    try:
        if any(changes.values()):
            await rooms.amend(campaign, changed)
    except (StoreFailure, InDoubt) as failure:
        log.error("campaign %s: a change of house rules is in its fight alone: %s", campaign, failure)


def is_inherited(history: History, seq: int) -> bool:
    """Whether an entry, or what it undoes or redoes, only brought in what the campaign had."""
    entry = history.entry(seq)
    return any(history.entry(each).command.get("inherited") for each in (seq, *entry.undoes, *entry.redoes))


def catching_up(
    catalog: Catalog, house: HouseRules, now: Rules, everyone: Iterable[Combatant], overriding: bool = True
) -> tuple[list[Step], Rules]:
    """The steps that bring a campaign's house rules into a fight, and the rules that they lead to.

    The fight's game and switches stand, and the rows that `everyone` names. Unless `overriding`, so do its
    own rules and rows.
    """
    kept, steps = RuleSet.of(catalog, _as_rules(house)), []
    in_use = set(words_in([who.sheet.keys for who in everyone]))

    def changes() -> Iterator[ChangeRules]:
        if overriding:
            yield from _taken_back(house, RuleSet.of(catalog, now), in_use)
        for name in (*pack_names(kept.chosen), None):
            pack = _fitted(kept, pack_of(kept, name), RuleSet.of(catalog, now), in_use, overriding)
            is_game = any(catalog.rules[each].games for each in pack.adding if each in catalog.rules)
            # What it has displaced comes first, to be displaced here too.
            own = _fitted(kept, displaced_by(kept.chosen, name), RuleSet.of(catalog, now), in_use, overriding)
            packs = [own, pack] if (own.rule or own.tables) and name not in now.packs else [pack]
            yield ChangeRules(packs=packs, switching=not (is_game or name in now.packs))

    for change in changes():
        try:
            then = change.chosen(catalog, now)
        except Invalid as problem:
            log.warning("a fight goes without some of its campaign's house rules: %s", problem)
            continue
        if _parts(RuleSet.of(catalog, then)) != _parts(RuleSet.of(catalog, now)):
            steps.append(
                {"do": change.do, **msgspec.to_builtins(replace(change, inherited=True)), "force": True}
            )
            now = then
    return steps, now


def _taken_back(house: HouseRules, fight: RuleSet, in_use: set[str]) -> Iterator[ChangeRules]:
    gone = {
        part: [name for name in had if house.get(part, {}).get(name, ()) is None]
        for part, had in _parts(fight).items()
    }
    yield ChangeRules(forget=gone["written"], remove_packs=gone["packs"])
    tables: Rows = {}
    for key, (name, row) in own_rows(fight).items():
        shipped = fight.tables[name].standing().get(key[1:])
        if _joined(key) in gone["rows"] and (shipped or not is_among(row, in_use)):
            cells = dict.fromkeys(cells_of(row)) | cells_of(shipped or replace(row, removed=True))
            tables.setdefault(name, []).append(cells)
    yield ChangeRules(tables=tables)


def _fitted(kept: RuleSet, pack: Pack, fight: RuleSet, in_use: set[str], overriding: bool) -> Pack:
    now = fight.chosen
    has = {loose(name): name for name in now.written}
    texts = []
    for text in pack.rule:
        if own := has.get(loose(text["name"])):
            texts.append(text | {"enabled": own in now.wanted} if overriding else as_it_stands(now, own))
        elif text["name"] not in kept.unread:
            texts.append(text)
    spared = [(name, row) for name, row in own_rows(kept).values() if row.removed and is_among(row, in_use)]
    if not overriding:
        spared += own_rows(fight).values()
    staying = {(name, loose(row.name)) for name, row in spared}
    tables = {
        name: [row for row in rows if (name, loose(row["name"])) not in staying]
        for name, rows in pack.tables.items()
    }
    return replace(pack, rule=texts, tables=tables)


def _changes(before: RuleSet, now: RuleSet) -> HouseRules:
    """With the rows that a changed rule or pack names, since those may be a fight file's own."""
    was, would = _parts(before), _parts(now)
    changes: HouseRules = {
        part: {name: some.get(name) for name in was[part] | some if some.get(name) != was[part].get(name)}
        for part, some in would.items()
    }
    named = [key_of(now, each) for each in named_in(changes["written"], own_rows(now).values())]
    named += [key for pack in changes["packs"].values() if pack for key in pack["rows"]]
    changes["rows"] |= {name: would["rows"][name] for name in map(_joined, named) if name in would["rows"]}
    return changes


def _parts(rules: RuleSet) -> dict[str, dict[str, dict[str, Any]]]:
    chosen = rules.chosen
    return {
        "written": {name: as_it_stands(chosen, name) for name in chosen.written},
        "packs": chosen.packs,
        "rows": {_joined(key): cells_of(row) for key, (_, row) in own_rows(rules).items()},
    }


def _as_rules(house: HouseRules) -> Rules:
    written, packs, rows = (
        {name: {**each} for name, each in house.get(part, {}).items() if each}
        for part in ("written", "packs", "rows")
    )
    tables: Rows = {}
    for key, cells in rows.items():
        tables.setdefault(key.partition("\n")[0], []).append(cells)
    wanted = tuple(name for name, text in written.items() if text.pop("enabled", True))
    return Rules(tables=tables, dormant=wanted, written=written, packs=packs)


def _joined(key: Iterable[str]) -> str:
    return "\n".join(key)


def _pruned(some: dict[str, dict[str, Any] | None]) -> dict[str, dict[str, Any] | None]:
    """Only the latest of the names that were taken back are remembered."""
    taken_back = [name for name, each in some.items() if each is None]
    oldest = set(taken_back[: -limits.LIST_LENGTH])
    return {name: each for name, each in some.items() if name not in oldest}
