"""What else a weapon's hits do: outcomes, and a hold that goes on doing them."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    KEEPERS_PART,
    Cause,
    Combatant,
    Condition,
    Event,
    Fight,
    Outcomes,
    Outfitted,
    Public,
    Refused,
    Story,
    bring_about,
    react,
    ready_made,
)
from affray_plugins.combat.api import (
    HELD,
    Attack,
    Edition,
    HitEnded,
    Ordeal,
    afflict,
    entries_of,
    face,
    opponent,
    spend_round,
    struggle,
)
from affray_plugins.powers.sheet import POWERS, Memory, sheets_cause

_VENOM = {"check": "CON", "against": "CON", "failure": [{"damage": "1d6", "kind": "poison"}]}


class Riders(Struct, frozen=True):
    on_hit: Annotated[Outcomes, ready_made(drain={"drain": "STR", "by": "1d6"})] | None = None
    on_wound: Annotated[Outcomes, ready_made(venom=_VENOM)] | None = None
    holds: Annotated[Outcomes, ready_made(crushing_hold={"damage": "1d4"})] | None = None
    edition: (
        Annotated[Edition, Meta(description="The scale of these figures, if not the sheet's.")] | None
    ) = None


_WATCHED = frozenset({*Riders.__struct_fields__, KEEPERS_PART})


class HeldOn(Event):
    type = "held_on"
    who: Public[Combatant]
    target: Public[Combatant]

    def story(self) -> Story:
        return ["{who} holds on to {target}."]


def riders_of(who: Combatant, keys: dict[str, Any]) -> Iterator[tuple[Riders, Cause]]:
    """Those of a weapon's entry, and then any that are the Keeper's whoever holds it."""
    cause = sheets_cause(who)
    for part, closed in ((keys, cause.closed), (keys.get(KEEPERS_PART, {}), True)):
        riders = msgspec.convert(part, Riders)
        yield riders, replace(cause, closed=closed, scale=riders.edition or cause.scale)


@react
def follow_a_hit(fight: Fight, event: HitEnded) -> None:
    attack = event.shot.attack
    who, target, arm = attack.who, attack.target, attack.weapon
    if _WATCHED.isdisjoint(arm.keys) or (attack.aim and not (event.amount or "harmless" in arm.traits)):
        return
    for riders, cause in riders_of(who, arm.keys):
        bring_about(fight, riders.on_hit or [], target, cause)
        if event.amount:
            bring_about(fight, riders.on_wound or [], target, cause)
        if riders.holds is not None and fight.can_act(who):
            _take_hold(fight, who, target, arm.name)


def _take_hold(fight: Fight, who: Combatant, target: Combatant, weapon: str) -> None:
    grips = _grips(fight, who)
    grips.setdefault(weapon, {}).setdefault(target.id, fight.round)
    fight.keep(who, replace(fight.slot(who, Memory), grips=grips))
    afflict(fight, target, [Condition(HELD, POWERS, who.id)])


def _grips(fight: Fight, who: Combatant) -> dict[str, dict[str, int]]:
    """Those that have not been broken."""
    hold, everyone = Condition(HELD, POWERS, who.id), fight.state.combatants
    return {
        weapon: {
            key: since for key, since in held.items() if key in everyone and hold in everyone[key].conditions
        }
        for weapon, held in fight.slot(who, Memory).grips.items()
        if weapon in entries_of(fight, who)
    }


@react
def lose_hold_with_the_weapon(fight: Fight, event: Outfitted) -> None:
    who, everyone = event.who, fight.state.combatants
    if grips := fight.slot(who, Memory).grips:
        kept = _grips(fight, who)
        for key in sorted({key for held in grips.values() for key in held} & everyone.keys()):
            if not any(key in held for held in kept.values()):
                afflict(fight, everyone[key], remove=[Condition(HELD, POWERS, who.id)])


def tighten_holds(fight: Fight, who: Combatant) -> None:
    for weapon, held in _grips(fight, who).items():
        for key, since in held.items():
            # An outcome may have broken it meanwhile.
            if since != fight.round and key in _grips(fight, who).get(weapon, ()):
                target = fight.state.combatants[key]
                fight.emit(HeldOn(who, target))
                for riders, cause in riders_of(who, entries_of(fight, who)[weapon]):
                    bring_about(fight, riders.holds or [], target, cause)


@struggle
def break_free(fight: Fight, attack: Attack) -> bool | None:
    """Only where no rule for grapples says how."""
    if fight.words("aim"):
        return None
    spend_round(fight, attack.who, "escaping")
    freed = face(fight, Ordeal(who=attack.who, skill="STR", against=opponent(attack.target, "STR")))
    if freed is None:
        raise Refused("this game has no roll to escape a hold; the Keeper can remove it")
    return freed
