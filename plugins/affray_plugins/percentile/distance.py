"""What distance does to the chance."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from affray.api import Fight, Preset, Term, Times, terms
from affray_plugins.combat.api import FEET_A_YARD, AttackChance, Character, Range, ranges, reach_of

# Past this many halvings every chance is held at its least.
_MOST_HALVINGS = 24


@terms
def range_factor(fight: Fight, quantity: AttackChance) -> Iterator[Term]:
    attack = quantity.attack
    who, weapon, yards = attack.who, attack.weapon, attack.yards
    if yards is None:
        return
    if "point_blank" in weapon.traits and yards * FEET_A_YARD <= who.read(Character).dex:
        yield Times(2, "point-blank", who)
    elif weapon.range and not weapon.bands:
        base = reach_of(fight, who, weapon, weapon.range)
        if yards > base:
            halvings = min(ceil(Fraction(yards) / base) - 1, _MOST_HALVINGS)
            yield Times(Fraction(1, 2**halvings), f"beyond {base} yards", who)


@ranges
def where_it_changes(fight: Fight, reach: Range) -> Iterator[Preset]:
    who, weapon = reach.who, reach.weapon
    if "point_blank" in weapon.traits and (near := who.read(Character).dex // FEET_A_YARD):
        yield Preset("point-blank", near)
    if weapon.range and not weapon.bands:
        base = reach_of(fight, who, weapon, weapon.range)
        for times, label in enumerate(("base", "1/2", "1/4", "1/8"), 1):
            yield Preset(label, base * times)
