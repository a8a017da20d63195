"""Keeps a combatant's card. The table's card, and each patch of it, is cut from the Keeper's."""

from collections.abc import Set

import msgspec
from msgspec import UNSET

from affray.model.state import NOTES, Combatant, Rules
from affray.views.panels import PanelFight, Panels
from affray.views.patch import update, without_nulls
from affray.views.shapes import Card, EffectView, View

# All that the table gets of a closed sheet, besides a name.
_OUTWARD = ("id", "health", "conditions")
# A counter of such a name would take the place of the card's own key.
_NO_COUNTERS = frozenset(Card.__struct_fields__) - {"hp", "max_hp"}
_encode = msgspec.json.Encoder().encode


class LiveCard:
    """It holds for one sheet under one set of rules. Someone who is hidden has no `table_name`."""

    def __init__(self, who: Combatant, fight: PanelFight) -> None:
        sheet, self._rules = who.sheet, fight.state.rules
        self.name, self.table_name = who.name, None if sheet.hidden else str(who)
        self._is_open, self._panels = who.is_open, Panels(fight)
        self._public = {name for name, rule in self._rules.on.items() if rule.public}
        # An implicit rule is part of the game, whose panels are public, though what it keeps is not.
        drawn = {name for name, rule in self._rules.on.items() if rule.public or rule.implicit}
        self._shown = {"state": self._public, "panels": drawn}
        self.keeper: View = {
            "id": who.id,
            "name": who.name,
            **_counters(who),
            **_conditions(who, self._rules),
            "side": sheet.side,
            "hidden": sheet.hidden,
            "sheet": sheet.plain(),
            "state": _slots(who, who.slots.keys()),
            "panels": self._panels.draw(fight, who),
        }

    @property
    def table(self) -> View:
        card: View = {**self._cut(self.keeper), "name": self.table_name}
        if self._is_open:
            card["sheet"] = {key: value for key, value in card["sheet"].items() if key != NOTES}
        return card

    def advance(self, who: Combatant, changed: Set[str], fight: PanelFight) -> tuple[View, View]:
        """Catch up with the fields and slots that have `changed`, and give both patches."""
        card, effects = self.keeper, self.keeper["effects"]
        parts = _counters(who) if "counters" in changed else {}
        if "conditions" in changed or "effects" in changed:
            parts |= _conditions(who, self._rules)
        if self._panels.outdated(fight, changed):
            parts["panels"] = self._panels.draw(fight, who, changed)
        patch = update(card, parts) if parts else {}
        if "slots" in changed and (slots := update(card["state"], _slots(who, changed))):
            patch["state"] = slots
        if self.table_name is None:
            return patch, {}
        # A key that changes nothing would still tell the table that something secret has changed.
        shown = {key: part for key, part in self._cut(patch).items() if part != {}}
        if "effects" in shown and shown["effects"] == self._public_effects(effects):
            del shown["effects"]
        return patch, shown

    def _cut(self, keepers: View) -> View:
        """The table's part of a card, or of a patch of one."""
        if not self._is_open:
            return {key: keepers[key] for key in _OUTWARD if key in keepers}
        cut = keepers.copy()
        if "effects" in cut:
            cut["effects"] = self._public_effects(cut["effects"])
        for key, rules in self._shown.items():
            if key in cut:
                cut[key] = {rule: part for rule, part in cut[key].items() if rule in rules}
        return cut

    def _public_effects(self, effects: list[View]) -> list[View]:
        return [effect for effect in effects if effect["rule"] in self._public]


def _counters(who: Combatant) -> View:
    parts: View = {name: value for name, value in who.counters.items() if name not in _NO_COUNTERS}
    parts["health"] = who.health
    return parts


def _conditions(who: Combatant, rules: Rules) -> View:
    effects = [
        EffectView(effect.name, effect.rule, UNSET if effect.rounds is None else effect.rounds)
        for effect in who.effects
        if rules.awake(effect.rule)
    ]
    return {"conditions": sorted(who.conditions_under(rules)), "effects": msgspec.to_builtins(effects)}


def _slots(who: Combatant, rules: Set[str]) -> View:
    slots = {rule: slot for rule, slot in who.slots.items() if rule in rules}
    return without_nulls(slots) if b"null" in _encode(slots) else slots
