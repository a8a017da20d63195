"""Affray's own fight files and saved rosters, whose sheets need no reading."""

import re
from typing import Any

from affray import limits
from affray.builtin.flags import rules_after
from affray.errors import Invalid, located
from affray.fight_file.packs import has_keys_of_a_pack
from affray.fight_file.syntax import parse_typed
from affray.loading import installed
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.ruleset import RuleSet
from affray.views.imports import Imported, ImportPreview
from affray.views.patch import without_nulls
from affray_plugins.combat.characteristics import Edition
from affray_plugins.seventh.characters import SEVENTH

_COMBATANTS = re.compile(r'(?im)^[ \t]*(?:\[\[ *combatant *\]\]|combatant *= *\[)|"combatant"\s*:\s*\[')


def is_own_file(text: str) -> bool:
    return bool(_COMBATANTS.search(text))


def pack_error() -> Invalid:
    return Invalid("this is a pack of house rules, not characters; `affray rules` reads it", "pack")


def read_own_file(text: str) -> ImportPreview:
    if len(text) > limits.FIGHT_FILE_BYTES:
        raise Invalid(f"the file is over the limit of {limits.FIGHT_FILE_BYTES // 2**20} MiB")
    data, rules = parse_typed(text), RuleSet.of(installed(), Rules())
    if has_keys_of_a_pack(data):
        raise pack_error()
    parts = {loose(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if not (isinstance(sheets := parts.get("combatant"), list) and sheets):
        raise Invalid("no combatant found in this fight file")
    left = {"tables": "table rows", "rule": "rules"}
    remarks = [f"The file's own {what} do not come with it." for key, what in left.items() if parts.get(key)]
    found, edition = [], _edition_of(parts)
    for number, typed in enumerate(sheets, 1):
        with located(f"combatant {number}"):
            sheet = rules.reader.sparing().spell_keys(without_nulls(typed), rules.keys_at("sheet"))
            if not isinstance(sheet.get("name"), str):
                raise Invalid("it has no name")
        found.append(Imported({"name": sheet["name"], "edition": edition} | sheet, remarks, []))
    return ImportPreview(found)


def _edition_of(parts: dict[str, Any]) -> Edition:
    """That of the file's own base game. A saved roster names none, and its older sheets are classic."""
    catalog, listed = installed(), parts.get("rules")
    # A rule that is not installed here must not hide the base game beside it.
    names = {loose(str(name)) for name in (listed if isinstance(listed, list) else [listed])}
    rules = [name for name in catalog.rules if loose(name) in names]
    opening = {"do": "open", "game": parts.get("game"), "rules": rules}
    return 7 if SEVENTH in rules_after(opening, catalog, Rules()).on else "classic"
