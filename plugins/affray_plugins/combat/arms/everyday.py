"""Guns by the names that people know them by. A sheet that names one gets its keys written out."""

from pathlib import Path
from typing import Annotated, Any

from affray.api import Editing, Fight, Joining, Positive, Row, Table, react, row_of, unnumbered
from affray_plugins.combat.renaming import kind_keys
from affray_plugins.combat.sheet import GUN_KEYS, GunAction, keys_in


class Firearm(Row):
    caliber: Annotated[str, row_of("caliber")]
    gun: Annotated[str, row_of("guns")] | None = None
    action: GunAction | None = None
    capacity: Positive | None = None
    range: Positive | None = None

    @property
    def keys(self) -> dict[str, Any]:
        return {key: value for key in (*GUN_KEYS, "capacity", "range") if (value := getattr(self, key))}


EVERYDAY = Table(Path(__file__).with_name("everyday.csv"), Firearm, "everyday gun", "weapon", starts=True)


@react
def write_out(fight: Fight, event: Joining | Editing) -> None:
    given = (event.who.sheet.keys if isinstance(event, Joining) else event.changes).get("weapons") or []
    if (written := [_written_out(fight, entry) for entry in given]) != given:
        event.changes["weapons"] = written


def _written_out(fight: Fight, entry: str | dict[str, Any]) -> str | dict[str, Any]:
    keys, table = keys_in(entry), fight.rules.rows("weapon")
    rows = table.variants(keys["name"]) or table.variants(unnumbered(keys["name"]))
    guns = [row for row in rows if isinstance(row, Firearm)]
    # A fight may have a melee weapon called Rifle.
    if not guns or len(guns) < len(rows) or "damage" in keys or "caliber" in keys:
        return entry
    if any(kind[0] not in GUN_KEYS for kind in kind_keys(fight, keys)):
        return entry
    return {"name": keys["name"]} | guns[0].keys | keys
