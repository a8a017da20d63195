"""Runs one command again and again from the same state, and says what each run did to its target."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from affray.analysis.branches import Branches
from affray.declarations.commands import Command, Step
from affray.declarations.events import Event
from affray.declarations.words import CHARTED, FATAL, HITS, NOUNS
from affray.dice.notation import Expression
from affray.dice.rolls import Rolled
from affray.dice.sources import DiceSource
from affray.errors import Invalid
from affray.model.state import Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.resolve.fight import Fight, take_advice, take_default
from affray.resolve.parsing import parse_step
from affray.resolve.steps import carry_out

# The figure that odds add up.
_DAMAGE = "damage"


class Result(Struct, frozen=True, gc=False):
    """What one run did to the target, and to the actor."""

    hit: bool
    damage: int
    down: bool
    conditions: frozenset[str]
    # How far each counter but the hit points has moved, and the sum of each charted figure.
    counters: tuple[tuple[str, int], ...]
    # What came back on whoever acted.
    hit_back: bool
    damage_back: int
    actor_down: bool


class _Run(Fight):
    def throw(self, label: str, expression: Expression, *place: Any, **purpose: Any) -> Rolled:
        if len(expression.dice) > 1 and isinstance(self.dice, Branches):
            return Rolled(expression, self.dice.sum_of(expression.dice) + expression.flat)
        return super().throw(label, expression, *place, **purpose)


class Repetition:
    """A command that is parsed once, and run as often as wanted from the same state."""

    def __init__(self, state: State, catalog: Catalog, step: Step, seat: str | None, live: bool) -> None:
        self._first = first = Fight(state, catalog, telling=False, live=live)
        first.decoded_state()
        self._command, overrides = parse_step(first, step, seat)
        self._forced = overrides.force
        self.target = _target_of(self._command)
        who = getattr(self._command, "who", None)
        self.actor = who if isinstance(who, Combatant) and who is not self.target else None
        self.stand_in = seat is not None and not self.target.is_open
        self.was_down, self.had = first.is_down(self.target), frozenset(first.conditions(self.target))
        self.work, self.asked = 0, False
        self.fatal, self.nouns = frozenset(first.words(FATAL)), first.words(NOUNS)
        self._hits, self._damage = first.words(HITS), first.rules.figures.get(_DAMAGE, {})
        self._charted = {name: first.rules.figures.get(name, {}) for name in first.words(CHARTED)}

    def run(self, dice: DiceSource) -> Result:
        first = self._first
        answer = take_advice if first.live else take_default
        fight = _Run(first.state, first.rules.catalog, dice, answer=answer, telling=False, live=first.live)
        fight.keys, fight.forced, fight.seat = first.keys, self._forced, first.seat
        target = fight.state.combatants[self.target.id]
        carry_out(fight, _recast(self._command, fight.state.combatants))
        self.work += len(fight.events) + len(fight.changes) + len(fight.state.combatants) // 10
        self.asked = self.asked or bool(fight.answers)
        before = self.target.counters
        moved = tuple(
            (name, abs(value - before.get(name, 0)))
            for name, value in target.counters.items()
            if name != "hp" and value != before.get(name, 0)
        )
        for name, fields in self._charted.items():
            if told := [event for event in fight.events if event.type in fields and _is_for(event, target)]:
                moved += ((name, sum(getattr(event, fields[event.type]) for event in told)),)
        actor = self.actor and fight.state.combatants.get(self.actor.id)
        back = self._harm(fight, actor) if actor else (False, 0, False)
        held = target.conditions_in_sight(fight.state.rules) if fight.seat else fight.conditions(target)
        return Result(*self._harm(fight, target), held, moved, *back)

    def title_of(self, name: str) -> str:
        """For the chart of one of a result's `counters`."""
        return name.capitalize() if name in self._charted else f"Change in {name}"

    def _harm(self, fight: Fight, who: Combatant) -> tuple[bool, int, bool]:
        """Whether they were hit, for how much, and whether they are down."""
        hit, damage = False, 0
        for event in fight.events:
            if event.type in self._hits and _is_for(event, who):
                hit = True
                if field := self._damage.get(event.type):
                    damage += getattr(event, field, 0)
        return hit, damage, fight.is_down(who)


def _is_for(event: Event, who: Combatant) -> bool:
    return getattr(event, "target", None) is who


def _target_of(command: Command) -> Combatant:
    for field in ("target", "targets", "who"):
        if named := getattr(command, field, None):
            who = named[0] if isinstance(named, list) else named
            if isinstance(who, Combatant):
                return who
    raise Invalid(f"{command.do} has no target to give odds for; use an attack")


def _recast(value: Any, cast: Mapping[str, Combatant]) -> Any:
    """The same command, or part of one, about the combatants of another copy of the state."""
    kind = type(value)
    if kind is Combatant:
        return cast[value.id]
    if kind is list or kind is tuple:
        return kind(_recast(each, cast) for each in value)
    if kind is dict:
        return {key: _recast(each, cast) for key, each in value.items()}
    if isinstance(value, Struct):
        fields = zip(value.__struct_fields__, astuple(value), strict=True)
        return kind(**{name: each and _recast(each, cast) for name, each in fields})
    return value
