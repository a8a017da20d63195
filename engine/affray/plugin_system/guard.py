"""What stands between the engine and a stranger's rule, and how to tell which rules are running."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray import limits
from affray.declarations.hooks import Hook
from affray.declarations.terms import TERMS, Looked, Term
from affray.errors import RuleFailure
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.watching import watching

_EXACT = frozenset({int, bool, Fraction})


class Guard(Struct, frozen=True):
    """Calls a stranger's `function`. Affray's own rules are type-checked and tested for leaks instead."""

    rule: str
    hook: Hook[Any, Any]
    function: Any
    call: Callable[[Any, Any], Any]

    def __call__(self, fight: Any, subject: Any) -> Any:
        outer, fight.stranger = fight.stranger, self.rule
        try:
            if self.hook.gives is Term and fight.telling:
                return self._terms(fight, subject)
            if self.hook.gives_many:
                return self._many(fight, subject)
            answer = self.call(fight, subject)
            return self._checked(answer) if answer is not None and self.hook.gives_one else answer
        finally:
            fight.stranger = outer

    def _many(self, fight: Any, subject: Any) -> list[Any]:
        """A lone answer would fail in whichever rule had asked, or as text be taken letter by letter."""
        answers, name = self.call(fight, subject) or (), self.function.__name__
        if type(answers) is str or not hasattr(answers, "__iter__"):
            raise RuleFailure(self.rule, f"{name} must `yield` its answer, or return a list")
        given = list(islice(answers, limits.ANSWERS + 1))
        if len(given) > limits.ANSWERS:
            raise RuleFailure(self.rule, f"{name} is over the limit of {limits.ANSWERS:,} answers")
        return [*map(self._checked, given)]

    def _checked(self, answer: Any) -> Any:
        if self.hook.gives is Term and not (type(answer) in TERMS and type(answer.value) in _EXACT):
            raise RuleFailure(self.rule, f"{answer!r:.60} is not a term with a whole number or a Fraction")
        if not isinstance(answer, self.hook.gives):
            raise RuleFailure(self.rule, f"{answer!r:.60} is no answer to the hook {self.hook.name}")
        return answer

    def _terms(self, fight: Any, quantity: Any) -> list[Any]:
        """A rule's terms are about any closed sheet that it has read, whether or not it says so."""
        with watching(fight.state.combatants.values()) as seen:
            given = self._many(fight, quantity)
        if not seen:
            return given
        closed = next(iter(seen.values()))
        return [*(replace(each, about=closed) for each in given), Looked(0, "", closed)]


class Running(Struct, frozen=True):
    rule: str
    place: str


def running(frames: Iterable[tuple[FrameType, int]], catalog: Catalog) -> Iterator[Running]:
    """The rules whose code these frames are in, given and found outermost first.

    Rules that are objects may share their code, so it is their guard that says which was called.
    """
    guarded: dict[str, str] = {}
    for frame, line in frames:
        file = frame.f_code.co_filename
        if frame.f_code is Guard.__call__.__code__:
            guard = frame.f_locals["self"]
            guarded[guard.function.__code__.co_filename] = guard.rule
        elif rule := guarded.get(file) or catalog.owner(module_of(frame)):
            yield Running(rule, f"{Path(file).name}, line {line}")


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))
