"""From the entries on a sheet to weapons, and which one a command means."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from affray.api import (
    KEEPERS_PART,
    Combatant,
    Fight,
    Invalid,
    Outfitted,
    Refused,
    Signal,
    limits,
    located,
    loose,
    per_sheet,
    pick,
    react,
    unnumbered,
)
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Memory
from affray_plugins.combat.arms.everyday import Firearm
from affray_plugins.combat.arms.guns import plain_gun
from affray_plugins.combat.arms.melee import fists_of, plain_hand_weapon
from affray_plugins.combat.arms.missiles import plain_missile
from affray_plugins.combat.model import BANDS, Use, Weapon, WeaponEntry, Wielded
from affray_plugins.combat.renaming import kind_keys, riders_in, was_edited
from affray_plugins.combat.sheet import (
    FIRING_KEYS,
    GUN_KEYS,
    Character,
    WeaponKeys,
    keys_in,
    parse_damage,
)

T = TypeVar("T")


class GunOpened(Signal):
    """A gun is being cleared, so what it holds can be changed."""

    who: Combatant
    weapon: Weapon


@per_sheet
def entries_of(fight: Fight, who: Combatant) -> dict[str, dict[str, Any]]:
    """By name: what is in the hands, then the rest of the sheet's weapons, then those that everyone has."""
    sheet = who.read(Character)
    listed = {keys["name"]: keys for keys in map(keys_in, sheet.weapons)}
    known = set(map(loose, listed))
    listed |= {name: {"name": name} for name in fight.each(hooks.innate, who) if loose(name) not in known}
    held = [name for hand in sheet.hands for name in listed if loose(name) == loose(hand)]
    return {name: listed[name] for name in (*held, *listed)}


def rank_of(fight: Fight, who: Combatant, weapon: Weapon) -> int | None:
    """For an `Offer`: its place among the weapons on the sheet, with those in hand first."""
    carried = {keys_in(each)["name"] for each in who.read(Character).weapons}
    return [*entries_of(fight, who)].index(weapon.name) if weapon.name in carried else None


def is_offered(fight: Fight, who: Combatant, weapon: Weapon) -> bool:
    """A thing with no human body has only what its sheet lists."""
    return who.read(Character).body == "humanoid" or rank_of(fight, who, weapon) is not None


def weapon_named(fight: Fight, who: Combatant, name: str, mode: str | None = None) -> Weapon | None:
    """None if no rule that is on knows it."""
    keys = entries_of(fight, who)[name]
    load = fight.slot(who, Memory).loads.get(name)
    made = _made(fight, who)
    if (name, mode, load) not in made:
        with located(f"weapon {name}"):
            held = tuple(keys.get("ammo", ())) if load is None else load
            row = name if fight.rules.rows("weapon").get(name) else unnumbered(name)
            harmless = _is_harmless(fight, keys, row)
            entry = WeaponEntry(who, name, keys, mode, held, _is_plain(fight, keys), row, harmless)
            _check_entry(fight, entry)
            found = fight.one(hooks.weapon, entry) or _plain_weapon(fight, entry)
        found = found and _as_the_sheet_says(found, entry)
        made[name, mode, load] = found and (fight.one(hooks.adapt, Wielded(who, found)) or found)
    return made[name, mode, load]


def in_each_mode(fight: Fight, who: Combatant, weapon: Weapon) -> dict[str, Weapon]:
    """By mode, which has no name if it is the only one."""
    if len(weapon.modes) < 2:
        return {"": weapon}
    return {mode: weapon_named(fight, who, weapon.name, mode) or weapon for mode in weapon.modes}


def per_arsenal(work_out: Callable[[Fight, Combatant], T]) -> Callable[[Fight, Combatant], T]:
    """Remember what a function makes of a combatant's weapons, until one is changed or takes a new load."""

    @per_sheet
    def by_loads(fight: Fight, who: Combatant) -> dict[object, T]:
        return {}

    def remembered(fight: Fight, who: Combatant) -> T:
        known, loads = by_loads(fight, who), tuple(fight.slot(who, Memory).loads.items())
        if loads not in known:
            known[loads] = work_out(fight, who)
        return known[loads]

    return remembered


@per_arsenal
def weapons_of(fight: Fight, who: Combatant) -> list[Weapon]:
    return [found for name in entries_of(fight, who) if (found := weapon_named(fight, who, name))]


def in_hands(fight: Fight, who: Combatant) -> list[Weapon | None]:
    """The main hand, then the off hand. One weapon that both hands hold is given once."""
    sheet, entries = who.read(Character), {loose(name): name for name in entries_of(fight, who)}
    hands = [loose(hand) for hand in sheet.hands]
    if len(hands) == 2 and hands[0] == hands[1]:
        carried = [loose(keys_in(each)["name"]) for each in sheet.weapons]
        if carried.count(hands[0]) < 2:
            hands.pop()
    names = map(entries.get, hands)
    return [weapon_named(fight, who, name) if name else None for name in names]


def choose_weapon(
    fight: Fight, who: Combatant, name: str | None, use: Use, mode: str | None = None, trait: str = ""
) -> Weapon:
    """The weapon that is named, or else the first that fits the use and has the trait."""
    entries = entries_of(fight, who)
    if name is not None and name not in entries:
        name = _meant(fight, who, name)
    for each in entries if name is None else [name]:
        found = weapon_named(fight, who, each)
        if name and found and (found.use, use) == ("strike", "fire"):
            found = fight.one(hooks.as_missile, Wielded(who, found)) or found
        if found and found.use == use and (not trait or trait in found.traits):
            if mode is None:
                return found
            mode = pick(f"mode of {each}", mode, found.modes)
            return weapon_named(fight, who, each, mode) or found
        if name is not None and not found:
            raise Refused(f"none of the rules that are on knows how to use {name}", "rule_off")
    wanted = trait or f"weapon to {use} with"
    raise Refused(f"{who} has no {wanted}" if name is None else f"{name} is no {wanted}")


