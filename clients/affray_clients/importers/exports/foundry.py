"""An actor exported from Foundry VTT's CoC7 system, whose body is `system`, or `data` in old files."""

import re
from typing import Any

from affray.model.state import PLAYERS_SIDE
from affray_clients.importers.draft import CHARACTERISTICS, Attack, Draft
from affray_clients.importers.exports.parts import part, records, set_figure, words
from affray_clients.importers.printed import average, notation, whole, yards
from affray_clients.importers.text.armor import read_armor
from affray_clients.importers.text.columns import read_rate
from affray_clients.importers.text.languages import foreign
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.weapons import known_name

_BANDS = ("normal", "long", "extreme")
_ARMOR = "system.attribs.armor.value"
# With as many skills as this, one at least is known in any language that is read.
_MANY_SKILLS = 12


def is_actor(data: Any) -> bool:
    return isinstance(part(_body(data), "characteristics"), dict)


def read_actor(actor: Any) -> Draft:
    body = _body(actor)
    draft = Draft(words(actor, "name"), seventh="it comes from Foundry's CoC7")
    if _kind(actor) == "character":
        draft.keys["side"] = PLAYERS_SIDE
    draft.notes.append(words(body, "infos", "occupation"))
    _read_characteristics(part(body, "characteristics"), draft)
    _read_attributes(part(body, "attribs"), draft)
    losses = [words(body, "special", "sanLoss", key) for key in ("checkPassed", "checkFailled")]
    if any(losses):
        draft.keys["san_loss"] = notation("/".join(loss or "0" for loss in losses))
    read_rate(Passage.of(words(body, "special", "attacksPerRound")), draft)
    _read_items(actor, draft)
    conditions = part(body, "conditions") or part(body, "status")
    if isinstance(conditions, dict) and (
        held := [key for key in conditions if part(conditions, key, "value")]
    ):
        draft.unread.append(f"Conditions in Foundry: {', '.join(held)}")
    draft.remarks.append("Descriptions are left out.")
    return draft


def _body(data: Any) -> Any:
    return part(data, "system") or part(data, "data")


def _kind(data: Any) -> str:
    return words(data, "type").lower()


def _read_characteristics(scores: Any, draft: Draft) -> None:
    averaged = []
    for key in CHARACTERISTICS:
        value, formula = words(scores, key, "value"), words(scores, key, "formula")
        if formula and value in ("", "0") and (mean := average(formula, draft.scores)) is not None:
            draft.scores[key] = mean
            averaged.append(f"{key.upper()} {formula}")
        elif value or not formula:
            set_figure(draft, key, value)
        else:
            draft.unread.append(f"{key.upper()} {formula}")
    if averaged:
        draft.remarks.append(f"Not rolled yet, so these figures are averages: {', '.join(averaged)}.")


def _read_attributes(attributes: Any, draft: Draft) -> None:
    # What Foundry works out for itself may be stale in the file.
    if part(attributes, "hp", "auto") and {"con", "siz"} <= draft.scores.keys():
        draft.keys["hp"] = (draft.scores["con"] + draft.scores["siz"]) // 10
        draft.remarks.append("HP is derived from CON and SIZ.")
    else:
        set_figure(draft, "hp", words(attributes, "hp", "max") or words(attributes, "hp", "value"))
    draft.set_present("hp", words(attributes, "hp", "value"))
    for key in ("db", "build"):
        if not part(attributes, key, "auto"):
            set_figure(draft, key, words(attributes, key, "value"))
    for key, name in (("san", "san"), ("mp", "mp"), ("luck", "lck"), ("move", "mov")):
        if (value := words(attributes, name, "value")) != "0" or key == "san":
            set_figure(draft, key, value)
    armor = Passage.of(words(attributes, "armor", "value")[:2000])
    read_armor(armor, draft)
    draft.unread += armor.left_over("Armor", always=True)


