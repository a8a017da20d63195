"""docs/protocol.md and docs/hosting.md say what the code does."""

import ast
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from affray import limits
from affray.server import messages
from affray.server.limits import Limits

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
# Those of the command line alone, and those for which the server closes the socket instead.
NEVER_SENT = {"problem", "mismatch", "unmet", "wait", "in_doubt"}
UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20}


def rows(page):
    """By the name in its first cell, the second cell of each row of a page's tables."""
    return dict(re.findall(r"^\| `(\w+)` \|(.*?)\|", (DOCS / page).read_text("utf-8"), re.MULTILINE))


def codes_in(module):
    for node in ast.walk(module):
        match node:
            case (
                ast.Call(ast.Name("Invalid" | "Refused" | "Problem"), [_, ast.Constant(code)])
                | ast.Call(ast.Name("Refusal"), [_, ast.Constant(code), _])
                | ast.Assign([ast.Name("code")], ast.Constant(str(code)))
            ):
                yield code


def test_every_code_of_a_refusal_is_listed():
    sources = [
        path for folder in ("engine", "plugins", "contrib_rules") for path in (ROOT / folder).rglob("*.py")
    ]
    sources += (ROOT / "clients" / "affray_clients" / "importers").glob("*.py")
    used = {code for path in sources for code in codes_in(ast.parse(path.read_text("utf-8")))}
    table = (DOCS / "protocol.md").read_text("utf-8").partition("## Refusals")[2].partition("## ")[0]
    listed = {code for cell in re.findall(r"(?m)^\|(.*?)\|", table) for code in re.findall(r"`(\w+)`", cell)}
    assert used - NEVER_SENT == listed


@pytest.mark.parametrize(
    "union", [messages.FromClient, messages.FromServer, messages.Asks], ids=["in", "out", "asks"]
)
def test_every_frame_and_request_is_listed_with_its_keys(union):
    text = (DOCS / "protocol.md").read_text("utf-8")
    for kind in get_args(union):
        keys = ", ".join(f"`{key}`" for key in kind.__struct_encode_fields__)
        row = f"| `{kind.__struct_config__.tag}` | {keys} |".replace("|  |", "| |")
        assert row in text


def test_every_limit_is_listed_with_its_value():
    stated = {}
    for name, cell in rows("hosting.md").items():
        number, _, unit = cell.strip().replace(",", "").partition(" ")
        stated[name] = int(number) * UNITS[unit]
    engines = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert stated == {**msgspec.structs.asdict(Limits()), **engines}
