"""The path of one blow: location, dice, armor, wound."""

from collections.abc import Sequence
from typing import Literal

from affray.api import Add, AtLeast, Base, Expression, Fight, Rolled, Term, Total, combine, limits
from affray_plugins.combat import hooks
from affray_plugins.combat.events import (
    Aftermath,
    BallLocated,
    Damaged,
    DamageRolled,
    HpChanged,
    Located,
    Wounded,
    WoundFigured,
)
from affray_plugins.combat.model import Blow, Location
from affray_plugins.combat.quantities import DamageDice, DieFace, Impact, Penetration, RawDamage, Wound

_How = Literal["rolled", "least", "for show"]


def wound(fight: Fight, blows: Sequence[Blow]) -> None:
    """Land blows on one target that together count as one wound."""
    if blows:
        first, before = blows[0], blows[0].target.hp
        name = f"{fight.id}/{fight.next_number('wound')}"
        amount = sum([land(fight, blow, name) for blow in blows])
        held = fight.conditions(first.target)
        fight.emit(Wounded(first.target, amount, before, first.where, name))
        if gained := fight.conditions(first.target) - held:
            fight.emit(Aftermath(first.target, sorted(gained), wound=name))


def land(fight: Fight, blow: Blow, part_of: str = "") -> int:
    """Take a blow from its dice to the target's hit points, and return those lost."""
    target = blow.target
    if blow.located and (location := _locate(fight, blow)):
        blow.location = location
        fight.emit((BallLocated if blow.ball else Located)(target, location.name))
    if blow.armored:
        blow.layers = fight.each(hooks.layers, blow)
    blow.raw = _roll_damage(fight, blow)
    # An attack that passes armor by still reports its check, against no layers.
    if blow.armored or blow.shot:
        blow.absorbed = fight.one(hooks.absorb, blow) or blow.absorbed
    left, blunt = blow.raw - blow.absorbed.stopped, blow.absorbed.blunt
    through = fight.total(Penetration(blow), Base(left, str(left)))
    felt = f"{through.value} + {blunt}" if blunt else str(through.value)
    lost = fight.total(Wound(blow), Base(through.value + blunt, felt), AtLeast(0, "never heals"))
    fight.emit(WoundFigured(blow.who, target, through, lost, blunt))
    before, held = target.hp, fight.conditions(target)
    fight.set_counter(target, "hp", before - lost.value)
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


def _roll_damage(fight: Fight, blow: Blow) -> int:
    who, share = blow.who, blow.damage.bonus_share
    times = fight.total(DamageDice(blow), Base(1, "weapon"))
    face = fight.total(DieFace(blow), Base(limits.SIDES, "faces"))
    least, shown = face.value == 1, None
    # Dice that differed from the usual, or were not rolled, would tell a player what the target resists.
    watched = fight.telling and who is not None and who.is_open
    if watched and _apparent(face) > 1 and (least or _apparent(times) != times.value):
        shown = _throw(fight, blow, blow.label, _dice_of(blow, _apparent(times)), "for show")
    how: _How = "least" if least else "rolled"
    dice = _throw(fight, blow, blow.label, _dice_of(blow, times.value), how)
    bonus = shown_bonus = None
    if who and share and (db := fight.one(hooks.damage_bonus, who)) and (db.dice or db.flat):
        bonus = _throw(fight, blow, "bonus", db, how)
        shown_bonus = _throw(fight, blow, "bonus", db, "for show") if shown and least else bonus
    parts: list[Term] = [Base(dice.value, str(dice.value))]
    if bonus:
        label = "damage bonus" if share == 1 else f"{share} of the damage bonus"
        parts.append(Add(int(bonus.value * share), label, who))
    raw = fight.total(RawDamage(blow), *parts, AtLeast(0, "never heals"))
    impact = fight.total(Impact(blow), Base(raw.value, str(raw.value)))
    if least:
        face.terms = face.terms[1:]
    rolled = DamageRolled(
        who=who or blow.target,
        target=blow.target,
        dice=None if least else dice,
        bonus=None if least else bonus,
        times=times,
        face=face if least else None,
        raw=raw,
        impact=impact,
        for_show=(shown, shown_bonus) if shown else None,
    )
    fight.emit(rolled)
    return impact.value


def _apparent(total: Total) -> int:
    """What a number would be, for all that the table knows."""
    if total.is_open:
        return total.value
    return combine([term for term in total.terms if term.about is None or term.about.is_open]).value


def _dice_of(blow: Blow, times: int) -> Expression:
    damage = blow.damage.times(times)
    dice_only = blow.shot and blow.shot.verdict and blow.shot.verdict.dice_only
    return Expression(damage.dice, blow.damage.flat if dice_only else damage.flat)


def _throw(fight: Fight, blow: Blow, label: str, expression: Expression, how: _How) -> Rolled:
    if how == "least":
        return Rolled(Expression(), expression.with_faces(1))
    roller = blow.who or (blow.target if blow.kind == "fire" else None)
    what = "the damage bonus" if label == "bonus" else ""
    return fight.throw(label, expression, roller, blow.at, what=what, for_show=how == "for show")
