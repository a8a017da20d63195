"""`affray simulate`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from affray.analysis.simulation import MOST_RUNS, RUNS, Simulator
from affray.analysis.sweep import Sweep, Variation, sweep
from affray.builtin.flags import NO_FLAGS
from affray.errors import Invalid, Refused, located
from affray.fight_file.script import played, read_script
from affray_clients.cli.findings import say_simulation, say_sweep
from affray_clients.cli.options import AsJson, FightFile, Set, With, Without, read_rules_flags, read_setting
from affray_clients.cli.output import one_line, say, say_json

_MOST_JOBS = 256
_TRUTHS = {"yes": True, "on": True, "no": False, "off": False}


def simulate(
    fight: FightFile,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_RUNS, help="How many fights.")] = RUNS,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Use this seed, not the file's.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=_MOST_JOBS, help="How many processes. Left out, one a core."),
    ] = None,
    steps: Annotated[bool, typer.Option(help="Play the file's steps first.")] = True,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO.KEY=A..B", help="Simulate for each value, as in Ghoul.count=1..6."),
    ] = None,
    tactic: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Switch a tactic, as in foes_flee_at=50 or apart=cultists."),
    ] = None,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Fight a fight out many times, and say who wins and who falls.

    With a rules flag it compares both sets of rules on the same dice. Ctrl-C reports the fights so far.
    """
    catalog, flags = read_rules_flags(adding, removing, settings)
    tactics = _tactics(tactic or [])
    script = read_script(fight, catalog)
    script = replace(script, seed=script.seed if seed is None else seed, step=script.step if steps else [])
    with located(str(fight)):
        try:
            state = played(script, catalog).state
        except Refused:
            # Steps that only the flags allow leave nothing to compare with.
            state, flags = played(script, catalog, flags).state, NO_FLAGS
    with located("--vary"):
        if vary and vary[1:]:
            raise Invalid("give it once; a sweep varies one number")
        variation = Variation(vary[0], state) if vary else None
    with located(str(fight)), _progress(runs * (len(variation.values) if variation else 1)) as progress:
        how: dict[str, Any] = {"tactics": tactics, "seed": script.seed, "jobs": jobs or _cores()}
        with closing(Simulator(catalog, runs, flags, **how, progress=progress)) as simulator:
            found = sweep(simulator, variation) if variation else simulator.run(simulator.encounters(state))
    if as_json:
        say_json(found)
        return
    start = f"from the end of step {len(script.step)}" if script.step else "from the start"
    if isinstance(found, Sweep):
        say(
            f"{one_line(state.title)}, fought {found.sweep[0].runs:,} times for each value, {start}",
            bold=True,
        )
        say_sweep(found)
    else:
        say(f"{one_line(state.title)}, fought {found.runs:,} times {start}", bold=True)
        say_simulation(found)


def _tactics(typed: list[str]) -> dict[str, Any]:
    """A key that is given twice has a list of both values."""
    given: dict[str, list[Any]] = {}
    for text in typed:
        key, value = read_setting(text, "--tactic", "KEY=VALUE")
        plain = _TRUTHS.get(value.lower(), value.rstrip(" %")) if isinstance(value, str) else value
        given.setdefault(key, []).append(plain)
    return {key: values if values[1:] else values[0] for key, values in given.items()}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda more: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting (Ctrl-C stops)", total=runs)
        yield lambda more: bar.advance(task, more)
