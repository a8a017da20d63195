"""The body of a stat block, heading by heading."""

import re

from affray.names import loose
from affray_clients.importers.draft import Draft
from affray_clients.importers.entries import Listing, first_attack, read_entries
from affray_clients.importers.printed import is_nothing, notation, one_line

_HEADINGS = {
    "rate": r"(?:no\.\sof\s|number\sof\s)?attacks\s?(?:per\s|/\s?)round|(?:no\.\sof|number\sof)\sattacks",
    "loss": r"san(?:ity)?\s(?:point\s)?(?:loss|cost)|san(?:ity)?(?=:?\s[0-9d+]{1,8}\s?/\s?[0-9]{0,3}d[0-9])",
    "other": r"pulp\s(?:combat|talents)|special\s(?:powers?|attacks?|abilities)|fighting\sattacks",
    "weapons": r"weapons?(?:[ ](?:attack|attk|skill|chance|damage|dmg|%)){2,4}|weapons?|attacks?|combat",
    "skills": r"skills?|languages?",
    "armor": r"armou?r",
    "notes": r"spells?|notes?|equipment|possessions|description|traits|habitat|background",
}
_ANY = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _HEADINGS.items())
HEADING = re.compile(
    rf"""(?x) (?: (?<=\n)(?P<line>) | (?<![A-Za-z])(?=[A-Z]) )   # It starts a line or has a capital,
    (?<!Use\s) (?<!Own\s) (?<!Other\s) (?i:{_ANY})               # is no part of a skill's name,
    (?: (?:\s\([^()%]{{1,40}}\))? \s?: (?!\s?[0-9]{{1,3}}\s?%)   # and has a colon,
      | (?(line)(?=\n)|(?!))                                     # or the line to itself,
      | (?=\s(?:none\b|[0-9]{{1,3}}(?![0-9]|\s?%)))              # or a figure,
      | (?<=Combat) (?=\s(?:Brawl|Fight|Attacks))                # or its list straight after it.
      | (?:(?<=Skills)|(?<=Languages)|(?<=Spells)) (?=\s[A-Z]) )"""
)
_PART = r"[0-9]{0,3}d[0-9]{1,3}(?:\s?\+\s?[0-9]{1,3}(?:d[0-9]{1,3})?)?|[0-9]{1,3}"
_LOSS = re.compile(rf"(?i)(?<![\w/+])(?:{_PART})\s?/\s?(?:{_PART})(?![\w/])")
_PLAIN_LOSS = re.compile(r"(?i)(?:san(?:ity)?)?(?: points?)? ?(?:(?:to|for|on|upon) (?:see|view)[^0-9.;]*)?")
_LISTINGS: dict[str, Listing] = {"weapons": "weapons", "skills": "skills", "": "either"}


def read_body(body: str, draft: Draft) -> None:
    headings = [found for found in HEADING.finditer(body) if not found[0].islower() or ":" in found[0]]
    ends = [*(found.start() for found in headings), len(body)]
    read_entries(body[: ends[0]], "either", draft)
    seen: dict[str, str] = {}
    for heading, end in zip(headings, ends[1:], strict=True):
        kind = next(kind for kind in _HEADINGS if heading[kind])
        label, text = one_line(heading[0]), body[heading.end() : end].lstrip()
        if kind == "weapons" and re.match(r"[0-9]\s(?![a-z]|[A-Z][a-z]+s\b)|[0-9]\Z", text):
            kind = "rate"
        line = one_line(text.partition("\n")[0])
        if text and kind not in ("notes", "other", "rate") and loose(label) in seen:
            if (kind, line) != ("armor", seen[loose(label)]):
                # Most likely the start of a block whose figures were not found.
                draft.unread.append(one_line(body[heading.start() :]))
                break
            kind, text = "", text.partition("\n")[2]
        elif text and kind != "rate":
            seen[loose(label)] = line
        if kind in _LISTINGS:
            read_entries(text, _LISTINGS[kind], draft)
            continue
        pulp = label.lower().startswith("pulp")
        cut = len(text) if pulp else min(first_attack(text), len(text.partition("\n\n")[0]))
        words = one_line(text[:cut])
        if kind == "armor":
            draft.armor = "; ".join(filter(None, (draft.armor, words)))
        elif kind == "loss":
            read_loss(words, draft)
        elif kind == "rate":
            draft.rate = words
        elif not is_nothing(words):
            (draft.notes if kind == "notes" else draft.unread).append(f"{label}: {words}")
        read_entries(text[cut:], "either", draft)


def read_loss(text: str, draft: Draft) -> None:
    loss = _LOSS.search(text)
    if loss:
        draft.keys["san_loss"] = notation(loss[0])
    plain = loss and not loss.start() and _PLAIN_LOSS.fullmatch(text[loss.end() :].strip())
    if not plain and not is_nothing(text):
        draft.unread.append(f"Sanity loss: {text}")
    elif loss and loss[0] != text:
        draft.notes.append(f"Sanity loss: {text}")


def read_title_loss(description: str, draft: Draft) -> None:
    """A title may say what it costs to see the thing."""
    loss = _LOSS.search(description)
    if loss and len(description) < 120 and re.search(r"(?i)\b(?:costs?|san|sanity)\b", description):
        draft.keys.setdefault("san_loss", notation(loss[0]))
