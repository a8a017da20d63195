"""The one way to try something: the base game grades a roll, and any rule may then revise the verdict."""

from msgspec import Struct
from msgspec.structs import replace

from affray.api import D100, Combatant, Fight, Hook, Roll, Term, Total
from affray_plugins.combat.model import Shot, Verdict
from affray_plugins.combat.quantities import Chance


class Attempt(Struct, kw_only=True):
    """`label` is its roll's, and `what` tells someone with real dice what they roll for."""

    who: Combatant
    # As in a `Trial`, or "sanity" or "stabilize".
    purpose: str
    skill: str = ""
    shot: Shot | None = None
    label: str = "check"
    what: str = ""
    # A roll to grade in place of a new one.
    given: Roll | None = None
    # It is a second try, and no rule should give a third.
    last_try: bool = False
    # The result so far, while it is being revised.
    verdict: Verdict | None = None

    @property
    def at(self) -> str:
        return self.shot.at if self.shot else ""

    def plain_verdict(self, fight: Fight) -> Verdict:
        """Roll for it, and grade it as a mere success or failure."""
        raise NotImplementedError(f"no rule answers `grade` for {type(self).__name__}")


class D100Attempt(Attempt, kw_only=True):
    chance: Total

    def plain_verdict(self, fight: Fight) -> Verdict:
        roll = self.given or fight.roll(
            self.label, D100, self.who, self.at, what=self.what, chance=self.chance
        )
        return Verdict(roll, roll.at_most(self.chance.value), chance=self.chance)


@Hook
def grade(fight: Fight, attempt: Attempt) -> Verdict | None:
    """Roll for an attempt, unless its roll is `given`, and say how well it went. The base game answers."""


@Hook
def revise(fight: Fight, attempt: Attempt) -> Verdict | None:
    """A verdict in place of the attempt's. Each rule sees what the one before it made of it."""


def graded(fight: Fight, attempt: Attempt, roll: Roll | None = None) -> Verdict:
    """The base game's verdict on a new roll, or on this one. No rule revises it."""
    if roll:
        attempt = replace(attempt, given=roll)
    return fight.one(grade, attempt) or attempt.plain_verdict(fight)


def make_attempt(fight: Fight, attempt: Attempt) -> Verdict:
    verdict = attempt.verdict = graded(fight, attempt)
    for verdict in fight.chain(revise, attempt):
        attempt.verdict = verdict
    return verdict


def at_chance(fight: Fight, trial: Chance, *terms: Term, label: str = "check", what: str = "") -> D100Attempt:
    """An attempt at the chance that the rules, and these terms, come to."""
    return D100Attempt(
        who=trial.who,
        purpose=trial.purpose,
        skill=trial.skill,
        shot=trial.shot,
        label=label,
        what=what,
        chance=fight.total(trial, *terms),
    )
