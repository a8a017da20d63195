"""A pack as people read it: what adopting it would do, and the players' handout."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from affray.builtin.house_rules import ChangeRules, setting_in_words
from affray.declarations.packs import Pack
from affray.model.state import Combatant, Rules, without_keepers_part
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import dotted
from affray.plugin_system.rows import Placed, own_rows, rows_of_pack, secret_rows, tells_a_secret
from affray.plugin_system.ruleset import RuleSet
from affray.views.markdown import as_text
from affray.views.sentences import row_in_words, rule_in_words


class Provision(Struct, frozen=True):
    """One thing that a pack does."""

    name: str
    text: str
    details: list[str] = []


class PackPreview(Struct, frozen=True):
    """`pack` is for the `packs` of a `rules` command, and `sheets` for the roster."""

    name: str
    about: str
    provisions: list[Provision]
    pack: dict[str, Any]
    sheets: list[dict[str, Any]]


def preview_pack(catalog: Catalog, now: Rules, pack: Pack) -> PackPreview:
    """It raises whatever would keep a fight under these rules from adopting the pack."""
    before, after = RuleSet.of(catalog, now), _under(catalog, now, pack)
    scale = {"edition": pack.edition} if pack.edition else {}
    sheets = [scale | after.reader.checked(each, after.keys_at("sheet")) for each in pack.combatant]
    provisions = [*_switches(before, after, pack), *_rules(before, after, pack)]
    own = own_rows(before)
    for key, placed in rows_of_pack(after, pack).items():
        provision = _row(after, placed)
        if key in own and _row(after, own[key]) != provision:
            provision = replace(provision, text=f"{provision.text} It replaces the row that you have.")
        provisions.append(provision)
    if sheets:
        provisions.append(Provision("For the roster", f"{', '.join(str(each['name']) for each in sheets)}."))
    return PackPreview(pack.name or "", pack.about, provisions, msgspec.to_builtins(pack), sheets)


def handout(catalog: Catalog, now: Rules, pack: Pack, everyone: Collection[Combatant] = ()) -> str:
    """In Markdown, for the players: no rule that is off, and nothing that is secret or would tell of it."""
    rules = _under(catalog, now, pack)
    texts, listed = rules.chosen.written, rules.chosen.listed
    told = [name for name in texts if name in listed and not tells_a_secret(rules, texts[name])]
    closed = [
        *(texts[name] for name in texts if name not in told),
        *pack.combatant,
        *(who.sheet.keys for who in everyone),
    ]
    shown = [
        *map(texts.get, told),
        *(without_keepers_part(who.sheet.keys) for who in everyone if who.is_open),
    ]
    withheld = secret_rows(rules, closed, shown)
    provisions = [Provision(name, _said(rules, name)) for name in _written_by(rules, pack) if name in told]
    provisions += [
        _row(rules, each)
        for key, each in rows_of_pack(rules, pack).items()
        if key not in withheld and not tells_a_secret(rules, each[1].name)
    ]
    provisions += _declared(rules, pack, keeper=False)
    lines = [
        f"# {as_text(pack.name or 'House rules')}",
        "",
        *([as_text(pack.about), ""] if pack.about else []),
    ]
    for provision in provisions:
        lines += [f"- **{as_text(provision.name)}.** {as_text(provision.text)}"]
        lines += [f"  - {as_text(each)}" for each in provision.details]
    return "\n".join(lines).rstrip() + "\n"


def _under(catalog: Catalog, now: Rules, pack: Pack) -> RuleSet:
    return RuleSet.of(catalog, ChangeRules(packs=[pack]).chosen(catalog, now))


def _declared(rules: RuleSet, pack: Pack, keeper: bool = True) -> Iterator[Provision]:
    catalog, listed = rules.catalog, rules.chosen.listed
    for rule in (catalog[name] for name in pack.adding):
        if keeper or rule.name in listed:
            yield Provision(f"Switches on {rule.name}", rule.summary)
    for rule in (catalog[name] for name in pack.without):
        if keeper or rule.standard:
            yield Provision(f"Switches off {rule.name}", rule.summary)
    for path, value in dotted(pack.options).items():
        name, _, option = path.partition(".")
        if keeper or catalog[name].name in listed:
            yield Provision(
                f"An option of {catalog[name].name}", f"Sets {option} to {setting_in_words(value)}."
            )


def _switches(before: RuleSet, after: RuleSet, pack: Pack) -> Iterator[Provision]:
    """Those that the pack lists, and those that follow from needs and rivals."""
    catalog = after.catalog
    said = {catalog[name].name for name in (*pack.adding, *pack.without)}
    gained, lost = (
        [name for name in one.rules if name not in {*other.rules, *said} and not catalog.is_implicit(name)]
        for one, other in ((after, before), (before, after))
    )
    return _declared(after, replace(pack, adding=[*pack.adding, *gained], without=[*pack.without, *lost]))


def _rules(before: RuleSet, after: RuleSet, pack: Pack) -> Iterator[Provision]:
    had, has = before.chosen.written, after.chosen.written
    earlier = {loose(name): text for name, text in had.items()}
    for name in _written_by(after, pack):
        text = _said(after, name)
        if has[name].get("secret"):
            text += " It is secret."
        if name not in after.chosen.wanted:
            text += " It starts switched off."
        if earlier.get(loose(name), has[name]) != has[name]:
            text += " It replaces the rule of this name that you have."
        yield Provision(name, text)
    kept = set(map(loose, has))
    for name in (name for name in had if loose(name) not in kept):
        yield Provision(name, "It is dropped, since this version of the pack does not have it.")


def _written_by(rules: RuleSet, pack: Pack) -> list[str]:
    names = {loose(name): name for name in rules.chosen.written}
    return [names[loose(name)] for name in pack.names]


def _said(rules: RuleSet, name: str) -> str:
    rule = rules.written[name]
    return f"{rule_in_words(rules, rule)} {rule.text.about}".strip()


def _row(rules: RuleSet, placed: Placed) -> Provision:
    name, row = placed
    if rules.edition and getattr(row, "edition", None) == rules.edition:
        row = replace(row, edition=None)
    text, *details = row_in_words(rules, row)
    return Provision(f"The {rules.tables[name].noun} {row.name}", text, details)
