"""A group printed as a table: a header of labels, and a row for each member."""

import re
from collections.abc import Iterator

from affray.names import loose
from affray_clients.importers.draft import Draft
from affray_clients.importers.entries import read_weapon_list
from affray_clients.importers.figures import ANY_LABEL, FIGURES, LABEL, VALUE, Head, is_enough, set_figure
from affray_clients.importers.printed import whole

_HEADER = re.compile(rf"(?i)(?<![a-z])(?:{ANY_LABEL})(?:\.?\s(?:{ANY_LABEL})(?![a-z])){{2,20}}\.?")
_MORE_COLUMNS = re.compile(r"((?: [^\W\d]{1,20}){1,12})\n(?=([^\n]{1,200}))")
_CELL = rf"(?:{VALUE}|[0-9]{{1,3}}%)"
_NAME = r"(?:[^\n:%]|\n(?=\S)){1,80}?"


def tables_in(text: str) -> Iterator[Head]:
    position = 0
    while header := _HEADER.search(text, position):
        table = _table(text, header)
        position = table.end
        if table.members:
            yield table


def _table(text: str, header: re.Match[str]) -> Head:
    head = Head(header.start(), header.end(), [])
    columns = [label[1] for label in LABEL.finditer(header[0])]
    if not is_enough(FIGURES[loose(column)] for column in columns):
        return head
    # Words after the labels are more columns, unless the line was wrapped after the first member's name.
    more = _MORE_COLUMNS.match(text, head.end)
    if more and (not more[2][0].isdigit() or _is_numbered_row(more[2], len(columns) + len(more[1].split()))):
        columns, head.end = columns + more[1].split(), more.end()
    # A last column of `Attacks` may list them or count them.
    counted = more and re.search(rf"(?i) {_CELL} [0-9]$", more[2])
    armed = columns[-1].lower().rstrip("s") in ("weapon", "attack") and not counted
    columns = columns[:-1] if armed else columns
    row = re.compile(
        rf"(?i)\s{{0,2}}(?:({_NAME}):?\s)??({_CELL}(?:\s{_CELL}){{{len(columns) - 1}}})(?! {_CELL})"
        + ("([^\n]*)" if armed else "()")
    )
    while (found := row.match(text, head.end)) and not _HEADER.search(found[1] or ""):
        *above, name = (found[1] or "").split("\n")
        values = found[2].split()
        if len(values) != len(columns) or (head.members and bool(name) != bool(head.members[0].name)):
            break
        head.end = found.end()
        # A name may be wrapped, but a line with figures of its own is a row that lacks some.
        if any(map(str.isdigit, "".join(above))):
            head.unread.append(f"A row that does not fit its table: {' '.join(above)}")
        else:
            name = " ".join([*above, name])
        if _ends_in_a_figure(name, head.members):
            head.unread.append(f"A row that does not fit its table: {' '.join([name, *values])}")
        else:
            head.members.append(_member(name, columns, values, found[3]))
    return head


def _is_numbered_row(line: str, cells: int) -> bool:
    return bool(re.fullmatch(rf"(?i)1(?: {_CELL}){{{cells}}}", line))


def _ends_in_a_figure(name: str, before: list[Draft]) -> bool:
    """`Thug 2` is a name in the second row. `Ollie 15` is a row with one figure too many."""
    number, last = (whole(each.rpartition(" ")[2]) for each in (name, before[-1].name if before else ""))
    return number is not None and " " in name and number > max(len(before), last or 0) + 1


def _member(name: str, columns: list[str], values: list[str], weapons: str) -> Draft:
    member = Draft(name)
    for column, value in zip(columns, values, strict=True):
        if key := FIGURES.get(loose(column)):
            set_figure(member, key, value)
        elif column.lower() in ("armor", "armour"):
            member.armor = value
        elif column.lower() == "attacks":
            member.rate = value
        elif column.lower() != "age" and (chance := whole(value)) is not None:
            member.skills.append((column, chance))
        else:
            member.unread.append(f"{column} {value}")
    read_weapon_list(weapons, member)
    return member
