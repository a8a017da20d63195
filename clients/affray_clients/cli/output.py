"""Everything that commands print. Users' text stays text: it cannot move the cursor or restyle a line."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
import typer

from affray.direction import left_to_right
from affray.log.story import story_lines

# Control characters but the newline, line and paragraph separators, and overrides of writing direction.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def say(text: str = "", bold: bool = False, dim: bool = False) -> None:
    """Print a line, never wrapped, and styled only on a terminal."""
    line = printable(text)
    typer.secho(left_to_right(line) if sys.stdout.isatty() else line, bold=bold or None, dim=dim or None)


def complain(text: str) -> None:
    typer.echo(f"affray: {printable(text)}", err=True)


def say_json(data: object) -> None:
    """Print plain data or structs as one line of ASCII, which reads the same in any terminal or pipe."""
    typer.echo(json.dumps(msgspec.to_builtins(data)))


def say_story(events: Iterable[Mapping[str, Any]]) -> None:
    """Print the events of one entry, with the arithmetic indented under what it explains."""
    for line in story_lines(events):
        say("  " * line.working + one_line(line.text), dim=line.working)


def say_table(rows: Sequence[Sequence[object]], header: Sequence[str] = (), indent: int = 0) -> None:
    """Print rows in columns, each as wide as its widest cell."""
    from rich.cells import cell_len

    cells = [[one_line(str(cell)) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        say((" " * indent + "  ".join(padded)).rstrip(), bold=bool(header) and number == 0)
