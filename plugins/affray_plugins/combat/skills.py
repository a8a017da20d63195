"""A sheet's skills, under each name that either edition has for them."""

import re
from collections.abc import Mapping, Set
from functools import lru_cache

from affray.api import Combatant, Fight, loose, per_sheet
from affray_plugins.combat.sheet import Character

# The names in a group answer for each other. Rifle and Shotgun share no group, and nor do Sneak and Hide.
_GROUPS = (
    ("Brawl", "Fighting", "Punch", "Fist/Punch"),
    ("Handgun", "Pistol"),
    ("Rifle/Shotgun", "Rifle"),
    ("Rifle/Shotgun", "Shotgun"),
    ("Stealth", "Sneak"),
    ("Stealth", "Hide"),
)
_SPECIALTY = re.compile(r"(?:fighting|firearms)\((.+)\)")


_OTHER_NAMES = {
    loose(name): {loose(each) for group in _GROUPS if name in group for each in group}
    for names in _GROUPS
    for name in names
}


@lru_cache(maxsize=1024)
def bare_name(skill: str) -> str:
    """In `loose` form. That of `Fighting (Sword)` is Sword."""
    specialty = _SPECIALTY.fullmatch(loose(skill))
    return specialty[1] if specialty else loose(skill)


def names_for(skill: str) -> Set[str]:
    """Every name that a skill answers to."""
    return _OTHER_NAMES.get(bare_name(skill)) or {bare_name(skill)}


def under_each_name(skills: Mapping[str, int]) -> dict[str, int]:
    """By `loose` name. The exact name wins, and otherwise the highest skill that answers to it."""
    exact = {loose(skill): chance for skill, chance in skills.items()}
    several = sorted((name for name in exact if name in _OTHER_NAMES or "(" in name), key=exact.__getitem__)
    return {name: exact[skill] for skill in several for name in names_for(skill)} | exact


@per_sheet
def skills_of(fight: Fight, who: Combatant) -> dict[str, int]:
    return under_each_name(who.read(Character).skills)
