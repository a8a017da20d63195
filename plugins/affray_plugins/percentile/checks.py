"""Chances, and checks of a skill or a characteristic."""

from collections.abc import Iterator
from pathlib import Path

from affray.api import (
    AtLeast,
    AtMost,
    Combatant,
    Count,
    Fight,
    OfWho,
    Row,
    Table,
    Term,
    Total,
    perform,
    terms,
)
from affray_plugins.combat.api import (
    NAMED_ROLLS,
    Chance,
    Character,
    Check,
    Checked,
    attempts_of,
    base_chances,
    make_attempt,
    starting_chance,
)


class Skill(Row):
    base_chance: Count


SKILLS = Table(Path(__file__).with_name("skills.csv"), Skill, "skill")

_TIMES = 5


class ChanceChecked(Checked):
    figures = ": {roll} against {chance} ({chance:terms})"
    chance: OfWho[Total]


@base_chances
def anyones(fight: Fight, who: Combatant) -> dict[str, int]:
    sheet = who.read(Character)
    scores = sheet.characteristics
    scores |= {roll: scores[of] for roll, of in NAMED_ROLLS.items()}
    skills = {row.name: row.base_chance for row in fight.table(SKILLS)}
    return {**skills, "Dodge": sheet.dex * 2, **{name: score * _TIMES for name, score in scores.items()}}


@terms
def skill_and_bounds(fight: Fight, quantity: Chance) -> Iterator[Term]:
    yield starting_chance(fight, quantity)
    yield AtLeast(1, "always a chance")
    yield AtMost(99, "never certain")


@perform
def check(fight: Fight, command: Check) -> None:
    for attempt in attempts_of(fight, command):
        verdict = make_attempt(fight, attempt)
        chance = verdict.chance or attempt.chance
        fight.emit(ChanceChecked(attempt.who, attempt.skill, verdict.roll, verdict.hit, chance))
