"""A weapon between two sheets, with all that the rules keep for it."""

import re
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.api import KEEPERS_PART, Combatant, Fight, edit_sheet, loose, unnumbered
from affray_plugins.combat.api import (
    Character,
    Edition,
    Weapon,
    WeaponState,
    chance_in,
    edition_of,
    entries_of,
    keys_in,
    riders_in,
    set_state,
    state_of,
    weapon_named,
    weapons_of,
)

_BODY_PART = re.compile(
    r"\b(claw|bite|tentacle|fist|punch|kick|fang|talon|sting|stinger|tail|horn|hoof|beak|maw|pseudopod|touch"
    r"|crush|grapple|brawl|fighting|unarmed|spit|breath|gaze)s?( [0-9]+| \(.*)?$",
    re.IGNORECASE,
)
# For an own weapon of someone else's, with no skill to go by.
_UNTRAINED = 20


class Parcel(Struct, frozen=True, omit_defaults=True):
    # Its entry on the sheet of its last `owner`, whose id that is.
    keys: dict[str, Any]
    owner: str
    edition: Edition
    state: WeaponState = {}
    closed: bool = False
    # Its owner was hidden.
    unseen: bool = False
    traits: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return str(self.keys["name"])


class Belongings(Struct, frozen=True, omit_defaults=True):
    # What lies at their feet.
    dropped: tuple[Parcel, ...] = ()
    # By name, their own chance with weapons that others now have.
    chances: dict[str, int] = {}


def movable(fight: Fight, who: Combatant) -> list[Weapon]:
    """What can leave a combatant, with whatever is in hand first."""
    sheet = who.read(Character)
    carried, hands = {keys_in(each)["name"] for each in sheet.weapons}, set(map(loose, sheet.hands))
    arms = (arm for arm in weapons_of(fight, who) if arm.name in carried)
    return [arm for arm in arms if not _is_natural(arm, sheet, loose(arm.name) in hands)]


def _is_natural(arm: Weapon, sheet: Character, in_hand: bool) -> bool:
    if "own" not in arm.traits or arm.keys.get("thrown") or arm.capacity:
        return "unarmed" in arm.traits
    return bool(_BODY_PART.search(arm.name)) or not (in_hand or sheet.body == "humanoid")


def release(fight: Fight, who: Combatant, arm: Weapon) -> Parcel:
    sheet, name = who.read(Character), arm.name
    weapons = [*sheet.weapons]
    keys = keys_in(weapons.pop([keys_in(each)["name"] for each in weapons].index(name)))
    state, traits = state_of(fight, who, name), tuple(sorted(arm.traits))
    parcel = Parcel(keys, who.id, edition_of(who), state, not who.is_open, who.sheet.hidden, traits)
    changes: dict[str, Any] = {"weapons": weapons}
    # Of a pair, one stays in the other hand. An edit itself empties the hands of a weapon that is gone.
    if len(sheet.hands) == 2 and {*map(loose, sheet.hands)} == {loose(name)}:
        changes["hands"] = sheet.hands[1:]
    edit_sheet(fight, who, changes)
    set_state(fight, who, name, {})
    return parcel


def receive(fight: Fight, who: Combatant, parcel: Parcel, in_hand: bool = False) -> None:
    keys = parcel.keys if who.id == parcel.owner else _for_another(fight, who, parcel)
    taken = {loose(name): entry for name, entry in entries_of(fight, who).items()}
    # A pair of daggers is one row of a table, twice.
    if loose(parcel.name) in taken and not (keys == taken[loose(parcel.name)] == {"name": parcel.name}):
        names = (f"{unnumbered(parcel.name)} {number}" for number in count(2))
        keys = {**keys, "name": next(name for name in names if loose(name) not in taken)}
    name, weapons = keys["name"], who.read(Character).weapons
    edit_sheet(fight, who, {"weapons": [*weapons, keys], **({"hands": [name]} if in_hand else {})})
    if who.id != parcel.owner and _is_untrained(fight, who, weapon_named(fight, who, name)):
        edit_sheet(fight, who, {"weapons": [*weapons, {**keys, "chance": _UNTRAINED}]})
    set_state(fight, who, name, parcel.state)


def _is_untrained(fight: Fight, who: Combatant, arm: Weapon | None) -> bool:
    if not arm or "own" not in arm.traits or arm.chance is not None:
        return False
    return all(chance_in(fight, who, skill) is None for skill in arm.skills)


def _for_another(fight: Fight, who: Combatant, parcel: Parcel) -> dict[str, Any]:
    keys = _with_own_chance(fight, who, parcel)
    riders = riders_in(fight, keys)
    secret = keys.get(KEEPERS_PART, {})
    if parcel.edition != edition_of(who):
        riders, secret = (each and {"edition": parcel.edition, **each} for each in (riders, secret))
    if riders and parcel.closed and who.is_open:
        lists = {key: each for key, each in riders.items() if type(each) is list}
        secret = riders | secret | {key: each + secret.get(key, []) for key, each in lists.items()}
        keys = {key: each for key, each in keys.items() if key not in riders}
        # What does no damage is a weapon only for having riders.
        riders = {key: [] for key in lists} if "harmless" in parcel.traits else {}
    return keys | riders | ({KEEPERS_PART: secret} if secret else {})


def _with_own_chance(fight: Fight, who: Combatant, parcel: Parcel) -> dict[str, Any]:
    """A `chance` is its owner's, and waits for them."""
    keys, owner = {**parcel.keys}, fight.state.combatants.get(parcel.owner)
    if (chance := keys.pop("chance", None)) is not None and owner:
        kept = fight.slot(owner, Belongings)
        fight.keep(owner, replace(kept, chances={**kept.chances, parcel.name: chance}))
    own = fight.slot(who, Belongings).chances.get(parcel.name)
    return keys if own is None else {**keys, "chance": own}
