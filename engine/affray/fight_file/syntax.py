"""TOML and JSON as people type and paste them, with errors that quote the line."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from affray import limits
from affray.errors import Invalid
from affray.names import loose
from affray.plugin_system.validation import check_plain

# No TOML starts in these ways. A comment is no JSON either, but its error should speak of JSON.
_JSON = re.compile(r"\s*(\{|//|/\*|\[\s*\{)")
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_LINE = re.compile(r"\bline (\d+)")
# The four kinds of string, each of which may be unclosed, and a comment.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'
    r"'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{limits.NESTING + 1}}}")
_CURLY = re.compile("[\u2018\u2019\u201c\u201d]")


def parse_typed(text: str) -> Any:
    """Plain data from TOML or JSON, which may have come from a web page or inside a Markdown fence."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    form = "JSON" if _JSON.match(text) else "TOML"
    try:
        data = _parse_json(text) if form == "JSON" else parse_toml(text)
    except ValueError as error:
        raise Invalid(f"not valid {form}: {error}{_quote(text, str(error))}") from None
    except RecursionError:
        raise Invalid(f"data is nested more than {limits.NESTING} deep") from None
    check_plain(data)
    return data


def name_of_file(path: Path) -> str | None:
    """For what is in it and has no name of its own."""
    stem = path.stem[: limits.NAME_LENGTH]
    return " ".join(stem.split()) if loose(stem) and stem.isprintable() else None


def parse_toml(text: str) -> dict[str, Any]:
    """tomllib takes memory by the square of a dotted key's parts, so a long one must not reach it."""
    if _LONG_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise Invalid(f"a dotted key nests data more than {limits.NESTING} deep")
    return tomllib.loads(text)


def _parse_json(text: str) -> Any:
    """`json` names the line and sees a repeated key; msgspec refuses NaN and half a surrogate pair."""
    json.loads(text, object_pairs_hook=_refuse_repeats)
    return msgspec.json.decode(text)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise Invalid(f"the key {key[: limits.NAME_LENGTH]!r} is given twice in one table")


def _quote(text: str, error: str) -> str:
    """The line that the error is about. In Python 3.11, tomllib gives its number only in words."""
    numbers = _LINE.findall(error)
    line = "".join(text.split("\n")[int(numbers[-1]) - 1 :][:1]).strip() if numbers else ""
    hint = '; use straight quotes ("), not curly ones' if _CURLY.search(line) else ""
    return f"{hint}\n  {line[:200]}" if line else ""
