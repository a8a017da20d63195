"""How a hook is declared. Every hook takes the fight and one subject."""

from collections.abc import Callable, Iterable
from types import GenericAlias, NoneType
from typing import Any, Generic, TypeVar, get_args, get_origin

import pluggy

PROJECT = "affray"

Subject = TypeVar("Subject")
Result = TypeVar("Result", covariant=True)
Implementation = TypeVar("Implementation", bound=Callable[..., Any])


class Hook(Generic[Subject, Result]):
    """Declares a pluggy hook. The declared hook is in turn the decorator for its implementations.

    An implementation is called only for subjects of the type that it annotates its subject with.
    """

    def __init__(self, spec: Callable[[Any, Subject], Result]) -> None:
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
