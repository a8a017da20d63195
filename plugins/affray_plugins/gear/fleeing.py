"""Leaving the scene, and coming back."""

from collections.abc import Iterator

from affray.api import Combatant, Command, Event, Fight, Offer, Public, Story, objections, offers, perform
from affray_plugins.combat.api import HELD, Adjust, impose, spend_round

AWAY = "away"


class Flee(Command):
    """Spend the round getting away, out of the fight."""

    do = "flee"
    players = "on_turn"
    who: Combatant


class Fled(Event):
    type = "flee"
    who: Public[Combatant]

    def story(self) -> Story:
        return ["{who} flees."]


@objections
def held_fast(fight: Fight, intent: Flee) -> Iterator[str]:
    if HELD in fight.conditions(intent.who):
        yield f"{intent.who} is held, and must escape first"


@perform
def flee(fight: Fight, command: Flee) -> None:
    spend_round(fight, command.who, "fleeing")
    fight.emit(Fled(command.who))
    impose(fight, command.who, AWAY)


@offers
def offer_to_flee(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if AWAY in fight.conditions(who):
        yield Offer("Bring back", {"do": Adjust.do, "who": [who.id], "remove": [AWAY]}, place="dossier")
    elif not fight.is_down(who):
        yield Offer("Flee", {"do": Flee.do}, detail="Takes the round, and leaves the fight.", quiet=True)
