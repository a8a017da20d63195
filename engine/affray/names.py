"""Names match whatever their letter case, spaces, hyphens, underscores or style of quote mark."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher, get_close_matches
from heapq import nlargest

from affray import limits
from affray.errors import Invalid

_IGNORED = re.compile(r"[\s_\-\u2010-\u2015]+")
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_NUMBER = re.compile(r"(?<=.) [0-9]{1,6}$")
_FEW = 8
_COMPARED = 20
_REMEMBERED = 20_000


class _LooseForms(dict[str, str]):
    """A cache that costs one look-up, and that a flood of long or novel names cannot grow."""

    def __missing__(self, name: str) -> str:
        form = _IGNORED.sub("", unicodedata.normalize("NFKC", name[: 2 * limits.NAME_LENGTH])).casefold()
        form = form.translate(_STRAIGHT)
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(name) <= limits.NAME_LENGTH:
            self[name] = form
        return form


# The form in which two names are compared.
loose: Callable[[str], str] = _LooseForms().__getitem__


def unknown(what: str, name: str, known: Iterable[str]) -> Invalid:
    """The error for a name that is not among `known`, with the nearest that is."""
    by_key = {loose(each): each for each in known}
    message = f"unknown {what} {name[: limits.NAME_LENGTH]!r}"
    if near := nearest(name, by_key.values(), likeness=0.55):
        return Invalid(f"{message}; did you mean {near!r}?")
    if 0 < len(by_key) <= _FEW:
        return Invalid(f"{message}; choose from {', '.join(map(repr, by_key.values()))}")
    return Invalid(message)


def nearest(name: str, known: Iterable[str], likeness: float) -> str | None:
    """The name in `known` that this one may be a slip for. A `likeness` of 1 is the very same."""
    by_key = {loose(each): each for each in known}
    near = get_close_matches(loose(name), _likeliest(loose(name), by_key), n=1, cutoff=likeness)
    return by_key[near[0]] if near else None


def _likeliest(name: str, known: Iterable[str]) -> list[str]:
    """Those with the most letters in common. A full comparison of two long names takes a millisecond."""
    matcher = SequenceMatcher(b=name)

    def in_common(other: str) -> float:
        matcher.set_seq1(other)
        return matcher.quick_ratio()

    return nlargest(_COMPARED, known, key=in_common)


def pick(what: str, name: str, known: Iterable[str]) -> str:
    """The spelling in `known` that `name` means."""
    spellings = list(known)
    wanted = loose(name)
    for spelling in spellings:
        if loose(spelling) == wanted:
            return spelling
    raise unknown(what, name, spellings)


def unnumbered(name: str) -> str:
    """Ghoul, for Ghoul 2."""
    return _NUMBER.sub("", name)
