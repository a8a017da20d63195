"""A simulated combatant sprays when that is worth more than a weapon, but never at a sealed face."""

from collections.abc import Iterator

from affray.api import Add, Combatant, Fight, Plan, Term, parse, tactics, terms
from affray_plugins.combat.api import Worth, choose_foe, has_attacked, options_of
from affray_plugins.pepper_spray.spraying import Spray, cans_of, grade_of, is_proof

# About how often, in a hundred, a spray finds the face.
_CHANCE = 25


@terms
def subdual_damage(fight: Fight, quantity: Worth) -> Iterator[Term]:
    if quantity.weapon.use == "spray":
        yield Add(int(_CHANCE * parse(grade_of(fight, quantity.weapon).subdual).mean), "subdual")


@tactics
def spray_a_foe(fight: Fight, who: Combatant) -> Iterator[Plan]:
    if not cans_of(fight, who) or has_attacked(fight, who):
        return
    for option in options_of(fight, who):
        if option.weapon.use == "spray":
            foe = choose_foe(fight, who)
            if foe and not is_proof(fight, foe):
                yield Plan(option.worth, Spray(who, foe, option.weapon.name), ends_turn=True)
