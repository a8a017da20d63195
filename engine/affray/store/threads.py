"""Keeps the database off the event loop: one thread reads, and one commits every fight's writes together."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct

from affray.store.database import Database, InDoubt, Link, StoreFailure
from affray.store.records import Stamped

T = TypeVar("T")

_DOUBT_SECONDS = 5
_RETRY_SECONDS = 0.25


class Transaction:
    """Rows for the log and news for other servers are gathered, and each sent in one go."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.entries: list[tuple[str, int, bytes]] = []
        self.stamps: dict[str, str] = {}

    def restamp(self, new: Stamped, statement: str, *values: Any) -> bool:
        """Run an update that names the stamp it replaces, and say whether that was still there."""
        if done := bool(self.link.change(statement, *values)):
            self.stamps[new.id] = new.stamp
        return done


class _Write(Struct):
    key: str
    work: Callable[[Transaction], Any]
    outcome: asyncio.Future[Any]


class DatabaseThread:
    """A thread with a connection of its own, which it makes again after any error."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._thread = ThreadPoolExecutor(1, "affray-store")
        self._link: Link | None = None

    async def run(self, work: Callable[[Link], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, work)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()

    def _attempt(self, work: Callable[[Link], T]) -> T:
        """A connection that has lain idle may be dead, so its failure earns one more try."""
        may_be_dead = self._link is not None and self.database.remote
        try:
            self._link = self._link or self.database.connect()
            return work(self._link)
        except Exception as error:
            self._disconnect()
            if not isinstance(error, self.database.error | OSError):
                raise
            if not may_be_dead:
                raise StoreFailure(f"{self.database}: {' '.join(str(error).split())}") from error
        return self._attempt(work)

    def _disconnect(self) -> None:
        if self._link:
            with suppress(self.database.error):
                self._link.close()
        self._link = None


class Writer(DatabaseThread):
    """Writes that arrive during one commit share the next. Each must be safe to make twice."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None
        self._in_doubt = False

    def write(self, key: str, work: Callable[[Transaction], T]) -> asyncio.Future[T]:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(key, work, outcome))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return outcome

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await super().close()

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            # Every server locks rows in the same order, so none can deadlock.
            writes, self._waiting = sorted(self._waiting, key=lambda write: write.key), []
            try:
                results = await loop.run_in_executor(self._thread, self._settle, writes)
            except Exception as error:
                results = [error] * len(writes)
            for write, result in zip(writes, results, strict=True):
                if write.outcome.cancelled():
                    continue
                if isinstance(result, Exception):
                    write.outcome.set_exception(result)
                else:
                    write.outcome.set_result(result)
        self._flushing = None

    def _settle(self, writes: list[_Write]) -> list[Any]:
        """Writing again ends a doubt: it waits on PostgreSQL's row locks, and overwrites SQLite's WAL."""
        self._in_doubt, deadline = False, time.monotonic() + _DOUBT_SECONDS
        while True:
            try:
                return self._attempt(lambda link: self._commit(link, writes))
            except StoreFailure as failure:
                if not self._in_doubt:
                    raise
                if time.monotonic() > deadline:
                    raise InDoubt(str(failure)) from failure
            time.sleep(_RETRY_SECONDS)

    def _commit(self, link: Link, writes: list[_Write]) -> list[Any]:
        transaction = Transaction(link)
        link.change(self.database.begin)
        results = [write.work(transaction) for write in writes]
        if transaction.entries:
            link.run_many(
                "INSERT INTO affray_entries VALUES (?, ?, ?)"
                " ON CONFLICT (fight, seq) DO UPDATE SET line = excluded.line",
                transaction.entries,
            )
        if transaction.stamps:
            self.database.announce(link, transaction.stamps)
        try:
            link.change("COMMIT")
        except Exception as error:
            self._in_doubt |= self.database.may_have_committed(error)
            raise
        return results
