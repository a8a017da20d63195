"""Once a fight, an investigator may roll a failure again."""

from msgspec import Struct

from affray.api import Choice, Combatant, Event, OfWho, Public, Question, Roll, Rule
from affray_plugins.combat.api import Attempt, graded, revise


class Spent(Struct, frozen=True):
    spent: bool = False


class Rerolled(Event):
    type = "reroll"
    who: Public[Combatant]
    roll: OfWho[Roll]

    def story(self):
        return ["{who} takes a second chance", ", in place of {roll}", "."]


RULE = Rule(name="second_chance", summary="One reroll a fight.", slot=Spent, public=True)


@revise
def roll_again(fight, attempt: Attempt):
    who, choices = attempt.who, (Choice("yes", "Roll again"), Choice("no", "Let it stand"))
    if attempt.verdict.hit or not who.is_open or fight.slot(who, Spent).spent:
        return None
    if (
        fight.ask(Question("reroll", f"{who} has failed. Roll again?", who.id, choices, default="yes"))
        == "no"
    ):
        return None
    fight.keep(who, Spent(True))
    fight.emit(Rerolled(who, attempt.verdict.roll))
    return graded(fight, attempt)
