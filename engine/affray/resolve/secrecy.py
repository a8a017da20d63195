"""What the table may see of an event. Its line and its data are made from this alone."""

from functools import cache
from types import NoneType
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from affray.declarations.terms import Total
from affray.dice.rolls import Roll, Rolled
from affray.model.state import Combatant
from affray.resolve.event_fields import Layout

_PLAIN = frozenset({NoneType, Roll, Rolled})


class Outsider(Struct, frozen=True, gc=False):
    """All that the table knows of someone whose sheet is closed. The hidden have no `id`."""

    name: str
    id: str
    # Whether `name` is only a description, such as "someone".
    described: bool


def seen_by_table(layout: Layout, values: dict[str, Any]) -> dict[str, Any]:
    """The fields that the table may see, with an `Outsider` in place of anyone whose sheet is closed."""
    secret: tuple[str, ...] = ()
    # In place of a field's value. With None, it is withheld.
    masked: dict[str, Any] = {}
    named: list[Combatant] = []
    for name in layout.compound:
        value: Any = values.get(name)
        if type(value) in _PLAIN:
            continue
        if isinstance(value, Combatant):
            named.append(value)
            if not value.is_open:
                secret, masked[name] = (*secret, name), _outsider(value)
        elif type(value) is Total:
            if not value.is_open:
                secret, masked[name] = (*secret, name), None
        elif _is_group(value):
            named += value
            masked[name] = [*map(_outsider, value)]
            if not all(who.is_open for who in value):
                secret = (*secret, name)
        elif _holds_a_sheet(value):
            secret, masked[name] = (*secret, name), None
    if named and all(who.sheet.hidden for who in named):
        return {}
    outward = values | masked
    return {name: each for name in _allowed(layout, secret) if (each := outward.get(name)) is not None}


@cache
def _allowed(layout: Layout, secret: tuple[str, ...]) -> list[str]:
    """The fields that are marked for the table, and are about none of those that hold a secret."""
    return [name for name, about in layout.about.items() if set(about).isdisjoint(secret)]


def _is_group(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and all(isinstance(each, Combatant) for each in value)


def _holds_a_sheet(value: Any) -> bool:
    """Whether there is a combatant or a total at any depth in it."""
    if isinstance(value, (Combatant, Total)):
        return True
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = [*value.values()]
    return isinstance(value, (list, tuple, set, frozenset)) and any(map(_holds_a_sheet, value))


def _outsider(who: Combatant) -> Outsider:
    sheet = who.sheet
    return Outsider(str(who), "" if sheet.hidden else who.id, sheet.hidden or bool(sheet.shown_as))
