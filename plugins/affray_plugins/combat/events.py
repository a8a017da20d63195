"""What an attack tells, from the roll to the hit points."""

from typing import ClassVar

from msgspec.structs import replace

from affray.api import (
    Aside,
    Combatant,
    Event,
    OfBoth,
    OfTarget,
    OfWho,
    Public,
    Roll,
    Rolled,
    Signal,
    Story,
    Style,
    Total,
)
from affray_plugins.combat.model import Attack, Blow, Shot


class AttackRolled(Event):
    who: Public[Combatant]
    target: Public[Combatant]
    weapon: OfWho[str]
    roll: OfWho[Roll]
    chance: OfWho[Total | None]
    bonus: OfWho[Total | None]
    ac: OfTarget[Total | None]
    shot: Aside[Shot]

    def figures(self) -> Story:
        yield ": {roll}"
        yield " against {chance} ({chance:terms})"
        yield " with bonus {bonus} ({bonus:terms})"
        yield " against AC {ac} ({ac:terms})"
        yield "."


class Fired(AttackRolled):
    type = "fire"

    def story(self) -> Story:
        return ["{who} fires", " {weapon}", " at {target}", *self.figures()]


class Struck(AttackRolled):
    type = "strike"

    def story(self) -> Story:
        return ["{who} attacks {target}", " with {weapon}", *self.figures()]


class Defended(Event):
    type = "defense"
    style: ClassVar[Style] = "result"
    who: Public[Combatant]
    defense: Public[str]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: Public[bool]
    shot: Aside[Shot]

    def story(self) -> Story:
        # A defense's name is a rule's word, with underscores for its spaces.
        return [
            f"{{who}} tries to {self.defense.replace('_', ' ')}",
            ": {roll} against {chance} ({chance:terms})",
            ".",
        ]


class Missed(Event):
    type = "miss"
    style = "result"
    who: Public[Combatant]
    target: Public[Combatant]
    avoided: Public[bool] = False

    def story(self) -> Story:
        return ["Avoided." if self.avoided else "Miss."]


class Landed(Event):
    type = "hit"
    style = "result"
    who: Public[Combatant]
    target: Public[Combatant]
    shot: Aside[Shot]
    critical: Public[str | None] = None
    balls: OfWho[Total | None] = None
    # A location event follows, and says "Hit" itself.
    placed: Aside[bool] = False

    def story(self) -> Story:
        yield "{critical}! "
        if not self.placed or self.balls:
            spread = self.balls and len(self.balls.terms) > 1
            yield ("Balls that hit: {balls:sum}." if spread else "Balls that hit: {balls}.", "Hit.")


class Located(Event):
    type = "location"
    style: ClassVar[Style] = "result"
    target: Public[Combatant]
    location: Public[str]

    def story(self) -> Story:
        return ["Hit in the {location}."]


class BallLocated(Located):
    style = "lead"

    def story(self) -> Story:
        return ["A ball hits {target} in the {location}."]


class DamageRolled(Event):
    type = "damage_roll"
    style = "working"
    who: OfWho[Combatant]
    target: OfBoth[Combatant]
    dice: OfWho[Rolled | None]
    bonus: OfWho[Rolled | None]
    times: OfBoth[Total]
    face: OfBoth[Total | None]
    raw: OfBoth[Total]
    impact: OfBoth[Total]
    full: OfBoth[Total | None] = None
    # The dice and the bonus that the attacker seems to roll, where those that count would tell a secret.
    for_show: Aside[tuple[Rolled, Rolled | None] | None] = None
    closed: Aside[bool] = False

    def for_table(self) -> Event | None:
        if self.closed:
            return None
        return replace(self, dice=self.for_show[0], bonus=self.for_show[1]) if self.for_show else self

    def story(self) -> Story:
        if len(self.times.terms) > 1:
            yield "Dice x {times} ({times:terms}). "
        if self.full:
            yield "At their most x {full} ({full:terms}). "
        flat = self.dice and not self.dice.expression.dice
        yield ("{dice} damage." if flat else "{dice}.", "Each die counts {face} ({face:terms}).")
        yield " Bonus {bonus}."
        if len(self.raw.terms) > 1:
            yield " {raw:sum}."
        elif self.face:
            yield " That makes {raw}."
        if len(self.impact.terms) > 1:
            yield " {impact:sum}."


