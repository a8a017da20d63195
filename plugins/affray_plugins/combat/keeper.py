"""The Keeper's hand on the fight: `hurt`, `adjust`, and setting points in an `edit`."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from affray.api import (
    Aside,
    Base,
    Combatant,
    Command,
    Count,
    DiceText,
    Event,
    Expression,
    Fight,
    Invalid,
    Name,
    Number,
    OfWho,
    Public,
    Quantity,
    Refused,
    Restated,
    Rounds,
    Signal,
    Story,
    checked_by,
    loose,
    nearest,
    parse,
    perform,
    react,
    standing,
    suggesting,
    unknown,
)
from affray_plugins.combat.blow import wound
from affray_plugins.combat.conditions import impose, lift
from affray_plugins.combat.health import DEAD, game_of, heal, is_dead_only_here, lead_over_play
from affray_plugins.combat.hooks import caught
from affray_plugins.combat.luck import luck_of
from affray_plugins.combat.model import Blow
from affray_plugins.combat.sheet import DamageKind, each_once, parse_damage

# Comparing long words is slow, and nobody types a longer list by hand.
_SLIPS_SOUGHT = 5

Change = DiceText | Number


def _parse_harm(notation: str | int) -> tuple[Expression, ...]:
    bands = parse_damage(notation)
    if any(each.bonus_share for each in bands):
        raise Invalid(f"{notation!r} cannot use db here; write the dice out")
    return bands


class Hurt(Command, kw_only=True):
    """Dynamite, a fall or a spell: damage rolled for each target, with no location and no blunt trauma."""

    do = "hurt"
    targets: list[Combatant] = []
    damage: Annotated[str, checked_by(_parse_harm, "dice")]
    armor: bool = True
    why: Name | None = None
    kind: DamageKind | None = None


class Adjust(Command):
    """Change points by so much, or by dice, and add or remove conditions and effects."""

    do = "adjust"
    who: list[Combatant]
    hp: Change = 0
    san: Change = 0
    mp: Change = 0
    add: Annotated[list[Name], suggesting("effects", "condition", "conditions")] = []
    remove: Annotated[list[Name], suggesting("held")] = []
    rounds: DiceText | Rounds | None = None


class Adjusting(Signal):
    """An `adjust` has come to someone. A rule that has keys on it applies them now."""

    who: Combatant


class SanityGain(Quantity):
    """How much of a gain in Sanity counts."""

    who: Combatant


class Points(Struct, frozen=True, omit_defaults=True):
    hp: Number | None = None
    san: Count | None = None
    mp: Count | None = None
    luck: Count | None = None


class Harmed(Event):
    type = "hurt"
    target: Public[Combatant]
    why: Public[str | None]
    # Only the Keeper is told why.
    closed: Aside[bool] = False

    def for_table(self) -> Event:
        return Harmed(self.target, None) if self.closed else self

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
    bands, victims = _parse_harm(command.damage), fight.one(caught, command)
    if victims is None:
        if len(bands) > 1:
            raise Invalid("damage: three bands are for a blast, which needs `at` and `radius`")
        victims = [(target, 0) for target in each_once(command.targets, "targets")]
    for target, band in victims:
        fight.emit(Harmed(target, command.why or command.kind))
        wound(
            fight, [Blow(target, bands[band], command.kind or "hurt", located=False, armored=command.armor)]
        )


@perform
def adjust(fight: Fight, command: Adjust) -> None:
    if command.rounds and not command.add:
        raise Invalid("rounds: it says how long what you add lasts, and nothing is added")
    if command.rounds and DEAD.name in map(loose, command.add):
        raise Invalid("rounds: death does not wear off; add dead by itself")
    group = [who for who in each_once(command.who, "who") if not is_dead_only_here(fight, who)]
    if not group:
        raise Refused(f"{command.who[0]} is dead")
    lifted = _to_lift(fight, group, command.remove)
    for who in group:
        for counter, change in (("hp", command.hp), ("san", command.san), ("mp", command.mp)):
            if change:
                move_counter(fight, who, counter, roll_change(fight, who, change))
        fight.emit(Adjusting(who))
        for name in lifted:
            lift(fight, who, name)
        rounds = roll_change(fight, who, command.rounds, "rounds") if command.rounds else None
        for name in command.add:
            impose(fight, who, name, rounds, cuts=True)


def roll_change(fight: Fight, who: Combatant, change: str | int, label: str = "adjust") -> int:
    return fight.throw(label, parse(change), at=who.id).value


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
        if value is not None:
            lead = 0 if (counter, value) == ("hp", who.max_hp) else lead_over_play(fight, who, counter)
            if change := value + lead - who.counters[counter]:
                move_counter(fight, who, counter, change)


def move_counter(fight: Fight, who: Combatant, counter: str, change: int) -> None:
    """As the Keeper does, and as far as it can go."""
    if counter == "hp" and change > 0 and is_dead_only_here(fight, who):
        return
    before = luck_of(fight, who) if counter == "luck" else who.counters.get(counter, 0)
    if counter == "san" and change > 0:
        change = fight.total(SanityGain(who), Base(change, "gain")).value
    if counter == "hp":
        change = min(change, max(0, who.max_hp - before))
        if game_of(fight, who).stops_at_zero:
            change = max(change, -before)
        fight.emit(Adjusted(who, "HP", before, before + change))
        heal(fight, who, change)
    else:
        fight.set_counter(who, counter, max(0, before + change))
        fight.emit(Adjusted(who, counter.upper(), before, who.counters[counter]))


def _to_lift(fight: Fight, group: list[Combatant], typed: list[str]) -> list[str]:
    """What is not there to lift is passed over, unless it looks like a slip for something that is."""
    names = {name for who in group for name in (*fight.conditions(who), *(each.name for each in who.effects))}
    held = {loose(name): name for name in sorted(names)}
    for absent in [name for name in typed if loose(name) not in held][:_SLIPS_SOUGHT]:
        if nearest(absent, held.values(), likeness=0.75):
            raise unknown(f"condition of {' or '.join(map(str, group))}", absent, held.values())
    return [held[name] for name in dict.fromkeys(map(loose, typed)) if name in held]
