"""Chances, and checks of a skill or a characteristic."""

from fractions import Fraction
from pathlib import Path

from affray.api import (
    D100,
    Add,
    Aside,
    AtLeast,
    AtMost,
    Base,
    Combatant,
    Count,
    Event,
    Fight,
    OfWho,
    Row,
    Table,
    Term,
    Times,
    Total,
    combine,
    perform,
    terms,
)
from affray_plugins.combat.api import (
    NAMED_ROLLS,
    Chance,
    Character,
    Check,
    Checked,
    CheckEnded,
    D100Attempt,
    Opponent,
    Ordeal,
    at_chance,
    attempt_for,
    attempts_of,
    base_chances,
    check_against,
    make_attempt,
    rescaled,
    score_of,
    starting_chance,
    undergo,
)


class Skill(Row):
    base_chance: Count


SKILLS = Table(Path(__file__).with_name("skills.csv"), Skill, "skill")

_TIMES = 5
_EVEN = 50
# So many points apart, the higher score wins with no roll.
_CERTAIN = 10
_SHARES = {"hard": Fraction(1, 2), "extreme": Fraction(1, 5), "critical": Fraction(0)}


class ChanceChecked(Checked):
    figures = (": {roll} against {chance} ({chance:terms})", ", and needs no dice ({chance:terms})")
    chance: OfWho[Total]
    closed: Aside[bool] = False

    def for_table(self) -> Event:
        return CheckEnded(self.who, self.success) if self.closed else self


@base_chances
def anyones(fight: Fight, who: Combatant) -> dict[str, int]:
    sheet = who.read(Character)
    scores = sheet.characteristics
    scores |= {roll: scores[of] for roll, of in NAMED_ROLLS.items()}
    skills = {row.name: row.base_chance for row in fight.table(SKILLS)}
    return {**skills, "Dodge": sheet.dex * 2, **{name: score * _TIMES for name, score in scores.items()}}


@terms
def skill_and_bounds(fight: Fight, quantity: Chance) -> list[Term]:
    return [starting_chance(fight, quantity), AtLeast(1, "always a chance"), AtMost(99, "never certain")]


@perform
def check(fight: Fight, command: Check) -> None:
    if command.against is not None:
        check_against(fight, command)
        return
    for attempt in attempts_of(fight, command):
        _roll(fight, attempt)


@undergo
def resist(fight: Fight, ordeal: Ordeal) -> bool | None:
    if ordeal.against:
        return _match(fight, ordeal, ordeal.against)
    harder = Times(_SHARES.get(ordeal.difficulty, 1), ordeal.difficulty)
    return _roll(fight, attempt_for(fight, ordeal, harder), ordeal.closed)


def _roll(fight: Fight, attempt: D100Attempt, closed: bool = False) -> bool:
    verdict = make_attempt(fight, attempt)
    chance = verdict.chance or attempt.chance
    fight.emit(ChanceChecked(attempt.who, attempt.skill, verdict.roll, verdict.hit, chance, closed))
    return verdict.hit


def _match(fight: Fight, ordeal: Ordeal, against: Opponent) -> bool | None:
    """One score against another, each point of difference being worth 5 percent."""
    who, own = ordeal.who, score_of(ordeal.who, ordeal.skill)
    if own is None or against.score is None:
        return None
    own, theirs = (rescaled(each, 7, "classic") for each in (own, against.score))
    whose = f"{against.who.name}'s {against.name} " if against.who else ""
    label, lead = f"{ordeal.skill} {own} against {whose}{theirs}", own - theirs
    if abs(lead) >= _CERTAIN:
        chance = combine([Base(100 if lead > 0 else 0, f"{label} is certain:")])
        # A player with real dice would learn that from not being asked for them.
        if ordeal.closed and fight.telling:
            fight.roll("check", D100, who, what=ordeal.what, for_show=True)
        fight.emit(ChanceChecked(who, ordeal.skill, None, lead > 0, chance, ordeal.closed))
        return lead > 0
    own_terms = Add(_TIMES * lead, f"{label}:"), Add(ordeal.modifier, "modifier")
    attempt = at_chance(fight, Chance(who, "check", ordeal.skill, base=_EVEN), *own_terms, what=ordeal.what)
    attempt.chance.terms[0].label = "even chance" if lead else f"{label}:"
    attempt.chance.secret |= ordeal.closed
    return _roll(fight, attempt, ordeal.closed)
