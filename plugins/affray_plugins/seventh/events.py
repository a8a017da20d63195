"""What the game tells. An attack, a defense and a check each add the same three figures."""

from typing import Any, ClassVar

from msgspec.structs import replace

from affray.api import (
    Aside,
    Combatant,
    Event,
    Fight,
    OfTarget,
    OfWho,
    Public,
    Roll,
    Story,
    Style,
    Total,
    d100_odds,
)
from affray_plugins.combat.api import AttackRolled, Checked, Defended, Fired, Struck
from affray_plugins.seventh.rolls import Graded, apparent, within_the_limit

_DICE = {-2: "2 penalty dice", -1: "a penalty die", 0: "no extra dice", 1: "a bonus die", 2: "2 bonus dice"}
_MANEUVERS = {
    "hold": "{who} tries to hold {target}",
    "knockdown": "{who} tries to knock {target} down",
    "disarm": "{who} tries to disarm {target}",
    "escape": "{who} struggles against {target}",
}


def grading(fight: Fight, event: type[Event], verdict: Graded) -> tuple[str, Total, Total]:
    """The `level`, `extra_dice` and `odds` of such an event."""
    dice = verdict.handicap.dice
    if not fight.is_heard(event):
        return "", dice, dice
    return verdict.level, dice, _odds(verdict.chance, dice)


def _odds(chance: Total, dice: Total) -> Total:
    """The true chance of success, to the nearest percent that is not a certainty."""
    percent = min(99, max(1, round(100 * d100_odds(min(99, chance.value), dice.value))))
    return Total(percent, (), percent, 1, not (chance.is_open and dice.is_open))


def _figures(event: Any) -> Story:
    yield ": {roll}"
    yield " against {chance} ({chance:terms})"
    if event.extra_dice.terms and getattr(event, "seeming", False):
        yield ", allowing for {extra_dice:terms}"
    elif event.extra_dice.terms:
        yield f" with {_DICE[event.extra_dice.value]} ({{extra_dice:terms}})"
    article = "an" if event.level == "extreme" else "a"
    yield f", {article} {{level}}" + ("" if event.level in ("failure", "fumble") else " success")
    yield "."


def _outwardly(event: Any) -> Any:
    """The table is told of no die that comes of a closed sheet, and then only of the total that counts."""
    chance, dice, roll = event.chance, event.extra_dice, event.roll
    if isinstance(event, AttackRolled) and not event.target.is_open and not dice.secret:
        verdict, dice = event.shot.verdict, within_the_limit(apparent(dice))
        if isinstance(verdict, Graded) and verdict.handicap.seeming:
            chance = verdict.handicap.seeming.needed(verdict.skill)
        event = replace(event, chance=chance, extra_dice=dice, odds=_odds(chance, dice), seeming=True)
    if dice.is_open and dice.value == roll.dice.tens:
        return event
    return replace(event, roll=Roll(roll.dice, roll.shown))


class GradedShot(Fired):
    level: OfWho[str]
    extra_dice: OfWho[Total]
    odds: OfWho[Total]
    # Only of a volley.
    bullets: OfWho[int | None]
    # Its `extra_dice` are only those that the table knows of.
    seeming: Aside[bool] = False

    def story(self) -> Story:
        weapon = " a volley of {bullets} from {weapon}", " {weapon}"
        return ["{who} fires", weapon, " at {target}", *_figures(self)]

    for_table = _outwardly


class GradedStrike(Struck):
    level: OfWho[str]
    extra_dice: OfWho[Total]
    odds: OfWho[Total]
    aim: Public[str | None]
    seeming: Aside[bool] = False

    def story(self) -> Story:
        if self.aim in _MANEUVERS:
            return [_MANEUVERS[self.aim], *_figures(self)]
        return ["{who} attacks {target}", " with {weapon}", *_figures(self)]

    for_table = _outwardly


class GradedDefense(Defended):
    level: OfWho[str]
    extra_dice: OfWho[Total]
    odds: OfWho[Total]

    def story(self) -> Story:
        return [f"{{who}} tries to {self.defense.replace('_', ' ')}", *_figures(self)]

    for_table = _outwardly


class Dived(GradedDefense):
    style: ClassVar[Style] = "lead"

    def story(self) -> Story:
        return ["{who} dives for cover" + ("" if self.success else " too late"), *_figures(self)]


class GradedCheck(Checked):
    chance: OfWho[Total]
    level: OfWho[str]
    extra_dice: OfWho[Total]
    odds: OfWho[Total]
    pushed: Public[bool]

    def story(self) -> Story:
        told = "{who} makes a check" + (", pushed" if self.pushed else "")
        yield ("{who} rolls {skill}" + (" again, pushed" if self.pushed else ""), told)
        *figures, level, _ = _figures(self)
        yield from figures
        yield (f"{level}.", ". Success." if self.success else ". Failure.")

    for_table = _outwardly


class StruckBack(Event):
    type = "strike_back"
    who: Public[Combatant]
    target: Public[Combatant]
    weapon: OfWho[str]

    def story(self) -> Story:
        return ["{who} strikes back at {target}", " with {weapon}", "."]


class Disarmed(Event):
    type = "disarm"
    style = "result"
    target: Public[Combatant]
    weapon: OfTarget[str | None]

    def story(self) -> Story:
        return [("{target} drops {weapon}.", "{target} is disarmed.")]


class TookAim(Event):
    type = "take_aim"
    who: Public[Combatant]
    target: Public[Combatant]

    def story(self) -> Story:
        return ["{who} takes aim at {target}."]


class BulletLanded(Event):
    """It comes before each hit of a volley that has several."""

    type = "bullet"
    target: Public[Combatant]
    number: Public[int]

    def story(self) -> Story:
        return ["Bullet {number} at {target}."]


class DyingRolled(Event):
    type = "dying"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: OfWho[bool]

    def story(self) -> Story:
        outcome = "and holds on." if self.success else "failed."
        return ["{who} is dying: {roll} against {chance} ({chance:terms}), " + outcome]
