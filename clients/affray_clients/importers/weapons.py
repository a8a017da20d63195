"""Which printed weapons are plainly rows of the tables, and what the rest become."""

import re
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.dice.notation import Expression, parse
from affray.errors import Invalid, located
from affray.names import loose, unknown
from affray_clients.importers.draft import Attack
from affray_clients.importers.printed import notation
from affray_plugins.combat.arms.guns import CALIBERS, GUNS, SHOTGUNS, Caliber, shot_damage
from affray_plugins.combat.arms.melee import MELEE
from affray_plugins.combat.arms.missiles import MISSILES
from affray_plugins.combat.sheet import parse_damage
from affray_plugins.seventh.skills import BRAWL

_ALSO_CALLED = {
    **dict.fromkeys(["fist", "fists", "fist/punch", "punch/fist", "unarmed", "brawl", "brawling"], "Punch"),
    **dict.fromkeys(["fighting(brawl)", "fightingbrawl", "brawl(unarmed)", "unarmed(brawl)"], "Punch"),
    **dict.fromkeys(["saber", "cavalrysaber", "cavalrysabre"], "Sabre"),
    **{"ax": "Axe", "battleax": "Battle Axe", "blackjack": "Sap", "quarterstaff": "Staff"},
    **{"knife(small)": "Small Knife", "knife(large)": "Large Knife", "fencingfoil": "Foil"},
}
# Each is a pattern for a gun's name, and what that says. The first that fits counts.
_KINDS = {
    r"sub-? ?machine|\bsmg\b|thompson|tommy": "smg",
    r"machine.?gun": "machine_gun",
    r"shotgun|gauge": "shotgun",
    r"pistol|revolver|handgun|derringer|\bluger\b": "pistol",
    r"rifle|carbine|musket|enfield": "rifle",
}
_ACTIONS = {
    r"revolver": "revolver",
    r"\bpump": "pump",
    r"\blever": "lever",
    r"\bbolt": "bolt",
    r"double|\b2b\b|\bbreak": "break_open",
    r"semi": "semiauto",
}
_USUAL_CALIBERS = {
    r"\.45(?![0-9-]).*(auto|pistol|1911)|thompson|tommy|\bm?1911": ".45 ACP",
    r"\.45(?![0-9-]).*revolver": ".45 Long Colt",
    r"\.38\b.*auto": ".38 Auto",
    r"\.38\b.*revolver": ".38 Special",
    r"\.32\b.*(auto|pistol)": ".32 ACP",
    r"\.25\b.*(auto|pistol)": ".25 ACP",
    r"^[^.]*\bluger\b": "9mm Parabellum",
    r"\.380\b": ".380 ACP",
    r"\.357\b": ".357 Magnum",
    r"\.303\b": ".303 British",
    r"\.22(?![0-9-]).*rifle": ".22 Long Rifle",
}
_GAUGE = re.compile(r"(?<![0-9.])([0-9]{2})[ -]?(?:gauge|guage|ga|g|bore)\b|\.410\b")
_SOME_GUN = re.compile(r"gun\b|(?<![0-9])\.[0-9]{2}|[0-9] ?mm\b")
_THROWN = re.compile(r"throw|(?<!el)bow\b|\bsling")


class Armed(Struct):
    """An entry for `weapons`. A table's weapon has the `skill` that it goes by."""

    entry: dict[str, Any]
    remark: str = ""
    skill: str = ""
    unread: str = ""


def row_name(printed: str) -> str:
    """A weapon or its skill as the tables call it."""
    return _ALSO_CALLED.get(loose(printed), printed)


def is_table_weapon(name: str) -> bool:
    return bool(_hand_weapon(Attack(name), Expression()) or _gun(Attack(name)))


def is_own_melee(entry: dict[str, Any]) -> bool:
    banded = len(parse_damage(entry.get("damage", 0))) > 1
    return "damage" in entry and not banded and entry.keys().isdisjoint(("range", "caliber"))


