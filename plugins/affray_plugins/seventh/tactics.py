"""A simulated combatant fires two volleys, and several shots only if that lands more than one would."""

from collections.abc import Iterator
from fractions import Fraction

from affray.api import Add, Fight, Term, Times, d100_odds, terms
from affray_plugins.combat.api import PlannedShots, Worth, strikes_allowed
from affray_plugins.seventh.characters import is_gun
from affray_plugins.seventh.shooting import volley_size

# A third would have two penalty dice.
_VOLLEYS = 2


@terms
def how_many_shots(fight: Fight, quantity: PlannedShots) -> Iterator[Term]:
    arm, usual = quantity.weapon, quantity.shots
    if "automatic" in arm.traits:
        bullets = _VOLLEYS * volley_size(quantity.chance)
        yield Add(min(bullets, arm.per_round or bullets) - usual, "volleys")
    elif is_gun(arm) and usual * _with_a_penalty_die(quantity.chance) <= 1:
        yield Add(1 - usual, "one careful shot")


@terms
def how_many_land(fight: Fight, quantity: Worth) -> Iterator[Term]:
    arm = quantity.weapon
    if "automatic" in arm.traits:
        yield Times(Fraction(1, 2), "half of a volley")
    elif is_gun(arm) and quantity.shots > 1:
        yield Times(_with_a_penalty_die(quantity.chance), "several shots")
    elif strikes := strikes_allowed(fight, quantity.who, arm):
        yield Times(Fraction(strikes, quantity.shots), "attacks")


def _with_a_penalty_die(skill: int) -> Fraction:
    """The share of its chance that a shot keeps."""
    needed = min(99, max(1, skill))
    return d100_odds(needed, -1) / d100_odds(needed)
