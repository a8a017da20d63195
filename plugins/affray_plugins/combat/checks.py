"""What a check, a shock roll and first aid tell, in whichever base game has them."""

from typing import ClassVar

from affray.api import Combatant, Event, OfWho, Public, Roll, Story, Total


class Checked(Event):
    """A base game adds the figures that the roll was held against, and the `figures` that word them."""

    type = "check"
    figures: ClassVar[str] = ""
    who: Public[Combatant]
    skill: OfWho[str]
    roll: OfWho[Roll]
    success: Public[bool]

    def story(self) -> Story:
        yield ("{who} rolls {skill}", "{who} makes a check")
        yield self.figures
        yield ". Success." if self.success else ". Failure."


class ShockRolled(Event):
    type = "shock"
    style = "result"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: OfWho[bool]

    def story(self) -> Story:
        return [
            "Shock: {roll} against {chance} ({chance:terms}), " + ("stays up." if self.success else "failed.")
        ]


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
