"""A cell under its heading, in a roster, a group's table, or a table of skills or weapons."""

from affray_clients.importers.draft import HALVES, Attack, Draft
from affray_clients.importers.printed import proper, whole
from affray_clients.importers.text.amounts import (
    after_any_halves,
    amount_at,
    amount_or_word,
    halves_after,
    is_number,
)
from affray_clients.importers.text.armor import read_armor
from affray_clients.importers.text.cells import Cell, cell_at
from affray_clients.importers.text.entries import read_entries, read_weapons
from affray_clients.importers.text.harm import read_harm, set_detail
from affray_clients.importers.text.passages import NOTE, Passage

# The tags of columns that say more about the weapon to their left, with the key that each sets.
_DETAILS = {"range": "range", "ammo": "capacity", "malfunction": "malfunction", "per_round": "per_round"}
_CHANCE = ("column:chance", "%", "heading:skills")


def read_cell(heading: Passage, cell: Passage, draft: Draft) -> bool:
    """Claims what it uses. False if the heading means nothing here."""
    label = heading[heading.skip(0, "average .?") if heading.has("figure") else 0]
    kind, number = label.means("heading"), whole(cell.text)
    if sum(token.is_a("word") for token in heading) > 1 and not heading.has("average"):
        return False
    if key := label.means("figure"):
        read_figure(key, cell, draft)
    elif kind == "rate" or (kind == "weapons" and number is not None and len(cell) == 1 and number < 10):
        read_rate(cell, draft)
    elif kind == "weapons" and number is None:
        read_weapons(cell, draft)
    elif kind == "skills" and number is None:
        read_entries(cell, "skills", draft)
    elif kind == "armor":
        read_armor(cell, draft)
    elif kind == "loss":
        read_loss(cell, draft)
    else:
        return bool(draft.attacks) and _read_detail(heading, cell, draft.attacks[-1])
    return True


def read_skill(heading: Passage, cell: Passage, draft: Draft) -> None:
    name = heading.text.removesuffix("(%)").rstrip("% ")
    if (chance := whole(cell.text)) is None or not name or heading.has("column:about"):
        return
    draft.skills.append((proper(name.upper() if name.islower() else name), chance))
    cell.claim(name)


def read_figure(key: str, text: Passage, draft: Draft) -> None:
    cell = cell_at(text, 0, key)
    if cell and len(text) == 3 and halves_after(text, 1, cell.value):
        cell.end, cell.has_halves = len(text), True
    if not cell or text.part(cell.end).says_something():
        cell = Cell(text.text.removeprefix("'"), 0, 0)
    is_spent = cell.most and key != "san"
    if not draft.set_figure(key, cell.most if is_spent else cell.value):
        return
    text.claim(key.upper())
    if is_spent:
        draft.set_present(key, cell.value)
    if cell.has_halves:
        draft.seventh = draft.seventh or HALVES
    if key == "move" and cell.end > 1:
        draft.notes.append(f"Move {text.text}")
        draft.inhuman = "the way it moves" if text.has("pace:none") else ""


def read_rate(text: Passage, draft: Draft) -> None:
    start = text.skip(0, "-? up_to?")
    amount = amount_or_word(text, start)
    if amount and amount.whole and (rate := draft.number("Attacks per round", amount.notation)):
        draft.rate = rate
        text.part(0, text.skip(amount.end, "per_round")).claim("Attacks per round")


def read_loss(text: Passage, draft: Draft) -> None:
    """The first pair such as 0/1D6. The rest of its sentence is a note, unless that has figures too."""
    for at in range(len(text)):
        loss = None if text[at - 1].is_a("/", "+", "-") and not text[at].gap else amount_at(text, at)
        if loss and loss.whole and loss.notation.count("/") == 1 and "db" not in loss.notation:
            if draft.keys.setdefault("san_loss", loss.notation) != loss.notation:
                return
            sentence = text.part(0, text.until(loss.end, lambda token: token.is_a("stop", ";")))
            if not any(part.has("number", "die") for part in (sentence.part(0, at), sentence.part(loss.end))):
                sentence.claim(NOTE)
                if len(sentence) > loss.end - at:
                    draft.notes.append(f"Sanity loss: {sentence.text}")
            text.part(at, loss.end).claim("Sanity loss")
            return


def read_tables(text: Passage, draft: Draft) -> None:
    """Skills or weapons, with a row for each under a header such as `Skill | Base | Value`."""
    header: dict[int, Passage] = {}
    for line in text.lines():
        cells = {cell[0].column: cell for cell in line.cells()}
        if len(cells) < 2 or line[0].use:
            header = {}
        elif line.has("column:chance", "%", "damage") and not line.has("number", "die"):
            header = cells
        elif header:
            _read_row(header, cells, draft)


def _read_row(header: dict[int, Passage], cells: dict[int, Passage], draft: Draft) -> None:
    """The first heading may come again, for two lists side by side."""
    first = header[min(header)].text
    named: list[tuple[Passage, Attack]] = []
    for column, cell in cells.items():
        heading = header.get(column)
        if column == min(cells) or (heading and heading.text == first):
            named.append((cell, Attack(cell.text)))
        elif not heading:
            continue
        elif heading.has("average", "hard", "extreme") and not heading.has("range", "column:chance"):
            cell.claim(heading.text)
        else:
            _read_detail(heading, cell, named[-1][1])
    for name, attack in named:
        if attack.damage or attack.riders:
            draft.attacks.append(attack)
        elif attack.chance is not None:
            draft.skills.append((attack.name, attack.chance))
        else:
            continue
        name.claim(attack.name)
        for heading in header.values():
            heading.claim("columns")


def _read_detail(heading: Passage, cell: Passage, attack: Attack) -> bool:
    key = next((key for tag, key in _DETAILS.items() if heading.has(tag)), "")
    is_one_digit = is_number(cell, 0) and len(cell[0].text) == 1
    if not key and is_one_digit and heading[0].is_a("heading:weapons"):
        # A column called `Attacks`.
        key = "per_round"
    if heading.has("damage") and not attack.damage:
        if len(cell) == 1 and is_number(cell, 0):
            attack.damage = cell.text
            cell.claim(attack.name)
        read_harm(cell, 0, attack)
    elif key:
        if set_detail(attack, key, cell):
            cell.claim(attack.name)
    elif heading[0].is_a(*_CHANCE) and attack.chance is None and (end := cell.match(0, "skill? number %?")):
        attack.chance = whole(cell[cell.skip(0, "skill")].text)
        cell.part(0, after_any_halves(cell, end)).claim(attack.name)
    else:
        return False
    return True
