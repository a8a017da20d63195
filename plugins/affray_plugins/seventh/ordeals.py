"""A check that an outcome calls for, and the opposed roll."""

from affray.api import D100, Base, Fight, Total, combine
from affray_plugins.combat.api import Chance, ExtraDice, Opponent, Ordeal, attempt_for, undergo
from affray_plugins.seventh.events import GradedCheck, OpposedCheck, grading, percent_of
from affray_plugins.seventh.rolls import (
    Graded,
    Handicap,
    Level,
    chances_to_reach,
    rank_of,
    roll_for,
    within_the_limit,
)


@undergo
def resist(fight: Fight, ordeal: Ordeal) -> bool:
    who, skill = ordeal.who, ordeal.skill
    dice = within_the_limit(fight.total(ExtraDice(who, "check", skill)))
    verdict = roll_for(fight, attempt_for(fight, ordeal), Handicap(dice, Level[ordeal.difficulty.upper()]))
    if ordeal.against:
        return _oppose(fight, ordeal, ordeal.against, verdict)
    figures = verdict.chance, *grading(fight, GradedCheck, verdict)
    fight.emit(GradedCheck(who, skill, verdict.roll, verdict.hit, *figures, False, ordeal.closed))
    return verdict.hit


def _oppose(fight: Fight, ordeal: Ordeal, against: Opponent, verdict: Graded) -> bool:
    theirs = _their_skill(fight, against)
    theirs.secret |= ordeal.closed
    what = "a check" if ordeal.closed else against.name
    roll = fight.roll("against", D100, against.who, what=what, chance=theirs)
    # At the same level, the higher skill wins, and the checker if those are the same too.
    tie_break = 1 if verdict.skill.value >= theirs.value else 0
    wins = verdict.hit and verdict.rank + tie_break > rank_of(roll, theirs.value)
    level, dice, _ = grading(fight, OpposedCheck, verdict)
    ours, others = chances_to_reach(verdict.skill.value, dice.value), chances_to_reach(theirs.value, 0)
    odds = sum((ours[rank] - ours[rank + 1]) * (1 - others[rank + tie_break]) for rank in Level)
    their_rank = rank_of(roll, theirs.value) if level else 0
    told = OpposedCheck(
        ordeal.who,
        ordeal.skill,
        verdict.roll,
        wins,
        verdict.chance,
        level,
        dice,
        percent_of(odds, ordeal.closed or not verdict.chance.is_open),
        False,
        ordeal.closed,
        against=theirs,
        their_roll=roll,
        their_level=Level(their_rank).word if their_rank else "failure",
    )
    fight.emit(told)
    return wins


def _their_skill(fight: Fight, against: Opponent) -> Total:
    if against.who is None:
        return combine([Base(against.score or 0, "potency")])
    skill = fight.total(Chance(against.who, "check", against.name, base=against.score))
    skill.terms[0].label = f"{against.who.name}'s {against.name}"
    return skill
