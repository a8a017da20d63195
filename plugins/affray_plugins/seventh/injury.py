"""Major wounds, dying, and what first aid does."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    Battle,
    Combatant,
    Condition,
    ConditionsChanged,
    Fight,
    Plan,
    RoundEnded,
    perform,
    react,
    tactics,
)
from affray_plugins.combat.api import (
    INJURY,
    Chance,
    FirstAid,
    Healed,
    HpChanged,
    Recounted,
    ShockRolled,
    Wounded,
    afflict,
    at_chance,
    feels_pain,
    heal,
    is_dead,
    kill,
    let_go,
    tend_the_dying,
    treat,
    try_first_aid,
)
from affray_plugins.seventh.characters import SEVENTH, Status, figures_of
from affray_plugins.seventh.events import DyingRolled
from affray_plugins.seventh.rolls import Graded, roll_for

# It belongs to `combat`, so that it outlasts a change of game.
PRONE = Condition("prone", "combat")
MAJOR_WOUND = Condition("major wound", SEVENTH)
OUT_COLD = Condition("unconscious", SEVENTH, INJURY)
DYING = Condition("dying", SEVENTH, INJURY)
# It outlasts the hit points' return, until first aid or the Keeper ends it.
IN_SHOCK = Condition("unconscious", SEVENTH, "shock")


class Options(Struct, frozen=True):
    death: Annotated[
        Literal["maximum", "over_maximum"],
        Meta(description="How many hit points one wound must cost to kill."),
    ] = "maximum"


@react
def judge_injury(fight: Fight, event: HpChanged) -> None:
    who = event.who
    if is_dead(who) or not (who.hp <= 0 or who.conditions):
        return
    due = []
    if who.hp <= 0 and feels_pain(fight, who):
        due = [DYING, OUT_COLD] if MAJOR_WOUND.name in fight.conditions(who) else [OUT_COLD]
    if DYING in due and (event.new_game or DYING not in who.conditions):
        fight.keep(who, replace(fight.slot(who, Status), newly_dying=True))
    afflict(fight, who, due, (DYING, OUT_COLD))


@react
def judge_again(fight: Fight, event: ConditionsChanged) -> None:
    if MAJOR_WOUND.name in (*event.gained, *event.lost):
        judge_injury(fight, HpChanged(event.target))


@react
def take_wound(fight: Fight, event: Wounded) -> None:
    who = event.target
    if is_dead(who) or 2 * event.amount < who.max_hp or not feels_pain(fight, who):
        return
    if _kills(fight, who, event.amount):
        kill(fight, who)
        return
    afflict(fight, who, [MAJOR_WOUND, PRONE])
    let_go(fight, who)
    if "unconscious" not in fight.conditions(who):
        verdict = _roll_con(fight, who, "shock", "CON, to stay conscious")
        fight.emit(ShockRolled(who, verdict.roll, verdict.chance, verdict.hit))
        if not verdict.hit:
            afflict(fight, who, [IN_SHOCK])


@react
def judge_corrected_wound(fight: Fight, event: Recounted) -> None:
    who = event.target
    if not feels_pain(fight, who):
        return
    if not is_dead(who) and _kills(fight, who, event.amount) and not _kills(fight, who, event.was):
        kill(fight, who)
    elif 2 * event.amount >= who.max_hp:
        afflict(fight, who, [MAJOR_WOUND])


@react
def judge_the_dying(fight: Fight, event: RoundEnded) -> None:
    for who in fight.combatants:
        if DYING not in who.conditions:
            continue
        if (status := fight.slot(who, Status)).newly_dying:
            fight.keep(who, replace(status, newly_dying=False))
            continue
        verdict = _roll_con(fight, who, "dying", "CON, to stay alive")
        fight.emit(DyingRolled(who, verdict.roll, verdict.chance, verdict.hit))
        if not verdict.hit:
            kill(fight, who)


@perform
def first_aid(fight: Fight, command: FirstAid) -> None:
    if not (patient := try_first_aid(fight, command)):
        return
    dying = DYING in patient.conditions
    if dying:
        afflict(fight, patient, [IN_SHOCK])
    treated = treat(fight, command.who, patient, 1)
    if dying and not treated:
        fight.emit(Healed(patient, None, None, 1, patient.hp, 1))
        heal(fight, patient, 1)
    elif not dying and patient.hp > 0:
        afflict(fight, patient, remove=[each for each in patient.conditions if each.name == "unconscious"])


@tactics
def tend(fight: Battle, who: Combatant) -> list[Plan]:
    return tend_the_dying(fight, who, lambda _, patient: DYING in patient.conditions)


def _kills(fight: Fight, who: Combatant, wound: int) -> bool:
    return wound > who.max_hp if fight.options(Options).death == "over_maximum" else wound >= who.max_hp


def _roll_con(fight: Fight, who: Combatant, label: str, what: str) -> Graded:
    trial = Chance(who, "save", "CON", base=figures_of(fight, who).scores["CON"])
    return roll_for(fight, at_chance(fight, trial, label=label, what=what))
