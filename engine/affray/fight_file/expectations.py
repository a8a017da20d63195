"""The `[expect]` table of a fight file, which makes it a test."""

from collections.abc import Iterator

from msgspec import Struct

from affray.errors import Problem, located
from affray.log.history import History
from affray.model.fields import Positive
from affray.names import loose
from affray.resolve.parsing import find


class Unmet(Problem):
    code = "unmet"


class Expect(Struct, frozen=True):
    chance: list[int] | None = None
    ac: list[int] | None = None
    damage: list[int] | None = None
    hp: dict[str, int] = {}
    subdual: dict[str, int] = {}
    conditions: dict[str, list[str]] = {}
    refused: Positive | None = None

    def check(self, history: History, steps: int, since: int = 1) -> None:
        """Compare with the events from entry `since` on, and with the state at the end."""
        with located("expect"):
            if (self.refused or 0) > steps:
                raise Unmet(f"step {self.refused} was to be refused, but there are only {steps}")
            misses = [
                f"{what} was to be {wanted}, but is {got}"
                for what, wanted, got in self._comparisons(history, since)
                if wanted is not None and wanted != got
            ]
            if misses:
                raise Unmet("; ".join(misses))

    def _comparisons(self, history: History, since: int) -> Iterator[tuple[str, object, object]]:
        events = [event for entry in history.entries(since) for event in entry.shown(keeper=True)]

        def each(field: str, *types: str) -> list[int]:
            return [event[field] for event in events if event["type"] in types and field in event]

        yield "chance", self.chance, each("chance", "fire", "strike", "defense", "check")
        yield "ac", self.ac, each("ac", "spray", "fire", "strike")
        yield "damage", self.damage, each("amount", "damage")
        state = history.state
        for counter, figures in (("hp", self.hp), ("subdual", self.subdual)):
            for name, wanted in figures.items():
                yield f"{counter} of {name}", wanted, find(state, name).counters.get(counter, 0)
        for name, words in self.conditions.items():
            held = state.conditions(find(state, name))
            yield f"conditions of {name}", sorted(map(loose, words)), sorted(map(loose, held))
