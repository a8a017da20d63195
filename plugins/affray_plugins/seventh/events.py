"""What the game tells. An attack, a defense and a check each add the same three figures."""

from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from affray.api import (
    Aside,
    Combatant,
    Event,
    Fight,
    OfWho,
    Public,
    Roll,
    Story,
    Style,
    Total,
    d100_odds,
)
from affray_plugins.combat.api import AttackRolled, Checked, CheckEnded, Defended, Fired, Struck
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
    return percent_of(d100_odds(min(99, chance.value), dice.value), not (chance.is_open and dice.is_open))


def percent_of(chance: float | Fraction, secret: bool) -> Total:
    """To the nearest that is not a certainty."""
    percent = min(99, max(1, round(100 * chance)))
    return Total(percent, (), percent, 1, secret)


def _figures(event: Any) -> Story:
    yield ": {roll}"
    yield " against {chance} ({chance:terms})"
    if event.extra_dice.terms and getattr(event, "seeming", False):
        yield ", allowing for {extra_dice:terms}"
    elif event.extra_dice.terms:
        yield f" with {_DICE[event.extra_dice.value]} ({{extra_dice:terms}})"
    yield _level(event.level)
    yield "."


def _level(level: str, field: str = "level") -> str:
    article = "an" if level == "extreme" else "a"
    return f", {article} {{{field}}}" + ("" if level in ("failure", "fumble") else " success")


def _outwardly(event: Any) -> Any:
    """The table is told of no die that comes of a closed sheet, and then only of the total that counts."""
    chance, dice, roll = event.chance, event.extra_dice, event.roll
    if isinstance(event, AttackRolled) and not event.target.is_open and not dice.secret:
        verdict, dice = event.shot.verdict, within_the_limit(apparent(dice))
        if isinstance(verdict, Graded) and verdict.handicap.seeming:
            chance = verdict.handicap.seeming.needed(verdict.skill)
            seen = replace(verdict, chance=chance, hit=roll.at_most(min(99, chance.value)))
            # A number that the result belies is withheld.
            chance = chance if seen.level == verdict.level else replace(chance, secret=True)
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
    closed: Aside[bool] = False

    def story(self) -> Story:
        told = "{who} makes a check" + (", pushed" if self.pushed else "")
        yield ("{who} rolls {skill}" + (" again, pushed" if self.pushed else ""), told)
        *figures, level, _ = _figures(self)
        yield from figures
        yield (f"{level}.", ". Success." if self.success else ". Failure.")

    def for_table(self) -> Event:
        return CheckEnded(self.who, self.success) if self.closed else _outwardly(self)


class OpposedCheck(GradedCheck, kw_only=True):
    """Its `success` and its `odds` are those of winning."""

    against: OfWho[Total]
    their_roll: OfWho[Roll]
    their_level: OfWho[str]

    def story(self) -> Story:
        yield from ("{who} rolls {skill}", *_figures(self))
        yield " Opposed: {their_roll} against {against} ({against:terms})" + _level(
            self.their_level, "their_level"
        )
        yield ". {who} wins." if self.success else ". {who} loses."


class StruckBack(Event):
    type = "strike_back"
    who: Public[Combatant]
    target: Public[Combatant]
    weapon: OfWho[str]

    def story(self) -> Story:
        return ["{who} strikes back at {target}", " with {weapon}", "."]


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


class RecoveryRolled(Event):
    type = "recovery"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: OfWho[bool]
    level: OfWho[str]

    def story(self) -> Story:
        return [
            "{who} lies up for a week: {roll} against {chance} ({chance:terms})" + _level(self.level) + "."
        ]
