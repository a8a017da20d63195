"""What the Keeper is shown of an import, before anyone joins."""

from typing import Any

from msgspec import Struct


class Imported(Struct, frozen=True):
    """A sheet that `join` accepts, how it was read, and what could only be kept in its notes."""

    sheet: dict[str, Any]
    remarks: list[str]
    not_understood: list[str]


class ImportPreview(Struct, frozen=True):
    combatants: list[Imported]
