"""The long jobs, as a worker process runs them. Each takes the catalog and a history, which may be empty."""

from collections.abc import Callable

from affray.analysis.odds import odds
from affray.analysis.simulation import simulate
from affray.analysis.what_if import what_if
from affray.builtin.flags import RulesFlags
from affray.declarations.commands import Step
from affray.log.history import History
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.views.recap import recap

# Takes a file's text, its name and the edition, if that was given. A worker must be able to import it.
Importer = Callable[..., object]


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
