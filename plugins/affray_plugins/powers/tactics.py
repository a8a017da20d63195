"""A simulated combatant weighs a power, or what rides on a weapon, as so many hit points."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    PLAYERS_SIDE,
    Add,
    Battle,
    Cause,
    Combatant,
    Fight,
    Outcomes,
    Plan,
    Refused,
    Term,
    bring_about,
    distractions,
    loose,
    outcomes_in,
    parse,
    tactics,
    terms,
)
from affray_plugins.combat.api import (
    Edition,
    WorthAgainst,
    choose_foe,
    deeds_of,
    is_dead,
    is_finishing,
    scores_of,
)
from affray_plugins.powers.casting import Use, helps, powers_of, takes_any
from affray_plugins.powers.conditions import CONDITIONS
from affray_plugins.powers.outcomes import AddCondition, Heal, RemoveCondition
from affray_plugins.powers.riders import riders_of
from affray_plugins.powers.sheet import Power
from affray_plugins.powers.wards import WARD, Ward

DOMINATED = "dominated"
# In hit points: a turn that a foe loses, and one in which a condition only hampers them.
_TURN_LOST, _TURN_HAMPERED = 4, 1
_MOST_TURNS = 3
_VITAL = ("STR", "CON", "DEX", "INT", "POW")


class Tactics(Struct, frozen=True):
    powers: Annotated[
        Literal["nobody", "foes", "everyone"], Meta(description="Who uses spells and other powers.")
    ] = "foes"


@distractions
def dominated(fight: Fight, who: Combatant) -> list[str]:
    return [f"is {DOMINATED}"] if DOMINATED in fight.conditions(who) else []


@tactics
def use_a_power(fight: Battle, who: Combatant) -> Iterator[Plan]:
    users = fight.tactics(Tactics).powers
    if users == "nobody" or (users == "foes" and fight.side_of(who) == PLAYERS_SIDE):
        return
    if deeds_of(fight, who):
        return
    for power, cause in powers_of(fight, who).values():
        mp = max(1, who.counters["mp"] // 2) if takes_any(power) else None
        if _can_afford(who, power, mp):
            gains = [each for each in _gains(fight, who, power, replace(cause, spent=mp or 1)) if each[0] > 0]
            if best := sorted(gains, key=lambda each: -each[0])[: power.targets]:
                command = Use(who, power.name, [target for _, target in best], mp)
                yield Plan(100 * sum(gain for gain, _ in best), command, ends_turn=True)


def _can_afford(who: Combatant, power: Power, mp: int | None) -> bool:
    """Nobody spends their last magic point, or half of the hit points that they have."""
    mp_cost, hp_cost = mp or parse(power.cost.mp or 0).most, parse(power.cost.hp or 0).most
    return (not mp_cost or mp_cost < who.counters["mp"]) and (not hp_cost or 2 * hp_cost < who.hp)


def _gains(fight: Battle, who: Combatant, power: Power, cause: Cause) -> Iterator[tuple[float, Combatant]]:
    """What it is worth on each whom it might be used on. Among equals, the usual foe comes first."""
    if helps(power):
        is_for_oneself = all(each.to == "who" for each in outcomes_in(fight, power.then))
        for friend in [who] if is_for_oneself else fight.friends_of(who):
            yield _good(fight, power.then, friend, cause.spent), friend
    elif first := choose_foe(fight, who):
        adds = {loose(each.add) for each in outcomes_in(fight, power.then) if isinstance(each, AddCondition)}
        for foe in (first, *(each for each in fight.foes_of(who) if each is not first)):
            finishing = is_finishing(fight, foe) or adds <= {*map(loose, fight.conditions(foe))}
            yield _harm(fight, power.then, cause, foe, finishing), foe


def _good(fight: Fight, outcomes: Outcomes, friend: Combatant, spent: int) -> float:
    if is_dead(friend):
        return 0
    good = 0.0
    for outcome in outcomes_in(fight, outcomes):
        times = spent if getattr(outcome, "times", None) == "spent" else 1
        match outcome:
            case Heal() if 2 * friend.hp <= friend.max_hp:
                good += min(times * float(parse(outcome.heal).mean), friend.max_hp - friend.hp)
            case Ward() if not (friend.counters.get(WARD) or fight.is_down(friend)):
                good += times * float(parse(outcome.ward).mean)
            case RemoveCondition() if loose(outcome.remove) in map(loose, fight.conditions(friend)):
                good += _TURN_LOST
    return good


@terms
def what_rides_on_it(fight: Battle, quantity: WorthAgainst) -> Iterator[Term]:
    for riders, cause in riders_of(quantity.who, quantity.weapon.keys):
        if outcomes := [*(riders.on_hit or ()), *(riders.on_wound or ()), *(riders.holds or ())]:
            harm = _harm(fight, outcomes, cause, quantity.target, quantity.finishing)
            yield Add(int(quantity.hits * max(0.0, harm)), "riders")


def _harm(fight: Battle, outcomes: Outcomes, cause: Cause, target: Combatant, finishing: bool) -> float:
    assert cause.who
    return fight.mean_of(
        _try, cause.who, target, msgspec.json.encode(outcomes), cause.scale, cause.spent, finishing
    )


def _try(
    fight: Fight,
    who: Combatant,
    target: Combatant,
    outcomes: bytes,
    scale: Edition,
    spent: int,
    finishing: bool,
) -> float:
    fight.set_counter(target, WARD, 0)
    hp, vigor, held = target.hp, _vigor(target), fight.conditions(target)
    # What is past a limit here is refused in the fight too.
    with suppress(Refused):
        bring_about(fight, msgspec.json.decode(outcomes), target, Cause(who=who, scale=scale, spent=spent))
    lost, gained = vigor - _vigor(target), fight.conditions(target) - held
    if fight.is_down(target):
        return max(lost, hp)
    if finishing or not (DOMINATED in gained or any(map(fight.table(CONDITIONS).get, gained))):
        return lost
    timers = (each.rounds or _MOST_TURNS for each in target.effects if gained & {*each.conditions})
    is_stopped = DOMINATED in gained or not fight.can_act(target)
    turns = min(_MOST_TURNS, max(timers, default=_MOST_TURNS))
    return lost + turns * (_TURN_LOST if is_stopped else _TURN_HAMPERED)


def _vigor(who: Combatant) -> float:
    """Hit points, and half of each point of Sanity, of magic or of a score that one cannot do without."""
    scores = scores_of(who, "classic")
    return who.hp + (who.counters["san"] + who.counters["mp"] + sum(scores[name] for name in _VITAL)) / 2
