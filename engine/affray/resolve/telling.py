"""Turns an event into what the log keeps: data and a line for the Keeper, and the same for the table.

The table's line is filled in from the table's fields alone, so it cannot say more than they do.
"""

import builtins
from collections.abc import Collection
from functools import cache, lru_cache
from string import Formatter
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from affray.declarations.events import ASIDE, About, Event, Style
from affray.declarations.terms import Total
from affray.dice.rolls import Roll, Rolled
from affray.model.state import Combatant

_RESERVED = frozenset({"type", "rule", "style", "line", "terms", "ids"})

Pieces = tuple[str | tuple[str, ...], ...]


class Account(Struct, frozen=True, array_like=True, gc=False):
    """An event as one audience has it."""

    line: str
    data: dict[str, Any]


class Told(Struct, frozen=True, array_like=True, gc=False):
    """The envelope that every event is stored in, so that a log is read without its plugins."""

    type: str
    rule: str
    style: Style
    keeper: Account
    table: Account | None

    def shown(self, keeper: bool) -> dict[str, Any] | None:
        """The event as clients get it, if they get it."""
        account = self.keeper if keeper else self.table
        if account is None:
            return None
        return {
            "type": self.type,
            **account.data,
            "rule": self.rule,
            "style": self.style,
            "line": account.line,
        }


class _Layout(Struct, frozen=True, eq=False):
    """The logged fields of a type of event."""

    types: dict[str, Any]
    # Each field with the classes that its type admits outright.
    classes: tuple[tuple[str, tuple[Any, ...]], ...]
    # The fields that the table may see, each with the fields whose combatants must be open.
    about: dict[str, tuple[str, ...]]


def tell(event: Event, rule: str, secret: bool = False) -> Told:
    keeper, table = _accounts(event, rule, secret)
    if table and (shown := event.for_table()) is not event:
        table = _accounts(shown, rule, secret)[1] if shown else None
    return Told(event.type, rule, event.style, keeper, table)


def _accounts(event: Event, rule: str, secret: bool) -> tuple[Account, Account | None]:
    """The Keeper's and the table's."""
    layout = _layout(type(event))
    # `words` has the fields as a line prints them, and `data` as clients get them.
    words: dict[str, Any] = {}
    data: dict[str, Any] = {}
    cast: dict[str, Combatant] = {}
    terms: dict[str, list[tuple[str, str]]] = {}
    closed: tuple[str, ...] = ()
    for name, classes in layout.classes:
        value = getattr(event, name)
        kind = type(value)
        if kind not in classes:
            value = _converted(event, name, layout.types[name])
            kind = type(value)
        if kind is Combatant:
            cast[name] = value
            words[name] = data[name] = value.sheet.name
            closed += () if value.is_open else (name,)
        elif kind is int or kind is str or kind is bool:
            words[name] = data[name] = value
        elif kind is Total:
            words[name], data[name] = value, value.value
            terms[name] = [(str(term), term.rule or rule) for term in value.terms]
            closed += () if value.is_open else (name,)
        elif kind is Roll:
            words[name] = data[name] = value.value
        elif kind is Rolled:
            words[name], data[name] = str(value), value.value
            terms[name] = [(words[name], rule)]
        elif value is not None:
            words[name] = ", ".join(map(str, value)) if kind is list or kind is tuple else value
            data[name] = msgspec.to_builtins(value)
    pieces, present = tuple(event.story()), tuple(words)
    line = _template(layout, pieces, present).format_map(words)
    keeper = _account(line, data, {name: who.id for name, who in cast.items()}, terms)
    public = () if secret else _public(layout, present, closed)
    if not public or (closed and cast and all(who.sheet.hidden for who in cast.values())):
        return keeper, None
    if not closed and public == present:
        return keeper, keeper
    return keeper, _for_the_table(_template(layout, pieces, public), public, words, keeper.data, cast)


def _for_the_table(
    template: str,
    public: tuple[str, ...],
    words: dict[str, Any],
    data: dict[str, Any],
    cast: dict[str, Combatant],
) -> Account:
    terms = {name: each for name, each in data["terms"].items() if name in public} if "terms" in data else {}
    words, data = {name: words[name] for name in public}, {name: data[name] for name in public}
    ids, descriptions = {}, []
    for name, who in cast.items():
        if name in words:
            if who.sheet.hidden or who.sheet.shown_as:
                words[name] = data[name] = str(who)
                descriptions.append(str(who))
            if not who.sheet.hidden:
                ids[name] = who.id
    line = template.format_map(words)
    # "someone" and "a figure" are words, and take a capital. Names stay as they were typed.
    if descriptions and line.startswith(tuple(descriptions)):
        line = line[0].upper() + line[1:]
    return _account(line, data, ids, terms)


def _account(line: str, data: dict[str, Any], ids: dict[str, str], terms: dict[str, Any]) -> Account:
    if ids:
        data["ids"] = ids
    if terms:
        data["terms"] = terms
    return Account(line, data)


def _converted(event: Event, name: str, wanted: Any) -> Any:
    """Constructors do not validate, and a bad value must not reach the log."""
    value = getattr(event, name)
    try:
        return msgspec.convert(value, wanted)
    except (msgspec.ValidationError, TypeError):
        raise TypeError(f"bad event {event.type}: {name} cannot be {value!r:.60}") from None


@lru_cache(maxsize=4096)
def _public(layout: _Layout, present: tuple[str, ...], closed: tuple[str, ...]) -> tuple[str, ...]:
    """The fields that the table may see, when the combatants and totals in the `closed` fields are secret."""
    secret_totals = [name for name in closed if Total in dict(layout.classes)[name]]
    return tuple(
        name
        for name in present
        if name in layout.about and name not in secret_totals and set(closed).isdisjoint(layout.about[name])
    )


@lru_cache(maxsize=4096)
def _template(layout: _Layout, pieces: Pieces, fields: Collection[str]) -> str:
    """The pieces that these fields can fill in, as one template."""

    def fits(template: str) -> bool:
        named = {name for _, name, _, _ in Formatter().parse(template) if name is not None}
        if strangers := named - layout.types.keys():
            raise TypeError(f"bad event: its story names {{{strangers.pop()}}}, which is not a logged field")
        return named.issubset(fields)

    choices = ([piece] if isinstance(piece, str) else piece for piece in pieces)
    return "".join(next(filter(fits, templates), "") for templates in choices).strip()


@cache
def _layout(event: builtins.type[Event]) -> _Layout:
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
    if strangers := {name for names in about.values() for name in names} - types.keys():
        raise TypeError(f"bad event {event.type}: a field is about `{strangers.pop()}`, which it lacks")
    classes = tuple(
        (name, get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,))
        for name, wanted in types.items()
    )
    return _Layout(types, classes, about)
