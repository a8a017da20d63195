"""What a rule declares about an event, and the events of the engine."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Struct

from affray.declarations.commands import Command
from affray.declarations.outcomes import Cause, Outcomes
from affray.model.state import Combatant, Effect, Sheet

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

# "lead" starts a line of the story, "result" adds to it, and "working" is the arithmetic beneath.
Style = Literal["lead", "result", "working"]
Story = Iterable[str | tuple[str, ...]]


class About:
    """Marks a field that the table may see while the combatants in these other fields have open sheets."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields


ASIDE = object()

Public = Annotated[T, About()]
OfWho = Annotated[T, About("who")]
OfTarget = Annotated[T, About("target")]
OfBoth = Annotated[T, About("who", "target")]
# For other rules to read. It is not logged.
Aside = Annotated[T, ASIDE]


class Signal(Struct):
    """Something that rules can react to, and that is neither logged nor told."""


class Event(Signal):
    """Something that is logged and told. A field is the Keeper's alone unless its type says otherwise."""

    type: ClassVar[str]
    style: ClassVar[Style] = "lead"

    def story(self) -> Story:
        """The pieces of its line, as `str.format` templates over the fields.

        The table's line leaves out each piece that names a field which the table may not see.
        A piece may be a tuple of templates, and then the first that can be filled in is used.
        """
        return ()

    def for_table(self) -> "Event | None":
        """What the table is told in this one's place, if leaving fields out is not enough."""
        return self


class Outfitted(Signal):
    """A combatant joined, or their sheet (`before`) or the rules changed. `fresh` rules are new to them."""

    who: Combatant
    fresh: frozenset[str]
    before: Sheet | None = None


class Editing(Signal):
    """A sheet is about to take these `changes`, to which a rule may add what follows from them."""

    who: Combatant
    changes: dict[str, Any]


class Joining(Signal):
    """Someone with no id yet is about to join. A rule may make `changes` to their sheet."""

    who: Combatant
    changes: dict[str, Any]


class Restated(Signal):
    """An edit has said how some figures stand now. `keys` are those of the place `now`."""

    who: Combatant
    keys: dict[str, Any]

    def read(self, keys: type[S]) -> S:
        return msgspec.convert(self.keys, keys)


class CarriedOver(Signal):
    """A combatant has come from an earlier fight, with all their state."""

    who: Combatant


class Doubled(Signal):
    """In odds or a simulation, `who` is a stand-in or a copy. Give them only what the table sees `of` it."""

    who: Combatant
    of: Combatant


class Performed(Signal):
    """A command has been carried out."""

    command: Command


class ConditionsTick(Signal):
    """The round is ending for someone who has conditions. Their effects have just ticked."""

    who: Combatant


class RoundEnding(Signal):
    """Everyone's effects have ticked, and none has expired yet."""


class RoundEndingFor(Signal):
    """It comes for each combatant in turn, once every rule has reacted to `RoundEnding`."""

    who: Combatant


class RoundEnded(Signal):
    """Effects have ticked and expired, and the next round has not begun."""


class RuleActed(Event):
    """A written rule is about to have its outcomes befall someone."""

    type = "rule_acted"
    name: Public[str]
    target: Public[Combatant]
    then: Aside[Outcomes]
    cause: Aside[Cause]

    def for_table(self) -> Event | None:
        return None if self.cause.closed else self

    def story(self) -> Story:
        return ["House rule: {name}."]


class ConditionsChanged(Event):
    type = "conditions"
    style = "result"
    target: Public[Combatant]
    gained: Public[list[str]]
    lost: Public[list[str]]
    # The conditions that one has, where the rest are what one is.
    nouns: Aside[tuple[str, ...]] = ()
    secret: Aside[tuple[str, ...]] = ()

    def for_table(self) -> Event | None:
        if not self.secret:
            return self
        gained, lost = (
            [name for name in each if name not in self.secret] for each in (self.gained, self.lost)
        )
        return ConditionsChanged(self.target, gained, lost, self.nouns) if gained or lost else None

    def story(self) -> Story:
        changed = self.gained or self.lost
        has, being = ("has a", "is") if self.gained else ("no longer has a", "is no longer")
        parts = [f"{has} {name}" for name in changed if name in self.nouns]
        if adjectives := [name for name in changed if name not in self.nouns]:
            parts.append(f"{being} {(', ' if self.gained else ' or ').join(adjectives)}")
        return ["{target} " + " and ".join(parts).replace("{", "{{").replace("}", "}}") + "."]


class _EffectEvent(Event):
    style = "working"
    target: OfTarget[Combatant]
    effect: OfTarget[str]
    rounds: OfTarget[int | None]
    source: Aside[Effect]
    secret: Aside[bool] = False

    def for_table(self) -> Event | None:
        return None if self.secret else self


class EffectStarted(_EffectEvent):
    type = "effect_started"

    def story(self) -> Story:
        return ["That lasts {rounds} round" + ("." if self.rounds == 1 else "s.")]


class EffectTick(_EffectEvent):
    type = "effect_tick"


class EffectEnded(_EffectEvent):
    type = "effect_ended"
    # Its time is up, as against its being ended early.
    ran_out: Aside[bool] = False
