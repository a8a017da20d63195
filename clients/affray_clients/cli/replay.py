"""`affray replay`."""

from pathlib import Path
from typing import Annotated

import typer

from affray.errors import located
from affray.log.files import read_log
from affray.log.history import History
from affray.log.story import story_lines
from affray.log.verify import verify
from affray_clients.cli.options import AsJson, Set, With, Without, read_rules_flags
from affray_clients.cli.outcome import say_outcome
from affray_clients.cli.output import one_line, say


def replay(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A log, from `run --log` or `export`.")],
    to: Annotated[int | None, typer.Option(metavar="SEQ", help="Stop after this entry.")] = None,
    verifying: Annotated[
        bool, typer.Option("--verify", help="Also resolve every command again, and compare.")
    ] = False,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Rebuild a fight from its log.

    With a rules flag it is a what-if: the same commands and dice under other rules.
    """
    catalog, flags = read_rules_flags(adding, removing, settings)
    history = read_log(log, to)
    with located(str(log)):
        if verifying:
            verify(history, catalog)
        if flags:
            from affray_clients.cli.what_if import show_what_if

            show_what_if(history, catalog, flags, as_json)
        else:
            if not as_json:
                _say_entries(history)
            say_outcome(history, catalog, as_json)
    if verifying and not as_json:
        say(f"Verified: all {history.seq} entries resolve again to the same result.")


def _say_entries(history: History) -> None:
    """The story, with the numbers that `--to` takes in the margin."""
    width = len(str(history.seq))
    for entry in history.entries():
        struck = entry.seq in history.struck
        for number, line in enumerate(story_lines(entry.shown(keeper=True))):
            margin = f"{'' if number else entry.seq:>{width}}  {'(undone) ' * struck}"
            say(margin + "  " * line.working + one_line(line.text), dim=line.working or struck)
