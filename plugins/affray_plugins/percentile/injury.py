"""Shock, unconsciousness, dying, and first aid."""

from msgspec.structs import replace

from affray.api import Condition, Dice, Fight, RoundEnded, perform, react
from affray_plugins.combat.api import (
    INJURY,
    Chance,
    Character,
    FirstAid,
    HpChanged,
    ShockRolled,
    Wounded,
    afflict,
    at_chance,
    is_dead,
    kill,
    make_attempt,
    treat,
    try_first_aid,
)
from affray_plugins.percentile.characters import PERCENTILE, Options, Status

OUT_COLD = Condition("unconscious", PERCENTILE, INJURY)
DYING = Condition("dying", PERCENTILE, INJURY)
IN_SHOCK = Condition("unconscious", PERCENTILE, "shock")

FAINT_HP = 2
# The round of the fall, and the next.
_ROUNDS_TO_DIE = 2


@react
def judge_injury(fight: Fight, event: HpChanged) -> None:
    who, hp = event.who, event.who.hp
    if is_dead(who):
        return
    due = [DYING, OUT_COLD] if hp <= 0 else [OUT_COLD] if hp <= FAINT_HP else []
    if hp <= 0 and DYING not in who.conditions:
        fight.keep(who, replace(fight.slot(who, Status), dying=_ROUNDS_TO_DIE))
    if due or who.conditions:
        afflict(fight, who, due, (DYING, OUT_COLD))


@react
def judge_the_dying(fight: Fight, event: RoundEnded) -> None:
    for who in fight.combatants:
        if DYING in who.conditions:
            status = fight.slot(who, Status)
            fight.keep(who, replace(status, dying=status.dying - 1))
            if status.dying <= 1:
                kill(fight, who)


@react
def shock(fight: Fight, event: Wounded) -> None:
    who = event.target
    severe = 2 * event.amount >= event.before and who.hp > FAINT_HP
    if severe and fight.options(Options).shock and fight.conditions(who).isdisjoint(("unconscious", "dead")):
        trial = Chance(who, "save", "CON x 5", base=who.read(Character).con * 5)
        attempt = at_chance(fight, trial, label="shock", what="shock, to stay conscious")
        verdict = make_attempt(fight, attempt)
        fight.emit(ShockRolled(who, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
        if not verdict.hit:
            afflict(fight, who, [IN_SHOCK])


@perform
def first_aid(fight: Fight, command: FirstAid) -> None:
    if patient := try_first_aid(fight, command):
        treat(fight, command.who, patient, Dice(1, 3))
        if patient.hp > FAINT_HP:
            afflict(
                fight, patient, remove=[each for each in patient.conditions if each.name == "unconscious"]
            )
