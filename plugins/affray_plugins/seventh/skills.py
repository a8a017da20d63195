"""Base chances, the skill that each weapon uses, and the one unarmed attack."""

from pathlib import Path

from msgspec.structs import replace

from affray.api import Combatant, Count, Fight, Row, Table, loose
from affray_plugins.combat.api import (
    MELEE,
    NAMED_ROLLS,
    Melee,
    Weapon,
    WeaponEntry,
    Wielded,
    adapt,
    base_chances,
    chance_in,
    plain_hand_weapon,
    scores_of,
    skills_of,
    weapon,
)

BRAWL, UNARMED = "Brawl", "Unarmed"


class Skill(Row):
    base_chance: Count
    # A fighting or firearms skill, which cannot be pushed.
    fighting: bool = False
    # The rows of the weapon tables that use it, separated by `|`.
    weapons: str = ""


SKILLS = Table(Path(__file__).with_name("skills.csv"), Skill, "skill")
FISTS = Table(
    "fists",
    Melee,
    "unarmed attack",
    "weapon",
    rows=[{"name": UNARMED, "damage": "1d3", "btm": 5, "hands": 0}],
)


@base_chances
def anyones(fight: Fight, who: Combatant) -> dict[str, int]:
    scores = scores_of(who, 7)
    scores |= {roll: scores[of] for roll, of in NAMED_ROLLS.items()}
    skills = {row.name: row.base_chance for row in fight.table(SKILLS)}
    return {**skills, "Dodge": scores["DEX"] // 2, **scores}


@weapon
def fists(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    # A row that the fight has added under this name is the melee table's to make.
    return None if fight.table(MELEE).get(entry.row) else plain_hand_weapon(fight, entry, FISTS)


@adapt
def with_its_skill(fight: Fight, wielded: Wielded) -> Weapon | None:
    if not wielded.weapon.skills:
        return None
    skill = _skill_for(fight, wielded.who, wielded.weapon)
    return replace(wielded.weapon, skills=(skill,), base_chance=chance_in(fight, wielded.who, skill) or 0)


def _skill_for(fight: Fight, who: Combatant, arm: Weapon) -> str:
    if "skill" in arm.keys:
        return arm.skills[0]
    if learnt := next((name for name in arm.skills if loose(name) in skills_of(fight, who)), None):
        return learnt
    if "own" not in arm.traits:
        for row in fight.table(SKILLS):
            if loose(arm.skills[-1]) in map(loose, row.weapons.split("|")):
                return row.name
    return BRAWL if arm.use == "strike" else arm.skills[0]
