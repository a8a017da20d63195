"""The figures at the head of a stat block: one run of them, with a column for each member of a group."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct

from affray.names import loose
from affray_clients.importers.draft import CHARACTERISTICS, Draft
from affray_clients.importers.printed import are_halves, average, is_nothing, notation, one_line, whole

_SPELLINGS = {
    "str": "strength",
    "con": "constitution",
    "siz": "size",
    "dex": "dexterity",
    "int": "intelligence",
    "pow": "power",
    "edu": "education",
    "app": "appearance",
    "hp": "hit points|hit point|hit pts|hps|max hp",
    "mp": "magic points|magic pts|mps",
    "san": "sanity points|sanity",
    "db": "damage bonus|dmg bonus|damage mod",
    "build": "",
    "move": "movement|move rate|mov",
    "luck": "",
    "idea": "",
    "know": "",
}
_NAMES = {name: key for key, names in _SPELLINGS.items() for name in (*names.split("|"), key) if name}
FIGURES = {loose(name): key for name, key in _NAMES.items()}
_LONGEST_FIRST = "|".join(name.replace(" ", r"\s?") for name in sorted(_NAMES, key=len, reverse=True))
# In ASCII, or a dotted capital I would match too.
ANY_LABEL = f"(?a:{_LONGEST_FIRST})"
LABEL = re.compile(
    rf"""(?ix) (?<![a-z+]) (?<!\+\s) (?:(?:av|avg|ave|average)\.?\s)?
    ({ANY_LABEL}) (?![a-z]) \.? (?:\s\((?:db|hp|mp)\))? (\s?[:=])?"""
)

_N = "[0-9]{1,7}"
_DICE = rf"[0-9]{{0,3}}d{_N}(?:(?:\s?\+\s|[+-]|\s\+(?![0-9]+d)){_N}(?:d{_N})?){{0,3}}"
_TIMES = rf"(?:\s?x\s?{_N})?"
_END = r"(?![\w%/+]|-[a-z]|[.,][0-9]|\s%)"
VALUE = rf"(?:[+-]?{_DICE}|[+-]?{_N}(?:-{_N})?|n/a|none|-{{1,3}}){_END}"
_CELL = re.compile(
    rf"""(?ix)\s{{0,2}}(?:-\s{{1,2}}(?=[0-9(+]|-[0-9]))?(?:
        (?P<roll>(?:\(\s?{_DICE}{_TIMES}\s?\)|{_DICE}){_TIMES}){_END}
      | (?P<value>{VALUE}|\+\s{_DICE}{_END}|\({_N}(?:-{_N})?\)) (?P<halves>\s?\({_N}\s?/\s?{_N}\))?
      | (?P<value_list>{_N}(?:\s?/\s?{_N}){{1,3}}){_END}
    )"""
)
_MOVE = re.compile(
    rf"(?i)[\s-]{{0,3}}{_N}(?:\s?\(?(?:[a-z]{{2,12}}ing|swim|fly|climb|walk|run)\b\)?|\s?/\s?{_N})+"
)
# A figure may have a few words after it, but no attack or heading stands inside a run.
_ASIDE = re.compile(r"(?:(?!\n\n)(?:[^%:]|%\)|(?<=Age):|(?<=Armor):)){0,80}\s{0,2}")


class Figure(Struct):
    """A label with one of `values` for each member. `rolls` are the dice that stand beside them."""

    key: str
    start: int
    end: int
    values: list[str]
    rolls: list[str]
    colon: bool = False
    halves: bool = False


class Head(Struct):
    """The figures of a block's members, and where in the text they stand."""

    start: int
    end: int
    members: list[Draft]
    asides: list[str] = []
    unread: list[str] = []


def is_enough(keys: Iterable[str]) -> bool:
    """Prose names a characteristic or two; three together make a stat block."""
    return len({*keys} & {*CHARACTERISTICS, "hp"}) >= 3


def take_late_figures(body: str, members: list[Draft]) -> str:
    """Read the figures that stand further down, such as a last line of `HP 12`, and return the rest."""
    kept, position = [], 0
    for figure in _figures(body, 0, len(body)):
        before = body[max(position, figure.start - 12) : figure.start]
        set_apart = figure.colon or before.endswith("\n") or not before.strip(" ,;.-")
        in_a_sum = re.search(r"(?i)(?:[+/-]\s?2?|half|plus|damage)\s*$", before) and figure.key == "db"
        if set_apart and body[figure.start].isupper() and not in_a_sum and figure.key not in CHARACTERISTICS:
            _share_out(body, figure, members)
            kept.append(body[position : figure.start])
            position = figure.end
    return "\n\n".join([*kept, body[position:]])


def set_figure(draft: Draft, key: str, value: str) -> None:
    """Put one printed figure on a draft."""
    value = " ".join(value.split())
    if key == "db" and value.lower() == "none":
        value = "0"
    if is_nothing(value):
        return
    if key == "move":
        draft.notes.append(f"Move {value}")
        return
    place: dict[str, Any] = draft.scores if key in CHARACTERISTICS else draft.keys
    number = notation(value) if key == "db" else _number(draft, key, value)
    if number is None or place.get(key, number) != number:
        draft.unread.append(f"{key.upper()} {value}")
    elif key in ("luck", "idea", "know"):
        draft.skills.append((key.title(), int(number)))
    else:
        place[key] = number
        if key == "build":
            draft.seventh = draft.seventh or "it has a Build"


def _number(draft: Draft, key: str, value: str) -> int | None:
    if (number := whole(value)) is not None:
        return number
    if key == "build" and (number := whole(value.removeprefix("-"))) is not None:
        return -number
    span = re.fullmatch(rf"({_N})-({_N})", value)
    if span and int(span[1]) < int(span[2]):
        draft.remarks.append(f"{key.upper()} {value} is taken at its lower end.")
        return int(span[1])
    # In print, `2D6+6 x5` multiplies the whole roll.
    mean = average(re.sub(r"^(\(?)([^(x]+)x", r"\1(\2)x", value.lower())) if "d" in value.lower() else None
    if mean is None or mean < 0:
        return None
    draft.remarks.append(f"{key.upper()} {mean} is the average of {value}.")
    return mean


def _figures(text: str, position: int, end: int) -> Iterator[Figure]:
    while label := LABEL.search(text, position, end):
        figure = Figure(FIGURES[loose(label[1])], label.start(), label.end(), [], [], bool(label[2]))
        if figure.key == "move" and (paces := _MOVE.match(text, figure.end, end)):
            figure.values, figure.end = [one_line(paces[0])], paces.end()
        else:
            _read_cells(text, figure, end)
        position = figure.end
        if figure.values or figure.rolls:
            yield figure


def _read_cells(text: str, figure: Figure, end: int) -> None:
    cells: list[re.Match[str]] = []
    while cell := _CELL.match(text, cells[-1].end() if cells else figure.end, end):
        cells.append(cell)
    followed = cells and LABEL.search(text, cells[-1].end(), min(end, cells[-1].end() + 20))
    for cell in cells:
        # A number on the next line starts something else, such as `2 Claws`, unless more figures follow.
        if "\n" in cell[0] and figure.values and not followed:
            break
        if cell["roll"] and figure.key != "db":
            figure.rolls.append(cell["roll"])
        else:
            value = cell["roll"] or cell["value"] or cell["value_list"]
            signed = figure.key in ("db", "build")
            joined = cell.start() == figure.end and not figure.values and re.match("-[0-9]", cell[0])
            hyphened = joined and figure.key == "build" and not figure.colon
            if hyphened or (signed and re.match(r"\s*-\s+[1-9]", cell[0])):
                # A minus or a dash? One value too many leaves the figure unread.
                figure.values.append("?")
            figure.values.append(value[1:] if joined and not signed else value.strip("()"))
        if cell["halves"] and not are_halves(cell["value"], cell["halves"]):
            figure.end = cell.end("value")
            break
        figure.end, figure.halves = cell.end(), bool(cell["halves"])
    numbers = [whole(value) for value in figure.values]
    if len(numbers) == 3 and numbers[0] and numbers[1:] == [numbers[0] // 2, numbers[0] // 5]:
        figure.values, figure.halves = figure.values[:1], True


def runs_in(text: str, start: int, end: int) -> Iterator[Head]:
    runs: list[dict[str, Figure]] = [{}]
    position = start
    for figure in _figures(text, start, end):
        # Words after a `Move 8` that has no characteristic before it are the title of the next block.
        titled = runs[-1].keys().isdisjoint(CHARACTERISTICS) and one_line(text[position : figure.start])
        if titled or figure.key in runs[-1] or not _ASIDE.fullmatch(text, position, figure.start):
            runs.append({})
        runs[-1][figure.key] = figure
        position = figure.end
    return (_head_of(text, list(run.values())) for run in runs if is_enough(run))


def _head_of(text: str, run: list[Figure]) -> Head:
    counts = Counter(len(figure.values) or 1 for figure in run if figure.key in CHARACTERISTICS)
    members = [Draft() for _ in range(max(counts, key=lambda count: (counts[count], -count)))]
    for figure in run:
        _share_out(text, figure, members)
    asides = [text[before.end : after.start] for before, after in pairwise(run)]
    return Head(run[0].start, run[-1].end, members, asides)


def _share_out(text: str, figure: Figure, members: list[Draft]) -> None:
    values = figure.values or figure.rolls
    if all(map(is_nothing, values)):
        values = values[:1] * len(members)
    # Dashes also stand between figures: `Move 9 - HP 12`.
    if len(values) == len(members) + 1 and values[-1] == "-":
        values = values[:-1]
    if len(values) == 1 and (figure.key not in CHARACTERISTICS or not figure.values):
        values = values * len(members)
    for number, member in enumerate(members):
        if len(values) == len(members):
            set_figure(member, figure.key, values[number])
        else:
            member.unread.append(one_line(text[figure.start : min(figure.end, figure.start + 200)]))
            if figure.key == "build":
                member.seventh = "it has a Build"
        if figure.halves:
            member.seventh = "it prints halves and fifths"
