"""Conditions by name, as the Keeper or an outcome imposes and lifts them."""

from math import inf

from msgspec.structs import replace

from affray.api import (
    Combatant,
    Condition,
    Effect,
    Fight,
    Invalid,
    effects_of,
    end_effect,
    limits,
    loose,
    start_effect,
)
from affray_plugins.combat.acts import deeds_of
from affray_plugins.combat.events import HpChanged
from affray_plugins.combat.health import COMBAT, DEAD, is_dead, kill

# The capability of a rule under which a condition of so many rounds costs as many turns.
WHOLE_TURNS = "whole turns"


def impose(
    fight: Fight, who: Combatant, name: str, rounds: int | None = None, rule: str = COMBAT, cuts: bool = False
) -> None:
    """Add a condition, or start a rule's effect of that name. A longer time stands, unless this `cuts` it."""
    name = name.lower()
    effects = {loose(each.name): each for owner in fight.rules.rules.values() for each in owner.effects}
    if rounds and rounds > limits.ROUNDS:
        raise Invalid(f"rounds: {rounds} is over the limit of {limits.ROUNDS}")
    if loose(name) == DEAD.name:
        kill(fight, who)
    elif rounds is not None and rounds <= 0:
        return
    elif known := effects.get(loose(name)):
        _start(fight, who, replace(known, rounds=rounds or known.rounds), cuts)
    elif rounds:
        effect = Effect(name, rule, rounds, (name,), spared=_has_had_a_turn(fight, who))
        has_other_effects = len(_timers(fight, who, name)) < len(effects_of(who, name))
        _start(fight, who, effect, cuts, stacks=has_other_effects)
    else:
        fight.set_conditions(who, [Condition(name, rule)])
        if not cuts:
            for timer in _timers(fight, who, name):
                end_effect(fight, who, timer)


def lift(fight: Fight, who: Combatant, name: str) -> None:
    """End a condition or an effect, whatever its sources."""
    was_dead, name = is_dead(who), loose(name)
    for effect in who.effects:
        if name in map(loose, (effect.name, *effect.conditions)):
            end_effect(fight, who, effect)
    fight.set_conditions(who, remove=[each for each in who.conditions if loose(each.name) == name])
    if was_dead and not is_dead(who):
        fight.emit(HpChanged(who))


def _has_had_a_turn(fight: Fight, who: Combatant) -> bool:
    turns = fight.state.turns
    is_past = turns.begun and who.id not in turns.waiting
    return fight.meets(WHOLE_TURNS) and (is_past or bool(deeds_of(fight, who)))


def _timers(fight: Fight, who: Combatant, name: str) -> list[Effect]:
    """The effects that only time a condition. Not one with a rule's own data, such as a dose of spray."""
    of_any_rule = fight.meets(WHOLE_TURNS)
    return [each for each in effects_of(who, name) if each.rule == COMBAT or (of_any_rule and not each.data)]


def _start(fight: Fight, who: Combatant, effect: Effect, cuts: bool, stacks: bool = False) -> None:
    lasting = [each for each in who.conditions if each.name == effect.name and not each.cause]
    times = [inf for each in lasting if fight.meets(each.rule)]
    times += [_turns(each) for each in effects_of(who, effect.name) if fight.meets(each.rule)]
    if cuts or _turns(effect) > max(times, default=0):
        start_effect(fight, who, effect, stacks)


def _turns(effect: Effect) -> float:
    if effect.rounds is None:
        return inf
    return effect.rounds + 1 if effect.spared else effect.rounds
