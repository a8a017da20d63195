"""What a rule opens to the rules that Keepers write: numbers to change, events to act on, and facts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from affray.declarations.terms import Term

Getter = Callable[[Any], Any]


def itself(subject: Any) -> Any:
    return subject


class Fact(Struct, frozen=True, eq=False):
    """Something that an `if` can ask, wherever there is an instance `of` this class. With None, anywhere.

    One of `Combatant` is asked as `who.NAME` or `target.NAME`. `read` takes the fight and that instance,
    and gives words, a number or a `Roll`, a truth, or None if the fact is not there.
    """

    name: str
    of: type | None
    kind: Literal["word", "number", "truth"]
    read: Callable[..., Any]
    # The words before the value, in which {it} is the combatant. A truth has those for true and for false.
    says: str | tuple[str, str]
    # Whose closed sheet it would tell of. For a fact of a combatant, that is only theirs.
    about: Sequence[str] = ("who", "target")
    # Lists of words or tables. It must be in one of the `choices`, and a form offers `suggesting` too.
    choices: Sequence[str] = ()
    suggesting: Sequence[str] = ()
    # A third argument of `read`: the last part of its key, as in `who.skills.Dodge`, or the rule's edition.
    takes: Literal["name", "edition"] | None = None
    # Given the fight, the instance and the `loose` words, whether it is the Keeper's even on an open sheet.
    hides: Callable[[Any, Any, frozenset[str]], bool] | None = None


class Occasion(Struct, frozen=True, kw_only=True, eq=False):
    """`who` and `target` are each what a sentence calls them, and how to find them from the `subject`."""

    name: str
    says: str
    subject: Any
    who: tuple[str, Getter]
    target: tuple[str, Getter] | None = None
    # What a Keeper should know before writing a rule for it.
    note: str = ""
    # How to find an instance of each class whose facts it has. There may be none.
    has: Mapping[type, Getter] = {}
    # Given the fight and the subject, whether this is the occasion at all.
    only: Callable[[Any, Any], bool] | None = None
    # Whether the subject's own figures are the Keeper's, whoever it is about.
    closed: Callable[[Any], bool] | None = None


class Changeable(Occasion, frozen=True, kw_only=True, eq=False):
    """A quantity that a written rule can `change`."""

    # No bound may be below this.
    lowest: int | None = None
    # Given the quantity and a rule's terms, those that have a meaning there, in the quantity's own unit.
    converts: Callable[[Any, list[Term]], list[Term]] | None = None


class Trigger(Occasion, frozen=True, kw_only=True, eq=False):
    """A signal that a written rule can act `on`. Its outcomes fall on the `target`."""
