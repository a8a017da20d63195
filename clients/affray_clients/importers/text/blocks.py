"""A page of stat blocks: find each one's figures, then the title above and the body below."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from affray.names import loose
from affray_clients.importers.draft import CHARACTERISTICS, Draft
from affray_clients.importers.printed import proper
from affray_clients.importers.text.columns import read_cell, read_loss, read_skill
from affray_clients.importers.text.figures import Run, columns_in, runs_in
from affray_clients.importers.text.groups import Column
from affray_clients.importers.text.languages import vocabulary_for
from affray_clients.importers.text.markup import plain, unscanned
from affray_clients.importers.text.passages import NOTE, Passage
from affray_clients.importers.text.sections import read_sections, sections_of
from affray_clients.importers.text.titles import Title, count_in, title_in
from affray_clients.importers.text.tokens import Gap

# In tokens: the longest line, and the longest description beside a name.
_LINE = 60
_EPITHET = 30
_IN_A_CAPTION = ("caption", "hard", "extreme", ".", "-", "/", "#", ":")


class Block(Struct):
    """`lead` is where the search for its title starts, and `labels` name the columns of its figures."""

    run: Run
    lead: int
    start: int
    title: Title | None = None
    labels: list[Passage] = []


def read_stat_blocks(pasted: str) -> Iterator[Draft]:
    scanned = plain(pasted)
    source = unscanned(scanned)
    text = Passage.of(source, vocabulary_for(source))
    blocks = _blocks(text)
    # Those with only figures, who may share the attacks and skills of a block further down.
    waiting: list[Draft] = []
    ends = [*(each.start for each in blocks[1:]), len(text)]
    for number, (block, end) in enumerate(zip(blocks, ends, strict=False)):
        members = _read_block(text, block, end)
        span = slice(text[block.start].start, text[end - 1].end)
        if source[span] != scanned[span]:
            for member in members:
                member.remarks.append("A letter among digits is read as the 0 or 1 that it looks like.")
        if not number and (preamble := text.part(0, block.start)).says_something():
            members[0].unread.insert(0, f"Above the first block: {preamble.text}")
        members[0].source = [text.part(block.start if number else 0, end)]
        if waiting and not _belong_together(text, blocks[number - 1], block, waiting[-1], members[0]):
            yield from waiting
            waiting = []
        if members[0].attacks or members[0].skills or end > block.run.end + _EPITHET:
            yield from (*(_sharing(each, members[0]) for each in waiting), *members)
            waiting = []
        else:
            waiting += members
    yield from waiting


def has_a_block(text: str) -> bool:
    return any(run.is_enough for run in runs_in(Passage.of(text)))


def _blocks(text: Passage) -> list[Block]:
    blocks: list[Block] = []
    # While the last block lacks its hit points, any that follow are its own, and start no other.
    lacks_hp = False
    for run in runs_in(text):
        lead = blocks[-1].run.end if blocks else 0
        if run.is_enough:
            blocks.append(Block(run, lead, run.start))
            lacks_hp = True
        elif not lacks_hp and (start := _small_block(text, run, lead)) is not None:
            blocks.append(Block(run, lead, start))
        if "hp" in run.keys:
            lacks_hp = False
    for block, following in zip_longest(blocks, blocks[1:]):
        above = _without_captions(text.part(block.lead, block.start), block)
        headed = not following or any(token.level for token in text.part(following.lead, following.start))
        block.title = title_in(above, not block.lead, headed)
        block.start = block.lead + (block.title.start if block.title else len(above))
    return blocks


def _small_block(text: Passage, run: Run, floor: int) -> int | None:
    """Hit points and an attack make a foe too. This is where its title ends."""
    above = range(max(floor, run.start - _LINE), run.start + 1)
    lines = [at for at in above if text[at].starts_line]
    if "hp" not in run.keys or not lines:
        return None
    line = text.part(lines[-1], text.until(run.end, lambda token: token.starts_line, _LINE))
    if line.has("%") and line.has("die") and not line[0].is_a("heading", "figure"):
        return min(run.start, lines[-1] + line.until(0, lambda token: token.is_a(":", ",", "(", "-")))
    paragraphs = [at for at in lines if text[at].gap == Gap.PARAGRAPH]
    near = text.part(above.start, run.end + _LINE)
    if not paragraphs or lines[-1] != run.start or run.in_prose or not near.has("%", "die"):
        return None
    headings = (
        at for at in lines if at >= paragraphs[-1] and text[at].is_a("heading:weapons", "heading:skills")
    )
    return next(headings, run.start)


def _without_captions(lead: Passage, block: Block) -> Passage:
    """Less the table's own heading, such as `char. rolls average`, and the names of its columns."""
    lines, size = lead.part(len(lead) - _LINE).lines(), block.run.size
    if lines and size > 1 and not block.run.columns[0].names:
        block.labels = _labels_in(lines[-1], size)
        lead = lead.part(0, len(lead) - sum(map(len, block.labels)))
    end = len(lead)
    while len(lead) - end < _LINE and lead[end - 1].is_a(*_IN_A_CAPTION):
        end -= 1
    first = lead.until(end, lambda token: token.is_a("word", "#"))
    if lead[first].level:
        return lead
    lead.part(first).claim("columns")
    return lead.part(0, first)


def _labels_in(line: Passage, count: int) -> list[Passage]:
    """The names of so many columns: `1 2 3`, or the line's cells, or its words."""
    numbers = line.part(len(line) - count)
    if [token.text for token in numbers] == [str(each + 1) for each in range(count)]:
        return numbers.split(lambda _: True)
    names = line.part(line.skip(0, "caption|.*"))
    if names.has(",", ":", "stop"):
        return []
    # `Thug 2` is one name.
    words = names.split(lambda at: names[at].gap and not names.match(at - 1, "word number|#"))
    return next((each for each in (names.cells(), words) if len(each) == count), [])


