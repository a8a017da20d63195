"""Tells a text's format by its content, and reads it into sheets."""

import re
from collections.abc import Iterable

import msgspec

from affray import limits
from affray.errors import Invalid, located
from affray.fight_file.packs import is_pack
from affray.log.files import NOT_TEXT
from affray.views.imports import ImportPreview
from affray_clients.importers.draft import Draft
from affray_clients.importers.editions import edition_named, settle_editions
from affray_clients.importers.exports import read_exports
from affray_clients.importers.own_files import is_own_file, pack_error, read_own_file
from affray_clients.importers.roster import read_roster
from affray_clients.importers.sheets import Names, finish
from affray_clients.importers.text.blocks import read_stat_blocks

# An export may carry a portrait, which makes it far longer than any page of text.
EXPORT_LENGTH = limits.FIGHT_FILE_BYTES
TEXT_LENGTH = 250_000
SKILLS, WEAPONS = 200, limits.EQUIPMENT
_FENCE = re.compile(r"(?m)^```\w*\r?$")
_PREVIEW_BYTES = limits.FIGHT_FILE_BYTES // 4


def read_characters(text: str, filename: str = "", edition: str | int | None = None) -> ImportPreview:
    """Raises `Invalid`, with the code `edition_needed` if neither the text nor `edition` tells."""
    answer = edition_named(edition) if edition else None
    with located(filename[:200]):
        text = _FENCE.sub("", text.removeprefix("\ufeff"))
        if is_own_file(text):
            return read_own_file(text)
        if is_pack(text):
            raise pack_error()
        drafts = _within_limits(_drafts(text))
        settle_editions(drafts, answer)
        names, combatants, size, heads = Names(), [], 0, 0
        for draft in drafts:
            combatants.append(finish(draft, names))
            size += len(msgspec.json.encode(combatants[-1].sheet))
            heads += combatants[-1].sheet.get("count", 1)
            if heads > limits.COMBATANTS:
                raise _too_many()
            if size > _PREVIEW_BYTES:
                raise Invalid(
                    f"the sheets come to over {_PREVIEW_BYTES // 2**20} MiB; import fewer at a time"
                )
        return ImportPreview(combatants)


def _drafts(text: str) -> Iterable[Draft]:
    is_json = re.match(r'\s*(?:\[\s*)?\{\s*["}]', text)
    if len(text) > (most := EXPORT_LENGTH if is_json else TEXT_LENGTH):
        raise Invalid(f"the text is over the limit of {most:,} characters; import a part at a time")
    if is_json:
        return read_exports(text)
    if text.startswith("%PDF"):
        raise Invalid(NOT_TEXT["pdf"])
    if "\0" in text or text.startswith("{\\rtf"):
        raise Invalid("this is not plain text; copy the characters out of it, and paste them")
    return read_roster(text) or read_stat_blocks(text)


def _within_limits(found: Iterable[Draft]) -> list[Draft]:
    drafts: list[Draft] = []
    for draft in found:
        if len(drafts) == limits.COMBATANTS:
            raise _too_many()
        if len(draft.skills) > SKILLS or len(draft.attacks) > WEAPONS:
            raise Invalid(f"{draft.name[:80]} is over the limit of {SKILLS} skills and {WEAPONS} weapons")
        drafts.append(draft)
    if not drafts:
        raise Invalid(
            "no combatant found: a stat block needs three figures together, such as STR 12 CON 11 DEX 14, "
            "or hit points and an attack, and a roster needs a header such as Name, STR, DEX "
            "with rows under it"
        )
    return drafts


def _too_many() -> Invalid:
    return Invalid(f"there are more combatants than the {limits.COMBATANTS} that a fight holds")
