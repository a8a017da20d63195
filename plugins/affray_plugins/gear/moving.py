"""`give`, `drop` and `take`."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from affray.api import (
    CarriedOver,
    Combatant,
    Command,
    Event,
    Fight,
    Invalid,
    Left,
    Name,
    Offer,
    Public,
    Refused,
    Story,
    Style,
    limits,
    loose,
    offers,
    perform,
    pick,
    react,
)
from affray_plugins.combat.api import (
    Character,
    Disarmed,
    Gift,
    Weapon,
    WeaponName,
    acts_of,
    entries_of,
    hand_over,
    spend_round,
    touch,
)
from affray_plugins.gear.parcels import Belongings, Parcel, movable, receive, release


class Give(Command):
    """Spend the round handing a weapon over, or with `spare`, only so many of its rounds."""

    do = "give"
    players = "on_turn"
    who: Combatant
    target: Combatant
    weapon: WeaponName


class Drop(Command):
    """Let a weapon fall. It costs no action."""

    do = "drop"
    players = "any_time"
    who: Combatant
    weapon: WeaponName


class Take(Command):
    """Spend the round picking up a weapon that has been dropped."""

    do = "take"
    players = "on_turn"
    who: Combatant
    weapon: Name


class Given(Event):
    type = "give"
    who: Public[Combatant]
    target: Public[Combatant]
    weapon: Public[str]

    def story(self) -> Story:
        return ["{who} gives {weapon} to {target}."]


class Dropped(Event):
    type = "drop"
    style: ClassVar[Style] = "lead"
    who: Public[Combatant]
    weapon: Public[str]

    def story(self) -> Story:
        return ["{who} drops {weapon}."]


class Fallen(Dropped):
    """It was thrown, or knocked from the hand."""

    style = "result"

    def story(self) -> Story:
        return ["{weapon} lies on the ground."]


class Taken(Event):
    type = "take"
    who: Public[Combatant]
    weapon: Public[str]

    def story(self) -> Story:
        return ["{who} picks up {weapon}."]


@perform
def give(fight: Fight, command: Give) -> None:
    who, target, arm = command.who, command.target, _carried(fight, command.who, command.weapon)
    if target is who:
        raise Invalid(f"target: {who} has {arm.name} already")
    touch(fight, who, target)
    spend_round(fight, who, "handing something over")
    if not fight.one(hand_over, Gift(who, target, arm)):
        fight.emit(Given(who, target, arm.name))
        receive(fight, target, release(fight, who, arm))


@perform
def drop(fight: Fight, command: Drop) -> None:
    arm = _carried(fight, command.who, command.weapon)
    fight.emit(Dropped(command.who, arm.name))
    _lay_down(fight, command.who, release(fight, command.who, arm))


@perform
def take(fight: Fight, command: Take) -> None:
    who, lying = command.who, _lying(fight, command.who)
    if not lying:
        raise Refused("nothing has been dropped")
    near, parcel = lying[pick("dropped weapon", command.weapon, lying)]
    spend_round(fight, who, "picking something up")
    kept = fight.slot(near, Belongings)
    place = kept.dropped.index(parcel)
    fight.keep(near, replace(kept, dropped=kept.dropped[:place] + kept.dropped[place + 1 :]))
    fight.emit(Taken(who, parcel.name))
    receive(fight, who, parcel, in_hand=True)


def let_fall(fight: Fight, who: Combatant, name: str) -> None:
    """Drop a weapon as something else's doing, if it can be dropped."""
    if arm := next((each for each in movable(fight, who) if loose(each.name) == loose(name)), None):
        fight.emit(Fallen(who, arm.name))
        _lay_down(fight, who, release(fight, who, arm))


@react
def knock_from_the_hand(fight: Fight, event: Disarmed) -> None:
    """A sheet that has never said what is in hand holds what it has just used, or its first weapon."""
    who = event.target
    first = [] if "hands" in who.sheet.keys else [arm.name for arm in movable(fight, who)]
    used = [act.weapon for act in reversed(acts_of(fight, who)) if act.weapon in first]
    let_fall(fight, who, event.weapon or next(iter(used + first), ""))


@react
def leave_it_lying(fight: Fight, event: Left) -> None:
    who = event.who
    others = (each for each in fight.combatants if each is not who)
    if (dropped := fight.slot(who, Belongings).dropped) and (near := next(others, None)):
        _lay_down(fight, near, *dropped)


@react
def gather_up(fight: Fight, event: CarriedOver) -> None:
    """Nobody walks on to the next fight without their own."""
    who, kept = event.who, fight.slot(event.who, Belongings)
    if kept.dropped:
        fight.keep(who, replace(kept, dropped=()))
        for parcel in kept.dropped:
            if parcel.owner == who.id:
                receive(fight, who, parcel)


@offers
def offer_to_move(fight: Fight, who: Combatant) -> Iterator[Offer]:
    names = [arm.name for arm in movable(fight, who)]
    if fight.is_down(who):
        for name in names:
            yield Offer(f"Drop {name}", {"do": Drop.do, "who": who.id, "weapon": name}, place="dossier")
        return
    # A phone that is only standing by must not have this under the thumb.
    if names and fight.seat in (None, fight.state.turns.current):
        yield Offer(f"Drop {names[0]}", {"do": Drop.do, "weapon": names[0]}, quiet=True)
    if who.read(Character).body == "humanoid":
        for name in _lying(fight, who):
            yield Offer(f"Pick up {name}", {"do": Take.do, "weapon": name}, detail="Takes the round.")


def _carried(fight: Fight, who: Combatant, name: str) -> Weapon:
    name = pick(f"weapon of {who}", name, entries_of(fight, who))
    if arm := next((each for each in movable(fight, who) if each.name == name), None):
        return arm
    raise Refused(f"{name} is part of {who}, and goes nowhere")


def _lay_down(fight: Fight, near: Combatant, *parcels: Parcel) -> None:
    kept = fight.slot(near, Belongings)
    if len(kept.dropped) + len(parcels) > limits.LIST_LENGTH:
        raise Refused(f"at most {limits.LIST_LENGTH} weapons can lie in one place", "limit")
    fight.keep(near, replace(kept, dropped=(*kept.dropped, *parcels)))


def _lying(fight: Fight, who: Combatant) -> dict[str, tuple[Combatant, Parcel]]:
    """By name, each with at whose feet it is. One's own come first. No player knows of the hidden's."""
    found: dict[str, tuple[Combatant, Parcel]] = {}
    for near in (who, *fight.combatants):
        for parcel in fight.slot(near, Belongings).dropped:
            in_sight = not parcel.unseen or (near.id == parcel.owner and not near.sheet.hidden)
            if in_sight or not fight.seat:
                found.setdefault(parcel.name, (near, parcel))
    return found
