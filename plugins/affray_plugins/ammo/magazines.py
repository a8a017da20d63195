"""Counting rounds, and reloading."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    AtMost,
    Combatant,
    Command,
    Count,
    Event,
    Fight,
    Invalid,
    Meter,
    Offer,
    OfWho,
    Outfitted,
    Public,
    Refused,
    Story,
    Term,
    Widget,
    goes_with,
    located,
    objections,
    offers,
    panel,
    perform,
    react,
    terms,
    up_front,
)
from affray_plugins.ammo.loads import Load, faults_of
from affray_plugins.combat.api import (
    Attack,
    AttackEnded,
    ByWeapon,
    GunOpened,
    Shots,
    Weapon,
    WeaponName,
    choose_weapon,
    entries_of,
    needs_a_caliber,
    set_load,
    spend_round,
    weapons_of,
)

_WATCHED = ("caliber", "action", "ammo", "loaded", "spare")


class Keys(Struct, frozen=True):
    ammo: Annotated[Load, goes_with("caliber", "capacity"), up_front()] = []
    loaded: Annotated[Count | None, goes_with("caliber", "capacity")] = None
    spare: Annotated[Count | None, goes_with("caliber", "capacity"), up_front()] = None


class NewLoad(Struct, frozen=True):
    ammo: Load | None = None


class Magazine(Struct, frozen=True, omit_defaults=True):
    """With no `spare`, there is no limit."""

    loaded: int
    capacity: int
    load: tuple[str, ...] = ()
    spare: int | None = None
    # What the sheet said when it was last read, to notice edits that were made while this rule was off.
    listed: dict[str, Any] = {}


class Magazines(ByWeapon, frozen=True):
    by_weapon = ("guns",)
    guns: dict[str, Magazine] = {}


class Reload(Command):
    """Spend the round filling a gun, with another load if `ammo` names one."""

    do = "reload"
    players = "on_turn"
    who: Combatant
    weapon: WeaponName | None = None
    ammo: Load | None = None


class Reloaded(Event):
    type = "reload"
    who: Public[Combatant]
    weapon: OfWho[str]
    load: OfWho[list[str] | None]
    loaded: OfWho[int]
    spare: OfWho[int | None]

    def story(self) -> Story:
        return ["{who} reloads", " {weapon}", " with {load}", ": {loaded} loaded", ", {spare} spare", "."]


def _magazine(fight: Fight, who: Combatant, gun: Weapon) -> Magazine | None:
    return fight.slot(who, Magazines).guns.get(gun.name) if "gun" in gun.traits else None


def _in_words(fight: Fight, load: tuple[str, ...]) -> list[str]:
    return [fight.rules.rows("load")[each].name for each in dict.fromkeys(load)]


def _keep(fight: Fight, who: Combatant, gun: Weapon, magazine: Magazine) -> None:
    fight.keep(who, Magazines({**fight.slot(who, Magazines).guns, gun.name: magazine}))


@react
def fill_magazines(fight: Fight, event: Outfitted) -> None:
    """A gun keeps its count through a change of sheet or rules, unless the sheet gives a new one."""
    who, held = event.who, fight.slot(event.who, Magazines).guns
    guns = {name: magazine for name, magazine in held.items() if name in entries_of(fight, who)}
    for gun in weapons_of(fight, who):
        with located(f"weapon {gun.name}"):
            if "gun" in gun.traits:
                guns[gun.name] = _as_listed(fight, who, gun, held.get(gun.name))
            else:
                needs_a_caliber(gun.keys, Keys.__struct_fields__)
                guns.pop(gun.name, None)
    if guns != held or "ammo" in event.fresh:
        fight.keep(who, Magazines(guns))


def _as_listed(fight: Fight, who: Combatant, gun: Weapon, held: Magazine | None) -> Magazine:
    listed = {key: gun.keys[key] for key in _WATCHED if key in gun.keys}
    capacity, load = gun.capacity or 1, tuple(listed.get("ammo", ()))
    loaded, spare = listed.get("loaded", capacity), listed.get("spare")
    check_fits(fight, gun, load, loaded)
    # In another caliber it is another gun.
    if held and held.listed.get("caliber") == listed.get("caliber"):
        edited = {key for key in _WATCHED if held.listed.get(key) != listed.get(key)}
        loaded = loaded if "loaded" in edited else min(held.loaded, capacity)
        spare = spare if "spare" in edited else held.spare
        unfit = "action" in edited and any(faults_of(fight, gun, gun.load))
        load = load if "ammo" in edited or unfit else gun.load
    if load != gun.load:
        set_load(fight, who, gun.name, None)
    return Magazine(loaded, capacity, load, spare, listed)


def check_fits(fight: Fight, gun: Weapon, load: tuple[str, ...], loaded: int) -> None:
    if fault := next(faults_of(fight, gun, load), None):
        raise Invalid(fault)
    if loaded > (capacity := gun.capacity or 1):
        raise Invalid(f"loaded: {loaded} is more than it holds, {capacity}; give its capacity")


@terms
def what_is_loaded(fight: Fight, quantity: Shots) -> Iterator[Term]:
    magazine = _magazine(fight, quantity.attack.who, quantity.attack.weapon)
    if magazine and magazine.loaded:
        yield AtMost(magazine.loaded, "loaded")


@objections
def empty_gun(fight: Fight, intent: Attack) -> Iterator[str]:
    if (magazine := _magazine(fight, intent.who, intent.weapon)) and not magazine.loaded:
        yield f"{intent.weapon.name} is empty"


@react
def spend_rounds(fight: Fight, event: AttackEnded) -> None:
    attack = event.attack
    if magazine := _magazine(fight, attack.who, attack.weapon):
        _keep(
            fight, attack.who, attack.weapon, replace(magazine, loaded=max(0, magazine.loaded - attack.spent))
        )


@perform
def reload(fight: Fight, command: Reload) -> None:
    who = command.who
    gun = choose_weapon(fight, who, command.weapon, "fire", trait="gun")
    magazine = fight.slot(who, Magazines).guns[gun.name]
    load = gun.load if command.ammo is None else tuple(command.ammo)
    _refuse_faults(fight, gun, load)
    if not fight.forced and magazine.spare == 0:
        raise Refused(f"{who} has no spare rounds for {gun.name}", "objection")
    spend_round(fight, who, "reloading")
    loaded, spare = magazine.capacity, magazine.spare
    if spare:
        loaded = min(magazine.capacity, magazine.loaded + spare)
        spare -= loaded - magazine.loaded
    _load(fight, who, gun, replace(magazine, loaded=loaded, load=load, spare=spare))


@react
def change_load(fight: Fight, event: GunOpened) -> None:
    who, gun, ammo = event.who, event.weapon, fight.extra(NewLoad).ammo
    if ammo is not None and (magazine := _magazine(fight, who, gun)):
        load = tuple(ammo)
        _refuse_faults(fight, gun, load)
        _load(fight, who, gun, replace(magazine, load=load))


def put_in(fight: Fight, who: Combatant, gun: Weapon, magazine: Magazine) -> None:
    _keep(fight, who, gun, magazine)
    set_load(fight, who, gun.name, magazine.load)


def _load(fight: Fight, who: Combatant, gun: Weapon, magazine: Magazine) -> None:
    put_in(fight, who, gun, magazine)
    load = _in_words(fight, magazine.load) or None
    fight.emit(Reloaded(who, gun.name, load, magazine.loaded, magazine.spare))


def _refuse_faults(fight: Fight, gun: Weapon, load: tuple[str, ...]) -> None:
    if not fight.forced and (fault := next(faults_of(fight, gun, load), None)):
        raise Refused(fault, "objection")


@offers
def offer_to_reload(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for gun in weapons_of(fight, who):
        magazine = _magazine(fight, who, gun)
        if magazine and magazine.loaded < magazine.capacity and magazine.spare != 0:
            yield Offer(f"Reload {gun.name}", {"do": Reload.do, "weapon": gun.name})


@panel
def rounds(fight: Fight, who: Combatant) -> Iterator[Widget]:
    for name, magazine in fight.slot(who, Magazines).guns.items():
        notes = [
            *_in_words(fight, magazine.load),
            *([] if magazine.spare is None else [f"{magazine.spare} spare"]),
        ]
        label = f"{name} ({', '.join(notes)})" if notes else name
        yield Meter(label, magazine.loaded, magazine.capacity)
