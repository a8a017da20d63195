"""How much an outcome does."""

from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from affray.api import (
    Add,
    AtLeast,
    Expression,
    Fight,
    Invalid,
    Outcome,
    Refused,
    Total,
    at_one_tap,
    checked_by,
    combine,
    limits,
    parse,
)
from affray_plugins.combat.api import Edition, damage_bonus, game_of, roll_amount, roller_of


def _parse_amount(notation: str | int) -> None:
    dice = parse(notation)
    if dice.most < 0 and not dice.bonus_share:
        raise Invalid(f"{notation!r} is below 0, which an amount cannot be")


Amount = Annotated[str, checked_by(_parse_amount, "dice")]


class Measured(Outcome, kw_only=True):
    """An outcome with an amount."""

    asides: ClassVar[tuple[str, ...]] = (", {times}",)
    times: Annotated[
        Literal["once", "spent"], at_one_tap({"once": "once", "spent": "for each magic point spent"})
    ] = "once"


def dice_of(outcome: Measured, amount: str) -> Expression:
    """With a roll of its own for each time that it counts."""
    dice, times = parse(amount), outcome.cause.spent if outcome.times == "spent" else 1
    if sum(each.count for each in dice.dice) * times > limits.DICE:
        raise Refused(f"{amount}, {times} times, is over the limit of {limits.DICE} dice", "limit")
    return Expression(dice.dice * times, dice.flat * times, dice.bonus_share * times)


def amount_of(fight: Fight, outcome: Measured, amount: str, label: str, what: str) -> Total:
    dice, who, closed = dice_of(outcome, amount), outcome.cause.who, outcome.cause.closed
    total = roll_amount(fight, label, Expression(dice.dice, dice.flat), who, what, closed)
    if who and dice.bonus_share:
        db = fight.one(damage_bonus, who) or Expression()
        bonus = fight.throw("bonus", db, roller_of(who, closed), what="the damage bonus").value
        parts = (
            total.terms[0],
            Add(int(bonus * dice.bonus_share), "damage bonus", who),
            AtLeast(0, "never less"),
        )
        total = replace(combine(parts), secret=closed)
    return total


def scale_of(fight: Fight, outcome: Outcome) -> Edition:
    scale: Edition = outcome.cause.scale or game_of(fight, outcome.target).edition
    return scale
