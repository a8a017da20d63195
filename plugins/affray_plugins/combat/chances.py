"""Where a d100's chance starts: the sheet's skill, or else what the base game gives anyone."""

from affray.api import Base, Combatant, Fight, Term, loose, per_sheet
from affray_plugins.combat.hooks import base_chances
from affray_plugins.combat.luck import luck_of
from affray_plugins.combat.quantities import Chance
from affray_plugins.combat.skills import bare_name, skills_of, under_each_name


def chance_in(fight: Fight, who: Combatant, skill: str) -> int | None:
    """Before anything is added to it. None for a skill that neither the sheet nor the game knows."""
    name, chances = loose(skill), _chances(fight, who)
    if name == "luck":
        return luck_of(fight, who)
    return chances.get(name, chances.get(bare_name(skill)))


def starting_chance(fight: Fight, quantity: Chance) -> Term:
    who, weapon = quantity.who, quantity.weapon
    if quantity.base is not None:
        return Base(quantity.base, quantity.skill, who)
    if weapon and weapon.chance is not None:
        return Base(weapon.chance, weapon.name, who)
    for skill in weapon.skills if weapon else (quantity.skill,):
        if (chance := chance_in(fight, who, skill)) is not None:
            return Base(chance, skill, who)
    return Base(weapon.base_chance or 0, weapon.name, who) if weapon else Base(0, quantity.skill, who)


@per_sheet
def _chances(fight: Fight, who: Combatant) -> dict[str, int]:
    """By `loose` name."""
    anyones = fight.one(base_chances, who) or {}
    return under_each_name(anyones) | skills_of(fight, who)
