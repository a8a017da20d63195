"""A gun: its caliber gives the damage, and its kind the skill, range, capacity and action."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct

from affray.api import (
    Count,
    DiceText,
    Expression,
    Fight,
    Invalid,
    Name,
    Penalty,
    Positive,
    Row,
    Table,
    located,
    loose,
    parse,
)
from affray_plugins.combat.acts import Memory
from affray_plugins.combat.model import BANDS, Weapon, WeaponEntry
from affray_plugins.combat.sheet import GUN_KEYS, GunAction, WeaponKeys, parse_damage

Concealment = Literal["none", "long coat", "jacket", "pocket"]

_CAPACITIES = {("pistol", "revolver"): 6, ("shotgun", "break_open"): 2}
_SHOT_BTM, _SLUG_BTM = 10, 5
_HEAVY_SHOT, _LIGHT_SHOT = parse_damage("4d6/2d6/1d6"), parse_damage("2d6/1d6/1d3")
_HEAVY_GAUGE = 12
_MALFUNCTION = 100
_JAMMING = ("pump", "lever", "semiauto", "burst", "full_auto")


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
    action: GunAction
    concealment: Concealment = "none"


CALIBERS = Table(Path(__file__).with_name("calibers.csv"), Caliber, "caliber", group="caliber")
SHOTGUNS = Table(Path(__file__).with_name("shotguns.csv"), Gauge, "gauge", group="caliber")
GUNS = Table(Path(__file__).with_name("guns.csv"), Kind, "kind of gun", needed=True)


class Make(Struct, frozen=True):
    """The `details` of a plain gun."""

    caliber: Caliber | Gauge
    kind: Kind
    action: GunAction


def plain_gun(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    keys = entry.read(WeaponKeys)
    if keys.caliber is None:
        needs_a_caliber(entry.keys, GUN_KEYS)
        return None
    entry.takes_no("automatic", being="a gun with a caliber, whose `action` says that")
    caliber = fight.table(SHOTGUNS).get(keys.caliber) or fight.table(CALIBERS)[keys.caliber]
    listed = kinds_for(fight, caliber)
    kind = fight.table(GUNS)[keys.gun or usual_kind(listed)]
    action = keys.action or kind.action
    capacity = capacity_of(kind, action)
    traits = {"gun", "point_blank"}
    if action in ("burst", "full_auto"):
        traits |= {"automatic"}
    if kind.name != "pistol":
        traits |= {"two_handed"}
    damage: tuple[Expression, ...]
    if isinstance(caliber, Caliber):
        damage, btm = (parse(caliber.damage),), caliber.btm
    elif "slug" in map(loose, entry.load):
        damage, btm = (parse(caliber.slug_damage),), _SLUG_BTM
        traits |= {"shotgun"}
    else:
        damage, btm = shot_damage(caliber), _SHOT_BTM
        traits |= {"shotgun", "shot"}
    spreads = "shot" in traits
    return Weapon(
        name=entry.name,
        use="fire",
        kind="firearms",
        skills=(kind.skill,),
        damage=damage[0],
        btm=btm,
        impales=not spreads,
        range=kind.range,
        bands=BANDS if spreads else (),
        band_damage=damage if spreads else (),
        per_round=(keys.capacity or capacity) if action == "full_auto" else rate_of(kind, action),
        capacity=capacity,
        malfunction=_MALFUNCTION,
        jams=Memory if action in _JAMMING else None,
        traits=frozenset(traits),
        notes=(caliber.name, action.replace("_", " ")),
        details=Make(caliber, kind, action),
    )


def needs_a_caliber(entry: Mapping[str, object], keys: Iterable[str]) -> None:
    """Refuse these keys on an entry that is no gun."""
    if given := [key for key in keys if key in entry]:
        raise Invalid(f"{given[0]} is for a gun, and a gun needs a caliber")


def kinds_for(fight: Fight, caliber: Caliber | Gauge) -> list[str]:
    if isinstance(caliber, Gauge):
        return ["shotgun"]
    with located(f"table calibers, {caliber.name}: guns"):
        return [fight.table(GUNS)[kind].name for kind in caliber.guns.replace(",", " ").split() or ["pistol"]]


def usual_kind(listed: list[str]) -> str:
    """Of the kinds of gun that take a caliber, the one that is meant if none is named."""
    return "pistol" if "pistol" in listed or not listed else listed[0]


def capacity_of(kind: Kind, action: str) -> int:
    return _CAPACITIES.get((kind.name, action), kind.capacity)


def rate_of(kind: Kind, action: str) -> int:
    if kind.name == "pistol" or action == "burst":
        return 3
    return 2 if action in ("break_open", "semiauto") else 1


def shot_damage(gauge: Gauge) -> tuple[Expression, ...]:
    """By range band, without the rule `firearms`. The lower the number of a gauge, the wider it is."""
    number = re.match(r"[0-9]+", gauge.name)
    return _HEAVY_SHOT if number and int(number[0]) <= _HEAVY_GAUGE else _LIGHT_SHOT
