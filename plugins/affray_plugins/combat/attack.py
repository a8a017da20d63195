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
    Preset,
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
from affray_plugins.combat.arms.melee import fists_of
from affray_plugins.combat.dossier import damage_in_words
from affray_plugins.combat.jams import jammed_guns
from affray_plugins.combat.model import Attack, Weapon
from affray_plugins.combat.quantities import Shots
from affray_plugins.combat.reach import range_presets, range_to, touch
from affray_plugins.combat.sheet import Order, WeaponName
from affray_plugins.combat.shots import finish, settle, shots_of
from affray_plugins.combat.skills import skills_of
from affray_plugins.combat.weapons import choose_weapon, in_each_mode, is_offered, rank_of, weapons_of

Yards = Annotated[float, Meta(ge=0, le=limits.NUMBER), between_the_two("Range", "yd")]
_USUAL_SHOTS = (1, 2, 3, 10)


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
        grapples = _is_grapple(command.weapon or weapon.name)
        attack.aim = fight.keys.get("aim") or ("hold" if grapples else "")
        if attack.aim and attack.aim not in aims:
            raise Refused(f"none of the rules that are on has the aim {attack.aim}", "rule_off")
    _make(fight, attack)


@offers
def attacks(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for weapon in weapons_of(fight, who):
        if weapon.use in ("fire", "strike") and is_offered(fight, who, weapon):
            for mode, arm in in_each_mode(fight, who, weapon).items():
                offer = offer_attack(fight, who, arm)
                step = {**offer.command, "mode": mode}
                yield replace(offer, label=f"{weapon.name} {mode}", command=step) if mode else offer


def offer_attack(fight: Fight, who: Combatant, weapon: Weapon) -> Offer:
    fired, rank = weapon.use == "fire", rank_of(fight, who, weapon)
    step: dict[str, str | None] = {"do": weapon.use, "weapon": weapon.name}
    presets = {"yards": range_presets(fight, who, weapon)} if fired else {}
    if fired and weapon.per_round == 1:
        step["shots"] = None
    elif fired:
        presets["shots"] = _shot_presets(weapon)
    elif fight.words("aim") and not _is_grapple(weapon.name):
        step["aim"] = None
    jam = ["jammed"] if weapon.name in jammed_guns(fight, who) else []
    return Offer(
        weapon.name,
        step,
        aimed=True,
        detail=", ".join([damage_in_words(fight, who, weapon), *jam]),
        presets=presets,
        rank=rank,
        left=uses_left(fight, who, weapon),
        # A spent claw gives way to the bite, but nobody draws a second gun without meaning to.
        group="" if fired else weapon.kind,
        quiet=rank is None and _is_rare(fight, who, weapon),
    )


def _shot_presets(weapon: Weapon) -> list[Preset]:
    most = min(weapon.per_round or weapon.capacity or 1, limits.SHOTS)
    return [Preset(str(shots), shots) for shots in sorted({*_USUAL_SHOTS, most}) if shots <= most]


def _is_rare(fight: Fight, who: Combatant, weapon: Weapon) -> bool:
    """Whether it is an unarmed attack other than the fists, and one that the sheet has no skill for."""
    is_trained = loose(weapon.name) in skills_of(fight, who)
    return "unarmed" in weapon.traits and weapon.name != fists_of(fight, who)[0] and not is_trained


def _is_grapple(name: str) -> bool:
    return loose(name) == "grapple"


def _attack(command: _AttackCommand, weapon: Weapon) -> Attack:
    return Attack(command.who, weapon.kind, command.target, weapon, None, command.modifier, command.defense)


def _make(fight: Fight, attack: Attack) -> None:
    attack.commanded = True
    fight.hear_objections(attack)
    if not fight.delegate(hooks.exchange, attack):
        for shot in shots_of(fight, attack):
            settle(fight, shot)
    finish(fight, attack)
