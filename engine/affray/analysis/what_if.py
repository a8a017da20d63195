"""The same fight under other rules, beside what happened."""

from collections.abc import Iterator
from math import inf
from time import monotonic

from msgspec import Struct

from affray.analysis.differences import Differences
from affray.analysis.rerun import Rerun
from affray.builtin.flags import RulesFlags
from affray.errors import Refused
from affray.log.entry import Entry
from affray.log.history import History
from affray.log.story import Line, story_lines
from affray.model.changes import CombatantChange, RulesSet
from affray.model.state import Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet

# Characters of story, so that a result always fits one frame of the wire.
_STORY_BUDGET = 150_000
_LINES_A_MOMENT = 60
_ALIKE = "These are the very rules that were played by, so there is nothing to compare."


class Health(Struct, frozen=True):
    hp: int
    max_hp: int
    conditions: list[str]
    # All of the above in words, and whatever else differs between the two fights.
    text: str


class Comparison(Struct, frozen=True):
    """How someone ends up. None is for a fight that they are not in."""

    name: str
    original: Health | None
    other: Health | None
    differs: bool


class Moment(Struct, frozen=True):
    """An entry told both ways. If its command makes no sense under the other rules, `skipped` says why."""

    seq: int
    original: list[Line]
    other: list[Line]
    skipped: str | None


class WhatIf(Struct, frozen=True):
    original_rules: list[str]
    other_rules: list[str]
    # In words, how those differ at any time in the fight. Empty if they never do.
    compared: str
    # The first entry that is skipped or leaves someone otherwise. None if the fights never part.
    parts_at: int | None
    summary: str
    combatants: list[Comparison]
    # From the parting on, the entries that are told differently, and how many more there was no room for.
    moments: list[Moment]
    more: int
    skipped: int


def what_if(
    history: History, catalog: Catalog, flags: RulesFlags, seconds: float = inf, throughout: bool = False
) -> WhatIf:
    """It changes nothing, and refuses a log that takes longer than `seconds`."""
    return compare(history, Rerun(history, catalog, flags, throughout), seconds)


def compare(history: History, rerun: Rerun, seconds: float = inf) -> WhatIf:
    """Run `rerun` through. What was undone and stayed undone makes no difference."""
    parts_at, more, room, deadline = None, 0, _STORY_BUDGET, monotonic() + seconds
    moments: list[Moment] = []
    unlike = Differences()
    for entry, other in rerun:
        if monotonic() > deadline:
            raise Refused("this log is too long for a what-if here; export it and use affray replay", "limit")
        if not history.stands(entry):
            continue
        unlike.note(
            entry.seq,
            *(RuleSet.of(rerun.catalog, each.rules) for each in (rerun.original, rerun.history.state)),
        )
        skipped = rerun.skipped.get(entry.seq)
        if parts_at is None and (skipped or _have_parted(rerun, entry, other)):
            parts_at = entry.seq
        if parts_at is None:
            continue
        moment = Moment(entry.seq, _story(entry), _story(other), skipped)
        if skipped or moment.original != moment.other or entry.seq == parts_at:
            room -= sum(len(line.text) + 30 for line in (*moment.original, *moment.other)) + 200
            if room < 0 and moments:
                more += 1
            else:
                moments.append(moment)
    was, would = history.state, rerun.history.state
    rows = [
        _compared(was, would, who, rerun.catalog) for who in ({**would.combatants, **was.combatants}).values()
    ]
    skips = len(rerun.skipped.keys() - history.struck)
    compared = str(unlike)
    summary = _summary(parts_at, sum(row.differs for row in rows), skips) if compared or parts_at else _ALIKE
    return WhatIf(was.rules.names, would.rules.names, compared, parts_at, summary, rows, moments, more, skips)


def _have_parted(rerun: Rerun, entry: Entry, other: Entry) -> bool:
    was, would, changes = rerun.original, rerun.history.state, (*entry.changes, *other.changes)
    touched = {change.who for change in changes if isinstance(change, CombatantChange)}
    if any(isinstance(change, RulesSet) for change in changes):
        touched.update(was.combatants)
    return any(
        _health(was, would, who, rerun.catalog) != _health(would, was, who, rerun.catalog) for who in touched
    )


def _health(state: State, beside: State, key: str, catalog: Catalog) -> Health | None:
    who = state.combatants.get(key)
    if who is None:
        return None
    conditions = sorted(state.conditions(who))
    rules, twin = RuleSet.of(catalog, state.rules), beside.combatants.get(key, who)
    words = f"{who.hp}/{who.max_hp} HP", *rules.harm(who.counters), *_unlike(who, twin, rules), *conditions
    return Health(who.hp, who.max_hp, conditions, ", ".join(words))


def _unlike(who: Combatant, twin: Combatant, rules: RuleSet) -> Iterator[str]:
    """The counters and the keys of the sheet that differ from their twin's in the other fight."""
    for counter in rules.counters:
        # One that the other fight's rules do not count is no difference, unless it is there to be seen.
        own, other = who.counters.get(counter.name, 0), twin.counters.get(counter.name, 0)
        if own != other and not counter.harm and (counter.on_card or counter.name in twin.counters):
            yield f"{own} {counter.label}"
    for key, held in who.sheet.keys.items():
        if held != twin.sheet.keys.get(key) and isinstance(held, dict):
            yield from (f"{name} {figure}" for name, figure in held.items())


def _compared(was: State, would: State, who: Combatant, catalog: Catalog) -> Comparison:
    original, other = _health(was, would, who.id, catalog), _health(would, was, who.id, catalog)
    return Comparison(who.name, original, other, original != other)


def _story(entry: Entry) -> list[Line]:
    lines = story_lines(entry.shown(keeper=True))
    if len(lines) > _LINES_A_MOMENT:
        lines[_LINES_A_MOMENT - 1 :] = [Line(f"And {len(lines) - _LINES_A_MOMENT + 1} more lines.")]
    return lines


def _summary(parts_at: int | None, differing: int, skipped: int) -> str:
    if parts_at is None:
        return "The other rules make no difference to anyone."
    ends = {0: "Everyone ends the same.", 1: "1 combatant ends differently."}
    skips = {0: "", 1: " 1 command is skipped."}
    return (
        f"The fights part at entry {parts_at}. "
        + ends.get(differing, f"{differing} combatants end differently.")
        + skips.get(skipped, f" {skipped} commands are skipped.")
    )
