"""A piece copied from CCFOLIA, whose skills and damage are lines of its chat palette."""

import re
from typing import Any

from affray.model.state import PLAYERS_SIDE
from affray_clients.importers.draft import Attack, Draft
from affray_clients.importers.exports.parts import part, records, set_figure, words
from affray_clients.importers.printed import average, tidy
from affray_clients.importers.text.amounts import amount_at
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.weapons import known_name

_CHECK = re.compile(r"(?i)s?(?:ccb?|1d100)<=(\S+) +\u3010?([^\u3011]+)\u3011?")
_DICE = re.compile(r"(?i)([0-9]*d[0-9]\S*) +\u3010?([^\u3011]+)\u3011?")


def is_piece(data: Any) -> bool:
    return words(data, "kind") == "character" and isinstance(part(data, "data"), dict)


def read_piece(piece: Any) -> Draft:
    draft = Draft(words(piece, "name"), notes=[words(piece, "memo")])
    for record in (*records(piece, "params"), *records(piece, "status")):
        label, value = words(record, "label"), words(record, "value")
        key = _figure(label)
        most = words(record, "max") if key in ("hp", "mp") and words(record, "max") != "0" else ""
        if key:
            set_figure(draft, key, most or value)
            draft.set_present(key, value if most else "")
        elif value:
            draft.unread.append(f"{label} {value}")
    commands = part(piece, "commands")
    for line in tidy(commands).split("\n") if isinstance(commands, str) else ():
        if line and not _read_command(line, draft):
            draft.unread.append(line)
    if words(piece, "externalUrl"):
        draft.keys["side"] = PLAYERS_SIDE
    return draft


def _figure(label: str) -> str:
    name = Passage.of(label[:80])
    return name[0].means("figure") if len(name) == 1 else ""


def _read_command(line: str, draft: Draft) -> bool:
    if check := _CHECK.fullmatch(line):
        # One that names a figure follows from it.
        chance, name = average(check[1]), check[2]
        if chance is None:
            return True
        if key := _figure(name):
            return key in draft.scores or draft.set_figure(key, str(chance))
        if not Passage.of(name)[0].is_a("figure"):
            draft.skills.append((name, chance))
        return True
    dice = _DICE.fullmatch(line)
    damage = dice and amount_at(Passage.of(dice[1].replace("{", "").replace("}", "")), 0)
    if not (dice and damage and damage.whole):
        return False
    if Passage.of(dice[2]).has("damage_roll"):
        # These have no weapon's name: they are a die or two, with the bonus after it.
        bonus = re.search(r"[+-].*", damage.notation)
        return not bonus or bonus[0] == "+db" or draft.set_figure("db", bonus[0])
    chances = (chance for name, chance in draft.skills if known_name(name) == known_name(dice[2]))
    draft.attacks.append(Attack(dice[2], next(chances, None), damage.notation))
    return True
