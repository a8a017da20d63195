"""The attack: a can, a face, and what is in the way."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from affray.api import (
    Add,
    Combatant,
    Command,
    Count,
    Event,
    Fight,
    Meter,
    Name,
    Offer,
    OfWho,
    Outfitted,
    Public,
    Row,
    Story,
    Table,
    Widget,
    in_dossier,
    objections,
    offers,
    panel,
    per_sheet,
    perform,
    react,
    row_of,
)
from affray_plugins.combat.api import (
    FEET_A_YARD,
    Attack,
    AttackRolled,
    D20Keys,
    HitEnded,
    Landed,
    Missed,
    Shot,
    Weapon,
    WeaponEntry,
    WeaponKind,
    WeaponName,
    Yards,
    announce,
    choose_weapon,
    d20_attack,
    entries_of,
    finish,
    is_dead,
    range_to,
    rank_of,
    weapon,
    weapons_of,
)
from affray_plugins.pepper_spray.doses import Exposure, Grade, dose

_FACE = 7
_REACH_FEET = 10
_USES = 25


class Headgear(Row):
    kind: Literal["glasses", "headwear", "goggles", "sealed"]
    ac_bonus: Count = 0


SPRAYS = Table(Path(__file__).with_name("sprays.csv"), Grade, "pepper spray")
HEADGEAR = Table(Path(__file__).with_name("headgear.csv"), Headgear, "headgear")


class OwnGrade(Grade, kw_only=True):
    name: Name = "spray"


class Face(D20Keys, frozen=True):
    headgear: Annotated[list[Annotated[str, row_of("headgear")]], in_dossier("Headgear")] = []
    spray_immune: bool = False


class Can(WeaponKind, frozen=True):
    spray: Annotated[str, row_of("sprays")] | OwnGrade | None = None


class Spray(Command):
    """Spray someone in the face."""

    do = "spray"
    players = "on_turn"
    who: Combatant
    target: Combatant
    weapon: WeaponName | None = None
    yards: Yards | None = None


class Sprayed(AttackRolled):
    type = "spray"

    def story(self) -> Story:
        return ["{who} sprays {target}", " with {weapon}", *self.figures()]


class Wasted(Event):
    type = "spray_wasted"
    who: Public[Combatant]
    target: Public[Combatant]
    weapon: OfWho[str]

    def story(self) -> Story:
        return ["{who} sprays {target}", " with {weapon}", ", to no effect."]


@weapon
def can(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    if "spray" not in entry.keys:
        return None
    entry.takes_no(
        "chance",
        "skill",
        "damage",
        "per_round",
        "btm",
        "impales",
        "automatic",
        "malfunction",
        being="a spray",
    )
    return Weapon(name=entry.name, use="spray", kind="spray")


@react
def forget_discarded_cans(fight: Fight, event: Outfitted) -> None:
    exposure, carried = fight.slot(event.who, Exposure), entries_of(fight, event.who)
    if exposure.used.keys() - carried.keys():
        used = {name: uses for name, uses in exposure.used.items() if name in carried}
        fight.keep(event.who, replace(exposure, used=used))


@per_sheet
def cans_of(fight: Fight, who: Combatant) -> list[Weapon]:
    return [arm for arm in weapons_of(fight, who) if arm.use == "spray"]


def grade_of(fight: Fight, arm: Weapon) -> Grade:
    grade = msgspec.convert(arm.keys, Can).spray
    return grade if isinstance(grade, Grade) else fight.table(SPRAYS)[str(grade)]


def _uses_left(fight: Fight, who: Combatant, arm: Weapon) -> int:
    return max(0, (arm.capacity or _USES) - fight.slot(who, Exposure).used.get(arm.name, 0))


@objections
def reach_and_uses(fight: Fight, intent: Attack) -> Iterator[str]:
    arm = intent.weapon
    if arm.use == "spray":
        if (intent.yards or 0) * FEET_A_YARD > (feet := arm.range or _REACH_FEET):
            yield f"{arm.name} reaches only {feet} feet"
        if not _uses_left(fight, intent.who, arm):
            yield f"{arm.name} is empty"


@perform
def spray(fight: Fight, command: Spray) -> None:
    who, target = command.who, command.target
    arm = choose_weapon(fight, who, command.weapon, "spray")
    attack = Attack(who, arm.kind, target, arm, range_to(fight, who, target, command.yards))
    fight.hear_objections(attack)
    exposure = fight.slot(who, Exposure)
    fight.keep(who, replace(exposure, used={**exposure.used, arm.name: exposure.used.get(arm.name, 0) + 1}))
    if is_proof(fight, target):
        fight.emit(Wasted(who, target, arm.name))
    else:
        shot = attack.latest = Shot(attack)
        in_the_way = Add(_FACE, "the face"), Add(_shielding(_worn(fight, target)), "headgear", target)
        verdict = shot.verdict = d20_attack(fight, shot, "spray", "DEX", *in_the_way)
        announce(fight, shot, Sprayed)
        if verdict.hit:
            attack.landed = shot
            fight.emit(Landed(who, target, shot, "Critical" if verdict.critical else None))
            dose(fight, who, target, grade_of(fight, arm), verdict.critical)
            fight.emit(HitEnded(shot, 0))
        else:
            fight.emit(Missed(who, target))
    attack.spent = attack.fired = 1
    finish(fight, attack)


def is_proof(fight: Fight, who: Combatant) -> bool:
    return (
        who.read(Face).spray_immune
        or is_dead(who)
        or any(item.kind == "sealed" for item in _worn(fight, who))
    )


def _worn(fight: Fight, who: Combatant) -> list[Headgear]:
    return [fight.table(HEADGEAR)[name] for name in who.read(Face).headgear]


def _shielding(worn: list[Headgear]) -> int:
    """The best single item, where glasses add 1 to headwear."""
    bonuses = [item.ac_bonus for item in worn]
    if any(item.kind == "glasses" for item in worn):
        bonuses += [item.ac_bonus + 1 for item in worn if item.kind == "headwear"]
    return max(bonuses, default=0)


@offers
def offer_to_spray(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for arm in cans_of(fight, who):
        step, grade = {"do": Spray.do, "weapon": arm.name}, grade_of(fight, arm)
        yield Offer(arm.name, step, aimed=True, detail=grade.name, rank=rank_of(fight, who, arm))


@panel
def cans(fight: Fight, who: Combatant) -> Iterator[Widget]:
    return (
        Meter(arm.name, _uses_left(fight, who, arm), arm.capacity or _USES) for arm in cans_of(fight, who)
    )
