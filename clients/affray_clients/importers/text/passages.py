"""A run of tokens, with the means to match them and to say what was made of them."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise

from msgspec.structs import replace

from affray.views.imports import UNUSED, Stretch
from affray_clients.importers.printed import one_line
from affray_clients.importers.text.tokens import Gap, Token, tokens_of
from affray_clients.importers.words import LANGUAGES, Vocabulary, vocabulary

NOTE = "note"
# The use of text that has been reported already, with a reason.
REFUSED = "refused"
_NO_SUBJECT = (NOTE, REFUSED, "name", "columns")
_EDGE = Token("", 0, 0, {"edge"})


class Passage:
    def __init__(self, source: str, tokens: list[Token]) -> None:
        self._source, self._tokens = source, tokens

    @classmethod
    def of(cls, text: str, words: Vocabulary | None = None) -> "Passage":
        return cls(text, tokens_of(text, words or vocabulary(*LANGUAGES)))

    def __len__(self) -> int:
        return len(self._tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self._tokens)

    def __getitem__(self, at: int) -> Token:
        """Before the first and after the last there is a token that is an `edge`."""
        return self._tokens[at] if 0 <= at < len(self._tokens) else _EDGE

    def part(self, start: int, end: int | None = None) -> "Passage":
        return Passage(self._source, self._tokens[max(0, start) : end])

    @property
    def last(self) -> Token:
        return self[len(self) - 1]

    @property
    def printed(self) -> str:
        return self._source[self[0].start : self.last.end]

    @property
    def typed(self) -> str:
        """All of the text that this is a part of."""
        return self._source

    @property
    def text(self) -> str:
        return one_line(self.printed)

    @property
    def word_count(self) -> int:
        """An aside counts as one."""
        return sum(self[at].gap > Gap.NONE or not at for at in self.outside_asides())

    def has(self, *tags: str) -> bool:
        return any(token.is_a(*tags) for token in self)

    def meanings(self, table: str) -> list[str]:
        return [token.means(table) for token in self if token.means(table)]

    def match(self, at: int, pattern: str) -> int:
        """Where a pattern of tags ends, or 0. In `a|b c? d*`, c may be left out and d may be repeated."""
        for tags, how in _steps(pattern):
            if not how and not self[at].is_a(*tags):
                return 0
            while self[at].is_a(*tags) and at < len(self):
                at += 1
                if how != "*":
                    break
        return at

    def skip(self, at: int, pattern: str) -> int:
        return self.match(at, pattern) or at

    def until(self, at: int, ends: Callable[[Token], object], reach: int | None = None) -> int:
        """The place of the next token that `ends` accepts, or else of the end."""
        last = len(self) if reach is None else min(len(self), at + reach)
        return next((each for each in range(at, last) if ends(self[each])), last)

    def after_aside(self, at: int) -> int:
        """Past the brackets that open here, if any do."""
        end = at + self[at].aside
        return end if end <= len(self) else at

    def outside_asides(self) -> list[int]:
        """The places of the tokens that are not inside brackets."""
        places, at = [], 0
        while at < len(self):
            places.append(at)
            at = max(at + 1, self.after_aside(at))
        return places

    def split(self, starts: Callable[[int], object]) -> list["Passage"]:
        cuts = [0, *filter(starts, range(1, len(self))), len(self)]
        return [self.part(start, end) for start, end in pairwise(cuts) if start < end]

    def lines(self) -> list["Passage"]:
        return self.split(lambda at: self[at].starts_line)

    def cells(self) -> list["Passage"]:
        return self.split(lambda at: self[at].column != self[at - 1].column)

    def under(self, label: str) -> "Passage":
        """A cell as a line of its own, with its heading before it."""
        lead = f"{label}: "
        moved = [replace(each, start=each.start + len(lead), end=each.end + len(lead)) for each in self]
        return Passage(lead + self._source, [Token(label, 0, len(label), set(), use="columns"), *moved])

    def free(self) -> list["Passage"]:
        """The stretches that nothing has claimed."""
        parts = self.split(lambda at: bool(self[at].use) != bool(self[at - 1].use))
        return [part for part in parts if not part[0].use]

    def claim(self, use: str) -> None:
        for token in self:
            token.use = use

    def left_over(self, about: str = "", always: bool = False) -> Iterator[str]:
        """What is unclaimed and says something. If it goes on from a claim, it is told with that."""
        for part in self.split(lambda at: self[at].use != self[at - 1].use or self[at].gap == Gap.PARAGRAPH):
            if part[0].use:
                is_subject = part[0].use not in _NO_SUBJECT and not part[0].is_a("figure")
                if not always:
                    about = part[0].use if is_subject else ""
            elif part.says_something():
                first = part[part.skip(0, ",|;|:|.*")]
                is_new = part[0].gap == Gap.PARAGRAPH and part[0] is not self[0]
                is_new = is_new or (first.is_a("capital") and (first.starts_line or part[0].is_a("stop")))
                yield part.text if (is_new and not always) or not about else f"{about}: {part.text}"

    def says_something(self) -> bool:
        return any(
            token.is_a("word", "number", "decimal", "die")
            and not token.is_a("and", "or", "but", "plus", "none")
            for token in self
        )

    def stretches(self) -> list[Stretch]:
        """The text again, in pieces by their use."""
        pieces, position = [], self[0].start
        for use, group in groupby(self, lambda token: token.use):
            part = Passage(self._source, [*group])
            if use == REFUSED or (not use and part.says_something()):
                use = UNUSED
            pieces += [Stretch(self._source[position : part[0].start]), Stretch(part.printed, use)]
            position = part.last.end
        return [piece for piece in pieces if piece.text]


@cache
def _steps(pattern: str) -> list[tuple[list[str], str]]:
    steps = [(step.rstrip("?*"), step) for step in pattern.split()]
    return [(tags.split("|"), step.removeprefix(tags)) for tags, step in steps]