def arm(attack: Attack, bonus: Expression, seventh: bool) -> Armed:
    """Raises `Invalid`, with the reason, for an attack that the rules could not roll.

    The tables' damage is the classic game's, so a 7th-edition weapon keeps its own.
    """
    armed = _hand_weapon(attack, bonus, seventh) or _gun(attack, seventh) or _own(attack, seventh)
    if seventh and (row_name(attack.name) == "Punch" or loose(attack.name) == "fighting"):
        # Maneuvers roll this skill too, whatever the damage.
        armed.skill = BRAWL
        if "damage" in armed.entry:
            armed.entry["skill"] = BRAWL
    if attack.per_round and armed.entry.keys() == {"name"}:
        armed.unread = f"{attack.name}: {attack.per_round} a round (the table's weapon keeps its own rate)"
    elif attack.per_round:
        armed.entry["per_round"] = attack.per_round
    return armed


def _hand_weapon(attack: Attack, bonus: Expression, seventh: bool = False) -> Armed | None:
    name = row_name(attack.name)
    if not attack.range and (melee := MELEE.rows.get(name)):
        name, skill, damage = melee.name, melee.name, replace(parse(melee.damage), bonus_share=1)
    elif missile := MISSILES.rows.get(name):
        name, skill = missile.name, missile.skill
        damage = replace(parse(missile.damage), bonus_share=missile.damage_bonus)
    else:
        return None
    printed = _bands(attack)
    row = "unarmed attack" if seventh and name == "Punch" else name
    if not printed:
        # Words for damage make it something else, but a Grapple's is always "special".
        if attack.damage and (name, attack.damage.lower()) != ("Grapple", "special"):
            return None
        return Armed({"name": name}, _is_row(attack, row, str(damage), same=True), skill)
    table, given = _with_bonus(damage, bonus), _with_bonus(printed[0], bonus)
    # A beast's jaws and a giant's club only share a name with the table's.
    if (name == "Bite" and given != table) or given.mean - table.mean > damage.mean:
        return None
    # The bonus often goes without saying.
    if seventh and given != table and printed[0] != replace(damage, bonus_share=0):
        own = _own(attack, seventh)
        if any(each.impales for each in MELEE.rows.variants(name)):
            own.entry["impales"] = True
        return own
    return Armed({"name": name}, _is_row(attack, row, str(damage), given == table), skill)


def _gun(attack: Attack, seventh: bool = False) -> Armed | None:
    words, printed = attack.name.lower(), _bands(attack)
    entry: dict[str, Any] = {"name": attack.name}
    if gauge := _GAUGE.search(words):
        magnum = " Magnum" if "magnum" in words else ""
        shell = SHOTGUNS.rows.get(f"{gauge[1]} gauge{magnum}" if gauge[1] else ".410 Bore")
        if not shell:
            return None
        entry["caliber"], kind = shell.name, "shotgun"
        damage, same = f"{shell.balls} balls of {shell.ball_damage}", not attack.damage
        if "slug" in words:
            entry["ammo"], damage = ["slug"], shell.slug_damage
        elif seventh and printed:
            if printed != shot_damage(shell):
                return None
            damage += " where the rule firearms is on"
    elif caliber := _caliber(words):
        listed = caliber.guns.split()
        usual = "pistol" if "pistol" in listed else listed[0]
        kind = _first(_KINDS, words) or _first(_KINDS, attack.skill.lower().replace("/shotgun", "")) or usual
        if kind not in listed or (attack.damage and len(printed) != 1):
            return None
        entry |= {"caliber": caliber.name} | ({"gun": kind} if kind != usual else {})
        damage, same = caliber.damage, not printed or printed[0] == parse(caliber.damage)
    else:
        return None
    if seventh and not same and len(printed) == 1:
        entry["damage"], same = str(printed[0]), True
    given = {
        "action": _first(_ACTIONS, words),
        "mods": ["sawed_off"] if re.search(r"saw(ed|n)", words) else None,
        "range": attack.range if kind != "shotgun" else None,
        "capacity": attack.capacity,
        "malfunction": attack.malfunction if attack.malfunction != 100 else None,
    }
    entry |= {key: value for key, value in given.items() if value}
    row = f"{'sawed-off ' * ('mods' in entry)}{entry['caliber']} {kind.replace('_', ' ')}"
    return Armed(entry, _is_row(attack, row, damage, same), GUNS.rows[kind].skill)


