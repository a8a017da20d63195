"""A simulated combatant who must close does: with the free yards if those are enough, or else at a run."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from affray.api import Battle, Combatant, Fight, Plan, tactics
from affray_plugins.combat.api import Approach, approach, choose_foe, deeds_of, gap_between, options_against
from affray_plugins.distance.line import place_of
from affray_plugins.distance.moving import Move, pace_of, yards_left

_BEFORE_ANY_ATTACK = 10**8


class Tactics(Struct, frozen=True):
    back_off: Annotated[bool, Meta(description="Shooters use their free yards to keep away.")] = False


@approach
def close_in(fight: Fight, wish: Approach) -> Iterator[Plan]:
    who, here, there = wish.who, place_of(fight, wish.who), place_of(fight, wish.target)
    if here is None or there is None:
        return
    short, most = abs(there - here) - wish.within, yards_left(fight, who, running=True)
    if yards := min(short, most):
        is_free = short <= yards_left(fight, who, running=False)
        rounds = 0 if is_free else ceil(short / pace_of(who, running=True))
        yield Plan(wish.score / (1 + rounds), Move(who, here + (yards if there > here else -yards)))


@tactics
def back_off(fight: Battle, who: Combatant) -> Iterator[Plan]:
    """Only from a foe who has to close, so that two shooters do not walk out of range."""
    if not fight.tactics(Tactics).back_off or deeds_of(fight, who):
        return
    foe = choose_foe(fight, who)
    if (
        foe
        and gap_between(fight, who, foe) is not None
        and _shoots(fight, who, foe)
        and not _shoots(fight, foe, who)
    ):
        yield Plan(_BEFORE_ANY_ATTACK, Move(who, away_from=foe))


def _shoots(fight: Battle, who: Combatant, foe: Combatant) -> bool:
    return any(option.weapon.use == "fire" for option in options_against(fight, who, foe)[:1])
