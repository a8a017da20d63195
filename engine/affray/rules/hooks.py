"""Hooks, and the engine's own. Every hook takes the fight and one subject."""

from collections.abc import Callable, Iterable
from types import GenericAlias, NoneType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_origin

import pluggy
from msgspec import Struct

from affray.model.state import Combatant
from affray.rules.panels import Offer, Widget
from affray.rules.terms import Quantity, Term

if TYPE_CHECKING:
    from affray.play.commands import Command
    from affray.play.events import Signal
    from affray.play.fight import Fight

PROJECT = "affray"

Subject = TypeVar("Subject")
Result = TypeVar("Result", covariant=True)
Implementation = TypeVar("Implementation", bound=Callable[..., Any])


class Hook(Generic[Subject, Result]):
    """Declares a pluggy hook. The declared hook is in turn the decorator for its implementations.

    An implementation is called only for subjects of the type that it annotates its subject with.
    """

    def __init__(self, spec: "Callable[[Fight, Subject], Result]") -> None:
        self.name, self.subject = spec.__name__, spec.__code__.co_varnames[1]
        self.spec = pluggy.HookspecMarker(PROJECT)(spec)
        # The class of an answer, which a spec declares as `Class | None` or `Iterable[Class]`.
        returns: Any = spec.__annotations__.get("return", object)
        gives = next(iter(get_args(returns)), object)
        self.gives: Any = get_origin(gives) if type(gives) is GenericAlias else gives
        # Neither holds for a spec that does not say.
        self.gives_many = getattr(returns, "__origin__", None) is Iterable
        self.gives_one = returns is None or NoneType in get_args(returns)

    def __call__(self, implementation: Implementation) -> Implementation:
        return pluggy.HookimplMarker(PROJECT)(specname=self.name)(implementation)


class Plan(Struct, frozen=True):
    """A command that a simulated combatant might send. The best that the rules allow is taken."""

    score: float
    command: "Command"
    ends_turn: bool = False


@Hook
def perform(fight: "Fight", command: "Command") -> None:
    """Carry a command out. Exactly one rule does."""


@Hook
def objections(fight: "Fight", intent: object) -> Iterable[str]:
    """Reasons to refuse a command, or what it amounts to. `force` skips them. Players may read them."""
    return ()


@Hook
def react(fight: "Fight", event: "Signal") -> None:
    """Respond to an event, at once, before whatever emitted it goes on."""


@Hook
def terms(fight: "Fight", quantity: Quantity) -> Iterable[Term]:
    """Named terms for a number that is being worked out."""
    return ()


@Hook
def initiative(fight: "Fight", who: Combatant) -> tuple[int, ...] | None:
    """A sort key for the turn order, lowest first. One rule answers."""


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


ENGINE_HOOKS = (perform, objections, react, terms, initiative, hindrances, panel, standing, offers, tactics)
