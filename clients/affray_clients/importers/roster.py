"""A roster: CSV, or cells pasted from a spreadsheet, with one combatant a row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from affray.errors import Invalid
from affray.fight_file.spreadsheet import HEADER_WITHIN, SEPARATORS, TRUTHS
from affray.names import loose
from affray_clients.importers.draft import Draft
from affray_clients.importers.editions import edition_named
from affray_clients.importers.entries import read_entries, read_weapon_list
from affray_clients.importers.figures import FIGURES, set_figure
from affray_clients.importers.printed import is_nothing, tidy, whole
from affray_clients.importers.sections import read_loss
from affray_clients.importers.sheets import sheet_keys
from affray_clients.importers.stat_blocks import heads_in
from affray_clients.importers.titles import proper

_COLUMNS = {
    **dict.fromkeys(["character", "charactername", "combatant", "investigator", "npc", "fullname"], "name"),
    **dict.fromkeys(["weapon", "attack", "attacks"], "weapons"),
    **dict.fromkeys(["attacksperround", "attacks/round", "attacksaround", "numberofattacks"], "rate"),
    **dict.fromkeys(["sanityloss", "sancost"], "san_loss"),
    **dict.fromkeys(["number", "qty", "quantity"], "count"),
    **dict.fromkeys(["age", "year", "born", "id", "#", "no", "page", "height", "weight", "cash"], "about"),
    **dict.fromkeys(["note", "remarks", "comments", "description", "occupation"], "notes"),
    **{"armour": "armor", "team": "side", "hands": "about"},
}
_BLOCK_BODY = re.compile(r"(?im)^[ *]{0,4}(?:weapons?|skills|combat|damage bonus)\**:")


def read_roster(text: str) -> Iterator[Draft] | None:
    """None if the text has no roster's header near its top."""
    text = "\n".join(re.split(r"\r\n?|\n", text))
    for separator in SEPARATORS:
        top = list(islice(_rows(text, separator, strict=False), HEADER_WITHIN))
        for number, cells in enumerate(top):
            if (columns := _columns(cells)) and not _is_a_stat_block(text, top[:number], columns):
                return _drafts(islice(_rows(text, separator, strict=True), number + 1, None), cells, columns)
    return None


def _is_a_stat_block(text: str, above: list[list[str]], columns: list[str]) -> bool:
    """A block's table of weapons has figures above it, and its table of members has weapons below."""
    if any(heads_in(tidy("\n".join(map(" ".join, above))))):
        return True
    return not {"weapons", "skills", "notes"} & {*columns} and bool(_BLOCK_BODY.search(text))


def _rows(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    """Rows with something in them. A Markdown table's rule has nothing."""
    # The reader lets an open quote take in every row after it. Then it takes in this last line too.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row and row[-1].endswith("\n\0"):
                raise csv.Error("a quotation mark is never closed")
            line = reader.line_num + 1
            cells = [tidy(cell) for cell in row]
            if any(cell.strip("-:") for cell in cells):
                yield cells
    except csv.Error as error:
        if strict:
            raise Invalid(f"line {line}: {error}") from None


def _columns(cells: list[str]) -> list[str] | None:
    """What each cell of a header stands for, with "" for a skill or a remark."""
    known = sheet_keys() | FIGURES | _COLUMNS
    plain = [re.sub(r"(?<=weapon)[0-9]$", "", loose(cell.strip("*:.% "))) for cell in cells]
    columns = [known.get(cell, "") for cell in plain]
    figures = [number for number, column in enumerate(columns) if column in FIGURES]
    if any(whole(cell) is not None for cell in cells):
        return None
    if "name" in columns:
        # Of `Investigator` and `Name`, the first is the name and the second is only noted.
        first = columns.index("name")
        columns[first + 1 :] = ["about" if column == "name" else column for column in columns[first + 1 :]]
        return columns if len({*columns} - {"", "about"}) > 1 else None
    if len(figures) < 3 or not figures[0] or (figures[0] == 1 and not cells[0] and not cells[-1]):
        return None
    columns[next((number for number in range(figures[0]) if cells[number]), figures[0] - 1)] = "name"
    return columns


def _drafts(rows: Iterator[list[str]], header: list[str], columns: list[str]) -> Iterator[Draft]:
    last, strays = None, []
    for row in rows:
        filled = [cell for cell in row if cell]
        if row == header:
            continue
        if len(filled) == 1 or re.fullmatch(r"(?i)totals?:?|averages?:?|sum", filled[0]):
            strays.append(f"A row that is no combatant: {', '.join(filled)}")
            continue
        if any(row[len(header) :]):
            raise Invalid(
                f"the row of {filled[0][:80]} has {len(row)} cells under {len(header)} headings; "
                "put quotation marks around a cell that holds the separator"
            )
        if last:
            yield last
        last = Draft(unread=strays)
        strays = []
        for heading, column, cell in zip(header, columns, row, strict=False):
            if cell:
                _read_cell(last, " ".join(heading.split()), column, cell)
        if skills := [name for name, _ in last.skills if name != "Luck"]:
            last.remarks.append(f"Read as skills: {', '.join(skills)}.")
    if last:
        last.unread += strays
        yield last


def _read_cell(draft: Draft, heading: str, column: str, cell: str) -> None:
    line, number = " ".join(cell.split()), whole(cell)
    if column == "name":
        draft.name = line
    elif column in FIGURES:
        set_figure(draft, column, line.removeprefix("'"))
    elif is_nothing(cell) and column != "defense":
        return
    elif column == "rate" or (loose(heading) == "attacks" and number is not None):
        draft.rate = line if number is None else str(number)
    elif column == "edition":
        try:
            draft.edition = edition_named(number or line)
        except Invalid as error:
            draft.unread.append(f"{heading}: {line} ({error})")
    elif column == "weapons":
        read_weapon_list(cell, draft)
    elif column == "skills":
        read_entries(cell, "skills", draft)
    elif column == "armor":
        draft.armor = "; ".join(filter(None, (draft.armor, line if number is None else str(number))))
    elif column == "san_loss":
        read_loss(line, draft)
    elif column in ("notes", "about"):
        draft.notes.append(cell if column == "notes" else f"{heading}: {line}")
    elif column == "headgear":
        draft.keys[column] = re.split(r" ?[,;] ?", line)
    elif column:
        draft.keys[column] = TRUTHS.get(line.lower(), line.rstrip(".")) if number is None else number
    elif heading and number is not None:
        draft.skills.append((_skill_named(heading), number))
    else:
        draft.unread.append(f"{heading or 'No heading'}: {line}")


def _skill_named(heading: str) -> str:
    name = heading.removesuffix("(%)").rstrip("% ")
    return proper(name.upper() if name.islower() else name)
