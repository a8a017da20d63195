"""Healing with time: a point a day, or with a major wound, what each week's CON roll gives."""

from msgspec.structs import replace

from affray.api import Add, Base, Combatant, Fight, combine, parse, react
from affray_plugins.combat.api import Chance, ExtraDice, Rested, at_chance, lift, regain, roll_amount
from affray_plugins.seventh.characters import Status, figures_of
from affray_plugins.seventh.events import RecoveryRolled
from affray_plugins.seventh.injury import MAJOR_WOUND
from affray_plugins.seventh.rolls import Handicap, Level, roll_for, within_the_limit

_WEEK = 7


@react
def recover(fight: Fight, event: Rested) -> None:
    who, mended = event.who, False
    days = fight.slot(who, Status).rested + event.days
    while MAJOR_WOUND.name in fight.conditions(who):
        if mended or 2 * who.hp >= who.max_hp:
            lift(fight, who, MAJOR_WOUND.name)
        elif days < _WEEK:
            fight.keep(who, replace(fight.slot(who, Status), rested=days))
            return
        else:
            mended, days = _lie_up_for_a_week(fight, who, event.care), days - _WEEK
    fight.keep(who, replace(fight.slot(who, Status), rested=0))
    days = min(days, event.days)
    regain(fight, who, combine([Base(days, str(days))]))


def _lie_up_for_a_week(fight: Fight, who: Combatant, care: bool) -> bool:
    """Whether it went so well that the wound is over."""
    trial = Chance(who, "recovery", "CON", base=figures_of(fight, who).scores["CON"])
    attempt = at_chance(fight, trial, label="recovery", what="CON, to recover")
    dice = within_the_limit(fight.total(ExtraDice(who, "recovery", "CON"), Add(1 if care else 0, "care")))
    verdict = roll_for(fight, attempt, Handicap(dice))
    fight.emit(RecoveryRolled(who, verdict.roll, verdict.chance, verdict.hit, verdict.level))
    extreme = verdict.reaches(Level.EXTREME)
    if verdict.hit:
        regain(
            fight,
            who,
            roll_amount(fight, "heal", parse("2d3" if extreme else "1d3"), who, "a week's healing"),
        )
    return extreme
