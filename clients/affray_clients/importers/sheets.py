"""From a draft to a sheet. The fight's own reader checks each key, and what it refuses becomes a note."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from affray import limits
from affray.dice.notation import Expression
from affray.errors import Invalid
from affray.loading import installed
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.ruleset import RuleSet
from affray.views.imports import Imported
from affray_clients.importers.draft import CHARACTERISTICS, Attack, Draft
from affray_clients.importers.printed import is_nothing
from affray_clients.importers.protection import read_armor
from affray_clients.importers.weapons import arm, is_own_melee, row_name
from affray_plugins.combat.sheet import parse_bonus
from affray_plugins.percentile.characters import bonus_for
from affray_plugins.seventh.characters import build_for
from affray_plugins.seventh.skills import BRAWL

# Leaves room for the number that tells namesakes apart.
_NAME_LENGTH = limits.NAME_LENGTH - 10
_GROUPED = re.compile(r"(?i)(?:firearms?|fighting) ?[(:] ?([^()]+)\)?")
_SKILLS = {"rifle/shotgun": ["Rifle", "Shotgun"], "smg": ["Submachine Gun"], "pistol": ["Handgun"]}


class Names:
    """Gives each combatant a name that the fight will leave as it is."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str, count: int = 1) -> str:
        name, number = wanted, 1
        while not self._taken.isdisjoint(names := self._spread(name, count)):
            number += 1
            name = f"{wanted} ({number})"
        self._taken |= names if count > 1 else {loose(name)}
        return name

    @staticmethod
    def _spread(name: str, count: int) -> set[str]:
        return {loose(name), *(loose(f"{name} {number + 1}") for number in range(count))}


def sheet_keys() -> dict[str, str]:
    """The keys of a sheet, by `loose` name."""
    structs = _rules().keys_at("sheet")
    return {loose(key): key for struct in structs for key in struct.__struct_encode_fields__}


def finish(draft: Draft, names: Names) -> Imported:
    sheet: dict[str, Any] = {"name": "", "edition": draft.edition}
    skills = _skills(draft)
    if draft.edition == 7 and "luck" in skills:
        draft.keys["luck"] = skills.pop("luck")[1]
    _apply_rate(draft)
    scores = {key: draft.scores[key] for key in CHARACTERISTICS if key in draft.scores}
    for key, value in {**scores, **draft.keys, **read_armor(draft)}.items():
        try:
            sheet[key] = _checked(key, value)
        except Invalid as error:
            draft.unread.append(f"{key} {value} ({str(error).removeprefix(f'{key}: ')})")
    _name(draft, sheet, names)
    if missing := [key.upper() for key in CHARACTERISTICS[:4] if key not in sheet]:
        draft.remarks.append(f"No figure for {', '.join(missing)}: the fight uses {_average(draft)}.")
    weapons = _weapons(draft, sheet, skills)
    sheet |= {key: value for key, value in (("skills", dict(skills.values())), ("weapons", weapons)) if value}
    notes = "\n".join(filter(None, [*draft.notes, *draft.unread]))
    if len(notes) > limits.TEXT_LENGTH:
        draft.remarks.append(f"The notes are cut off at their limit of {limits.TEXT_LENGTH:,} characters.")
    if notes:
        sheet["notes"] = notes[: limits.TEXT_LENGTH]
    return Imported(sheet, draft.remarks, draft.unread)


def _average(draft: Draft) -> int:
    return 50 if draft.edition == 7 else 10


def _apply_rate(draft: Draft) -> None:
    number = re.match(r"[1-9][0-9]?(?=$| \()", draft.rate)
    understood = is_nothing(draft.rate) or draft.rate == "1"
    if number and draft.edition == 7:
        draft.keys["attacks"], understood = int(number[0]), number[0] == draft.rate
    elif number and number[0] != "1" and draft.attacks and (first := draft.attacks[0]).per_round is None:
        # The members of a group share their attacks.
        draft.attacks[0], understood = replace(first, per_round=int(number[0])), number[0] == draft.rate
        draft.remarks.append(
            f"The {number[0]} attacks a round go to {first.name}; each weapon counts its own."
        )
    if not understood:
        draft.unread.append(f"Attacks per round: {draft.rate}")


