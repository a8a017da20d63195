"""Fists and hand weapons."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from affray.api import Combatant, Count, DiceText, Fight, Invalid, Name, Row, Table, limits, parse
from affray_plugins.combat.hooks import base_game, innate
from affray_plugins.combat.model import Weapon, WeaponEntry
from affray_plugins.combat.sheet import FIRING_KEYS


class Melee(Row):
    damage: DiceText
    mode: Name = "strike"
    base_chance: Count = 0
    btm: Count = 10
    sp_factor: Fraction = Fraction(1)
    impales: bool = False
    hands: Annotated[int, Meta(ge=0, le=2)] = 1


MELEE = Table(Path(__file__).with_name("melee.csv"), Melee, "melee weapon", group="weapon", variant="mode")


def row_of_weapon(arm: Weapon | None) -> Melee | None:
    return arm.details if arm and type(arm.details) is Melee else None


@innate
def fists_of(fight: Fight, who: Combatant) -> list[str]:
    game = fight.one(base_game, who)
    return [game.fists] if game and game.fists else unarmed_attacks(fight)


def unarmed_attacks(fight: Fight) -> list[str]:
    """Those of the melee table."""
    names = [row.name for row in fight.table(MELEE) if not row.hands]
    if len(names) > limits.UNARMED:
        raise Invalid(f"table melee: that is over the limit of {limits.UNARMED} attacks that need no hands")
    return names


def plain_hand_weapon(fight: Fight, entry: WeaponEntry, table: Table[Melee] = MELEE) -> Weapon | None:
    rows = fight.table(table).variants(entry.row)
    if not rows or not entry.names_a_row:
        return None
    entry.takes_no("range", "per_round", *FIRING_KEYS, being="a melee weapon")
    row = next((row for row in rows if row.mode == entry.mode), rows[0])
    return Weapon(
        name=entry.name,
        use="strike",
        kind="melee",
        skills=(f"{row.name} {row.mode}", row.name),
        base_chance=row.base_chance,
        damage=replace(parse(row.damage), bonus_share=1),
        btm=row.btm,
        impales=row.impales,
        modes=tuple(each.mode for each in rows),
        traits=frozenset({("unarmed", "one_handed", "two_handed")[row.hands]}),
        details=row,
    )
