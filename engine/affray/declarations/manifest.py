"""What a rule declares about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, get_args

from msgspec import Struct
from msgspec.structs import fields

from affray.declarations.commands import Command, Players, secret_fields
from affray.declarations.events import Event
from affray.declarations.facts import Changeable, Fact, Trigger
from affray.declarations.hooks import Hook
from affray.declarations.outcomes import Outcome
from affray.declarations.panels import Digest
from affray.declarations.tables import Row, Table
from affray.declarations.words import check_words
from affray.model.state import Effect


class Counter(Struct, frozen=True):
    """A counter that clients show, and that a fight file can `[expect]` by its name."""

    name: str
    label: str
    # It is counted against the hit points, and shown beside them unless it is 0.
    harm: bool = False
    # It is shown on the cards, and not only in the dossier.
    on_card: bool = False


class Figure(Struct, frozen=True):
    """A field of some events, which a fight file can `[expect]` by this name.

    Clients show it with its `unit`, and under its `label` if it has one.
    """

    name: str
    events: Sequence[type[Event]]
    field: str = ""
    unit: str = ""
    label: str = ""


class Shortcut(Struct, frozen=True):
    """A button that opens a command's form: among the actor's, with its `key`, or on each dossier.

    One at a `row` is beside each row of the table that a key of the command names. That of the `strip` is
    sent when a token is dragged, with a list as `who` and the new value as `at`.
    """

    command: type[Command]
    key: str = ""
    place: Literal["actor", "dossier", "row", "strip"] = "actor"


class Rule(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    summary: str
    # Raise it when the same dice would give another result, so that a fight never changes rules unawares.
    version: str = "1"
    # Rules with the same role are rivals: switching one on switches the other off.
    role: str = ""
    # Capabilities, which other rules can need without naming this one.
    provides: Sequence[str] = ()
    # Capabilities, roles, or names of rules.
    needs: Sequence[str] = ()
    options: type[Struct] | None = None
    # Keys by place: "sheet", a place that another rule opens with `keys_of`, or another rule's command.
    keys: Mapping[str, type[Struct]] = {}
    # Keys and conditions that give it work. A simulation skips its hooks if it has none, and keeps nothing.
    idle_without: Sequence[str] = ()
    commands: Sequence[type[Command]] = ()
    outcomes: Sequence[type[Outcome]] = ()
    shortcuts: Sequence[Shortcut] = ()
    # These are told as this rule's, whoever emits them. Any other is told as that of the rule that does.
    events: Sequence[type[Event]] = ()
    figures: Sequence[Figure] = ()
    counters: Sequence[Counter] = ()
    # Additions to lists of words, which keys name with `word_of`.
    words: Mapping[str, Sequence[str]] = {}
    # What the rule keeps for each combatant. Every field needs a default.
    slot: type[Struct] | None = None
    # Whether the table is told that it is on, and sees its slot, panel and effects on open sheets.
    public: bool = False
    tables: Sequence[Table[Row]] = ()
    # Effects that the Keeper can start by name.
    effects: Sequence[Effect] = ()
    # Given an entry's events as one audience has them, lines that each stand for several.
    digests: Callable[[list[dict[str, Any]]], Iterable[Digest]] | None = None
    hooks: Sequence[Hook[Any, Any]] = ()
    # What the rules that Keepers write can change, act on and ask.
    numbers: Sequence[Changeable] = ()
    triggers: Sequence[Trigger] = ()
    facts: Sequence[Fact] = ()
    # Files of packs: those that a new fight can start from, on top of the standard rules, and any others.
    games: Sequence[Path] = ()
    packs: Sequence[Path] = ()
    # Further modules or objects with hook implementations.
    parts: Sequence[object] = ()
    # On whenever another rule needs it, and never listed.
    implicit: bool = False
    # On in a fight that names no rules. Only Affray's own rules can be.
    standard: bool = False

    def __post_init__(self) -> None:
        """A mistake fails here, at its own line, and not in the middle of a fight."""
        for key in (each.name for each in fields(self) if each.default == ()):
            if not isinstance(getattr(self, key), list | tuple):
                raise TypeError(f"`{key}` must be a list, as in {key}=[...]")
        if self.digests and not callable(self.digests):
            raise TypeError("`digests` must be one function")
        for name, words in self.words.items():
            check_words(name, words)
        for command in self.commands:
            _check_command(command)
        for outcome in self.outcomes:
            _check_outcome(outcome)
        for struct in filter(None, (self.options, self.slot, *self.keys.values())):
            if not (isinstance(struct, type) and issubclass(struct, Struct)):
                raise TypeError(f"{struct!r} must be a subclass of msgspec.Struct")
        for struct in filter(None, (self.options, self.slot)):
            if required := [field.name for field in fields(struct) if field.required]:
                raise TypeError(f"`{required[0]}` in {struct.__name__} needs a default")

    @property
    def meets(self) -> set[str]:
        """Every need that this rule meets."""
        return {self.name, self.role, *self.provides} - {""}


def words_of(rules: Iterable[Rule], name: str) -> tuple[str, ...]:
    """A list of words, as these rules together have it."""
    return tuple(dict.fromkeys(word for rule in rules for word in rule.words.get(name, ())))


class Plugin(Protocol):
    """A module or any other object, whose functions or methods implement hooks."""

    @property
    def RULE(self) -> Rule: ...


def _check_command(command: type[Command]) -> None:
    if not (isinstance(command, type) and issubclass(command, Command)):
        raise TypeError(f"{command!r} must be a subclass of Command")
    if not isinstance(getattr(command, "do", None), str):
        raise TypeError(f'{command.__name__} needs `do = "its_name"`, with no type annotation')
    if command.players not in get_args(Players):
        raise TypeError(f"`players` in {command.__name__} must be one of {get_args(Players)}")
    if "secret" in command.__struct_fields__ and "secret" not in secret_fields(command):
        raise TypeError(f"`secret` in {command.__name__} would hide nothing; give it the type `Secret`")


def _check_outcome(outcome: type[Outcome]) -> None:
    if not (isinstance(outcome, type) and issubclass(outcome, Outcome)):
        raise TypeError(f"{outcome!r} must be a subclass of Outcome")
    if not fields(outcome)[0].required:
        raise TypeError(f"{outcome.__name__} needs a first field with no default, which is its word")
    if not isinstance(getattr(outcome, "sentence", None), tuple):
        raise TypeError(f'{outcome.__name__} needs a tuple such as `sentence = ("age {{age}} years",)`')
