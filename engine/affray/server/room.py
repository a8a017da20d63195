"""One fight in memory, kept in step with the store. Nothing reaches its clients before it is on disk."""

import asyncio
import logging
import time
from collections.abc import Mapping
from typing import Any

from affray.declarations.commands import Step
from affray.dice.sources import system_dice
from affray.errors import Problem, Refused
from affray.log.cast import Cast
from affray.log.decide import Submission, decide
from affray.log.entry import Entry, decode_entry
from affray.log.files import DamagedLog
from affray.log.history import History, decode_folded
from affray.model.changes import FightSet, TurnsSet
from affray.model.state import Sender
from affray.plugin_system.catalog import Catalog
from affray.server.audience import Audience
from affray.server.feed import RESUMABLE, Feed
from affray.server.limits import MIB, Limits
from affray.server.messages import CommandFrame
from affray.server.peer import Peer
from affray.server.seating import Seating
from affray.store.campaigns import Campaign
from affray.store.copying import describe_damage
from affray.store.database import InDoubt, StoreFailure
from affray.store.records import Record, new_id, new_stamp
from affray.store.store import Store
from affray.views.past import TablePast

log = logging.getLogger("affray.server")


class Interrupted(Exception):
    """The room or the client is gone, so there is no answer to give. The client connects and asks again."""