def _read_items(actor: Any, draft: Draft) -> None:
    version = whole(words(actor, "_stats", "systemVersion").partition(".")[0]) or 0
    items = records(actor, "items")
    skills: dict[str, tuple[str, int | None]] = {}
    for item in (item for item in items if _kind(item) == "skill"):
        key = words(item, "flags", "CoC7", "cocidFlag", "id")
        name, chance = _skill_name(words(item, "name"), key), _chance(_body(item), draft.scores, version)
        for each in (key, words(item, "_id"), words(item, "name"), words(_body(item), "skillName")):
            skills.setdefault(each, (name, chance))
        if chance is None:
            draft.unread.append(f"{name} {words(_body(item), 'value') or words(_body(item), 'base')}".strip())
        else:
            draft.skills.append((name, chance))
    known = sum(Passage.of(name[:80]).has("skill", "weapon") for name, _ in draft.skills)
    if known * _MANY_SKILLS < len(draft.skills) - _MANY_SKILLS:
        raise foreign()
    skills.pop("", None)
    for item in items:
        if _kind(item) == "weapon":
            draft.attacks.append(_attack(item, skills))
        elif _kind(item) == "armor":
            _read_armor_item(item, draft)
    if others := [words(item, "name") for item in items if _kind(item) not in ("skill", "weapon", "armor")]:
        draft.notes.append(f"Also has: {', '.join(others)}")


def _skill_name(name: str, key: str) -> str:
    """An id such as `i.skill.first-aid` is the same in every language."""
    meant = Passage.of(key.removeprefix("i.skill.")[:80])
    is_known = meant and all(token.is_a("skill", "weapon") for token in meant)
    return known_name(meant.text) if is_known else name


def _read_armor_item(item: Any, draft: Draft) -> None:
    """Its points are in an effect, which the actor's own figure leaves out."""
    effects = (effect for effect in records(item, "effects") if not part(effect, "disabled"))
    changes = [
        each for effect in effects for each in records(effect, "changes") if words(each, "key") == _ARMOR
    ]
    if points := sum(whole(words(each, "value")) or 0 for each in changes):
        draft.keys["natural_armor"] = draft.keys.get("natural_armor", 0) + points
        draft.remarks.append(f"{words(item, 'name')} is read as {points} SP of natural armor, all over.")
    else:
        draft.unread.append(f"Armor: {words(item, 'name')}")


def _chance(skill: Any, scores: dict[str, int], version: int) -> int | None:
    if (value := words(skill, "value")) not in ("", "-1"):
        return average(value, scores)
    adjustments = part(skill, "adjustments")
    terms = [words(adjustments, key) for key in adjustments] if isinstance(adjustments, dict) else []
    # From version 8 the base is one of the adjustments.
    if not (words(adjustments, "base") or (version >= 8 and any(terms))):
        terms.append(words(skill, "base"))
    numbers = [average(f"0{term}" if term[0] == "-" else term, scores) for term in terms if term]
    return None if None in numbers else sum(filter(None, numbers))


def _attack(item: Any, skills: dict[str, tuple[str, int | None]]) -> Attack:
    weapon = _body(item)
    link, flags = part(weapon, "skill", "main"), part(weapon, "properties")
    skill, chance = skills.get(words(link, "id")) or skills.get(words(link, "name")) or ("", None)
    bands = [words(weapon, "range", band, "damage") for band in _BANDS]
    damage = "/".join(filter(None, bands)) if part(flags, "shotgun") else bands[0]
    if damage and not re.search(r"(?i)db|/", damage):
        damage += "+db" if part(flags, "addb") else "+db/2" if part(flags, "ahdb") else ""
    rate = whole(words(weapon, "usesPerRound", "normal"))
    return Attack(
        words(item, "name"),
        chance,
        damage,
        skill,
        per_round=rate if rate != 1 else None,
        range=yards(words(weapon, "range", "normal", "value")) if part(flags, "rngd") else None,
        capacity=whole(words(weapon, "bullets")),
        malfunction=whole(words(weapon, "malfunction")),
    )
