"""What is in the hands, and getting up."""

from collections.abc import Iterator

from affray.api import (
    Combatant,
    Command,
    Event,
    Fight,
    Offer,
    OfTarget,
    OfWho,
    Public,
    Story,
    edit_sheet,
    objections,
    offers,
    perform,
)
from affray_plugins.combat.acts import why_unable
from affray_plugins.combat.conditions import lift
from affray_plugins.combat.sheet import Character, Hands
from affray_plugins.combat.weapons import in_hands


class Ready(Command):
    """Take weapons in hand, take cover, or stand up. It costs no action."""

    do = "ready"
    players = "any_time"
    who: Combatant
    hands: Hands | None = None
    stand: bool = False


class Readied(Event):
    type = "ready"
    who: Public[Combatant]
    hands: OfWho[list[str] | None]

    def story(self) -> Story:
        return [("{who} has {hands} in hand.", "{who} gets ready.") if self.hands else "{who} gets ready."]


class Disarmed(Event):
    type = "disarm"
    style = "result"
    target: Public[Combatant]
    weapon: OfTarget[str | None]

    def story(self) -> Story:
        return [("{target} drops {weapon}.", "{target} is disarmed.")]


def disarm(fight: Fight, who: Combatant) -> None:
    """Empty the main hand."""
    hands = who.read(Character).hands
    fight.emit(Disarmed(who, hands[0] if hands else None))
    edit_sheet(fight, who, {"hands": [held for held in hands[1:] if held != hands[0]]})


@objections
def helpless_to_ready(fight: Fight, intent: Ready) -> list[str]:
    return why_unable(fight, intent.who)


@perform
def ready(fight: Fight, command: Ready) -> None:
    if command.hands is not None:
        edit_sheet(fight, command.who, {"hands": command.hands})
    held = None if command.hands is None else [arm.name for arm in in_hands(fight, command.who) if arm]
    fight.emit(Readied(command.who, held))
    if command.stand:
        lift(fight, command.who, "prone")


@offers
def stand_up(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if "prone" in fight.conditions(who) and fight.can_act(who):
        yield Offer("Stand up", {"do": "ready", "stand": True})
