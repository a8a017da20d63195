"""Which structs read the keys at a place, such as a sheet.

The keys of rules that are off count too, so that a sheet outlasts any change of rules. But such a rule
requires no key, and has no say in one that is another's.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, defstruct, field
from msgspec.structs import fields

from affray.names import loose

Structs = Mapping[str, type[Struct]]


def sharing(on: Structs, off: Structs, reserved: Iterable[type[Struct]]) -> dict[str, type[Struct]]:
    """By rule, its struct. `reserved` have keys at the place that are no rule's, as a command has."""
    taken = {loose(key) for struct in (*on.values(), *reserved) for key in struct.__struct_encode_fields__}
    types: dict[str, list[Any]] = {}
    for struct in off.values():
        for each in fields(struct):
            types.setdefault(loose(each.encode_name), []).append(each.type)
    disputed = frozenset(key for key, (first, *others) in types.items() if any(t != first for t in others))
    structs = dict(on)
    for rule, struct in off.items():
        own = frozenset(map(loose, struct.__struct_encode_fields__))
        structs[rule] = _while_off(struct, own & taken, own & disputed)
        taken |= own
    return structs


@cache
def _while_off(struct: type[Struct], taken: frozenset[str], disputed: frozenset[str]) -> type[Struct]:
    if not (taken or disputed or any(each.required for each in fields(struct))):
        return struct
    kept = [
        (each.name, Any if key in disputed else each.type, field(default=None, name=each.encode_name))
        for each in fields(struct)
        if (key := loose(each.encode_name)) not in taken
    ]
    # A base with no fields says what sort of keys these are.
    marker = next(base for base in struct.__mro__ if not getattr(base, "__struct_fields__", True))
    return defstruct(struct.__name__, kept, bases=(marker,))
