"""A simulated combatant reloads an empty gun, unless another weapon is worth half as much."""

from collections.abc import Iterator

from affray.api import Combatant, Fight, Plan, tactics
from affray_plugins.ammo.magazines import Magazines, Reload
from affray_plugins.combat.api import Wielded, exhausted, worth_of


@tactics
def reload_when_empty(fight: Fight, who: Combatant) -> Iterator[Plan]:
    for name, magazine in fight.slot(who, Magazines).guns.items():
        if not magazine.loaded and magazine.spare != 0 and (worth := worth_of(fight, who, name)):
            yield Plan(worth / 2, Reload(who, name), ends_turn=True)


@exhausted
def has_run_dry(fight: Fight, wielded: Wielded) -> bool | None:
    magazine = fight.slot(wielded.who, Magazines).guns.get(wielded.weapon.name)
    return True if magazine and not magazine.loaded and magazine.spare == 0 else None
