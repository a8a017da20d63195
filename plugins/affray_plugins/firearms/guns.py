"""From a sheet's entry and the tables to a gun."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from affray.api import (
    Combatant,
    Count,
    DiceText,
    Event,
    Expression,
    Fight,
    Invalid,
    Name,
    Number,
    Outfitted,
    Penalty,
    Positive,
    Row,
    Rows,
    Story,
    Table,
    Widget,
    located,
    loose,
    panel,
    parse,
    react,
    row_of,
)
from affray_plugins.combat.api import BANDS, Weapon, WeaponEntry, WeaponKind, was_edited, weapon, weapons_of

Action = Literal["pump", "lever", "semiauto", "revolver", "bolt", "break_open", "burst", "full_auto"]
Concealment = Literal["none", "long coat", "jacket", "pocket"]

# Shots a round, where full auto has only its magazine for a limit, and rounds a shot.
_RATES: dict[Action, tuple[int | None, int]] = {
    "pump": (1, 1),
    "lever": (1, 1),
    "semiauto": (2, 1),
    "revolver": (2, 1),
    "bolt": (1, 2),
    "break_open": (1, 3),
    "burst": (3, 1),
    "full_auto": (None, 1),
}
_CAPACITIES = {("pistol", "revolver"): 6, ("shotgun", "break_open"): 2}
_BALL_BTM, _SLUG_BTM = 10, 5


class Caliber(Row):
    damage: DiceText
    recoil: Penalty = 0
    btm: Count = 10
    guns: str = "pistol"


class Gauge(Row):
    balls: DiceText
    slug_damage: DiceText
    ball_damage: DiceText = "1d10"
    recoil: Penalty = 0


class Kind(Row):
    skill: Name
    range: Positive
    capacity: Positive
    action: Action
    concealment: Concealment = "none"


class Mod(Row):
    damage_factor: Fraction = Fraction(1)
    accuracy_points: Number = 0
    recoil_points: Number = 0
    range_percent: Number = 0
    concealment_steps: Number = 0


CALIBERS = Table(Path(__file__).with_name("calibers.csv"), Caliber, "caliber", group="caliber")
SHOTGUNS = Table(Path(__file__).with_name("shotguns.csv"), Gauge, "gauge", group="caliber")
GUNS = Table(Path(__file__).with_name("guns.csv"), Kind, "kind of gun")
MODS = Table(Path(__file__).with_name("mods.csv"), Mod, "mod")


class Options(Struct, frozen=True):
    recoil_on_first_shot: Annotated[bool, Meta(description="A shot suffers its own recoil too.")] = False
    point: Annotated[Count, Meta(description="The percent that a mod's point of accuracy or recoil is.")] = 5


class Keys(WeaponKind, frozen=True):
    caliber: Annotated[str, row_of("caliber")] | None = None
    gun: Annotated[str, row_of("guns")] | None = None
    action: Action | None = None
    mods: list[Annotated[str, row_of("mods")]] = []
    malfunction: Annotated[int, Meta(ge=1, le=101)] = 100
    concealment: Concealment | None = None


class Gun(Struct, frozen=True):
    caliber: Caliber | Gauge
    kind: str
    action: Action
    mods: list[Mod]
    malfunction: int
    concealment: Concealment
    # How many balls hit, if it is loaded with shot.
    balls: Expression | None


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
    keys = entry.read(Keys)
    if keys.caliber is None:
        if given := [key for key in Keys.__struct_fields__ if key in entry.keys]:
            raise Invalid(f"{given[0]} is for a gun, and a gun needs a caliber")
        return None
    if len(set(keys.mods)) < len(keys.mods):
        raise Invalid("mods: each can be fitted only once")
    caliber = fight.table(SHOTGUNS).get(keys.caliber) or fight.table(CALIBERS)[keys.caliber]
    listed = _kinds_for(fight, caliber)
    kind = fight.table(GUNS)[keys.gun or ("pistol" if "pistol" in listed else listed[0])]
    action, mods = keys.action or kind.action, [fight.table(MODS)[mod] for mod in keys.mods]
    traits = {"gun", "point_blank", *(["automatic"] if action in ("burst", "full_auto") else [])}
    if kind.name != "pistol":
        traits |= {"two_handed"}
    balls = None
    if isinstance(caliber, Caliber):
        damage, btm = caliber.damage, caliber.btm
    elif "slug" in map(loose, entry.load):
        damage, btm = caliber.slug_damage, _SLUG_BTM
        traits |= {"shotgun"}
    else:
        damage, btm, balls = caliber.ball_damage, _BALL_BTM, parse(caliber.balls)
        traits |= {"shotgun", "shot"}
    hiding = get_args(Concealment)
    step = hiding.index(keys.concealment or kind.concealment) + sum(mod.concealment_steps for mod in mods)
    concealment = hiding[max(0, min(step, len(hiding) - 1))]
    return Weapon(
        name=entry.name,
        use="fire",
        kind="firearms",
        skills=(kind.skill,),
        damage=parse(damage),
        btm=btm,
        impales=balls is None,
        range=kind.range,
        bands=BANDS if balls else (),
        per_round=_RATES[action][0],
        rounds_per_shot=_RATES[action][1],
        capacity=_CAPACITIES.get((kind.name, action), kind.capacity),
        recoil=min(0, caliber.recoil - fight.options(Options).point * sum(mod.recoil_points for mod in mods)),
        traits=frozenset(traits),
        details=Gun(caliber, kind.name, action, mods, keys.malfunction, concealment, balls),
    )


def _kinds_for(fight: Fight, caliber: Caliber | Gauge) -> list[str]:
    if isinstance(caliber, Gauge):
        return ["shotgun"]
    with located(f"table calibers, {caliber.name}: guns"):
        return [fight.table(GUNS)[kind].name for kind in caliber.guns.replace(",", " ").split() or ["pistol"]]


@react
def note_odd_guns(fight: Fight, event: Outfitted) -> None:
    for arm in weapons_of(fight, event.who):
        found = gun_of(arm)
        is_odd = found and found.kind not in _kinds_for(fight, found.caliber)
        if found and is_odd and was_edited(fight, event, arm.name, "caliber", "gun"):
            fight.emit(OddGun(event.who, found.caliber.name, found.kind.replace("_", " ")))


@panel
def guns(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if rows := [(arm.name, _describe(found)) for arm in weapons_of(fight, who) if (found := gun_of(arm))]:
        yield Rows("Guns", [*rows])


def _describe(gun: Gun) -> str:
    hidden = [] if gun.concealment == "none" else [f"hides in a {gun.concealment}"]
    return ", ".join(
        [gun.caliber.name, gun.action.replace("_", " "), *(mod.name for mod in gun.mods), *hidden]
    )
