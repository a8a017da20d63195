"""`affray run`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from affray.errors import Refused, located
from affray.fight_file.expectations import check_expected
from affray.fight_file.script import play, read_script
from affray.log.files import export_lines
from affray.log.history import History
from affray.plugin_system.tracing import Trace
from affray_clients.cli.options import AsJson, FightFile, Set, With, Without, read_rules_flags
from affray_clients.cli.outcome import say_outcome
from affray_clients.cli.output import one_line, say, say_story
from affray_clients.cli.saving import save


def run(
    fight: FightFile,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Use this seed, not the file's.")] = None,
    log: Annotated[Path | None, typer.Option(metavar="OUT", help="Save the fight's log here.")] = None,
    tracing: Annotated[
        bool, typer.Option("--trace", help="Show each hook call, with its rule and answer.")
    ] = False,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Play a fight file's steps, and show the arithmetic."""
    catalog, flags = read_rules_flags(adding, removing, settings)
    script = read_script(fight, catalog)
    if seed is not None:
        script = replace(script, seed=seed)
    history, trace = History(), Trace()
    try:
        with located(str(fight)):
            for played in play(script, history, catalog.traced(trace) if tracing else catalog, flags):
                _say_calls(trace, as_json)
                if as_json:
                    continue
                if isinstance(played, Refused):
                    say(f"Step {script.refused} is refused, as expected: {one_line(str(played))}.")
                else:
                    say_story(played.shown(keeper=True))
    finally:
        # Those of a step that failed.
        _say_calls(trace, as_json)
    if log:
        save(log, export_lines(history.lines), source=fight)
    say_outcome(history, catalog, as_json)
    if not flags:
        with located(str(fight)):
            check_expected(script.expect, history, catalog, len(script.step))


def _say_calls(trace: Trace, as_json: bool) -> None:
    for line in trace.take():
        typer.secho(f"| {one_line(line)}", dim=True, err=as_json)
