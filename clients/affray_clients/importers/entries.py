"""Lists of attacks and skills: `Claws (x2) 45%, damage 1D6 + db; Dodge 30%`, wrapped anywhere."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from affray_clients.importers.draft import Attack, Draft
from affray_clients.importers.printed import are_halves, is_nothing, one_line, yards
from affray_clients.importers.weapons import is_table_weapon

Listing = Literal["weapons", "skills", "either"]

_N = "[0-9]{1,4}"
_HALVES = rf",?\s?\({_N}%?\s?/\s?{_N}%?\)"
_CHANCE = re.compile(
    rf"""(?ix) (?<![\w./+]) ([0-9]{{1,3}})
    (?: \s?% (?!\s(?:chance|of)\b) ({_HALVES})?
      | ({_HALVES})                                    # The sign may be left out before halves,
      | (?:(?<=dodge\s..)|(?<=dodge:\s..)) (?!\w) )    # and after Dodge."""
)
_BARE_CHANCE = re.compile(r"(?<=[a-z):]\s)([0-9]{1,3})()()(?=[,;.]?(?:\n|\Z)|[,;]\s)")
_BONUS = r"(?:(?:1/2|half)\s?)?(?:db|damage\sbonus)(?:\s?/\s?2(?!d))?"
_ROLL = rf"(?:[0-9]{{0,3}}d{_N}|{_BONUS})(?![a-z0-9])"
_TERM = rf"(?:{_ROLL}|{_N}(?![\w%]|-[a-z]|\.[0-9]))"
_SUM = rf"(?:(?:\s?[+/-]\s?|\splus\s){_TERM}){{0,8}}"
_DAMAGE = re.compile(
    rf"""(?ix) [\s,.:;-]{{0,4}} (?P<open>\()?
    (?: (?:damage|dmg\.?) (?:\s?[:=]|\sis|\sequals)? \s{{0,2}} (?P<said>{_TERM}{_SUM})
      | (?P<bare>{_ROLL}{_SUM}) )                      # Without the word, a plain number is no damage.
    (?: \s?\(db\) | \s(?:points?\sof\s)?damage(?!\sbonus) | \seach\b ){{0,2}} (?(open)\)?)"""
)
_DRAINED = "STR|CON|SIZ|DEX|INT|POW|APP|EDU|SAN|MP"
# Dice that go on like this are not, or not all of, a number of hit points.
_NOT_A_WOUND = re.compile(
    rf"\s?(?:[x/-]\s?[0-9]+\b(?!-[a-z])|(?:points?\s(?:of\s)?)?(?:(?:{_DRAINED})\b"
    r"|(?i:sanity|magic\spoints|rounds|minutes|hours|days)\b))"
)
_DETAIL = re.compile(
    rf"(?i)[\s,;(]{{1,3}}(?:(?:base\s)?range:?\s(?P<range>{_N}\s?(?:yards|yds?|feet|ft|m)\b)"
    rf"|malf?(?:unction|\.)?:?\s(?P<malfunction>{_N})|(?:ammo|capacity):?\s(?P<capacity>{_N})"
    rf"|(?:x|(?=[0-9]\s(?:attacks\s)?(?:per|a)\sround))(?P<per_round>[1-9])\b(?:[a-z ]{{1,12}}\sround)?)\)?"
)
_OTHER_WEAPON = re.compile(
    rf"(?i)[\s,;(]{{1,3}}or\s(?:with\s)?(?:an?\s)?([a-z][a-z\s-]{{1,30}}?)(?=,?\s\(?(?:damage\s)?{_ROLL})"
)
_TIMES = re.compile(r"(?i)\s?\((?:x\s?)?([1-9][0-9]?)x?\)|\sx\s?([1-9][0-9]?)\b|^([2-9])\s?x?\s(?=[a-z]+s$)")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
# What a name never reaches back over.
_BREAK = re.compile(
    rf"""(?ix) [;,:] | \n\n | (?<!\bga)(?<!\bcal)(?<!\bmag)\.\s | \s(?=dodge$)
    | {_ROLL}{_SUM} | \bdamage\n | (?-i:\b(?:{_DRAINED})\s(?=\S))"""
)
_MID_SENTENCE = re.compile(r"\b(?:an?|at|by|for|has|is|of|only|over|than|to|under|with)$")
_JOINING = {"of", "and", "the", "or"}
_LONGEST_NAME = 160


def read_entries(text: str, listing: Listing, draft: Draft) -> None:
    """Add a section's attacks and skills to a draft, and whatever else it says to what is unread."""
    chances = list(_chances(text)) or (list(_BARE_CHANCE.finditer(text)) if listing == "skills" else [])
    if not chances and listing == "weapons":
        return read_weapon_list(text, draft)
    position, last = 0, ""
    for chance, following in zip_longest(chances, chances[1:]):
        start = _name_start(text, position, chance.start())
        name = one_line(text[start : chance.start()]).rstrip("( ").removeprefix("and ").removeprefix("or ")
        if are_halves(chance[1], chance[2] or chance[3]):
            draft.seventh = "it prints halves and fifths"
        if any(map(str.isalnum, name)) and not _MID_SENTENCE.search(name):
            _leave(draft, last, text[position:start])
            after = chance.end() + _is_bracketed(chance)
            end = following.start() if following else len(text)
            position = _read_entry(text, after, end, _attack(name, int(chance[1])), listing, draft)
            last = name
    return _leave(draft, last, text[position:])


