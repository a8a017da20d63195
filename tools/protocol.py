"""Writes the protocol's JSON Schema, and from that the page's types. Run: python -m tools.protocol"""

import json
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from affray.server import messages
from affray.views.shapes import OPEN_SHAPES, StateView

ROOT = Path(__file__).parents[1]
SCHEMA = ROOT / "docs" / "protocol.schema.json"
TYPES = ROOT / "clients" / "types" / "types.d.ts"

Schema = dict[str, Any]


def schema() -> Schema:
    asks = {ask.__struct_config__.tag: ask.reply for ask in get_args(messages.Asks)}
    roots = [messages.FromClient, messages.FromServer, *asks.values(), StateView, *OPEN_SHAPES]
    (from_client, from_server, *rest), named = msgspec.json.schema_components(roots)
    for shape, value in OPEN_SHAPES.items():
        named[shape.__name__]["additionalProperties"] = value
    replies = {
        "description": "By `ask`, the `result` of its reply.",
        "type": "object",
        "properties": dict(zip(asks, rest, strict=False)),
        "required": [*asks],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame of Affray's protocol",
        "anyOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromServer"}],
        "$defs": {"FromClient": from_client, "FromServer": from_server, "Replies": replies, **named},
    }


def typescript(definitions: dict[str, Schema]) -> str:
    lines = [
        "// The shapes on the wire. Do not edit: `make protocol` writes this.",
        "",
        "declare namespace Wire {",
    ]
    for name, each in definitions.items():
        if "description" in each:
            lines.append(f"  /** {' '.join(each['description'].split())} */")
        lines.append(f"  type {name} = {_type(each)};")
    return "\n".join([*lines, "}", ""])


def _type(of: Schema) -> str:
    match of:
        case {"$ref": reference}:
            return str(reference).removeprefix("#/$defs/")
        case {"anyOf": kinds}:
            return " | ".join(map(_type, kinds))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"properties": fields}:
            return _record(fields, of["required"], of.get("additionalProperties", False))
        case {"type": "object"}:
            return f"Record<string, {_type(of.get('additionalProperties', {}))}>"
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array"}:
            return f"Array<{_type(of.get('items', {}))}>"
        case {"type": "integer"}:
            return "number"
    return str(of.get("type", "any"))


def _record(fields: dict[str, Schema], required: list[str], others: Schema | Literal[False]) -> str:
    rows = [f"    {key}{'' if key in required else '?'}: {_type(of)};" for key, of in fields.items()]
    named = "\n".join(["{", *rows, "  }"])
    return named if others is False else f"{named} & Record<string, {_type(others)}>"


def files() -> dict[Path, str]:
    whole = schema()
    return {SCHEMA: json.dumps(whole, indent=2) + "\n", TYPES: typescript(whole["$defs"])}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
