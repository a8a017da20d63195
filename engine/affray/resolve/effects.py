"""Effects. At each round's end they tick, and the timed count down. They sleep while their rule is off."""

from msgspec.structs import replace

from affray import limits
from affray.declarations.events import (
    ConditionsTick,
    EffectEnded,
    EffectStarted,
    EffectTick,
    RoundEnded,
    RoundEnding,
    RoundEndingFor,
)
from affray.errors import Refused
from affray.model.changes import EffectsSet
from affray.model.state import Combatant, Effect
from affray.resolve.fight import Fight


def effects_of(who: Combatant, name: str) -> list[Effect]:
    return [effect for effect in who.effects if effect.name == name] if who.effects else []


def start_effect(fight: Fight, who: Combatant, effect: Effect, stacks: bool = False) -> None:
    """Start an effect, in place of any of the same name unless it `stacks`."""
    before = fight.conditions(who)
    others = tuple(each for each in who.effects if stacks or each.name != effect.name)
    if len(others) >= limits.EFFECTS:
        raise Refused(f"{who} is at the limit of {limits.EFFECTS} timed effects", "limit")
    effect = replace(effect, id=max((each.id for each in who.effects), default=0) + 1)
    fight.apply(EffectsSet(who.id, (*others, effect)))
    fight.announce_conditions(who, before)
    fight.emit(EffectStarted(who, effect.name, effect.rounds, effect, _is_secret(fight, effect)))


def change_effect(fight: Fight, who: Combatant, changed: Effect) -> None:
    """Put an altered copy in the place of one of a combatant's effects."""
    fight.apply(EffectsSet(who.id, tuple(changed if each.id == changed.id else each for each in who.effects)))


def end_effect(fight: Fight, who: Combatant, effect: Effect, ran_out: bool = False) -> None:
    if _current(who, effect):
        before = fight.conditions(who)
        fight.apply(EffectsSet(who.id, tuple(each for each in who.effects if each.id != effect.id)))
        fight.announce_conditions(who, before)
        fight.emit(EffectEnded(who, effect.name, 0, effect, _is_secret(fight, effect), ran_out))


def close_round(fight: Fight) -> None:
    """Everyone's effects tick, and only then do any expire."""
    awake, everyone = fight.state.rules.awake, fight.combatants
    bearers = [(who, who.effects) for who in everyone if who.effects or who.conditions]
    for who, effects in bearers:
        for effect in effects:
            if awake(effect.rule):
                _tick(fight, who, effect)
        fight.emit(ConditionsTick(who))
    fight.emit(RoundEnding())
    if fight.is_heard(RoundEndingFor):
        for who in everyone:
            fight.emit(RoundEndingFor(who))
    for who, effects in bearers:
        for effect in effects:
            current = _current(who, effect) if awake(effect.rule) else None
            if current and current.rounds is not None and current.rounds <= 0:
                end_effect(fight, who, current, ran_out=True)
    fight.emit(RoundEnded())
    # What began just now has missed this end of a round already.
    for who in everyone:
        for effect in who.effects:
            if effect.spared:
                change_effect(fight, who, replace(effect, spared=False))


def _tick(fight: Fight, who: Combatant, effect: Effect) -> None:
    if current := _current(who, effect):
        if current.rounds is not None:
            current = replace(current, rounds=current.rounds - (not current.spared), spared=False)
            change_effect(fight, who, current)
        fight.emit(EffectTick(who, current.name, current.rounds, current, _is_secret(fight, current)))


def _is_secret(fight: Fight, effect: Effect) -> bool:
    return fight.state.rules.hides(effect.name)


def _current(who: Combatant, effect: Effect) -> Effect | None:
    """The effect as it now stands: a reaction may have changed or ended it."""
    return next((each for each in who.effects if each.id == effect.id), None)
