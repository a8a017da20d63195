"""The outcome that calls for a check."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from affray.api import (
    Combatant,
    Count,
    Event,
    Fight,
    Invalid,
    Name,
    Outcome,
    Outcomes,
    Story,
    any_word,
    at_one_tap,
    befall,
    bring_about,
    in_words,
    loose,
    outcomes_in,
    pick,
    suggesting,
)
from affray_plugins.combat.api import (
    OPPOSED_SKILLS,
    SCORES,
    Opponent,
    Ordeal,
    face,
    is_dead,
    opponent,
    potency,
)
from affray_plugins.powers.amounts import scale_of

_Skill = Annotated[Name, any_word("score", "skills"), suggesting("score", "skills")]
_DIFFICULTIES = {
    "regular": "at the regular chance",
    "hard": "needing a hard success",
    "extreme": "needing an extreme success",
    "critical": "needing a critical success",
}


class CallForCheck(Outcome):
    sentence = "check {check}", " against {against}", ", on a failure {failure}"
    asides = ", on a success {success}", ", at {times} times the score", ", {difficulty}"
    check: _Skill
    against: _Skill | Count | None = None
    times: Annotated[int, Meta(ge=1, le=10)] | None = None
    difficulty: Annotated[Literal["regular", "hard", "extreme", "critical"], at_one_tap(_DIFFICULTIES)] = (
        "regular"
    )
    success: Outcomes = []
    failure: Outcomes = []

    def __post_init__(self) -> None:
        if self.against is not None and (self.times or self.difficulty != "regular"):
            raise ValueError("a check `against` something has no `times` and no `difficulty`")
        for name in (self.check, str(self.against)):
            if loose(name) in ("san", "sanity"):
                raise ValueError(f"{name!r} has an outcome of its own: `sanity`, with a loss such as 0/1d6")
            # It is written as a characteristic is, so it is no skill.
            if len(name) == 3 and name.isupper():
                pick("score", name, SCORES)
        if isinstance(self.against, str) and self.against.isdecimal():
            self.against = int(self.against)


class LeftToKeeper(Event):
    type = "left_to_keeper"
    target: Combatant
    outcome: str

    def story(self) -> Story:
        return ["This game has no figure for it, so the Keeper decides for {target}: {outcome}."]


@befall
def check(fight: Fight, outcome: CallForCheck) -> None:
    target, cause = outcome.target, outcome.cause
    if is_dead(target) or (cause.standing and cause.who is None and isinstance(outcome.against, str)):
        return
    ordeal = Ordeal(
        who=target,
        skill=outcome.check,
        times=outcome.times,
        difficulty=outcome.difficulty,
        against=_opponent(fight, outcome),
        closed=cause.closed,
    )
    success = face(fight, ordeal)
    if success is None:
        written = msgspec.to_builtins(replace(outcome, to="target"))
        fight.emit(LeftToKeeper(target, in_words(fight, [written])))
    else:
        bring_about(fight, outcome.success if success else outcome.failure, target, cause)


def _opponent(fight: Fight, outcome: CallForCheck) -> Opponent | None:
    against, who = outcome.against, outcome.cause.who
    if not isinstance(against, str):
        return None if against is None else potency(against, scale_of(fight, outcome))
    if who is None:
        raise Invalid(f"who: say who causes this, since the check is against their {against}")
    return opponent(who, against)


def refuse_unknown_scores(fight: Fight, outcomes: Outcomes) -> None:
    """For outcomes that are being written, in a game that matches no skill against another."""
    if fight.meets(OPPOSED_SKILLS):
        return
    for outcome in outcomes_in(fight, outcomes):
        if isinstance(outcome, CallForCheck) and outcome.against is not None:
            for name in (outcome.check, outcome.against):
                if isinstance(name, str):
                    pick("score for a check against something", name, SCORES)
