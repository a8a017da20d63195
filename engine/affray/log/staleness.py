"""Whether play has overtaken a command, whose sender had seen the log only as far as `seen`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from affray.declarations.commands import Step
from affray.errors import Invalid, Refused
from affray.log.entry import Entry
from affray.log.history import History
from affray.model.changes import TurnsSet
from affray.names import loose
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.parsing import fields_of, find, verb_of

# Sent twice by mistake, each of these would act on something that its sender has not seen.
_OF_THE_MOMENT = frozenset(map(loose, ("next", "end_round", "undo", "redo")))
# A player who has missed more entries than this is not looking at the same fight.
_MOST_MISSED = 256
_MOVED_ON = "play has moved on since you sent that; look again"


def check_fresh(history: History, rules: RuleSet, step: Step, seen: int, seat: str | None) -> None:
    """`seat` is a player's. The Keeper may act for anyone at any time, so no turn outdates theirs."""
    if seen == history.seq:
        return
    verb, pending = verb_of(step), history.state.pending
    if verb in _OF_THE_MOMENT or (verb == "cancel" and pending and pending.id > seen):
        raise Refused(_MOVED_ON, "stale")
    if verb not in rules.commands:
        return
    if seat and not 0 < history.seq - seen <= _MOST_MISSED:
        raise Refused(_MOVED_ON, "stale")
    missed = list(history.entries(max(seen, history.seq - _MOST_MISSED) + 1))
    takes_turn = rules.commands[verb].players == "on_turn"
    if seat and takes_turn and _turn_has_changed(history, seen, missed):
        raise Refused("that was for an earlier turn, so it was not done", "stale")
    actors = {seat} if seat else _named(history, step)
    for done, done_for in _commands_done(history, missed, by_player=not seat):
        kind = rules.commands.get(verb_of(done))
        uses_the_turn = takes_turn and kind is not None and kind.players == "on_turn"
        is_repeat = _said(step).items() <= _said(done).items()
        if (uses_the_turn or is_repeat) and actors and actors <= done_for:
            other = "the Keeper has acted for you" if seat else "the player has acted"
            raise Refused(f"{other} since you sent that, so it was not done", "stale")


def _turn_has_changed(history: History, seen: int, missed: list[Entry]) -> bool:
    since = [change.turns for entry in missed for change in entry.changes if type(change) is TurnsSet]
    return len({(turns.round, turns.current) for turns in (history.state_at(seen).turns, *since)}) > 1


def _commands_done(history: History, missed: list[Entry], by_player: bool) -> Iterator[tuple[Step, set[str]]]:
    """The commands that stand, and whom each was for. A secret one is left out, or a refusal would tell."""
    for entry in missed:
        if history.stands(entry) and entry.shown(keeper=False):
            first = history.entry(entry.continues) if entry.continues else entry
            if (first.by == "player") == by_player:
                yield first.command, {first.seat} if by_player else _named(history, first.command)


def _named(history: History, step: Step) -> set[str]:
    """The ids of a step's `who`."""
    who = next((value for key, value in step.items() if loose(key) == "who"), None) or []
    with suppress(Invalid):
        return {find(history.state, str(name)).id for name in (who if isinstance(who, list) else [who])}
    return set()


def _said(step: Step) -> dict[str, Any]:
    """What a step asks for, whoever it is for, in a form that can be compared."""
    fields = {loose(key): loose(str(value)) for key, value in fields_of(step).items() if loose(key) != "who"}
    return {"do": verb_of(step), **fields}
