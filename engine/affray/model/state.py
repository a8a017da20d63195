"""A fight at one moment. Only the fold changes it; rules read it."""

from copy import copy
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from affray.dice.notation import Dice
from affray.dice.rolls import LoggedRoll
from affray.model.fields import read_fraction
from affray.names import loose

S = TypeVar("S", bound=Struct)

ENGINE = "engine"
PLAYERS_SIDE = "investigators"
# The key of a sheet that is the Keeper's alone, whoever's sheet it is.
NOTES = "notes"
# So is whatever stands under this key, at any depth of a sheet.
KEEPERS_PART = "keeper_only"
_NO_CONDITIONS: frozenset[str] = frozenset()

RealDice = Literal["none", "d100", "all"]
Sender = Literal["keeper", "player", "script"]


class Sheet(Struct, frozen=True, dict=True, omit_defaults=True):
    """Who a combatant is. `keys` is plain data that belongs to the rules."""

    name: str
    side: str = ""
    hidden: bool = False
    shown_as: str = ""
    real_dice: RealDice = "none"
    keys: dict[str, Any] = {}

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Whatever has been worked out from this sheet, kept for as long as it stands."""
        return {}

    def plain(self) -> dict[str, Any]:
        """The sheet as a fight file would give it."""
        if Sheet not in self.memo:
            fields = msgspec.to_builtins(self)
            self.memo[Sheet] = {**{name: fields[name] for name in fields if name != "keys"}, **self.keys}
        plain: dict[str, Any] = self.memo[Sheet]
        return plain


def without_keepers_part(data: Any) -> Any:
    if type(data) is dict:
        return {key: without_keepers_part(each) for key, each in data.items() if key != KEEPERS_PART}
    return [*map(without_keepers_part, data)] if type(data) is list else data


class Condition(Struct, frozen=True, array_like=True, gc=False):
    """One source of a condition. The condition holds while any source whose rule is on does."""

    name: str
    rule: str
    cause: str = ""


class Effect(Struct, frozen=True, omit_defaults=True):
    """Something that lasts `rounds` more ends of a round, or until it is ended, and may hold conditions."""

    name: str
    rule: str
    rounds: int | None = None
    conditions: tuple[str, ...] = ()
    data: dict[str, Any] = {}
    id: int = 0
    # This round's end does not count against it, though it ticks.
    spared: bool = False


class Combatant(Struct, frozen=True, omit_defaults=True):
    """Within a command this is always current: the fold swaps its fields, and never edits their values."""

    id: str
    sheet: Sheet
    counters: dict[str, int] = {}
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    slots: dict[str, Any] = {}

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def hp(self) -> int:
        return self.counters.get("hp", 0)

    @property
    def max_hp(self) -> int:
        return self.counters.get("max_hp", 0)

    @property
    def health(self) -> str:
        """The word that the table gets in place of hit points."""
        hp, most = self.hp, self.max_hp
        if hp <= 0 < most:
            return "down"
        return "unhurt" if hp >= most else "hurt" if 2 * hp > most else "badly hurt"

    @property
    def is_open(self) -> bool:
        """Whether the whole table may see this combatant's numbers."""
        sheet = self.sheet
        return sheet.side == PLAYERS_SIDE and not sheet.hidden and not sheet.shown_as

    def read(self, keys: type[S]) -> S:
        """A rule's own keys on the sheet, decoded once."""
        memo = self.sheet.memo
        found: S | None = memo.get(keys)
        if found is None:
            found = memo[keys] = msgspec.convert(self.sheet.keys, keys, dec_hook=read_fraction)
        return found

    def conditions_under(self, rules: "Rules") -> frozenset[str]:
        """The conditions that hold. Those of a rule that is off sleep."""
        if not (self.conditions or self.effects):
            return _NO_CONDITIONS
        on, held = rules.on, []
        for each in self.conditions:
            if each.rule in on or each.rule == ENGINE:
                held.append(each.name)
        for effect in self.effects:
            if effect.rule in on:
                held += effect.conditions
        return frozenset(held)

    def conditions_in_sight(self, rules: "Rules") -> frozenset[str]:
        """Those that the table may know of."""
        return frozenset(name for name in self.conditions_under(rules) if not rules.hides(name))

    def __str__(self) -> str:
        """The name that the table knows, so that it is safe in any message."""
        return "someone" if self.sheet.hidden else self.sheet.shown_as or self.sheet.name


