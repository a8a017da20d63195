"""A fight as clients follow it: each entry becomes one frame for the Keeper and one for the table."""

from collections import deque
from hashlib import blake2s
from importlib.metadata import version

from msgspec import Struct

from affray.log.entry import Entry
from affray.log.history import History
from affray.plugin_system.catalog import Catalog
from affray.server.messages import Update
from affray.server.peer import framed
from affray.server.replies import StoryEntry
from affray.store.records import Record
from affray.views.digests import digests_of
from affray.views.past import TablePast
from affray.views.state import Views

# A client that missed more entries than this gets a snapshot.
RESUMABLE = 64
_RESUME_BYTES = 2**20
_VERSION = version("affray")


class Frames(Struct, frozen=True, gc=False):
    # The mark of the entry before, which is the one that a client must hold to take these.
    follows: str
    keeper: bytes
    table: bytes


class Feed:
    def __init__(self, record: Record, history: History, past: TablePast, catalog: Catalog) -> None:
        self.history, self.past, self._catalog = history, past, catalog
        self.views = Views(history.state, catalog)
        self._view_fingerprint = _view_fingerprint(record, catalog)
        self.mark = history.entry(history.seq).mark + self._view_fingerprint
        self._recent: deque[Frames] = deque(maxlen=RESUMABLE)

    def advance(self, entry: Entry) -> Frames:
        """Take in an entry that is on disk, and has just been appended to the history."""
        follows, seq = self.mark, entry.seq
        self.past.advance(entry)
        retold = self.past.retold_at == seq
        for_keeper, for_table = self.views.advance(self.history.state, entry.changes)
        self.mark = mark = entry.mark + self._view_fingerprint
        keepers, tables = self.told(entry, keeper=True), self.told(entry, keeper=False)
        frames = Frames(
            follows,
            framed(Update(seq, mark, keepers.events, for_keeper, False, keepers.digests, keepers.secrets)),
            framed(Update(seq, mark, tables.events, for_table, retold, tables.digests)),
        )
        self._recent.append(frames)
        return frames

    def told(self, entry: Entry, keeper: bool) -> StoryEntry:
        events, secrets = (entry.shown(True), entry.secrets) if keeper else (self.past.events(entry), [])
        struck = entry.seq in self.history.struck
        return StoryEntry(entry.seq, events, struck, digests_of(events, self._catalog), secrets)

    def missed(self, after: int | None, mark: str | None, keeper: bool) -> bytes | None:
        """The updates since a client's last, or None if it needs a snapshot."""
        if after is None or (after < self.past.retold_at and not keeper):
            return None
        count = self.history.seq - after
        if count == 0:
            return b"" if mark == self.mark else None
        if not 0 < count <= len(self._recent) or self._recent[-count].follows != mark:
            return None
        frames = [each.keeper if keeper else each.table for each in list(self._recent)[-count:]]
        return b"".join(frames) if sum(map(len, frames)) <= _RESUME_BYTES else None


def _view_fingerprint(record: Record, catalog: Catalog) -> str:
    """Part of every mark, as a patch fits only the view that it was made for.

    Other plugins draw other panels, a fork shares its original's entries, and a file's have no marks.
    """
    versions = [
        _VERSION,
        record.id,
        record.digest,
        *((name, rule.version) for name, rule in catalog.rules.items()),
    ]
    return blake2s(repr(versions).encode(), digest_size=3).hexdigest()
