"""Dice notation as people write it: `1D10+2`, `D6+D4`, `1d4 + db/2`, `d%`, `2W6`, `(2D6+6)x5`."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, field

from affray import limits
from affray.errors import Invalid

_TERM = re.compile(
    r"""\s*(?P<signs>(?:[+-]\s*){0,2})(?:(?P<before>[0-9]+)\s*x\s*)?(?:
        (?P<half>(?:1/2|½|half)\s*)?(?P<bonus>db)(?:\s*/\s*(?P<divisor>[1-9]))?
      | (?P<count>[0-9]*)[dw](?P<sides>[0-9]+|%)
      | (?P<flat>[0-9]+)
      | \((?P<group>[^()]+)\)
    )(?:\s*x\s*(?P<after>[0-9]+))?\s*""",
    re.VERBOSE,
)
_BAND_BREAK = re.compile(r"(?<!db)/(?!2\s*db)")
_LOOKALIKES = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("*\uff0a\u00d7", "x")
)


class Dice(Struct, frozen=True, gc=False):
    """Dice of one kind, rolled together: `factor` x (the sum of their faces) + `flat`.

    A d100 may have more `tens` dice beside its one units die. The lowest total then counts or, if `tens` is
    negative, the highest.
    """

    count: int
    sides: int
    factor: int = field(default=1, name="sign")
    flat: int = 0
    tens: int = 0

    @property
    def kind(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def full_kind(self) -> str:
        return f"{self.kind} {self.tens:+}" if self.tens else self.kind

    @property
    def faces(self) -> range:
        """Every sum that the faces can show."""
        return range(self.count, self.count * self.sides + 1)

    def worth(self, shown: int) -> int:
        return self.factor * shown + self.flat

    def reading(self, shown: int) -> str:
        """The sum as a player would work it out: `[5] + 2 = 7`."""
        faces = _multiplied(f"[{shown}]", self.factor).removeprefix("+")
        flat = f" {'-' if self.flat < 0 else '+'} {abs(self.flat)}" if self.flat else ""
        return faces if self.is_bare else f"{faces}{flat} = {self.worth(shown)}"

    @property
    def is_bare(self) -> bool:
        """Whether there is no sum to work out."""
        return abs(self.factor) == 1 and not self.flat

    def __str__(self) -> str:
        return str(Expression((Dice(self.count, self.sides, self.factor),), self.flat))


class Expression(Struct, frozen=True, gc=False):
    """A sum of dice, a flat number and a share of `db`, a bonus that the rules supply."""

    dice: tuple[Dice, ...] = ()
    flat: int = 0
    bonus_share: Fraction | int = 0

    def times(self, factor: int) -> "Expression":
        """The dice and the flat number counted `factor` times: 2d6+4 twice is 4d6+8."""
        if factor == 1:
            return self
        dice = tuple(Dice(each.count * factor, each.sides, each.factor) for each in self.dice if factor)
        return Expression(dice, self.flat * factor, self.bonus_share)

    def with_faces(self, face: int) -> int:
        """The result if every die showed `face`."""
        return sum(each.factor * each.count * face for each in self.dice) + self.flat

    @property
    def most(self) -> int:
        return sum(each.count * max(each.factor * each.sides, each.factor) for each in self.dice) + self.flat

    @property
    def mean(self) -> Fraction:
        doubled = sum(each.factor * each.count * (each.sides + 1) for each in self.dice)
        return Fraction(doubled, 2) + self.flat

    def __str__(self) -> str:
        text = "".join(_multiplied(each.kind, each.factor) for each in self.dice)
        if self.flat or not (text or self.bonus_share):
            text += f"{self.flat:+}"
        if share := self.bonus_share:
            text += _multiplied(f"db/{share.denominator}".removesuffix("/1"), share.numerator)
        return text.removeprefix("+")


D20, D100 = Dice(1, 20), Dice(1, 100)


def _multiplied(term: str, factor: int) -> str:
    return f"{'-' if factor < 0 else '+'}{term}{f'x{abs(factor)}' if abs(factor) != 1 else ''}"


def _terms(text: str, notation: str | int) -> Iterator[tuple[re.Match[str], int]]:
    """Each die, number and bonus, with what it is multiplied by."""
    position = 0
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if not term or (position and not term["signs"]):
            raise Invalid(f"cannot read {notation!r} as dice; write them like 1d10+2 or 1d6+db")
        # `2x3` may be a slip for 2d3, and `2d6+6x5` most likely means the whole.
        if term["flat"] and term["before"]:
            raise Invalid(f"cannot read what {notation!r} multiplies; write it like (2d6+6)x5")
        position = term.end()
        factor = (-1) ** term["signs"].count("-") * int(term["before"] or 1) * int(term["after"] or 1)
        if not factor:
            raise Invalid(f"{notation!r} multiplies by 0")
        for inner, more in _terms(term["group"], notation) if term["group"] else [(term, 1)]:
            yield inner, factor * more


@lru_cache(maxsize=1024)
def parse(notation: str | int) -> Expression:
    """Read one expression. Dice of the same kind and factor are gathered into one roll."""
    counts: Counter[tuple[int, int]] = Counter()
    flat = 0
    share: Fraction | int = 0
    for term, factor in _terms(_plain(notation), notation):
        if term["bonus"] and share:
            raise Invalid(f"cannot read {notation!r} as dice; it has db twice")
        if term["bonus"]:
            share = Fraction(factor, 2 if term["half"] else int(term["divisor"] or 1))
        elif term["flat"]:
            flat += factor * int(term["flat"])
        else:
            counts[100 if term["sides"] == "%" else int(term["sides"]), factor] += int(term["count"] or 1)
    dice = tuple(Dice(count, sides, factor) for (sides, factor), count in counts.items())
    if any(not each.count or not each.sides for each in dice):
        raise Invalid(f"{notation!r} has no dice to roll, or dice with no sides")
    if counts.total() > limits.DICE or any(each.sides > limits.SIDES for each in dice):
        raise Invalid(f"{notation!r} is over the limit of {limits.DICE} dice of up to {limits.SIDES} sides")
    if (
        max(abs(flat), abs(share.numerator), *(abs(each.factor) * each.faces[-1] for each in dice))
        > limits.NUMBER
    ):
        raise Invalid(f"{notation!r} is over the limit of {limits.NUMBER:,}")
    return Expression(dice, flat, share)


def parse_dice(notation: str | int) -> Expression:
    """Read an expression in a place where nobody's bonus applies."""
    expression = parse(notation)
    if expression.bonus_share:
        raise Invalid(f"{notation!r} cannot use db here; write the dice out")
    return expression


@lru_cache(maxsize=1024)
def parse_alternatives(notation: str | int) -> tuple[Expression, ...]:
    """Read `4d6/2d6/1d6` as three expressions, and `2d6+db/2` as one."""
    text = re.sub(r"\s*/\s*", "/", _plain(notation))
    return tuple(map(parse, _BAND_BREAK.split(text)))


def _plain(notation: str | int) -> str:
    text = str(notation)
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Invalid(f"dice notation is limited to {limits.EXPRESSION_LENGTH} characters")
    return text.translate(_LOOKALIKES).lower()
