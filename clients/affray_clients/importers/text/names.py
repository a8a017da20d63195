"""The name of an attack or a skill, which may be wrapped, and may follow other words with no break."""

from typing import Literal

from affray_clients.importers.draft import Attack
from affray_clients.importers.text.harm import starts_damage
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Gap

# What the heading above says that the entries are. Among `prose`, no name is wrapped.
Listing = Literal["weapons", "skills", "either", "prose"]

MOST_WORDS = 6
_LONGEST = 24
_LONGEST_ABBREVIATION = 6
_BREAKS = (",", ";", ":", "%", "+", "(", "=", "die")


def name_before(text: Passage, floor: int, chance: int, listing: Listing) -> tuple[int, int] | None:
    """Where it starts and ends."""
    end = chance
    while end > floor and text[end - 1].is_a(":", ",", "-", "=", "."):
        end -= 1
    start = _furthest_start(text, max(floor, end - _LONGEST), end, listing)
    if text.match(start - 1, ", number -? ammo") and start > floor:
        # `Thompson, 50-round drum`
        start = _furthest_start(text, max(floor, end - _LONGEST), start - 1, listing)
    name = text.part(start, end)
    if name.last.is_a("skill:Dodge"):
        start = end - 1
    elif name[0].is_a("lower") or name.word_count > MOST_WORDS:
        start += max((at for at in name.outside_asides() if _follows_prose(name, at)), default=0)
    return (start, end) if is_name(text.part(start, end)) else None


def name_end(text: Passage, start: int) -> int:
    """Of a name that has no chance after it."""
    end = start
    while end < min(len(text), start + _LONGEST):
        is_parted = text[end].is_a(",", ";", ":", "stop", "%") or (end > start and text[end].starts_afresh)
        if is_parted or starts_damage(text, text.skip(end, "(|-")):
            break
        end = max(end + 1, text.after_aside(end))
    return end


def is_name(words: Passage) -> bool:
    is_cut_short = words.last.is_a("small", "only", "up_to", "with", "damage") and words.last.is_a("lower")
    return words.has("word", "decimal") and words.word_count <= MOST_WORDS and not is_cut_short


def attack_named(name: Passage, chance: int | None) -> Attack:
    """`Claw - Fighting` also says its skill, and `Claws (x2)`, `Claws x2` and `2 Claws` how many a round."""
    skill, last = "", len(name) - 1
    is_beside = last and name.last.column != name[last - 1].column and name.last.is_a("skill:Fighting")
    if is_beside or name.match(last - 1, "- skill|heading:skills|weapon"):
        name, skill = name.part(0, last), name.last.means("skill")
    for at in range(len(name)):
        if end := _count_end(name, at):
            count = next(int(token.text) for token in name.part(at, end) if token.is_a("number"))
            words = f"{name.part(0, at).text} {name.part(end).text}".strip()
            return Attack(words, chance, skill=skill, per_round=count)
    return Attack(name.text, chance, skill=skill)


def _count_end(name: Passage, at: int) -> int:
    if at:
        end = name.match(at, "( times? number times? )") or name.match(at, "times number")
    else:
        is_plural = name.match(0, "number word") and name.text.endswith("s")
        end = name.match(0, "number times?") if is_plural or name.match(0, "number times word") else 0
    is_digit = any(token.text in [*"123456789"] for token in name.part(at, end))
    return end if is_digit and not name[at - 1].is_a("gun", "decimal") else 0


def _furthest_start(text: Passage, floor: int, end: int, listing: Listing) -> int:
    start = end
    while start > floor and (start == end or _is_one_name(text, start, listing)):
        openings = range(start - 1, floor - 1, -1) if text[start - 1].is_a(")") else ()
        if (opening := next((at for at in openings if text.after_aside(at) == start), None)) is not None:
            start = opening
        elif text[start - 1].is_a(*_BREAKS, ")"):
            break
        else:
            start -= 1
    while start < end and (
        text[start].is_a("and", "or") or not text[start].is_a("word", "decimal", "number", "quote")
    ):
        start = max(start + 1, text.after_aside(start))
    return start


def _is_one_name(text: Passage, at: int, listing: Listing) -> bool:
    """Whether a name that has this token has the one before it too."""
    token, before = text[at], text[at - 1]
    if before.is_a("stop"):
        return _is_abbreviation(text, at - 2) and not token.starts_afresh
    if not token.starts_line:
        return True
    if listing == "prose" or token.gap == Gap.PARAGRAPH or before.is_a("heading"):
        return False
    line = next(each for each in range(at - 1, -2, -1) if text[each].starts_line or at - each > MOST_WORDS)
    is_in_a_list = text.part(line, at).has(",", ";", "%", "die") and not before.is_a("lower")
    return token.wrapped or is_in_a_list or token.is_a("(")


def _is_abbreviation(text: Passage, at: int) -> bool:
    """The `Mech` of `Mech. Repair` stands first, and is too short to be a sentence."""
    word = text[at]
    is_first = word.starts_line or text[at - 1].is_a(",", ";", ":", ".", "edge")
    return is_first and word.is_a("capital") and len(word.text) <= _LONGEST_ABBREVIATION and not word.meanings


def _follows_prose(name: Passage, at: int) -> bool:
    is_joined = name[at - 1].is_a("small", "and") and name[at - 2].is_a("capital")
    return name[at].is_a("capital", "decimal", "number") and name[at - 1].is_a("lower", ")") and not is_joined
