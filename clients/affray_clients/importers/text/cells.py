"""One figure as it is printed: `13`, `10-11`, `3D6x5`, `65 (32/13)`, `12(60)`, `+1D4`, or a dash."""

from msgspec import Struct

from affray_clients.importers.text.amounts import amount_at, halves_after, is_number
from affray_clients.importers.text.passages import Passage

SIGNED = ("db", "build")
_POINTS = ("hp", "mp", "san")
_SCALE = 5


class Cell(Struct):
    value: str
    start: int
    end: int
    is_roll: bool = False
    has_halves: bool = False
    # Of `HP 8/10`.
    most: str = ""


def cell_at(text: Passage, at: int, key: str) -> Cell | None:
    if key == "move" and (paces := _paces(text, at)):
        return paces
    is_signed = text[at].is_a("+") or (text[at].is_a("-") and not text[at + 1].gap and key in SIGNED)
    first = at + is_signed
    if text.match(first, "(? (? die"):
        amount = amount_at(text, first, in_a_row=True)
        if not (amount and amount.whole) or "/" in amount.notation:
            return None
        sign = "-" if text[at].is_a("-") else ""
        return Cell(sign + amount.notation, at, amount.end, is_roll=key != "db")
    if is_number(text, first):
        return _number(text, at, first, key)
    inner = text.match(at, "( number") and cell_at(text, at + 1, key)
    if inner and text[inner.end].is_a(")"):
        return Cell(inner.value, at, inner.end + 1)
    if text[at].is_a("none"):
        return Cell("none", at, at + 1)
    is_minus = text.match(at, "- number|die") and not text[at + 1].gap
    if text[at].is_a("-") and not is_minus:
        return Cell("-", at, text.until(at + 1, lambda token: token.gap or not token.is_a("-"), 2))
    return None


def _number(text: Passage, at: int, first: int, key: str) -> Cell | None:
    number, end = text[first].text, first + 1
    value = "-" + number if text[at].is_a("-") else number
    if text.match(end, "- number") and not (text[end].gap or text[end + 1].gap):
        return Cell(f"{value}-{text[end + 1].text}", at, end + 2)
    if not text[end].is_a("number") and (halves := halves_after(text, end, number)):
        return Cell(value, at, halves, has_halves=True)
    if second := text.match(end, "( number )") or text.match(end, "/ number"):
        # The same figure on the other edition's scale, or as its own maximum.
        low, high = sorted((int(number), int(text[end + 1].text[:9])))
        if high in (low, low * _SCALE):
            return Cell(value, at, second)
        if text[end].is_a("/") and key in _POINTS and int(number) == low:
            return Cell(value, at, second, most=text[end + 1].text)
    is_cut = text[end].is_a("/", "times") or (text[end].is_a("+") and not text[end].gap)
    return None if is_cut and text[end + 1].is_a("number", "die") else Cell(value, at, end)


def _paces(text: Passage, at: int) -> Cell | None:
    """`7/11 flying`: the first is the Move."""
    end = at + 1
    while more := text.match(end, "/ pace? :? number") or (not text[end].starts_afresh and _pace(text, end)):
        end = more
    return Cell(text[at].text, at, end) if text[at].is_a("number") and end > at + 1 else None


def _pace(text: Passage, at: int) -> int:
    """Swim may be a skill instead."""
    bracketed = text.match(at, "( number? small? pace number? )")
    return bracketed or (0 if text.match(at, "pace :? number") else text.match(at, "small? pace"))