def _own(attack: Attack, seventh: bool) -> Armed:
    bands = _bands(attack)
    if not attack.damage:
        with located("it has no damage"):
            raise unknown("weapon", attack.name, (row.name for row in (*MELEE.rows, *MISSILES.rows)))
    if not bands:
        raise Invalid("its damage cannot be rolled")
    words = f"{attack.name} {attack.skill}".lower()
    kind = _first(_KINDS, words) or ("pistol" if _SOME_GUN.search(words) else "")
    armed = Armed({"name": attack.name, "damage": "/".join(map(str, bands))})
    if len(bands) == 1 and (attack.range or kind or _THROWN.search(words)):
        armed.entry["range"] = attack.range or GUNS.rows[kind or "pistol"].range
        if not attack.range:
            armed.remark = f"{attack.name} has no printed range, and is given {armed.entry['range']} yards."
        if kind and kind != "shotgun":
            armed.entry["impales"] = True
        if seventh and kind in ("smg", "machine_gun"):
            armed.entry["automatic"] = True
        elif seventh and "throw" in words:
            armed.entry["skill"] = "Throw"
    firing = {key: value for key in ("capacity", "malfunction") if (value := getattr(attack, key))}
    if not (is_own_melee(armed.entry) or _THROWN.search(words)):
        armed.entry |= firing
    elif firing:
        armed.remark += f" {attack.name} is no gun, so it never runs dry or jams."
    if attack.chance is None and kind:
        armed.entry["skill"] = GUNS.rows[kind].skill
    return armed


def _caliber(words: str) -> Caliber | None:
    """One that the name spells out, else the usual one for such a gun, else one that it abbreviates."""
    squeezed = loose(words)
    found = [(row, spelling) for pattern, row, spelling in _spellings() if pattern.search(squeezed)]
    if spelt := [row for row, spelling in found if spelling == row.name]:
        return spelt[0]
    if usual := _first(_USUAL_CALIBERS, words):
        return CALIBERS.rows[usual]
    return found[0][0] if found else None


@cache
def _spellings() -> list[tuple[re.Pattern[str], Caliber, str]]:
    """Longest first. The point may be left out before a number that has a word after it: `45 ACP`."""
    found = []
    for row in CALIBERS.rows:
        for spelling in row.spellings:
            pattern = re.escape(loose(spelling)) + ("(?![0-9])" if spelling[-1].isdigit() else "")
            if spelling[0] == ".":
                pattern = (r"0?\.?" if spelling[-1].isalpha() else r"0?\.") + pattern[2:]
            found.append((re.compile(rf"(?<![0-9.]){pattern}"), row, spelling))
    return sorted(found, key=lambda each: -len(each[2]))


def _first(meanings: dict[str, str], words: str) -> str:
    return next((meaning for pattern, meaning in meanings.items() if re.search(pattern, words)), "")


def _bands(attack: Attack) -> tuple[Expression, ...]:
    try:
        return parse_damage(notation(attack.damage))
    except Invalid:
        return ()


def _with_bonus(damage: Expression, bonus: Expression) -> Expression:
    """The damage with a whole bonus written out, so that `1d3+db` and `1d3+1d4` can be compared."""
    if damage.bonus_share not in (0, 1) and bonus != Expression():
        return damage
    added = bonus if damage.bonus_share else Expression()
    try:
        total = parse(str(Expression((*damage.dice, *added.dice), damage.flat + added.flat)))
    except Invalid:
        return damage
    return replace(total, dice=tuple(sorted(total.dice, key=str)))


def _is_row(attack: Attack, row: str, damage: str, same: bool) -> str:
    differs = "" if same else f", which does {damage}, not the printed {attack.damage}"
    return f"{attack.name} is the table's {row}{differs}."
