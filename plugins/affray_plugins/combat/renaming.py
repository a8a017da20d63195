"""Follows a weapon through an edit of its sheet: under a new name, it is the same weapon."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from affray.api import Combatant, Editing, Fight, Outfitted, Signal, loose, react
from affray_plugins.combat.acts import Memory
from affray_plugins.combat.model import WeaponKind
from affray_plugins.combat.sheet import GUN_KEYS, RIDER, Character, keys_in
from affray_plugins.combat.weapon_state import set_state, state_of

T = TypeVar("T")
Entries = Sequence[str | dict[str, Any]]


class WeaponsRenamed(Signal):
    """`names` has the new for the old. What a `ByWeapon` slot keeps has moved by itself."""

    who: Combatant
    names: dict[str, str]

    def now(self, name: str) -> str:
        return self.names.get(name, name)

    def moved(self, by_name: Mapping[str, T]) -> dict[str, T]:
        return {self.now(name): value for name, value in by_name.items()}


def kind_keys(fight: Fight, keys: dict[str, Any]) -> list[list[str]]:
    """For each kind of weapon whose keys an entry has, those keys."""
    kinds = [each.__struct_fields__ for each in fight.rules.keys_at("weapon") if issubclass(each, WeaponKind)]
    return [given for kind in (GUN_KEYS, *kinds) if (given := [key for key in kind if key in keys])]


def riders_in(fight: Fight, keys: dict[str, Any]) -> dict[str, Any]:
    """The keys of an entry that say what else its hits do."""
    declared = (key for struct in fight.rules.keys_at(RIDER) for key in struct.__struct_encode_fields__)
    return {key: keys[key] for key in declared if key in keys}


def was_edited(fight: Fight, event: Outfitted, weapon: str, *keys: str) -> bool:
    """Whether a weapon's entry has just been added or removed, or one of these keys of it changed."""
    if event.before is event.who.sheet:
        return False
    before = event.before.keys.get("weapons", []) if event.before else []
    now = event.who.read(Character).weapons
    old_name = next((old for old, new in _renamed(fight, before, now).items() if new == weapon), weapon)

    def values(weapons: Entries, name: str) -> list[Any] | None:
        entries = (each for each in map(keys_in, weapons) if each["name"] == name)
        return next(([each.get(key) for key in keys] for each in entries), None)

    return values(before, old_name) != values(now, weapon)


@react
def follow_weapons(fight: Fight, event: Editing) -> None:
    if "weapons" not in event.changes:
        return
    who, sheet, weapons = event.who, event.who.read(Character), event.changes["weapons"] or []
    names = _renamed(fight, sheet.weapons, weapons)
    if names:
        fight.emit(WeaponsRenamed(who, names))
    # A weapon stays in the hand under its new name, and leaves it along with the sheet.
    gone = {loose(name): names.get(name) for name in _by_name(sheet.weapons).keys() - _by_name(weapons)}
    gone = {old: new for old, new in gone.items() if new or old not in map(loose, _by_name(weapons))}
    hands = event.changes.get("hands", sheet.hands) or []
    if (kept := [name for hand in hands if (name := gone.get(loose(hand), hand))]) != hands:
        event.changes["hands"] = kept


@react
def move_record(fight: Fight, event: WeaponsRenamed) -> None:
    who = event.who
    for old, new in event.names.items():
        set_state(fight, who, new, state_of(fight, who, old))
        set_state(fight, who, old, {})
    record = fight.slot(who, Memory)
    fight.keep(
        who, replace(record, acts=tuple(replace(act, weapon=event.now(act.weapon)) for act in record.acts))
    )


def _renamed(fight: Fight, before: Entries, now: Entries) -> dict[str, str]:
    """A name that has gone has become the first new one of the same make, or else of much the same."""
    old, new = _by_name(before), _by_name(now)
    gone = {name: make for name in old if name not in new and (make := _make(fight, old[name]))}
    fresh = {name: _make(fight, keys) for name, keys in new.items() if name not in old} if gone else {}
    names = {}
    # First by the whole make, and then by what is left of it without its figures.
    for compared in (dict, _without_figures):
        for name, make in [*gone.items()]:
            if match := next((each for each in fresh if compared(fresh[each]) == compared(make)), None):
                names[name] = match
                del fresh[match], gone[name]
    return names


def _without_figures(make: dict[str, Any]) -> dict[str, Any]:
    """A make, less the figures that an edit may well change along with the name."""
    figures = ("range", "capacity", *(("damage", "action") if "caliber" in make else ()))
    return {key: each for key, each in make.items() if key not in figures} or make


def _make(fight: Fight, keys: dict[str, Any]) -> dict[str, Any]:
    """What makes an entry the weapon that it is. A row of a table has nothing but its name."""
    defining = [key for kind in kind_keys(fight, keys) for key in kind]
    make = {key: keys[key] for key in (*defining, "damage", "capacity", "range") if key in keys}
    return make or ({} if fight.rules.rows("weapon").get(keys["name"]) else riders_in(fight, keys))


def _by_name(weapons: Entries) -> dict[str, dict[str, Any]]:
    return {keys["name"]: keys for keys in map(keys_in, weapons)}
