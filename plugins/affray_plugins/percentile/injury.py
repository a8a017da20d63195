"""Shock, unconsciousness, dying, first aid, and healing."""

from msgspec.structs import replace

from affray.api import (
    Battle,
    Combatant,
    Condition,
    Dice,
    Fight,
    Plan,
    RoundEnded,
    parse,
    perform,
    react,
    tactics,
)
from affray_plugins.combat.api import (
    INJURY,
    Chance,
    Character,
    FirstAid,
    HpChanged,
    Rested,
    ShockRolled,
    Wounded,
    afflict,
    at_chance,
    feels_pain,
    is_dead,
    kill,
    make_attempt,
    regain,
    roll_amount,
    tend_the_dying,
    treat,
    try_first_aid,
)
from affray_plugins.percentile.characters import PERCENTILE, Options, Status

OUT_COLD = Condition("unconscious", PERCENTILE, INJURY)
DYING = Condition("dying", PERCENTILE, INJURY)
IN_SHOCK = Condition("unconscious", PERCENTILE, "shock")

FAINT_HP = 2
_AID = Dice(1, 3)
# The round of the fall, and the next.
_ROUNDS_TO_DIE = 2


@react
def judge_injury(fight: Fight, event: HpChanged) -> None:
    who, hp = event.who, event.who.hp
    if is_dead(who):
        return
    due = []
    if hp <= FAINT_HP and feels_pain(fight, who):
        due = [DYING, OUT_COLD] if hp <= 0 else [OUT_COLD]
    if DYING in due and DYING not in who.conditions:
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
    severe = 2 * event.amount >= event.before and who.hp > FAINT_HP and feels_pain(fight, who)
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
        treat(fight, command.who, patient, _AID)
        if patient.hp > FAINT_HP:
            afflict(
                fight, patient, remove=[each for each in patient.conditions if each.name == "unconscious"]
            )


@tactics
def tend(fight: Battle, who: Combatant) -> list[Plan]:
    return tend_the_dying(fight, who, _can_be_saved)


def _can_be_saved(fight: Battle, who: Combatant) -> bool:
    return DYING in who.conditions and who.hp + _AID.sides > 0 and bool(fight.slot(who, Status).untreated)


@react
def recover(fight: Fight, event: Rested) -> None:
    who, dice = event.who, parse("2d3" if event.care else "1d3")
    weeks, days = divmod(fight.slot(who, Status).rested + event.days, 7)
    for _ in range(weeks):
        if who.hp < who.max_hp:
            regain(fight, who, roll_amount(fight, "heal", dice, who, "a week's healing"))
    fight.keep(who, replace(fight.slot(who, Status), rested=days if who.hp < who.max_hp else 0))
