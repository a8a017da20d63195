"""Carrying outcomes out, and putting them into words."""

from collections.abc import Iterator
from functools import cache
from string import Formatter
from typing import Any

import msgspec
from msgspec.structs import fields

from affray import limits
from affray.declarations.outcomes import OUTCOME, Cause, Outcome, Outcomes
from affray.errors import Invalid, Refused, RuleFailure
from affray.model.fields import read_fraction
from affray.model.state import Combatant
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.validation import marked
from affray.resolve.fight import Fight
from affray.resolve.hooks import befall

# msgspec works out the type hints anew at each call.
_fields = cache(fields)


@cache
def _labels(kind: type[Outcome]) -> dict[str, Any]:
    return marked([kind], "labels")


def bring_about(fight: Fight, outcomes: Outcomes, target: Combatant, cause: Cause) -> None:
    """Carry them out in order. One whose rule is off sleeps."""
    if outcomes and fight.outcome_depth >= limits.OUTCOME_DEPTH:
        raise Refused(f"outcomes may lead to others at most {limits.OUTCOME_DEPTH} deep", "limit")
    fight.outcome_depth += 1
    try:
        for outcome in _awake(fight.rules, outcomes):
            if fight.next_number(OUTCOME) > limits.EVENTS:
                raise Refused(f"one command may have at most {limits.EVENTS:,} outcomes", "limit")
            sufferer = cause.who if outcome.to == "who" else target
            if sufferer is None:
                if cause.standing:
                    continue
                raise Invalid(f"who: say who causes this, since `{outcome.word()}` falls on them")
            outcome.target, outcome.cause = sufferer, cause
            if not fight.delegate(befall, outcome):
                raise RuleFailure(
                    fight.rules.authors[type(outcome)], f"{outcome.word()} has no `befall` hook"
                )
    finally:
        fight.outcome_depth -= 1


def outcomes_in(fight: Fight, outcomes: Outcomes) -> Iterator[Outcome]:
    """Each whose rule is on, followed by those that are nested in it."""
    for outcome in _awake(fight.rules, outcomes):
        yield outcome
        for field in _fields(type(outcome)):
            if field.type == Outcomes:
                yield from outcomes_in(fight, getattr(outcome, field.name))


def in_words(fight: Fight, outcomes: Outcomes) -> str:
    return worded(fight.rules, outcomes, asleep=False)


def worded(rules: RuleSet, outcomes: Outcomes, asleep: bool = True) -> str:
    """With `asleep`, those whose rule is off are said too."""
    return ", then ".join(_sentence(rules, outcome, asleep) for outcome in _awake(rules, outcomes, asleep))


def _sentence(rules: RuleSet, outcome: Outcome, asleep: bool) -> str:
    labels = _labels(type(outcome))
    said: dict[str, Any] = {}
    for field in _fields(type(outcome)):
        value, key = getattr(outcome, field.name), field.encode_name
        if not field.required and value in (field.default, []):
            continue
        if field.type == Outcomes:
            said[key] = f"({worded(rules, value, asleep)})"
        else:
            said[key] = labels[key][value] if key in labels else value
    return "".join(
        piece.format_map(said).replace(" for 1 rounds", " for 1 round")
        for piece in (*outcome.sentence, *outcome.all_asides())
        if all(name in said for _, name, _, _ in Formatter().parse(piece) if name)
    )


def _awake(rules: RuleSet, outcomes: Outcomes, asleep: bool = False) -> Iterator[Outcome]:
    known = rules.outcomes
    for keys in outcomes:
        kind = next((known[key] for key in keys if key in known), None)
        if kind and (asleep or kind in rules.authors):
            yield msgspec.convert(keys, kind, dec_hook=read_fraction)
