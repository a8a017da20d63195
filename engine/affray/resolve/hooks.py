"""The engine's hooks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from affray.declarations.commands import Command
from affray.declarations.events import Signal
from affray.declarations.hooks import Hook
from affray.declarations.outcomes import Outcome
from affray.declarations.panels import Offer, Widget
from affray.declarations.terms import Quantity, Term
from affray.dice.notation import Expression
from affray.model.state import Combatant

if TYPE_CHECKING:
    from affray.resolve.fight import Fight


class Plan(Struct, frozen=True):
    """A command that a simulated combatant might send. The best that the rules allow is taken."""

    score: float
    command: Command
    ends_turn: bool = False


class Passing(str):
    """A hindrance that costs turns, but does not put anyone out of the fight."""

    __slots__ = ()


@Hook
def perform(fight: "Fight", command: Command) -> None:
    """Carry a command out. Exactly one rule does."""


@Hook
def befall(fight: "Fight", outcome: Outcome) -> None:
    """Carry an outcome out. Exactly one rule does."""


@Hook
def objections(fight: "Fight", intent: object) -> Iterable[str]:
    """Reasons to refuse a command, or what it amounts to. `force` skips them. Players may read them."""
    return ()


@Hook
def react(fight: "Fight", event: Signal) -> None:
    """Respond to an event, at once, before whatever emitted it goes on."""


@Hook
def terms(fight: "Fight", quantity: Quantity) -> Iterable[Term]:
    """Named terms for a number that is being worked out."""
    return ()


@Hook
def initiative(fight: "Fight", who: Combatant) -> tuple[int, ...] | None:
    """A sort key for the turn order, lowest first. One rule answers."""


@Hook
def damage_bonus(fight: "Fight", who: Combatant) -> Expression | None:
    """What `db` stands for in someone's dice. One rule answers."""


@Hook
def hindrances(fight: "Fight", who: Combatant) -> Iterable[str]:
    """Why a combatant cannot act, as in "is unconscious". Turns skip them."""
    return ()


@Hook
def panel(fight: "Fight", who: Combatant) -> Iterable[Widget]:
    """What to show of a combatant. It may read only that combatant."""
    return ()


@Hook
def standing(fight: "Fight", who: Combatant) -> Iterable[Struct]:
    """The rule's keys at the place `now`, with their present values, for the Keeper to edit."""
    return ()


@Hook
def offers(fight: "Fight", who: Combatant) -> Iterable[Offer]:
    """Buttons for what a combatant can do."""
    return ()


@Hook
def tactics(fight: "Fight", who: Combatant) -> Iterable[Plan]:
    """What a simulated combatant might do next in their turn."""
    return ()


@Hook
def distractions(fight: "Fight", who: Combatant) -> Iterable[str]:
    """Why a simulated combatant lets a turn go by, which at a table the Keeper would play out."""
    return ()


ENGINE_HOOKS = (
    perform,
    befall,
    objections,
    react,
    terms,
    initiative,
    damage_bonus,
    hindrances,
    panel,
    standing,
    offers,
    tactics,
    distractions,
)
