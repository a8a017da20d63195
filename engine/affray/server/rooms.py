"""Every fight that this server has in memory, kept in step with the store."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from affray.errors import Refused
from affray.log.history import History
from affray.plugin_system.catalog import Catalog
from affray.server.limits import Limits
from affray.server.room import Interrupted, Room
from affray.store.campaigns import Campaign
from affray.store.database import StoreFailure
from affray.store.records import Record
from affray.store.store import Store

log = logging.getLogger("affray.server")

Fields = dict[str, Any]


class Rooms:
    def __init__(self, store: Store, catalog: Catalog, limits: Limits) -> None:
        self.store, self.catalog, self.limits = store, catalog, limits
        self.in_memory: dict[str, Room] = {}
        self._users: Counter[str] = Counter()
        self._idle_since: dict[str, float] = {}
        self._refreshing: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def room(self, fight: str) -> AsyncIterator[Room]:
        """A fight, up to date, which stays in memory while it is in use."""
        try:
            yield await self.hold(fight)
        finally:
            self.release(fight)

    async def hold(self, fight: str) -> Room:
        """Each call needs a `release`, even if it raises."""
        self._users[fight] += 1
        self._idle_since.pop(fight, None)
        if fight not in self.in_memory or self.in_memory[fight].closed:
            self.in_memory[fight] = Room(fight, self.store, self.catalog, self.limits)
        room = self.in_memory[fight]
        await room.refresh()
        return room

    def release(self, fight: str) -> None:
        self._users[fight] -= 1
        if not self._users[fight]:
            del self._users[fight]
            self._idle_since[fight] = time.monotonic()

    async def create(self, history: History, record: Record) -> Record:
        """Store a new fight in the campaign of its record, which is filled in from the log."""
        others = {each.id: each for each in await self.store.records(record.campaign)}
        if record.id in others:
            return others[record.id]
        if len(others) >= (most := self.limits.fights_per_keeper):
            raise Refused(f"one campaign can have up to {most} fights; delete some", "limit")
        record = await self.store.create(record.of(history), history.lines)
        log.info("fight %s: started, as %r", record.id, record.title)
        return record

    async def amend(self, id: str, change: Callable[[Campaign], Awaitable[Fields]]) -> Campaign:
        """Change fields of a campaign, or its `party`. `change` is asked again if another got there first."""
        while True:
            campaign = await self.store.campaign(id)
            assert campaign, "no campaign is ever deleted"
            fields = await change(campaign)
            party = fields.pop("party", None)
            if party is None and all(getattr(campaign, name) == value for name, value in fields.items()):
                break
            campaign, before = campaign.changed(**fields), campaign
            if await self.store.save_campaign(before, campaign, party):
                break
        await self.catch_up(id)
        return campaign

    async def catch_up(self, id: str) -> None:
        """Have the rooms of a fight, or of a campaign, take in what this server has just stored."""
        await asyncio.gather(*(self._refresh(room) for room in self._live() if id in room.stamps))

    async def keep_in_step(self) -> None:
        """Follow what other servers store, and let idle fights go. This runs until it is cancelled."""
        reachable = True
        async for stamps in self.store.database.hints():
            live = self._live()
            if not stamps:
                self._let_idle_fights_go()
                ids = {id: "" for room in live for id in room.stamps}
                try:
                    stamps = ids | await self.store.stamps(ids)
                except StoreFailure as failure:
                    if reachable:
                        log.error("cannot read the store: %s", failure)
                    reachable = False
                    continue
                if not reachable:
                    log.warning("the store is back")
                reachable = True
            for room in live:
                if room.id in stamps or room.campaign.id in stamps:
                    self._follow(room, {id: stamps.get(id, held) for id, held in room.stamps.items()})

    async def close(self) -> None:
        for room in self.in_memory.values():
            room.close("the server is stopping")
        await asyncio.gather(*self._refreshing)

    def _live(self) -> list[Room]:
        return [room for room in self.in_memory.values() if room.loaded and not room.closed]

    def _follow(self, room: Room, stored: dict[str, str]) -> None:
        if stored != room.stamps:
            task = asyncio.create_task(self._refresh(room, stored))
            self._refreshing.add(task)
            task.add_done_callback(self._refreshing.discard)

    async def _refresh(self, room: Room, stored: Mapping[str, str] = {}) -> None:
        # The next poll tries again.
        with suppress(StoreFailure, Interrupted):
            await room.refresh(stored)

    def _let_idle_fights_go(self) -> None:
        long_ago = time.monotonic() - self.limits.idle_seconds
        for fight in [fight for fight, since in self._idle_since.items() if since <= long_ago]:
            del self._idle_since[fight], self.in_memory[fight]
            log.info("fight %s: idle, so it has left memory", fight)
