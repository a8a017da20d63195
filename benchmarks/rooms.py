"""The server's own code with no sockets: its rooms and its store."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from uuid import uuid4

from affray.declarations.commands import Step
from affray.log.history import History
from affray.server.limits import Limits
from affray.server.messages import CommandFrame
from affray.server.process import collect_garbage_rarely
from affray.server.room import Room
from affray.server.rooms import Rooms
from affray.store.campaigns import Campaign
from affray.store.opening import open_store
from affray.store.records import Record
from benchmarks.fights import CATALOG
from tests.server.serving import begin_campaign


@asynccontextmanager
async def open_rooms(data: Path | str) -> AsyncIterator[Rooms]:
    collect_garbage_rarely()
    async with open_store(data) as store:
        yield Rooms(store, CATALOG, Limits())


async def store_log(data: Path | str, lines: list[bytes]) -> tuple[Campaign, Record]:
    async with open_rooms(data) as rooms:
        return await begin_campaign(rooms, History(lines))


async def new_room(rooms: Rooms, lines: list[bytes]) -> Room:
    _, record = await begin_campaign(rooms, History(lines))
    return await rooms.hold(record.id)


async def submit_all(room: Room, steps: Sequence[Step]) -> list[float]:
    """The seconds that each command took. The next is sent once the last is on disk."""
    seconds = []
    for step in steps:
        start = perf_counter()
        await room.submit(CommandFrame(str(uuid4()), step))
        seconds.append(perf_counter() - start)
    return seconds
