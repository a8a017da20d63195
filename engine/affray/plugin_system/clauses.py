"""The whole language of an `if`: a fact, and the words, numbers or truth that it must be."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import ceil, floor, nextafter
from typing import Any

from msgspec import Struct

from affray import limits
from affray.dice.rolls import Roll
from affray.errors import Invalid
from affray.names import loose, pick
from affray.plugin_system.validation import trimmed
from affray.plugin_system.vocabulary import Askable

_FIGURE = r"([+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?)"
_COMPARED = re.compile(rf"(>=|<=|>|<|==?|\u2265|\u2264)?{_FIGURE}%?")
_BETWEEN = re.compile(rf"{_FIGURE}[-\u2013]{_FIGURE}%?")
_FAR = 2.0**53
_TRUTHS = {"true": True, "false": False, "yes": True, "no": False}


class Span(Struct, frozen=True):
    low: float
    high: float
    said: str


class Clause:
    """`value` is what the log keeps, and `said` the same in a sentence."""

    def __init__(self, asked: Askable, name: str, typed: Any, edition: object, awake: bool) -> None:
        fact, self.asked = asked.fact, asked
        self.key = f"{asked.key}.{_word(name)}" if name else asked.key
        self._find, self._read = asked.find if awake else _nowhere, fact.read
        self._more = {"name": (name,), "edition": (edition,), None: ()}[fact.takes]
        items = typed if isinstance(typed, list) else [typed]
        if not 0 < len(items) <= limits.LIST_LENGTH:
            raise Invalid(f"a list must have from 1 to {limits.LIST_LENGTH} items")
        self.words: frozenset[str] = frozenset()
        self.cost, says = 1, fact.says
        self._matches: Callable[[Any], bool]
        if fact.kind == "truth":
            truth = _TRUTHS[pick("value", str(typed), _TRUTHS)]
            items, wanted, says = [truth], [], says[not truth]
            self._matches = lambda value: bool(value) is truth
        elif fact.kind == "word":
            wanted = items = [*map(_word, items)]
            self.words, self._matches = frozenset(map(loose, items)), self._has_a_word
        else:
            self._spans = [*map(_span, items)]
            wanted = [each.said for each in self._spans]
            self.cost, self._matches = len(items), self._in_a_span
        self.value = items if isinstance(typed, list) else items[0]
        self.said = f"{str(says).format(it=asked.it, name=name)} {' or '.join(wanted)}".strip()

    def holds(self, fight: Any, subject: Any) -> bool:
        if (it := self._find(subject)) is None:
            return False
        value = self._read(fight, it, *self._more) if self._more else self._read(fight, it)
        return value is not None and self._matches(value)

    def _has_a_word(self, value: str | Iterable[str]) -> bool:
        """A frozenset is of `loose` words already, so that a long list need not be gone through each time."""
        if isinstance(value, str):
            return loose(value) in self.words
        return not self.words.isdisjoint(value if type(value) is frozenset else map(loose, value))

    def _in_a_span(self, value: float | Roll) -> bool:
        for span in self._spans:
            if isinstance(value, Roll):
                if value.at_most(floor(span.high)) and not value.at_most(ceil(span.low) - 1):
                    return True
            elif span.low <= value <= span.high:
                return True
        return False


def flattened(typed: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """TOML makes tables of `who.tags`, unless the key is in quotes."""
    for key, value in typed.items():
        if isinstance(value, dict) and value:
            yield from flattened(value, f"{above}{key}.")
        else:
            yield (above + key)[: 2 * limits.NAME_LENGTH], value


def _nowhere(subject: Any) -> None:
    return None


def _word(typed: Any) -> str:
    if type(typed) not in (str, int) or len(str(typed)) > limits.NAME_LENGTH:
        raise Invalid(f"expected a word of up to {limits.NAME_LENGTH} letters, not {typed!r:.40}")
    return trimmed(str(typed))


def _span(typed: Any) -> Span:
    text = "".join(str(typed).split()) if type(typed) in (str, int, float) else ""
    if between := _BETWEEN.fullmatch(text):
        low, high = map(_figure, between.groups())
        if low > high:
            raise Invalid(f"{typed!r} runs backwards; write the lower number first")
        return Span(low, high, f"from {between[1]} to {between[2]}")
    if not (compared := _COMPARED.fullmatch(text)):
        raise Invalid(f'expected a number, or text such as ">= 4", "< 10" or "3-6", not {typed!r:.40}')
    sign, said = compared.groups()
    figure = _figure(said)
    match sign:
        case ">=" | "\u2265":
            return Span(figure, _FAR, f"at least {said}")
        case "<=" | "\u2264":
            return Span(-_FAR, figure, f"at most {said}")
        case ">":
            return Span(nextafter(figure, _FAR), _FAR, f"more than {said}")
        case "<":
            return Span(-_FAR, nextafter(figure, -_FAR), f"less than {said}")
    return Span(figure, figure, said)


def _figure(text: str) -> float:
    if abs(figure := float(text)) > limits.NUMBER:
        raise Invalid(f"{text} is over the limit of {limits.NUMBER:,}")
    return figure