def read_weapon_list(text: str, draft: Draft) -> None:
    """Weapons that need not have a chance: `Sabre, .45 ACP 50%, Claw 30% 1d6`."""
    masked = _masked(text)
    breaks = re.finditer(rf"(?i)[;,\n](?!\s?(?:damage|dmg|range|malf|ammo|{_ROLL}))|\Z", masked)
    position = 0
    for found in breaks:
        item, position = one_line(text[position : found.start()]), found.end()
        if next(_chances(item), None):
            read_entries(item, "weapons", draft)
        elif not is_nothing(item):
            damage = re.search(rf"(?i),?\s\(?(?:damage\s)?{_ROLL}", item)
            at = damage.start() if damage else len(item)
            end = _read_entry(item, at, len(item), _attack(item[:at], None), "weapons", draft)
            _leave(draft, item[:at], item[end:])


def first_attack(text: str) -> int:
    """Where the attacks begin in a section that runs on into them with no heading, or else its end."""
    for chance in _chances(text):
        if chance[2] or chance[3] or _DAMAGE.match(text, chance.end()) or "%" not in chance[0]:
            start = _name_start(text, 0, chance.start())
            line = text.rfind("\n", 0, chance.start()) + 1
            return start or line or len(re.split(r"(?<=\s)(?=[A-Z.])", text, maxsplit=1)[0])
    return len(text)


def _chances(text: str) -> Iterator[re.Match[str]]:
    """Those that start an entry. One in a bracketed aside does not, unless it is all that the aside holds."""
    masked = _masked(text)
    for found in _CHANCE.finditer(text):
        if _is_bracketed(found) or masked[found.start()] != "_":
            yield found


def _is_bracketed(chance: re.Match[str]) -> bool:
    return chance.string.endswith("(", 0, chance.start()) and chance.string.startswith(")", chance.end())


def _masked(text: str) -> str:
    return _BRACKETS.sub(lambda aside: f"({'_' * (len(aside[0]) - 2)})", text)


def _attack(name: str, chance: int | None) -> Attack:
    times = _TIMES.search(name)
    if not times:
        return Attack(name, chance)
    return Attack(_TIMES.sub("", name, 1), chance, per_round=int(times[1] or times[2] or times[3]))


def _read_entry(text: str, position: int, end: int, attack: Attack, listing: Listing, draft: Draft) -> int:
    """Read what follows a chance, and return where that ends."""
    position = _read_details(text, position, end, attack)
    damage = _DAMAGE.match(text, position, end)
    if damage and damage["bare"] and listing == "skills" and "." in damage[0]:
        damage = None
    other_harm = damage and _NOT_A_WOUND.match(text, damage.end(), end)
    if damage and not other_harm:
        attack.damage = " ".join((damage["said"] or damage["bare"]).replace("plus", "+").split())
        draft.attacks.append(attack)
        position = _read_details(text, damage.end(), end, attack)
        other = _OTHER_WEAPON.match(text, position, end)
        if other and listing != "skills":
            # `Brawl 50%, damage 1D3, or knife 1D4` gives the knife the same chance, and one such is enough.
            second = Attack(one_line(other[1]).capitalize(), attack.chance)
            return _read_entry(text, other.end(), end, second, "skills", draft)
    elif said := re.match(r"(?i)[\s,.:;]{0,4}(?:damage|dmg)\b:?\s?", text[position : position + 16]):
        stop = _words_end(text, other_harm.end() if other_harm else position + said.end(), end)
        attack.damage = one_line(text[position + said.end() : stop])
        draft.attacks.append(attack)
        return stop
    elif attack.chance is not None and (
        attack.name.lower() == "dodge"
        or listing == "skills"
        or (listing == "either" and not is_table_weapon(attack.name))
    ):
        draft.skills.append((attack.name, attack.chance))
    else:
        draft.attacks.append(attack)
    return position


def _words_end(text: str, position: int, end: int) -> int:
    """Where damage that is told in words ends: with its sentence, or at the next entry's name."""
    stop = _name_start(text, position, end) if end < len(text) else end
    sentence = re.search(r"[;.]\s|\n\n|\n(?=[A-Z][a-z])", text[position:stop])
    return position + sentence.start() if sentence else stop


def _read_details(text: str, position: int, end: int, attack: Attack) -> int:
    while detail := _DETAIL.match(text, position, end):
        key = str(detail.lastgroup)
        value = " ".join(detail[key].split())
        setattr(attack, key, yards(value) if key == "range" else 100 if value == "00" else int(value))
        position = detail.end()
    return position


def _name_start(text: str, position: int, chance: int) -> int:
    """Where the name before a chance starts, since the entry before it may end in words too."""
    position = max(position, chance - _LONGEST_NAME)
    gap = _masked(text[position:chance]).rstrip(" \n:,-(")
    start = max([0, *(found.end() for found in _BREAK.finditer(gap))])
    words = list(re.finditer(r"\S+", gap[start:]))
    while words and not re.match(r"[\w.\"\u201c]", words[0][0]):
        del words[0]
    if not words:
        return chance
    first, prose = 0, words[0][0][0].islower() or len(words) > 5
    for number, word in enumerate(words[1:], 1):
        before = words[number - 1][0]
        opens = re.match(r"[A-Z]|\.[0-9]|[0-9]+(?:mm|-)", word[0])
        after_prose = (before[0].islower() and before not in _JOINING) or before[0] == "(" or before.isdigit()
        new_line = gap[start + word.start() - 1] == "\n"
        inside_a_name = first and not new_line and number - first < 3
        if opens and after_prose and (prose or new_line) and not inside_a_name:
            first = number
    return position + start + words[first].start()


def _leave(draft: Draft, after: str, text: str) -> None:
    words = one_line(text)
    if any(map(str.isalnum, words)) and not is_nothing(words) and words not in ("and", "or"):
        goes_on = after and not words[0].isupper() and "\n\n" not in text[:3]
        draft.unread.append(f"{after}: {words}" if goes_on else words)
