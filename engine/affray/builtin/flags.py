"""Rules flags: a change of rules from outside a fight, which outlasts the fight's own changes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from affray.builtin.house_rules import ChangeRules
from affray.builtin.opening import Open, choosing_just
from affray.builtin.roster import Join, left_unsaid
from affray.declarations.commands import Overrides, Step
from affray.declarations.packs import Pack
from affray.dice.sources import seeded_dice
from affray.errors import Invalid
from affray.model.state import Rules, State
from affray.names import loose
from affray.plugin_system.adopting import read_pack
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.packing import packed
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import convert
from affray.resolve.fight import Fight
from affray.resolve.parsing import fields_of, verb_of


class RulesFlags(Struct, frozen=True):
    adding: Sequence[str] = ()
    removing: Sequence[str] = ()
    options: Mapping[str, Any] = {}
    packs: Sequence[Pack] = ()
    # In `loose` form, the names of written rules and packs that the fight has only at times.
    passing: frozenset[str] = frozenset()
    # Those of them that are `adding`, each as a pack, for while the fight lacks it.
    early: Sequence[Pack] = ()
    # The rules to start from at every moment, in place of the fight's own.
    fixed: Rules | None = None

    def __bool__(self) -> bool:
        return bool(self.adding or self.removing or self.options or self.packs or self.fixed)

    def step(self) -> Step:
        """The command that makes this change to a fight as it stands."""
        step = {"do": "rules", "with": [*self.adding], "without": [*self.removing], "set": {**self.options}}
        return step | _adopting(self.packs)

    def knowing(self, catalog: Catalog, stages: Iterable[Rules]) -> "RulesFlags":
        """For a fight that goes through these rules. A rule that it writes late is on from the start."""
        latest = {loose(name): (rules, name) for rules in stages for name in (*rules.written, *rules.packs)}
        wanted = [latest[loose(name)] for name in self.adding if loose(name) in latest]
        packs = [
            packed(RuleSet.of(catalog, rules), Pack(rule=[text]))
            for rules, name in wanted
            for each, text in rules.written.items()
            if name in (each, text.get("pack"))
        ]
        return replace(self, early=packs, passing=self.passing | {*latest})

    def over(self, step: Step, catalog: Catalog, now: Rules, own: Rules | None = None) -> Step:
        """The step as it is under these flags, if it chooses rules or brings sheets.

        Its sheets go on meaning what they do under the fight's `own` rules, as the step leaves those.
        """
        if not self or (verb := verb_of(step)) not in (Open.do, ChangeRules.do, Join.do):
            return step
        fields = fields_of(step)
        reader = RuleSet.of(catalog, now).reader
        if verb == Join.do:
            key = next((key for key in fields if loose(key) == "sheet"), None)
            sheet = _as_meant(fields[key] if key else fields, catalog, own or now, now)
            return {"do": verb, **({**fields, key: sheet} if key else sheet)}
        if verb == Open.do:
            keys = reader.tidy(fields, [Open])
            opening = convert(keys, Open)
            wanted = self.onto(opening.chosen(catalog), catalog)
            keys["combatants"] = [
                _as_meant(each, catalog, own or wanted, wanted) for each in opening.combatants
            ]
            return choosing_just(wanted, {"do": verb, **keys})
        keys = reader.tidy(fields, [ChangeRules, Overrides])
        unflagged = convert(keys, ChangeRules).chosen(catalog, now)
        wanted = self.onto(unflagged, catalog)
        without = [
            name for name in dict.fromkeys((*now.wanted, *unflagged.wanted)) if name not in wanted.wanted
        ]
        without += [name for name in wanted.written if name not in (*wanted.wanted, *without)]
        switches = {"with": wanted.names, "without": without, "set": wanted.options}
        # The step's own `with` is replaced, so a pack that it adopts by name has to be given whole.
        named = {*map(loose, keys.get("with", ()))} - {*map(loose, (*now.packs, *now.written))}
        shipped = [read_pack(catalog, pack) for name, pack in catalog.packs.items() if loose(name) in named]
        packs = [*keys.get("packs", ()), *shipped, *self._packs_for(unflagged)]
        return {"do": verb, **keys, **switches, **_adopting(packs)}

    def onto(self, rules: Rules, catalog: Catalog) -> Rules:
        rules = self.fixed or rules
        packs = self._packs_for(rules)
        had = (*rules.written, *rules.packs, *(name for pack in packs for name in pack.names))
        absent = self.passing - {*map(loose, had)}
        adding, removing = (
            [name for name in each if loose(name) not in absent] for each in (self.adding, self.removing)
        )
        return ChangeRules(adding, removing, {**self.options}, packs=packs).chosen(catalog, rules)

    def _packs_for(self, rules: Rules) -> list[Pack]:
        return [*(pack for pack in self.early if pack.names[0] not in rules.written), *self.packs]


def _adopting(packs: Sequence[Any]) -> Step:
    return {"packs": to_builtins([*packs])} if packs else {}


NO_FLAGS = RulesFlags()


def rules_after(step: Step, catalog: Catalog, now: Rules) -> Rules:
    """The rules that a step leaves, with no flags. One that makes no sense without them changes none."""
    reader = RuleSet.of(catalog, now).reader
    with suppress(Invalid):
        if verb_of(step) == Open.do:
            return reader.read(fields_of(step), Open).chosen(catalog)
        if verb_of(step) == ChangeRules.do:
            keys = reader.tidy(fields_of(step), [ChangeRules, Overrides])
            return convert(keys, ChangeRules).chosen(catalog, now)
    return now


def _as_meant(sheet: Any, catalog: Catalog, own: Rules, flagged: Rules) -> Any:
    if not isinstance(sheet, dict) or own.on.keys() == flagged.on.keys():
        return sheet
    fights = (Fight(State(rules=each), catalog, seeded_dice(""), telling=False) for each in (own, flagged))
    meant, otherwise = (left_unsaid(fight, sheet) for fight in fights)
    return sheet | {key: value for key, value in meant.items() if otherwise.get(key) != value}
