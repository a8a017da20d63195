"""What every format is read into."""

from typing import Any

from msgspec import Struct

from affray_plugins.combat.characteristics import Edition

CHARACTERISTICS = ("str", "con", "siz", "dex", "int", "pow", "edu", "app")


class Attack(Struct):
    """A weapon as printed. `skill` is the one that its source files it under, and `range` is in yards."""

    name: str
    chance: int | None = None
    damage: str = ""
    skill: str = ""
    per_round: int | None = None
    range: int | None = None
    capacity: int | None = None
    malfunction: int | None = None

    def __str__(self) -> str:
        chance = "" if self.chance is None else f" {self.chance}%"
        return f"{self.name}{chance}{', damage ' if self.damage else ''}{self.damage}"


class Draft(Struct):
    """A combatant as printed: `scores` are in the source's own edition, and nothing is checked yet."""

    name: str = ""
    scores: dict[str, int] = {}
    # Whatever marks it as 7th edition.
    seventh: str = ""
    keys: dict[str, Any] = {}
    skills: list[tuple[str, int]] = []
    attacks: list[Attack] = []
    armor: str = ""
    notes: list[str] = []
    remarks: list[str] = []
    unread: list[str] = []
    # Attacks per round, which each edition counts in its own way.
    rate: str = ""
    # None until it is settled, unless the source states it.
    edition: Edition | None = None
