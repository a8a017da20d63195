"""Sentences about what hardly hurts a creature, and about how it heals."""

from collections.abc import Iterator
from itertools import pairwise

from affray_clients.importers.draft import Draft
from affray_clients.importers.text.amounts import amount_or_word, pool_after
from affray_clients.importers.text.passages import Passage
from affray_clients.importers.text.tokens import Gap, Token

PHYSICAL = ["firearms", "missiles", "melee"]
_NEAR = 14
_LINKS = ("any", "small", "and", "or", "but", "except", "only", "against", "with", "none")


def sentences_in(text: Passage) -> list[Passage]:
    """Those that hold always."""
    sentences = text.split(lambda at: text[at - 1].is_a("stop", ";") or text[at].gap == Gap.PARAGRAPH)
    return [each for each in sentences if not any(each[at].is_a("condition") for at in each.outside_asides())]


def read_powers(text: Passage, draft: Draft, resistances: bool = True) -> None:
    for sentence in sentences_in(text):
        _read_regeneration(sentence, draft)
        for clause in (clause for part in sentence.free() for clause in _clauses(part)):
            if resistances and (resists := _resisted(clause, sentence)):
                clause.claim("resists")
                draft.keys["resists"] = resists | draft.keys.get("resists", {})
                said = ", ".join(f"{kind} {degree}" for kind, degree in resists.items())
                draft.remarks.append(f"\u201c{clause.text}\u201d is read as resists: {said}.")
                draft.notes.append(clause.text)


def _read_regeneration(text: Passage, draft: Draft) -> None:
    """The word, an amount and `a round`, near each other in any order."""
    verb = text.until(0, lambda token: token.is_a("regenerates"))
    end = text.until(verb, lambda token: token.is_a("per_round"), _NEAR)
    figures = [at for at in range(max(0, verb - 3), end) if text[at].is_a("number", "die", "count")]
    at = next((each for each in figures if each > verb), figures[0] if figures else None)
    if at is None or not text[end].is_a("per_round") or text.part(verb - 2, end).has("except", "condition"):
        return
    amount = amount_or_word(text, at)
    if amount and amount.whole and not pool_after(text, amount.end):
        text.part(min(at, verb), end + 1).claim("each round")
        draft.keys["each_round"] = [{"heal": amount.notation}]


def _clauses(sentence: Passage) -> Iterator[Passage]:
    """Each has one degree at most, with the sources on its side of the comma."""
    for part in sentence.split(lambda at: sentence[at].is_a("but")):
        degrees = [at for at in range(len(part)) if part[at].is_a("degree")]
        sources_lead = bool(degrees) and part.part(0, degrees[0]).has("source")
        cuts = set()
        for one, other in pairwise(degrees):
            if joints := [at for at in range(one, other) if part[at].is_a(",", "and")]:
                cuts.add(joints[0] if sources_lead else joints[-1])
        yield from map(_without_figures, part.split(cuts.__contains__))


def _without_figures(clause: Passage) -> Passage:
    """Those before and after it, as in `3-point hide and bullets do half`, are for other readers."""
    telling = [at for at, token in enumerate(clause) if token.is_a("degree", "source")] or [0]
    figures = [at for at, token in enumerate(clause) if token.is_a("number", "die")]
    joints = [at for at, token in enumerate(clause) if token.is_a(",", "and", "plus", "+", "(", ")")]
    before, after = [at for at in figures if at < telling[0]], [at for at in figures if at > telling[-1]]
    start = max([at + 1 for at in joints if at < telling[0]], default=telling[0]) if before else 0
    end = min([at for at in joints if at > telling[-1]] + after) if after else len(clause)
    return clause.part(max([start, *(at + 1 for at in before)]), end)


def _resisted(clause: Passage, sentence: Passage) -> dict[str, str]:
    degrees, at = {*clause.meanings("degree")}, clause.until(0, lambda token: token.is_a("degree"))
    is_qualified = clause.part(at - 2, at).has("except") or clause.has("condition")
    if len(degrees) != 1 or "full" in degrees or is_qualified:
        return {}
    degree = degrees.pop()
    if degree == "half" and not sentence.has("damage") and not clause.match(at + 1, "small|against source"):
        return {}
    cut = clause.until(0, lambda token: token.is_a("except"))
    exception = clause.part(cut, clause.until(cut, lambda token: token.is_a("degree")))
    named, spared = sources_in(clause.part(0, cut)), sources_in(exception, of_any_sort=True)
    if degree == "harmed":
        # `Harmed only by fire` is immune to the rest.
        if not (clause.has("only") and clause.has("source", "enchanted")):
            return {}
        degree, named, spared = "immune", PHYSICAL, sources_in(clause, of_any_sort=True)
    return {kind: "immune" if kind == "impale" else degree for kind in named if kind not in spared}


def sources_in(words: Passage, of_any_sort: bool = False) -> list[str]:
    """None if one is of a sort that no rule tells apart, as blunt weapons and silver bullets are.

    `of_any_sort`, such a one is only passed over.
    """
    kinds = []
    for at, token in enumerate(words):
        before, after = words[at - 1], words[at + 1]
        is_narrowed = before.is_a("capital", "lower") and not before.meanings and not before.is_a(*_LINKS)
        is_enchanted = before.is_a("enchanted") or after.is_a("enchanted")
        if token.is_a("source") and (is_narrowed or is_enchanted):
            if not of_any_sort:
                return []
        elif token.means("source").split() != PHYSICAL or not any(map(_is_one_kind, (before, after))):
            # `Mundane firearms` are only firearms.
            kinds += token.means("source").split()
    return kinds


def _is_one_kind(token: Token) -> bool:
    return token.means("source").split() not in ([], PHYSICAL)
