"""What a rule declares about itself."""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from affray.model.state import Effect
from affray.play.commands import Command, Players
from affray.rules.hooks import Hook
from affray.rules.tables import Row, Table


class Rule(Struct, frozen=True, kw_only=True, eq=False):
    """A plugin is a module with one of these, called `RULE`, and functions that implement hooks."""

    name: str
    summary: str
    # Raise it when the same dice would give another result, so that a fight never changes rules unawares.
    version: str = "1"
    # Rules with the same role are rivals: switching one on switches the other off.
    role: str = ""
    # Names of rules, or roles.
    needs: Sequence[str] = ()
    options: type[Struct] | None = None
    # Keys by place: "sheet", a place that another rule opens with `keys_of`, or another rule's command.
    keys: Mapping[str, type[Struct]] = {}
    commands: Sequence[type[Command]] = ()
    # What the rule keeps for each combatant. Every field needs a default.
    slot: type[Struct] | None = None
    # Whether the table is told that it is on, and sees its slot, panel and effects on open sheets.
    public: bool = False
    tables: Sequence[Table[Row]] = ()
    # Effects that the Keeper can start by name.
    effects: Sequence[Effect] = ()
    hooks: Sequence[Hook[Any, Any]] = ()
    # Further modules with hook implementations.
    parts: Sequence[ModuleType] = ()
    # On whenever another rule needs it, and never listed.
    implicit: bool = False
    # On in a fight that names no rules. Only Affray's own rules can be.
    standard: bool = False

    def __post_init__(self) -> None:
        """A mistake fails here, at its own line, and not in the middle of a fight."""
        for key in ("needs", "commands", "tables", "effects", "hooks", "parts"):
            if not isinstance(getattr(self, key), list | tuple):
                raise TypeError(f"`{key}` must be a list, as in {key}=[...]")
        for command in self.commands:
            _check_command(command)
        for struct in filter(None, (self.options, self.slot, *self.keys.values())):
            if not (isinstance(struct, type) and issubclass(struct, Struct)):
                raise TypeError(f"{struct!r} must be a subclass of msgspec.Struct")
        for struct in filter(None, (self.options, self.slot)):
            if required := [field.name for field in fields(struct) if field.required]:
                raise TypeError(f"`{required[0]}` in {struct.__name__} needs a default")


def _check_command(command: type[Command]) -> None:
    if not (isinstance(command, type) and issubclass(command, Command)):
        raise TypeError(f"{command!r} must be a subclass of Command")
    if not isinstance(getattr(command, "do", None), str):
        raise TypeError(f'{command.__name__} needs `do = "its_name"`, with no type annotation')
    if command.players not in get_args(Players):
        raise TypeError(f"`players` in {command.__name__} must be one of {get_args(Players)}")
