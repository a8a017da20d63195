"""Runs long jobs in other processes, which can be stopped. A thread would hold every table up for the GIL."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from affray.errors import Problem, Refused
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.freezing import frozen
from affray.server.limits import Limits
from affray.server.worker import LENGTH_BYTES
from affray.store.store import PAGE


class Workers:
    def __init__(self, catalog: Catalog, limits: Limits) -> None:
        self._catalog, self._limits, self._seconds = frozen(catalog), limits, limits.job_seconds
        self._places = asyncio.Semaphore(limits.workers)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._idle: list[Process] = []

    async def run(
        self, fight: str, function: Callable[..., Any], *arguments: Any, lines: Sequence[bytes] = ()
    ) -> msgspec.Raw:
        """Call `function(catalog, history, *arguments)`, where `lines` make the history, for its JSON."""
        # One job of each fight waits for a worker, so a table that asks a lot delays mainly itself.
        turn = self._turns.setdefault(fight, asyncio.Semaphore())
        try:
            async with asyncio.timeout(self._seconds), turn, self._places:
                answer = await self._give((function, self._catalog, arguments, len(lines)), lines)
        except TimeoutError:
            slow = f"that took over {self._seconds:g} seconds"
            raise Refused(f"{slow}; the command line has no such limit", "limit") from None
        if isinstance(answer, Problem):
            raise answer
        return msgspec.Raw(answer)

    async def close(self) -> None:
        while self._idle:
            await _stop(self._idle.pop())

    async def _give(self, job: object, lines: Sequence[bytes]) -> bytes | Problem:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await _start(self._limits)
        assert worker.stdin
        assert worker.stdout
        try:
            worker.stdin.write(pickle.dumps(job))
            for start in range(0, len(lines), PAGE):
                worker.stdin.write(pickle.dumps(lines[start : start + PAGE]))
                await worker.stdin.drain()
            length = int.from_bytes(await worker.stdout.readexactly(LENGTH_BYTES))
            answer: bytes | Problem = pickle.loads(await worker.stdout.readexactly(length))
        except BaseException:
            await _stop(worker)
            raise
        self._idle.append(worker)
        return answer


async def _start(limits: Limits) -> Process:
    # The worker imports what this process does, and nothing from the current folder.
    path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = (sys.executable, "-P", "-m", "affray.server.worker", str(limits.rule_seconds))
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=os.environ | path)


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
