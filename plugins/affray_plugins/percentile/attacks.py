"""The attack roll, and impales."""

from collections.abc import Iterator

from affray.api import D100, Add, Fight, Term, terms
from affray_plugins.combat.api import AttackChance, DamageDice, Shot, Verdict, judge
from affray_plugins.percentile.characters import Options


@judge
def roll_to_hit(fight: Fight, shot: Shot) -> Verdict:
    attack = shot.attack
    who, weapon = attack.who, attack.weapon
    skill = weapon.skills[0] if weapon.skills else weapon.name
    chance = fight.total(
        AttackChance(who, "attack", skill, shot, None, weapon), Add(attack.modifier, "modifier")
    )
    roll = fight.roll("attack", D100, who, shot.at, what=str(attack), chance=chance)
    hit = roll.at_most(chance.value)
    # Of a burst, only the first hit can impale.
    may_impale = hit and weapon.impales and not (attack.hits and "automatic" in weapon.traits)
    impale = may_impale and fight.options(Options).impale and roll.at_most(max(1, chance.value // 5))
    return Verdict(roll, hit, impale, chance)


@terms
def impale(fight: Fight, quantity: DamageDice) -> Iterator[Term]:
    if quantity.blow.critical:
        yield Add(1, "impale")
