"""The Keeper's hand on the fight: `hurt`, `adjust`, and setting points in an `edit`."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict, replace

from affray.api import (
    Combatant,
    Command,
    Condition,
    Count,
    DiceText,
    Effect,
    Event,
    Fight,
    Invalid,
    Name,
    Number,
    OfWho,
    Public,
    Restated,
    Rounds,
    Story,
    effects_of,
    end_effect,
    loose,
    nearest,
    parse,
    perform,
    react,
    standing,
    start_effect,
    suggesting,
    unknown,
)
from affray_plugins.combat.blow import wound
from affray_plugins.combat.events import HpChanged
from affray_plugins.combat.health import COMBAT, DEAD, game_of, heal, is_dead, kill
from affray_plugins.combat.luck import luck_of
from affray_plugins.combat.model import Blow
from affray_plugins.combat.sheet import each_once

# Comparing long words is slow, and nobody types a longer list by hand.
_SLIPS_SOUGHT = 5


class Hurt(Command):
    """Dynamite, a fall or a spell: damage rolled for each target, with no location and no blunt trauma."""

    do = "hurt"
    targets: list[Combatant]
    damage: DiceText
    armor: bool = True
    why: Name | None = None


class Adjust(Command):
    """Change hit points, Sanity or magic points by so much, and add or remove conditions and effects."""

    do = "adjust"
    who: Combatant
    hp: Number = 0
    san: Number = 0
    mp: Number = 0
    add: Annotated[list[Name], suggesting("effects", "condition")] = []
    remove: Annotated[list[Name], suggesting("held")] = []
    rounds: Rounds | None = None


class Points(Struct, frozen=True, omit_defaults=True):
    hp: Number | None = None
    san: Count | None = None
    mp: Count | None = None
    luck: Count | None = None


class Harmed(Event):
    type = "hurt"
    target: Public[Combatant]
    why: Public[str | None]

    def story(self) -> Story:
        return ["{target} takes damage", " from {why}", "."]


class Adjusted(Event):
    type = "adjust"
    who: OfWho[Combatant]
    counter: OfWho[str]
    before: OfWho[int]
    now: OfWho[int]

    def story(self) -> Story:
        return ["The Keeper adjusts {who}: {before} -> {now} {counter}."]


@perform
def hurt(fight: Fight, command: Hurt) -> None:
    for target in each_once(command.targets, "targets"):
        fight.emit(Harmed(target, command.why))
        wound(fight, [Blow(target, parse(command.damage), "hurt", located=False, armored=command.armor)])


@perform
def adjust(fight: Fight, command: Adjust) -> None:
    who = command.who
    if command.rounds and not command.add:
        raise Invalid("rounds: it says how long what you add lasts, and nothing is added")
    if command.rounds and DEAD.name in map(loose, command.add):
        raise Invalid("rounds: death does not wear off; add dead by itself")
    lifted = _to_lift(fight, who, command.remove)
    for counter, change in (("hp", command.hp), ("san", command.san), ("mp", command.mp)):
        if change:
            _move(fight, who, counter, change)
    for name in lifted:
        lift(fight, who, name)
    for name in command.add:
        _impose(fight, who, name, command.rounds)


@standing
def points(who: Combatant) -> list[Points]:
    return [Points(who.hp, who.counters["san"], who.counters["mp"], who.counters.get("luck"))]


@react
def set_points(fight: Fight, event: Restated) -> None:
    who, wanted = event.who, event.read(Points)
    if wanted.hp is not None and wanted.hp > who.max_hp:
        raise Invalid(f"{wanted.hp} HP is over the maximum of {who.max_hp}; raise that too")
    if wanted.luck is not None:
        fight.set_counter(who, "luck", luck_of(fight, who))
    for counter, value in asdict(wanted).items():
        if value is not None and value != who.counters[counter]:
            _move(fight, who, counter, value - who.counters[counter])


def _move(fight: Fight, who: Combatant, counter: str, change: int) -> None:
    before = who.counters[counter]
    if counter == "hp":
        change = min(change, max(0, who.max_hp - before))
        if game_of(fight, who).stops_at_zero:
            change = max(change, -before)
        fight.emit(Adjusted(who, "HP", before, before + change))
        heal(fight, who, change)
    else:
        fight.set_counter(who, counter, max(0, before + change))
        fight.emit(Adjusted(who, counter.upper(), before, who.counters[counter]))


def lift(fight: Fight, who: Combatant, name: str) -> None:
    """End a condition or an effect, whatever its sources."""
    was_dead = is_dead(who)
    for effect in who.effects:
        if name == effect.name or name in effect.conditions:
            end_effect(fight, who, effect)
    fight.set_conditions(who, remove=[each for each in who.conditions if each.name == name])
    if was_dead and not is_dead(who):
        fight.emit(HpChanged(who))


def _to_lift(fight: Fight, who: Combatant, typed: list[str]) -> list[str]:
    """What is not there to lift is passed over, unless it looks like a slip for something that is."""
    held = {
        loose(name): name for name in sorted({*fight.conditions(who), *(each.name for each in who.effects)})
    }
    for absent in [name for name in typed if loose(name) not in held][:_SLIPS_SOUGHT]:
        if nearest(absent, held.values(), likeness=0.75):
            raise unknown(f"condition of {who}", absent, held.values())
    return [held[name] for name in dict.fromkeys(map(loose, typed)) if name in held]


def _impose(fight: Fight, who: Combatant, typed: str, rounds: int | None) -> None:
    name = typed.lower()
    effects = {loose(effect.name): effect for rule in fight.rules.rules.values() for effect in rule.effects}
    if loose(name) == DEAD.name:
        kill(fight, who)
    elif known := effects.get(loose(name)):
        start_effect(fight, who, replace(known, rounds=rounds or known.rounds))
    elif rounds:
        # A rule's effect of the same name, such as a dose, is not the Keeper's word to replace.
        ours = all(each.rule == COMBAT for each in effects_of(who, name))
        start_effect(fight, who, Effect(name, COMBAT, rounds, (name,)), stacks=not ours)
    else:
        fight.set_conditions(who, [Condition(name, COMBAT)])
