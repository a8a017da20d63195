"""Where one stat block ends and the next one's name begins."""

from collections.abc import Iterator
from enum import IntEnum, auto

from msgspec import Struct

from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.sections import heading_end
from affray_clients.importers.text.tokens import Gap

_REACH, _LONGEST, _MOST_WORDS = 1500, 40, 8
_LARGEST_GROUP = 30
# In brackets, a larger number is likelier an age.
_DOZEN = 12


class Rank(IntEnum):
    """How much like a name something looks."""

    SHORT = auto()
    TITLED = auto()
    APART = auto()
    CAPITALS = auto()
    MARKED = auto()
    LABELLED = auto()


class Title(Struct):
    """The places of the name, with any label before it, and of the end of its line."""

    start: int
    name: int
    name_end: int
    end: int
    rank: Rank = Rank.SHORT
    is_a_guess: bool = False


def title_in(lead: Passage, is_first: bool, headed: bool) -> Title | None:
    """In the text before a block's figures, which holds the end of any block before it.

    It is `headed` if a heading there stands above no other block.
    """
    floor = max(0, len(lead) - _REACH)
    if not is_first:
        floor = max((at + 1 for at in range(floor, len(lead)) if _is_of_a_body(lead, at)), default=floor)
    found = [*_candidates(lead, floor, headed)]
    best = max(found, key=lambda each: (each.rank, each.start), default=None)
    if best and best.rank < Rank.LABELLED:
        rivals = [each for each in found if each.rank >= max(Rank.TITLED, best.rank - 1)]
        best.is_a_guess = len(rivals) > 1 or best.rank < Rank.APART
    return best


def count_in(title: Passage, name: Passage) -> tuple[int, Passage] | None:
    """How many there are of `Six Thugs`, `Thug x6` or `Thugs (6)`, and the name without that."""
    is_plural = any(token.text.lower().endswith(("s", "men")) for token in name)
    for at, token in enumerate(title):
        count = int(token.means("count") or (token.text[:3] if token.is_a("number") else 0))
        if not 1 < count <= _LARGEST_GROUP or title[at + 1].is_a("count") or title[at - 1].is_a("count"):
            continue
        if not at and (name.match(1, "times word") or name.last.text.lower().endswith(("s", "men"))):
            return count, name.part(name.skip(1, "times"))
        if title.match(at - 2, "number - number") and title[at - 2].text == "1" and at < len(name):
            return count, name.part(0, at - 2 - name[at - 3].is_a("#"))
        is_set_off = title.match(at - 1, "(|,|any count|number )|,|small") and is_plural and count <= _DOZEN
        if at and (is_set_off or title[at - 1].is_a("times") or title[at + 1].is_a("times")):
            return count, name.part(0, at - title[at - 1].is_a("times"))
    return None


def _is_of_a_body(lead: Passage, at: int) -> bool:
    if lead[at].is_a("%"):
        return not lead[at + 1].is_a("lower")
    return bool(heading_end(lead, at)) and not lead[at].is_a("heading:notes", "heading:prose")


def _candidates(lead: Passage, floor: int, headed: bool) -> Iterator[Title]:
    part_level = 0
    for start in reversed(range(floor, len(lead))):
        token = lead[start]
        opens = token.starts_line or not start or (lead[start - 1].is_a("stop", "%", ")") and not token.level)
        if not opens or not token.is_a("word", "number", "quote") or _is_wrapped(lead, start, floor):
            continue
        title = _title_at(lead, start)
        words = [each for each in lead.part(title.name, title.name_end) if each.is_a("word")]
        if all(each.is_a("caption", "heading", "edition", "small", "and") for each in words):
            # What it is a part of has a higher heading.
            part_level = part_level or token.level
        elif not 0 < part_level <= token.level and (rank := _rank(lead, title, headed)):
            title.rank = rank
            yield title


def _title_at(lead: Passage, start: int) -> Title:
    name = lead.match(start, "name :") or lead.match(start, "number .|)") or start
    end, most = name + 1, min(len(lead), name + _LONGEST)
    while end < most and (not lead[end].starts_line or _is_wrapped(lead, end, name)):
        end += 1
    name_end = next((at for at in range(name + 1, end) if _ends_name(lead, at)), end)
    name_end = lead.skip(name_end, ", suffix .?")
    while name_end < end < most and (not lead[end].starts_afresh and not lead.match(end, "word :")):
        end += 1
    while name_end > name + 1 and lead[name_end - 1].is_a("caption") and lead[name].level:
        name_end -= 1
    return Title(start, name, name_end, end)


def _ends_name(lead: Passage, at: int) -> bool:
    token = lead[at]
    return token.is_a(",", "(", ":", ";", "stop", "age") or (token.is_a("-") and bool(token.gap))


def _is_wrapped(lead: Passage, at: int, floor: int) -> bool:
    """Whether the line before this one was full, and ended inside a name."""
    if not lead[at].wrapped or lead.match(at, "word :") or lead[at].is_a("caption"):
        return False
    start = at - 1
    while start > max(floor, at - _LONGEST) and not (lead[start].starts_line or lead[start - 1].is_a("stop")):
        start -= 1
    return start >= floor and not lead[at - 1].is_a("stop") and _is_title(lead.part(start, at))


def _rank(lead: Passage, title: Title, headed: bool) -> Rank | None:
    name, rest = lead.part(title.name, title.name_end), lead.part(title.name_end, title.end)
    first, is_last = lead[title.start], title.end == len(lead)
    if lead.match(title.start, "name :"):
        return Rank.LABELLED
    if first.level:
        return Rank.MARKED if headed else Rank.APART
    is_label = rest[0].is_a(":") and rest.says_something()
    is_in_prose = first.is_a("lower") and title.start > 0
    if is_label or is_in_prose or name.word_count > _MOST_WORDS or name.has("figure"):
        return None
    if not _is_title(name):
        return Rank.SHORT if is_last or (first.starts_line and not rest[0].is_a("stop")) else None
    has_age = rest.match(0, ",|(? age") or (rest.match(0, ",|( number ,|)|edge") and len(rest[1].text) == 2)
    if has_age or (name.last.is_a("number") and is_last):
        return Rank.MARKED
    if rest[0].is_a("stop") and len(rest) > 1:
        return Rank.SHORT
    if name.text.isupper() and first.starts_line:
        return Rank.CAPITALS
    is_apart = first.gap == Gap.PARAGRAPH or not title.start or lead[title.start - 1].is_a("stop")
    return Rank.APART if is_apart and rest.word_count <= _MOST_WORDS else Rank.TITLED


def _is_title(words: Passage) -> bool:
    lower = [token for token in words if token.is_a("lower") and (token.gap or token is words[0])]
    fits = all(token.is_a("small", "and", "with") and token is not words[0] for token in lower)
    return fits and words.has("word") and words.word_count <= _MOST_WORDS
