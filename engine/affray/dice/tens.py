"""A d100 with more tens dice than one."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from affray.dice.notation import Dice
from affray.dice.rolls import Roll

TENS_DIE = Dice(1, 10)


def with_tens(dice: Dice, first: int, tens: Iterable[int]) -> Roll:
    """The roll that a plain d100 comes to, once these further tens dice share its units die."""
    totals = (first, *(_total(ten % 10, first % 10) for ten in tens))
    return Roll(dice, min(totals) if dice.tens > 0 else max(totals), totals)


@lru_cache(maxsize=1024)
def d100_odds(limit: int, tens: int = 0) -> Fraction:
    """The chance that the total which counts is no more than `limit`."""
    chance = Fraction(0)
    for units in range(10):
        one = Fraction(sum(_total(ten, units) <= limit for ten in range(10)), 10)
        chance += 1 - (1 - one) ** (1 + tens) if tens > 0 else one ** (1 - tens)
    return chance / 10


def _total(ten: int, units: int) -> int:
    return 10 * ten + units or 100