class Room:
    record: Record
    campaign: Campaign
    feed: Feed
    cast: Cast

    def __init__(self, fight: str, store: Store, catalog: Catalog, limits: Limits) -> None:
        self.id, self._store, self._catalog, self._limits = fight, store, catalog, limits
        self.audience = Audience()
        self.loaded = self.closed = False
        # If the log is damaged, the room has only its good entries, and takes no more.
        self.damage: DamagedLog | None = None
        # The last recap for the Keeper, and for the table, with the seq that it runs to.
        self.recaps: dict[bool, tuple[int, str]] = {}
        self._lock = asyncio.Lock()

    @property
    def history(self) -> History:
        return self.feed.history

    @property
    def stamps(self) -> dict[str, str]:
        return {self.id: self.record.stamp, self.campaign.id: self.campaign.stamp}

    async def submit(self, command: CommandFrame, peer: Peer | None = None) -> int:
        """Carry out a client's command, or else the server's own, and return the seq that it is stored at."""
        by: Sender = "player" if peer and not peer.is_keeper else "keeper"
        mark = new_stamp()
        async with self._lock:
            while True:
                self._check_present(peer)
                submission = Submission(
                    command.id, command.command, by, peer.seat if peer else "", command.seen, mark
                )
                if seq := self.history.seq_of.get(submission.id):
                    return _repeated(self.history.entry(seq), submission)
                try:
                    if await self._commit(*self._decide(submission)):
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
        return await self.submit(CommandFrame(new_id(), step))

    async def refresh(self, stored: Mapping[str, str] = {}) -> None:
        """Load the fight, or catch up with it unless its `stored` stamps are known to be those held here."""
        async with self._lock:
            self._check_present(None)
            if not self.loaded:
                await self._load()
            elif stored != self.stamps:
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

    def _decide(self, submission: Submission) -> tuple[bytes, Record]:
        """The next entry, and the record with it. Only bytes are held while the store is awaited."""
        entry = decide(self.history, self._catalog, submission, system_dice)
        if self.damage:
            raise Refused(
                "this fight's log is damaged; the Keeper can go on from its last good entry", "damaged"
            )
        line = entry.encode()
        # What cannot be folded is not stored.
        decode_folded(line)
        summary: dict[str, Any] = {"seq": entry.seq, "size": self.record.size + len(line)}
        if summary["size"] > self._limits.log_bytes:
            most = self._limits.log_bytes // MIB
            raise Refused(f"this fight's log is at its limit of {most} MiB; start the next fight", "limit")
        for change in entry.changes:
            if type(change) is TurnsSet:
                summary["round"] = change.turns.round
            elif type(change) is FightSet:
                summary |= {"title": change.title, "ended": change.ended}
        return line, self.record.changed(**summary, touched=time.time())

    async def _commit(self, line: bytes, record: Record) -> bool:
        if not await self._store.append(self.record, record, line, self.campaign):
            return False
        self._publish(line)
        self.record = record
        return True

    async def _load(self) -> None:
        record, campaign = await self._store.record(self.id), await self._store.campaign(self.id)
        if not (record and campaign):
            raise Refused("that fight has been deleted", "deleted")
        self.record = record
        try:
            await self._read(record.seq, resumable=RESUMABLE)
        except DamagedLog as damage:
            # A restore that cut the log short while it was being read is no damage.
            if await self._store.record(self.id) != record:
                raise Interrupted from None
            log.error("%s", describe_damage(record, damage))
            await self._read_good_part(record, damage)
        self.record, self.campaign, self.loaded = record.of(self.history), campaign, True
        self._review()
        log.info("fight %s: loaded, with %d entries", self.id, self.history.seq)

    async def _read(self, last: int, resumable: int = 0) -> None:
        """The last entries go through the feed, so that clients can resume after a restart."""
        history, folded, self.cast = History(), max(last - resumable, 1), Cast()
        past = TablePast(history)
        async for entry in self._store.entries(self.id, last, history):
            self.cast.advance(entry)
            if entry.seq > folded:
                self.feed.advance(entry)
                await asyncio.sleep(0)
                continue
            past.advance(entry)
            if entry.seq == folded:
                self.feed = Feed(self.record, history, past, self._catalog)

    async def _read_good_part(self, record: Record, damage: DamagedLog) -> None:
        """With no good entry, it is shown empty, so that its link still lets the Keeper into the campaign."""
        self.damage = damage
        if damage.good:
            await self._read(damage.good)
        else:
            history = opened({"do": "open", "title": record.title}, self._catalog)
            self.feed, self.cast = Feed(record, history, TablePast(history), self._catalog), Cast()
        self.feed.views.damage = describe_damage(record, damage)

    async def _look_again(self) -> bool:
        """Catch up before answering. What is in the way may be this very write, whose COMMIT was cut off."""
        try:
            return await self._catch_up()
        except StoreFailure as failure:
            raise InDoubt(str(failure)) from failure

    async def _catch_up(self) -> bool:
        """Take in what others have stored, and say whether there was anything."""
        if await self._store.stamps(self.stamps) == self.stamps:
            return False
        record, history, lines = await self._store.record(self.id), self.history, []
        if record and record.stamp != self.record.stamp:
            first = history.seq
            lines = [line async for page in self._store.pages(self.id, first, record.seq) for line in page]
            follows = lines[:1] == history.lines[-1:] and len(lines) == record.seq - first + 1
            if self.damage or not follows or record.digest != self.record.digest:
                record = None
        # Read last and acted on first, so that no entry reaches someone who was turned out before it.
        campaign = await self._store.campaign(self.id)
        if not (record and campaign):
            log.warning("fight %s: the store no longer has the history held here; reloading it", self.id)
            self.close("the fight was restored or deleted")
            raise Interrupted
        if campaign.stamp != self.campaign.stamp:
            self.campaign = campaign
            self._review()
        for line in lines[1:]:
            self._publish(line)
            await asyncio.sleep(0)
        self.record = record if lines else self.record
        return True

    def _publish(self, line: bytes) -> None:
        try:
            # Clients get what every later reader of the log will get.
            entry = decode_entry(line)
            self.history.append(line, entry)
            self.cast.advance(entry)
            frames = self.feed.advance(entry)
        except Exception as error:
            log.exception("fight %s: an entry is stored, but could not be shown", self.id)
            self.close("the fight must be loaded again")
            raise Interrupted from error
        self.audience.show(frames)
        if self.cast.changed_at == entry.seq and self.campaign.grants:
            self._review()

    def _review(self) -> None:
        self.audience.review(Seating(self.id, self.campaign, self.cast, self.history.state))


def opened(opening: Step, catalog: Catalog) -> History:
    """The history of a fight that has only just opened."""
    return History([decide(History(), catalog, Submission(new_id(), opening), system_dice).encode()])


def _repeated(entry: Entry, submission: Submission) -> int:
    if (entry.command, entry.by, entry.seat) != (submission.command, submission.by, submission.seat):
        raise Refused("that id was used for another command", "id_reused")
    return entry.seq
