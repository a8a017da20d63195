"""SQLite: one file in a folder, with nothing to set up."""

import os
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from affray.errors import Invalid
from affray.store.database import Database, Link

FILE_NAME = "affray.sqlite3"
_BUSY_SECONDS = 10
_RETRY_SECONDS = 0.01


class _SQLiteLink(Link):
    def __init__(self, path: Path, mode: str = "mode=rw") -> None:
        address = f"{path.absolute().as_uri()}?{mode}"
        self._connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
        # One row of text that is not UTF-8 would otherwise fail every statement that reads it.
        self._connection.text_factory = lambda text: text.decode(errors="replace")
        self._connection.execute("PRAGMA synchronous = FULL")
        # Without this, macOS leaves a commit in the drive's cache.
        self._connection.execute("PRAGMA fullfsync = ON")

    def run(self, statement: str, *values: Any) -> list[tuple[Any, ...]]:
        return self._connection.execute(statement, values).fetchall()

    def change(self, statement: str, *values: Any) -> int:
        return self._connection.execute(statement, values).rowcount

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._connection.executemany(statement, rows)

    def close(self) -> None:
        self._connection.close()


class SQLite(Database):
    shared = remote = False
    error = sqlite3.Error
    begin = "BEGIN IMMEDIATE"
    bytes_type = "BLOB"
    has_table = "SELECT 1 FROM sqlite_master WHERE name = ?"

    def __init__(self, folder: Path, read_only: bool) -> None:
        self.path, self.read_only = folder / FILE_NAME, read_only

    def __str__(self) -> str:
        return str(self.path)

    def connect(self) -> Link:
        if self.read_only:
            return self._connect_to_read()
        # The file holds every Keeper's link, so it is its owner's alone.
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        return _SQLiteLink(self.path)

    def _connect_to_read(self) -> Link:
        """With no WAL beside it, even a reader must make one, and only a writer clears it away again."""
        if not self.path.exists():
            raise Invalid(f"{self.path.parent} holds no fights: it has no {FILE_NAME}")
        if self.path.with_name(f"{FILE_NAME}-wal").exists():
            mode = "mode=ro"
        else:
            writable = all(os.access(each, os.W_OK) for each in (self.path, self.path.parent))
            mode = "mode=rw" if writable else "immutable=1"
        link = _SQLiteLink(self.path, mode)
        link.run("PRAGMA query_only = ON")
        link.run("BEGIN")
        return link

    def prepare(self, link: Link) -> None:
        # Of two that change the journal's mode at once, SQLite refuses one without waiting.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                link.run("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(_RETRY_SECONDS)
        link.run(self.begin)

    def may_have_committed(self, error: Exception) -> bool:
        """Unless a write failed, the commit may be whole in the WAL, where recovery from a crash finds it."""
        unwritten = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)
        return isinstance(error, sqlite3.Error) and error.sqlite_errorcode not in unwritten

    def announce(self, link: Link, stamps: dict[str, str]) -> None:
        """Another server on the same folder finds out by polling."""
