"""The figures of a block, as columns with a cell for each member, and the runs in which they stand."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from affray_clients.importers.draft import CHARACTERISTICS
from affray_clients.importers.printed import are_halves
from affray_clients.importers.text.cells import SIGNED, Cell, cell_at
from affray_clients.importers.text.groups import Column, table_at
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Gap

_LONGEST_ASIDE = 16


class Run(Struct):
    columns: list[Column]
    # How many of its columns have the words of a sentence before them.
    in_prose: int = 0

    @property
    def start(self) -> int:
        return self.columns[0].start

    @property
    def end(self) -> int:
        return self.columns[-1].end

    @property
    def keys(self) -> set[str]:
        return {column.key for column in self.columns}

    @property
    def is_enough(self) -> bool:
        """Prose names a characteristic or two; three together make a stat block."""
        return len(self.keys & {*CHARACTERISTICS, "hp"}) - self.in_prose >= 3

    @property
    def size(self) -> int:
        counts = Counter(len(each.filled) or 1 for each in self.columns if each.key in CHARACTERISTICS)
        return max(counts, key=lambda count: (counts[count], -count), default=1)


def columns_in(text: Passage) -> Iterator[Column]:
    at = 0
    while at < len(text):
        found = text[at].is_a("figure") and (table_at(text, at) or _labelled(text, at))
        yield from found or ()
        at = found[-1].end if found else at + 1


def runs_in(text: Passage) -> Iterator[Run]:
    run = Run([])
    for column in columns_in(text):
        if run.columns and not _goes_on(text, run, column):
            yield run
            run = Run([])
        lead = text.part(run.end if run.columns else column.start - 1, column.start)
        is_aside = not run.columns and lead[0].is_a("(") and text[column.start - 2].is_a("lower", "figure")
        words = [lead[at] for at in lead.outside_asides() if run.columns and not lead[at].is_a("caption")]
        if is_aside:
            # Figures in brackets within a sentence are no block, however many they are.
            run.in_prose += len(CHARACTERISTICS)
        elif any(word.is_a("lower") for word in words):
            run.in_prose += 1
        run.columns.append(column)
    if run.columns:
        yield run


def _goes_on(text: Passage, run: Run, column: Column) -> bool:
    if column.start < run.end:
        return True
    if column.key in run.keys or column.start - run.end > _LONGEST_ASIDE:
        return False
    aside = text.part(run.end, column.start)
    if not any(token.is_a("word") and not token.is_a("caption") for token in aside):
        return True
    # Words after a `Move 8` that has no characteristic before it are the title of the next block.
    is_parted = any(token.gap == Gap.PARAGRAPH for token in aside) or aside.has("%", "heading:weapons")
    return not is_parted and not run.keys.isdisjoint(CHARACTERISTICS)


def _labelled(text: Passage, at: int) -> list[Column]:
    key = text[at].means("figure")
    if text[at - 1].is_a("+", "/") and key == "db":
        return []
    start = at
    if text[at - 1].is_a("average"):
        start = at - 1
    elif text.match(at - 2, "average ."):
        start = at - 2
    first = text.skip(text.skip(at + 1, "( figure|average )"), ".* :|=|>*")
    is_dashed = text[first].is_a("-") and text.match(first + 1, "+|-|(? number|die")
    if is_dashed and key in SIGNED:
        # A minus, or only a dash between the label and its figure?
        is_minus = not text[first + 1].gap and (text[first].gap or first > at + 1 or key == "db")
        if not is_minus and not text[first + 1].is_a("+", "-") and text[first + 1].text != "0":
            return []
        is_dashed = not is_minus
    cells = _cells(text, first + bool(is_dashed), key)
    if not cells:
        return []
    values = [cell for cell in cells if not cell.is_roll] or cells
    column = Column(
        text.part(start, first), [text.part(each.start, each.end) for each in values], start, cells[-1].end
    )
    if not values[0].is_roll:
        column.beside = [text.part(each.start, each.end) for each in cells if each.is_roll]
    if len(values) == 3 and are_halves(values[0].value, [each.value for each in values[1:]], exactly=True):
        column.cells = [text.part(values[0].start, values[2].end)]
    return [column]


def _cells(text: Passage, at: int, key: str) -> list[Cell]:
    cells: list[Cell] = []
    while (cell := cell_at(text, at, key)) and (not cells or text[at].gap < Gap.PARAGRAPH):
        if cell.value == "-" and cells and (beside := cell_at(text, cell.end, key)):
            cell = beside if beside.is_roll != cells[-1].is_roll else cell
        cells.append(cell)
        at = cell.end
    if not text.part(at, at + 3).has("figure"):
        # A number on the next line starts something else, such as `2 Claws`, unless more figures follow.
        lines = (number for number, cell in enumerate(cells) if number and text[cell.start].starts_line)
        cut = next((number for number in lines if not cells[number - 1].is_roll), len(cells))
        return cells[:cut]
    return cells
