"""The result of rolling dice."""

from msgspec import Struct

from affray.dice.notation import Dice, Expression


class Roll(Struct, gc=False):
    """One roll. Prefer `at_most` to `value`: exact odds then have two cases to follow, not one a sum."""

    dice: Dice
    shown: int
    # With more tens dice, the total that each made. Whoever gives only the one that counts leaves it empty.
    totals: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return self.dice.worth(self.shown)

    def at_most(self, limit: int) -> bool:
        dice = self.dice
        return dice.factor * self.shown + dice.flat <= limit

    def __str__(self) -> str:
        if not self.totals:
            return str(self.value)
        which = "lowest" if self.dice.tens > 0 else "highest"
        return f"{self.value} ({which} of {', '.join(map(str, self.totals))})"


class Rolled(Struct, frozen=True, gc=False):
    """An expression and what it came to. It prints as `2d6+2 = 13`."""

    expression: Expression
    value: int

    def __str__(self) -> str:
        return f"{self.expression} = {self.value}" if self.expression.dice else str(self.value)


class LoggedRoll(Struct, frozen=True, array_like=True, gc=False):
    """A roll in the log: its key in the action, the dice's `full_kind`, and the sum of the faces."""

    key: str
    kind: str
    shown: int