def _meant(fight: Fight, who: Combatant, name: str) -> str:
    """An unarmed attack that only another game has stands for this one's first."""
    entries = entries_of(fight, who)
    if _needs_no_hands(fight, name) and loose(name) not in map(loose, entries):
        name = fists_of(fight, who)[0]
    return pick(f"weapon of {who}", name, entries)


def _needs_no_hands(fight: Fight, name: str) -> bool:
    return not getattr(fight.rules.rows("weapon").get(name), "hands", 1)


def set_load(fight: Fight, who: Combatant, name: str, load: tuple[str, ...] | None) -> None:
    """Say what a weapon holds from now on. With None, it holds what the sheet says."""
    record = fight.slot(who, Memory)
    loads = {key: held for key, held in {**record.loads, name: load}.items() if held is not None}
    if loads != record.loads:
        fight.keep(who, replace(record, loads=loads))


@hooks.weapon
def own_weapon(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    if not entry.is_plain or entry.names_a_row:
        return None
    keys = entry.read(WeaponKeys)
    bands = parse_damage(entry.keys.get("damage", 0))
    banded = len(bands) > 1
    fired = banded or "range" in entry.keys
    if not fired:
        entry.takes_no(*FIRING_KEYS, being="a weapon with no range")
    traits = {
        "own": True,
        "point_blank": fired and not banded,
        "automatic": keys.automatic,
        "gun": keys.capacity,
        "harmless": entry.harmless,
    }
    return Weapon(
        name=entry.name,
        use="fire" if fired else "strike",
        kind="firearms" if fired else "melee",
        skills=(entry.name,),
        bands=BANDS if banded else (),
        band_damage=bands if banded else (),
        per_round=(keys.capacity or limits.SHOTS) if keys.automatic else 1,
        jams=Memory if keys.automatic else None,
        traits=frozenset(trait for trait, holds in traits.items() if holds),
    )


@react
def check_weapons(fight: Fight, event: Outfitted) -> None:
    """The keys have been read already; this checks what they say together."""
    who, sheet = event.who, event.who.read(Character)
    listed: dict[str, dict[str, Any]] = {}
    for keys in map(keys_in, sheet.weapons):
        first = listed.setdefault(loose(keys["name"]), keys)
        # A pair of daggers is one row of a table, twice.
        if first is not keys and (first != keys or "damage" in keys or not _is_plain(fight, keys)):
            raise Invalid(f"weapon {keys['name']}: two weapons have this name; give each its own")
    weapons_of(fight, who)
    with located("hands"):
        for hand in sheet.hands:
            if not _needs_no_hands(fight, hand):
                pick("weapon", hand, [keys["name"] for keys in listed.values()])
    for name in fight.slot(who, Memory).loads:
        if name not in entries_of(fight, who) or was_edited(fight, event, name, "ammo", "caliber"):
            set_load(fight, who, name, None)


def _plain_weapon(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    found = plain_gun(fight, entry) or plain_hand_weapon(fight, entry) or plain_missile(fight, entry)
    return found and replace(found, traits=found.traits | {"plain"})


def _is_plain(fight: Fight, keys: dict[str, Any]) -> bool:
    claims = kind_keys(fight, keys)
    if len(claims) > 1:
        raise Invalid(f"{claims[0][0]} and {claims[1][0]} belong to different kinds of weapon")
    return not claims


def _is_harmless(fight: Fight, keys: dict[str, Any], row: str) -> bool:
    """A Dagger with riders is still a dagger, but a Bite with a chance of its own is no human's."""
    if "damage" in keys or not any(type(each) is list for each in riders_in(fight, keys).values()):
        return False
    is_a_row = fight.rules.rows("weapon").get(row) and not ("chance" in keys and _needs_no_hands(fight, row))
    return not is_a_row and _is_plain(fight, keys)


def _check_entry(fight: Fight, entry: WeaponEntry) -> None:
    if not entry.is_plain and len(parse_damage(entry.keys.get("damage", 0))) > 1:
        raise Invalid("only a weapon of the sheet's own has damage in bands")
    if entry.names_a_row and entry.name not in fight.each(hooks.innate, entry.who):
        rows = fight.rules.rows("weapon")
        with located("with no damage or caliber, it must be a row of a table"):
            rows[entry.row]
        if len({type(row) for row in rows.variants(entry.row)} - {Firearm}) > 1:
            raise Invalid("two tables have a row of this name; rename the fight's own")


@per_sheet
def _made(
    fight: Fight, who: Combatant
) -> dict[tuple[str, str | None, tuple[str, ...] | None], Weapon | None]:
    return {}


def _as_the_sheet_says(weapon: Weapon, entry: WeaponEntry) -> Weapon:
    """The keys that every weapon has override whatever its rule's table says."""
    given = {key: each for key, each in asdict(entry.read(WeaponKeys)).items() if key not in GUN_KEYS}
    skill, damage = given.pop("skill"), given.pop("damage")
    del given["automatic"], given[KEEPERS_PART]
    if damage is not None:
        bands = parse_damage(damage)
        given |= {"damage": bands[0], "band_damage": weapon.band_damage if len(bands) > 1 else ()}
    return replace(
        weapon,
        **{key: value for key, value in given.items() if value is not None},
        skills=(skill,) if skill else weapon.skills,
        load=entry.load,
        keys={**entry.keys, **weapon.keys},
    )
