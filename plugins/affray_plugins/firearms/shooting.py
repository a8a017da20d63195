"""Rates of fire, recoil, the off hand, mods, and the spread of shot."""

from collections.abc import Iterator
from fractions import Fraction

from affray.api import (
    Add,
    AtLeast,
    AtMost,
    Base,
    Combatant,
    Fight,
    Term,
    Times,
    combine,
    loose,
    objections,
    terms,
)
from affray_plugins.combat.api import (
    Act,
    Attack,
    AttackChance,
    Blow,
    Character,
    Hit,
    Range,
    RawDamage,
    Shot,
    Shots,
    Weapon,
    Wielded,
    acts_of,
    band_of,
    blows,
    is_range_secret,
    shown_damage,
)
from affray_plugins.firearms.guns import Options, gun_of

_UNAIMED = Fraction(1, 5)
_SHARE_OF_BALLS = (1, Fraction(1, 2), Fraction(1, 4))


def _volleys(fight: Fight, who: Combatant) -> list[Act]:
    acts = acts_of(fight, who)
    return [act for act in acts if act.kind == "firearms" and not act.own] if acts else []


def _left_of_magazine(fight: Fight, attack: Attack) -> int:
    fired = sum(act.shots for act in _volleys(fight, attack.who) if act.weapon == attack.weapon.name)
    return (attack.weapon.capacity or 0) - fired


@objections
def rate_of_fire(fight: Fight, intent: Attack) -> Iterator[str]:
    who, name = intent.who, intent.weapon.name
    if not (gun := gun_of(intent.weapon)) or not (volleys := _volleys(fight, who)):
        return
    if len({name, *(act.weapon for act in volleys)}) > 2:
        yield f"{who} has fired two guns this round, and cannot fire a third"
    targets = [act.target for act in volleys if act.weapon == name]
    if gun.action == "burst" and targets:
        yield f"{name} has fired its burst this round"
    if gun.action == "full_auto" and intent.target.id in targets:
        yield f"{name} has fired at {intent.target} this round; full auto takes one command for each target"
    elif gun.action == "full_auto" and _left_of_magazine(fight, intent) <= 0:
        yield f"{name} has fired a whole magazine this round"


@terms
def up_to_the_magazine(fight: Fight, quantity: Shots) -> Iterator[Term]:
    gun = gun_of(quantity.attack.weapon)
    if gun and gun.action == "full_auto" and (left := _left_of_magazine(fight, quantity.attack)) > 0:
        yield AtMost(left, "magazine")


@terms
def aim(fight: Fight, quantity: AttackChance) -> Iterator[Term]:
    attack = quantity.attack
    who, arm = attack.who, attack.weapon
    if not (gun := gun_of(arm)):
        return
    options, volleys = fight.options(Options), _volleys(fight, who)
    for mod in gun.mods:
        yield Add(mod.accuracy_points * options.point, mod.name, who)
    felt = attack.spent + 1 if options.recoil_on_first_shot else attack.spent
    if recoil := sum(act.recoil for act in volleys) + felt * arm.recoil:
        yield Add(recoil, "recoil", who)
    hands = who.read(Character).hands
    if len(hands) == 2 and loose(hands[1]) == loose(arm.name) != loose(hands[0]):
        yield Times(_UNAIMED, "off hand", who)
    elif volleys and volleys[0].weapon != arm.name:
        yield Times(_UNAIMED, "second gun", who)


@terms
def modded_range(fight: Fight, quantity: Range) -> Iterator[Term]:
    if gun := gun_of(quantity.weapon):
        for mod in gun.mods:
            yield Add(mod.range_percent, mod.name, quantity.who)


@terms
def modded_damage(fight: Fight, quantity: RawDamage) -> list[Term]:
    return _mod_factors(quantity.blow.weapon, quantity.blow.who)


@shown_damage
def by_mods(fight: Fight, wielded: Wielded) -> list[Term]:
    return _mod_factors(wielded.weapon, wielded.who)


def _mod_factors(arm: Weapon | None, who: Combatant | None) -> list[Term]:
    gun = gun_of(arm)
    return [Times(mod.damage_factor, mod.name, who) for mod in gun.mods] if gun else []


@blows
def blast(fight: Fight, shot: Shot) -> Hit | None:
    attack, arm = shot.attack, shot.attack.weapon
    if not arm.balls:
        return None
    band = band_of(fight, attack)
    rolled = fight.throw("balls", arm.balls, attack.who, shot.at)
    spread = Times(_SHARE_OF_BALLS[-1 if band is None else band], "range")
    count = combine([Base(rolled.value, f"{rolled.value}"), spread, AtLeast(1, "always one")])
    count.secret = is_range_secret(fight, attack)
    balls = range(1, count.value + 1)
    return Hit([Blow(attack.target, arm.damage, arm.kind, shot, arm.btm, ball) for ball in balls], count)
