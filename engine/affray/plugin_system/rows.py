"""A fight's own table rows: adding, changing and removing them, and finding those that something names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from affray import limits
from affray.declarations.packs import Pack, Rows
from affray.declarations.tables import Index, Row, Table, cells_of
from affray.errors import Invalid, located
from affray.names import loose, pick, unknown
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import Reader, nested

Changes = Mapping[str, Sequence[dict[str, Any]]]
# A row, with the name of its table.
Placed = tuple[str, Row]
_SPELLINGS = ("name", "id", "aliases")


def amended_rows(rules: RuleSet, changes: Changes) -> Rows:
    """The fight's own rows, each stored whole: a change to a row takes its other cells from that row."""
    return with_rows(rules, read_rows(rules, changes, rules.chosen.tables))


def read_rows(rules: RuleSet, changes: Changes, over: Changes, edition: object = None) -> list[Placed]:
    """Each change as a whole row, on top of the shipped rows and these. Its figures are of this `edition`."""
    reader, found = _expecting(rules, changes), []
    for name, rows in changes.items():
        table = rules.tables[pick("table", name, rules.tables)]
        standing = table.standing(over.get(table.name, ()))
        usual = {"edition": edition} if edition and "edition" in table.row.__struct_fields__ else {}
        for number, typed in enumerate(rows, 1):
            with located(f"table {table.name}, row {number}"):
                row = reader.read(usual | _whole(table, reader, typed, standing.values()), table.row)
                if row.removed and table.is_needed(row):
                    raise Invalid(f"the rules cannot do without {row.name}; change it instead")
            standing[table.identity(row)] = row
            found.append((table.name, row))
    return found


def rows_of_pack(rules: RuleSet, pack: Pack) -> dict[tuple[str, str, str], Placed]:
    """By key. They are changes to the shipped rows, so a pack means the same in any fight."""
    rows = read_rows(rules, pack.tables, {}, rules.edition_named(pack.edition))
    return {key_of(rules, each): each for each in rows}


def with_rows(rules: RuleSet, rows: Iterable[Placed]) -> Rows:
    tables = {name: [*own] for name, own in rules.chosen.tables.items()}
    for name, row in rows:
        tables.setdefault(name, []).append(cells_of(row))
    for name, own in tables.items():
        table = rules.tables.get(name)
        if table and len(own) > limits.LIST_LENGTH:
            added = {table.identity(row) for row in table.amended(own)} - table.standing().keys()
            if len(added) > limits.LIST_LENGTH:
                raise Invalid(f"table {name}: that is over the limit of {limits.LIST_LENGTH} added rows")
    return tables


@lru_cache(maxsize=8)
def own_rows(rules: RuleSet) -> dict[tuple[str, str, str], Placed]:
    """By table and identity, each row that is not as shipped, as it now stands."""
    found = {}
    for name, own in rules.chosen.tables.items():
        if table := rules.tables.get(name):
            shipped = table.standing()
            for identity, row in table.standing(own).items():
                if row != shipped.get(identity) and (identity in shipped or not row.removed):
                    found[name, *identity] = name, row
    return found


def key_of(rules: RuleSet, placed: Placed) -> tuple[str, str, str]:
    name, row = placed
    return name, *rules.tables[name].identity(row)


def named_in(data: Any, rows: Iterable[Placed]) -> list[Placed]:
    """Those of the rows that the data names, or that they name in turn."""
    by_name: dict[str, list[Placed]] = {}
    for placed in rows:
        for spelling in placed[1].spellings:
            by_name.setdefault(loose(spelling), []).append(placed)
    found: dict[int, Placed] = {}
    waiting = [data]
    while waiting:
        for word in words_in(waiting.pop()):
            for placed in by_name.pop(word, ()):
                found[id(placed)] = placed
                waiting.append(figures_of(placed[1]))
    return [*found.values()]


def secret_rows(rules: RuleSet, closed: Any, shown: Any) -> set[tuple[str, str, str]]:
    """The keys of the secret rows, and of those that they or `closed` name and `shown` does not."""
    own = own_rows(rules).values()
    secret = [each for each in own if getattr(each[1], "secret", False)]
    reached = named_in([closed, [figures_of(row) for _, row in secret]], own)
    known = {key_of(rules, each) for each in named_in(shown, own)}
    unknown_to_table = {key_of(rules, each) for each in reached} - known
    return unknown_to_table | {key_of(rules, each) for each in secret}


def tells_a_secret(rules: RuleSet, data: Any) -> bool:
    """Whether it names a secret condition, by itself or through other rows."""
    if not rules.chosen.secret:
        return False
    rows = named_in(data, own_rows(rules).values())
    return any(map(rules.chosen.hides, words_in([data, [cells_of(row) for _, row in rows]])))


def words_in(data: Any) -> Iterator[str]:
    return (loose(each) for each in nested(data) if isinstance(each, str))


def is_among(row: Row, words: Set[str]) -> bool:
    return not words.isdisjoint(map(loose, row.spellings))


def figures_of(row: Row) -> dict[str, Any]:
    return {key: cell for key, cell in cells_of(row).items() if key not in _SPELLINGS}


def as_changes(table: Table[Row], row: Row) -> list[dict[str, Any]]:
    """What makes this row of the shipped ones. TOML has no null, so a cell is cleared by starting afresh."""
    cells, shipped = cells_of(row), table.standing().get(table.identity(row))
    if shipped is None:
        return [cells]
    was = cells_of(shipped)
    naming = {key: cell for key, cell in was.items() if key in ("name", "id", table.variant)}
    if row.removed or was.keys() - cells.keys():
        return [naming | {"removed": True}, *([] if row.removed else [cells])]
    return [naming | {key: cell for key, cell in cells.items() if was.get(key) != cell}]


def gone_between(before: RuleSet, now: RuleSet) -> list[Row]:
    """The rows whose names no longer stand for anything."""
    return [
        row
        for name, own in now.chosen.tables.items()
        if own != before.chosen.tables.get(name) and (table := now.tables.get(name))
        for row in before.table(table)
        if not now.table(table).get(row.key)
    ]


def _whole(table: Table[Row], reader: Reader, typed: Any, standing: Iterable[Row]) -> dict[str, Any]:
    cells = reader.tidy(typed, [table.row])
    old = table.overlaid(cells, standing)
    if cells.get("removed") and not old:
        raise unknown(table.noun, str(cells.get("name", "")), (row.name for row in standing))
    if not old or (old.removed and "removed" not in cells):
        return cells
    # A null puts a cell back to its default.
    return {**cells_of(old), **reader.spell_keys(typed, [table.row]), "name": old.name, "id": old.id}


def _expecting(rules: RuleSet, changes: Changes) -> Reader:
    """A reader to which these rows exist already, so that they can name each other."""
    coming = {loose(table): rows for table, rows in changes.items()}

    @cache
    def rows(table: str) -> Index[Row]:
        cells = (cell for row in coming.get(loose(table), ()) for cell in row.items())
        new = (Row(name=" ".join(str(name).split())) for key, name in cells if loose(key) == "name")
        return Index(rules.rows(table).noun, [*rules.rows(table), *new])

    return replace(rules.reader, rows=rows)
