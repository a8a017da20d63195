"""What the house rules add to a plain gun: its rate, recoil, mods and balls of shot."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    Combatant,
    Count,
    Event,
    Fight,
    Invalid,
    Number,
    Outfitted,
    Row,
    Story,
    Table,
    goes_with,
    parse,
    react,
    row_of,
    up_front,
)
from affray_plugins.combat.api import (
    Caliber,
    Concealment,
    Gauge,
    GunAction,
    Jams,
    Make,
    Weapon,
    WeaponEntry,
    kinds_for,
    needs_a_caliber,
    plain_gun,
    was_edited,
    weapon,
    weapons_of,
)

# Shots a round, where full auto has only its magazine for a limit, and rounds a shot.
_RATES: dict[GunAction, tuple[int | None, int]] = {
    "pump": (1, 1),
    "lever": (1, 1),
    "semiauto": (2, 1),
    "revolver": (2, 1),
    "bolt": (1, 2),
    "break_open": (1, 3),
    "burst": (3, 1),
    "full_auto": (None, 1),
}


class Mod(Row):
    damage_factor: Fraction = Fraction(1)
    accuracy_points: Number = 0
    recoil_points: Number = 0
    range_percent: Number = 0
    concealment_steps: Number = 0


MODS = Table(Path(__file__).with_name("mods.csv"), Mod, "mod")


class Options(Struct, frozen=True):
    recoil_on_first_shot: Annotated[bool, Meta(description="A shot suffers its own recoil too.")] = False
    point: Annotated[Count, Meta(description="The percent that a mod's point of accuracy or recoil is.")] = 5


class Keys(Struct, frozen=True):
    mods: Annotated[list[Annotated[str, row_of("mods")]], goes_with("caliber"), up_front()] = []
    concealment: Annotated[Concealment | None, goes_with("caliber")] = None


class JammedGuns(Jams, frozen=True, omit_defaults=False):
    pass


class Gun(Struct, frozen=True):
    caliber: Caliber | Gauge
    kind: str
    action: GunAction
    mods: list[Mod]


class OddGun(Event):
    type = "gun_note"
    who: Combatant
    caliber: str
    gun: str

    def story(self) -> Story:
        return ["{who}'s {gun} takes {caliber}, which the table does not list for it: the Keeper's call."]


def gun_of(arm: Weapon | None) -> Gun | None:
    return arm.details if arm and type(arm.details) is Gun else None


@weapon
def gun(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    plain, keys = plain_gun(fight, entry), entry.read(Keys)
    if plain is None:
        needs_a_caliber(entry.keys, Keys.__struct_fields__)
        return None
    if len(set(keys.mods)) < len(keys.mods):
        raise Invalid("mods: each can be fitted only once")
    make: Make = plain.details
    caliber, mods = make.caliber, [fight.table(MODS)[mod] for mod in keys.mods]
    damage, balls = plain.damage, None
    if isinstance(caliber, Gauge) and "shot" in plain.traits:
        damage, balls = parse(caliber.ball_damage), parse(caliber.balls)
    concealment = _with_mods(keys.concealment or make.kind.concealment, mods)
    hidden = [] if concealment == "none" else [f"hides in a {concealment}"]
    per_round, rounds_per_shot = _RATES[make.action]
    return replace(
        plain,
        damage=damage,
        balls=balls,
        band_damage=(),
        jams=plain.jams and JammedGuns,
        per_round=per_round,
        rounds_per_shot=rounds_per_shot,
        recoil=min(0, caliber.recoil - fight.options(Options).point * sum(mod.recoil_points for mod in mods)),
        notes=(*plain.notes, *(mod.name for mod in mods), *hidden),
        details=Gun(caliber, make.kind.name, make.action, mods),
    )


def _with_mods(concealment: Concealment, mods: list[Mod]) -> Concealment:
    scale: tuple[Concealment, ...] = get_args(Concealment)
    step = scale.index(concealment) + sum(mod.concealment_steps for mod in mods)
    return scale[max(0, min(step, len(scale) - 1))]


@react
def note_odd_guns(fight: Fight, event: Outfitted) -> None:
    for arm in weapons_of(fight, event.who):
        found = gun_of(arm)
        if not found or found.kind in kinds_for(fight, found.caliber):
            continue
        if was_edited(fight, event, arm.name, "caliber", "gun"):
            fight.emit(OddGun(event.who, found.caliber.name, found.kind.replace("_", " ")))
