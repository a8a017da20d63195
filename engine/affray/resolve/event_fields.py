"""Checks an event against its declaration. Constructors do not, and a bad value must not reach the log."""

import builtins
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from affray.declarations.events import ASIDE, About, Event, Style

_RESERVED = frozenset({"type", "rule", "style", "line", "terms", "ids"})
_SIMPLE = frozenset({int, str, bool, NoneType})


class Layout(Struct, frozen=True, eq=False):
    """The logged fields of a class of event."""

    types: dict[str, Any]
    # Each field with the classes that its type admits outright.
    classes: tuple[tuple[str, tuple[Any, ...]], ...]
    # Those that can hold anything but a number, a word or a truth.
    compound: tuple[str, ...]
    # The fields that the table may see, each with the fields whose combatants must be open.
    about: dict[str, tuple[str, ...]]


def logged_values(event: Event, layout: Layout) -> dict[str, Any]:
    """Its logged fields, less those that are None."""
    values = {}
    for name, classes in layout.classes:
        value = getattr(event, name)
        if type(value) not in classes:
            try:
                value = msgspec.convert(value, layout.types[name])
            except (msgspec.ValidationError, TypeError):
                raise TypeError(f"bad event {event.type}: {name} cannot be {value!r:.60}") from None
        if value is not None:
            values[name] = value
    return values


@cache
def layout_of(event: builtins.type[Event]) -> Layout:
    if not isinstance(getattr(event, "type", None), str):
        raise TypeError(f"bad event {event.__name__}: it needs a `type`")
    if event.style not in get_args(Style):
        raise TypeError(f"bad event {event.type}: its style must be one of {get_args(Style)}")
    hints = get_type_hints(event, include_extras=True)
    types = {}
    about: dict[str, tuple[str, ...]] = {}
    for name in event.__struct_fields__:
        wanted, *marks = get_args(hints[name]) if get_origin(hints[name]) is Annotated else [hints[name]]
        if name in _RESERVED:
            raise TypeError(f"bad event {event.type}: a field cannot be called {name}")
        if ASIDE not in marks:
            types[name] = wanted
            about.update((name, mark.fields) for mark in marks if isinstance(mark, About))
    if unknown := {name for names in about.values() for name in names} - types.keys():
        raise TypeError(f"bad event {event.type}: a field is about `{unknown.pop()}`, which it lacks")
    classes = tuple(
        (name, get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,))
        for name, wanted in types.items()
    )
    compound = tuple(name for name, admitted in classes if not _SIMPLE.issuperset(admitted))
    return Layout(types, classes, compound, about)
