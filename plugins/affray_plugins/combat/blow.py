"""The path of one blow: location, dice, armor, wound."""

from collections.abc import Sequence

from affray.api import AtLeast, Base, Fight
from affray_plugins.combat import hooks
from affray_plugins.combat.damage import roll_damage
from affray_plugins.combat.events import (
    Aftermath,
    BallLocated,
    Damaged,
    HpChanged,
    Located,
    Wounded,
    WoundEnded,
    WoundFigured,
)
from affray_plugins.combat.health import take_hit_points
from affray_plugins.combat.model import Blow, Location
from affray_plugins.combat.quantities import Penetration, Wound


def wound(fight: Fight, blows: Sequence[Blow]) -> int:
    """Land blows on one target that together count as one wound, and return the hit points lost."""
    if not blows:
        return 0
    first, before = blows[0], blows[0].target.hp
    name = f"{fight.id}/{fight.next_number('wound')}"
    amount = sum([land(fight, blow, name) for blow in blows])
    held = fight.conditions(first.target)
    fight.emit(Wounded(first.target, amount, before, first.where, name))
    if gained := fight.conditions(first.target) - held:
        fight.emit(Aftermath(first.target, sorted(gained), wound=name))
    if amount:
        fight.emit(WoundEnded(first, amount))
    return amount


def land(fight: Fight, blow: Blow, part_of: str = "") -> int:
    """Take a blow from its dice to the target's hit points, and return those lost."""
    target = blow.target
    if blow.located and (location := _locate(fight, blow)):
        blow.location = location
        fight.emit((BallLocated if blow.ball else Located)(target, location.name))
    if blow.armored:
        blow.layers = fight.each(hooks.layers, blow)
    blow.raw = roll_damage(fight, blow)
    for stopped in fight.chain(hooks.intercept, blow):
        blow.raw -= stopped
    # An attack that passes armor by still reports its check, against no layers.
    if blow.armored or blow.shot:
        blow.absorbed = fight.one(hooks.absorb, blow) or blow.absorbed
    left, blunt = blow.raw - blow.absorbed.stopped, blow.absorbed.blunt
    through = fight.total(Penetration(blow), Base(left, str(left)))
    felt = f"{through.value} + {blunt}" if blunt else str(through.value)
    lost = fight.total(Wound(blow), Base(through.value + blunt, felt), AtLeast(0, "never heals"))
    fight.emit(WoundFigured(blow.who, target, through, lost, blunt))
    before, held = target.hp, fight.conditions(target)
    take_hit_points(fight, target, lost.value)
    number = fight.next_number("damage")
    fight.emit(
        Damaged(target, lost.value, before, target.hp, target.health, blow.where, number, part_of, blow)
    )
    if lost.value:
        fight.emit(HpChanged(target))
    if gained := fight.conditions(target) - held:
        fight.emit(Aftermath(target, sorted(gained), number))
    return lost.value


def _locate(fight: Fight, blow: Blow) -> Location | None:
    table = fight.one(hooks.locations, blow.target)
    if table is None:
        return None
    if placed := fight.one(hooks.placement, blow):
        return placed
    roll = fight.roll("location", table.dice, blow.who, blow.at, what="the hit location")
    for location in table.locations:
        if roll.at_most(location.up_to):
            return location
    return table.locations[-1]
