"""Reads data as people type it into declared structs: loose keys and names, and errors that say where."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from affray import limits
from affray.declarations.outcomes import OUTCOME
from affray.declarations.tables import Index, Row
from affray.errors import Invalid, Problem, Refused, located
from affray.model.fields import read_fraction
from affray.model.state import Combatant
from affray.names import loose, nearest, pick, unknown

S = TypeVar("S", bound=Struct)

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Three digits after a point could be thousands.
_NUMERAL = re.compile(r" *[+-]?[0-9]{1,15}(\.[0-9]{1,2})? *")
_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
    "<=": "up to",
    ">=": "from",
    "Object missing required field": "missing key",
}
_JARGON = re.compile(
    r"(?<!field )`(?:(?:int|float|str|bool|array|object|null)(?: \| )?)+`|[<>]=|Object missing required field"
)
_LISTS = (inspect.ListType, inspect.VarTupleType)


# So alike that a word is taken for a slip.
_SLIP = 0.8


class _BadOutcome(Invalid):
    """It lies deep in a sheet, so the entries around it add their names."""


def _nobody(name: str) -> Combatant:
    raise Invalid("no combatant can be named here")


def _no_key(key: str) -> bool:
    return False


class Reader(Struct):
    """`places` gives the structs whose keys a place may hold, and `rows` a table or group of tables.

    With `published`, a name that is in no row gets its suggestion from those rows alone.
    A key that no rule declares is an error, unless `spares` takes it for an orphan, which is a key of a rule
    that is no longer installed. It then stays as it is or, with `pruning`, is left out.
    """

    places: Callable[[str], Sequence[type[Struct]]]
    rows: Callable[[str], Index[Row]]
    combatant: Callable[[str], Combatant] = _nobody
    keeper: bool = True
    published: Callable[[str], Index[Row]] | None = None
    spares: Callable[[str], bool] = _no_key
    pruning: bool = False
    # How many outcomes the data is inside.
    depth: int = 0

    def sparing(self, spares: Callable[[str], bool] = lambda key: True) -> "Reader":
        return replace(self, spares=spares)

    def without_orphans(self, data: Any, structs: Sequence[type[Struct]]) -> tuple[dict[str, Any], list[str]]:
        """Stored data less the keys that no rule declares, at any depth, and those keys."""
        orphans: set[str] = set()

        def note(key: str) -> bool:
            orphans.add(key)
            return True

        return replace(self, spares=note, pruning=True).tidy(data, structs), sorted(orphans)

    def read(self, data: Any, struct: type[S]) -> S:
        return convert(self.tidy(data, [struct]), struct)

    def checked(self, data: Any, structs: Sequence[type[Struct]]) -> dict[str, Any]:
        """The data in its proper spelling, once every struct that shares it has accepted it."""
        tidy = self.tidy(data, structs)
        for struct in structs:
            convert(tidy, struct)
        return tidy

    def tidy(self, data: Any, structs: Sequence[type[Struct]]) -> dict[str, Any]:
        """The data in its proper spelling, with combatants in place of their names. A null is no key."""
        fields = _fields(tuple(structs))
        tidy: dict[str, Any] = {}
        for key, value in self.spell_keys(data, structs).items():
            if value is None or (self.pruning and key not in fields):
                continue
            try:
                for wanted in fields.get(key, ()):
                    value = self._value(value, wanted)
            except Problem as problem:
                problem.args = (f"{key}: {problem}",)
                raise
            tidy[key] = value
        return tidy

    def spell_keys(self, data: Any, structs: Sequence[type[Struct]]) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise Invalid(f"expected a table of keys, not {data!r:.40}")
        fields = _fields(tuple(structs))
        spelt = {key if key in fields else self._spelt(key, fields): value for key, value in data.items()}
        if len(spelt) < len(data):
            _refuse_repeats(data)
        return spelt

    def _spelt(self, key: str, fields: Collection[str]) -> str:
        is_orphan = loose(key) not in map(loose, fields) and self.spares(key)
        return key if is_orphan else pick("key", key, fields)

    def _value(self, value: Any, wanted: inspect.Type) -> Any:
        match wanted:
            case inspect.IntType() | inspect.FloatType():
                return value if type(value) is int else _number(value)
            case inspect.StructType() if wanted.cls is Combatant:
                if not isinstance(value, str):
                    raise Invalid("expected the name of a combatant")
                return self.combatant(value)
            case inspect.Metadata():
                return self._marked(self._value(value, wanted.type), wanted.extra or {})
            case inspect.UnionType():
                fitting = (
                    each for typed in (value, _number(value)) for each in wanted.types if _fits(typed, each)
                )
                return self._value(value, next(fitting, wanted.types[0]))
            case inspect.StructType():
                return self.tidy(value, [wanted.cls])
            case inspect.ListType() | inspect.VarTupleType():
                items = value if isinstance(value, (list, tuple)) else [value]
                read = [self._item(item, wanted.item_type) for item in _bounded(items, wanted.max_length)]
                return [item for item in read if item != {}] if self.pruning else read
            case inspect.DictType() if isinstance(value, dict):
                _refuse_repeats(_bounded(value))
                if "known" in (getattr(keys := wanted.key_type, "extra", None) or ()):
                    value = {self._value(key, keys): item for key, item in value.items() if item is not None}
                return {key: self._value(item, wanted.value_type) for key, item in value.items()}
            case inspect.LiteralType() if isinstance(value, str):
                spellings = {str(each): each for each in wanted.values}
                return spellings[pick("value", value, spellings)]
        return value

    def _item(self, item: Any, wanted: inspect.Type) -> Any:
        try:
            return self._value(item, wanted)
        except _BadOutcome:
            name = item.get("name", "") if isinstance(item, dict) else ""
            with located(str(name)[: limits.NAME_LENGTH]):
                raise

    def _outcome(self, keys: Any) -> dict[str, Any]:
        if not isinstance(keys, dict) or not keys:
            raise Invalid(f"an outcome is a key with a value, such as `damage` with 1d6, not {keys!r:.40}")
        if self.depth >= limits.OUTCOME_DEPTH:
            raise Invalid(f"outcomes nest at most {limits.OUTCOME_DEPTH} deep")
        known = {kind.__struct_encode_fields__[0]: kind for kind in self.places(OUTCOME)}
        kinds = {loose(word): kind for word, kind in known.items()}
        words = [key for key in keys if loose(key) in kinds and keys[key] is not None]
        if len(words) > 1:
            raise Invalid(f"{words[0]} and {words[1]} are two outcomes; write each by itself")
        if words:
            return replace(self, depth=self.depth + 1).checked(keys, [kinds[loose(words[0])]])
        others = set(map(loose, _fields(tuple(kinds.values()))))
        word = next((key for key in keys if loose(key) not in others), None)
        if word is None:
            raise Invalid(f"an outcome needs one of these words: {', '.join(known)}")
        if self.spares(word):
            return {} if self.pruning else keys
        raise unknown(OUTCOME, word, known)

    def any_word(self, word: str, sources: Sequence[str]) -> str:
        tables = [*map(self.published or self.rows, sources)]
        if row := next(filter(None, (table.get(word) for table in tables)), None):
            return row.name
        if near := nearest(word, (row.name for table in tables for row in table), _SLIP):
            raise Invalid(f"{word[: limits.NAME_LENGTH]!r} looks like a slip; did you mean {near!r}?")
        return trimmed(word)

    def _marked(self, value: Any, marks: Mapping[str, Any]) -> Any:
        if "keeper" in marks and not self.keeper:
            raise Refused("only the Keeper may give this", "forbidden")
        if "place" in marks:
            return self.checked(value, self.places(marks["place"]))
        if OUTCOME in marks:
            try:
                return self._outcome(value)
            except Invalid as problem:
                raise _BadOutcome(str(problem)) from None
        if "check" in marks and type(value) in (str, int):
            marks["check"](value)
            return str(value)
        if isinstance(value, str):
            if "table" in marks:
                table = marks["table"]
                return (self.rows(table).get(value) or (self.published or self.rows)(table)[value]).key
            if "known" in marks:
                return self.any_word(value, marks["known"])
            if "trim" in marks:
                return trimmed(value)
        return value


def convert(tidy: Any, struct: type[S]) -> S:
    try:
        return msgspec.convert(tidy, struct, dec_hook=read_fraction)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        cause = _JARGON.sub(_in_plain_words, cause.replace(" | null", ""))
        where = f"{path.strip('.`').replace('[...]', '')}: " if path else ""
        raise Invalid(f"{where}{cause[0].lower()}{cause[1:]}") from None


def _in_plain_words(jargon: re.Match[str]) -> str:
    return " or ".join(_PLAIN_WORDS[each] for each in jargon[0].strip("`").split(" | "))


def check_plain(data: Any, depth: int = 0) -> None:
    """Refuse what could not be logged and read back as it is."""
    if depth > limits.NESTING:
        raise Invalid(f"data is nested more than {limits.NESTING} deep")
    if isinstance(data, (dict, list, tuple)):
        for item in data.values() if isinstance(data, dict) else data:
            if type(item) is not str:
                check_plain(item, depth + 1)
    elif isinstance(data, (int, float)):
        if not abs(data) < 2**53:
            raise Invalid("a number is too large")
    elif data is not None and not isinstance(data, str):
        raise Invalid(f"{data} is not text, a number, a list or a table; put it in quotes")


def nested(data: Any) -> Iterator[Any]:
    """Plain data itself, and every value at any depth in it."""
    waiting = [data]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, (dict, list, tuple)):
            waiting += each.values() if isinstance(each, dict) else each


def marked(structs: Sequence[type[Struct]], mark: str) -> dict[str, Any]:
    """The keys that have a mark, each with its value."""
    return {
        key: each.extra[mark]
        for key, types in _fields(tuple(structs)).items()
        for wanted in types
        for each in (wanted.types if isinstance(wanted, inspect.UnionType) else [wanted])
        if isinstance(each, inspect.Metadata) and each.extra and mark in each.extra
    }


@cache
def _fields(structs: tuple[type[Struct], ...]) -> dict[str, list[inspect.Type]]:
    fields: dict[str, list[inspect.Type]] = {}
    for info in inspect.multi_type_info(structs):
        assert isinstance(info, inspect.StructType)
        for field in info.fields:
            fields.setdefault(field.encode_name, []).append(field.type)
    return fields


def _number(value: Any) -> Any:
    """A number may come in quotes, and a whole one with a point."""
    if type(value) is str and _NUMERAL.fullmatch(value):
        value = float(value)
    return int(value) if type(value) is float and value.is_integer() else value


def _fits(value: Any, wanted: inspect.Type) -> bool:
    if isinstance(wanted, inspect.Metadata):
        return _fits(value, wanted.type)
    if isinstance(value, dict):
        return isinstance(wanted, inspect.DictType | inspect.StructType)
    if isinstance(value, list | tuple):
        return isinstance(wanted, _LISTS)
    if isinstance(value, str) and isinstance(wanted, inspect.LiteralType):
        return loose(value) in (loose(str(each)) for each in wanted.values)
    return isinstance(wanted, inspect.StrType if isinstance(value, str) else inspect.IntType)


def _bounded(items: Any, most: int | None = None) -> Any:
    most = most or limits.LIST_LENGTH
    if len(items) > most:
        raise Invalid(f"{len(items)} items are over the limit of {most}")
    return items


def _refuse_repeats(keys: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for key in keys:
        if seen.setdefault(loose(key), key) != key:
            raise Invalid(f"{seen[loose(key)]!r} and {key!r} are the same key, given twice")


def trimmed(name: str) -> str:
    name = " ".join(name.split())
    if _UNPRINTABLE.search(name):
        raise Invalid(f"{name[: limits.NAME_LENGTH]!r} holds a control character")
    if not loose(name):
        raise Invalid("a name cannot be blank")
    return name
