"""The sheets that a campaign keeps for reuse."""

from contextlib import suppress
from typing import Any

from msgspec import UNSET

from affray.builtin.roster import left_unsaid, name_of_copies, sheet_reader
from affray.errors import Invalid, Refused, located
from affray.names import loose, pick
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import Reader, check_plain
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules
from affray.server.limits import KIB
from affray.server.messages import AskRoster, encode
from affray.server.replies import Roster, WholeSheet
from affray.server.room import Room
from affray.server.rooms import Rooms

Sheet = dict[str, Any]

_NAMED = 10


async def roster(rooms: Rooms, room: Room, ask: AskRoster) -> Roster:
    store, campaign = rooms.store, room.campaign.id
    sheets, fight = await store.roster(campaign), Fight(room.history.state, rooms.catalog, telling=False)
    stored = fight.rules.stored
    sheets = {name: _with_unsaid(sheet, stored) for name, sheet in sheets.items()}
    if ask.remove is not None:
        name = loose(pick("sheet", ask.remove, [sheet["name"] for sheet in sheets.values()]))
        await store.drop_sheet(campaign, name)
        del sheets[name]
    # A sheet from a file may have keys of rules that are not here, and loses none of them.
    given = [_with_unsaid(_checked(each, fight, fight.rules.reader.sparing()), stored) for each in ask.add]
    if ask.save is not None:
        sheet = _checked(ask.save, fight, sheet_reader(fight))
        has_joined = any(who.name == sheet["name"] for who in fight.combatants)
        given.append(
            _as_a_kind(_with_unsaid(sheet, stored if has_joined else left_unsaid(fight, sheet)), fight)
        )
    if new := _new(given, sheets, ask.replace):
        sheets |= new
        if len(encode(sheets)) > (most := rooms.limits.roster_bytes):
            raise Refused(f"the roster is at its limit of {most // KIB} KiB; remove a sheet", "limit")
        await store.keep_sheets(campaign, new)
    usable = [(sheets[name], *_usable(sheets[name], fight.rules)) for name in sorted(sheets)]
    orphans = {whole["name"]: WholeSheet(keys, whole) for whole, _, keys in usable if keys}
    saved = [each["name"] for each in given]
    return Roster([pruned for _, pruned, _ in usable], orphans or UNSET, saved or UNSET)


def _checked(sheet: Sheet, fight: Fight, reader: Reader) -> Sheet:
    check_plain(sheet)
    with located(str(sheet.get("name", ""))[:80]), blaming_rules(fight.rules.catalog):
        return reader.checked(sheet, fight.rules.keys_at("sheet"))


def _with_unsaid(sheet: Sheet, unsaid: Sheet) -> Sheet:
    """It must mean the same in a fight under any rules."""
    return sheet | {key: value for key, value in unsaid.items() if key not in sheet}


def _as_a_kind(sheet: Sheet, fight: Fight) -> Sheet:
    """One of several in the fight is saved as what they all are."""
    used = fight.state.used_names
    names = {key: sheet[key] for key in ("name", "shown_as") if loose(sheet.get(key, "")) in used}
    return sheet | {key: name_of_copies(name, used) for key, name in names.items()}


def _new(given: list[Sheet], kept: dict[str, Sheet], replacing: bool | None) -> dict[str, Sheet]:
    new: dict[str, Sheet] = {}
    for sheet in given:
        if new.setdefault(loose(sheet["name"]), sheet) != sheet:
            raise Invalid(f"two of these are called {sheet['name']}; rename one")
    taken = [name for name, sheet in new.items() if kept.get(name, sheet) != sheet]
    if taken and replacing is None:
        names = ", ".join(kept[name]["name"] for name in taken[:_NAMED])
        more = f" and {len(taken) - _NAMED} more" if len(taken) > _NAMED else ""
        other = "another" if len(taken) == 1 else "other sheets for"
        raise Refused(f"the roster has {other} {names}{more}", "exists")
    return {name: sheet for name, sheet in new.items() if replacing or name not in kept}


def _usable(sheet: Sheet, rules: RuleSet) -> tuple[Sheet, list[str]]:
    """One that names a row of some other fight's table is listed as it is, and `join` says what it lacks."""
    with suppress(Invalid):
        return rules.reader.without_orphans(sheet, rules.keys_at("sheet"))
    return sheet, []
