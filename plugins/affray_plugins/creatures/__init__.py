"""Things that bullets hardly trouble."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Struct

from affray.api import (
    Add,
    AtMost,
    Badges,
    Combatant,
    Fight,
    Rule,
    Term,
    Times,
    Widget,
    loose,
    panel,
    suggesting,
    terms,
)
from affray_plugins.combat.api import Blow, DamageDice, DamageKind, DieFace, RawDamage, Wound

Degree = Literal["half", "minimum", "one point", "immune"]

_FACTORS = {"half": Fraction(1, 2), "immune": Fraction(0)}


class Keys(Struct, frozen=True):
    resists: Annotated[dict[DamageKind, Degree], suggesting("damage kind", "other damage kind")] = {}


RULE = Rule(
    name="creatures",
    summary="Half, minimum or no damage from firearms, fire or any other kind, and no impales.",
    needs=["base game"],
    standard=True,
    public=True,
    keys={"sheet": Keys},
    idle_without=["resists"],
)


def _degree(blow: Blow, kind: str = "") -> str | None:
    for resisted, degree in blow.target.read(Keys).resists.items():
        if loose(resisted) == loose(kind or blow.kind):
            return degree
    return None


@terms
def no_vitals(fight: Fight, quantity: DamageDice) -> Iterator[Term]:
    blow = quantity.blow
    if _degree(blow, "impale") and blow.critical:
        yield Add(-1, "resists impales", blow.target)


@terms
def minimum(fight: Fight, quantity: DieFace) -> Iterator[Term]:
    if _degree(quantity.blow) == "minimum":
        yield AtMost(1, f"resists {quantity.blow.kind}", quantity.blow.target)


@terms
def half_or_none(fight: Fight, quantity: RawDamage) -> Iterator[Term]:
    if (degree := _degree(quantity.blow)) in _FACTORS:
        yield Times(_FACTORS[degree], f"resists {quantity.blow.kind}", quantity.blow.target)


@terms
def one_point(fight: Fight, quantity: Wound) -> Iterator[Term]:
    """The balls of a blast are one wound, so only the first counts."""
    blow = quantity.blow
    if _degree(blow) == "one point":
        yield AtMost(1 if blow.ball <= 1 else 0, f"resists {blow.kind}", blow.target)


@panel
def resistances(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if items := [f"{kind}: {degree}" for kind, degree in who.read(Keys).resists.items()]:
        yield Badges("Resists", items)
