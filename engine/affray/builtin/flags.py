"""Rules flags: a change of rules from outside a fight, which outlasts the fight's own changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from affray.builtin.house_rules import ChangeRules
from affray.builtin.opening import Open, keys_choosing
from affray.builtin.roster import Join, left_unsaid
from affray.declarations.commands import Overrides, Step
from affray.dice.sources import seeded_dice
from affray.errors import Invalid
from affray.model.state import Rules, State
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import convert
from affray.resolve.fight import Fight
from affray.resolve.parsing import fields_of, verb_of


class RulesFlags(Struct, frozen=True):
    adding: Sequence[str] = ()
    removing: Sequence[str] = ()
    options: Mapping[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self.adding or self.removing or self.options)

    def step(self) -> Step:
        """The command that makes this change to a fight as it stands."""
        return {"do": "rules", "with": [*self.adding], "without": [*self.removing], "set": {**self.options}}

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
            wanted = self._onto(opening.chosen(catalog), catalog)
            keys.pop("game", None)
            keys["combatants"] = [
                _as_meant(each, catalog, own or wanted, wanted) for each in opening.combatants
            ]
            return {"do": verb, **keys, **keys_choosing(wanted)}
        keys = reader.tidy(fields, [ChangeRules, Overrides])
        wanted = self._onto(convert(keys, ChangeRules).chosen(catalog, now), catalog)
        without = [name for name in (*now.names, *now.dormant) if name not in {*wanted.on, *wanted.dormant}]
        return {"do": verb, **keys, "with": wanted.names, "without": without, "set": wanted.options}

    def _onto(self, rules: Rules, catalog: Catalog) -> Rules:
        return choose(catalog, rules, self.adding, self.removing, self.options)


NO_FLAGS = RulesFlags()


def rules_after(step: Step, catalog: Catalog, now: Rules) -> Rules:
    """The rules that a step leaves, with no flags. One that makes no sense without them changes none."""
    reader = RuleSet.of(catalog, now).reader
    with suppress(Invalid):
        if verb_of(step) == Open.do:
            return reader.read(fields_of(step), Open).chosen(catalog)
        if verb_of(step) == ChangeRules.do:
            return convert(reader.tidy(fields_of(step), [ChangeRules, Overrides]), ChangeRules).chosen(
                catalog, now
            )
    return now


def _as_meant(sheet: Any, catalog: Catalog, own: Rules, flagged: Rules) -> Any:
    if not isinstance(sheet, dict) or own.on.keys() == flagged.on.keys():
        return sheet
    fights = (Fight(State(rules=each), catalog, seeded_dice(""), telling=False) for each in (own, flagged))
    meant, otherwise = (left_unsaid(fight, sheet) for fight in fights)
    return sheet | {key: value for key, value in meant.items() if otherwise.get(key) != value}
