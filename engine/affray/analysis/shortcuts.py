"""A faster battle with the same result, for when only standard and written rules are on.

A stranger's rule may read or change anything at any time, so with one on, the plain `Battle` is used.
"""

from typing import Any

import msgspec
from msgspec import Struct

from affray.analysis.battle import Battle
from affray.analysis.encounter import Encounter
from affray.builtin.turns import pass_turn
from affray.declarations.commands import Command
from affray.declarations.events import Performed, Signal
from affray.model.changes import Change, ConditionsSet, EffectsSet
from affray.model.state import Combatant
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.deadline import restart_clock
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import nested
from affray.resolve import hooks


def battle_of(encounter: Encounter, catalog: Catalog, seed: str) -> Battle:
    is_plain = catalog.strangers.isdisjoint(encounter.state.rules.on)
    return (_Shortcuts if is_plain else Battle)(encounter, catalog, seed)


class _Known(Struct, frozen=True):
    """What all the runs of an encounter share."""

    idle: frozenset[str]
    attacks: frozenset[type]
    # By a set of conditions: whether one can act, and whether one is down.
    standings: dict[frozenset[str], tuple[bool, bool]] = {}


class _Shortcuts(Battle):
    """It calls no idle rule, and keeps no events. It knows that nobody joins, leaves or changes sides,
    that only conditions keep anyone from acting, and that nothing objects to ending a turn.
    """

    __slots__ = ("_able", "_down", "_foes", "_held", "_known", "_teams")

    def __init__(self, encounter: Encounter, catalog: Catalog, seed: str) -> None:
        super().__init__(encounter, catalog, seed)
        if _Known not in encounter.memo:
            kinds = (kind for kind in self.rules.authors if getattr(kind, "type", "") in self._attack_events)
            encounter.memo[_Known] = _Known(_idle_rules(encounter, self.rules), frozenset(kinds))
        self._known: _Known = encounter.memo[_Known]
        self._adopt(self.rules, self._known.idle)
        self._fill_caches()

    def conditions(self, who: Combatant) -> frozenset[str]:
        return self._held[who.id]

    def can_act(self, who: Combatant) -> bool:
        return self._able[who.id]

    def is_down(self, who: Combatant) -> bool:
        return self._down[who.id]

    def friends_of(self, who: Combatant) -> list[Combatant]:
        return self._teams[self._sides[who.sheet.side]]

    def foes_of(self, who: Combatant) -> list[Combatant]:
        side = self._sides[who.sheet.side]
        if side not in self._foes:
            standing = (each for each in self.state.combatants.values() if not self._down[each.id])
            self._foes[side] = [each for each in standing if self._sides[each.sheet.side] != side]
        return self._foes[side]

    def emit(self, event: Signal, logged: bool = True) -> None:
        kind = type(event)
        if kind in self._known.attacks:
            self._attacks += 1
        for _, call in self._reactions[kind]:
            call(self, event)

    def apply(self, change: Change) -> None:
        change.apply(self.state)
        self.changes.append(change)
        if type(change) is ConditionsSet or type(change) is EffectsSet:
            self._cache_standing(self.state.combatants[change.who])

    def _carry_out(self, command: Command) -> None:
        restart_clock()
        self.work.tests = 0
        self.hear_objections(command)
        self.delegate(hooks.perform, command)
        self.emit(Performed(command))

    def _end_turn(self) -> None:
        restart_clock()
        self.work.tests = 0
        pass_turn(self, self.state.turns.waiting[1:])

    def _take_back(self, kept: int) -> None:
        super()._take_back(kept)
        self._fill_caches()

    def _fill_caches(self) -> None:
        self._held: dict[str, frozenset[str]] = {}
        self._able: dict[str, bool] = {}
        self._down: dict[str, bool] = {}
        self._teams: dict[str, list[Combatant]] = {}
        self._foes: dict[str, list[Combatant]] = {}
        for who in self.state.combatants.values():
            self._teams.setdefault(self.side_of(who), []).append(who)
            self._cache_standing(who)

    def _cache_standing(self, who: Combatant) -> None:
        held = self._held[who.id] = who.conditions_under(self.state.rules)
        standings = self._known.standings
        if held not in standings:
            standings[held] = super().can_act(who), super().is_down(who)
        self._able[who.id], is_down = standings[held]
        if is_down != self._down.get(who.id):
            self._down[who.id] = is_down
            self._foes.clear()


def _idle_rules(encounter: Encounter, rules: RuleSet) -> frozenset[str]:
    state = encounter.state
    words = _keys_in(msgspec.to_builtins([state.rules.written, state.rules.tables]))
    busy: set[str] = set()
    for who in state.combatants.values():
        words.update(_keys_in(who.sheet.keys), who.counters, who.conditions_under(state.rules))
        busy |= {each.rule for each in who.conditions} | {each.rule for each in who.effects}
        kept = ((rules.rules.get(name), slot) for name, slot in who.slots.items())
        busy.update(rule.name for rule, slot in kept if rule and rule.slot and slot != rule.slot())
    used = {*map(loose, words)}
    unused = (
        rule
        for rule in rules.rules.values()
        if rule.idle_without and used.isdisjoint(map(loose, rule.idle_without))
    )
    return frozenset({rule.name for rule in unused} - busy)


def _keys_in(data: Any) -> set[str]:
    return {key for each in nested(data) if isinstance(each, dict) for key in each}
