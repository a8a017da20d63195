"""Throwing a hand weapon."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from affray.api import Combatant, Fight, Offer, offers, react
from affray_plugins.combat.api import (
    AttackEnded,
    Character,
    Weapon,
    Wielded,
    as_missile,
    offer_attack,
    weapon_named,
)
from affray_plugins.gear.moving import let_fall
from affray_plugins.gear.parcels import movable

_LET_GO = "let_go"


class Keys(Struct, frozen=True):
    thrown: bool = False


@as_missile
def throw(fight: Fight, wielded: Wielded) -> Weapon | None:
    who, arm = wielded.who, wielded.weapon
    if not ("one_handed" in arm.traits or arm.keys.get("thrown")):
        return None
    modes = (weapon_named(fight, who, arm.name, mode) for mode in arm.modes)
    return Weapon(
        name=arm.name,
        use="fire",
        kind="missiles",
        skills=("Throw",),
        damage=replace(arm.damage, bonus_share=min(arm.damage.bonus_share, Fraction(1, 2))),
        btm=arm.btm,
        impales=any(each and each.impales for each in (arm, *modes)),
        range=max(1, who.read(Character).strength),
        per_round=1,
        traits=frozenset({"thrown", _LET_GO, *arm.traits & {"harmless"}}),
        keys=arm.keys,
    )


@react
def let_go(fight: Fight, event: AttackEnded) -> None:
    arm = event.attack.weapon
    if arm.use == "fire" and (_LET_GO in arm.traits or arm.keys.get("thrown")):
        let_fall(fight, event.attack.who, arm.name)


@offers
def offer_to_throw(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for arm in movable(fight, who):
        if arm.use == "strike" and (missile := throw(fight, Wielded(who, arm))):
            yield replace(
                offer_attack(fight, who, missile),
                label=f"Throw {arm.name}",
                rank=None,
                quiet=not arm.keys.get("thrown"),
            )
