"""Chances, and checks of a skill or a characteristic."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from affray.api import (
    KEEPER_ONLY,
    Add,
    AtLeast,
    AtMost,
    Base,
    Combatant,
    Command,
    Count,
    Fight,
    Invalid,
    Number,
    OfWho,
    Row,
    Secret,
    Table,
    Term,
    Times,
    Total,
    loose,
    per_sheet,
    perform,
    pick,
    terms,
)
from affray_plugins.combat.api import (
    Chance,
    Character,
    Checked,
    SkillName,
    Weapon,
    at_chance,
    each_once,
    make_attempt,
    names_for,
    skills_of,
    weapon_named,
    weapons_of,
)


class Skill(Row):
    base_chance: Count


SKILLS = Table(Path(__file__).with_name("skills.csv"), Skill, "skill")

_TIMES = 5
_NAMED_ROLLS = {"Idea": "INT", "Luck": "POW", "Know": "EDU"}


class Check(Command):
    """Roll a skill, a characteristic (x 5 unless `times` says), or a chance that the Keeper names."""

    do = "check"
    players = "any_time"
    who: list[Combatant]
    skill: SkillName | None = None
    chance: Annotated[Count | None, KEEPER_ONLY] = None
    times: Annotated[int, Meta(ge=1, le=10)] | None = None
    modifier: Annotated[Number, KEEPER_ONLY] = 0
    secret: Secret = False


class ChanceChecked(Checked):
    figures = ": {roll} against {chance} ({chance:terms})"
    chance: OfWho[Total]


@per_sheet
def _chances(fight: Fight, who: Combatant) -> dict[str, int]:
    """Every chance that a combatant has, by `loose` name."""
    sheet = who.read(Character)
    scores = sheet.characteristics
    scores |= {roll: scores[of] for roll, of in _NAMED_ROLLS.items()}
    chances = {loose(row.name): row.base_chance for row in fight.table(SKILLS)}
    chances |= {loose(name): score * _TIMES for name, score in scores.items()}
    return {**chances, "dodge": sheet.dex * 2, **skills_of(fight, who)}


def _chance_in(fight: Fight, who: Combatant, skill: str) -> int | None:
    chances = _chances(fight, who)
    if (exact := chances.get(loose(skill))) is not None:
        return exact
    return max((chances[name] for name in names_for(skill) if name in chances), default=None)


@terms
def skill_and_bounds(fight: Fight, quantity: Chance) -> Iterator[Term]:
    yield _starting_chance(fight, quantity)
    yield AtLeast(1, "always a chance")
    yield AtMost(99, "never certain")


def _starting_chance(fight: Fight, quantity: Chance) -> Term:
    who, weapon = quantity.who, quantity.weapon
    if quantity.base is not None:
        return Base(quantity.base, quantity.skill, who)
    if weapon and weapon.chance is not None:
        return Base(weapon.chance, weapon.name, who)
    for skill in weapon.skills if weapon else (quantity.skill,):
        if (chance := _chance_in(fight, who, skill)) is not None:
            return Base(chance, skill, who)
    return Base(weapon.base_chance or 0, weapon.name, who) if weapon else Base(0, quantity.skill, who)


@perform
def check(fight: Fight, command: Check) -> None:
    group, skill = each_once(command.who, "who"), command.skill or "chance"
    if command.skill is None and command.chance is None:
        raise Invalid("a check needs a `skill` or a `chance`")
    if command.chance is None:
        skill = _known_as(skill, _skill_names(fight, group))
    for who in group:
        base, times, weapon = command.chance, command.times or 1, None
        score = who.read(Character).characteristics.get(_NAMED_ROLLS.get(skill, skill))
        if base is None and score is not None and command.times:
            base, times = score * times, 1
        if base is None and _chance_in(fight, who, skill) is None:
            names = names_for(skill)
            weapon = next(
                (arm for name, arm in _weapon_skills(fight, who).items() if loose(name) in names), None
            )
        quantity = Chance(who, "check", skill, weapon=weapon, base=base)
        own = Add(command.modifier, "modifier"), Times(times, "times")
        attempt = at_chance(fight, quantity, *own, what=skill if command.skill else "")
        verdict = make_attempt(fight, attempt)
        fight.emit(ChanceChecked(who, skill, verdict.roll, verdict.hit, verdict.chance or attempt.chance))


def _known_as(skill: str, known: list[str]) -> str:
    """A skill may be asked for under a name that only answers for one that is known."""
    if loose(skill) not in map(loose, known) and not names_for(skill).isdisjoint(map(loose, known)):
        return skill
    return pick("skill", skill, known)


def _skill_names(fight: Fight, group: list[Combatant]) -> list[str]:
    sheets = [who.read(Character) for who in group]
    common = [*(row.name for row in fight.table(SKILLS)), "Dodge", *sheets[0].characteristics, *_NAMED_ROLLS]
    learnt = [name for sheet in sheets for name in sheet.skills]
    return [*common, *learnt, *(name for who in group for name in _weapon_skills(fight, who))]


def _weapon_skills(fight: Fight, who: Combatant) -> dict[str, Weapon]:
    """The skills that a combatant's weapons use, each with the first weapon and mode to use it."""
    found: dict[str, Weapon] = {}
    for arm in weapons_of(fight, who):
        for mode in arm.modes or (None,):
            wielded = weapon_named(fight, who, arm.name, mode) or arm
            found = dict.fromkeys(wielded.skills, wielded) | found
    return found
