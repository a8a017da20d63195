"""Campaigns, their fights and their rosters, in the same SQL for every database.

A write names the stamp that it expects to replace, and an entry also that of its campaign. That one rule
orders racing commands, keeps a log free of gaps, and stops a server that has not yet heard of a revoked
token or a restore.
"""

import logging
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from affray.errors import Invalid
from affray.log.entry import Entry
from affray.log.files import DamagedLog, append_checked
from affray.log.history import History
from affray.store import format_1
from affray.store.campaigns import Campaign, Member
from affray.store.database import Database, Link, StoreFailure
from affray.store.records import Record
from affray.store.rows import (
    ADD_CAMPAIGN,
    ADD_FIGHT,
    SELECT_CAMPAIGNS,
    SELECT_ENTRIES,
    SELECT_FIGHTS,
    as_bytes,
    campaign_row,
    decoded,
    encode,
    read_campaign,
    read_record,
    record_row,
)
from affray.store.schema import bring_up_to_date, format_of
from affray.store.threads import DatabaseThread, Transaction, Writer

log = logging.getLogger("affray.store")
# Without a handler, Python would print what a command line also says itself.
log.addHandler(logging.NullHandler())

# Long logs are read and written this many entries at a time, so that other fights get their turn.
PAGE = 200

_REPLACE = "UPDATE affray_fights SET stamp = ?, touched = ?, record = ? WHERE id = ? AND stamp = ?"
_UNDER_CAMPAIGN = " AND ? = (SELECT stamp FROM affray_campaigns WHERE id = ?)"


