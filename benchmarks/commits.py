"""Resolve and durably store commands in 32 different fights at once, in process, by the clock.

Each fight sends its next command once the last is on disk. A command is parsed, resolved, told, stored,
folded and framed for both audiences. Most are attacks, and the rest are the reloading, healing and ends of
rounds between them. `eventsourcing` only stores: 8 small events a command, in 32 aggregates, from one
thread, which is faster for it than several.
"""

import asyncio
from collections.abc import Iterator
from time import perf_counter

from affray.log.history import History
from benchmarks.fights import commands, is_attack, recorded
from benchmarks.measuring import Effort, scratch
from benchmarks.peers import run_python
from benchmarks.report import Figure, Row, Target
from benchmarks.rooms import new_room, open_rooms, submit_all

FIGHTS = 32
COMMANDS = 120

_PEER_COMMAND = [["counter", "c57d7f8fb50", "hp", hp] for hp in range(8)]


def rows(effort: Effort) -> Iterator[Row]:
    logs = [recorded(1 + effort.scaled(COMMANDS), turns=False, seed=seed) for seed in range(FIGHTS)]
    steps = [step for lines in logs for step in commands(lines[1:])]
    attacks = sum(map(is_attack, steps))

    def peer() -> float:
        with scratch() as folder:
            job = {"path": str(folder / "peer.sqlite3"), "commands": [_PEER_COMMAND] * (len(steps) // FIGHTS)}
            return run_python("eventsourcing_fights.py", fights=FIGHTS, **job)

    seconds, theirs = effort.in_turn(lambda: asyncio.run(_seconds_to_fight(logs)), peer)
    yield Row(
        f"Resolve and durably store commands, {FIGHTS} fights ({attacks / len(steps):.0%} are attacks)",
        Figure([len(steps) / each for each in seconds], "commands/s"),
        Figure(theirs, "commands/s", "eventsourcing"),
        Target("at least", 1),
    )


async def _seconds_to_fight(logs: list[list[bytes]]) -> float:
    steps = [commands(lines[1:]) for lines in logs]
    with scratch() as folder:
        async with open_rooms(folder) as rooms:
            fights = [await new_room(rooms, lines[:1]) for lines in logs]
            start = perf_counter()
            await asyncio.gather(*map(submit_all, fights, steps))
            spent = perf_counter() - start
    assert [_hit_points(room.history) for room in fights] == [_hit_points(History(lines)) for lines in logs]
    return spent


def _hit_points(history: History) -> list[int]:
    return [who.hp for who in history.state.combatants.values()]
