"""Notices which closed sheets a rule looks at, so that its terms are secret though it never said so."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from msgspec.structs import force_setattr

from affray.model.state import Combatant

_seen: ContextVar[dict[str, Combatant] | None] = ContextVar("seen", default=None)
# What the table knows of anyone who is in sight.
_OUTWARD = frozenset({"id", "health", "is_open", "conditions_under", "__class__"})


@contextmanager
def openly() -> Iterator[None]:
    """What a `terms` hook reads inside this is there for anyone to see, and makes no total secret."""
    with _noting(None):
        yield


@contextmanager
def watching(everyone: Iterable[Combatant]) -> Iterator[dict[str, Combatant]]:
    """Gives, by id, those whose closed sheets or state are read inside."""
    closed = [who for who in everyone if type(who) is Combatant and not who.is_open]
    seen: dict[str, Combatant] = {}
    # Only their class changes, so every reference that the rule can reach is watched.
    for who in closed:
        force_setattr(who, "__class__", _Watched)
    try:
        with _noting(seen):
            yield seen
    finally:
        for who in closed:
            force_setattr(who, "__class__", Combatant)
        # A hook that has asked for this total has read them too.
        if (outer := _seen.get()) is not None:
            outer |= seen


@contextmanager
def _noting(seen: dict[str, Combatant] | None) -> Iterator[None]:
    token = _seen.set(seen)
    try:
        yield
    finally:
        _seen.reset(token)


class _Watched(Combatant, frozen=True):
    def __getattribute__(self, name: str) -> Any:
        if name in _OUTWARD:
            with openly():
                return super().__getattribute__(name)
        if (seen := _seen.get()) is not None:
            seen[self.id] = self
        return super().__getattribute__(name)

    def conditions_under(self, rules: Any) -> frozenset[str]:
        with openly():
            return super().conditions_under(rules)

    def __str__(self) -> str:
        with openly():
            return super().__str__()
