"""One fight in memory, kept in step with the store. Nothing reaches its clients before it is on disk."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from affray.dice.sources import system_dice
from affray.errors import Invalid, Problem, Refused
from affray.log.actions import Request, decide
from affray.log.entry import Entry, decode_entry
from affray.log.history import History
from affray.model.changes import FightSet, TurnsSet
from affray.play.commands import Step
from affray.rules.catalog import Catalog
from affray.server.audience import Audience
from affray.server.feed import RESUMABLE, Feed
from affray.server.limits import MIB, Limits
from affray.server.messages import Command
from affray.server.peer import Peer
from affray.store.database import InDoubt, StoreFailure
from affray.store.records import Record, new_id, new_stamp
from affray.store.store import Store
from affray.views.past import TablePast

log = logging.getLogger("affray.server")

# Gives the fields to change in a record.
Amendment = Callable[[Record], dict[str, Any]]


class Interrupted(Exception):
    """The room or the client is gone, so there is no answer to give. The client connects and asks again."""


class Room:
    record: Record
    feed: Feed

    def __init__(self, fight: str, store: Store, catalog: Catalog, limits: Limits) -> None:
        self.id, self._store, self._catalog, self._limits = fight, store, catalog, limits
        self.audience = Audience()
        self.loaded = self.closed = False
        # The last recap for the Keeper, and for the table, with the seq that it runs to.
        self.recaps: dict[bool, tuple[int, str]] = {}
        self._lock = asyncio.Lock()

    @property
    def history(self) -> History:
        return self.feed.history

    async def submit(self, command: Command, peer: Peer | None = None) -> int:
        """Carry out a client's command, or else the server's own, and return the seq that it is stored at."""
        player = peer is not None and not peer.is_keeper
        seat, mark = peer.seat if peer else "", new_stamp()
        request = Request(
            command.id, command.command, "player" if player else "keeper", seat, command.seen, mark
        )
        async with self._lock:
            while True:
                self._check_present(peer)
                if seq := self.history.seq_of.get(request.id):
                    return _repeated(self.history.entry(seq), request)
                try:
                    if await self._commit(decide(self.history, self._catalog, request, system_dice)):
                        return self.history.seq
                    refusal = None
                except (StoreFailure, InDoubt):
                    raise
                except Problem as problem:
                    refusal = problem
                # Another server may have got there first, perhaps with this very command.
                if not await self._look_again() and refusal:
                    raise refusal

    async def order(self, step: Step) -> int:
        return await self.submit(Command(new_id(), step))

    async def amend(self, change: Amendment, peer: Peer | None = None) -> None:
        """Change fields of the record. `change` is asked again if another server got there first."""
        async with self._lock:
            while True:
                self._check_present(peer)
                fields = change(self.record)
                if all(getattr(self.record, name) == value for name, value in fields.items()):
                    return None
                record = self.record.changed(**fields)
                if peer and peer.is_keeper:
                    self.audience.heir = peer, record.tokens["keeper"]
                if await self._store.save(self.record, record):
                    return self._adopt(record)
                await self._look_again()

    async def refresh(self, stamp: str | None = None) -> None:
        """Load the fight, or catch up with it unless its stored `stamp` is known to be the one held here."""
        async with self._lock:
            self._check_present(None)
            if not self.loaded:
                await self._load()
            elif stamp != self.record.stamp:
                await self._catch_up()

    async def attend(self, peer: Peer, refresh: bool) -> None:
        """Make sure that a client is still welcome before answering it."""
        if refresh:
            await self.refresh()
        self._check_present(peer)

    def close(self, reason: str) -> None:
        """Forget this copy of the fight. Its clients connect again, and get what the store has."""
        self.closed = True
        self.audience.dismiss(reason)

    def _check_present(self, peer: Peer | None) -> None:
        if self.closed or (peer and peer.dismissed):
            raise Interrupted

    async def _commit(self, entry: Entry) -> bool:
        line = entry.encode()
        # Clients get what every later reader of the log will get, and what cannot be read is not stored.
        entry = decode_entry(line)
        summary: dict[str, Any] = {"seq": entry.seq, "size": self.record.size + len(line)}
        if summary["size"] > self._limits.log_bytes:
            most = self._limits.log_bytes // MIB
            raise Refused(f"this fight's log is at its limit of {most} MiB; start the next fight", "limit")
        for change in entry.changes:
            if type(change) is TurnsSet:
                summary["round"] = change.turns.round
            elif type(change) is FightSet:
                summary |= {"title": change.title, "ended": change.ended}
        record = self.record.changed(**summary, touched=time.time())
        if not await self._store.save(self.record, record, line):
            return False
        self._publish(line, entry)
        self._adopt(record)
        return True

    async def _load(self) -> None:
        record = await self._store.record(self.id)
        if record is None:
            raise Invalid("there is no such fight", "unauthorized")
        history, folded = History(), max(record.seq - RESUMABLE, 1)
        past = TablePast(history)
        async for page in self._store.pages(self.id, 1, folded):
            for line in page:
                history.append(line)
                past.advance(decode_entry(line))
        self.feed = Feed(history, past, self._catalog)
        # The last entries go through the feed, so that clients can resume on a server that has just started.
        async for page in self._store.pages(self.id, folded + 1, record.seq):
            for line in page:
                self.feed.advance(line, decode_entry(line))
                await asyncio.sleep(0)
        if history.seq != record.seq:
            # A restore that cut the log short while it was being read is no damage.
            if await self._store.record(self.id) != record:
                raise Interrupted
            raise Invalid(f"the stored log has {history.seq} of its {record.seq} entries; restore a backup")
        self.record, self.loaded = record, True
        self._adopt(record)
        log.info("fight %s: loaded, with %d entries", self.id, history.seq)

    async def _look_again(self) -> bool:
        """Catch up before answering. What is in the way may be this very write, whose COMMIT was cut off."""
        try:
            return await self._catch_up()
        except StoreFailure as failure:
            raise InDoubt(str(failure)) from failure

    async def _catch_up(self) -> bool:
        """Take in what others have stored, and say whether there was anything."""
        record, history = await self._store.record(self.id), self.history
        if record and record.stamp == self.record.stamp:
            return False
        first, last = history.seq, record.seq if record else 0
        lines = [line async for page in self._store.pages(self.id, first, last) for line in page]
        if not record or lines[:1] != history.lines[-1:] or len(lines) != last - first + 1:
            log.warning("fight %s: the store no longer has the history held here; reloading it", self.id)
            self.close("the fight was restored")
            raise Interrupted
        self.audience.turn_out_revoked(self.record, record)
        for line in lines[1:]:
            self._publish(line, decode_entry(line))
            await asyncio.sleep(0)
        self._adopt(record)
        return True

    def _publish(self, line: bytes, entry: Entry) -> None:
        try:
            frames = self.feed.advance(line, entry)
        except Exception as error:
            log.exception("fight %s: entry %d is stored, but could not be shown", self.id, entry.seq)
            self.close("the fight must be loaded again")
            raise Interrupted from error
        self.audience.show(frames)

    def _adopt(self, record: Record) -> None:
        before, self.record = self.record, record
        self.audience.turn_out_revoked(before, record)
        self.audience.give_notices(before, record, self.history.state)


def _repeated(entry: Entry, request: Request) -> int:
    if (entry.command, entry.by, entry.seat) != (request.command, request.by, request.seat):
        raise Refused("that id was used for another command", "id_reused")
    return entry.seq
