"""From a draft to a sheet. The fight's own reader checks each key, and what it refuses becomes a note."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from affray import limits
from affray.dice.notation import Expression
from affray.errors import Invalid
from affray.loading import installed
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.ruleset import RuleSet
from affray.views.imports import Imported, Stretch
from affray_clients.importers.draft import CHARACTERISTICS, Attack, Draft
from affray_clients.importers.text.passages import REFUSED, Passage
from affray_clients.importers.weapons import arm, is_own_melee, known_name
from affray_plugins.combat.sheet import parse_bonus
from affray_plugins.percentile.characters import bonus_for
from affray_plugins.seventh.characters import build_for
from affray_plugins.seventh.skills import BRAWL

# Leaves room for the number that tells namesakes apart.
_NAME_LENGTH = limits.NAME_LENGTH - 10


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
    if "luck" in skills:
        draft.keys.setdefault("luck", skills.pop("luck")[1])
    if draft.edition == 7 and draft.rate > 1:
        draft.keys["attacks"] = draft.rate
    if reason := _inhuman(draft):
        draft.keys["body"] = "other"
        draft.remarks.append(f"It is taken to have no human shape, for {reason}.")
    scores = {key: draft.scores[key] for key in CHARACTERISTICS if key in draft.scores}
    for key, value in (scores | draft.keys).items():
        try:
            sheet[key] = _checked(key, value)
        except Invalid as error:
            draft.unread.append(f"{key} {value} ({str(error).removeprefix(f'{key}: ')})")
    _name(draft, sheet, names)
    if missing := [key.upper() for key in CHARACTERISTICS[:4] if key not in sheet]:
        draft.remarks.append(f"No figure for {', '.join(missing)}: the fight uses {_average(draft)}.")
    weapons = _weapons(draft, sheet, skills)
    sheet |= {key: value for key, value in (("skills", dict(skills.values())), ("weapons", weapons)) if value}
    remarks, unread = [*dict.fromkeys(draft.remarks)], [*dict.fromkeys(draft.unread)]
    notes = "\n".join(dict.fromkeys(filter(None, [*draft.notes, *unread])))
    if len(notes) > limits.TEXT_LENGTH:
        remarks.append(f"The notes are cut off at their limit of {limits.TEXT_LENGTH:,} characters.")
    if notes:
        sheet["notes"] = notes[: limits.TEXT_LENGTH]
    source = [each for part in draft.source for each in (Stretch("; "), *part.stretches())]
    return Imported(sheet, remarks, unread, source[1:])


def _average(draft: Draft) -> int:
    return 50 if draft.edition == 7 else 10


def _inhuman(draft: Draft) -> str:
    """Whatever shows it, unless it has what only people have. Claws and a bite are no sign."""
    attacks = {attack.name: Passage.of(attack.name) for attack in draft.attacks}
    is_armed = any(name.has("like", "gun", "weapon") for name in attacks.values())
    if is_armed or "body" in draft.keys or "side" in draft.keys or "app" in draft.scores:
        return ""
    # A Cat Burglar is no cat.
    name = Passage.of(draft.name)
    kinds = name.part(0, name.until(1, lambda token: token.is_a("small", "number")))
    limbs = (f"its {attack}" for attack, words in attacks.items() if words.has("attack:inhuman"))
    is_beast = kinds.last.is_a("beast") and "edu" not in draft.scores
    return next(limbs, "") or draft.inhuman or ("its name" if is_beast else "")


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
        known = known_name(printed)
        if draft.edition == 7 and known in ("Punch", "Fighting"):
            known = BRAWL
        for name in known.split("/") if known == "Rifle/Shotgun" else [known]:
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
                if entry.keys().isdisjoint(("damage", "caliber")):
                    raise Invalid(f"{entry['name']} is on the sheet already")
                numbered = (
                    f"{entry['name'][:_NAME_LENGTH]} {number}" for number in range(2, len(weapons) + 3)
                )
                entry["name"] = next(name for name in numbered if loose(name) not in weapons)
            entry = _checked("weapons", [entry])[0]
            _set_chance(attack, armed.skill, entry, skills, seventh)
        except Invalid as error:
            draft.unread.append(f"{attack} ({error})")
            if attack.origin:
                attack.origin.claim(REFUSED)
            continue
        # Everyone has fists, which each game calls by its own name.
        if not (seventh and entry == {"name": "Punch"}):
            weapons[loose(entry["name"])] = entry if len(entry) > 1 else entry["name"]
        draft.remarks += armed.remarks
        if armed.unread:
            draft.unread.append(armed.unread)
        if attack.chance is None and (skill := armed.skill or entry.get("skill")):
            source = f"the skill {skill}" if loose(skill) in skills else "the base of its skill"
            draft.remarks.append(f"{attack.name} has no printed chance, so it goes by {source}.")
    if draft.rate > 1:
        _repeat_first_attack(draft, weapons.values())
    return list(weapons.values())


def _repeat_first_attack(draft: Draft, weapons: Iterable[Any]) -> None:
    """The classic game does not read `attacks`, and only a weapon of the sheet's own has a rate in melee."""
    own = (each for each in weapons if isinstance(each, dict) and is_own_melee(each))
    if (first := next(own, None)) and "per_round" not in first and draft.rate <= limits.SHOTS:
        first["per_round"] = draft.rate
        draft.remarks.append(f"In the classic game, the {draft.rate} attacks a round go to {first['name']}.")
    elif draft.edition != 7:
        draft.remarks.append(f"Each weapon keeps its own rate, whatever the {draft.rate} attacks a round.")


def _set_chance(
    attack: Attack, skill: str, entry: dict[str, Any], skills: dict[str, tuple[str, int]], seventh: bool
) -> None:
    """A table's weapon has its chance among the skills, unless another chance stands there."""
    if attack.chance is None:
        if not skill and "skill" not in entry and loose(attack.name) not in skills:
            if not (seventh and is_own_melee(entry)):
                raise Invalid("it has no chance to hit")
            entry["skill"] = BRAWL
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
