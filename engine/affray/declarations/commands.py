"""What a command declares."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import fields

from affray.model.fields import KEEPER_ONLY

Players = Literal["never", "on_turn", "any_time"]
# For a field of a command. While it is true, only the Keeper hears what follows.
Secret = Annotated[bool, Meta(extra={"secret": True})]

# These act on the log, before any rule is asked, so no rule can have a command of their names.
LOG_VERBS = ("answer", "cancel", "undo", "redo")


class Command(Struct):
    """Its fields are the keys of a step. One of type `Combatant` is given by name or id.

    `players` says when a player may send it, for their own seat as `who`.
    The docstring is its help in forms.
    """

    do: ClassVar[str]
    players: ClassVar[Players] = "never"


class Overrides(Struct, frozen=True):
    """What the Keeper may add to any command."""

    force: Annotated[bool, KEEPER_ONLY] = False
    dice: Annotated[dict[str, list[int | str]], KEEPER_ONLY] = {}


Step = dict[str, Any]


@cache
def secret_field(command: type[Command]) -> str | None:
    return next((each.name for each in fields(command) if each.type == Secret), None)
