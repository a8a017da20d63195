"""How one set of rules differs from another, in words."""

from collections.abc import Iterator
from typing import Any

import msgspec

from affray.builtin.house_rules import setting_in_words
from affray.plugin_system.choosing import dotted
from affray.plugin_system.ruleset import RuleSet


def differences(usual: RuleSet, other: RuleSet) -> Iterator[str]:
    was, now = usual.chosen, other.chosen

    def worded(name: str) -> str:
        return name if name in {*was.written, *now.written} else name.replace("_", " ")

    yield from (f"with {worded(name)}" for name in now.names if name not in was.on)
    yield from (f"without {worded(name)}" for name in was.names if name not in now.on)
    shared = [name for name in now.written if name in was.on and name in now.on]
    yield from (f"with {name} rewritten" for name in shared if now.written[name] != was.written.get(name))
    before = options_of(usual)
    for path, value in options_of(other).items():
        if value != before.get(path, _default(other, path)):
            yield f"with {worded(path.replace('.', ' '))} set to {setting_in_words(value)}"
    for table in dict.fromkeys((*was.tables, *now.tables)):
        if table in other.tables and [*usual.rows(table)] != [*other.rows(table)]:
            yield f"with other rows of {worded(table)}"


class Differences:
    """Each way in which two fights' rules differ, with the entries for which it holds."""

    def __init__(self) -> None:
        self._spans: dict[str, list[list[int]]] = {}
        self._rules: object = None
        self._current: list[str] = []
        self._seq = 0

    def note(self, seq: int, usual: RuleSet, other: RuleSet) -> None:
        earlier = self._current
        if (usual, other) != self._rules:
            self._rules, self._current = (usual, other), [*differences(usual, other)]
        for words in self._current:
            if words not in earlier:
                self._spans.setdefault(words, []).append([seq, seq])
            self._spans[words][-1][1] = seq
        self._seq = seq

    def __str__(self) -> str:
        def when(spans: list[list[int]]) -> str:
            each = (
                f"entry {first}" if first == last else f"entries {first} to {last}" for first, last in spans
            )
            return "" if spans == [[1, self._seq]] else f" (in {', '.join(each)})"

        return "; ".join(words + when(spans) for words, spans in self._spans.items())


def options_of(rules: RuleSet) -> dict[str, Any]:
    """By `rule.option`, each option of the rules that are on, set or not."""
    on = {name: rule.options for name, rule in rules.rules.items() if rule.options}
    return dotted({name: _plain(rules.options[options]) for name, options in on.items()})


def _default(rules: RuleSet, path: str) -> Any:
    name = path.partition(".")[0]
    options = rules.rules[name].options
    return dotted({name: _plain(options())}).get(path) if options else None


def _plain(options: msgspec.Struct) -> dict[str, Any]:
    every = {field.encode_name: getattr(options, field.name) for field in msgspec.structs.fields(options)}
    plain: dict[str, Any] = msgspec.to_builtins(every, enc_hook=str)
    return plain
