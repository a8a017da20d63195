"""Rows of a table, as they are pasted from a spreadsheet or saved by one."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from affray import limits
from affray.declarations.tables import Row
from affray.errors import Invalid, located
from affray.names import loose, pick, unknown
from affray.plugin_system.rows import read_rows
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import convert, marked

SEPARATORS = "\t;,|"
HEADER_WITHIN = 30
_SPAN = re.compile(r"(?:[0-9]+ *[-\u2013] *)?([0-9]{1,9})")
_PERCENT = re.compile(r"([+-]?[0-9]+) ?%")
TRUTHS = {"yes": True, "true": True, "y": True, "x": True, "no": False, "false": False, "n": False}
_Line = tuple[int, list[str]]


def pasted_rows(rules: RuleSet, name: str, text: str, key: str | None = None) -> list[dict[str, Any]]:
    """The cells of each row, for a table or for the list under a `key` of its rows.

    Without a header, the columns are in the order that the page shows.
    """
    table = rules.tables[pick("table", name, rules.tables)]
    kind: type[Struct] = table.row
    if key:
        lists = {each.encode_name: get_args(each.type)[0] for each in fields(kind) if _holds_parts(each.type)}
        kind = lists[pick("list", key, lists)]
    columns = {each.encode_name: each.type for each in fields(kind)}
    known = {} if key else dict.fromkeys(map(loose, (table.name, table.noun)), "name")
    header, lines = _split(text, kind, known | {loose(each): each for each in columns})
    if header[0] in marked([kind], "upper end"):
        # Whatever is above the first span is a heading.
        lines = [*dropwhile(lambda line: not _SPAN.fullmatch(line[1][0]), lines)] or lines
    if len(lines) > limits.LIST_LENGTH:
        raise Invalid(f"{len(lines)} rows are over the limit of {limits.LIST_LENGTH}")
    rows = []
    for number, cells in lines:
        with located(f"line {number}"):
            typed = _by_column(header, cells)
            row = {column: _cell(kind, column, columns[column], cell) for column, cell in typed.items()}
            rows.append(rules.reader.tidy(row, [kind]))
            if key:
                convert(rows[-1], kind)
    if not rows:
        raise Invalid("there are no rows in this")
    if not key:
        read_rows(rules, {name: rows}, rules.chosen.tables)
    return rows


def _holds_parts(hint: Any) -> bool:
    return any(isinstance(each, type) and issubclass(each, Struct) for each in get_args(hint))


def _split(text: str, kind: type[Struct], known: dict[str, str]) -> tuple[list[str], list[_Line]]:
    """The columns, and the lines under them. What is above a header is a title."""
    shown = [each for each in known.values() if each not in Row.__struct_fields__]
    shown = ["name", *shown] if issubclass(kind, Row) else shown
    separators = "\t" if "\t" in text else SEPARATORS
    for separator in separators:
        lines = [*_lines(text, separator)]
        for place, (_, cells) in enumerate(lines[:HEADER_WITHIN]):
            if sum(loose(cell) in known for cell in cells) >= min(2, len(shown)):
                return _header(cells, known), lines[place + 1 :]
    tried = ([*_lines(text, each)] for each in separators)
    splits = [lines for lines in tried if any(len(cells) > 1 for _, cells in lines)]
    if len(splits) > 1:
        raise Invalid(
            f"it is not clear what separates the columns; put their names on top: {', '.join(shown)}"
        )
    return shown, splits[0] if splits else [*_lines(text, "\t")]


def _header(cells: list[str], known: dict[str, str]) -> list[str]:
    if strange := next((cell for cell in cells if cell and loose(cell) not in known), None):
        raise unknown("column", strange, known.values())
    header = [known.get(loose(cell), "") for cell in cells]
    if twice := next((each for each in header if each and header.count(each) > 1), None):
        raise Invalid(f"the column {twice} is there twice")
    return header


def _lines(text: str, separator: str) -> Iterator[_Line]:
    """Those with something in them. A Markdown table's rule has nothing."""
    reader = csv.reader(
        io.StringIO(text.removeprefix("\ufeff"), newline=None), delimiter=separator, skipinitialspace=True
    )
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cell.strip("-:,;") for cell in cells) and not cells[0].startswith("```"):
                yield reader.line_num, cells[1:] if separator == "|" and not cells[0] else cells
    except csv.Error as error:
        raise Invalid(f"line {reader.line_num}: {error}") from None


def _by_column(header: list[str], cells: list[str]) -> dict[str, str]:
    for place, cell in enumerate(cells):
        if cell and (place >= len(header) or not header[place]):
            raise Invalid(
                f"{cell[: limits.NAME_LENGTH]!r} is in no column of {', '.join(filter(None, header))}"
            )
    return {column: cell for column, cell in zip(header, cells, strict=False) if cell}


def _cell(kind: type[Struct], column: str, hint: Any, cell: str) -> Any:
    if column in marked([kind], "upper end") and (span := _SPAN.fullmatch(cell)):
        # A d100 shows its 100 as 00.
        return 100 if span[1] == "00" else int(span[1])
    if bool in (hint, *get_args(hint)):
        with located(column):
            return TRUTHS[pick("value", cell, TRUTHS)]
    cell = cell.replace("\N{MINUS SIGN}", "-")
    return percent[1] if (percent := _PERCENT.fullmatch(cell)) and int in get_args(hint) else cell
