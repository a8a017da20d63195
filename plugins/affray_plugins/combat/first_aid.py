"""First aid, for the base games that list this module among their parts. What it heals is theirs to say."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    Combatant,
    Command,
    Dice,
    Event,
    Fight,
    Offer,
    OfTarget,
    OfWho,
    Outfitted,
    Public,
    Roll,
    Story,
    Total,
    objections,
    offers,
    react,
)
from affray_plugins.combat.acts import spend_round
from affray_plugins.combat.attempts import at_chance, make_attempt
from affray_plugins.combat.events import Mended, Wounded, hp_change
from affray_plugins.combat.health import heal, is_dead
from affray_plugins.combat.quantities import Chance
from affray_plugins.combat.reach import touch
from affray_plugins.combat.sheet import Character

_WOUNDS_KEPT = 20


class OpenWound(Struct, frozen=True, omit_defaults=True):
    id: str
    amount: int
    location: str | None = None


class Patient(Struct, frozen=True, omit_defaults=True):
    """The slot of a game with first aid is a subclass of this."""

    untreated: tuple[OpenWound, ...] = ()


class FirstAid(Command):
    """Spend the round treating someone's latest untreated wound."""

    do = "first_aid"
    players = "on_turn"
    who: Combatant
    target: Combatant | None = None


class AidGiven(Event):
    type = "first_aid"
    who: Public[Combatant]
    target: Public[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: Public[bool]

    def story(self) -> Story:
        yield "{who} tries first aid" if self.who is self.target else "{who} gives {target} first aid"
        yield ": {roll} against {chance} ({chance:terms})"
        yield ". Success." if self.success else ". Failure."


class Healed(Event):
    type = "heal"
    style = "result"
    target: OfTarget[Combatant]
    roll: OfTarget[int | None]
    wound: OfTarget[int | None]
    amount: OfTarget[int]
    before: OfTarget[int]
    hp: OfTarget[int]
    dice: OfTarget[str | None] = None

    def story(self) -> Story:
        return ["{dice} = {roll}, on a wound of {wound}. ", hp_change(self.target)]


def try_first_aid(fight: Fight, command: FirstAid) -> Combatant | None:
    """Spend the round on it, and give the patient if it has worked."""
    who, patient = command.who, command.target or command.who
    touch(fight, who, patient)
    spend_round(fight, who, "first aid")
    attempt = at_chance(fight, Chance(who, "check", "First Aid"), what="First Aid")
    verdict = make_attempt(fight, attempt)
    fight.emit(AidGiven(who, patient, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
    return patient if verdict.hit and not is_dead(patient) else None


def treat(fight: Fight, who: Combatant, patient: Combatant, heals: Dice | int) -> bool:
    """Heal so much of the latest untreated wound, and no more than it cost. False if there is none."""
    record = _record(fight, patient)
    if not record.untreated:
        return False
    wound, rolled, dice = record.untreated[-1], None, None
    if isinstance(heals, Dice):
        dice = str(heals)
        heals = rolled = fight.roll("heal", heals, who, what="the hit points healed").value
    amount = min(heals, wound.amount, max(0, patient.max_hp - patient.hp))
    fight.keep(patient, replace(record, untreated=record.untreated[:-1]))
    fight.emit(Healed(patient, rolled, wound.amount, amount, patient.hp, patient.hp + amount, dice))
    heal(fight, patient, amount, wound.location, wound.id)
    return True


@react
def keep_wound(fight: Fight, event: Wounded) -> None:
    if event.amount:
        record = _record(fight, event.target)
        wounds = (*record.untreated, OpenWound(event.wound, event.amount, event.location))
        fight.keep(event.target, replace(record, untreated=wounds[-_WOUNDS_KEPT:]))


@react
def correct_wound(fight: Fight, event: Mended) -> None:
    if event.corrected:
        record = _record(fight, event.target)
        wounds = {each.id: each for each in record.untreated}
        wound = wounds.get(event.corrected, OpenWound(event.corrected, 0, event.location))
        wounds[wound.id] = replace(wound, amount=wound.amount - event.lowered)
        untreated = tuple(each for each in wounds.values() if each.amount > 0)
        fight.keep(event.target, replace(record, untreated=untreated))


@react
def take_over_wounds(fight: Fight, event: Outfitted) -> None:
    """Those that another game left untreated."""
    who = event.who
    for asleep in fight.slots_like(who, Patient, on=False):
        if asleep.untreated:
            fight.keep(who, replace(asleep, untreated=()))
            fight.keep(who, replace(_record(fight, who), untreated=asleep.untreated))


@objections
def past_help(intent: FirstAid) -> Iterator[str]:
    if intent.target and is_dead(intent.target):
        yield f"{intent.target} is dead"


@offers
def offer_first_aid(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if who.read(Character).body == "humanoid":
        yield Offer("First aid", {"do": FirstAid.do}, aimed=True, helps=True)


def _record(fight: Fight, who: Combatant) -> Patient:
    return fight.slots_like(who, Patient)[0]
