"""What a simulation's rules and its Keeper can say about how it is fought."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.declarations.events import Signal
from affray.model.fields import Name, suggesting

# The place for the keys that switch tactics.
TACTICS = "tactics"

_Sides = Annotated[list[Name], suggesting("sides")]


class Alliances(Struct, frozen=True):
    """Where there are investigators, every other side fights them as one, but for these."""

    allies: Annotated[_Sides, Meta(description="Sides that fight beside the investigators.")] = []
    apart: Annotated[_Sides, Meta(description="Sides that fight everyone else.")] = []


class BattleBegan(Signal):
    """A simulated fight is about to take its first turn."""


class Assuming(Signal):
    """A simulation is being reported. A rule adds to the `notes` what its reader should know."""

    notes: list[str]
