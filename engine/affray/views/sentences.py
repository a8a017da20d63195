"""Written rules and table rows in plain words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from affray.declarations.facts import Changeable, Trigger
from affray.declarations.outcomes import Outcomes
from affray.declarations.packs import Rows, Written
from affray.declarations.tables import Row
from affray.model.fields import Text
from affray.plugin_system.adopting import read_rule
from affray.plugin_system.choosing import choose
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.written import WrittenRule
from affray.resolve.outcomes import worded

_NAMING = frozenset(Row.__struct_fields__)


def rule_in_words(rules: RuleSet, rule: WrittenRule) -> str:
    text, occasion = rule.text, rule.occasion
    clauses = "".join(
        f", {word} {' and '.join(each.said for each in some)}"
        for word, some in (("if", rule.provided), ("unless", rule.unless))
        if some
    )
    then = worded(rules, text.then)
    if isinstance(occasion, Changeable):
        said = f"{occasion.says} {' and '.join(_changes(text))}{clauses}"
    elif isinstance(occasion, Trigger):
        said = f"when {occasion.says}{clauses}, then {then}"
    else:
        cost = " and ".join(f"{each} {key.upper()}" for key, each in (text.cost or {}).items())
        said = f"anyone has this power{clauses}. It costs {cost or 'nothing'}, and is used to {then}"
    return " ".join([_full(said), *_remarks(rules, rule)])


def row_in_words(rules: RuleSet, row: Row) -> list[str]:
    """Its cells, and then a line for each part of any list in it."""
    if row.removed:
        return ["Removed."]
    parts = [each for field in fields(row) if _are_parts(held := getattr(row, field.name)) for each in held]
    return [_cells(rules, each) for each in (row, *parts)]


def _remarks(rules: RuleSet, rule: WrittenRule) -> Iterator[str]:
    scale = rule.text.edition
    asked = [each.asked for each in (*rule.provided, *rule.unless)]
    owners = [rules.vocabulary.owners.get(rule.occasion), *(each.rule for each in asked)]
    for name in dict.fromkeys(owners):
        if name and name not in rules.rules:
            yield f"It rests on the rule {name}, which is off."
    has_figures = rule.text.then or any(each.fact.takes == "edition" for each in asked)
    if has_figures and scale and scale != rules.edition:
        yield f"Any characteristic in it is on the scale of edition {scale}."


def _cells(rules: RuleSet, struct: Struct) -> str:
    said = []
    for field in fields(struct):
        value, label = getattr(struct, field.name), field.encode_name.replace("_", " ")
        is_left_out = not field.required and value in (field.default, [])
        if is_left_out or field.name in _NAMING or _are_parts(value):
            continue
        if field.type == Outcomes:
            said.append(f"{label} {worded(rules, value)}")
        elif field.type == Text:
            said.append(f"\u201c{value}\u201d")
        elif isinstance(value, bool):
            said.append(f"{label}: {'yes' if value else 'no'}")
        else:
            said.append(f"{label} {value}")
    return _full("; ".join(said) or "only a name")


def sentence_of(rules: RuleSet, typed: Any, tables: Rows) -> str:
    """For a rule that is still being written, with the rows that would come with it."""
    rules = RuleSet.of(rules.catalog, choose(rules.catalog, rules.chosen, tables=tables))
    return rule_in_words(rules, rules.compiled(read_rule(rules, typed)))


def _changes(text: Written) -> Iterator[str]:
    if text.add is not None:
        yield f"goes {'down' if text.add < 0 else 'up'} by {abs(text.add)}"
    if text.times is not None:
        yield f"is multiplied by {text.times}"
    if text.at_least is not None:
        yield f"is at least {text.at_least}"
    if text.at_most is not None:
        yield f"is at most {text.at_most}"


def _are_parts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Struct)


def _full(words: str) -> str:
    stop = "" if words.rstrip("\u201d").endswith((".", "!", "?")) else "."
    return words[:1].upper() + words[1:] + stop
