"""Temporary, indefinite and permanent insanity. The Keeper plays them out, so none changes a figure."""

from affray.api import Cause, Combatant, Condition, Event, Fight, OfWho, Roll, Story, Total, parse
from affray_plugins.combat.api import (
    SHAKING_LOSS,
    Chance,
    afflict,
    at_chance,
    game_of,
    impose,
    make_attempt,
    roll_on,
)

MADNESS = "madness"
TEMPORARY = "temporarily insane"
INDEFINITE, PERMANENT = Condition("indefinitely insane", MADNESS), Condition("permanently insane", MADNESS)

# By edition: the roll that understands, and the rounds of a bout.
_BOUTS = {"classic": ("Idea", parse("1d10+4")), 7: ("INT", parse("1d10"))}


class IdeaRolled(Event):
    type = "idea"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    chance: OfWho[Total]
    success: OfWho[bool]

    def story(self) -> Story:
        yield "{who} tries to take it in: {roll} against {chance} ({chance:terms})"
        yield ", and understands." if self.success else ", and shuts it out."


def can_see(fight: Fight, who: Combatant) -> bool:
    return fight.conditions(who).isdisjoint(("unconscious", "dead"))


def judge(fight: Fight, who: Combatant, loss: int, broken: bool) -> None:
    """After a loss of 1 or more. One is `broken` who has lost a fifth since resting."""
    if not who.counters["san"]:
        afflict(fight, who, [PERMANENT], [INDEFINITE])
    elif broken and fight.conditions(who).isdisjoint((INDEFINITE.name, PERMANENT.name)):
        afflict(fight, who, [INDEFINITE])
    elif loss >= SHAKING_LOSS and can_see(fight, who):
        _roll_idea(fight, who)


def _roll_idea(fight: Fight, who: Combatant) -> None:
    skill, _ = _BOUTS[game_of(fight, who).edition]
    attempt = at_chance(fight, Chance(who, "idea", skill), label="idea", what=skill)
    verdict = make_attempt(fight, attempt)
    fight.emit(IdeaRolled(who, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
    if verdict.hit:
        start_bout(fight, who)


def start_bout(fight: Fight, who: Combatant) -> None:
    _, dice = _BOUTS[game_of(fight, who).edition]
    impose(
        fight, who, TEMPORARY, fight.throw("rounds", dice, who, what="the rounds of madness").value, MADNESS
    )
    roll_on(fight, MADNESS, who, Cause(who=who, closed=not who.is_open))
