"""One simulation for each value of a number on a sheet, all on the same dice."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from affray import limits
from affray.analysis.encounter import Encounter
from affray.analysis.simulation import Simulation, Simulator
from affray.builtin.roster import Edit, Leave, enlist
from affray.builtin.turns import sort_turns
from affray.declarations.events import Doubled, Outfitted
from affray.dice.sources import seeded_dice
from affray.errors import Invalid, located
from affray.model.changes import CombatantSet, SlotSet
from affray.model.state import Combatant, Sheet, State
from affray.names import loose, nearest, pick, unknown, unnumbered
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules, check_rules, resolve

MOST_POINTS = 101
_SLIP = 0.85
_FORM = 'write it like "Ghoul.count=1..6", "Ghoul.hp=10..40:5" or "Ada.skills.Dodge=25,50,75"'
_NUMBER = r"\s*(-?\d{1,9})\s*"
_SPAN = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


class Point(Simulation, frozen=True, kw_only=True):
    value: int


class Sweep(Struct, frozen=True):
    """`sweep` has a point for each of the `values`, unless it was stopped or only one was asked for."""

    vary: str
    values: list[int]
    sweep: list[Point]


class Variation:
    """What to vary, of whom, and through which values."""

    def __init__(self, text: str, state: State) -> None:
        subject, equals, values = text.rpartition("=")
        if not equals:
            raise Invalid(_FORM)
        self.values = _values(values)
        self._name, self._group, self._path = _subject(subject, state)
        self.label = ".".join((self._name, *self._path)).strip()
        self._state = replace(state, ended=False, pending=None)

    def state_at(self, value: int, simulator: Simulator) -> State:
        fight = self._fight(simulator)
        check_rules(fight)
        if [*map(loose, self._path)] == ["count"]:
            self._recount(fight, value)
        else:
            for who in self._group:
                sheet = _with(who.sheet.plain(), self._path, value)
                changed = {key: each for key, each in sheet.items() if loose(key) == loose(self._path[0])}
                resolve(fight, {"do": Edit.do, "who": who.id, "sheet": changed})
                self._as_if_written(fight, who, simulator)
        return fight.state

    def _fight(self, simulator: Simulator) -> Fight:
        dice = seeded_dice(str(simulator.seed))
        return Fight(self._state, simulator.catalog, dice, telling=False, id="sweep")

    def _as_if_written(self, fight: Fight, before: Combatant, simulator: Simulator) -> None:
        """An edit leaves alone what only starts from a sheet, so that is moved as far as its start moves."""
        who = fight.state.combatants[before.id]
        old, new = (_on_joining(self._fight(simulator), who.id, each.sheet) for each in (before, who))
        for name, value in before.counters.items():
            if who.counters[name] == value and loose(name) != loose(self._path[0]):
                moved = new.counters.get(name, 0) - old.counters.get(name, 0)
                fight.set_counter(who, name, max(min(0, value), value + moved))
        for rule, slot in _rebased(*(to_builtins(each.slots) for each in (who, old, new))).items():
            fight.apply(SlotSet(who.id, rule, slot))

    def _recount(self, fight: Fight, count: int) -> None:
        """The last go first. Newcomers are fresh from the last one's sheet, and stand where it does."""
        if not 0 <= count <= limits.COMBATANTS:
            raise Invalid(f"a count is from 0 to {limits.COMBATANTS}")
        for who in self._group[count:]:
            resolve(fight, {"do": Leave.do, "who": who.id})
        model = self._group[-1]
        with blaming_rules(fight.rules.catalog):
            for _ in range(count - len(self._group)):
                enlist(fight, model.sheet.plain())
                fight.emit(Doubled(next(reversed(fight.state.combatants.values())), model))
            sort_turns(fight)


def _on_joining(fight: Fight, id: str, sheet: Sheet) -> Combatant:
    fight.apply(CombatantSet(id, Combatant(id, sheet)))
    with blaming_rules(fight.rules.catalog):
        fight.emit(Outfitted(fight.state.combatants[id], fight.state.rules.installed))
    return fight.state.combatants[id]


def _rebased(now: Any, old: Any, new: Any) -> Any:
    """With the `new` in place of each part that is still as it was in the `old`."""
    if now != old and all(isinstance(each, dict) for each in (now, old, new)):
        return {key: _rebased(each, old.get(key), new.get(key, each)) for key, each in now.items()}
    return new if now == old else now


