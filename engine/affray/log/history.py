"""A fight's log in memory, with the state that it folds to."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from affray.errors import Invalid
from affray.log.entry import FORMAT, Entry, decode_entry
from affray.model.changes import Change, fold
from affray.model.state import State

CHECKPOINT_EVERY = 256


class _Folded(Struct, gc=False):
    """The part of an entry that the fold needs. The rest is skipped, and decoded only when asked for."""

    seq: int
    id: str
    continues: int = 0
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()


class _Versioned(Struct):
    format: int = 0


decode_folded = msgspec.json.Decoder(_Folded).decode


class History:
    """The state only ever comes from folding encoded entries, so a live fight is its own replay.

    `done` and `undone` are the undo and redo stacks. Each item is the seqs of one action.
    """

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.lines: list[bytes] = []
        self.state = State()
        self.seq_of: dict[str, int] = {}
        self.done: list[tuple[int, ...]] = []
        self.undone: list[tuple[int, ...]] = []
        self.struck: set[int] = set()
        self._checkpoints = [State()]
        for line in lines:
            self.append(line)

    @property
    def seq(self) -> int:
        return len(self.lines)

    def append(self, line: bytes, decoded: Entry | None = None) -> None:
        """Whoever has already decoded the line passes that too, and spares a second reading."""
        seq = len(self.lines) + 1
        try:
            if seq == 1:
                _check_format(msgspec.json.decode(line, type=_Versioned).format)
            entry = decoded or decode_folded(line)
            if entry.seq != seq:
                raise Invalid(f"entry {seq} is missing: entry {entry.seq} is in its place")
            state = self.state
            for change in entry.changes:
                change.apply(state)
            self._stack(entry)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Invalid(f"entry {seq} is damaged or cut off: {error}") from None
        except LookupError as error:
            raise Invalid(f"entry {seq} refers to something that is not in the fight: {error}") from None
        self.lines.append(line)
        self.seq_of[entry.id] = seq
        if seq % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state.copy())

    def entry(self, seq: int) -> Entry:
        self.check_range(seq, 1)
        return decode_entry(self.lines[seq - 1])

    def events(self, seq: int) -> list[dict[str, Any]]:
        """Those of an entry, as the Keeper got them."""
        return self.entry(seq).shown(keeper=True)

    def entries(self, since: int = 1) -> Iterator[Entry]:
        return map(decode_entry, self.lines[since - 1 :])

    def stands(self, entry: Entry) -> bool:
        """Whether an entry is part of the fight as it now is: not undone, nor itself an undo or a redo."""
        return not (entry.seq in self.struck or entry.undoes or entry.redoes)

    def state_at(self, seq: int) -> State:
        """The state just after an entry."""
        self.check_range(seq, 0)
        state = self._checkpoints[seq // CHECKPOINT_EVERY].copy()
        for line in self.lines[seq - seq % CHECKPOINT_EVERY : seq]:
            fold(state, decode_folded(line).changes)
        return state

    def _stack(self, entry: _Folded | Entry) -> None:
        if entry.undoes:
            self.undone.append(self.done.pop())
            self.struck.update(entry.undoes)
        elif entry.redoes:
            self.done.append(self.undone.pop())
            self.struck.difference_update(entry.redoes)
        elif entry.seq > 1:
            self.undone.clear()
            self.done.append((*self._take(entry.continues), entry.seq) if entry.continues else (entry.seq,))

    def _take(self, first: int) -> tuple[int, ...]:
        """Lift an action off the undo stack, from under any rolls and notes made while it waited."""
        depth = 1
        while self.done[-depth][0] != first:
            depth += 1
        return self.done.pop(-depth)

    def check_range(self, seq: int, lowest: int) -> None:
        if not lowest <= seq <= self.seq:
            raise Invalid(f"there is no entry {seq}: the log runs from 1 to {self.seq}")


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise Invalid(f"the log is in format {version}, and this Affray reads up to {FORMAT}; upgrade Affray")
    if version < 1:
        raise Invalid("this is not an Affray log: its first entry has no format version")
