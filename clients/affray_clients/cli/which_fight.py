"""Which fight `affray serve` shows: a stored one that goes on, or a new one."""

import hashlib
import socket
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from affray.errors import located
from affray.log.files import is_log, read_log
from affray.log.flags import RulesFlags
from affray.log.history import History
from affray.log.script import Script, played, read_script
from affray.log.secret_ids import with_secret_ids
from affray.rules.choosing import choose
from affray.server.hall import Hall
from affray.store.records import Record

EXAMPLE = Path(__file__).parent.parent / "examples" / "warehouse.toml"


class Wish(Struct, frozen=True):
    """Which fight the owner asked for."""

    file: Path | None
    new: bool
    empty: bool
    flags: RulesFlags


async def choose_fight(hall: Hall, wish: Wish) -> tuple[Record, str]:
    """The fight to show, and what its owner should know if it is not a new one."""
    file, catalog = wish.file, hall.catalog
    if file is None:
        if not (wish.new or wish.empty) and (record := await _latest(hall)):
            return record, "Going on with the latest stored fight; --new starts the example again."
        script = Script() if wish.empty else read_script(EXAMPLE, catalog)
        if wish.flags:
            # The example's first shots may not be possible under other rules.
            script = replace(script, step=[])
        return await _begin(hall, played(script, catalog, wish.flags)), ""
    read = read_log(file) if is_log(file) else read_script(file, catalog)
    digest = hashlib.sha256(
        b"".join(read.lines) if isinstance(read, History) else repr(read).encode()
    ).hexdigest()
    record = None if wish.new else await _unfinished(hall, file)
    if record and record.digest == digest:
        return record, f"Going on with the unfinished fight from {file}; --new starts it again."
    if record and isinstance(read, Script):
        return (
            record,
            f"Going on with the unfinished fight from {file}, without your edits; --new takes them.",
        )
    with located(str(file)):
        history = read if isinstance(read, History) else played(read, catalog, wish.flags)
    return await _begin(hall, history, file, digest), ""


async def apply_flags(hall: Hall, record: Record, flags: RulesFlags) -> list[str]:
    """Bring a stored fight under rules flags, as its Keeper would. Returns what its owner must be told."""
    async with hall.room(record.id) as room:
        now, warnings = room.history.state.rules, []
        if flags and choose(hall.catalog, now, flags.adding, flags.removing, flags.options) != now:
            if room.history.state.pending:
                warnings.append("a question is open, so the rules stay as they are; change them under Rules")
            else:
                await room.order({**flags.step(), "force": True})
        unplayable = "the fight can be seen, but not played until the Keeper changes its rules"
        return warnings + [f"{fault}; {unplayable}" for fault in room.feed.views.keeper.get("faults", [])]


def _source_of(path: Path | None) -> str:
    """Servers that share a database may each have a different fight at the same path."""
    return ascii(f"{socket.gethostname()}:{path.resolve() if path else ''}")


async def _unfinished(hall: Hall, path: Path) -> Record | None:
    """Only a file's latest fight counts: one that was left behind by starting again stays behind."""
    record = _current(await hall.store.from_source(_source_of(path)))
    return None if record is None or record.ended else record


async def _latest(hall: Hall) -> Record | None:
    """In a shared database the latest fight may be another table's, so only this machine's default counts."""
    store = hall.store
    return _current(await (store.from_source(_source_of(None)) if store.database.shared else store.records()))


async def _begin(hall: Hall, history: History, path: Path | None = None, digest: str = "") -> Record:
    history = with_secret_ids(history)
    return await hall.create(history.lines, history.state, source=_source_of(path), digest=digest)


def _current(latest_first: list[Record]) -> Record | None:
    return next((each for each in latest_first if not (each.ended and each.sequel)), None)
