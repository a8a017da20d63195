"""Rules never edit a number. They offer named terms, and `combine` works the number out."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from affray.model.state import Combatant


class Quantity(Struct, gc=False):
    """A number that rules have a say in. Subclass it with the facts that they need."""


class Term(Struct, gc=False):
    """`about` is whose secret the term is: the table sees a total only if it may see every term."""

    value: int | Fraction
    label: str
    about: Combatant | None = None
    rule: str = ""


class Add(Term):
    def __str__(self) -> str:
        return f"{self.label} {'' if self.value < 0 else '+'}{self.value}"


class Base(Add):
    """The figure that the sum starts from."""

    def __str__(self) -> str:
        if self.label == str(self.value):
            return self.label
        # "Class 2 = 10" and "10/5 = 2" would run together without the sign.
        return f"{self.label} {'= ' * self.label[-1:].isdigit()}{self.value}"


class Times(Term):
    def __str__(self) -> str:
        return f"{self.label} x {self.value}"


class Looked(Term):
    """Changes no number. It says that a rule has looked at whom it is `about`, whatever came of that."""

    def __str__(self) -> str:
        return f"(read the closed sheet of {self.about})" if self.about else "(secret)"


def kept_secret() -> Term:
    """Offer it beside a term that the table must not know of, whoever that is about."""
    return Looked(0, "")


class AtMost(Term):
    def __str__(self) -> str:
        return f"{self.label}: at most {self.value}"


class AtLeast(Term):
    def __str__(self) -> str:
        return f"{self.label}: at least {self.value}"


TERMS = frozenset({Base, Add, Times, AtMost, AtLeast, Looked})


class Total(Struct, gc=False):
    """A number with its arithmetic. `exact` is the number before rounding.

    In a story, `{total}` is the number, `{total:terms}` is `Handgun 55, recoil -10`,
    and `{total:sum}` is `(3 + 2) x 2 = 10 (chest)`, where the first term's label stands for its figure.
    """

    value: int
    terms: Sequence[Term]
    numerator: int | Fraction
    denominator: int
    # Whether it depends on a closed sheet, even by a term that has been left out.
    secret: bool = False
    # Every bound that was offered, for a total that is to be combined with more terms.
    bounds: Sequence[Term] = ()

    @property
    def exact(self) -> int | Fraction:
        return self.numerator if self.denominator == 1 else Fraction(self.numerator, self.denominator)

    @property
    def is_open(self) -> bool:
        """Whether the table may see every term."""
        for term in self.terms:
            if term.about is not None and not term.about.is_open:
                return False
        return not self.secret

    def value_for(self, who: Combatant) -> int | None:
        """The number, if a question for `who` may show it. One for a closed sheet goes only to the Keeper."""
        return self.value if self.is_open or not who.is_open else None

    def __format__(self, style: str) -> str:
        if style == "terms":
            return ", ".join(map(str, self.terms))
        return self._sum() if style == "sum" else str(self.value)

    def _sum(self) -> str:
        first, *others = self.terms
        text = first.label
        for term in others:
            if isinstance(term, Add):
                text += f" {'-' if term.value < 0 else '+'} {abs(term.value)}"
        if factors := "".join(f" x {term.value}" for term in others if isinstance(term, Times)):
            text = f"({text}){factors}" if " " in text else text + factors
        reasons = f" ({', '.join(term.label for term in others)})" if others else ""
        return f"{text} = {self.value}{reasons}"


def combine(terms: Sequence[Term]) -> Total:
    """(every added term) x every factor, rounded down once, then held within the bounds.

    Terms that make no difference are left out of the total.
    """
    added: int | Fraction = 0
    numerator = denominator = 1
    counted: list[Term] = []
    factors: tuple[Term, ...] = ()
    bounds: tuple[Term, ...] = ()
    secret = False
    for term in terms:
        kind = type(term)
        if kind is Base:
            added += term.value
            counted.insert(0, term)
        elif kind is Add:
            if term.value:
                added += term.value
                counted.append(term)
        elif kind is Times:
            over, under = term.value.as_integer_ratio()
            if over != under:
                numerator *= over
                denominator *= under
                factors += (term,)
        elif kind is Looked:
            secret = True
        else:
            bounds += (term,)
    if factors:
        counted += factors
        added *= numerator
    result = added // denominator
    for term in bounds:
        too_high = type(term) is AtMost and result > term.value
        too_low = type(term) is AtLeast and result < term.value
        if too_high or too_low:
            added = result = int(term.value)
            denominator = 1
            counted.append(term)
    return Total(result, counted, added, denominator, secret, bounds)
