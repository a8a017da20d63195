"""`check`, for the d100 games that list it, and what a check and a shock roll tell in any game."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from affray.api import (
    KEEPER_ONLY,
    Add,
    Combatant,
    Command,
    Count,
    Event,
    Fight,
    Invalid,
    Number,
    OfWho,
    Public,
    Roll,
    Secret,
    Story,
    Term,
    Times,
    Total,
    loose,
    pick,
)
from affray_plugins.combat.attempts import D100Attempt, at_chance
from affray_plugins.combat.chances import chance_in
from affray_plugins.combat.hooks import base_chances
from affray_plugins.combat.model import Weapon
from affray_plugins.combat.quantities import Chance
from affray_plugins.combat.sheet import Character, SkillName, each_once
from affray_plugins.combat.skills import bare_name, names_for
from affray_plugins.combat.weapons import weapon_named, weapons_of

# The rolls that are a characteristic's under another name.
NAMED_ROLLS = {"Idea": "INT", "Luck": "POW", "Know": "EDU"}


class Check(Command):
    """Roll a skill, a characteristic, or a chance that the Keeper names, perhaps `against` another."""

    do = "check"
    players = "any_time"
    who: list[Combatant]
    skill: SkillName | None = None
    chance: Annotated[Count | None, KEEPER_ONLY] = None
    times: Annotated[int, Meta(ge=1, le=10)] | None = None
    modifier: Annotated[Number, KEEPER_ONLY] = 0
    secret: Secret = False
    against: Annotated[Combatant | Count | None, KEEPER_ONLY] = None
    their: Annotated[SkillName | None, KEEPER_ONLY] = None


class Checked(Event):
    """A base game adds the figures that the roll was held against, and the `figures` that word them."""

    type = "check"
    figures: ClassVar[str | tuple[str, ...]] = ""
    who: Public[Combatant]
    skill: OfWho[str]
    # None where the result is certain.
    roll: OfWho[Roll | None]
    success: Public[bool]

    def story(self) -> Story:
        yield ("{who} rolls {skill}", "{who} makes a check")
        yield self.figures
        yield ". Success." if self.success else ". Failure."


class CheckEnded(Event):
    """All that the table is told of a check whose figures are the Keeper's."""

    type = Checked.type
    who: Public[Combatant]
    success: Public[bool]

    def story(self) -> Story:
        return ["{who} makes a check. " + ("Success." if self.success else "Failure.")]


class ShockRolled(Event):
    type = "shock"
    style = "result"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: OfWho[bool]

    def story(self) -> Story:
        return [
            "Shock: {roll} against {chance} ({chance:terms}), " + ("stays up." if self.success else "failed.")
        ]


def attempts_of(fight: Fight, command: Check) -> Iterator[D100Attempt]:
    """The attempt of each who checks."""
    group = each_once(command.who, "who")
    if command.skill is None and command.chance is None:
        raise Invalid("a check needs a `skill` or a `chance`")
    if command.their:
        raise Invalid("`their` is an opponent's score, so name the opponent in `against`")
    if command.chance is None and command.skill:
        command = replace(command, skill=skill_known_as(fight, group, command.skill))
    for who in group:
        yield attempt_at(fight, who, command)


def attempt_at(fight: Fight, who: Combatant, command: Check, *terms: Term) -> D100Attempt:
    """`times` multiplies a characteristic on the classic scale."""
    skill, base, times, weapon = command.skill or "chance", command.chance, command.times or 1, None
    score = who.read(Character).characteristics.get(NAMED_ROLLS.get(skill, skill))
    if base is None and score is not None and command.times:
        base, times = score * times, 1
    if base is None and chance_in(fight, who, skill) is None:
        names = names_for(skill)
        weapon = next((arm for name, arm in weapon_skills(fight, who).items() if loose(name) in names), None)
    quantity = Chance(who, "check", skill, weapon=weapon, base=base)
    own = Add(command.modifier, "modifier"), Times(times, "times"), *terms
    return at_chance(fight, quantity, *own, what=command.skill or "")


def weapon_skills(fight: Fight, who: Combatant) -> dict[str, Weapon]:
    """The skills that a combatant's weapons use, each with the first weapon and mode to use it."""
    found: dict[str, Weapon] = {}
    for arm in weapons_of(fight, who):
        for mode in arm.modes or (None,):
            wielded = weapon_named(fight, who, arm.name, mode) or arm
            found = dict.fromkeys(wielded.skills, wielded) | found
    return found


def skill_known_as(fight: Fight, group: list[Combatant], skill: str) -> str:
    """A skill may be asked for under a name that only answers for one that is known."""
    known = _skill_names(fight, group)
    if loose(skill) not in map(loose, known) and any(bare_name(skill) in names_for(each) for each in known):
        return skill
    return pick("skill", skill, known)


def _skill_names(fight: Fight, group: list[Combatant]) -> list[str]:
    learnt = [name for who in group for name in who.read(Character).skills]
    armed = [name for who in group for name in weapon_skills(fight, who)]
    return [*(fight.one(base_chances, group[0]) or ()), "Luck", *learnt, *armed]
