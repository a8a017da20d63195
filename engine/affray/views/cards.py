"""Keeps a combatant's card. The table's card, and each patch of it, is cut from the Keeper's."""

from collections.abc import Set

import msgspec
from msgspec import UNSET

from affray.model.state import NOTES, Combatant, Rules, without_keepers_part
from affray.views.panels import PanelFight, Panels
from affray.views.patch import update, without_nulls
from affray.views.shapes import Card, EffectView, View

# All that the table gets of a closed sheet, besides a name.
_OUTWARD = ("id", "health", "conditions", "marker")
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
            **self._drawn(self._panels.draw(fight, who)),
        }

    @property
    def table(self) -> View:
        card: View = {**self._cut(self.keeper), "name": self.table_name}
        if self._is_open:
            sheet = {key: value for key, value in card["sheet"].items() if key != NOTES}
            card["sheet"] = without_keepers_part(sheet)
        return card

    def advance(self, who: Combatant, changed: Set[str], fight: PanelFight) -> tuple[View, View]:
        """Catch up with the fields and slots that have `changed`, and give both patches."""
        card = self.keeper
        had = {"conditions": card["conditions"], "effects": card["effects"]}
        parts = _counters(who) if "counters" in changed else {}
        if "conditions" in changed or "effects" in changed:
            parts |= _conditions(who, self._rules)
        if self._panels.outdated(fight, changed):
            parts |= self._drawn(self._panels.draw(fight, who, changed))
        patch = update(card, parts) if parts else {}
        if "panels" in parts and "marker" not in parts and card.pop("marker", None):
            patch["marker"] = None
        if "slots" in changed and (slots := update(card["state"], _slots(who, changed))):
            patch["state"] = slots
        if self.table_name is None:
            return patch, {}
        # A key that changes nothing would still tell the table that something secret has changed.
        seen = self._cut(had) if "conditions" in parts else {}
        return patch, {key: part for key, part in self._cut(patch).items() if part != seen.get(key, {})}

    def _drawn(self, panels: dict[str, list[View]]) -> View:
        """A public rule's marker is also a key of the card, since the table gets it without the panels."""
        shown = (each for rule in panels if rule in self._public for each in panels[rule])
        marker = next((each for each in shown if each["kind"] == "marker"), None)
        return {"panels": panels, "marker": marker} if marker else {"panels": panels}

    def _cut(self, keepers: View) -> View:
        """The table's part of a card, or of a patch of one."""
        hides = self._rules.hides
        cut = keepers.copy() if self._is_open else {key: keepers[key] for key in _OUTWARD if key in keepers}
        if "conditions" in cut:
            cut["conditions"] = [name for name in cut["conditions"] if not hides(name)]
        if "effects" in cut:
            cut["effects"] = [
                each for each in cut["effects"] if each["rule"] in self._public and not hides(each["name"])
            ]
        for key, rules in self._shown.items():
            if key in cut:
                cut[key] = {rule: part for rule, part in cut[key].items() if rule in rules}
        return cut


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
