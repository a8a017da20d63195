"""How cost grows with the log and with the combatants, and how long a small run takes.

The long log is really fought, entry by entry. Commands go through a room over SQLite, one at a time, and
are timed by the clock until they are on disk. Memory is the most that Python holds at once, by
`tracemalloc`. A seek builds both views too, at the entry before a checkpoint, which is the farthest from one.
"""

import asyncio
from collections.abc import Iterator
from functools import partial
from statistics import median
from time import perf_counter, process_time

from affray.log.history import CHECKPOINT_EVERY, History
from affray.server.room import Room
from affray.views.state import Views
from benchmarks.fights import CATALOG, EXAMPLE, commands, is_attack, recorded
from benchmarks.measuring import Effort, peak_mib, scratch
from benchmarks.programs import timed_affray
from benchmarks.replay import replay_seconds
from benchmarks.report import Figure, Row, Target
from benchmarks.rooms import new_room, open_rooms, store_log, submit_all

EARLY = 100
LATE = 100_000
COMMANDS = 300
CROWD = 70
SEEKS = 20

_LINEAR = Target("at most", 10)


def rows(effort: Effort) -> Iterator[Row]:
    late = effort.scaled(LATE)
    lines = recorded(late + effort.rounds * COMMANDS)
    yield asyncio.run(_early_and_late(effort, lines, late))
    yield from _log(effort, lines[:late])
    yield _seek(effort, History(lines[:late]))
    yield from _combatants(effort)
    [seconds] = effort.in_turn(lambda: timed_affray("run", str(EXAMPLE))[0])
    yield Row("`affray run` on the example, start to end", Figure(seconds, "s"), None, Target("at most", 0.4))


async def _early_and_late(effort: Effort, lines: list[bytes], late: int) -> Row:
    async def median_attack(room: Room) -> float:
        steps = commands(lines[room.history.seq : room.history.seq + COMMANDS])
        seconds = await submit_all(room, steps)
        return 1000 * median(each for each, step in zip(seconds, steps, strict=True) if is_attack(step))

    with scratch() as young, scratch() as old:
        async with open_rooms(young) as small, open_rooms(old) as large:
            fights = await new_room(large, lines[:late]), await new_room(small, lines[:EARLY])
            rounds = [[await median_attack(room) for room in fights] for _ in range(effort.rounds)]
    return Row(
        "An attack late in a log, and early",
        Figure([each[0] for each in rounds], "ms", f"from entry {late:,}"),
        Figure([each[1] for each in rounds], "ms", f"from entry {EARLY}"),
        Target("at most", 1),
    )


def _log(effort: Effort, lines: list[bytes]) -> Iterator[Row]:
    sizes = len(lines), len(lines) // 10
    with scratch() as folder:
        records = [asyncio.run(store_log(folder, lines[:size]))[1] for size in sizes]
        replays = [lambda record=record: asyncio.run(replay_seconds(folder, record)) for record in records]
        seconds = effort.in_turn(*replays)
        memory = [[peak_mib(replay)] for replay in replays]
    yield _tenfold("Ten times the log: CPU to replay it", seconds, "s", sizes)
    yield _tenfold("Ten times the log: memory", memory, "MiB", sizes)


def _seek(effort: Effort, history: History) -> Row:
    def milliseconds(seq: int) -> float:
        start = perf_counter()
        Views(history.state_at(seq), CATALOG)
        return 1000 * (perf_counter() - start)

    farthest = range(CHECKPOINT_EVERY - 1, history.seq, CHECKPOINT_EVERY)
    [slowest] = effort.in_turn(lambda: max(map(milliseconds, farthest[:: len(farthest) // SEEKS])))
    return Row(
        f"The slowest seek in {history.seq:,} entries", Figure(slowest, "ms"), None, Target("below", 100)
    )


def _combatants(effort: Effort) -> Iterator[Row]:
    # A whole round of the larger fight, so that what happens between rounds is in it.
    entries = effort.scaled(1 + 15 * CROWD)
    logs = [recorded(entries, crowd) for crowd in (CROWD, CROWD // 10)]
    large, small = (len(History(lines[:1]).state.combatants) for lines in logs)

    async def fight(lines: list[bytes]) -> float:
        steps = commands(lines[1:])
        with scratch() as folder:
            async with open_rooms(folder) as rooms:
                room = await new_room(rooms, lines[:1])
                start = process_time()
                await submit_all(room, steps)
                return 1000 * (process_time() - start) / len(steps)

    times = effort.in_turn(*(lambda lines=lines: asyncio.run(fight(lines)) for lines in logs))
    memory = [[peak_mib(partial(_opened, lines[0]))] for lines in logs]
    yield _tenfold("Ten times the combatants: CPU per command", times, "ms", (large, small))
    yield _tenfold("Ten times the combatants: memory of the state and views", memory, "MiB", (large, small))


def _opened(opening: bytes) -> Views:
    return Views(History([opening]).state, CATALOG)


def _tenfold(work: str, values: list[list[float]], unit: str, sizes: tuple[int, int]) -> Row:
    large, small = (Figure(each, unit, f"{size:,}") for each, size in zip(values, sizes, strict=True))
    return Row(work, large, small, _LINEAR)
