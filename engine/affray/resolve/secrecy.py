"""What the table may see of an event. Its line and its data are made from this alone."""

from functools import cache
from typing import Any

from msgspec import Struct

from affray.declarations.terms import Total
from affray.model.state import Combatant
from affray.resolve.event_fields import Layout


class Outsider(Struct, frozen=True, gc=False):
    """All that the table knows of someone whose sheet is closed. The hidden have no `id`."""

    name: str
    id: str
    # Whether `name` is only a description, such as "someone".
    described: bool


def seen_by_table(layout: Layout, values: dict[str, Any]) -> dict[str, Any]:
    """The fields that the table may see, with an `Outsider` in place of anyone whose sheet is closed."""
    secret: tuple[str, ...] = ()
    masked: dict[str, Any] = {}
    hidden = in_sight = False
    for name in layout.compound:
        value = values.get(name)
        if isinstance(value, Combatant):
            hidden, in_sight = hidden or value.sheet.hidden, in_sight or not value.sheet.hidden
            if not value.is_open:
                secret, masked[name] = (*secret, name), _outsider(value)
        elif type(value) is Total and not value.is_open:
            secret, masked[name] = (*secret, name), None
        elif type(value) is list or type(value) is tuple:
            masked[name] = [_outsider(each) if isinstance(each, Combatant) else each for each in value]
    if hidden and not in_sight:
        return {}
    outward = values | masked
    return {name: each for name in _allowed(layout, secret) if (each := outward.get(name)) is not None}


@cache
def _allowed(layout: Layout, secret: tuple[str, ...]) -> list[str]:
    """The fields that are marked for the table, and are about none of those that hold a secret."""
    return [name for name, about in layout.about.items() if set(about).isdisjoint(secret)]


def _outsider(who: Combatant) -> Outsider:
    sheet = who.sheet
    return Outsider(str(who), "" if sheet.hidden else who.id, sheet.hidden or bool(sheet.shown_as))
