"""Copying one store into another, which is both a backup and a restore. Both may be in use."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray import limits
from affray.log.files import DamagedLog
from affray.log.history import History
from affray.names import loose
from affray.store.campaigns import Campaign, HouseRules, updated
from affray.store.database import StoreFailure
from affray.store.records import Record, new_id
from affray.store.store import Store

_ASIDE = " (before the restore)"


class Copied(Struct):
    """How many `fights` were copied, what was found damaged, and what else their owner should know."""

    fights: int = 0
    damage: list[str] = []
    notes: list[str] = []


def describe_damage(record: Record, damage: DamagedLog) -> str:
    good = f"its last good entry is {damage.good}" if damage.good else "it has no good entry"
    return f"fight {record.id}, {record.title!r}, is damaged, and {good} of {record.seq} ({damage})"


async def copy_store(source: Store, target: Store) -> Copied:
    """Nothing in the target is lost, and a campaign that it has keeps the links and seats that it has."""
    copied = Copied()
    for campaign in await source.campaigns():
        await _copy_campaign(campaign, source, target, copied)
        for record in await source.records(campaign.id):
            await _copy_fight(record, source, target, copied)
        await _copy_roster(campaign, source, target, copied)
    copied.damage += source.skipped
    return copied


async def _copy_campaign(campaign: Campaign, source: Store, target: Store, copied: Copied) -> None:
    party = await source.party(campaign.id)
    if campaign.damaged:
        copied.damage.append(
            f"the links and seats of campaign {campaign} are damaged, so its copy has new ones"
        )
    while not await target.add_campaign(campaign, party):
        if live := await target.campaign(campaign.id):
            known = {loose(each.person.name) for each in party}
            newer = [each for each in await target.party(live.id) if loose(each.person.name) not in known]
            had: HouseRules = {
                part: {name: each for name, each in some.items() if each}
                for part, some in campaign.house_rules.items()
            }
            merged = live.changed(
                table=live.table or campaign.table, house_rules=updated(live.house_rules, had)
            )
            if await target.save_campaign(live, merged, party + newer):
                return
        else:
            copied.notes.append(f"Another campaign here is called {campaign}, so this one is {campaign.id}.")
            campaign = replace(campaign, name="")


async def _copy_fight(record: Record, source: Store, target: Store, copied: Copied) -> None:
    try:
        history = await _whole_history(record, source)
    except DamagedLog as damage:
        copied.damage.append(describe_damage(record, damage))
        if not damage.good or await target.record(record.id):
            return
        history = History(await source.lines(replace(record, seq=damage.good)))
    record = record.of(history)
    copied.fights += 1
    while live := await target.record(record.id):
        lines = await target.lines(live)
        if lines == history.lines and live.seq == record.seq:
            return
        aside = None
        if lines != history.lines[: len(lines)]:
            aside = live.changed(
                id=new_id(), original=live.id, forked_at=0, set_aside=True, source="", digest=""
            )
        if await target.replace(live, record.changed(), history.lines, aside):
            if aside:
                copied.notes.append(f"{live.title!r}, as it was until now, is kept as fight {aside.id}.")
            return
    await target.create(record, history.lines)


async def _whole_history(record: Record, store: Store) -> History:
    history = History()
    try:
        async for _ in store.entries(record.id, record.seq, history):
            pass
    except StoreFailure as failure:
        # If the rest of the store can be read, the fault is in this fight's pages on the disk.
        await store.check()
        raise DamagedLog(str(failure), history.seq) from None
    return history


async def _copy_roster(campaign: Campaign, source: Store, target: Store, copied: Copied) -> None:
    sheets, live = await source.roster(campaign.id), await target.roster(campaign.id)
    aside: dict[str, dict[str, Any]] = {}
    for key, sheet in live.items():
        if sheets.get(key, sheet) != sheet:
            name = stem = sheet["name"][: limits.NAME_LENGTH - len(_ASIDE) - 5] + _ASIDE
            while loose(name) in live or loose(name) in sheets or loose(name) in aside:
                name = f"{stem} {new_id()[:4]}"
            aside[loose(name)] = {**sheet, "name": name}
            copied.notes.append(f"The roster's {sheet['name']!r} is kept as {name!r}.")
    await target.keep_sheets(campaign.id, sheets | aside)
