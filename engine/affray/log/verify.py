"""Resolves a log again, with its own dice, and compares.

All the figures that the log holds must come out again. Wording and what the table was told are not compared,
and an event or a slot may have gained fields, so that a rule can improve these without changing any result.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from affray.builtin.opening import choosing_just
from affray.declarations.commands import Step
from affray.dice.rolls import Roll
from affray.dice.sources import logged_dice
from affray.errors import Problem
from affray.log.decide import Submission, decide
from affray.log.entry import Entry, decode_entry
from affray.log.history import History
from affray.model.changes import CombatantChange, RulesSet, fold
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.resolve.questions import Asked, Withdrawn

_WORDING = ("line", "terms", "style", "rule", "what")


class Mismatch(Problem):
    code = "mismatch"


def submission_of(entry: Entry) -> Submission:
    ids = [who.id for who in entry.newcomers]
    cancels = any(told.type == Withdrawn.type for told in entry.events)
    return Submission(
        entry.id, step_of(entry), entry.by, entry.seat, mark=entry.mark, ids=ids, cancels=cancels
    )


def step_of(entry: Entry) -> Step:
    """An opening names the rules that it got, since a game or the standard rules may have gained some."""
    opened = (each.rules for each in entry.changes if type(each) is RulesSet)
    if entry.seq > 1 or (rules := next(opened, None)) is None:
        return entry.command
    return choosing_just(rules, entry.command)


def verify(logged: History, catalog: Catalog) -> None:
    history = History()
    for line, entry in zip(logged.lines, logged.entries(), strict=True):
        # A roll that the log lacks may be only for show. If it counts, the figures will differ.
        dice = logged_dice(entry.rolls, lambda _, dice: Roll(dice, dice.count))
        try:
            again = decode_entry(
                decide(history, catalog, submission_of(entry), dice, spare_dice=True).encode()
            )
        except Problem as problem:
            raise Mismatch(f"entry {entry.seq} does not resolve again: {problem}") from problem
        if differing := list(_differences(history.state, entry, again)):
            raise Mismatch(f"entry {entry.seq} resolves differently: its {' and '.join(differing)} differ")
        history.append(line)


def _differences(before: State, entry: Entry, again: Entry) -> Iterator[str]:
    for part in ("continues", "undoes", "redoes", "answers"):
        if getattr(entry, part) != getattr(again, part):
            yield part
    if not {*entry.rolls} <= {*again.rolls}:
        yield "rolls"
    touched = {each.who for each in (*entry.changes, *again.changes) if isinstance(each, CombatantChange)}
    (figures, slots), (figures_now, slots_now) = (_after(before, each, touched) for each in (entry, again))
    if figures != figures_now or not _holds(slots, slots_now):
        yield "changes"
    if not _holds(_events(entry), _events(again)):
        yield "events"


def _after(before: State, entry: Entry, touched: set[str]) -> tuple[object, dict[str, Any]]:
    """The figures of the state that an entry leads to, and its slots."""
    state = before.copy()
    fold(state, entry.changes)
    rules, turns, pending = state.rules, state.turns, state.pending
    everyone = [who for key in sorted(touched) if (who := state.combatants.get(key))]
    figures = (
        (state.title, state.ended, state.used_names, replace(turns, played=())),
        ({name: rule.version for name, rule in rules.on.items()}, rules.options, rules.tables),
        (rules.written, rules.packs),
        [replace(who, slots={}) for who in everyone],
        pending and (pending.question.key, pending.question.dice, pending.action.answers, pending.secret),
    )
    return figures, msgspec.to_builtins({who.id: who.slots for who in everyone})


def _events(entry: Entry) -> list[dict[str, Any]]:
    events = [event for event in entry.shown(keeper=True) if event["type"] != Asked.type]
    return [{key: value for key, value in event.items() if key not in _WORDING} for event in events]


def _holds(logged: Any, now: Any) -> bool:
    """Whether all that was logged is still so."""
    if isinstance(logged, dict) and isinstance(now, dict):
        return all(key in now and _holds(value, now[key]) for key, value in logged.items())
    if isinstance(logged, list) and isinstance(now, list):
        return len(logged) == len(now) and all(map(_holds, logged, now))
    return bool(logged == now)
