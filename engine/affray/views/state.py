"""The state as clients get it. There are two views, the Keeper's and the table's, with no nulls."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import msgspec

from affray.declarations.panels import Badges, Widget
from affray.dice.sources import ZEROS
from affray.errors import PLUGIN_ERRORS, RuleFailure
from affray.model.changes import Change, CombatantChange, RulesSet
from affray.model.state import NOTES, Combatant, Pending, State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import Overdue
from affray.resolve import hooks
from affray.resolve.fight import Fight
from affray.resolve.questions import may_answer, may_cancel
from affray.resolve.steps import blaming_rules
from affray.views.patch import without_nulls

View = dict[str, Any]

# Sums are spelt out for real dice up to this many, so that clients do no arithmetic.
_READINGS = 200
_WIDGETS = msgspec.json.Decoder(list[Widget])


class Views:
    """Both views of one fight, rebuilt only for those whom an entry touched."""

    def __init__(self, state: State, catalog: Catalog) -> None:
        self._catalog = catalog
        self._cards: dict[str, tuple[View, View | None]] = {}
        self._refresh(state, state.combatants)

    def of(self, keeper: bool) -> View:
        return self.keeper if keeper else self.table

    def advance(self, state: State, changes: Iterable[Change]) -> None:
        """Catch up with `state`, which these changes led to. Earlier views are left as they were."""
        touched: set[str] = set()
        for change in changes:
            if isinstance(change, CombatantChange):
                touched.add(change.who)
            elif isinstance(change, RulesSet):
                touched.update(state.combatants)
        self._refresh(state, touched)

    def _refresh(self, state: State, touched: Iterable[str]) -> None:
        fight = Fight(state, self._catalog, telling=False)
        for key in touched:
            if who := state.combatants.get(key):
                self._cards[key] = _cards(fight, who)
            else:
                self._cards.pop(key, None)
        finished = set(state.turns.finished)
        cards = [self._cards[key] for key in (*state.turns.finished, *state.turns.waiting)]
        self.keeper = _frame(state, [card for card, _ in cards], finished, keeper=True)
        self.table = _frame(state, [card for _, card in cards if card], finished, keeper=False)
        if fight.rules.faults:
            self.keeper["faults"] = fight.rules.faults


def _frame(state: State, cards: list[View], finished: set[str], keeper: bool) -> View:
    rules = state.rules.names if keeper else state.rules.listed
    view: View = {
        "title": state.title,
        "ended": state.ended,
        "round": state.turns.round,
        "rules": rules,
        "options": {rule: each for rule, each in state.rules.options.items() if keeper or rule in rules},
        "order": [card["name"] for card in cards],
        "acted": [card["name"] for card in cards if card["id"] in finished],
        "combatants": {card["name"]: card for card in cards},
    }
    if current := [card["name"] for card in cards if card["id"] == state.turns.current]:
        view["turn"] = current[0]
    if state.pending:
        view["question"] = _question(state, state.pending, keeper)
    return view


def _question(state: State, pending: Pending, keeper: bool) -> View:
    """The table learns only that it waits, unless the question is for an investigator."""
    if not keeper and not may_answer(state, pending):
        return {"id": pending.id}
    question = pending.question
    view: View = {
        "id": pending.id,
        "text": question.text,
        "choices": msgspec.to_builtins(list(question.choices)),
    }
    if who := state.combatants.get(question.who):
        view |= {"who": who.name, "seat": who.id}
    if may_cancel(state, pending):
        view["own"] = True
    if dice := question.dice:
        faces = dice.faces
        readings = {str(shown): dice.reading(shown) for shown in faces} if len(faces) <= _READINGS else {}
        readings |= {zero: dice.reading(faces[-1]) for zero in ZEROS.get(dice.kind, ())}
        view["dice"] = {"kind": dice.kind, "low": faces[0], "high": faces[-1], "readings": readings}
    return view


def _cards(fight: Fight, who: Combatant) -> tuple[View, View | None]:
    rules, sheet = fight.state.rules, who.sheet
    outward: View = {
        "id": who.id,
        "name": str(who),
        "health": who.health,
        "conditions": sorted(fight.conditions(who)),
    }
    effects = [
        {"name": effect.name, "rule": effect.rule, "rounds": effect.rounds}
        for effect in who.effects
        if rules.awake(effect.rule)
    ]
    slots = without_nulls(who.slots) if b"null" in msgspec.json.encode(who.slots) else who.slots
    panels = _panels(fight, fight.state.combatants[who.id])
    keeper = {
        **who.counters,
        **outward,
        "name": who.name,
        "side": sheet.side,
        "hidden": sheet.hidden,
        "sheet": sheet.plain(),
        "effects": effects,
        "state": slots,
        "panels": panels,
    }
    if not who.is_open:
        return keeper, None if sheet.hidden else outward
    public = {name for name, rule in rules.on.items() if rule.public}
    return keeper, {
        **keeper,
        "sheet": {key: value for key, value in sheet.plain().items() if key != NOTES},
        "effects": [effect for effect in effects if effect["rule"] in public],
        "state": {rule: slot for rule, slot in slots.items() if rule in public},
        "panels": {rule: widgets for rule, widgets in panels.items() if rule in public},
    }


def _panels(fight: Fight, who: Combatant) -> dict[str, list[Any]]:
    """A panel that fails says so in its place: it must not keep the fight off the screen."""
    panels: dict[str, list[Any]] = {}
    rules = fight.rules
    # A standard panel may call a stranger's hook.
    trusted = rules.catalog.strangers.isdisjoint(rules.rules)
    for rule, call in rules.calls[hooks.panel][Combatant]:
        try:
            if rule in rules.stuck_panels:
                raise RuleFailure(rule)
            with nullcontext() if trusted else blaming_rules(rules.catalog):
                widgets = list(call(fight, who) or ())
            if widgets:
                panels.setdefault(rule, []).extend(_checked_widgets(msgspec.json.encode(widgets)))
        except PLUGIN_ERRORS as error:
            if isinstance(error.__cause__, Overdue):
                rules.stuck_panels.add(rule)
            panels[rule] = [msgspec.to_builtins(Badges(rule, ["this panel failed"]))]
    return panels


@lru_cache(maxsize=4096)
def _checked_widgets(encoded: bytes) -> list[Any]:
    """Cached because most entries leave most panels as they were, and a patch skips what is identical."""
    _WIDGETS.decode(encoded)
    widgets: list[Any] = msgspec.json.decode(encoded)
    return widgets
