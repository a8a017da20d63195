"""Bows and thrown spears."""

from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from affray.api import Count, DiceText, Fight, Name, Positive, Rounds, Row, Table, parse
from affray_plugins.combat.model import Weapon, WeaponEntry
from affray_plugins.combat.sheet import FIRING_KEYS, Character


class Missile(Row):
    skill: Name
    damage: DiceText
    base_chance: Count = 0
    # With none, it is thrown, as many yards as the thrower's STR.
    range_yards: Positive | None = None
    btm: Count = 10
    rounds_per_shot: Rounds = 1
    damage_bonus: Fraction = Fraction(0)


MISSILES = Table(Path(__file__).with_name("missiles.csv"), Missile, "missile", group="weapon")


def plain_missile(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    row = fight.table(MISSILES).get(entry.row)
    if not row or not entry.names_a_row:
        return None
    entry.takes_no(*FIRING_KEYS, being="a bow or a spear")
    return Weapon(
        name=entry.name,
        use="fire",
        kind="missiles",
        skills=(row.skill,),
        base_chance=row.base_chance,
        damage=replace(parse(row.damage), bonus_share=row.damage_bonus),
        btm=row.btm,
        impales=True,
        range=row.range_yards or max(1, entry.who.read(Character).strength),
        per_round=1,
        traits=frozenset({"point_blank", "two_handed"} if row.range_yards else {"thrown"}),
    )