class WoundFigured(Event):
    type = "wound"
    style = "working"
    who: OfBoth[Combatant | None]
    target: OfBoth[Combatant]
    through: OfBoth[Total]
    wound: OfBoth[Total]
    blunt: Aside[int]

    def story(self) -> Story:
        if len(self.through.terms) > 1:
            yield "{through:sum}."
        if (len(self.wound.terms) > 1 and (self.through.value or self.wound.value)) or self.blunt:
            yield " {wound:sum}."


def hp_change(target: Combatant) -> str:
    """The template for a change of hit points, with a colon lest "Thug 2" run into its figures."""
    return "{target}" + (":" if target.name[-1].isdigit() else "") + " {before} -> {hp} HP."


class Damaged(Event):
    """`number` counts the damage events of a command, and `wound` is shared by the balls of a blast."""

    type = "damage"
    style = "result"
    target: Public[Combatant]
    amount: OfTarget[int]
    before: OfTarget[int]
    hp: OfTarget[int]
    health: Public[str]
    location: Public[str | None]
    number: int
    wound: str
    blow: Aside[Blow]

    def story(self) -> Story:
        figures = "{target} stays at {hp} HP." if self.hp == self.before else hp_change(self.target)
        return [(figures, "{target} is {health}.")]


class Aftermath(Event):
    """What one damage `number`, or a whole `wound`, brought on. A correction looks for it."""

    type = "aftermath"
    target: Combatant
    conditions: list[str]
    number: int | None = None
    wound: str | None = None


class Wounded(Signal):
    """One wound is complete: a blow, or all the balls of a blast. Burns are not wounds."""

    target: Combatant
    amount: int
    before: int
    location: str | None
    wound: str


class WoundEnded(Signal):
    """A wound has had its shock and whatever else the rules make of it. Its first `blow` stands for all."""

    blow: Blow
    amount: int


class HpChanged(Signal):
    who: Combatant
    # It is only that another game has given them another maximum, which should kill nobody outright.
    new_game: bool = False


class Mended(Signal):
    """Hit points have come back to a location, or with a negative `amount`, a wound there has grown."""

    target: Combatant
    amount: int
    location: str | None = None
    # The wound whose figure was corrected, if that is why, and by how much that figure was `lowered`.
    corrected: str | None = None
    lowered: int = 0
    # The wound that was treated, if that is why.
    treated: str | None = None


class Recounted(Signal):
    """A correction is complete, and one wound has come to another `amount`."""

    target: Combatant
    was: int
    amount: int
    # A what-if has just lifted their death, and asks whether this wound would cause it.
    afresh: bool = False


class AttackEnded(Signal):
    attack: Attack


class ShotEnded(Signal):
    """One attack roll is over, with all that came of it. It has `landed` if it hit and was not avoided."""

    shot: Shot
    landed: Shot | None


class HitEnded(Signal):
    """One hit is complete, with its wound and any shock. It has cost so many hit points."""

    shot: Shot
    amount: int


class Regained(Event):
    type = "heal"
    target: OfTarget[Combatant]
    amount: OfTarget[int]
    before: OfTarget[int]
    hp: OfTarget[int]
    rolled: OfTarget[Total | None]

    def story(self) -> Story:
        return ["{target} heals {amount}", " ({rolled:terms})", ": {before} -> {hp} HP."]


class Rested(Signal):
    """So many days have passed for someone who is alive. The base game gives back hit points."""

    who: Combatant
    days: int
    care: bool
