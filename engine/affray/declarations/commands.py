"""What a command declares."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from affray.model.fields import KEEPER_ONLY

Players = Literal["never", "on_turn", "any_time"]
# For a field of a command. While it is true, only the Keeper hears what follows.
_SECRET = Meta(extra={"secret": True})
Secret = Annotated[bool, _SECRET]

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
def secret_fields(command: type[Command]) -> list[str]:
    return [each.name for each in fields(command) if _is_secret(each.type)]


def _is_secret(hint: Any) -> bool:
    """The mark may be under others, or in a union."""
    return hint == _SECRET or any(map(_is_secret, get_args(hint)))
