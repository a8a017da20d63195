"""The body of a stat block, heading by heading."""

from collections.abc import Iterator

from msgspec import Struct

from affray_clients.importers.draft import Draft
from affray_clients.importers.text.amounts import amount_at, is_number
from affray_clients.importers.text.armor import read_armor
from affray_clients.importers.text.columns import read_loss, read_rate, read_tables
from affray_clients.importers.text.entries import read_entries, read_weapons
from affray_clients.importers.text.names import Listing
from affray_clients.importers.text.passages import NOTE, Passage
from affray_clients.importers.text.resistances import read_powers
from affray_clients.importers.text.tokens import Gap

_LISTINGS: dict[str, Listing] = {"weapons": "weapons", "skills": "skills", "": "either"}


class Section(Struct):
    kind: str
    heading: Passage
    text: Passage


def heading_end(text: Passage, at: int) -> int:
    """Where a heading ends that starts here, or 0."""
    token, kind = text[at], text[at].means("heading")
    if token.use or not (kind or token.is_a("figure:san")):
        return 0
    end = _label_end(text, at)
    after = text.skip(end, ":|=*")
    if not kind:
        loss = amount_at(text, after)
        return after if loss and loss.has_dice and "/" in loss.notation else 0
    if text.match(after, "number %"):
        # The name of a skill or an attack, unless the list under it lacks its first name.
        return after if kind in _LISTINGS and end == at + 1 and after > end else 0
    if after > end:
        is_in_a_sentence = token.is_a("lower") and not (token.starts_line or text[at - 1].is_a(",", ";", "."))
        return 0 if is_in_a_sentence else after
    return end if _stands_out(text, at) and _is_followed_as_one(text, at, end) else 0


def _label_end(text: Passage, at: int) -> int:
    """Past an aside, or a few more words that a colon ends: `Skills (by day)`, `Sanity to see:`."""
    end = text.after_aside(at + 1)
    colon = text.until(end, lambda token: not token.is_a("lower") or token.starts_line, 3)
    return colon if text[colon].is_a(":") and text[at].starts_line else end


def _stands_out(text: Passage, at: int) -> bool:
    """With no colon, a heading is no part of a sentence, of a longer name or of a table's header."""
    token, before, after = text[at], text[at - 1], text[at + 1]
    is_header = 0 < token.column < after.column and after.is_a("word", "%") and not after.starts_line
    is_in_a_name = before.is_a("capital") and not (token.starts_line or before.is_a("figure", "none"))
    opens_line = token.starts_afresh or (token.starts_line and not before.is_a("word"))
    is_in_prose = token.is_a("lower") and not opens_line
    return not (is_in_prose or is_header or is_in_a_name or (before.is_a("word") and not token.gap))


def _is_followed_as_one(text: Passage, at: int, end: int) -> bool:
    kind, first = text[at].means("heading"), text[end]
    if kind in ("loss", "rate") or (text[at].starts_line and first.starts_line):
        return True
    if kind == "notes":
        return False
    is_listed = kind in (*_LISTINGS, "spells") and first.is_a("word", "decimal") and not first.is_a("lower")
    return is_listed or bool(text.match(end, "-? none|number|die"))


def sections_of(body: Passage) -> Iterator[Section]:
    """They stop at a second list of one kind, which is likely of a block whose figures were not found."""
    marks = [(at, end) for at in range(len(body)) if (end := heading_end(body, at))]
    starts, seen = [*(at for at, _ in marks), len(body)], set()
    yield Section("", body.part(0, 0), body.part(0, starts[0]))
    for (at, end), following in zip(marks, starts[1:], strict=True):
        section = Section(body[at].means("heading") or "loss", body.part(at, end), body.part(end, following))
        if section.kind in _LISTINGS and section.text.has("%"):
            if (label := section.heading.text.lower()) in seen:
                return
            seen.add(label)
        if section.kind != "variant":
            yield section


def read_sections(sections: list[Section], draft: Draft) -> None:
    """Lists first, then what has a label of its own, and last any sentence that says more."""
    for section in sections:
        _read_lists(section, draft)
    for section in sorted(sections, key=lambda each: not each.heading.has(":")):
        _read_opening(section, draft)
    told = "resists" in draft.keys
    for section in (each for each in sections if each.kind != "spells"):
        for part in section.text.free():
            read_powers(part, draft, resistances=not told or section.kind in ("armor", "prose"))


def _read_lists(section: Section, draft: Draft) -> None:
    kind, text = section.kind, section.text
    if kind == "rate" or (kind == "weapons" and _counts_attacks(text)):
        read_rate(text, draft)
    read_tables(text, draft)
    for part in text.free():
        if kind == "weapons" and not text.has("%") and not draft.attacks:
            read_weapons(part, draft)
        else:
            read_entries(part, _LISTINGS.get(kind, "prose"), draft)


def _read_opening(section: Section, draft: Draft) -> None:
    heading, opening = section.heading, _opening(section.text)
    if section.kind == "armor":
        read_armor(opening, draft)
    elif section.kind == "loss":
        read_loss(opening, draft)
    if section.kind in ("spells", "notes"):
        if opening.says_something():
            draft.notes.append(f"{heading.text}: {opening.text}")
        heading.claim(NOTE)
        opening.claim(NOTE)
    elif section.kind != "prose":
        # An aside in it may limit what follows.
        heading.part(0, heading.until(0, lambda token: token.is_a("("))).claim(heading[0].text)


def _counts_attacks(text: Passage) -> bool:
    """`Attacks: 2`, and not `Attacks: 2 Claws`."""
    after = text[1]
    is_named = not after.starts_line and (after.text.endswith("s") or after.is_a("lower", "times", "-"))
    return (is_number(text, 0) and len(text[0].text) == 1 and not is_named) or after.is_a("per_round")


def _opening(text: Passage) -> Passage:
    """What a heading has to itself: up to an entry, a new paragraph, or a line with another label."""
    for at, token in enumerate(text):
        line = text.part(at, at + 4)
        is_labelled = token.starts_line and token.is_a("capital") and line.has(":")
        if token.use or (at and (token.gap == Gap.PARAGRAPH or is_labelled)):
            return text.part(0, at)
    return text
