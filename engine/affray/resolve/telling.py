"""Turns an event into what the log keeps: data and a line for the Keeper, and the same for the table."""

from collections.abc import Collection
from functools import lru_cache
from string import Formatter
from typing import Any

import msgspec
from msgspec import Struct

from affray.declarations.events import Event, Style
from affray.declarations.terms import Total
from affray.dice.rolls import Roll, Rolled
from affray.model.state import Combatant
from affray.resolve.event_fields import Layout, layout_of, logged_values
from affray.resolve.secrecy import Outsider, seen_by_table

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

    @property
    def is_secret(self) -> bool:
        """Arithmetic is not counted, since nearly all of a closed sheet's is the Keeper's alone."""
        return self.style != "working" and bool(self.keeper.line) and not (self.table and self.table.line)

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


def tell(event: Event, rule: str, secret: bool = False) -> Told:
    layout, pieces = layout_of(type(event)), tuple(event.story())
    values = logged_values(event, layout)
    keeper = _account(layout, pieces, values, rule)
    seen = {} if secret else seen_by_table(layout, values)
    if not seen:
        table = None
    elif (stand_in := event.for_table()) is not event:
        table = _table_account(stand_in, rule) if stand_in else None
    elif seen == values:
        table = keeper
    else:
        table = _account(layout, pieces, seen, rule)
    return Told(event.type, rule, event.style, keeper, table)


def _table_account(event: Event, rule: str) -> Account | None:
    layout = layout_of(type(event))
    seen = seen_by_table(layout, logged_values(event, layout))
    return _account(layout, tuple(event.story()), seen, rule) if seen else None


def _account(layout: Layout, pieces: Pieces, values: dict[str, Any], rule: str) -> Account:
    # `words` has the fields as a line prints them, and `data` as clients get them.
    words, data = values.copy(), values.copy()
    ids: dict[str, str] = {}
    terms: dict[str, list[tuple[str, str]]] = {}
    descriptions: tuple[str, ...] = ()
    for name in layout.compound:
        if (value := values.get(name)) is None:
            continue
        kind = type(value)
        if isinstance(value, Combatant):
            words[name] = data[name] = value.sheet.name
            ids[name] = value.id
        elif kind is Outsider:
            words[name] = data[name] = value.name
            descriptions += (value.name,) if value.described else ()
            if value.id:
                ids[name] = value.id
        elif kind is Total:
            data[name] = value.value
            terms[name] = [(str(term), term.rule or rule) for term in value.terms]
        elif kind is Roll:
            words[name], data[name] = str(value), value.value
        elif kind is Rolled:
            words[name], data[name] = str(value), value.value
            terms[name] = [(words[name], rule)]
        elif kind is list or kind is tuple:
            items = [each.name if isinstance(each, (Combatant, Outsider)) else each for each in value]
            words[name], data[name] = ", ".join(map(str, items)), msgspec.to_builtins(items)
        else:
            data[name] = msgspec.to_builtins(value)
    line = _template(layout, pieces, tuple(values)).format_map(words)
    # "someone" and "a figure" are words, and take a capital. Names stay as they were typed.
    if descriptions and line.startswith(descriptions):
        line = line[0].upper() + line[1:]
    if ids:
        data["ids"] = ids
    if terms:
        data["terms"] = terms
    return Account(line, data)


@lru_cache(maxsize=4096)
def _template(layout: Layout, pieces: Pieces, fields: Collection[str]) -> str:
    """The pieces that these fields can fill in, as one template."""

    def fits(template: str) -> bool:
        named = {name for _, name, _, _ in Formatter().parse(template) if name is not None}
        if unknown := named - layout.types.keys():
            raise TypeError(f"bad event: its story names {{{unknown.pop()}}}, which is not a logged field")
        return named.issubset(fields)

    choices = ([piece] if isinstance(piece, str) else piece for piece in pieces)
    return "".join(next(filter(fits, templates), "") for templates in choices).strip()
