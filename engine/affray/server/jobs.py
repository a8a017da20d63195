"""The server's long jobs. Each takes the catalog and a history, which may be empty, and runs in a worker."""

import asyncio
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

import msgspec

from affray.analysis.odds import odds
from affray.analysis.simulation import simulate
from affray.analysis.what_if import what_if
from affray.builtin.flags import RulesFlags
from affray.declarations.commands import Step
from affray.errors import Refused
from affray.log.history import History
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.pool import Pool
from affray.server.limits import Limits
from affray.views.recap import recap

# Takes a file's text, its name and the edition, if that was given. A worker must be able to import it.
Importer = Callable[..., object]


class Queue:
    """Shares a pool between the fights."""

    def __init__(self, catalog: Catalog, limits: Limits) -> None:
        self._pool, self._seconds = Pool(catalog, limits.workers), limits.job_seconds
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, fight: str, job: Callable[..., object], *arguments: object, lines: Sequence[bytes] = ()
    ) -> msgspec.Raw:
        """Call `job(catalog, history, *arguments)`, where `lines` make the history, for its JSON."""
        # One job of each fight waits for a worker, so a table that asks a lot delays mainly itself.
        turn = self._turns.setdefault(fight, asyncio.Lock())
        try:
            async with asyncio.timeout(self._seconds), turn:
                answer = await asyncio.wrap_future(self._pool.submit(_as_json, job, lines, *arguments))
        except TimeoutError:
            slow = f"that took over {self._seconds:g} seconds"
            raise Refused(f"{slow}; the command line has no such limit", "limit") from None
        return msgspec.Raw(answer)

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.close)


def _as_json(catalog: Catalog, job: Callable[..., object], lines: list[bytes], *arguments: object) -> bytes:
    return msgspec.json.encode(job(catalog, History(lines), *arguments))


def work_out_odds(catalog: Catalog, _: History, state: State, step: Step, seat: str | None) -> object:
    return odds(state, catalog, step, seat, live=True)


def run_simulation(
    catalog: Catalog, _: History, state: State, runs: int, flags: RulesFlags, seconds: float
) -> object:
    return simulate(state, catalog, runs, flags, seconds=seconds)


def run_what_if(catalog: Catalog, history: History, flags: RulesFlags, seconds: float) -> object:
    return what_if(history, catalog, flags, seconds)


def write_recap(_: Catalog, history: History, keeper: bool) -> str:
    return recap(history, keeper)


def read_import(_: Catalog, __: History, importer: Importer, text: str, name: str, edition: object) -> object:
    return importer(text, name, edition)
