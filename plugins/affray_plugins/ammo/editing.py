"""The Keeper's edits to what a gun holds now."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import Combatant, Count, Fight, Name, Restated, limits, located, react, standing
from affray_plugins.ammo.loads import Load
from affray_plugins.ammo.magazines import Magazines, check_fits, put_in
from affray_plugins.combat.api import choose_weapon


class Held(Struct, frozen=True, omit_defaults=True):
    name: Name
    ammo: Load | None = None
    loaded: Count | None = None
    spare: Count | None = None


class Guns(Struct, frozen=True):
    weapons: Annotated[list[Held], Meta(max_length=limits.EQUIPMENT)] = []


@standing
def in_each_gun(fight: Fight, who: Combatant) -> list[Guns]:
    guns = fight.slot(who, Magazines).guns
    return [Guns([Held(name, [*each.load], each.loaded, each.spare) for name, each in guns.items()])]


@react
def set_what_is_held(fight: Fight, event: Restated) -> None:
    who = event.who
    for held in event.read(Guns).weapons:
        gun = choose_weapon(fight, who, held.name, "fire", trait="gun")
        was = fight.slot(who, Magazines).guns[gun.name]
        magazine = replace(
            was,
            load=was.load if held.ammo is None else tuple(held.ammo),
            loaded=was.loaded if held.loaded is None else held.loaded,
            spare=was.spare if held.spare is None else held.spare,
        )
        with located(f"weapon {gun.name}"):
            check_fits(fight, gun, magazine.load, magazine.loaded)
        put_in(fight, who, gun, magazine)
