"""A record of hook calls, for whoever is writing a rule."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from affray.declarations.hooks import Hook
from affray.declarations.terms import Term, Total
from affray.dice.notation import Dice, Expression
from affray.dice.rolls import Roll
from affray.model.state import Combatant

_LONGEST = 200


class _Call(Struct):
    depth: int
    heading: str
    # It stays so unless the call returns.
    answer: str = "stopped"


class Trace:
    def __init__(self) -> None:
        self._calls: list[_Call] = []
        self._depth = 0

    def noting(
        self, hook: Hook[Any, Any], rule: str, function: str, call: Callable[[Any, Any], Any]
    ) -> Callable[[Any, Any], Any]:
        def noted(fight: Any, subject: Any) -> Any:
            about = subject.name if isinstance(subject, Combatant) else type(subject).__name__
            note = _Call(self._depth, f"{hook.name}({about}) {rule}.{function}")
            self._calls.append(note)
            self._depth += 1
            try:
                answer = call(fight, subject)
                if isinstance(answer, Iterator):
                    answer = list(answer)
            finally:
                self._depth -= 1
            note.answer = "nothing" if answer is None or answer == [] else _described(answer)[:_LONGEST]
            return answer

        return noted

    def take(self) -> list[str]:
        """A line for each call since the last time, indented under the call that led to it."""
        calls, self._calls = self._calls, []
        return [f"{'  ' * each.depth}{each.heading} -> {each.answer}" for each in calls]


def _described(value: object, nested: bool = False) -> str:
    match value:
        case Combatant():
            return value.name
        case Roll() | Total():
            return str(value.value)
        case Term() | Dice() | Expression() | str():
            return str(value)
        case Struct() if nested:
            return type(value).__name__
        case Struct():
            given = ((name, getattr(value, name)) for name in value.__struct_fields__)
            fields = (f"{name}={_described(each, True)}" for name, each in given if each or each is False)
            return f"{type(value).__name__}({', '.join(fields)})"
        case Iterable():
            items = ", ".join(_described(each, nested) for each in value)
            return f"[{items}]" if nested else items
    return str(value)
