"""What every format is read into."""

import re
from typing import Any

from msgspec import Struct

from affray_clients.importers.printed import average, is_nothing, notation, whole
from affray_clients.importers.text.passages import Passage
from affray_plugins.combat.characteristics import Edition

CHARACTERISTICS = ("str", "con", "siz", "dex", "int", "pow", "edu", "app")
HALVES = "it prints halves and fifths"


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
    # Outcomes, by the weapon's key for them.
    riders: dict[str, list[dict[str, Any]]] = {}
    # A poison's potency, or else its dice.
    venom: int | str = ""
    # The attack whose chance it has been given.
    shares: str = ""
    origin: Passage | None = None

    def __str__(self) -> str:
        chance = "" if self.chance is None else f" {self.chance}%"
        printed = f"{self.name}{chance}{', damage ' if self.damage else ''}{self.damage}"
        return self.origin.text if self.origin else printed


class Draft(Struct):
    """A combatant as printed: `scores` are in the source's own edition, and nothing is checked yet."""

    name: str = ""
    scores: dict[str, int] = {}
    keys: dict[str, Any] = {}
    skills: list[tuple[str, int]] = []
    attacks: list[Attack] = []
    # Attacks per round, which each edition counts in its own way.
    rate: int = 1
    # Whatever shows that it has no human shape.
    inhuman: str = ""
    # Whatever marks it as 7th edition.
    seventh: str = ""
    # None until it is settled, unless the source states it.
    edition: Edition | None = None
    notes: list[str] = []
    remarks: list[str] = []
    unread: list[str] = []
    source: list[Passage] = []

    def set_figure(self, key: str, value: str) -> bool:
        """False if the printed value is no such figure, or another stands there."""
        if key == "db" and value.lower() == "none":
            value = "0"
        if is_nothing(value):
            return True
        place: dict[str, Any] = self.scores if key in CHARACTERISTICS else self.keys
        figure = notation(value) if key == "db" else self.number(key.upper(), value, signed=key == "build")
        if figure is None or place.get(key, figure) != figure:
            return False
        if key in ("idea", "know"):
            self.skills.append((key.title(), int(figure)))
        else:
            place[key] = figure
        if key == "build":
            self.seventh = self.seventh or "it has a Build"
        return True

    def set_present(self, key: str, value: str) -> None:
        """Hit points or magic points as they stand, where that is under their maximum."""
        now, most = self.number(key.upper(), value, signed=True), self.keys.get(key)
        if now is not None and most and now < most:
            self.keys["now"] = self.keys.get("now", {}) | {key: now}
            self.remarks.append(f"It joins at {now} of its {most} {key.upper()}.")

    def number(self, label: str, value: str, signed: bool = False) -> int | None:
        """A whole number, the lower end of a range, or the average of dice."""
        if (number := whole(value)) is not None:
            return number
        if signed and (number := whole(value.removeprefix("-"))) is not None:
            return -number
        span = re.fullmatch(r"([0-9]{1,7})-([0-9]{1,7})", value)
        if span and int(span[1]) < int(span[2]):
            self.remarks.append(f"{label} {value} is taken at its lower end.")
            return int(span[1])
        if "d" not in value.lower():
            return None
        # In print, `2D6+6 x5` multiplies the whole roll.
        mean = average(re.sub(r"^(\(?)([^(x]+)x", r"\1(\2)x", value.lower()))
        if mean is None or mean < 0:
            return None
        self.remarks.append(f"{label} {mean} is the average of {value}.")
        return mean
