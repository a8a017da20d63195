"""What the rules keep under a weapon's name, such as its rounds and its jam, whether they are on or off."""

from typing import Any

import msgspec

from affray.api import Combatant, Fight
from affray_plugins.combat.model import ByWeapon

# By rule, then by field of its slot. A name that is merely listed has True.
WeaponState = dict[str, dict[str, Any]]


def state_of(fight: Fight, who: Combatant, weapon: str) -> WeaponState:
    state: WeaponState = {}
    for kind in _kinds(fight):
        slot = msgspec.to_builtins(fight.slot(who, kind)) if fight.rules.slots[kind] in who.slots else {}
        for field in kind.by_weapon:
            if weapon in (held := slot.get(field, ())):
                state.setdefault(fight.rules.slots[kind], {})[field] = (
                    held[weapon] if type(held) is dict else True
                )
    return state


def set_state(fight: Fight, who: Combatant, weapon: str, state: WeaponState) -> None:
    before = state_of(fight, who, weapon)
    for kind in _kinds(fight):
        given = state.get(rule := fight.rules.slots[kind], {})
        if given == before.get(rule, {}):
            continue
        record = fight.slot(who, kind)
        slot = msgspec.structs.asdict(record)
        for field in kind.by_weapon:
            listed = type(slot[field]) is tuple
            held = dict.fromkeys(slot[field], True) if listed else dict(slot[field])
            if field in given:
                held[weapon] = given[field]
            else:
                held.pop(weapon, None)
            slot[field] = [*held] if listed else held
        fight.keep(who, msgspec.convert(slot, kind))


def _kinds(fight: Fight) -> list[type[ByWeapon]]:
    return [kind for kind in fight.rules.slots if issubclass(kind, ByWeapon)]