def _name(draft: Draft, sheet: dict[str, Any], names: Names) -> None:
    printed = " ".join(draft.name.split())
    wanted = printed[:_NAME_LENGTH].strip()
    sheet["name"] = names.claim(wanted if loose(wanted) else "Unnamed", sheet.get("count", 1))
    if not loose(wanted):
        draft.remarks.append("No name was found.")
    elif sheet["name"] != printed:
        draft.remarks.append(
            f"Renamed, since {printed[:200]!r} is {'taken' if wanted == printed else 'too long'}."
        )
    if "shown_as" in sheet:
        sheet["shown_as"] = names.claim(sheet["shown_as"][:_NAME_LENGTH].strip(), sheet.get("count", 1))


def _skills(draft: Draft) -> dict[str, tuple[str, int]]:
    """Names and chances, by `loose` name."""
    skills: dict[str, tuple[str, int]] = {}
    for printed, chance in draft.skills:
        grouped = _GROUPED.fullmatch(printed)
        inner = row_name(grouped[1] if grouped else printed)
        if draft.edition == 7 and inner == "Punch":
            inner = BRAWL
        for name in _SKILLS.get(loose(inner), [inner]):
            fits = loose(name) and len(name) <= limits.NAME_LENGTH and 0 <= chance <= limits.NUMBER
            if not fits or skills.setdefault(loose(name), (name, chance))[1] != chance:
                draft.unread.append(f"{printed} {chance}%")
    return skills


def _bonus(draft: Draft, sheet: dict[str, Any]) -> Expression:
    if "db" in sheet:
        return parse_bonus(sheet["db"])
    heft = sheet.get("str", _average(draft)) + sheet.get("siz", _average(draft))
    return build_for(heft)[1] if draft.edition == 7 else bonus_for(heft)


def _weapons(draft: Draft, sheet: dict[str, Any], skills: dict[str, tuple[str, int]]) -> list[Any]:
    bonus, seventh = _bonus(draft, sheet), draft.edition == 7
    weapons: dict[str, Any] = {}
    for attack in draft.attacks:
        try:
            armed = arm(attack, bonus, seventh)
            entry = armed.entry
            if loose(entry["name"]) in weapons:
                if "damage" not in entry and "caliber" not in entry:
                    raise Invalid(f"{entry['name']} is on the sheet already")
                numbered = (
                    f"{entry['name'][:_NAME_LENGTH]} {number}" for number in range(2, len(weapons) + 3)
                )
                entry["name"] = next(name for name in numbered if loose(name) not in weapons)
            entry = _checked("weapons", [entry])[0]
            _set_chance(attack, armed.skill, entry, skills)
        except Invalid as error:
            draft.unread.append(f"{attack} ({error})")
            continue
        # Everyone has fists, which each game calls by its own name.
        if not (seventh and entry == {"name": "Punch"}):
            weapons[loose(entry["name"])] = entry if len(entry) > 1 else entry["name"]
        draft.remarks += filter(None, [armed.remark.strip()])
        draft.unread += filter(None, [armed.unread])
        if (
            attack.chance is None
            and (skill := armed.skill or entry.get("skill"))
            and loose(skill) not in skills
        ):
            source = "the skill that the game gives it" if seventh else f"the {skill} skill's base"
            draft.remarks.append(f"{attack.name} has no printed chance, so it goes by {source}.")
    if seventh:
        _repeat_first_attack(sheet.get("attacks", 1), weapons.values(), draft)
    return list(weapons.values())


def _repeat_first_attack(attacks: int, weapons: Iterable[Any], draft: Draft) -> None:
    """The classic game does not read `attacks`, and only a weapon of the sheet's own has a rate in melee."""
    own = (each for each in weapons if isinstance(each, dict) and is_own_melee(each))
    if attacks > 1 and (first := next(own, None)) and "per_round" not in first:
        first["per_round"] = attacks
        draft.remarks.append(f"In the classic game, the {attacks} attacks a round go to {first['name']}.")


def _set_chance(
    attack: Attack, skill: str, entry: dict[str, Any], skills: dict[str, tuple[str, int]]
) -> None:
    """A table's weapon has its chance among the skills, unless another chance stands there."""
    if attack.chance is None:
        if not skill and "skill" not in entry and loose(attack.name) not in skills:
            raise Invalid("it has no chance to hit")
    elif not 0 <= attack.chance <= limits.NUMBER:
        raise Invalid("its chance is out of bounds")
    elif not skill or skills.setdefault(loose(skill), (skill, attack.chance))[1] != attack.chance:
        entry["chance"] = attack.chance


def _checked(key: str, value: Any) -> Any:
    rules = _rules()
    return rules.reader.checked({"name": "Anyone", key: value}, rules.keys_at("sheet"))[key]


@cache
def _rules() -> RuleSet:
    return RuleSet.of(installed(), Rules())
