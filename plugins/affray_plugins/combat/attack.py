"""`fire` and `strike`, and their buttons. The base game conducts what follows."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    KEEPER_ONLY,
    OFFERED,
    Base,
    Combatant,
    Command,
    Fight,
    Name,
    Number,
    Offer,
    Refused,
    between_the_two,
    limits,
    loose,
    offers,
    perform,
    word_of,
)
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import uses_left
from affray_plugins.combat.model import Attack, Weapon
from affray_plugins.combat.quantities import Shots
from affray_plugins.combat.reach import range_presets, range_to, touch
from affray_plugins.combat.sheet import Order, WeaponName
from affray_plugins.combat.shots import finish, settle, shots_of
from affray_plugins.combat.weapons import choose_weapon, is_offered, rank_of, weapon_named, weapons_of

Yards = Annotated[float, Meta(ge=0, le=limits.NUMBER), between_the_two("Range")]


class _AttackCommand(Command):
    players = "on_turn"
    who: Combatant
    target: Combatant
    weapon: WeaponName | None = None
    modifier: Annotated[Number, KEEPER_ONLY] = 0
    defense: Annotated[Order | None, KEEPER_ONLY] = None


class Fire(_AttackCommand):
    """Shoot a gun or a bow, or throw a spear."""

    do = "fire"
    shots: Annotated[int, Meta(ge=1, le=limits.SHOTS)] = 1
    yards: Yards | None = None


class Aim(Struct, frozen=True):
    """The keys of `strike` for a rule that adds to the list `aim`. An attack then has its `aim`."""

    aim: Annotated[str, word_of("aim")] | None = None


class Strike(_AttackCommand):
    """Attack in melee."""

    do = "strike"
    mode: Annotated[Name | None, OFFERED] = None


@perform
def fire(fight: Fight, command: Fire) -> None:
    weapon = choose_weapon(fight, command.who, command.weapon, "fire")
    attack = _attack(command, weapon)
    attack.yards, attack.shots = range_to(fight, command.who, command.target, command.yards), command.shots
    attack.shots = fight.total(Shots(attack), Base(command.shots, "shots")).value
    _make(fight, attack)


@perform
def strike(fight: Fight, command: Strike) -> None:
    weapon = choose_weapon(fight, command.who, command.weapon, "strike", command.mode)
    attack, aims = _attack(command, weapon), fight.words("aim")
    attack.yards = touch(fight, command.who, command.target)
    if aims:
        grapples = loose(command.weapon or weapon.name) == "grapple"
        attack.aim = fight.keys.get("aim") or ("hold" if grapples else "")
        if attack.aim and attack.aim not in aims:
            raise Refused(f"none of the rules that are on has the aim {attack.aim}", "rule_off")
    _make(fight, attack)


@offers
def attacks(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for weapon in weapons_of(fight, who):
        if weapon.use in ("fire", "strike") and is_offered(fight, who, weapon):
            modes = weapon.modes if len(weapon.modes) > 1 else ()
            for mode in modes:
                offer = offer_attack(fight, who, weapon_named(fight, who, weapon.name, mode) or weapon)
                yield replace(offer, label=f"{weapon.name} {mode}", command={**offer.command, "mode": mode})
            if not modes:
                yield offer_attack(fight, who, weapon)


def offer_attack(fight: Fight, who: Combatant, weapon: Weapon) -> Offer:
    fired = weapon.use == "fire"
    return Offer(
        weapon.name,
        {"do": weapon.use, "weapon": weapon.name},
        aimed=True,
        detail=""
        if "harmless" in weapon.traits
        else "/".join(map(str, weapon.band_damage or [weapon.damage])),
        presets={"yards": range_presets(fight, who, weapon)} if fired else {},
        rank=rank_of(fight, who, weapon),
        left=uses_left(fight, who, weapon),
        # A spent claw gives way to the bite, but nobody draws a second gun without meaning to.
        group="" if fired else weapon.kind,
    )


def _attack(command: _AttackCommand, weapon: Weapon) -> Attack:
    return Attack(command.who, weapon.kind, command.target, weapon, None, command.modifier, command.defense)


def _make(fight: Fight, attack: Attack) -> None:
    attack.commanded = True
    fight.hear_objections(attack)
    if not fight.delegate(hooks.exchange, attack):
        for shot in shots_of(fight, attack):
            settle(fight, shot)
    finish(fight, attack)
