"""What a load does to the chance, the range, armor and the wound."""

from collections.abc import Iterator

from affray.api import Add, Fight, Term, Times, terms
from affray_plugins.ammo.loads import Ammo, types_in
from affray_plugins.combat.api import (
    AttackChance,
    Blow,
    LayerSP,
    Penetration,
    Range,
    RawDamage,
    Wielded,
    shown_damage,
)


def _opens_on_bare_skin(ammo: Ammo, blow: Blow) -> bool:
    return ammo.bare_factor is not None and not any(layer.sp for layer in blow.layers)


@terms
def to_hit(fight: Fight, quantity: AttackChance) -> Iterator[Term]:
    for ammo in types_in(fight, quantity.weapon):
        if quantity.attack.spent or not ammo.automatic_only:
            yield Add(ammo.to_hit, ammo.name, quantity.who)


@terms
def carry(fight: Fight, quantity: Range) -> Iterator[Term]:
    for ammo in types_in(fight, quantity.weapon):
        yield Add(ammo.range_percent, ammo.name, quantity.who)


@terms
def damage(fight: Fight, quantity: RawDamage) -> Iterator[Term]:
    blow = quantity.blow
    for ammo in types_in(fight, blow.weapon):
        if ammo.bare_factor is not None and _opens_on_bare_skin(ammo, blow):
            yield Times(ammo.bare_factor, f"{ammo.name} on no armor", blow.who)
        else:
            yield Times(ammo.damage_factor, ammo.name, blow.who)


@shown_damage
def by_load(fight: Fight, wielded: Wielded) -> list[Term]:
    return [Times(ammo.damage_factor, ammo.name) for ammo in types_in(fight, wielded.weapon)]


@terms
def against_armor(fight: Fight, quantity: LayerSP) -> Iterator[Term]:
    for ammo in types_in(fight, quantity.blow.weapon):
        factor = ammo.hard_sp_factor if quantity.layer.hard else ammo.soft_sp_factor
        yield Times(factor, ammo.name, quantity.blow.who)


@terms
def in_the_wound(fight: Fight, quantity: Penetration) -> Iterator[Term]:
    blow = quantity.blow
    for ammo in types_in(fight, blow.weapon):
        if not _opens_on_bare_skin(ammo, blow):
            yield Times(ammo.penetrating_factor, ammo.name, blow.who)
