"""The one check that ends every fault: the stored log against what the clients were told."""

from collections import Counter

import msgspec

from affray.log.history import History
from affray.log.verify import verify
from affray.server.messages import Snapshot, Update
from affray.store.opening import open_store
from affray.views.past import TablePast
from affray.views.state import Views
from affray_clients.client import Client


class Witness(Client):
    """A client that remembers the answer to each command, and each snapshot and update."""

    # It is back at once, so that the next fault finds it busy.
    longest_wait = 0.1

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        # By each command's id: its seq, or the code of its refusal.
        self.acked, self.refused = {}, {}
        self.seen, self.gaps = [], []

    def _take(self, frame):
        if isinstance(frame, Update) and frame.seq != self.seq + 1:
            self.gaps.append((self.seq, frame.seq))
        if isinstance(frame, Snapshot | Update):
            self.seen.append(
                (frame.seq, frame.mark, _digest(frame.events) if isinstance(frame, Update) else None)
            )
        super()._take(frame)

    def forget_after(self, seq):
        """What a restore takes back is lost on purpose."""
        self.acked = {id: at for id, at in self.acked.items() if at <= seq}
        self.seen = [sight for sight in self.seen if sight[0] <= seq]


async def stored(data, fight):
    """A fight's history, read from its store and not through a server."""
    async with open_store(data) as store:
        return History(await store.lines(await store.record(fight)))


def check(history, witnesses, catalog):
    """The witnesses sent every command since the opening, have had every answer, and have caught up."""
    if found := Counter(breaches(history, witnesses, catalog)):
        raise AssertionError("; ".join(f"{breach} ({count} times)" for breach, count in found.items()))
    verify(history, catalog)


def breaches(history, witnesses, catalog):
    entries = {entry.seq: entry for entry in history.entries()}
    acked = {id: seq for witness in witnesses for id, seq in witness.acked.items()}
    refused = {id: code for witness in witnesses for id, code in witness.refused.items()}
    for id, seq in acked.items():
        if seq not in entries or entries[seq].id != id:
            yield "an acknowledged command is not at its seq"
    for id, count in Counter(entry.id for entry in history.entries(since=2)).items():
        if count > 1:
            yield "a command is stored twice"
        if id not in acked:
            yield "a refused command is stored" if id in refused else "a stored command was never answered"
    views, told = Views(history.state, catalog), dict(_as_told(history))
    for witness in witnesses:
        keeper = witness.role == "keeper"
        for seq, mark, events in witness.seen:
            entry = entries.get(seq)
            if not (entry and mark.startswith(entry.mark) and events in (None, told[seq, keeper])):
                yield "a client saw what is not in the log"
        if witness.gaps:
            yield "a client's updates skipped or repeated a seq"
        if (witness.seq, witness.state) != (history.seq, views.of(keeper)):
            yield "a client's view is not the log's"


def _as_told(history):
    """By seq and audience, the events of each entry when it was new."""
    so_far = History()
    past = TablePast(so_far)
    for line, entry in zip(history.lines, history.entries(), strict=True):
        so_far.append(line)
        past.advance(entry)
        yield (entry.seq, True), _digest(entry.shown(keeper=True))
        yield (entry.seq, False), _digest(past.events(entry))


def _digest(events):
    return hash(msgspec.json.encode(events))
