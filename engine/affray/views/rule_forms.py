"""What the Keeper's rule editor is built from, and the written rules and packs as they stand."""

from contextlib import suppress
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from affray.declarations.facts import Changeable, Occasion
from affray.errors import Invalid
from affray.model.state import Rules
from affray.plugin_system.adopting import read_pack
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.packing import as_it_stands, pack_names
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.vocabulary import BEARER, Askable
from affray.views.packs import PackPreview, preview_pack
from affray.views.sentences import rule_in_words


class FactForm(Struct, omit_defaults=True):
    """`says` has the words before the value or, for a truth, those for true and for false.

    In those, {name} is the name that a fact `takes_name` at the end of its key.
    """

    key: str
    kind: Literal["word", "number", "truth"]
    says: list[str]
    # Whose fact it is, if a combatant's.
    whose: str = ""
    choices: list[str] = []
    suggesting: list[str] = []
    takes_name: bool = False


class OccasionForm(Struct):
    """`key` is the one that names it in a rule: `change`, `on` or `power`."""

    key: str
    name: str
    says: str
    note: str
    facts: list[FactForm]


class WrittenForm(Struct):
    """`rule` is as a `rules` command takes it."""

    rule: dict[str, Any]
    sentence: str


class PackForm(Struct):
    name: str
    about: str


class Writing(Struct):
    """`shipped` has the packs that come with the installed rules. `edition` is the game's.

    `cost` has the schemas of the keys that say what a power costs.
    """

    occasions: list[OccasionForm] = []
    rules: list[WrittenForm] = []
    packs: list[PackForm] = []
    shipped: list[PackPreview] = []
    edition: str | int | None = None
    cost: list[dict[str, Any]] = []


def writing(rules: RuleSet, cost: list[dict[str, Any]]) -> Writing:
    chosen, vocabulary = rules.chosen, rules.vocabulary
    occasions = [*vocabulary.numbers.values(), *vocabulary.triggers.values(), BEARER]
    said = {name: rule_in_words(rules, rule) for name, rule in rules.written.items()}
    said |= {name: f"It cannot be played here: {why}." for name, why in rules.unread.items()}
    return Writing(
        [_occasion(rules, each) for each in occasions],
        [WrittenForm(as_it_stands(chosen, name), said[name]) for name in chosen.written],
        [PackForm(name, chosen.packs.get(name, {}).get("about", "")) for name in pack_names(chosen)],
        shipped(rules.catalog),
        rules.edition,
        cost,
    )


@cache
def shipped(catalog: Catalog) -> list[PackPreview]:
    found = []
    for data in catalog.packs.values():
        with suppress(Invalid):
            found.append(
                preview_pack(catalog, choose(catalog, Rules(), catalog.standard), read_pack(catalog, data))
            )
    return found


def _occasion(rules: RuleSet, occasion: Occasion) -> OccasionForm:
    key = "power" if occasion is BEARER else "change" if isinstance(occasion, Changeable) else "on"
    facts = [_fact(rules, each) for each in rules.vocabulary.facts(occasion).values()]
    return OccasionForm(key, occasion.name, occasion.says, occasion.note, facts)


def _fact(rules: RuleSet, asked: Askable) -> FactForm:
    fact = asked.fact
    says = [
        each.format(it=asked.it, name="{name}")
        for each in ([fact.says] if isinstance(fact.says, str) else fact.says)
    ]
    choices = dict.fromkeys(row.name for source in fact.choices for row in rules.rows(source))
    return FactForm(
        asked.key, fact.kind, says, asked.it, [*choices], [*fact.suggesting], fact.takes == "name"
    )
