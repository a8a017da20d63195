"""Shock, unconsciousness, dying, and first aid."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import (
    Combatant,
    Command,
    Condition,
    Dice,
    Event,
    Fight,
    Offer,
    OfTarget,
    RoundEnded,
    Story,
    objections,
    offers,
    perform,
    react,
)
from affray_plugins.combat.api import (
    INJURY,
    AidGiven,
    Chance,
    Character,
    HpChanged,
    Mended,
    ShockRolled,
    Wounded,
    afflict,
    at_chance,
    heal,
    hp_change,
    is_dead,
    kill,
    make_attempt,
    spend_round,
)
from affray_plugins.percentile.characters import PERCENTILE, OpenWound, Options, Status

OUT_COLD = Condition("unconscious", PERCENTILE, INJURY)
DYING = Condition("dying", PERCENTILE, INJURY)
IN_SHOCK = Condition("unconscious", PERCENTILE, "shock")

FAINT_HP = 2
# The round of the fall, and the next.
_ROUNDS_TO_DIE = 2
_WOUNDS_KEPT = 20


class FirstAid(Command):
    """Spend the round treating someone's latest untreated wound."""

    do = "first_aid"
    players = "on_turn"
    who: Combatant
    target: Combatant | None = None


class Healed(Event):
    type = "heal"
    style = "result"
    target: OfTarget[Combatant]
    roll: OfTarget[int]
    wound: OfTarget[int]
    amount: OfTarget[int]
    before: OfTarget[int]
    hp: OfTarget[int]

    def story(self) -> Story:
        return ["1d3 = {roll}, on a wound of {wound}. ", hp_change(self.target)]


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
def keep_wound(fight: Fight, event: Wounded) -> None:
    if event.amount:
        status = fight.slot(event.target, Status)
        wounds = (*status.untreated, OpenWound(event.wound, event.amount, event.location))
        fight.keep(event.target, replace(status, untreated=wounds[-_WOUNDS_KEPT:]))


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


@react
def correct_wound(fight: Fight, event: Mended) -> None:
    if event.corrected:
        status = fight.slot(event.target, Status)
        wounds = {each.id: each for each in status.untreated}
        wound = wounds.get(event.corrected, OpenWound(event.corrected, 0, event.location))
        wounds[wound.id] = replace(wound, amount=wound.amount - event.lowered)
        untreated = tuple(each for each in wounds.values() if each.amount > 0)
        fight.keep(event.target, replace(status, untreated=untreated))


@objections
def past_help(intent: FirstAid) -> Iterator[str]:
    if intent.target and is_dead(intent.target):
        yield f"{intent.target} is dead"


@perform
def first_aid(fight: Fight, command: FirstAid) -> None:
    who, patient = command.who, command.target or command.who
    spend_round(fight, who, "first aid")
    attempt = at_chance(fight, Chance(who, "check", "First Aid"), what="First Aid")
    verdict = make_attempt(fight, attempt)
    fight.emit(AidGiven(who, patient, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
    if not verdict.hit or is_dead(patient):
        return
    status = fight.slot(patient, Status)
    if status.untreated:
        wound = status.untreated[-1]
        rolled = fight.roll("heal", Dice(1, 3), who, what="the hit points healed").value
        amount = min(rolled, wound.amount, max(0, patient.max_hp - patient.hp))
        fight.keep(patient, replace(status, untreated=status.untreated[:-1]))
        fight.emit(Healed(patient, rolled, wound.amount, amount, patient.hp, patient.hp + amount))
        heal(fight, patient, amount, wound.location, wound.id)
    if patient.hp > FAINT_HP:
        afflict(fight, patient, remove=[each for each in patient.conditions if each.name == "unconscious"])


@offers
def offer_first_aid(fight: Fight, who: Combatant) -> Iterator[Offer]:
    yield Offer("First aid", {"do": FirstAid.do}, aimed=True, helps=True)
