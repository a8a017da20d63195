"""Handing over spare rounds."""

from msgspec import Struct
from msgspec.structs import replace

from affray.api import Combatant, Event, Fight, OfBoth, Positive, Public, Refused, Story
from affray_plugins.ammo.magazines import Magazines, put_in
from affray_plugins.combat.api import Gift, hand_over, weapons_of


class Rounds(Struct, frozen=True):
    spare: Positive | None = None


class RoundsGiven(Event):
    type = "give_rounds"
    who: Public[Combatant]
    target: Public[Combatant]
    spare: OfBoth[int]
    weapon: OfBoth[str]

    def story(self) -> Story:
        return ["{who} gives {target} ", ("{spare} rounds for {weapon}.", "some rounds.")]


@hand_over
def spare_rounds(fight: Fight, gift: Gift) -> bool | None:
    who, target, count = gift.who, gift.target, fight.extra(Rounds).spare
    if count is None:
        return None
    ours, caliber = fight.slot(who, Magazines).guns.get(gift.weapon.name), gift.weapon.keys.get("caliber")
    if not (ours and caliber):
        raise Refused(f"{gift.weapon.name} is no gun with a caliber, so it has no rounds to share")
    if ours.spare is not None and ours.spare < count:
        raise Refused(f"{who} has only {ours.spare} spare rounds for {gift.weapon.name}")
    # Whether they have such a gun is on their sheet.
    if fight.seat and not target.is_open:
        raise Refused(f"only the Keeper can hand rounds to {target}", "forbidden")
    gun = next((each for each in weapons_of(fight, target) if each.keys.get("caliber") == caliber), None)
    if gun is None:
        raise Refused(f"{target} has no gun of that caliber")
    for owner, arm, change in ((who, gift.weapon, -count), (target, gun, count)):
        magazine = fight.slot(owner, Magazines).guns[arm.name]
        if magazine.spare is not None:
            put_in(fight, owner, arm, replace(magazine, spare=magazine.spare + change))
    fight.emit(RoundsGiven(who, target, count, gun.name))
    return True
