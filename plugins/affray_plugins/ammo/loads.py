"""Types of ammunition, and which of them go together."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from affray.api import Fact, Fight, Index, Number, Row, Table, row_of
from affray_plugins.combat.api import Attack, Weapon


class Ammo(Row):
    # "any" joins every load, and works only in the gun whose entry on the sheet lists it.
    combines: Literal["yes", "no", "any"] = "no"
    damage_factor: Fraction = Fraction(1)
    soft_sp_factor: Fraction = Fraction(1)
    hard_sp_factor: Fraction = Fraction(1)
    penetrating_factor: Fraction = Fraction(1)
    burns: bool = False
    to_hit: Number = 0
    range_percent: Number = 0
    # Where there is no SP, this is the damage factor, and there is no penetrating factor.
    bare_factor: Fraction | None = None
    # Its `to_hit` then counts from the second bullet on.
    automatic_only: bool = False


AMMO = Table(Path(__file__).with_name("ammo.csv"), Ammo, "ammo", group="load")
PLAIN_LOADS = Table(Path(__file__).with_name("plain_loads.csv"), Row, "load", group="load", needed=True)

Load = list[Annotated[str, row_of("load")]]


def types_in(fight: Fight, gun: Weapon | None) -> Sequence[Ammo]:
    """The types of ammunition that are at work in a gun."""
    if gun is None or not gun.load:
        return ()
    return _at_work(fight.table(AMMO), gun.load, (*gun.keys.get("ammo", ()),))


@lru_cache(maxsize=1024)
def _at_work(table: Index[Ammo], load: tuple[str, ...], made_for: tuple[str, ...]) -> list[Ammo]:
    return [each for each in _rows(table, load) if each.combines != "any" or each.key in made_for]


def _loaded(fight: Fight, attack: Attack) -> list[str] | None:
    gun = attack.weapon
    plain = "shot" if "shot" in gun.traits else "ball"
    rows = map(fight.rules.rows("load").get, gun.load or [plain])
    return [name for row in rows if row for name in row.spellings] if gun.kind == "firearms" else None


LOADED = Fact("weapon.ammo", Attack, "word", _loaded, "the ammunition is", ["who"], choices=["load"])


def faults_of(fight: Fight, gun: Weapon, load: Sequence[str]) -> Iterator[str]:
    """Why a gun cannot take a load."""
    types = [each for each in _rows(fight.table(AMMO), load) if each.combines != "any"]
    if len(types) > 1 and (loner := next((each for each in types if each.combines == "no"), None)):
        yield f"{loner.name} does not mix with {next(each for each in types if each is not loner).name}"
    if "shotgun" not in gun.traits and ("slug" in load or "shot" in load):
        yield f"{gun.name} is no shotgun"
    elif "slug" in load and "shot" in load:
        yield "a shell holds shot or a slug, not both"
    elif "shotgun" in gun.traits and "slug" not in load and types:
        yield f"shot cannot be {types[0].name}; a slug can"
    if "automatic" not in gun.traits:
        yield from (f"{each.name} needs a burst or full auto gun" for each in types if each.automatic_only)


def _rows(table: Index[Ammo], load: Sequence[str]) -> list[Ammo]:
    return [row for name in dict.fromkeys(load) if (row := table.get(name))]