def sweep(simulator: Simulator, variation: Variation, only: int | None = None) -> Sweep:
    """Every point, or `only` the one of that index. If one is cut short, it is the last."""
    if only is not None and only >= len(variation.values):
        raise Invalid(f"only: there are just {len(variation.values)} points, counted from 0")
    points: list[Point] = []
    try:
        for point in _points(simulator, variation, only):
            points.append(point)
            if not point.complete:
                break
        if _are_all_alike(simulator, variation, points):
            note = f"Every value gave the very same fights: {variation.label} counts for nothing in them."
            points = [replace(each, notes=[note, *each.notes]) for each in points]
    except KeyboardInterrupt:
        if not points:
            raise
    return Sweep(variation.label, variation.values, points)


def _are_all_alike(simulator: Simulator, variation: Variation, points: list[Point]) -> bool:
    """It takes the last point to tell. If that came alone, the others are fought until one differs."""
    last, others = points[-1], range(len(variation.values) - 1)
    if not (others and last.complete and last.value == variation.values[-1]):
        return False
    rest = points[:-1] or (each for index in others for each in _points(simulator, variation, index))
    return all(replace(each, value=last.value) == last for each in rest)


def _points(simulator: Simulator, variation: Variation, only: int | None) -> Iterator[Point]:
    def encounters(value: int) -> list[Encounter]:
        with located(f"{variation.label} = {value}"):
            return simulator.encounters(variation.state_at(value, simulator))

    values = variation.values if only is None else [variation.values[only]]
    # A value that a sheet cannot have is most likely at an end, and should not wait for its turn to say so.
    if only is None:
        encounters(values[-1])
    for value in values:
        yield Point(**asdict(simulator.run(encounters(value))), value=value)


def _values(text: str) -> list[int]:
    if span := _SPAN.fullmatch(text):
        first, last, step = int(span[1]), int(span[2]), abs(int(span[3] or 1))
        if not step:
            raise Invalid("the step cannot be 0")
        values: range | list[int] = (
            range(first, last + 1, step) if first <= last else range(first, last - 1, -step)[::-1]
        )
    elif all(re.fullmatch(_NUMBER, each) for each in text.split(",")):
        values = sorted({*map(int, text.split(","))})
    else:
        raise Invalid(f"cannot read {text.strip()[: limits.NAME_LENGTH]!r} as whole numbers; {_FORM}")
    if len(values) > MOST_POINTS:
        raise Invalid(
            f"that is {len(values):,} points, over the limit of {MOST_POINTS}; give a step, as in 0..500:10"
        )
    return [*values]


def _subject(text: str, state: State) -> tuple[str, list[Combatant], list[str]]:
    """A name, everyone who goes by it, and the path of keys. A name may have dots in it."""
    groups: dict[str, list[Combatant]] = {}
    for who in state.combatants.values():
        for name in dict.fromkeys((unnumbered(who.name), who.name)):
            groups.setdefault(name, []).append(who)
    parts = text[: limits.TEXT_LENGTH].split(".", limits.NESTING)
    if len(parts) < 2 or not parts[-1].strip():
        raise Invalid(_FORM)
    known = {loose(name): name for name in groups}
    for split in reversed(range(1, len(parts))):
        if meant := known.get(loose(".".join(parts[:split]))):
            return meant, groups[meant], parts[split:]
    raise unknown("combatant", parts[0].strip(), groups)


def _with(data: Any, path: list[str], value: int) -> Any:
    """The data with a value at the end of a path, which goes through a list by the names of its items."""
    if not path:
        return value
    if isinstance(data, list):
        items = [each if isinstance(each, dict) else {"name": each} for each in data]
        names = [str(each.get("name")) for each in items]
        # An item's name may have dots in it too.
        for split in reversed(range(2, len(path))):
            with suppress(Invalid):
                path = [pick("item", ".".join(path[:split]), names), *path[split:]]
                break
        place = names.index(pick("item", path[0], names))
        return [*data[:place], _with(items[place], path[1:], value), *data[place + 1 :]]
    held = data if isinstance(data, dict) else {}
    key = next((key for key in held if loose(key) == loose(path[0])), path[0].strip())
    # A new skill would be taken as it is spelt, and change nothing.
    if key not in held and not path[1:] and nearest(key, held, likeness=_SLIP):
        raise unknown("key", key, held)
    return {**held, key: _with(held.get(key), path[1:], value)}
