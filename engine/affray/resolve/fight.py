"""What a rule is handed: the fight, in the middle of one command."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from affray import limits
from affray.declarations.events import ConditionsChanged, Event, Signal
from affray.declarations.hooks import Hook
from affray.declarations.tables import Index, Row, Table
from affray.declarations.terms import Base, Quantity, Term, Total, combine
from affray.declarations.words import NOUNS
from affray.dice.notation import Dice, Expression
from affray.dice.rolls import LoggedRoll, Roll, Rolled
from affray.dice.sources import DiceSource
from affray.dice.tens import TENS_DIE, with_tens
from affray.errors import Refused, RuleFailure
from affray.model.changes import Change, ConditionsSet, CounterSet, RulesSet, SlotSet
from affray.model.state import ENGINE, Combatant, Condition, Question, Rules, State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.written import Work
from affray.resolve import hooks
from affray.resolve.telling import Told, tell

S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Row)
T = TypeVar("T")
Subject = TypeVar("Subject")


class Past(Protocol):
    """The entries that came before a command."""

    @property
    def seq(self) -> int: ...

    @property
    def state(self) -> State: ...

    @property
    def struck(self) -> set[int]: ...

    def events(self, seq: int) -> list[dict[str, Any]]: ...


def _no_dice(key: str, dice: Dice) -> Roll:
    raise TypeError("no dice can be rolled here")


def take_default(question: Question) -> str:
    return question.default


def take_advice(question: Question) -> str:
    return question.advice or question.default


class Fight:
    """Works on its own copy of the state, so a command that fails leaves no trace.

    With `telling` off, as in odds and simulation, events are neither checked nor put into words.
    """

    # With no dict, its methods are found faster, and rules call them all the time.
    __slots__ = (
        *("state", "rules", "id", "history", "played", "given_ids", "telling", "live", "answer"),
        *("dice", "dice_for_show", "rolling", "keys", "seat", "forced", "secret", "stranger"),
        *("outcome_depth", "work", "changes", "events", "told", "rolls", "answers"),
        *("_repeats", "_changed_bytes", "_slots", "_calls", "_terms", "_reactions", "_hindrances"),
    )

    def __init__(
        self,
        state: State,
        catalog: Catalog,
        dice: DiceSource = _no_dice,
        *,
        answer: Callable[[Question], str] = take_default,
        telling: bool = True,
        live: bool = False,
        id: str = "",
        history: Past | None = None,
        given_ids: Iterable[str] = (),
    ) -> None:
        self.state = state.copy()
        self._adopt(RuleSet.of(catalog, state.rules))
        self.dice, self.answer, self.telling, self.id, self.history = dice, answer, telling, id, history
        self.dice_for_show = dice
        # What the latest roll was for, and its chance.
        self.rolling: tuple[str, Total | int | None] = "", None
        # In a what-if, the fight as it was played, just before this command.
        self.played: Fight | None = None
        # Whoever joins in a command that is resolved again has the id that the log gives them.
        self.given_ids = iter(given_ids)
        # Whether people are there to be asked.
        self.live = live
        self.forced = self.secret = False
        # The seat of the player who sent the command.
        self.seat: str | None = None
        # How many lists of outcomes are being carried out, one inside the other.
        self.outcome_depth = 0
        self.work = Work()
        # The innermost rule that is running, of those that are not standard ones.
        self.stranger = ""
        # The keys of the command, with those that other rules declare on it.
        self.keys: Mapping[str, Any] = {}
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self.told: list[Told] = []
        self.rolls: list[LoggedRoll] = []
        self.answers: dict[str, str] = {}
        self._repeats: dict[str, int] = {}
        self._changed_bytes = 0

    # Reading

    @property
    def round(self) -> int:
        return self.state.turns.round

    @property
    def guessing(self) -> bool:
        """Whether a player's command is only being run for their odds."""
        return self.seat is not None and not self.telling

    @property
    def combatants(self) -> list[Combatant]:
        """Everyone, in turn order."""
        return [*map(self.state.combatants.__getitem__, self.state.turns.order)]

    def options(self, options: type[S]) -> S:
        return self.rules.options[options]  # type: ignore[return-value]

    def table(self, table: Table[R]) -> Index[R]:
        return self.rules.table(table)

    def meets(self, need: str) -> bool:
        """Whether a rule that is on has this capability, role or name."""
        return need in self.rules.met

    def words(self, name: str) -> tuple[str, ...]:
        """A list of words that the rules declare."""
        return self.rules.words(name)

    def extra(self, keys: type[S]) -> S:
        """The keys that a rule has declared on this command."""
        return msgspec.convert(self.keys, keys)

    def slot(self, who: Combatant, slot: type[S]) -> S:
        """A rule's state for a combatant."""
        value = who.slots.get(self._slots[slot])
        if type(value) is not slot:
            value = msgspec.convert(value or {}, slot)
            if self.state.combatants.get(who.id) is who:
                SlotSet(who.id, self._slots[slot], value).apply(self.state)
        return value

    def slots_like(self, who: Combatant, base: type[S], on: bool = True) -> list[S]:
        """The slots of this class, which several rules may share: those of the rules that are on, or off."""
        found = []
        for kind in self.rules.slots_like(base, on):
            if on or self._slots[kind] in who.slots:
                found.append(self.slot(who, kind))
        return found

    def decoded_state(self) -> State:
        """The state with every slot decoded, to start from again and again."""
        for who in self.combatants:
            for rule in self.rules.rules.values():
                if rule.slot:
                    self.slot(who, rule.slot)
        return self.state

    def conditions(self, who: Combatant) -> frozenset[str]:
        return who.conditions_under(self.state.rules)

    def side_of(self, who: Combatant) -> str:
        """The side that they fight on. In a simulation, several may fight as one."""
        return who.sheet.side

    def foes_of(self, who: Combatant) -> list[Combatant]:
        """Everyone on another side who is not down."""
        side, everyone = self.side_of(who), self.state.combatants.values()
        return [each for each in everyone if self.side_of(each) != side and not self.is_down(each)]

    def recall(self, seq: int) -> list[dict[str, Any]]:
        """The events of an earlier entry that still stands, as the Keeper got them."""
        if self.history is None or seq in self.history.struck:
            raise Refused(f"entry {seq} is not part of the fight as it stands")
        return self.history.events(seq)

    def can_act(self, who: Combatant) -> bool:
        for _, call in self._hindrances:
            for _ in call(self, who) or ():
                return False
        return True

    def is_down(self, who: Combatant) -> bool:
        """Whether they are out of the fight, and not merely kept from acting."""
        for _, call in self._hindrances:
            for reason in call(self, who) or ():
                if type(reason) is not hooks.Passing:
                    return True
        return False

    # Asking the other rules

    def one(self, hook: Hook[Subject, T | None], subject: Subject) -> T | None:
        """The answer to a hook that at most one rule may answer."""
        found, giver = None, ""
        for rule, call in self._calls[hook][type(subject)]:
            if (answer := call(self, subject)) is not None:
                if giver:
                    raise RuleFailure(rule, f"it answered {hook.name}, and so did {giver}")
                found, giver = answer, rule
        return found

    def each(self, hook: Hook[Subject, Iterable[T]], subject: Subject) -> list[T]:
        """All that the rules give for a hook."""
        found: list[T] = []
        for _, call in self._calls[hook][type(subject)]:
            found += call(self, subject) or ()
        return found

    def delegate(self, hook: Hook[Subject, None], subject: Subject) -> bool:
        """Have the one rule that implements a hook act on the subject. False if none does."""
        calls = self._calls[hook][type(subject)]
        if not calls:
            return False
        if len(calls) > 1:
            what = f"`{hook.name}` for {type(subject).__name__}"
            raise RuleFailure(calls[1][0], f"it has a {what}, and so has {calls[0][0]}; only one can")
        calls[0][1](self, subject)
        return True

    def chain(self, hook: Hook[Subject, T | None], subject: Subject) -> Iterator[T]:
        """Each rule's answer to a hook, before the next rule is asked."""
        for _, call in self._calls[hook][type(subject)]:
            if (answer := call(self, subject)) is not None:
                yield answer

    def total(self, quantity: Quantity, *own: Term) -> Total:
        """Work a number out from these terms and those that the rules offer."""
        terms = own
        for rule, call in self._terms[type(quantity)]:
            for term in call(self, quantity) or ():
                term.rule = rule
                terms += (term,)
        if len(terms) == 1 and type(only := terms[0]) is Base and type(value := only.value) is int:
            return Total(value, terms, value, 1)
        return combine(terms)

    def hear_objections(self, intent: object) -> None:
        """Refuse the command if any rule objects to `intent`, unless the Keeper forces it."""
        if not self.forced and (reasons := self.each(hooks.objections, intent)):
            raise Refused("; ".join(dict.fromkeys(reasons)), "objection")

    # Asking the dice and the table

    def roll(
        self,
        label: str,
        dice: Dice,
        by: Combatant | None = None,
        at: str = "",
        *,
        what: str = "",
        chance: Total | int | None = None,
        for_show: bool = False,
    ) -> Roll:
        """`by` is who would pick the dice up, and `at` tells apart the shots or blows of one command.

        Someone with real dice is told `what` they roll for, and the `chance`. A roll `for_show` counts for
        nothing: it is made because the table would learn something from its absence.
        """
        stem = f"{label}:{by.id if by else ''}:{at}"
        key = f"{stem}:{self.next_number(f'for show {stem}' if for_show else stem)}"
        self.rolling = what, chance
        roll = self.dice_for_show(key, dice) if for_show else self.dice(key, dice)
        if self.telling:
            self.rolls.append(LoggedRoll(key, roll.dice.full_kind, roll.shown))
        if dice.tens and not roll.dice.tens:
            tens = (self.roll("tens", TENS_DIE, at=key, for_show=for_show) for _ in range(abs(dice.tens)))
            return with_tens(dice, roll.shown, [each.shown for each in tens])
        return roll

    def throw(
        self,
        label: str,
        expression: Expression,
        by: Combatant | None = None,
        at: str = "",
        *,
        what: str = "",
        for_show: bool = False,
    ) -> Rolled:
        """Roll a whole expression: one roll for each kind of dice in it."""
        value, flat = 0, expression.flat
        for each in expression.dice:
            dice = Dice(each.count, each.sides, each.factor, flat)
            value += self.roll(label, dice, by, at, what=what, for_show=for_show).value
            flat = 0
        return Rolled(expression, value + flat)

    def ask(self, question: Question) -> str:
        """The value of the choice made. If nobody has made it yet, the command waits and runs again."""
        stem = f"{question.key}:{question.who}"
        key = f"{stem}:{self.next_number(stem)}"
        answer = self.answers[key] = self.answer(msgspec.structs.replace(question, key=key))
        return answer

    def next_number(self, series: str) -> int:
        """1, then 2, and so on, within this command."""
        number = self._repeats[series] = self._repeats.get(series, 0) + 1
        return number

    # Making things happen

    def emit(self, event: Signal, logged: bool = True) -> None:
        """Log an event, and let every rule react to it before going on."""
        if logged and isinstance(event, Event):
            if len(self.events) >= limits.EVENTS:
                raise Refused(f"one command may cause at most {limits.EVENTS:,} events", "limit")
            self.events.append(event)
            if self.telling:
                self.told.append(tell(event, self.author(event), self.secret))
        elif not isinstance(event, Signal):
            raise TypeError(f"bad event: {type(event).__name__} is not an Event")
        for _, call in self._reactions[type(event)]:
            call(self, event)

    def is_heard(self, event: type[Signal]) -> bool:
        """Whether anyone would read such an event. If not, exact odds need not follow what only it says."""
        return self.telling or bool(self._reactions[event])

    def author(self, event: Event) -> str:
        if self.stranger and type(event) in self.rules.rules[self.stranger].events:
            return self.stranger
        return self.rules.authors.get(type(event)) or self.stranger or ENGINE

    def apply(self, change: Change) -> None:
        if self.telling:
            self._check(change, Change)
        change.apply(self.state)
        self.changes.append(change)

    def keep(self, who: Combatant, slot: Struct) -> None:
        """Replace a rule's state for a combatant."""
        if self.telling:
            self._check(slot, type(slot))
        change = SlotSet(who.id, self._slots[type(slot)], slot)
        change.apply(self.state)
        self.changes.append(change)

    def set_counter(self, who: Combatant, name: str, value: int) -> None:
        if who.counters.get(name) != value:
            self.apply(CounterSet(who.id, name, value))

    def set_conditions(
        self, who: Combatant, add: Iterable[Condition] = (), remove: Iterable[Condition] = ()
    ) -> None:
        """Remove conditions, then add others. One that is in both stays."""
        held = dict.fromkeys(who.conditions)
        for gone in remove:
            held.pop(gone, None)
        held.update(dict.fromkeys(add))
        if len(held) > max(limits.CONDITIONS, len(who.conditions)):
            raise Refused(f"{who} is at the limit of {limits.CONDITIONS:,} conditions", "limit")
        if held.keys() != set(who.conditions):
            before = self.conditions(who)
            self.apply(ConditionsSet(who.id, tuple(held)))
            self.announce_conditions(who, before)

    def announce_conditions(self, who: Combatant, before: frozenset[str]) -> None:
        now = self.conditions(who)
        if now != before:
            # Those of rules that are off too, since one may just have gone.
            nouns = tuple(row.name for row in self.rules.rows(NOUNS)) if self.telling else ()
            secret = tuple(filter(self.state.rules.hides, now ^ before))
            self.emit(ConditionsChanged(who, sorted(now - before), sorted(before - now), nouns, secret))

    def set_rules(self, chosen: Rules) -> None:
        self.apply(RulesSet(chosen))
        self._adopt(RuleSet.of(self.rules.catalog, chosen))

    def _check(self, value: Struct, kind: Any) -> None:
        encoded = msgspec.json.encode(value)
        # What could not be read back fails here, while the rule that made it is still on the stack.
        if self.stranger:
            msgspec.json.decode(encoded, type=kind)
        # Each limit is met by itself, but `count` times a long sheet, say, would hold up every table.
        self._changed_bytes += len(encoded)
        if self._changed_bytes > limits.CHANGE_BYTES:
            most = limits.CHANGE_BYTES // 2**20
            raise Refused(f"one command may make at most {most} MiB of changes; do it in parts", "limit")

    def _adopt(self, rules: RuleSet, idle: frozenset[str] = frozenset()) -> None:
        self.rules, self._slots = rules, rules.slots
        calls = self._calls = rules.calls_without(idle) if idle else rules.calls
        # The three hooks that are called most.
        self._terms, self._reactions = calls[hooks.terms], calls[hooks.react]
        self._hindrances = calls[hooks.hindrances][Combatant]


def per_sheet(work_out: Callable[[Fight, Combatant], T]) -> Callable[[Fight, Combatant], T]:
    """Remember what a function makes of a sheet, until the sheet or the rules change."""

    @wraps(work_out)
    def remembered(fight: Fight, who: Combatant) -> T:
        known: tuple[RuleSet, T] | None = who.sheet.memo.get(work_out)
        if known is None or known[0] is not fight.rules:
            known = who.sheet.memo[work_out] = fight.rules, work_out(fight, who)
        return known[1]

    return remembered
