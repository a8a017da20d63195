"""Which printed weapons are rows of the tables, and what the rest become. Printed damage always stands."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.dice.notation import Dice, Expression, parse
from affray.errors import Invalid, located
from affray.names import unknown
from affray_clients.importers.draft import Attack
from affray_clients.importers.guns import Gun, gun_named
from affray_clients.importers.printed import notation
from affray_clients.importers.text.passages import Passage
from affray_plugins.combat.arms.guns import GUNS, Gauge, capacity_of, rate_of, shot_damage, usual_kind
from affray_plugins.combat.arms.melee import MELEE
from affray_plugins.combat.arms.missiles import MISSILES
from affray_plugins.combat.characteristics import rescaled
from affray_plugins.combat.sheet import parse_damage
from affray_plugins.seventh.skills import BRAWL

_GROUPS = ("skill:Fighting", "skill:Firearms")


class Armed(Struct):
    """An entry for `weapons`. A table's weapon has the `skill` that it goes by."""

    entry: dict[str, Any]
    remarks: list[str] = []
    skill: str = ""
    unread: str = ""


def known_name(printed: str) -> str:
    """A skill or a weapon as the rules call it, in whatever language and under whatever group it is."""
    words = [token for token in Passage.of(printed) if token.is_a("word", "number", "decimal")]
    rest = words[1:] if len(words) > 1 and words[0].is_a(*_GROUPS) else words
    meant = {token.means("skill") or token.means("weapon") for token in rest}
    if len(meant) == 1 and all(meant):
        return meant.pop()
    return printed[rest[0].start : rest[-1].end] if rest is not words else printed


def is_table_weapon(name: str) -> bool:
    return bool(_hand_weapon(Attack(name), Expression()) or gun_named(Passage.of(name)))


def is_own_melee(entry: dict[str, Any]) -> bool:
    banded = len(parse_damage(entry.get("damage", 0))) > 1
    return "damage" in entry and not banded and entry.keys().isdisjoint(("range", "caliber"))


def arm(attack: Attack, bonus: Expression, seventh: bool) -> Armed:
    """Raises `Invalid`, with the reason, for an attack that the rules could not roll."""
    name, riders = Passage.of(attack.name), _riders(attack, seventh)
    if name.has("attack:hold"):
        riders.setdefault("holds", [])
    gun = None if name.has("like", "attack:struck") else gun_named(name, attack.skill)
    armed = (
        (None if riders and not attack.damage else _hand_weapon(attack, bonus))
        or (gun and _table_gun(attack, name, gun))
        or _own(attack, name, gun, bonus, harmless=bool(riders))
    )
    armed.entry |= riders
    if "holds" in riders:
        armed.remarks.append(f"{attack.name} takes hold with a hit.")
    if seventh and known_name(attack.name) in ("Punch", "Fighting"):
        # Maneuvers roll this skill too, whatever the damage.
        armed.skill, armed.remarks = BRAWL, [each for each in armed.remarks if "table's" not in each]
        if "damage" in armed.entry:
            armed.entry["skill"] = BRAWL
    if attack.per_round and armed.entry.keys().isdisjoint(("damage", "caliber")):
        armed.unread = f"{attack.name}: {attack.per_round} a round (the table's weapon keeps its own rate)"
    elif attack.per_round:
        armed.entry["per_round"] = attack.per_round
    if attack.shares:
        armed.remarks.append(f"{attack.name} has no chance of its own, and is given that of {attack.shares}.")
    return armed


def _riders(attack: Attack, seventh: bool) -> dict[str, Any]:
    riders = dict(attack.riders)
    if attack.venom:
        key = "on_wound" if attack.damage else "on_hit"
        riders[key] = [*riders.get(key, []), _poison(attack.venom, seventh)]
    return riders


