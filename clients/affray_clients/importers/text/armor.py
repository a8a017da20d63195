"""A line of armor: pieces from the table, and points that cover all, or a part, or stop one thing."""

from typing import Any

from affray_clients.importers.draft import Draft
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.resistances import PHYSICAL, read_powers, sentences_in, sources_in
from affray_plugins.armor.pieces import ARMOR, PARTS

_JOINTS = (",", "+", "plus", "but", "and", "-")
_USE = "Armor"
_MOST_WORDS = 12


def read_armor(text: Passage, draft: Draft) -> None:
    read_powers(text, draft)
    clauses = [
        clause for sentence in sentences_in(text) for part in sentence.free() for clause in _clauses(part)
    ]
    points = [_points_in(clause) for clause in clauses]
    for number, (clause, at) in enumerate(zip(clauses, points, strict=True)):
        if not clause.says_something():
            clause.claim(_USE)
        elif row := _row(clause, draft):
            draft.keys.setdefault("armor", []).append(row)
            clause.claim(_USE)
        elif at is not None:
            later = zip(clauses[number + 1 : number + 5], points[number + 1 : number + 5], strict=True)
            _read_points(clause, at, [each for each, found in later if found is None], draft)


def _clauses(sentence: Passage) -> list[Passage]:
    joints = {
        at for at in sentence.outside_asides() if sentence[at].is_a(*_JOINTS) and _is_spaced(sentence, at)
    }
    return sentence.split(lambda at: at - 1 in joints and not sentence.match(at - 1, "and part|source"))


def _is_spaced(text: Passage, at: int) -> bool:
    """The hyphen of `2-point` joins nothing."""
    return not text[at].is_a("-") or bool(text[at].gap and text[at + 1].gap)


def _row(clause: Passage, draft: Draft) -> str:
    end = clause.until(0, lambda token: token.is_a("and", "+", "plus", "but"))
    # `Class 2 vest` and `leather armor` are the rows too.
    names = [clause.part(0, end).text]
    if clause[end - 1].is_a(",", ";", "."):
        end -= 1
    if clause[end - 1].is_a("heading:armor", "part"):
        names.append(clause.part(0, end - 1).text)
    if not (piece := next(filter(None, map(ARMOR.rows.get, names)), None)):
        return ""
    worn = [ARMOR.rows[each] for each in draft.keys.get("armor", []) if isinstance(each, str)]
    is_second_plate = piece.kind == "plate" and any(each.kind == "plate" for each in worn)
    return "" if piece in worn or is_second_plate else piece.name


def _points_in(clause: Passage) -> int | None:
    """The place of a number that is called points, or that starts or ends a few words."""
    figures = [at for at, token in enumerate(clause) if token.is_a("number", "die", "count")]
    outside = clause.outside_asides()
    numbers = [at for at in figures if at in outside] or figures
    if len(numbers) != 1 or clause.word_count > _MOST_WORDS:
        return None
    if clause.has("damage", "figure", "%", "degree", "regenerates") and not clause.has("heading:armor"):
        return None
    at = numbers[0]
    is_plain = not clause[at].is_a("count") and (not at or not clause.part(at + 1).says_something())
    return at if is_plain or clause.match(at + 1, "-? points") else None


def _read_points(clause: Passage, at: int, later: list[Passage], draft: Draft) -> None:
    # An aside with a figure of its own says something else.
    opening = clause.until(at, lambda token: token.is_a("("))
    clause = clause.part(0, opening) if clause.part(opening).has("number", "die", "condition") else clause
    against = clause.part(clause.until(0, lambda token: token.is_a("against")))
    covering = [each for each in later if each.has("part") and each.has("covers", "only", "except")][:1]
    told = covering[0] if covering else clause
    kinds, parts = sources_in(against), _parts(told)
    if kinds == PHYSICAL:
        against, kinds = against.part(0, 0), []
    is_limited = (against and not kinds) or (clause.has("only", "except", "on") and not (kinds or parts))
    points = None if is_limited else draft.number(_USE, clause[at].means("count") or clause[at].text)
    if points is None:
        return
    for each in (clause, *covering):
        each.claim(_USE)
    words = " ".join(
        each.text for each in (clause.part(0, at), clause.part(clause.skip(at + 1, "-? points small?")))
    )
    if points and (parts or kinds or draft.keys.setdefault("natural_armor", points) != points):
        name = words.partition("(")[0].strip(" )") if not kinds else ""
        piece: dict[str, Any] = {
            "name": name[:60].capitalize() or _USE,
            "sp": points,
            "covers": parts or [*PARTS],
        }
        where = f"on the {' and '.join(parts)}" if parts else "all over"
        if kinds:
            piece["against"] = [kind for kind in kinds if kind != "impale"]
            where += f" against {' and '.join(kinds)}"
        draft.keys["armor"] = [*(each for each in draft.keys.get("armor", []) if each != piece), piece]
        draft.remarks.append(f"Armor is read as {points} SP {where}.")
    elif points:
        draft.remarks.append(f"Armor is read as {points} SP of natural armor, all over.")
    if words.strip():
        draft.notes.append(f"Armor: {clause.text}")


def _parts(words: Passage) -> list[str]:
    cut = words.until(0, lambda token: token.is_a("except"))
    named, bare = (" ".join(each.meanings("part")).split() for each in (words.part(0, cut), words.part(cut)))
    return [part for part in PARTS if part in (named or PARTS) and part not in bare] if named or bare else []
