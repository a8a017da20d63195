"""Points that stop damage before armor does, and are then gone."""

from msgspec.structs import replace

from affray.api import Combatant, Event, Fight, OfTarget, Outfitted, Story, Total, befall, parse, react
from affray_plugins.combat.api import Blow, intercept, is_dead, roll_amount, with_dice
from affray_plugins.powers.amounts import Amount, Measured, amount_of
from affray_plugins.powers.sheet import Keys, Memory

WARD = "ward"


class Ward(Measured):
    sentence = ("add {ward} to the ward",)
    ward: Amount


class Warded(Event):
    type = "ward"
    target: OfTarget[Combatant]
    before: OfTarget[int]
    ward: OfTarget[int]
    rolled: OfTarget[Total | None]

    def story(self) -> Story:
        return ["{target} is warded", " ({rolled:terms})", ": {before} -> {ward}."]


class WardStruck(Event):
    type = "ward_check"
    style = "result"
    target: OfTarget[Combatant]
    stopped: OfTarget[int]
    before: OfTarget[int]
    ward: OfTarget[int]

    def story(self) -> Story:
        return ["The ward stops {stopped}: {before} -> {ward}."]


@befall
def strengthen(fight: Fight, outcome: Ward) -> None:
    who = outcome.target
    if not is_dead(who):
        rolled, before = amount_of(fight, outcome, outcome.ward, WARD, "the ward"), who.counters.get(WARD, 0)
        fight.set_counter(who, WARD, before + rolled.value)
        fight.emit(Warded(who, before, before + rolled.value, with_dice(rolled)))


@react
def raise_the_sheets_ward(fight: Fight, event: Outfitted) -> None:
    """On joining, and whenever the sheet gives another."""
    who = event.who
    written, memory = who.read(Keys).ward, fight.slot(who, Memory)
    if written != memory.ward:
        rolled, before = roll_amount(fight, WARD, parse(written or 0), None), who.counters.get(WARD, 0)
        fight.keep(who, replace(memory, ward=written))
        fight.set_counter(who, WARD, rolled.value)
        if with_dice(rolled):
            fight.emit(Warded(who, before, rolled.value, rolled))


@intercept
def stop(fight: Fight, blow: Blow) -> int | None:
    target = blow.target
    before = target.counters.get(WARD)
    if not (before and blow.armored and blow.raw) or blow.trial:
        return None
    stopped = min(before, blow.raw)
    fight.set_counter(target, WARD, before - stopped)
    fight.emit(WardStruck(target, stopped, before, before - stopped))
    return stopped
