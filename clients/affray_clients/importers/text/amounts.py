"""Dice, chances and their halves among the tokens. Dice are taken whole or not at all."""

from msgspec import Struct

from affray_clients.importers.printed import are_halves
from affray_clients.importers.text.passages import Passage

_HALVES = ",? ( hard? :? number %? /|, extreme? :? number %? )"
_IN_WORDS = "(? regular )? ,|/? number %? (? hard )? ,|/? number %? (? extreme )?"
_MOST_TERMS = 12


class Amount(Struct):
    """As the dice parser has it. It is not `whole` if it goes on with something that cannot be read."""

    notation: str
    end: int
    whole: bool = True

    @property
    def has_dice(self) -> bool:
        return "d" in self.notation


def is_number(text: Passage, at: int) -> bool:
    """And no chance, and no part of a word such as 9mm or 12-gauge."""
    after = at + 1 + (text[at + 1].is_a("-") and not text[at + 1].gap)
    is_joined = not text[after].gap and text[after].is_a("capital", "lower")
    is_part = is_joined and not text[after].is_a("figure", "times", "per_round")
    return text[at].is_a("number") and len(text[at].text) <= 7 and not is_part and not text[at + 1].is_a("%")


def pool_after(text: Passage, at: int) -> int:
    """Where a word stands that makes the amount before it something other than hit points, or 0."""
    word = text.skip(at, "points|each? small?")
    is_pool = text[word].is_a("figure", "time", "poison") and not text[word].is_a("figure:hp", "figure:db")
    # A label with its own figure, or at the start of a line, begins something else.
    is_label = text.match(word + 1, ":|number") or text[word].starts_afresh
    return word if is_pool and not is_label and not text.match(word, "poison potency") else 0


def amount_at(text: Passage, at: int, in_a_row: bool = False) -> Amount | None:
    """`in_a_row` of figures, a sign that stands apart from what is before it may start the next."""
    amount = _term(text, at)
    for _ in range(_MOST_TERMS):
        if not amount:
            return None
        end, sign = amount.end, text[amount.end]
        if (factor := text.match(end, "times number")) and not sign.starts_line:
            amount = Amount(f"{amount.notation}x{text[factor - 1].text}", factor)
            continue
        if not sign.is_a("+", "plus", "-", "/"):
            return Amount(amount.notation, end, not text.match(end, "times figure|die"))
        after = text.skip(end + 1, "+|-?") if sign.is_a("+") else end + 1
        if sign.is_a("/") and text[after + 1].is_a("yards", "feet"):
            return amount
        term = _term(text, text.skip(after, "small*") if text.match(after, "small* figure:db") else after)
        if not term:
            stray = text[after]
            is_short_word = stray.is_a("word") and len(stray.text) <= 2
            is_like_a_term = is_short_word or stray.is_a("number", "decimal", "figure")
            is_cut = is_like_a_term and not sign.gap and not stray.gap
            return Amount(amount.notation, end, whole=not is_cut)
        starts_next = sign.is_a("-") or (term.has_dice and not text[after].gap)
        if (in_a_row and sign.gap and starts_next) or (not sign.is_a("/") and pool_after(text, term.end)):
            return amount
        operator = "/" if sign.is_a("/") else "-" if text.part(end, after).has("-") else "+"
        amount = Amount(amount.notation + operator + term.notation, term.end)
    return amount and Amount(amount.notation, amount.end, False)


def amount_or_word(text: Passage, at: int) -> Amount | None:
    """A small number may be written out."""
    return Amount(text[at].means("count"), at + 1) if text[at].is_a("count") else amount_at(text, at)


def _term(text: Passage, at: int) -> Amount | None:
    if end := text.match(at, "half small* figure:db") or text.match(at, "half_bonus"):
        return Amount("db/2", end)
    if (end := text.match(at, "number / number small* figure:db")) and text.part(at, at + 3).text == "1/2":
        return Amount("db/2", end)
    if text[at].is_a("figure:db") and not text[at + 1].is_a(":"):
        return Amount("db", at + 1)
    if text[at].is_a("die") or is_number(text, at):
        return Amount(text[at].text.lower().replace("w", "d"), at + 1)
    inner = text.match(at, "( die") and amount_at(text, at + 1)
    if inner and text[inner.end].is_a(")"):
        return Amount(f"({inner.notation})", inner.end + 1)
    return None


def halves_after(text: Passage, at: int, number: str) -> int:
    """Where the 7th edition's `(35/14)` ends that stands here after a 70, or 0."""
    for pattern in (_HALVES, "/|,? number %? /|,? number %?"):
        end = text.match(at, pattern)
        parts = [token.text for token in text.part(at, end) if token.is_a("number")]
        if end and are_halves(number, parts, exactly=pattern != _HALVES):
            return end
    return 0


def after_any_halves(text: Passage, at: int) -> int:
    """A chance's may be misprinted."""
    return text.match(at, _IN_WORDS) or text.skip(at, _HALVES)
