"""A simulated combatant counts on every ball of a blast."""

from collections.abc import Iterator

from affray.api import Fight, Term, Times, terms
from affray_plugins.combat.api import Worth
from affray_plugins.firearms.guns import gun_of


@terms
def every_ball(fight: Fight, quantity: Worth) -> Iterator[Term]:
    if (gun := gun_of(quantity.weapon)) and gun.balls:
        yield Times(gun.balls.mean, "balls")
