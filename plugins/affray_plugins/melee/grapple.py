"""Holding, throwing down, and getting free."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from affray.api import (
    Add,
    Combatant,
    Command,
    Condition,
    ConditionsChanged,
    Event,
    Fight,
    Invalid,
    Left,
    OfBoth,
    Offer,
    OfWho,
    Outfitted,
    Public,
    Refused,
    Roll,
    Story,
    Total,
    objections,
    offers,
    perform,
    react,
)
from affray_plugins.combat.api import (
    Attack,
    Blow,
    Chance,
    Character,
    Hit,
    Landed,
    Shot,
    Weapon,
    afflict,
    at_chance,
    blows,
    make_attempt,
    row_of_weapon,
    spend_round,
)


class Aim(Struct, frozen=True):
    aim: Literal["hold", "knockdown", "injure"] | None = None


class Escape(Command):
    """Spend the round breaking a hold: 50, and 5 for each point of STR above the holder's."""

    do = "escape"
    players = "on_turn"
    who: Combatant
    target: Combatant | None = None


class Struggled(Event):
    type = "escape"
    who: Public[Combatant]
    target: Public[Combatant]
    roll: OfWho[Roll]
    chance: OfBoth[Total]
    success: Public[bool]

    def story(self) -> Story:
        yield "{who} struggles against {target}"
        yield (": {roll} against {chance} ({chance:terms})", ": {roll}")
        yield ". Success." if self.success else ". Failure."


def _is_grapple(arm: Weapon) -> bool:
    return bool((row := row_of_weapon(arm)) and row.name == "Grapple")


def _holds(who: Combatant) -> list[Condition]:
    return [each for each in who.conditions if each.name == "held" and each.rule == "melee"]


@objections
def aim_is_for_grapples(fight: Fight, intent: Attack) -> Iterator[str]:
    if fight.keys.get("aim") and not _is_grapple(intent.weapon):
        yield f"aim is for a Grapple, not {intent.weapon.name}"


@blows
def grapple(fight: Fight, shot: Shot) -> Hit | None:
    arm = shot.attack.weapon
    if not _is_grapple(arm):
        return None
    injury = Blow(shot.attack.target, arm.damage, arm.kind, shot, armored=False)
    return Hit([injury] if fight.extra(Aim).aim == "injure" else [])


@react
def take_hold(fight: Fight, event: Landed) -> None:
    if _is_grapple(event.shot.attack.weapon) and (aim := fight.extra(Aim).aim) != "injure":
        held = Condition("held", "melee", event.who.id)
        afflict(fight, event.target, [Condition("prone", "melee") if aim == "knockdown" else held])


@react
def let_go(fight: Fight, event: Left | ConditionsChanged) -> None:
    holder = event.who if isinstance(event, Left) else event.target
    if isinstance(event, Left) or not fight.can_act(holder):
        hold = Condition("held", "melee", holder.id)
        for who in fight.combatants:
            if hold in who.conditions:
                afflict(fight, who, remove=[hold])


@react
def forget_lost_holds(fight: Fight, event: Outfitted) -> None:
    """The holder may have gone while this rule was off, or stayed behind in the last fight."""
    for hold in _holds(event.who):
        holder = fight.state.combatants.get(hold.cause)
        if holder is None or not fight.can_act(holder):
            afflict(fight, event.who, remove=[hold])


@perform
def escape(fight: Fight, command: Escape) -> None:
    who, holds = command.who, _holds(command.who)
    holders = [holder for hold in holds if (holder := fight.state.combatants.get(hold.cause))]
    holder = command.target or next(iter(holders), None)
    if "held" not in fight.conditions(who):
        raise Refused(f"{who} is not held")
    if holder is None:
        raise Invalid(f"target: say who holds {who}")
    if holders and holder not in holders:
        raise Refused(f"{holder} is not holding {who}")
    spend_round(fight, who, "escaping")
    stronger = who.read(Character).strength - holder.read(Character).strength
    trial = Chance(who, "check", "escape", base=50)
    attempt = at_chance(fight, trial, Add(5 * stronger, "STR", holder), what="the escape")
    # Even with no term for it, the chance would tell the holder's STR.
    attempt.chance.secret |= not holder.is_open
    verdict = make_attempt(fight, attempt)
    fight.emit(Struggled(who, holder, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
    if verdict.hit:
        others = [each.id for each in holders if each is not holder]
        broken = [each for each in who.conditions if each.name == "held" and each.cause not in others]
        afflict(fight, who, remove=broken)


@offers
def offer_escape(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if "held" in fight.conditions(who):
        yield Offer("Escape", {"do": Escape.do}, aimed=not _holds(who))
