"""Text as words, numbers, dice and marks, each with its place and its meanings."""

import re
from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from affray_clients.importers.words import Sense, Vocabulary, folded

# Japanese has no spaces, so each of its characters is a word until a phrase joins them.
UNSPACED = "\u3041-\u30fa\u30fc\u3400-\u9fff"
_LETTERS = rf"[^\W\d_{UNSPACED}]+"
_ATOM = re.compile(
    rf"""(?ix) (?P<die>[0-9]*[dw][0-9]+)
    | (?P<decimal>(?:[0-9]+|(?<![\w.%)]))\.[0-9]+)
    | (?P<number>[0-9]+)
    | (?P<word>{_LETTERS}(?:['\u2019]{_LETTERS})*|[{UNSPACED}])
    | (?P<layout>(?m:^\#{{1,6}}\ )|(?<=[^\W\d])-(?=[^\W\d])(?!db|d[0-9])|[-=.]{{4,}}
        |^[\u2022\u00b7]|[|*_`{{}}\\\u2500-\u25ff\u2605\u2606\u3008-\u3011\u30fb])
    | (?P<mark>\S)"""
)
_ALIKE = {"[": "(", "]": ")", "\u2022": ";", "\u00b7": ";"}
_QUOTES = ('"', "'", "\u201c", "\u2018")
_UNKNOWN = Sense()
# A line was wrapped if the next word would have come this near to the width of the longest.
_FULL = 0.9
_LONGEST_ASIDE = 60


class Gap(IntEnum):
    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3


class Token(Struct):
    """Its `tags` are its kind or its mark, those of its meanings, `capital` or `lower`, and `stop`."""

    text: str
    start: int
    end: int
    tags: set[str]
    meanings: dict[str, str] = {}
    # What is before it, and whether that is only the end of a full line.
    gap: Gap = Gap.PARAGRAPH
    wrapped: bool = False
    # Its table's column, and the level of the heading that it is in.
    column: int = 0
    level: int = 0
    # For an opening bracket, how many tokens its aside has.
    aside: int = 0
    # What a reader made of it.
    use: str = ""

    def is_a(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def means(self, table: str) -> str:
        return self.meanings.get(table, "")

    @property
    def starts_line(self) -> bool:
        return self.gap >= Gap.LINE

    @property
    def starts_afresh(self) -> bool:
        """It starts a line, and not merely because the last one was full."""
        return self.starts_line and not self.wrapped


def tokens_of(text: str, words: Vocabulary) -> list[Token]:
    atoms, tokens = [*_atoms(text)], []
    keys = [folded(atom.text) or atom.text for atom in atoms]
    at = 0
    while at < len(atoms):
        token, key, last, sense = atoms[at], "", at, _UNKNOWN
        for end in range(at, len(atoms)):
            key += keys[end]
            if key not in words.beginnings or (end > at and not _joins(atoms[end])):
                break
            if key in words.senses:
                last, sense = end, words.senses[key]
        if last > at:
            token.end, token.tags = atoms[last].end, token.tags & {"capital", "lower"} | {"word"}
            token.text = text[token.start : token.end]
        token.tags, token.meanings = token.tags | sense.tags, sense.meanings
        tokens.append(token)
        at = last + 1
    _mark_stops(tokens)
    _mark_asides(tokens)
    return tokens


def _joins(atom: Token) -> bool:
    """A phrase may be wrapped, but a label that starts a line is no end of one."""
    return atom.gap < Gap.LINE or (atom.gap == Gap.LINE and (atom.wrapped or not atom.is_a("capital")))


def _atoms(text: str) -> Iterator[Token]:
    lines = text.split("\n")
    width, offset, gap, before = max(map(len, lines)) * _FULL, 0, Gap.PARAGRAPH, ""
    for line in lines:
        wrapped = gap == Gap.LINE and len(f"{before} {line.partition(' ')[0]}") > width
        column = level = position = 0
        for found in _ATOM.finditer(line):
            kind, atom = str(found.lastgroup), found[0]
            if found.start() > position or (kind == "layout" and atom not in "-\u30fb"):
                gap = max(gap, Gap.SPACE)
            position = found.end()
            if kind == "layout":
                column, level = column + (atom == "|"), level or atom.count("#")
                continue
            tags = {_ALIKE.get(atom, atom) if kind == "mark" else kind}
            if kind == "word" and atom.lower() != atom.upper():
                tags.add("capital" if atom[0].isupper() else "lower")
            if atom in _QUOTES:
                tags.add("quote")
            yield Token(
                atom, offset + found.start(), offset + position, tags, {}, gap, wrapped, column, level
            )
            gap, wrapped = Gap.NONE, False
        offset, before = offset + len(line) + 1, line
        gap = Gap.PARAGRAPH if not line or gap == Gap.PARAGRAPH else Gap.LINE


def _mark_stops(tokens: list[Token]) -> None:
    for at, token in enumerate(tokens):
        if token.is_a(".", "!", "?") and (at + 1 == len(tokens) or tokens[at + 1].gap):
            word, following = tokens[at - 1], tokens[min(at + 1, len(tokens) - 1)]
            goes_on = following.is_a("lower") and word.is_a("lower") and not following.starts_line
            if not (goes_on or word.is_a("abbreviation") or (word.is_a("capital") and len(word.text) == 1)):
                token.tags.add("stop")


def _mark_asides(tokens: list[Token]) -> None:
    opened = []
    for at, token in enumerate(tokens):
        if token.is_a("("):
            opened.append(at)
        elif token.is_a(")") and opened and at - (start := opened.pop()) < _LONGEST_ASIDE:
            tokens[start].aside = at + 1 - start