def _poison(venom: int | str, seventh: bool) -> dict[str, Any]:
    """It does its full damage, or half to whoever resists it."""
    check: dict[str, Any] = {"check": "CON"}
    if isinstance(venom, int):
        points = rescaled(venom, 7, "classic") if seventh else venom
        check["against"] = venom
        full, half = str(points), str(points // 2)
    else:
        dice = parse(venom).dice[0]
        check["difficulty"] = "extreme"
        full, half = venom, f"{dice.count}d{max(1, dice.sides // 2)}"
    check["failure"] = [{"damage": full, "kind": "poison"}]
    check["success"] = [{"damage": half, "kind": "poison"}]
    return check


def _hand_weapon(attack: Attack, bonus: Expression) -> Armed | None:
    name, printed = known_name(attack.name), _bands(attack)
    if not attack.damage and not (MELEE.rows.get(name) or MISSILES.rows.get(name)):
        name = "Punch" if name == "Fighting" else next(iter(Passage.of(name).meanings("like")), name)
    if not attack.range and (melee := MELEE.rows.get(name)):
        name, skill, damage = melee.name, melee.name, replace(parse(melee.damage), bonus_share=1)
    elif missile := MISSILES.rows.get(name):
        name, skill = missile.name, missile.skill
        damage = replace(parse(missile.damage), bonus_share=missile.damage_bonus)
    else:
        return None
    armed = Armed({"name": name}, skill=skill)
    if name != attack.name:
        armed.remarks.append(f"{attack.name} is the table's {name}.")
    if not printed:
        # Words for damage make it something else, but a Grapple's is always in words.
        return armed if not attack.damage or name == "Grapple" else None
    if len(printed) == 1 and _with_bonus(printed[0], bonus) == _with_bonus(damage, bonus):
        return armed
    # The bonus often goes without saying.
    armed.remarks.append(
        f"{attack.name} gets the damage bonus, which its printed {attack.damage} leaves out."
    )
    return armed if printed == (replace(damage, bonus_share=0),) and name != "Bite" else None


def _table_gun(attack: Attack, name: Passage, gun: Gun) -> Armed | None:
    printed, caliber, kind = _bands(attack), gun.caliber, GUNS.rows[gun.kind]
    if not caliber or (attack.damage and not printed):
        return None
    entry: dict[str, Any] = {"name": attack.name, "caliber": caliber.name}
    usual: tuple[Expression, ...]
    if not isinstance(caliber, Gauge):
        usual, listed = (parse(caliber.damage),), caliber.guns.split()
    elif name.has("slug"):
        usual, listed = (parse(caliber.slug_damage),), ["shotgun"]
        entry["ammo"] = ["slug"]
    else:
        usual, listed = shot_damage(caliber), ["shotgun"]
    has_own_damage = printed not in ((), usual)
    is_banded = len(usual) > 1 or len(printed) > 1
    if gun.kind not in listed or (has_own_damage and is_banded):
        return None
    model = gun.model
    capacity, reach = attack.capacity or gun.capacity, attack.range if gun.kind != "shotgun" else None
    given = {
        "gun": gun.kind if gun.kind != usual_kind(listed) else None,
        "action": gun.action if gun.action != kind.action else None,
        "damage": str(printed[0]) if has_own_damage else None,
        "mods": ["sawed_off"] if name.has("sawed") else None,
        "range": reach or (model.range if model and model.range != kind.range else None),
        "malfunction": attack.malfunction if attack.malfunction != 100 else None,
    }
    standard = capacity_of(kind, gun.action or kind.action)
    holds = capacity or (model.capacity if model and gun.action == model.action else None) or standard
    entry |= {key: value for key, value in given.items() if value}
    if capacity or holds != standard:
        entry["capacity"] = holds
    verb = "taken for" if gun.is_guessed else "played as"
    rounds = "" if capacity else f", and given the usual {holds} rounds"
    note = f"{attack.name} is {verb} a {caliber.name} {_called(gun)}{rounds}."
    if len(printed) > 1:
        note += " With the rule firearms on, each ball is rolled for in place of its printed damage."
    return Armed(entry, [note], kind.skill)


def _own(attack: Attack, name: Passage, gun: Gun | None, bonus: Expression, harmless: bool) -> Armed:
    bands = _bands(attack)
    if not attack.damage and not harmless:
        with located("it has no damage"):
            raise unknown("weapon", attack.name, (row.name for row in (*MELEE.rows, *MISSILES.rows)))
    if attack.damage and not bands and not harmless:
        raise Invalid("its damage cannot be rolled")
    armed = Armed({"name": attack.name} | ({"damage": "/".join(map(str, bands))} if bands else {}))
    armed.unread = f"{attack.name}: damage {attack.damage}" if attack.damage and not bands else ""
    is_thrown = name.has("attack:thrown") or known_name(attack.skill) == "Throw"
    if len(bands) > 1 or gun or is_thrown or attack.range or name.has("attack:fired"):
        _make_fired(armed, attack, gun, is_thrown, is_shot=len(bands) > 1)
        return armed
    if bands:
        armed.entry["damage"] = str(_bonus_named(attack, bands[0], bonus))
    if "x" in armed.entry.get("damage", ""):
        armed.remarks.append(
            f"{attack.name}'s {attack.damage} is taken to multiply, and not to count attacks."
        )
    rows = [known_name(attack.name), *name.meanings("like")]
    if any(row.impales for each in rows for row in MELEE.rows.variants(each)):
        armed.entry["impales"] = True
    if not (name.has("attack", "like", "weapon", "skill") or MELEE.rows.get(rows[0])):
        armed.remarks.append(f"{attack.name} is taken to be struck. If it is fired, give it a range.")
    return armed


def _make_fired(armed: Armed, attack: Attack, gun: Gun | None, is_thrown: bool, is_shot: bool) -> None:
    entry, kind = armed.entry, GUNS.rows[gun.kind if gun else "pistol"]
    guessed = []
    if not is_shot:
        entry["range"] = attack.range or (gun and gun.model and gun.model.range) or kind.range
        if not attack.range:
            guessed.append(f"a range of {entry['range']} yards")
    if is_thrown:
        entry["skill"] = "Throw"
    elif gun:
        action = gun.action or kind.action
        entry["capacity"] = attack.capacity or gun.capacity or capacity_of(kind, action)
        if not (attack.capacity or gun.capacity):
            guessed.append(f"the usual {entry['capacity']} rounds")
        if action == "full_auto":
            entry["automatic"] = True
        else:
            entry["per_round"] = min(2, rate_of(kind, action))
        if gun.kind != "shotgun":
            entry["impales"] = True
        if attack.chance is None:
            entry["skill"] = kind.skill
    if not is_thrown:
        entry |= {key: value for key in ("capacity", "malfunction") if (value := getattr(attack, key))}
    if is_shot and not gun:
        guessed.append("rounds without end")
    if guessed:
        how = f"a {_called(gun)} of its own" if gun else "thrown" if is_thrown else "fired"
        armed.remarks.append(f"{attack.name} is taken to be {how}, and given {' and '.join(guessed)}.")


def _called(gun: Gun) -> str:
    if gun.action == "revolver":
        return "revolver"
    return GUNS.rows[gun.kind].skill.lower().replace("handgun", "pistol")


def _bands(attack: Attack) -> tuple[Expression, ...]:
    try:
        return parse_damage(notation(attack.damage))
    except Invalid:
        return ()


def _bonus_named(attack: Attack, damage: Expression, bonus: Expression) -> Expression:
    """A last term that is the bonus written out becomes `db`, so that it follows a drain or an edit."""
    printed, written = notation(attack.damage), f"+{bonus}".replace("+-", "-")
    rest = printed.removesuffix(written)
    is_named = bonus.dice and rest != printed and "d" in rest and not damage.bonus_share
    return parse(f"{rest}+db") if is_named else damage


def _with_bonus(damage: Expression, bonus: Expression) -> tuple[list[Dice], int, object]:
    """With a whole bonus written out, so that `1d3+db` and `1d3+1d4` can be compared."""
    added = bonus if damage.bonus_share == 1 else Expression()
    dice = [
        Dice(1, each.sides, each.factor) for each in (*damage.dice, *added.dice) for _ in range(each.count)
    ]
    share = damage.bonus_share if damage.bonus_share != 1 and bonus != Expression() else 0
    return sorted(dice, key=str), damage.flat + added.flat, share
