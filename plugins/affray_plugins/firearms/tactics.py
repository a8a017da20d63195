"""A simulated combatant counts on every ball of a blast."""

from collections.abc import Iterator

from affray.api import Fight, Term, Times, terms
from affray_plugins.combat.api import Worth


@terms
def every_ball(fight: Fight, quantity: Worth) -> Iterator[Term]:
    if balls := quantity.weapon.balls:
        yield Times(balls.mean, "balls")
