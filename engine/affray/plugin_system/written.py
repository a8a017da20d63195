"""A rule that is written as data, made into a plugin."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import pluggy
from msgspec import Struct

from affray import limits
from affray.declarations.events import RuleActed
from affray.declarations.facts import Changeable, Occasion, Trigger
from affray.declarations.hooks import PROJECT
from affray.declarations.outcomes import Cause
from affray.declarations.packs import BOUNDS, CHANGES, Written
from affray.declarations.terms import Add, AtLeast, AtMost, Looked, Term, Times
from affray.errors import Invalid, Refused, located
from affray.model.state import UNSEEN, Combatant
from affray.names import loose, pick
from affray.plugin_system.clauses import Clause, flattened
from affray.plugin_system.deadline import Overdue
from affray.plugin_system.vocabulary import BEARER, Vocabulary
from affray.plugin_system.watching import watching

_TERMS = dict(zip(CHANGES, (Add, Times, AtLeast, AtMost), strict=True))
_DEEPEST = 4


class Work(Struct):
    """What the written rules have done within one command."""

    tests: int = 0
    # The latest event that no rule caused, and the rules that have acted since.
    origin: object = None
    acted: set[str] = set()
    # How many rules are acting, one inside the other, and those that were set off too deep to act at once.
    depth: int = 0
    waiting: list[tuple["WrittenRule", Any]] = []
    # Whether a refusal on its way out names its rule already.
    blamed: bool = False


class WrittenRule:
    """`on` names the rules that are on. A fact of any other is not there."""

    def __init__(
        self, text: Written, vocabulary: Vocabulary, on: Collection[str], strangers: frozenset[str]
    ) -> None:
        self.name, self.text = text.name, text
        self.occasion = occasion = _occasion(text, vocabulary)
        self.awake = occasion is BEARER or vocabulary.owners[occasion] in on
        self.provided = _clauses("if", text.provided, text, occasion, vocabulary, on)
        self.unless = _clauses("unless", text.unless, text, occasion, vocabulary, on)
        self._clauses = *self.provided, *self.unless
        self._cost = 1 + sum(each.cost for each in self._clauses)
        self._watched = any(each.asked.rule in strangers for each in self._clauses)
        if isinstance(occasion, Changeable):
            _check_bounds(text, occasion)
            self.hook = _implementing("terms", "quantity", occasion, self._offering(occasion))
        elif isinstance(occasion, Trigger):
            self.hook = _implementing(
                "react", "event", occasion, lambda fight, event: self._set_off(fight, event)
            )

    def judge(self, fight: Any, subject: Any) -> tuple[bool, Combatant | None]:
        """Whether it applies, and whose secret that is."""
        only = self.occasion.only
        if only and not only(fight, subject):
            return False, None
        work = fight.work
        work.tests += self._cost
        if work.tests > limits.TESTS:
            with self._named(fight):
                raise Refused(f"one command may make at most {limits.TESTS:,} tests", "limit")
        if not (fight.telling or self.text.power):
            return self._holds(fight, subject), None
        # A stranger's fact may read any sheet at all.
        with watching(fight.state.combatants.values() if self._watched else ()) as seen:
            holds = self._holds(fight, subject)
        closed = self._closed(fight, subject) or next(iter(seen.values()), None)
        return holds, UNSEEN if holds and self.text.secret else closed

    def cause(self, who: Combatant | None, closed: bool) -> Cause:
        secret = self.text.secret
        return Cause(who=who, closed=closed or secret, secret=secret, scale=self.text.edition, standing=True)

    def _holds(self, fight: Any, subject: Any) -> bool:
        for clause in self.provided:
            if not clause.holds(fight, subject):
                return False
        for clause in self.unless:
            if not clause.holds(fight, subject):
                return True
        return not self.unless

    def _closed(self, fight: Any, subject: Any) -> Combatant | None:
        is_closed = self.occasion.closed
        for clause in self._clauses:
            asked, hides = clause.asked, clause.asked.fact.hides
            for find in asked.about:
                who: Combatant | None = find(subject)
                if who and not who.is_open:
                    return who
            if asked.about and not asked.it and is_closed and is_closed(subject):
                return UNSEEN
            if hides and (it := asked.find(subject)) is not None and hides(fight, it, clause.words):
                return UNSEEN
        return None

    def _offering(self, number: Changeable) -> Callable[[Any, Any], Sequence[Term]]:
        judge, converts, usual = self.judge, number.converts, [*self._terms(None)]

        def offer(fight: Any, quantity: Any) -> Sequence[Term]:
            holds, closed = judge(fight, quantity)
            if not holds:
                return (Looked(0, "", closed),) if closed else ()
            terms = [*self._terms(closed)] if closed else usual
            terms = converts(quantity, terms) if converts else terms
            return [*terms, Looked(0, "", closed)] if closed else terms

        return offer

    def _terms(self, about: Combatant | None) -> Iterator[Term]:
        text = self.text
        for key, kind in _TERMS.items():
            if (value := getattr(text, key)) is not None:
                yield kind(value, text.name, about)
        # Many factors together would outgrow what a log can hold.
        if text.times and text.times > 1:
            yield AtMost(limits.NUMBER, "the limit")
            yield AtLeast(-limits.NUMBER, "the limit")

    def _set_off(self, fight: Any, event: Any) -> None:
        work = fight.work
        if work.depth >= _DEEPEST:
            work.waiting.append((self, event))
        elif work.depth:
            self._act(fight, event)
        else:
            if work.origin is not event:
                work.origin, work.acted, work.waiting = event, set(), []
            self._act(fight, event)
            # The list grows meanwhile.
            for rule, later in work.waiting:
                rule._act(fight, later)
            work.waiting.clear()

    def _act(self, fight: Any, event: Any) -> None:
        work = fight.work
        if self.name in work.acted:
            return
        holds, closed = self.judge(fight, event)
        if not holds:
            return
        _, find_who = self.occasion.who
        _, find_target = self.occasion.target or self.occasion.who
        who, target = find_who(event), find_target(event)
        work.acted.add(self.name)
        outer, fight.outcome_depth = fight.outcome_depth, 0
        work.depth += 1
        try:
            with self._named(fight):
                fight.emit(RuleActed(self.name, target, self.text.then, self.cause(who, bool(closed))))
        finally:
            work.depth, fight.outcome_depth = work.depth - 1, outer

    @contextmanager
    def _named(self, fight: Any) -> Iterator[None]:
        """The innermost rule is named, but to a player a secret one says nothing."""
        try:
            yield
        except (Invalid, Refused, Overdue) as problem:
            if isinstance(problem, Overdue) and fight.stranger:
                raise
            late = "that is over the limit of time for one command"
            error = Refused(late, "limit") if isinstance(problem, Overdue) else problem
            if fight.seat is not None and self.text.secret:
                raise Refused("the rules cannot carry that out; tell the Keeper", error.code) from None
            if not fight.work.blamed:
                fight.work.blamed, error.args = True, (f"the rule {self.name}: {error}",)
            raise error from None


def _occasion(text: Written, vocabulary: Vocabulary) -> Occasion:
    if text.change:
        with located("change"):
            return vocabulary.numbers[pick("number", text.change, vocabulary.numbers)]
    with located("on"):
        return vocabulary.triggers[pick("event", text.on, vocabulary.triggers)] if text.on else BEARER


def _clauses(
    place: str,
    typed: Mapping[str, Any],
    text: Written,
    occasion: Occasion,
    vocabulary: Vocabulary,
    on: Collection[str],
) -> list[Clause]:
    clauses: dict[str, Clause] = {}
    with located(place):
        for key, value in flattened(typed):
            asked, name = vocabulary.fact(occasion, key)
            with located(key):
                clause = Clause(asked, name, value, text.edition, asked.rule in on)
            if clauses.setdefault(loose(clause.key), clause) is not clause:
                raise Invalid(f"{clause.key} is given twice; for any of several, give a list")
    return [*clauses.values()]


def _check_bounds(text: Written, number: Changeable) -> None:
    for key in BOUNDS:
        if number.lowest is not None and (getattr(text, key) or 0) < number.lowest:
            raise Invalid(f"{key}: {number.says} cannot be below {number.lowest}")


def _implementing(hook: str, subject: str, occasion: Occasion, function: Callable[..., Any]) -> Any:
    function.__name__, function.__annotations__ = hook, {subject: occasion.subject}
    return pluggy.HookimplMarker(PROJECT)(specname=hook)(function)
