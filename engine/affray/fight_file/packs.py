"""A pack's file."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from affray import limits
from affray.declarations.packs import Pack
from affray.errors import Invalid, located
from affray.fight_file.syntax import name_of_file, parse_typed
from affray.log.files import LOG_START, read_text
from affray.names import loose
from affray.plugin_system.adopting import read_pack
from affray.plugin_system.catalog import Catalog
from affray.views.patch import without_nulls

UNNAMED = "House rules"
_FIGHTS_OWN = frozenset({"title", "seed", "game", "step", "expect"})
_PACKS_OWN = frozenset({"name", "about", "edition", "with", "without", "rule"})
_HINT = re.compile(
    r"(?im)^[ \t]*(?:\[\[? *(?:rules?|tables|options)\b|(?:about|with|without|rule) *=)"
    r'|"(?:rule|with|without|tables|options|combatant)"\s*:|^[ \t]*\[\[ *combatant'
)


def load_pack(path: Path, catalog: Catalog) -> Pack:
    with located(str(path)):
        return parse_pack(read_text(path, limits.PACK_BYTES), catalog, path.name)


def parse_pack(text: str, catalog: Catalog, filename: str = "") -> Pack:
    """TOML, or the same shape in JSON. One with no `name` goes by that of its file."""
    if len(text.encode(errors="replace")) > limits.PACK_BYTES:
        raise Invalid(f"the file is over the limit of {limits.PACK_BYTES // 2**20} MiB")
    if LOG_START.match(text):
        raise Invalid("this is a log, not a pack")
    data = parse_typed(text.removeprefix("\ufeff"))
    if not data:
        raise Invalid("the file is empty; a pack has [[rule]] tables, table rows, or rules to switch on")
    if fights := sorted(_keys(data) & _FIGHTS_OWN):
        raise Invalid(f"this is a fight file, not a pack: a pack has no `{fights[0]}`")
    pack = read_pack(catalog, data)
    return replace(pack, name=pack.name or name_of_file(Path(filename)) or UNNAMED)


def is_pack(text: str) -> bool:
    """Whether a file is meant as one, though it may have faults."""
    if not _HINT.search(text):
        return False
    with suppress(Invalid):
        return has_keys_of_a_pack(parse_typed(text[: limits.FIGHT_FILE_BYTES]))
    return bool(re.search(r"(?im)^[ \t]*\[\[ *rule *\]\]", text))


def has_keys_of_a_pack(data: Any) -> bool:
    keys, known = _keys(data), {*Pack.__struct_encode_fields__}
    is_a_fight = keys & {*_FIGHTS_OWN, "rules"} or ("combatant" in keys and keys.isdisjoint(_PACKS_OWN))
    return not is_a_fight and len(keys & known) > len(keys - known)


def pack_text(pack: Pack) -> str:
    return tomli_w.dumps(without_nulls(msgspec.to_builtins(pack)))


def _keys(data: Any) -> set[str]:
    return set(map(loose, data)) if isinstance(data, dict) else set()
