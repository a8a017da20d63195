"""Rules flags: a change of rules from outside a fight, which outlasts the fight's own changes."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from affray.builtin.house_rules import ChangeRules, dotted
from affray.builtin.opening import Open
from affray.declarations.commands import Overrides, Step
from affray.model.state import Rules
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.choosing import choose
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import convert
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

    def over(self, step: Step, catalog: Catalog, now: Rules) -> Step:
        """The step as it is or, if it chooses rules, the step that chooses them under these flags."""
        if not self or (verb := verb_of(step)) not in (Open.do, ChangeRules.do):
            return step
        fields = fields_of(step)
        reader = RuleSet.of(catalog, now).reader
        if verb == Open.do:
            keys = reader.tidy(fields, [Open])
            wanted = self._onto(convert(keys, Open).chosen(catalog), catalog)
            chosen = {"rules": wanted.names, "dormant": [*wanted.dormant], "options": wanted.options}
            return {"do": verb, **keys, **chosen}
        keys = reader.tidy(fields, [ChangeRules, Overrides])
        own = convert(keys, ChangeRules)
        wanted = self._onto(choose(catalog, now, own.adding, own.without, dotted(own.set)), catalog)
        without = [name for name in (*now.names, *now.dormant) if name not in {*wanted.on, *wanted.dormant}]
        return {"do": verb, **keys, "with": wanted.names, "without": without, "set": wanted.options}

    def _onto(self, rules: Rules, catalog: Catalog) -> Rules:
        return choose(catalog, rules, self.adding, self.removing, self.options)


NO_FLAGS = RulesFlags()
