"""Free rolls and notes."""

from affray.declarations.commands import Command, Secret
from affray.declarations.events import Event, Public, Story
from affray.dice.notation import parse
from affray.dice.rolls import Rolled
from affray.model.fields import DiceText, Text
from affray.model.state import Combatant
from affray.resolve.fight import Fight
from affray.resolve.hooks import perform


class FreeRoll(Command):
    """Roll any dice."""

    do = "roll"
    players = "any_time"
    expression: DiceText
    who: Combatant | None = None
    secret: Secret = False


class Note(Command):
    """Write a line into the story."""

    do = "note"
    text: Text
    secret: Secret = False


class DiceRolled(Event):
    type = "roll"
    who: Public[Combatant | None]
    total: Public[Rolled]

    def story(self) -> Story:
        return ["{who} rolls {total}." if self.who else "The Keeper rolls {total}."]


class Noted(Event):
    type = "note"
    text: Public[str]

    def story(self) -> Story:
        return ["{text}"]


@perform
def roll(fight: Fight, command: FreeRoll) -> None:
    fight.emit(DiceRolled(command.who, fight.throw("roll", parse(command.expression), command.who)))


@perform
def note(fight: Fight, command: Note) -> None:
    fight.emit(Noted(command.text))
