"""A check at a difficulty, and pushing one that has failed."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from affray.api import (
    KEEPER_ONLY,
    Add,
    Combatant,
    Fight,
    Offer,
    at_one_tap,
    loose,
    objections,
    offers,
    perform,
)
from affray_plugins.combat.api import (
    Character,
    Check,
    ExtraDice,
    attempts_of,
    check_against,
    each_once,
    names_for,
    weapon_skills,
)
from affray_plugins.seventh.characters import Failure, Status
from affray_plugins.seventh.events import GradedCheck, grading
from affray_plugins.seventh.rolls import DiceKeys, Handicap, Level, roll_for, within_the_limit
from affray_plugins.seventh.skills import SKILLS

Difficulty = Literal["regular", "hard", "extreme", "critical"]

_NEVER_PUSHED = frozenset({"dodge", "luck", "sanity", "san"})
_SPECIALTIES = ("fighting", "firearms")


class Keys(DiceKeys, frozen=True):
    difficulty: Annotated[Difficulty, at_one_tap({each.word: each.word for each in Level}), KEEPER_ONLY] = (
        "regular"
    )
    push: bool = False


@objections
def nothing_to_push(fight: Fight, intent: Check) -> Iterator[str]:
    if not fight.extra(Keys).push:
        return
    for who in intent.who:
        failure, skill = fight.slot(who, Status).failure, intent.skill
        if skill and not _can_be_pushed(fight, who, skill):
            yield f"{skill} cannot be pushed: no fighting or firearms skill can, nor Dodge, Luck or Sanity"
        elif not failure:
            yield f"{who} has nothing to push: that is for a last roll that was a failed check, and only once"
        elif skill and loose(failure.skill) not in names_for(skill):
            yield f"{who} can push only {failure.skill}, which was their last roll"


@perform
def check(fight: Fight, command: Check) -> None:
    keys = fight.extra(Keys)
    if command.against is not None:
        check_against(fight, command)
    elif not keys.push:
        _roll(fight, command, keys)
    else:
        _push(fight, command, keys)


def _push(fight: Fight, command: Check, keys: Keys) -> None:
    for who in each_once(command.who, "who"):
        # It is the same roll again, but for whatever this step says.
        was = fight.slot(who, Status).failure or Failure(command.skill or "")
        said = {name: fight.keys.get(name, getattr(was, name)) for name in Failure.__struct_fields__}
        again = replace(keys, difficulty=said.pop("difficulty"), bonus_dice=said.pop("bonus_dice"))
        _roll(fight, replace(command, who=[who], **said | {"skill": said["skill"] or None}), again)


def _roll(fight: Fight, command: Check, keys: Keys) -> None:
    earlier_dice = Add(0 if "bonus_dice" in fight.keys else keys.bonus_dice, "the Keeper")
    for attempt in attempts_of(fight, command):
        who, skill, attempt.last_try = attempt.who, attempt.skill, keys.push
        dice = within_the_limit(fight.total(ExtraDice(who, "check", skill), earlier_dice))
        verdict = roll_for(fight, attempt, Handicap(dice, Level[keys.difficulty.upper()]))
        figures = verdict.chance, *grading(fight, GradedCheck, verdict)
        fight.emit(GradedCheck(who, skill, verdict.roll, verdict.hit, *figures, keys.push))
        may_push = command.skill and not (verdict.hit or keys.push or fight.secret)
        if may_push and verdict.level == "failure" and _can_be_pushed(fight, who, skill):
            said = command.chance, command.times, command.modifier, keys.difficulty, keys.bonus_dice
            fight.keep(who, replace(fight.slot(who, Status), failure=Failure(skill, *said)))


def _can_be_pushed(fight: Fight, who: Combatant, skill: str) -> bool:
    barred = [row.name for row in fight.table(SKILLS) if row.fighting]
    barred += [name for name in (skill, *who.read(Character).skills) if loose(name).startswith(_SPECIALTIES)]
    barred += [name for name in weapon_skills(fight, who) if loose(name) != "throw"]
    barred += [row.name for row in fight.rules.rows("weapon")]
    return names_for(skill).isdisjoint(
        {*_NEVER_PUSHED, *(each for name in barred for each in names_for(name))}
    )


@offers
def offer_to_push(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if failure := fight.slot(who, Status).failure:
        step = {"do": Check.do, "skill": failure.skill, "push": True}
        yield Offer(f"Push {failure.skill}", step, detail="Try once more. If it fails again, it goes badly.")