def _read_block(text: Passage, block: Block, end: int) -> list[Draft]:
    whole, run, shared = text.part(block.start, end), block.run, Draft()
    members = [Draft() for _ in range(run.size)]
    for column in run.columns:
        _share_out(text, column, members)
    labels = run.columns[0].names or block.labels
    for each in labels:
        each.claim("name")
    about = _read_title(text.part(block.lead, end), block.title, shared, len(members), any(labels))
    sections = [*sections_of(whole)]
    for part in (part for section in sections if section.kind != "spells" for part in section.text.free()):
        for column in columns_in(part):
            if _is_set_apart(part, column):
                _share_out(part, column, members)
    read_sections(sections, shared)
    for line in whole.lines():
        if line[0].level and all(token.is_a("caption", "edition", "(", ")", ".") for token in line):
            line.claim("columns")
    shared.unread += whole.left_over()
    for number, member in enumerate(members):
        label = labels[number].text if number < len(labels) and not labels[number].has("caption") else ""
        if any(map(str.isalpha, label)):
            member.name, notes = proper(label), ", ".join(filter(None, (shared.name, about)))
        else:
            place = label.strip("#.) ") or (str(number + 1) if len(members) > 1 else "")
            member.name, notes = shared.name and f"{shared.name} {place}".strip(), about
        member.notes.insert(0, notes)
    return [_merged(member, shared) for member in members]


def _read_title(text: Passage, title: Title | None, draft: Draft, members: int, labelled: bool) -> str:
    """Returns what its line says beside the name."""
    if not title:
        return ""
    line, name = text.part(title.name, title.end), text.part(title.name, title.name_end)
    rest = text.part(title.name_end, title.end)
    if members == 1 and (counted := count_in(line, name)):
        draft.keys["count"], name = counted
        draft.remarks.append(f"The title is read as {counted[0]} of them.")
    if rest.has("see", "figure:san", "heading:loss") and rest.has("die"):
        read_loss(rest, Draft(keys=draft.keys))
    if text.part(title.start, title.start + _LINE).has("edition:7"):
        draft.seventh = "its title says so"
    elif line.has("edition:classic"):
        draft.edition = "classic"
    is_epithet = len(rest) <= _EPITHET and not rest.has("%")
    if is_epithet:
        for part in rest.free():
            part.claim(NOTE)
    text.part(title.start, title.name_end).claim("name")
    draft.name = proper(f"{name.text}." if name.match(len(name) - 2, "suffix .") else name.text)
    if title.is_a_guess and not labelled:
        draft.remarks.append(
            f"The name is a guess: {draft.name} looked likeliest of the words above the figures."
        )
    return rest.text if is_epithet else ""


def _share_out(text: Passage, column: Column, members: list[Draft]) -> None:
    """One figure may stand for all. With any other count than the members', the column is left unread."""
    cells = column.cells if len(column.cells) == len(members) else column.filled or column.cells
    is_personal = column.key in CHARACTERISTICS and cells[0].has("number") and not cells[0].has("die")
    is_blank = not any(cell.says_something() for cell in cells)
    if is_blank or (len(cells) == 1 and not is_personal):
        cells = cells[:1] * len(members)
    if len(cells) != len(members):
        return
    for member, cell in zip(members, cells, strict=True):
        if not read_cell(column.heading, cell, member):
            read_skill(column.heading, cell, member)
    if any(cell[0].use for cell in cells):
        for part in (column.heading, *column.beside):
            part.claim(column.key.upper() or column.heading.text)


def _is_set_apart(text: Passage, column: Column) -> bool:
    """Whether a figure that stands further down, such as a last line of `HP 12`, is no part of a sentence."""
    label, before = text[column.start], text[column.start - 1]
    if label.is_a("lower") or text[column.end].is_a("%"):
        return False
    if column.heading.has(":") or column.names:
        return True
    before_any_comma = text[column.start - 2] if before.is_a(",") else before
    follows_chance = before_any_comma.is_a("%", ")") and not label.starts_line
    if column.key == "db" and (follows_chance or before.is_a("damage", "half", "plus")):
        # It is part of an attack's damage.
        return False
    return label.starts_line or (column.key not in CHARACTERISTICS and not before.is_a("word"))


def _merged(own: Draft, shared: Draft) -> Draft:
    return replace(
        own,
        keys=shared.keys | own.keys,
        skills=own.skills + shared.skills,
        attacks=own.attacks + shared.attacks,
        rate=max(own.rate, shared.rate),
        seventh=own.seventh or shared.seventh,
        edition=shared.edition,
        notes=own.notes + shared.notes,
        remarks=own.remarks + shared.remarks,
        unread=own.unread + shared.unread,
    )


def _belong_together(text: Passage, first: Block, second: Block, one: Draft, other: Draft) -> bool:
    """Blocks of one form, that are printed close together or under like names."""
    is_close = text[second.start].gap < Gap.PARAGRAPH
    alike = {*map(loose, one.name.split())} & {loose(word) for word in other.name.split() if len(word) > 3}
    return first.run.keys == second.run.keys and (is_close or bool(alike))


def _sharing(draft: Draft, other: Draft) -> Draft:
    if other.attacks or other.skills:
        draft.remarks.append(
            f"It has only figures, and is given the attacks and skills printed under {other.name}."
        )
    return replace(
        draft,
        attacks=other.attacks,
        skills=other.skills,
        rate=other.rate,
        seventh=draft.seventh or other.seventh,
    )
