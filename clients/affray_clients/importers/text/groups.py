"""Figures printed as a table: a header of labels, and a row for each member."""

from msgspec import Struct

from affray_clients.importers.text.cells import cell_at
from affray_clients.importers.text.passages import Passage

_MOST_COLUMNS = 30
_LONGEST_NAME = 12
_KNOWN = ("figure", "skill", "weapon", "heading:armor", "heading:rate", "age")


class Column(Struct):
    """A heading, with a cell for each member. `start` and `end` are those of all that it was read from."""

    heading: Passage
    cells: list[Passage]
    start: int
    end: int
    # Dice that are printed beside their averages.
    beside: list[Passage] = []
    names: list[Passage] = []

    @property
    def key(self) -> str:
        return next(iter(self.heading.meanings("figure")), "")

    @property
    def filled(self) -> list[Passage]:
        """Dashes also stand between figures: `Move 9 - HP 12`."""
        return self.cells[:-1] if self.cells[-1].printed == "-" else self.cells


def table_at(text: Passage, start: int) -> list[Column]:
    if not text[start + 1].is_a("figure"):
        return []
    at = _header_end(text, start)
    headings = [text.part(each, each + 1) for each in range(start, at)]
    rows: list[tuple[Passage, list[Passage]]] = []
    end = at
    while row := _row(text, at, headings, rows[-1][0].last.text if rows else "", len(rows) + 1):
        name, cells, at = row
        if rows and bool(name) != bool(rows[0][0]) and not name.has("hard", "extreme"):
            break
        if len(cells) == len(headings):
            rows.append((name, cells))
            end = at
        elif not rows:
            break
    # Rows of halves, fifths and dice describe the row of figures.
    members = [row for row in rows if not (row[0].has("hard", "extreme") or row[1][0].has("die"))] or rows
    names = [name for name, _ in members]
    return [
        Column(heading, [cells[number] for _, cells in members], start, end, names=names)
        for number, heading in enumerate(headings if rows else ())
    ]


def _header_end(text: Passage, start: int) -> int:
    at = text.until(start, lambda token: not token.is_a(*_KNOWN), _MOST_COLUMNS)
    end = text.until(at, lambda token: token.starts_line or not token.is_a("word"), _MOST_COLUMNS)
    # More words are more columns, unless the line was wrapped after the first member's name.
    is_wrapped = text[end].wrapped and text[end].is_a("number") and text[end].text != "1"
    return end if text[end].starts_line and not is_wrapped else at


def _row(
    text: Passage, at: int, headings: list[Passage], above: str, number: int
) -> tuple[Passage, list[Passage], int] | None:
    """Its name, its cells and its end. `above` is the last word of the name in the row before."""
    first = text.until(at, lambda token: token.is_a("number", "die", "none", "(", "%"), _LONGEST_NAME)
    if first < len(text) and text[first].is_a("(") and not text.match(first, "( number|die"):
        first = text.after_aside(first)
    if text.match(first, "number .|)|:"):
        first += 2
    if text.part(at, first).has("heading", "figure"):
        return None
    is_armed = headings[-1].has("heading:weapons")
    figures = len(headings) - 1 if is_armed else len(headings)
    cells, end = _cells(text, first, headings, figures)
    # `Thug 2` is a name in the second row. `Ollie 15` is a row with one figure too many.
    ordinals = (str(number), str(int(above[:9]) + 1) if above.isdecimal() else "")
    if len(cells) > figures and (cells[0].text in ordinals or text[first - 1].is_a("#")):
        first += 1
        cells, end = _cells(text, first, headings, figures)
    if is_armed and len(cells) == figures:
        line_end = text.until(end, lambda token: token.starts_line)
        cells.append(text.part(end, line_end))
        end = line_end
    return (text.part(at, first), cells, end) if cells else None


def _cells(text: Passage, at: int, headings: list[Passage], wanted: int) -> tuple[list[Passage], int]:
    cells: list[Passage] = []
    while len(cells) <= len(headings) and not (len(cells) >= wanted and text[at].starts_line):
        cell = cell_at(text, at, "db")
        if not (end := text.match(at, "number %") or (cell.end if cell else 0)):
            break
        cells.append(text.part(at, end))
        at = end
    return cells, at
