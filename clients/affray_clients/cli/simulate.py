"""`affray simulate`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from msgspec.structs import replace

from affray.analysis import simulation
from affray.analysis.simulation import MOST_RUNS, RUNS, Simulation
from affray.builtin.flags import NO_FLAGS
from affray.errors import Refused, located
from affray.fight_file.script import played, read_script
from affray_clients.cli.charts import drawn, say_chart, worded
from affray_clients.cli.options import AsJson, FightFile, Set, With, Without, read_rules_flags
from affray_clients.cli.output import one_line, say, say_json, say_table

_MOST_JOBS = 256


def simulate(
    fight: FightFile,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_RUNS, help="How many fights.")] = RUNS,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Use this seed, not the file's.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=_MOST_JOBS, help="How many processes. Left out, one a core."),
    ] = None,
    steps: Annotated[bool, typer.Option(help="Play the file's steps first.")] = True,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Fight a fight out many times, and say who wins and who falls.

    With a rules flag it compares both sets of rules on the same dice. Ctrl-C reports the fights so far.
    """
    catalog, flags = read_rules_flags(adding, removing, settings)
    script = read_script(fight, catalog)
    script = replace(script, seed=script.seed if seed is None else seed, step=script.step if steps else [])
    with located(str(fight)), _progress(runs) as progress:
        try:
            state = played(script, catalog).state
        except Refused:
            # Steps that only the flags allow leave nothing to compare with.
            state, flags = played(script, catalog, flags).state, NO_FLAGS
        result = simulation.simulate(
            state, catalog, runs, flags, seed=script.seed, jobs=jobs or _cores(), progress=progress
        )
    if as_json:
        say_json(result)
        return
    start = f"from the end of step {len(script.step)}" if script.step else "from the start"
    say(f"{one_line(state.title)}, fought {result.runs:,} times {start}", bold=True)
    if result.baseline:
        _say_comparison(result.baseline, result)
    else:
        _say_result(result)
    say_chart("Rounds", result.rounds_chart)
    say()
    for note in result.notes:
        say(note, dim=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting (Ctrl-C stops)", total=runs)
        yield lambda done: bar.update(task, completed=done)


def _say_result(result: Simulation) -> None:
    say()
    outcomes = [each for each in result.outcomes if each.side or each.chance.value]
    rows = [(each.label, worded(each.chance), drawn(each.chance.value)) for each in outcomes]
    say_table([*rows, ("Mean rounds", worded(result.rounds), "")])
    say()
    fates = [(each.name, each.side, worded(each.down), worded(each.killed)) for each in result.combatants]
    say_table(fates, header=("Combatant", "Side", "Down", "Killed"))


def _say_comparison(before: Simulation, after: Simulation) -> None:
    say()
    rows = [
        (now.label, worded(was.chance), worded(now.chance), worded(now.shift))
        for was, now in zip(before.outcomes, after.outcomes, strict=True)
        if now.shift and (now.side or was.chance.value or now.chance.value)
    ]
    rounds = "Mean rounds", worded(before.rounds), worded(after.rounds), ""
    say_table([*rows, rounds], header=("", "The file's rules", "With the flags", "Change"))
    for title, field in (("Down", "down"), ("Killed", "killed")):
        say()
        fates = [
            (now.name, worded(getattr(was, field)), worded(getattr(now, field)))
            for was, now in zip(before.combatants, after.combatants, strict=True)
        ]
        say_table(fates, header=(title, "The file's rules", "With the flags"))
