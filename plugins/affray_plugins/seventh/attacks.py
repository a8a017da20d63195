"""The attack roll, and extreme damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import Add, Fight, Term, terms
from affray_plugins.combat.api import (
    Attack,
    AttackChance,
    D100Attempt,
    DamageDice,
    Escape,
    FullDice,
    Shot,
    Verdict,
    at_chance,
    judge,
    roll_shot,
    settle,
)
from affray_plugins.seventh.events import GradedShot, GradedStrike, grading
from affray_plugins.seventh.rolls import Graded, Handicap, Level, roll_for
from affray_plugins.seventh.skills import BRAWL

AIMS = ("hold", "knockdown", "disarm")


def attempt_of(fight: Fight, shot: Shot) -> D100Attempt:
    """An attack's attempt. A maneuver rolls Brawl, whatever is in hand."""
    attack, arm = shot.attack, shot.attack.weapon
    if is_maneuver(attack):
        trial = AttackChance(attack.who, "attack", BRAWL, shot)
        what = f"the {attack.aim} against {attack.target}"
    else:
        trial = AttackChance(attack.who, "attack", arm.skills[0] if arm.skills else arm.name, shot, None, arm)
        what = attack.in_words(fight)
    return at_chance(fight, trial, Add(attack.modifier, "modifier"), label="attack", what=what)


def is_maneuver(attack: Attack) -> bool:
    return attack.aim in (*AIMS, Escape.do)


def roll_attack(
    fight: Fight, attack: Attack, handicap: Handicap | None = None, volley: int = 0
) -> tuple[Shot, Graded]:
    """Make the attack's next roll, and tell of it."""
    attack.details = handicap
    shot = roll_shot(fight, attack, volley or 1)
    verdict = shot.verdict
    assert isinstance(verdict, Graded)
    told = attack.who, attack.target, attack.weapon.name, verdict.roll, verdict.chance, None, None, shot
    if attack.weapon.use == "fire":
        fight.emit(GradedShot(*told, *grading(fight, GradedShot, verdict), volley if volley > 1 else None))
    else:
        fight.emit(GradedStrike(*told, *grading(fight, GradedStrike, verdict), attack.aim or None))
    return shot, verdict


@judge
def roll_to_hit(fight: Fight, shot: Shot) -> Verdict:
    return roll_for(fight, attempt_of(fight, shot), shot.attack.details)


def is_extreme(verdict: Graded) -> bool:
    """Whether a roll does extreme damage, which is not for one that had to be extreme to hit at all."""
    return verdict.reaches(Level.EXTREME if verdict.handicap.difficulty < Level.EXTREME else Level.CRITICAL)


def land_one(fight: Fight, shot: Shot, verdict: Graded, extreme: bool) -> None:
    """One blow or bullet of a roll that has hit."""
    arm = shot.attack.weapon
    if extreme and not is_maneuver(shot.attack):
        impales = arm.impales and "shot" not in arm.traits
        verdict = replace(verdict, full=True, critical=impales, degree="impale" if impales else "")
    settle(fight, replace(shot, verdict=verdict))


@terms
def extreme_damage(fight: Fight, quantity: DamageDice | FullDice) -> Iterator[Term]:
    blow = quantity.blow
    verdict = blow.shot and blow.shot.verdict
    if isinstance(verdict, Graded) and verdict.full and blow.ball <= 1:
        if isinstance(quantity, FullDice):
            yield Add(1, "extreme damage")
        elif verdict.critical:
            yield Add(1, "impale")