class Store:
    """Whatever a write has returned from is on disk."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._reader, self._writer = DatabaseThread(database), Writer(database)
        # In words, each damaged sheet or party that a read has passed over.
        self.skipped: list[str] = []
        # The campaigns and records of a store in format 1 that may only be read.
        self._format_1: tuple[list[Campaign], list[Record]] | None = None

    async def open(self) -> None:
        try:
            if self.database.read_only:
                await self._reader.run(self._read_format)
            else:
                await self._writer.run(lambda link: bring_up_to_date(self.database, link))
        except StoreFailure as failure:
            raise Invalid(f"cannot open {failure}") from None

    async def close(self) -> None:
        await self._writer.close()
        await self._reader.close()

    async def check(self) -> None:
        """Raise if the database cannot be read."""
        await self._rows("SELECT version FROM affray_format")

    async def stamps(self, ids: Collection[str]) -> dict[str, str]:
        """Those of fights and of campaigns. A statement takes only so many parameters."""
        wanted = list(ids)
        stamps: dict[str, str] = {}
        for start in range(0, len(wanted), PAGE):
            page = wanted[start : start + PAGE]
            select = f"SELECT id, stamp FROM {{}} WHERE id IN ({', '.join('?' * len(page))})"
            statement = " UNION ALL ".join(map(select.format, ("affray_fights", "affray_campaigns")))
            stamps |= dict(await self._rows(statement, *page, *page))
        return stamps

    # Campaigns

    async def campaigns(self) -> list[Campaign]:
        if self._format_1:
            return self._format_1[0]
        lost = "SELECT campaign FROM affray_fights EXCEPT SELECT id FROM affray_campaigns"
        return [
            *map(read_campaign, await self._rows(f"{SELECT_CAMPAIGNS} ORDER BY name, id")),
            *(Campaign(id=id, damaged=True) for (id,) in await self._rows(lost)),
        ]

    async def campaign(self, id: str) -> Campaign | None:
        """The campaign that has this id, or that has or had a fight with it."""
        owners = (
            f"(SELECT campaign FROM {table} WHERE id = ?)" for table in ("affray_fights", "affray_deleted")
        )
        rows = await self._rows(f"{SELECT_CAMPAIGNS} WHERE id IN (?, {', '.join(owners)})", id, id, id)
        return read_campaign(rows[0]) if rows else None

    async def add_campaign(self, campaign: Campaign, party: Sequence[Member] = ()) -> bool:
        """False if its id or its name is taken."""
        row = campaign_row(campaign, party)
        return bool(await self._writer.write(campaign.id, lambda to: to.link.change(ADD_CAMPAIGN, *row)))

    async def save_campaign(
        self, old: Campaign, new: Campaign, party: Sequence[Member] | None = None
    ) -> bool:
        """False if `old` is not the stored one any more. With no `party`, that stays as it is."""
        id, name, stamp, record, members = campaign_row(new, party or ())
        statement = (
            "UPDATE affray_campaigns SET name = ?, stamp = ?, record = ?, party = COALESCE(?, party)"
            " WHERE id = ? AND stamp = ?"
        )
        values = name, stamp, record, None if party is None else members, id, old.stamp
        return await self._writer.write(id, lambda to: to.restamp(new, statement, *values))

    async def party(self, campaign: str) -> list[Member]:
        if self._format_1:
            return []
        for (cell,) in await self._rows("SELECT party FROM affray_campaigns WHERE id = ?", campaign):
            if (party := decoded(cell, list[Member])) is not None:
                return party
            self._skip(f"the party of campaign {campaign} is damaged, but its fights have them all")
        return []

    async def roster(self, campaign: str) -> dict[str, dict[str, Any]]:
        rows = await self._rows("SELECT name, sheet FROM affray_rosters WHERE campaign = ?", campaign)
        sheets = {}
        for name, cell in sorted(rows):
            if (sheet := decoded(cell, dict[str, Any])) and isinstance(sheet.get("name"), str):
                sheets[name] = sheet
            else:
                self._skip(f"the sheet {name!r} in the roster of campaign {campaign} is damaged")
        return sheets

    async def keep_sheets(self, campaign: str, sheets: Mapping[str, dict[str, Any]]) -> None:
        statement = (
            "INSERT INTO affray_rosters VALUES (?, ?, ?)"
            " ON CONFLICT (campaign, name) DO UPDATE SET sheet = excluded.sheet"
        )
        rows = [(campaign, name, encode(sheets[name])) for name in sorted(sheets)]
        await self._writer.write(campaign, lambda to: to.link.run_many(statement, rows))

    async def drop_sheet(self, campaign: str, name: str) -> None:
        statement = "DELETE FROM affray_rosters WHERE campaign = ? AND name = ?"
        await self._writer.write(campaign, lambda to: to.link.change(statement, campaign, name))

    # Fights

    async def record(self, fight: str) -> Record | None:
        return next(map(read_record, await self._rows(f"{SELECT_FIGHTS} WHERE id = ?", fight)), None)

    async def records(self, campaign: str | None = None) -> list[Record]:
        """Every fight, or one campaign's, with the latest played first."""
        if self._format_1:
            return [each for each in self._format_1[1] if campaign in (None, each.campaign)]
        where, values = ("", ()) if campaign is None else ("WHERE campaign = ?", (campaign,))
        return [
            *map(read_record, await self._rows(f"{SELECT_FIGHTS} {where} ORDER BY touched DESC", *values))
        ]

    async def pages(self, fight: str, first: int, last: int) -> AsyncIterator[list[bytes]]:
        """The entries from `first` to `last`, in order."""
        for start in range(first, last + 1, PAGE):
            rows = await self._rows(SELECT_ENTRIES, fight, start, min(start + PAGE - 1, last), long=True)
            if not rows:
                return
            yield [as_bytes(line) for (line,) in rows]

    async def entries(self, fight: str, last: int, history: History) -> AsyncIterator[Entry]:
        """Each entry up to `last`, once it has been appended to an empty history. It raises `DamagedLog`."""
        async for page in self.pages(fight, 1, last):
            for line in page:
                yield append_checked(history, line)
        if history.seq < last:
            raise DamagedLog(f"entry {history.seq + 1} is missing", history.seq)

    async def lines(self, record: Record) -> list[bytes]:
        return [line async for page in self.pages(record.id, 1, record.seq) for line in page]

    async def create(self, record: Record, lines: Sequence[bytes]) -> Record:
        """Add a fight, unless its id is taken, and return the one that is stored.

        Its record goes in last, so nobody finds half of one. With it goes the opening, which is all that
        can differ between two tries at starting the same fight.
        """
        for start in range(1, len(lines), PAGE):
            await self._add_entries(record.id, start, lines[start : start + PAGE])

        def work(to: Transaction) -> bool:
            if added := bool(to.link.change(ADD_FIGHT, *record_row(record))):
                to.entries.append((record.id, 1, lines[0]))
            return added

        if await self._writer.write(record.id, work):
            return record
        return await self.record(record.id) or record

    async def append(self, old: Record, new: Record, line: bytes, campaign: Campaign) -> bool:
        """False if `old` or `campaign` is not the stored one any more."""
        values = (*_replacing(old, new), campaign.stamp, campaign.id)

        def work(to: Transaction) -> bool:
            if done := to.restamp(new, _REPLACE + _UNDER_CAMPAIGN, *values):
                to.entries.append((new.id, new.seq, line))
            return done

        return await self._writer.write(old.id, work)

    async def replace(
        self, old: Record, new: Record, lines: Sequence[bytes] | None = None, aside: Record | None = None
    ) -> bool:
        """Replace a record and, with `lines`, its log, which is kept as the fight `aside` if there is one."""

        def work(to: Transaction) -> bool:
            if not to.restamp(new, _REPLACE, *_replacing(old, new)):
                return False
            with to.link.patiently():
                if aside:
                    to.link.change(ADD_FIGHT, *record_row(aside))
                    to.link.change("UPDATE affray_entries SET fight = ? WHERE fight = ?", aside.id, old.id)
                if lines:
                    to.link.change("DELETE FROM affray_entries WHERE fight = ?", old.id)
                    to.entries += [(old.id, seq, line) for seq, line in enumerate(lines, 1)]
            return True

        return await self._writer.write(old.id, work)

    async def delete(self, record: Record) -> None:
        def work(to: Transaction) -> None:
            to.link.change("DELETE FROM affray_fights WHERE id = ?", record.id)
            to.link.change(
                "INSERT INTO affray_deleted VALUES (?, ?) ON CONFLICT DO NOTHING", record.id, record.campaign
            )
            with to.link.patiently():
                to.link.change("DELETE FROM affray_entries WHERE fight = ?", record.id)
            to.stamps[record.id] = "deleted"

        await self._writer.write(record.id, work)

    def _read_format(self, link: Link) -> None:
        version = format_of(self.database, link)
        if not version:
            raise Invalid(f"{self.database} holds no fights")
        if version == 1:
            with link.patiently():
                self._format_1 = format_1.read(link)

    def _skip(self, damage: str) -> None:
        if damage not in self.skipped:
            log.warning("%s", damage)
            self.skipped.append(damage)

    async def _add_entries(self, fight: str, after: int, lines: Sequence[bytes]) -> None:
        rows = [(fight, seq, line) for seq, line in enumerate(lines, after + 1)]
        await self._writer.write(fight, lambda to: to.entries.extend(rows))

    async def _rows(self, statement: str, *values: Any, long: bool = False) -> list[Any]:
        def read(link: Link) -> list[Any]:
            with link.patiently() if long else nullcontext():
                return link.run(statement, *values)

        return await self._reader.run(read)


def _replacing(old: Record, new: Record) -> tuple[Any, ...]:
    return new.stamp, new.touched, encode(new), old.id, old.stamp
