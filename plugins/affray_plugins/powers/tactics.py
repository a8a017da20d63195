"""A simulated combatant weighs a power, or what rides on a weapon, as so many hit points."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from affray.api import (
    PLAYERS_SIDE,
    Add,
    Battle,
    Combatant,
    Fight,
    Outcome,
    Outcomes,
    Plan,
    Term,
    distractions,
    loose,
    outcomes_in,
    parse,
    tactics,
    terms,
)
from affray_plugins.combat.api import Worth, choose_foe, deeds_of, parse_loss
from affray_plugins.powers.casting import Use, helps, powers_of, takes_any
from affray_plugins.powers.checks import CallForCheck
from affray_plugins.powers.conditions import CONDITIONS
from affray_plugins.powers.drains import Drain
from affray_plugins.powers.outcomes import AddCondition, Damage, Heal, Note, RemoveCondition, SanityRoll
from affray_plugins.powers.riders import riders_of
from affray_plugins.powers.sheet import Power
from affray_plugins.powers.wards import WARD, Ward

DOMINATED = "dominated"
_DISABLING = frozenset({DOMINATED, "unconscious", "incapacitated", "dead", "away"})
# In hit points: a turn that a foe loses, and any outcome that nothing here can weigh.
_A_TURN, _UNKNOWN = 4, 1
_MOST_TURNS = 3


class Tactics(Struct, frozen=True):
    powers: Annotated[
        Literal["nobody", "foes", "everyone"], Meta(description="Who uses spells and other powers.")
    ] = "foes"


@distractions
def under_anothers_will(fight: Fight, who: Combatant) -> list[str]:
    return (
        [f"is {DOMINATED}"] if (who.conditions or who.effects) and DOMINATED in fight.conditions(who) else []
    )


@tactics
def use_a_power(fight: Battle, who: Combatant) -> Iterator[Plan]:
    users = fight.tactics(Tactics).powers
    if users == "nobody" or (users == "foes" and fight.side_of(who) == PLAYERS_SIDE):
        return
    powers = powers_of(fight, who)
    if not powers or deeds_of(fight, who) or not (foe := choose_foe(fight, who)):
        return
    for power, _ in powers.values():
        mp = max(1, who.counters["mp"] // 2) if takes_any(power) else None
        if not _can_afford(who, power, mp):
            continue
        candidates = fight.friends_of(who) if helps(power) else [foe, *fight.foes_of(who)]
        sign, by_id = -1 if helps(power) else 1, {each.id: each for each in candidates}
        gains = {key: sign * _harm(fight, power.then, each, mp or 1) for key, each in by_id.items()}
        best = [key for key in sorted(gains, key=lambda key: -gains[key])[: power.targets] if gains[key] > 0]
        if best:
            command = Use(who, power.name, [by_id[key] for key in best], mp)
            yield Plan(100 * sum(gains[key] for key in best), command, ends_turn=True)


def _can_afford(who: Combatant, power: Power, mp: int | None) -> bool:
    """Nobody spends their last magic point, or half of the hit points that they have."""
    magic, blood = mp or parse(power.cost.mp or 0).most, parse(power.cost.hp or 0).most
    return (not magic or magic < who.counters["mp"]) and (not blood or 2 * blood < who.hp)


@terms
def what_rides_on_it(fight: Fight, quantity: Worth) -> Iterator[Term]:
    for riders, _ in riders_of(quantity.who, quantity.weapon.keys):
        harm = _harm(fight, [*(riders.on_hit or ()), *(riders.on_wound or ()), *(riders.holds or ())])
        yield Add(int(min(100, quantity.chance) * quantity.shots * max(0.0, harm)), "riders")


def _harm(fight: Fight, outcomes: Outcomes, target: Combatant | None = None, spent: int = 1) -> float:
    """What the outcomes cost a target, or anyone. It is below 0 if they help."""
    falling = (each for each in outcomes_in(fight, outcomes, nested=False) if each.to == "target")
    return sum(_harm_of_one(fight, each, target, spent) for each in falling)


def _harm_of_one(fight: Fight, outcome: Outcome, target: Combatant | None, spent: int) -> float:
    times = spent if getattr(outcome, "times", None) == "spent" else 1
    held = {*map(loose, fight.conditions(target))} if target else set()
    match outcome:
        case CallForCheck():
            return sum(_harm(fight, each, target, spent) for each in (outcome.success, outcome.failure)) / 2
        case Damage():
            return times * _mean(outcome.damage)
        case Drain():
            return times * _mean(outcome.by) / 2
        case SanityRoll():
            return sum(float(each.mean) for each in parse_loss(outcome.sanity)) / 4
        case AddCondition() if loose(outcome.add) not in held:
            row = fight.table(CONDITIONS).get(outcome.add)
            turns = min(_MOST_TURNS, times * _mean(outcome.rounds or _MOST_TURNS))
            if loose(outcome.add) in _DISABLING or (row and not row.acts):
                return _A_TURN * turns
            return _UNKNOWN * turns if row else 0
        case Heal() if target and 2 * target.hp <= target.max_hp and "dead" not in held:
            return -min(times * _mean(outcome.heal), target.max_hp - target.hp)
        case Ward() if target and not (target.counters.get(WARD) or fight.is_down(target)):
            return -times * _mean(outcome.ward)
        case RemoveCondition() if loose(outcome.remove) in held:
            return -_A_TURN
        case AddCondition() | Heal() | Ward() | RemoveCondition() | Note():
            return 0
    return _UNKNOWN


def _mean(amount: str | int) -> float:
    return max(1.0, float(parse(amount).mean))
