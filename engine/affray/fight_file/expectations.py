"""The `[expect]` table of a fight file, which makes it a test."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, defstruct

from affray.errors import Problem, located
from affray.log.history import History
from affray.model.fields import Positive
from affray.model.state import Rules
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.parsing import find


class Unmet(Problem):
    code = "unmet"


class _OwnKeys(Struct, frozen=True):
    hp: dict[str, int] = {}
    conditions: dict[str, list[str]] = {}
    refused: Positive | None = None


@cache
def expect_keys(catalog: Catalog) -> type[Struct]:
    """With a key for each figure and each counter that an installed rule declares."""
    rules = catalog.rules.values()
    keys: dict[str, Any] = {each.name: list[int | str] | None for rule in rules for each in rule.figures}
    keys |= {each.name: dict[str, int] | None for rule in rules for each in rule.counters}
    declared = [(name, kind, None) for name, kind in keys.items() if name not in _OwnKeys.__struct_fields__]
    return defstruct("Expect", declared, bases=(_OwnKeys,))


def read_expected(typed: Any, catalog: Catalog) -> dict[str, Any]:
    with located("expect"):
        return RuleSet.of(catalog, Rules()).reader.checked(typed, [expect_keys(catalog)])


def check_expected(
    expected: Mapping[str, Any], history: History, catalog: Catalog, steps: int, since: int = 1
) -> None:
    """Compare with the events from entry `since` on, and with the state at the end."""
    with located("expect"):
        if expected.get("refused", 0) > steps:
            raise Unmet(f"step {expected['refused']} was to be refused, but there are only {steps}")
        misses = [
            f"{what} was to be {wanted}, but is {got}"
            for what, wanted, got in _comparisons(expected, history, catalog, since)
            if wanted != got
        ]
        if misses:
            raise Unmet("; ".join(misses))


def _comparisons(
    expected: Mapping[str, Any], history: History, catalog: Catalog, since: int
) -> Iterator[tuple[str, object, object]]:
    state = history.state
    events = [event for entry in history.entries(since) for event in entry.shown(keeper=True)]
    for key, wanted in expected.items():
        if key == "conditions":
            for name, words in wanted.items():
                held = state.conditions(find(state, name))
                yield f"conditions of {name}", sorted(map(loose, words)), sorted(map(loose, held))
        elif isinstance(wanted, dict):
            for name, figure in wanted.items():
                yield f"{key} of {name}", figure, find(state, name).counters.get(key, 0)
        elif isinstance(wanted, list):
            fields = RuleSet.of(catalog, state.rules).figures[key]
            told = [event[field] for event in events if (field := fields.get(event["type"])) in event]
            # A number may have been typed in quotes.
            yield key, [int(each) if str(each).isdecimal() else each for each in wanted], told
