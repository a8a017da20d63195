"""Outcomes: what happens to someone, written as data. Rules declare the words, and carry them out."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from affray.model.fields import at_one_tap
from affray.model.state import Combatant

OUTCOME = "outcome"

# For a key of a sheet, a command, a row or another outcome.
Outcomes = list[Annotated[dict[str, Any], Meta(extra={OUTCOME: True}, extra_json_schema={"x-outcome": True})]]


class Cause(Struct, frozen=True, kw_only=True):
    """Why a list of outcomes is being carried out. Those nested in it have the same."""

    who: Combatant | None = None
    # Its figures are the Keeper's, and the table learns only what comes of them.
    closed: bool = True
    # Nor may the table know of the cause itself.
    secret: bool = False
    # It comes round by round, and not at a stroke.
    recurring: bool = False
    # The points that were paid for it.
    spent: int = 0
    # The scale of its figures, if that is not the game's.
    scale: Any = None
    # It is a standing rule's, which passes over an outcome that needs a `who` when there is none.
    standing: bool = False


class Outcome(Struct, kw_only=True, dict=True):
    """Its first field is its word. A `befall` hook finds its `target` and its `cause` on it.

    `sentence` words it, as templates over the fields. A piece whose field is left out is not said.
    `asides` are further pieces, which a form keeps folded until they are wanted.
    """

    sentence: ClassVar[tuple[str, ...]]
    asides: ClassVar[tuple[str, ...]] = ()
    to: Annotated[
        Literal["target", "who"], at_one_tap({"target": "on the target", "who": "on whoever caused it"})
    ] = "target"

    if TYPE_CHECKING:
        target: Combatant = ...  # type: ignore[assignment]
        cause: Cause = ...  # type: ignore[assignment]

    @classmethod
    def word(cls) -> str:
        return cls.__struct_encode_fields__[0]

    @classmethod
    def all_asides(cls) -> tuple[str, ...]:
        return *cls.asides, ", {to}"
