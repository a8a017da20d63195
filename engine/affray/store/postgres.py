"""PostgreSQL, which several servers can share. It orders their commands; NOTIFY only saves them a wait."""

import asyncio
import logging
import math
import socket
import threading
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from affray.errors import Invalid
from affray.store.database import POLL_SECONDS, Database, Link

log = logging.getLogger("affray.store")

# A server that hangs or vanishes must not keep a fight's row locked, nor wait for ever on one.
# And whatever the database's default, a commit must be on disk when it returns.
_SESSION = """
    SET idle_in_transaction_session_timeout = '10s';
    SET lock_timeout = '15s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
_PATIENCE = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
}
# How long a statement may go unanswered, besides the time that its data may take on a slow line.
_ANSWER_SECONDS, _PATIENT_SECONDS = 4, 120
_BYTES_A_SECOND = 2**18
_REST_SECONDS = 2
_SCHEMA_LOCK = int.from_bytes(b"affray")


class _PostgresLink(Link):
    """A frozen database's host still answers, so no setting of libpq's or of the server's ends the wait."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.connection = psycopg.connect(**settings, autocommit=True)
        self._due, self._closed = math.inf, threading.Event()
        line = socket.socket(fileno=socket.dup(self.connection.fileno()))
        threading.Thread(target=self._hang_up_when_overdue, args=[line], daemon=True).start()

    def run(self, statement: str, *values: Any) -> list[tuple[Any, ...]]:
        with self._timed([values]):
            cursor = self.connection.execute(statement.replace("?", "%s"), values, binary=True)
        return cursor.fetchall() if cursor.description else []

    def change(self, statement: str, *values: Any) -> int:
        with self._timed([values]):
            return self.connection.execute(statement.replace("?", "%s"), values).rowcount

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        with self._timed(rows):
            self.connection.cursor().executemany(statement.replace("?", "%s"), rows)

    def close(self) -> None:
        self._closed.set()
        self.connection.close()

    @contextmanager
    def _timed(self, rows: Sequence[Sequence[Any]]) -> Iterator[None]:
        size = sum(len(cell) for row in rows for cell in row if isinstance(cell, bytes))
        seconds = (_PATIENT_SECONDS if self.patient else _ANSWER_SECONDS) + size / _BYTES_A_SECOND
        self._due = time.monotonic() + seconds
        try:
            yield
        except psycopg.OperationalError as error:
            if time.monotonic() > self._due:
                raise psycopg.OperationalError(f"it did not answer in {seconds:.0f} seconds") from error
            raise
        finally:
            self._due = math.inf

    def _hang_up_when_overdue(self, line: socket.socket) -> None:
        with line, suppress(OSError):
            while not self._closed.wait(POLL_SECONDS):
                if time.monotonic() > self._due:
                    line.shutdown(socket.SHUT_RDWR)
                    return


class Postgres(Database):
    shared = remote = True
    error = psycopg.Error
    begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
    bytes_type = "BYTEA"
    has_table = "SELECT 1 WHERE to_regclass(?) IS NOT NULL"

    def __init__(self, url: str, read_only: bool) -> None:
        self.read_only = read_only
        self._timed_out_at = -math.inf
        try:
            self._settings: dict[str, Any] = {
                "application_name": "affray",
                **_PATIENCE,
                **conninfo_to_dict(url),
                # Otherwise psycopg gives bytes for the text of a SQL_ASCII database.
                "client_encoding": "UTF8",
            }
        except psycopg.Error:
            # Its own message would quote the password.
            raise Invalid(
                "write the database's address as postgresql://USER:PASSWORD@HOST:PORT/NAME"
            ) from None
        self._listener: _PostgresLink | None = None

    def __str__(self) -> str:
        return f"the PostgreSQL database {self._settings.get('dbname', '')}".strip()

    def connect(self) -> _PostgresLink:
        """Just after one try has timed out, those who waited behind it are not each made to wait again."""
        if time.monotonic() < self._timed_out_at + _REST_SECONDS:
            raise psycopg.OperationalError("it does not answer")
        try:
            link = _PostgresLink(self._settings)
        except psycopg.errors.ConnectionTimeout:
            self._timed_out_at = time.monotonic()
            raise
        try:
            link.change(_SNAPSHOT if self.read_only else _SESSION)
        except psycopg.Error:
            link.close()
            raise
        return link

    def prepare(self, link: Link) -> None:
        ((encoding,),) = link.run("SHOW server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise Invalid(f"{self} is in {encoding}, which cannot hold every name; create one in UTF8")
        link.run(self.begin)
        link.change("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    def may_have_committed(self, error: Exception) -> bool:
        """Only an ERROR from the database says that it rolled back. With FATAL or PANIC it may not know."""
        return isinstance(error, psycopg.Error) and error.diag.severity_nonlocalized != "ERROR"

    def announce(self, link: Link, stamps: dict[str, str]) -> None:
        notes = [f"{fight} {stamp}" for fight, stamp in stamps.items()]
        link.change("SELECT pg_notify('affray', note) FROM unnest(?::text[]) AS note", notes)

    async def hints(self) -> AsyncIterator[dict[str, str]]:
        """The empty hints go on whatever becomes of the listener, so what it misses is only late."""
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, "affray-listener")
        polled = time.monotonic()
        try:
            while True:
                if stamps := await loop.run_in_executor(thread, self._listen):
                    yield stamps
                if time.monotonic() - polled >= POLL_SECONDS:
                    polled = time.monotonic()
                    yield {}
        finally:
            thread.submit(self._stop_listening)
            thread.shutdown(wait=False)

    def _listen(self) -> dict[str, str]:
        try:
            if self._listener is None:
                self._listener = self.connect()
                self._listener.change("LISTEN affray")
            notes = self._listener.connection.notifies(timeout=POLL_SECONDS, stop_after=1)
            return {fight: stamp for fight, _, stamp in (note.payload.partition(" ") for note in notes)}
        except psycopg.Error as error:
            if self._listener:
                log.warning(
                    "the listener lost the database, and will reconnect: %s", " ".join(str(error).split())
                )
            self._stop_listening()
            time.sleep(POLL_SECONDS)
            return {}

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None
