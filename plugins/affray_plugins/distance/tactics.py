"""A simulated combatant who must close does: with the free yards if those are enough, or else at a run."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from affray.api import Battle, Combatant, Plan, tactics
from affray_plugins.combat.api import ARMS_REACH, Approach, approach, best_option, choose_foe, deeds_of
from affray_plugins.distance.line import place_of
from affray_plugins.distance.moving import Move, pace_of, way_to, yards_left

_BEFORE_ANY_ATTACK = 10**8


class Tactics(Struct, frozen=True):
    back_off: Annotated[bool, Meta(description="Shooters use their free yards to keep away.")] = False


@approach
def close_in(fight: Battle, wish: Approach) -> Iterator[Plan]:
    who, here, there = wish.who, place_of(fight, wish.who), place_of(fight, wish.target)
    if here is None or there is None or (wish.within > ARMS_REACH and _will_come(fight, wish.target, who)):
        return
    short, most = abs(there - here) - wish.within, yards_left(fight, who, running=True)
    if yards := min(short, most):
        is_free = short <= yards_left(fight, who, running=False)
        rounds = 0 if is_free else ceil(short / pace_of(who, running=True))
        yield Plan(wish.score / (1 + rounds), Move(who, here + yards * way_to(who, there - here)))


@tactics
def find_the_range(fight: Battle, who: Combatant) -> Iterator[Plan]:
    """A shooter walks up to the weapon's range of a foe who will not come, and may back off to it."""
    here, yards = place_of(fight, who), yards_left(fight, who, running=False)
    if here is None or not yards or deeds_of(fight, who) or not (foe := choose_foe(fight, who)):
        return
    there, own = place_of(fight, foe), best_option(fight, who, foe)
    if there is None or own is None or own.weapon.use != "fire":
        return
    will_come, beyond = _will_come(fight, foe, who), abs(there - here) - own.ranges[0]
    backs_off = will_come and beyond < 0 and fight.tactics(Tactics).back_off
    if backs_off or (beyond > 0 and not will_come):
        step = max(-yards, min(yards, beyond))
        yield Plan(_BEFORE_ANY_ATTACK, Move(who, here + step * way_to(who, there - here)))


def _will_come(fight: Battle, foe: Combatant, who: Combatant) -> bool:
    theirs = best_option(fight, foe, who)
    return theirs is not None and theirs.weapon.use != "fire" and pace_of(foe, running=False) > 0
