"""Checks that are against something, or that an outcome calls for. The base game rolls them."""

from affray.api import Combatant, Fight, Invalid, Refused, Term, loose, pick
from affray_plugins.combat.attempts import D100Attempt
from affray_plugins.combat.characteristics import CHARACTERISTICS, Edition, rescaled, scores_of
from affray_plugins.combat.checks import Check, attempt_at, skill_known_as
from affray_plugins.combat.health import game_of
from affray_plugins.combat.hooks import undergo
from affray_plugins.combat.model import Opponent, Ordeal
from affray_plugins.combat.sheet import each_once

# What can be matched against another in any d100 game.
SCORES = (*CHARACTERISTICS, "MP")
# The capability of a game in which skills can be too.
OPPOSED_SKILLS = "opposed skills"


def score_of(who: Combatant, name: str) -> int | None:
    """On the 7th edition's scale. None for what is no score."""
    if loose(name) == "mp":
        return rescaled(who.counters["mp"], "classic", 7)
    return scores_of(who, 7).get(name.upper())


def opponent(who: Combatant, name: str) -> Opponent:
    return Opponent(name, score_of(who, name), who)


def potency(figure: int, edition: Edition) -> Opponent:
    return Opponent("", rescaled(figure, edition, 7))


def face(fight: Fight, ordeal: Ordeal) -> bool | None:
    """Whether the check succeeded, or None if the game has no figure for it."""
    if against := ordeal.against:
        ordeal.closed |= not all(each.is_open for each in (ordeal.who, against.who) if each)
    if ordeal.closed and fight.guessing:
        raise Refused("there are no odds for a check against a closed sheet", "forbidden")
    return fight.one(undergo, ordeal)


def attempt_for(fight: Fight, ordeal: Ordeal, *terms: Term) -> D100Attempt:
    """The checker's own attempt, as if nothing were against it."""
    check = Check([ordeal.who], ordeal.skill, times=ordeal.times, modifier=ordeal.modifier)
    if loose(ordeal.skill) == "mp":
        check.chance = score_of(ordeal.who, ordeal.skill)
    attempt = attempt_at(fight, ordeal.who, check, *terms)
    attempt.what = ordeal.what
    attempt.chance.secret |= ordeal.closed
    return attempt


def check_against(fight: Fight, command: Check) -> None:
    """Carry out a `check` that has an `against`."""
    for key in ("chance", "times", "difficulty", "push"):
        if fight.keys.get(key) not in (None, False, "regular"):
            raise Invalid(f"{key} does not apply to a check that is against something")
    if not command.skill:
        raise Invalid("a check against something needs a `skill`, such as POW")
    group, other = each_once(command.who, "who"), command.against or 0
    skill = _score_named(fight, group, command.skill)
    if isinstance(other, Combatant):
        against = opponent(other, _score_named(fight, [other], command.their) if command.their else skill)
    elif command.their:
        raise Invalid("their: a number has no scores; name a combatant in `against`")
    else:
        against = potency(other, game_of(fight, group[0]).edition)
    for who in group:
        face(fight, Ordeal(who=who, skill=skill, modifier=command.modifier, against=against))


def _score_named(fight: Fight, group: list[Combatant], name: str) -> str:
    if name.upper() in SCORES or not fight.meets(OPPOSED_SKILLS):
        return pick("score", name, SCORES)
    return skill_known_as(fight, group, name)
