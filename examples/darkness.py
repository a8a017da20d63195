"""Darkness halves the chance of an attack, but not for those who see in the dark."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from affray.api import Fight, Rule, Term, Times, terms
from affray_plugins.combat.api import AttackChance


class Eyes(Struct, frozen=True):
    night_vision: bool = False


RULE = Rule(
    name="darkness",
    summary="Attacks have half the chance without night vision.",
    needs=["d100 game"],
    keys={"sheet": Eyes},
)


@terms
def in_the_dark(fight: Fight, quantity: AttackChance) -> Iterator[Term]:
    if not quantity.who.read(Eyes).night_vision:
        yield Times(Fraction(1, 2), "darkness")
