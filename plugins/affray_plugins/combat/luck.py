"""Luck, which is counted where a rule that is on lists `LUCK`, and is otherwise the sheet's figure."""

from affray.api import Combatant, Counter, Fight, Outfitted, react
from affray_plugins.combat.characteristics import scores_of
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.skills import skills_of

LUCK = Counter("luck", "Luck")


def luck_of(fight: Fight, who: Combatant) -> int:
    return who.counters["luck"] if "luck" in who.counters else _on_the_sheet(fight, who)


@react
def start_luck(fight: Fight, event: Outfitted) -> None:
    """A new `luck` on the sheet sets it. With none, what has been spent stays spent as the figure moves."""
    who = event.who
    if "luck" not in who.counters and LUCK not in fight.rules.counters:
        return
    luck = _on_the_sheet(fight, who)
    before = Combatant(who.id, event.before or who.sheet)
    if "luck" in who.counters and before.read(Character).luck == who.read(Character).luck:
        luck += who.counters["luck"] - _on_the_sheet(fight, before)
    fight.set_counter(who, "luck", max(0, luck))


def _on_the_sheet(fight: Fight, who: Combatant) -> int:
    figures = who.read(Character).luck, skills_of(fight, who).get("luck"), scores_of(who, 7)["POW"]
    return next(each for each in figures if each is not None)
