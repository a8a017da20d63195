"""The numbers of a fight that rules can offer terms for, in the order that an attack meets them."""

from fractions import Fraction

from affray.api import Combatant, Quantity
from affray_plugins.combat.model import Attack, Blow, Layer, Shot, Weapon

PERCENT_A_POINT = 5


class Shots(Quantity):
    """How many shots an attack has."""

    attack: Attack


class Range(Quantity):
    """A weapon's range, as a percentage."""

    who: Combatant
    weapon: Weapon


class Strikes(Quantity):
    """How many strikes in all a round has, to one with this weapon. At 0 each weapon has its own rate."""

    who: Combatant
    weapon: Weapon


class Trial(Quantity):
    """What a roll needs, in either game. `points` and `percent` turn a figure into this one's unit."""

    who: Combatant
    # "attack", "spray", "check", "save", or the name of a defense.
    purpose: str
    skill: str = ""
    shot: Shot | None = None

    def points(self, points: int) -> int:
        return points

    def percent(self, percent: int) -> int:
        return percent


class Chance(Trial):
    """The percentage that a d100 must not exceed. Without `base`, the base game looks the skill up."""

    base: int | None = None
    weapon: Weapon | None = None
    # The shot that a defense meets.
    against: Shot | None = None

    def points(self, points: int) -> int:
        return points * PERCENT_A_POINT


class AttackChance(Chance):
    """The chance of a shot or a blow, which always has its `shot`."""

    @property
    def attack(self) -> Attack:
        assert self.shot
        return self.shot.attack


class ExtraDice(Quantity):
    """Bonus dice less penalty dice, in a game that has them. For an attack, it holds for all its shots."""

    who: Combatant
    # As in an `Attempt`.
    purpose: str
    skill: str = ""
    attack: Attack | None = None


class Bonus(Trial):
    """What is added to a d20."""

    def percent(self, percent: int) -> int:
        return int(Fraction(percent, PERCENT_A_POINT))


class ArmorClass(Quantity):
    """What a d20 attack must reach."""

    attack: Attack


class BlowQuantity(Quantity):
    blow: Blow


class DamageDice(BlowQuantity):
    """How many times the weapon's damage counts."""


class DieFace(BlowQuantity):
    """At 1 or less, every damage die counts 1 and none is rolled."""


class FullDice(BlowQuantity):
    """How many of the `DamageDice` count the most that they can, unrolled. With any, so does the bonus."""


class RawDamage(BlowQuantity):
    """The damage rolled, with the bonus and every damage factor."""


class Impact(BlowQuantity):
    """The raw damage as it meets the armor."""


class LayerSP(BlowQuantity):
    """The stopping power of one layer."""

    layer: Layer


class BluntTrauma(BlowQuantity):
    """What is felt of the damage that was stopped."""


class Penetration(BlowQuantity):
    """The damage that gets through."""


class Wound(BlowQuantity):
    """The hit points lost."""
