"""Reads a client's frame, or says what is wrong with it."""

from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec import Struct

from affray.errors import Invalid
from affray.names import unknown
from affray.server.messages import Asks, FromClient, Id, Request

_MESSAGE_LENGTH = 300


class _Identified(Struct):
    id: Id


_decode = msgspec.json.Decoder(FromClient).decode
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_frame(data: bytes) -> FromClient:
    try:
        message: FromClient = _decode(data)
    except _UNREADABLE as error:
        with suppress(*_UNREADABLE):
            _check_names(msgspec.json.decode(data, type=dict[str, Any]), FromClient, "type")
        cause = "it is nested too deep" if isinstance(error, RecursionError) else str(error)
        raise Invalid(f"bad frame: {cause[:_MESSAGE_LENGTH]}", "bad_frame") from None
    return message


def id_in(data: bytes) -> str:
    """The id of a frame that could not be read whole, so that its sender is not left waiting."""
    try:
        return msgspec.json.decode(data, type=_Identified).id
    except _UNREADABLE:
        return ""


def _check_names(fields: dict[str, Any], union: Any, tag: str) -> None:
    """Raise for a misspelt type or key, with the nearest right one."""
    kinds = {kind.__struct_config__.tag: kind for kind in get_args(union)}
    name = fields.get(tag)
    if not isinstance(name, str):
        return
    if name not in kinds:
        raise Invalid(f"bad frame: {unknown(tag, name, kinds)}", "bad_frame")
    keys = (tag, *kinds[name].__struct_encode_fields__)
    for key in fields:
        if key not in keys:
            raise Invalid(f"bad frame: {unknown('key', key, keys)}", "bad_frame")
    if kinds[name] is Request and isinstance(fields.get("request"), dict):
        _check_names(fields["request"], Asks, "ask")
