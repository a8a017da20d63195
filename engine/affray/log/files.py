"""Reading fight files, and reading and writing logs as JSON Lines."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from affray import limits
from affray.errors import Invalid, located
from affray.log.entry import Entry, decode_entry
from affray.log.history import History
from affray.model.changes import CombatantSet
from affray.model.state import State

LOG_START = re.compile(r'\s*\{\s*"format"\s*:')
_AS_FOUND = "surrogateescape"


class DamagedLog(Invalid):
    """A log cannot be read past its first `good` entries."""

    code = "damaged"

    def __init__(self, cause: str, good: int) -> None:
        super().__init__(cause)
        self.good = good


class _Counted(Struct):
    entries: int | None = None


NOT_TEXT = {
    "pdf": "this is a PDF; open it, and copy its text",
    "doc docx odt pages rtf": "this is a word processor's file; open it, and copy its text",
    "xls xlsx ods numbers": "this is a workbook; copy its cells, or save it as CSV",
    "png jpg jpeg gif webp heic": "this is a picture, and only text can be read",
    "zip gz 7z": "this is an archive; unpack it first",
}


def read_text(path: Path, most_bytes: int = limits.FIGHT_FILE_BYTES, errors: str = "strict") -> str:
    try:
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            # A pipe has no size, and may have no end.
            size = path.stat().st_size
            text = "" if size > most_bytes else file.read(size or most_bytes + 1)
    except OSError as error:
        raise Invalid(error.strerror or str(error)) from None
    except UnicodeDecodeError:
        causes = (cause for endings, cause in NOT_TEXT.items() if path.suffix[1:].lower() in endings.split())
        raise Invalid(next(causes, "the file is not UTF-8 text; save it again as UTF-8")) from None
    if max(size, len(text)) > most_bytes:
        raise Invalid(f"the file is over the limit of {most_bytes // 2**20} MiB")
    return text


def export_lines(lines: Sequence[bytes]) -> Iterator[bytes]:
    """A log as a file has it. The first line also counts the entries, so that a cut shows."""
    yield msgspec.json.encode({**_without_count(lines[0]), "entries": len(lines)}) + b"\n"
    for line in lines[1:]:
        yield line + b"\n"


def is_log(path: Path) -> bool:
    """Whether to read a file as a log. A pipe is not looked into, since it can be read only once."""
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors=_AS_FOUND) as file:
                return bool(LOG_START.match(file.read(1000))) or path.suffix.lower() == ".jsonl"
    return False


def read_log(path: Path, to: int | None = None) -> History:
    with located(str(path)):
        # A cut may fall inside a character, which must spoil only its own entry.
        return parse_log(read_text(path, limits.LOG_FILE_BYTES, _AS_FOUND), to)


def parse_log(text: str, to: int | None = None) -> History:
    """The log, checked whole, or only up to entry `to`: what comes before a cut can still be read."""
    lines = [line for line in text.encode(errors=_AS_FOUND).splitlines() if line.strip()]
    if not lines:
        raise Invalid("the log is empty")
    if not lines[0].lstrip().startswith(b"{") or lines[0].strip() == b"{":
        raise Invalid("this is not a log, which is UTF-8 text with one JSON entry on each line")
    history = History()
    for seq, line in enumerate(lines[: None if to is None else max(to, 1)], 1):
        try:
            append_checked(history, line)
            if seq == 1:
                expected = msgspec.json.decode(line, type=_Counted).entries or len(lines)
                history.lines[0] = msgspec.json.encode(_without_count(line))
        except (DamagedLog, msgspec.DecodeError) as problem:
            raise _broken(str(problem), seq - 1) from None
    if to is not None and to != history.seq:
        raise Invalid(f"there is no entry {to}: the log runs from 1 to {len(lines)}")
    if to is None and history.seq < expected:
        raise _broken(f"the log is cut off: it has {history.seq} of its {expected} entries", history.seq)
    return history


def append_checked(history: History, line: bytes) -> Entry:
    """Append a line that may be damaged. If it is, the history is of no further use."""
    good = history.seq
    try:
        history.append(line)
        entry = decode_entry(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedLog(f"entry {good + 1} is damaged: {error}", good) from None
    except Invalid as problem:
        raise DamagedLog(str(problem), good) from None
    if flaw := _flaw(history.state, entry):
        raise DamagedLog(f"entry {entry.seq} is damaged: {flaw}", good)
    return entry


def _flaw(state: State, entry: Entry) -> str:
    """What is wrong with the state that an entry has led to, though each of its changes could be read."""
    for change in entry.changes:
        if type(change) is CombatantSet and change.combatant and change.combatant.id != change.who:
            return "a combatant has two ids"
    order, everyone = state.turns.order, state.combatants.keys()
    if len(order) != len(everyone) or everyone != {*order} or not everyone >= {*state.turns.waiting}:
        return "its turn order is not that of those in the fight"
    for data in (told.table.data for told in entry.events if told.table):
        ids = data.get("ids", {})
        if type(ids) is not dict or not all(type(ids[key]) is type(data.get(key)) is str for key in ids):
            return "an event does not say whom it is about"
    dice = state.pending and state.pending.question.dice
    if dice and not (0 < dice.count <= limits.NUMBER and 0 < dice.sides <= limits.NUMBER):
        return "its question asks for dice that cannot be rolled"
    return ""


def _broken(cause: str, whole: int) -> Invalid:
    return Invalid(f"{cause}; `affray replay --to {whole}` reads what is whole" if whole else cause)


def _without_count(line: bytes) -> dict[str, msgspec.Raw]:
    fields = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
    fields.pop("entries", None)
    return fields
