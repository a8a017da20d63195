"""The server's long jobs. Each runs in a worker, which hands it the catalog."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from affray.analysis.odds import odds
from affray.analysis.simulation import Simulator
from affray.analysis.sweep import Variation, sweep
from affray.analysis.what_if import what_if
from affray.builtin.flags import RulesFlags
from affray.builtin.house_rules import ChangeRules
from affray.declarations.commands import Step
from affray.dice.sources import seeded_dice
from affray.errors import Refused, located
from affray.fight_file.packs import UNNAMED, pack_text, parse_pack
from affray.log.history import History
from affray.model.state import Rules, State
from affray.names import pick
from affray.plugin_system.adopting import read_pack
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.packing import pack_names, pack_of, whole_pack
from affray.plugin_system.ruleset import RuleSet
from affray.pool import Pool
from affray.resolve.fight import Fight
from affray.resolve.steps import resolve
from affray.server.limits import Limits
from affray.server.messages import AskSimulate, AskSweep, AskWritePack
from affray.server.replies import ExportPage
from affray.views.packs import handout, preview_pack
from affray.views.recap import recap

# Takes a file's text, its name and the edition, if that was given. A worker must be able to import it.
Importer = Callable[..., object]


class Queue:
    """Shares a pool between the fights."""

    def __init__(self, catalog: Catalog, limits: Limits) -> None:
        self._pool, self._seconds = Pool(catalog, limits.workers), limits.job_seconds
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, fight: str, job: Callable[..., object], *arguments: object) -> msgspec.Raw:
        # One job of each fight waits for a worker, so a table that asks a lot delays mainly itself.
        lock = self._locks.setdefault(fight, asyncio.Lock())
        try:
            async with asyncio.timeout(self._seconds), lock:
                answer = await asyncio.wrap_future(self._pool.submit(_as_json, job, *arguments))
        except TimeoutError:
            slow = f"that took over {self._seconds:g} seconds"
            raise Refused(f"{slow}; the command line has no such limit", "limit") from None
        return msgspec.Raw(answer)

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.close)


def _as_json(catalog: Catalog, job: Callable[..., object], *arguments: object) -> bytes:
    return msgspec.json.encode(job(catalog, *arguments))


def work_out_odds(catalog: Catalog, state: State, step: Step, seat: str | None, rules: Step | None) -> object:
    if rules:
        fight = Fight(state, catalog, seeded_dice(""), telling=False)
        resolve(fight, {**rules, "do": ChangeRules.do, "force": True})
        state = fight.state
    return odds(state, catalog, step, seat, live=True)


def run_simulation(
    catalog: Catalog, state: State, ask: AskSimulate | AskSweep, flags: RulesFlags, seconds: float
) -> object:
    with closing(Simulator(catalog, ask.runs, flags, tactics=ask.tactics, seconds=seconds)) as simulator:
        if isinstance(ask, AskSimulate):
            return simulator.run(simulator.encounters(state))
        with located("vary"):
            variation = Variation(ask.vary, state)
        return sweep(simulator, variation, ask.only)


def run_what_if(
    catalog: Catalog, lines: list[bytes], flags: RulesFlags, seconds: float, throughout: bool
) -> object:
    return what_if(History(lines), catalog, flags, seconds, throughout)


def write_recap(_: Catalog, lines: list[bytes], keeper: bool) -> str:
    return recap(History(lines), keeper)


def preview_file(catalog: Catalog, now: Rules, text: str, filename: str) -> object:
    with located(filename[:200]):
        return preview_pack(catalog, now, parse_pack(text, catalog, filename))


def write_pack(catalog: Catalog, state: State, ask: AskWritePack) -> object:
    now = state.rules
    rules = RuleSet.of(catalog, now)
    name = None if ask.pack is None else pick("pack", ask.pack, pack_names(now))
    pack = whole_pack(rules) if ask.everything else pack_of(rules, name)
    naming = read_pack(catalog, {"name": ask.name or name or UNNAMED, "about": ask.about})
    pack = replace(pack, name=naming.name, about=pack.about if ask.about is None else naming.about)
    return ExportPage(
        handout(catalog, now, pack, state.combatants.values()) if ask.handout else pack_text(pack)
    )


def read_import(_: Catalog, importer: Importer, text: str, name: str, edition: object) -> object:
    return importer(text, name, edition)
