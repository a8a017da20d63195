"""The state as clients get it. There are two views, the Keeper's and the table's, with no nulls."""

from collections.abc import Collection, Iterable

import msgspec
from msgspec import UNSET

from affray.dice.sources import ZEROS
from affray.model.changes import (
    Change,
    CombatantSet,
    ConditionsSet,
    CounterSet,
    EffectsSet,
    RulesSet,
    SheetSet,
    SlotSet,
)
from affray.model.state import Pending, State
from affray.plugin_system.catalog import Catalog
from affray.resolve.questions import may_answer, may_cancel
from affray.views.cards import LiveCard
from affray.views.panels import PanelFight
from affray.views.patch import patch_between
from affray.views.shapes import DiceView, QuestionView, StateView, View

# Sums are spelt out for real dice up to this many, so that clients do no arithmetic.
_READINGS = 200


class Views:
    """Both views of one fight, each a `StateView` as plain data. One is good until the next `advance`."""

    def __init__(self, state: State, catalog: Catalog) -> None:
        self._catalog = catalog
        self._fight = PanelFight(state, catalog)
        self._cards = {key: LiveCard(who, self._fight) for key, who in state.combatants.items()}
        self._draw_outlines(state)
        # Why the log cannot be read any further, for the Keeper.
        self.damage = ""

    @property
    def keeper(self) -> View:
        damage = {"damage": self.damage} if self.damage else {}
        return {**self._keepers_outline, "combatants": self._keepers_cards(self._order), **damage}

    @property
    def table(self) -> View:
        return {**self._tables_outline, "combatants": self._tables_cards(self._order)}

    def of(self, keeper: bool) -> View:
        return self.keeper if keeper else self.table

    def advance(self, state: State, changes: Iterable[Change]) -> tuple[View, View]:
        """Catch up with `state`, which these changes led to, and give the Keeper's patch and the table's."""
        changed, others = _by_card(changes)
        if others or not self._fight.trusted:
            self._fight = PanelFight(state, self._catalog)
        replaced = dict.fromkeys(_replaced(state, others)) if others else {}
        keeper, table = self._replace_cards(state, replaced) if replaced else ({}, {})
        for key, names in changed.items():
            if key not in replaced:
                card = self._cards[key]
                for_keeper, for_table = card.advance(state.combatants[key], names, self._fight)
                if for_keeper:
                    keeper[card.name] = for_keeper
                if for_table and card.table_name is not None:
                    table[card.table_name] = for_table
        keeper, table = {"combatants": keeper} if keeper else {}, {"combatants": table} if table else {}
        if others:
            before = self._keepers_outline, self._tables_outline
            self._draw_outlines(state)
            keeper |= patch_between(before[0], self._keepers_outline)
            table |= patch_between(before[1], self._tables_outline)
        return keeper, table

    def _replace_cards(self, state: State, keys: Collection[str]) -> tuple[View, View]:
        keeper, table = self._keepers_cards(keys), self._tables_cards(keys)
        for key in keys:
            if who := state.combatants.get(key):
                self._cards[key] = LiveCard(who, self._fight)
            else:
                self._cards.pop(key, None)
        for_keeper = patch_between(keeper, self._keepers_cards(keys))
        return for_keeper, patch_between(table, self._tables_cards(keys))

    def _keepers_cards(self, keys: Iterable[str]) -> View:
        return {card.name: card.keeper for card in map(self._cards.get, keys) if card}

    def _tables_cards(self, keys: Iterable[str]) -> View:
        cards = map(self._cards.get, keys)
        return {card.table_name: card.table for card in cards if card and card.table_name is not None}

    def _draw_outlines(self, state: State) -> None:
        """An outline is a view without its cards."""
        self._order = (*state.turns.finished, *state.turns.waiting)
        names = {key: self._cards[key].name for key in self._order}
        known = {key: name for key in self._order if (name := self._cards[key].table_name) is not None}
        keepers = _outline(state, names, keeper=True)
        keepers.faults = self._fight.rules.faults or UNSET
        self._keepers_outline: View = msgspec.to_builtins(keepers)
        self._tables_outline: View = msgspec.to_builtins(_outline(state, known, keeper=False))


def _by_card(changes: Iterable[Change]) -> tuple[dict[str, set[str]], list[Change]]:
    """By combatant, the fields and slots that are set. Then the changes that show on more than a card."""
    changed: dict[str, set[str]] = {}
    others = []
    for change in changes:
        if type(change) is SlotSet:
            changed.setdefault(change.who, set()).update(("slots", change.rule))
        elif type(change) is CounterSet:
            changed.setdefault(change.who, set()).add("counters")
        elif type(change) is ConditionsSet:
            changed.setdefault(change.who, set()).add("conditions")
        elif type(change) is EffectsSet:
            changed.setdefault(change.who, set()).add("effects")
        else:
            others.append(change)
    return changed, others


def _replaced(state: State, changes: list[Change]) -> Iterable[str]:
    """Those who have come or gone, or whose sheet or rules are new."""
    for change in changes:
        if isinstance(change, CombatantSet | SheetSet):
            yield change.who
        elif isinstance(change, RulesSet):
            yield from state.combatants


def _outline(state: State, names: dict[str, str], keeper: bool) -> StateView:
    """`names` has those who are in sight, by id and in this round's order."""
    rules, waiting = state.rules.names if keeper else state.rules.listed, {*state.turns.waiting}
    return StateView(
        title=state.title,
        ended=state.ended,
        round=state.turns.round,
        rules=rules,
        options={rule: each for rule, each in state.rules.options.items() if keeper or rule in rules},
        order=[*names.values()],
        acted=[name for key, name in names.items() if key not in waiting],
        combatants={},
        turn=names.get(state.turns.current or "", UNSET),
        question=_question(state, state.pending, keeper) if state.pending else UNSET,
    )


def _question(state: State, pending: Pending, keeper: bool) -> QuestionView:
    if not keeper and not may_answer(state, pending):
        return QuestionView(pending.id)
    question = pending.question
    view = QuestionView(pending.id, question.text, list(question.choices))
    if who := state.combatants.get(question.who):
        view.who, view.seat = who.name, who.id
    if may_cancel(state, pending):
        view.own = True
    if dice := question.dice:
        faces = dice.faces
        readings = {str(shown): dice.reading(shown) for shown in faces} if len(faces) <= _READINGS else {}
        readings |= {zero: dice.reading(faces[-1]) for zero in ZEROS.get(dice.kind, ())}
        view.dice = DiceView(dice.kind, faces[0], faces[-1], readings)
    return view