# Whom a term is about if it is the Keeper's, whatever sheets are open.
UNSEEN = Combatant("", Sheet("", hidden=True))


class Turns(Struct, frozen=True, omit_defaults=True, gc=False):
    """`waiting` is who has yet to finish a turn this round; the first of them has it now."""

    round: int = 1
    order: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    begun: bool = False
    arranged: bool = False
    # Those who have had their turn this round, in the order that they had it, if that is not `order`'s.
    played: tuple[str, ...] = ()

    @property
    def finished(self) -> tuple[str, ...]:
        """Those whose turn this round is past, the first first."""
        rest = {*self.order} - {*self.waiting}
        return tuple(who for who in dict.fromkeys((*self.played, *self.order)) if who in rest)

    @property
    def current(self) -> str | None:
        return self.waiting[0] if self.waiting else None


class InForce(Struct, frozen=True, omit_defaults=True):
    """What the log must know of a rule to be read without it."""

    version: str
    public: bool = False
    implicit: bool = False
    # The table is not told that it is on: its name alone may give a monster away.
    unlisted: bool = False


class Rules(Struct, frozen=True, dict=True, omit_defaults=True):
    """The rules that are on, and the fight's own options and table rows, which outlast a rule's absence."""

    on: dict[str, InForce] = {}
    options: dict[str, dict[str, Any]] = {}
    tables: dict[str, list[dict[str, Any]]] = {}
    # Rules that went off only because something that they need did, and that come back with it.
    dormant: tuple[str, ...] = ()
    # The conditions that only the Keeper sees, in `loose` form.
    secret: tuple[str, ...] = ()
    # The rules that are written as data, whether on or off, by name.
    written: dict[str, dict[str, Any]] = {}
    # By name, each adopted pack but for its rules, and with only the names of its rows.
    packs: dict[str, dict[str, Any]] = {}

    @cached_property
    def memo(self) -> dict[Any, Any]:
        return {}

    @property
    def names(self) -> list[str]:
        return [name for name, rule in self.on.items() if not rule.implicit]

    @property
    def listed(self) -> list[str]:
        """The names that the table may know."""
        return [name for name in self.names if not self.on[name].unlisted]

    @property
    def installed(self) -> frozenset[str]:
        """Those that are on, less the written ones."""
        return frozenset(self.on.keys() - self.written.keys())

    @property
    def wanted(self) -> list[str]:
        """Those that are on, or would be if their needs were met."""
        return [*self.names, *self.dormant]

    def awake(self, rule: str) -> bool:
        return rule in self.on or rule == ENGINE

    def hides(self, condition: str) -> bool:
        return bool(self.secret) and loose(condition) in self.secret


class Choice(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    chance: int | None = None
    # What it costs, or whatever else should be known before it is chosen.
    detail: str = ""


class Question(Struct, frozen=True, omit_defaults=True):
    """A choice to make, or `dice` to roll. `default` is for a script. A simulation prefers `advice`."""

    key: str
    text: str
    who: str = ""
    choices: tuple[Choice, ...] = ()
    dice: Dice | None = None
    default: str = ""
    advice: str = ""


class Action(Struct, frozen=True, omit_defaults=True):
    """A command, with all that it has been told so far: enough to run it again from the top."""

    seq: int
    id: str
    command: dict[str, Any]
    by: Sender = "keeper"
    seat: str = ""
    rolls: tuple[LoggedRoll, ...] = ()
    answers: dict[str, str] = {}


class Pending(Struct, frozen=True, omit_defaults=True):
    """An open question. Its `id` is the seq of the entry that asked it."""

    id: int
    question: Question
    action: Action
    secret: bool = False


class State(Struct):
    title: str = ""
    ended: bool = False
    rules: Rules = Rules()
    combatants: dict[str, Combatant] = {}
    turns: Turns = Turns()
    pending: Pending | None = None
    used_names: frozenset[str] = frozenset()

    def copy(self) -> "State":
        """A state that can be folded into without touching this one. The values inside are shared."""
        twin = copy(self)
        twin.combatants = {key: who.__copy__() for key, who in self.combatants.items()}  # type: ignore[attr-defined]
        return twin

    def conditions(self, who: Combatant) -> frozenset[str]:
        return who.conditions_under(self.rules)
