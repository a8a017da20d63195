"""A page of stat blocks: find each one's figures, then the title above and the body below."""

import re
from collections.abc import Iterator

from affray_clients.importers.draft import Draft
from affray_clients.importers.figures import Head, runs_in, take_late_figures
from affray_clients.importers.groups import tables_in
from affray_clients.importers.printed import one_line, tidy
from affray_clients.importers.sections import read_body, read_title_loss
from affray_clients.importers.titles import Title, proper, title_in

_MARKUP = re.compile(r"(?m)^ ?(?:#{1,6} |>)|[|_\u2022\u25cf]")
# A dash before the bonus or dice is a minus that was wrapped.
_BULLET = re.compile(r"(?im)^- (?!db\b|damage|half|d[0-9])(?=[^\W\d]|\.[0-9]|[0-9]+-?[a-z]{2})")
_RULED = re.compile(r"(?m)^(?=.*[-=]{3})[-=: ]+$\n?")
_HYPHENATED = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_ZERO = re.compile(
    r"(?<=[0-9])[Oo]{1,2}(?![A-Za-z])|(?<![A-Za-z'])O(?=[0-9]|/[0-9])|(?<=[0-9])O(?=[Dd][0-9])"
)
_ONE = re.compile(r"(?<![A-Za-z])[Il](?=[Dd][0-9])|(?<=[0-9][Dd])[Il](?=[0-9])")
_EPITHET = 100


def read_stat_blocks(pasted: str) -> Iterator[Draft]:
    scanned = _plain(pasted)
    text = _ZERO.sub(lambda letters: "0" * len(letters[0]), _ONE.sub("1", scanned))
    width = max(map(len, text.split("\n")))
    heads = list(heads_in(text))
    floors = [0, *(head.end for head in heads)]
    titles = [
        title_in(text[floor : head.start], not floor, 1 if head.members[0].name else len(head.members), width)
        for floor, head in zip(floors, heads, strict=False)
    ]
    starts = [*(floor + title.start for floor, title in zip(floors, titles, strict=False)), len(text)]
    for number, (head, title) in enumerate(zip(heads, titles, strict=True)):
        start, end = starts[number], starts[number + 1]
        shared = Draft()
        if not number and (preamble := one_line(text[:start])):
            shared.unread.append(f"Above the first block: {preamble}")
        if text[start:end] != scanned[start:end]:
            shared.remarks.append("A letter among digits is read as the 0 or 1 that it looks like.")
        yield from _members(head, title, text[head.end : end], shared)


def _plain(pasted: str) -> str:
    """The text without Markdown, and without the breaks that a page's layout put in."""
    text = "\n".join(line.strip() for line in pasted.strip().splitlines())
    if not re.search(r"[^\n]\n[^\n]", text):
        text = text.replace("\n\n", "\n")
    # A star may multiply, mark a footnote in place of a space, or make a word bold.
    text = re.sub(r"(?<=[0-9)])\*(?=[0-9])", "x", text)
    text = re.sub(r"[*`]", "", re.sub(r"\*(?=[0-9])", " ", text))
    text = _RULED.sub("", tidy(_MARKUP.sub(" ", text)))
    return _HYPHENATED.sub("", _BULLET.sub("", tidy(text)))


def heads_in(text: str) -> Iterator[Head]:
    position = 0
    for table in tables_in(text):
        yield from runs_in(text, position, table.start)
        yield table
        position = table.end
    yield from runs_in(text, position, len(text))


def _members(head: Head, title: Title, body: str, shared: Draft) -> Iterator[Draft]:
    for aside in head.asides:
        read_body(aside, shared)
    read_body(take_late_figures(body, head.members), shared)
    read_title_loss(title.rest, shared)
    shared.unread += head.unread
    if len(title.rest) > _EPITHET:
        # A description may hold rules of its own.
        shared.unread.append(title.rest)
        title.rest = ""
    for number, own in enumerate(head.members):
        label = own.name or (title.columns[number] if title.columns else "")
        if any(map(str.isalpha, label)):
            name, about = proper(one_line(label)), ", ".join(filter(None, (title.name, title.rest)))
        else:
            place = label.strip("#.) ") or (str(number + 1) if len(head.members) > 1 else "")
            name, about = title.name and f"{title.name} {place}".strip(), title.rest
        yield Draft(
            name,
            own.scores,
            own.seventh or shared.seventh,
            shared.keys | own.keys,
            own.skills + shared.skills,
            own.attacks + shared.attacks,
            own.armor or shared.armor,
            [about, *own.notes, *shared.notes],
            own.remarks + shared.remarks,
            own.unread + shared.unread,
            own.rate or shared.rate,
        )
