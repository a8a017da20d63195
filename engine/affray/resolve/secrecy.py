"""What the table may see of an event. Its line and its data are made from this alone."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from affray.declarations.terms import Total
from affray.model.state import Combatant

_GUARDED = (Combatant, Total)
_LISTS = (list, tuple)


class Outsider(Struct, frozen=True, gc=False):
    """All that the table knows of someone whose sheet is closed. The hidden have no `id`."""

    name: str
    id: str
    # Whether `name` is only a description, such as "someone".
    described: bool


def seen_by_table(about: Mapping[str, tuple[str, ...]], values: dict[str, Any]) -> dict[str, Any]:
    """`about` has the fields that may be seen at all, each with the fields that must hold no secret."""
    secret: set[str] = set()
    in_sight = hidden = False
    for name, value in values.items():
        if isinstance(value, Combatant):
            hidden, in_sight = hidden or value.sheet.hidden, in_sight or not value.sheet.hidden
        if isinstance(value, _GUARDED) and not value.is_open:
            secret.add(name)
    if hidden and not in_sight:
        return {}
    seen = {}
    for name, value in values.items():
        if name not in about or not secret.isdisjoint(about[name]):
            continue
        if type(value) in _LISTS:
            seen[name] = [_outwardly(each) for each in value]
        elif name not in secret:
            seen[name] = value
        elif not isinstance(value, Total):
            seen[name] = _outwardly(value)
    return seen


def _outwardly(value: Any) -> Any:
    if not isinstance(value, Combatant) or value.is_open:
        return value
    sheet = value.sheet
    return Outsider(str(value), "" if sheet.hidden else value.id, sheet.hidden or bool(sheet.shown_as))
