"""A roll: the number that it needs, its bonus or penalty dice, and its level."""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from operator import attrgetter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from affray.api import (
    KEEPER_ONLY,
    Add,
    AtLeast,
    AtMost,
    Changeable,
    Dice,
    Fight,
    Roll,
    Term,
    Times,
    Total,
    at_one_tap,
    combine,
    d100_odds,
    itself,
    terms,
)
from affray_plugins.combat.api import (
    Attack,
    Chance,
    D100Attempt,
    ExtraDice,
    Verdict,
    grade,
    make_attempt,
    starting_chance,
)
from affray_plugins.seventh.characters import Status

MOST_DICE = 2
# A 100 is always a fumble, and so is this or more if the number needed is under 50.
_LOW_SKILL_FUMBLE = 96
_TAPS = {-2: "2 penalty", -1: "1 penalty", 0: "none", 1: "1 bonus", 2: "2 bonus"}


class Level(IntEnum):
    """A level of success, which is also the difficulty that asks for it."""

    REGULAR = 1
    HARD = 2
    EXTREME = 3
    CRITICAL = 4

    @property
    def word(self) -> str:
        return self.name.lower()

    def needs(self, skill: int) -> int:
        return 1 if self is Level.CRITICAL else max(1, skill // _DIVISORS[self])


_DIVISORS = {Level.REGULAR: 1, Level.HARD: 2, Level.EXTREME: 5}
_LEVELS = {level.value: level for level in reversed(Level)}


BONUS_DICE = Changeable(
    name="bonus dice",
    says="the number of an attack's bonus dice",
    subject=ExtraDice,
    who=("the attacker", attrgetter("who")),
    target=("the target", attrgetter("attack.target")),
    has={Attack: attrgetter("attack"), ExtraDice: itself},
    only=lambda _, dice: dice.purpose == "attack" and dice.attack is not None,
)


class DiceKeys(Struct, frozen=True):
    bonus_dice: Annotated[int, Meta(ge=-MOST_DICE, le=MOST_DICE), at_one_tap(_TAPS), KEEPER_ONLY] = 0


class Handicap(Struct, frozen=True):
    """What a roll has besides its skill."""

    dice: Total
    difficulty: Level = Level.REGULAR
    why: str = ""
    # What it would be but for the target's closed sheet.
    seeming: "Handicap | None" = None

    def needed(self, skill: Total) -> Total:
        level = self.difficulty
        if level is Level.REGULAR:
            return skill
        label, value = f"{level.word} {self.why}".strip(), level.needs(skill.value)
        share = Times(Fraction(1, _DIVISORS[level]), label) if level in _DIVISORS else AtMost(1, label)
        return Total(value, [*skill.terms, share], value, 1, skill.secret or self.dice.secret)


class Handicapped(D100Attempt, kw_only=True):
    """Its `chance` is the skill."""

    handicap: Handicap


class Graded(Verdict, kw_only=True):
    """Its `chance` is the number needed. Each look at the roll forks exact odds, so none is taken unasked."""

    chance: Total
    skill: Total
    handicap: Handicap
    # This blow of it does extreme damage.
    full: bool = False

    def reaches(self, level: int) -> bool:
        """Whether it is a success of this level or a higher one."""
        if not self.hit or level > Level.CRITICAL:
            return False
        return level <= Level.REGULAR or self.roll.at_most(_LEVELS[level].needs(self.skill.value))

    @property
    def rank(self) -> int:
        """Its `Level`, or 0 for no success."""
        return next((level for level in _LEVELS if self.reaches(level)), 0)

    @property
    def level(self) -> str:
        if self.degree or self.hit:
            return self.degree or Level(self.rank).word
        fumble = _LOW_SKILL_FUMBLE if self.chance.value < 50 else 100
        return "failure" if self.roll.at_most(fumble - 1) else "fumble"


def rank_of(roll: Roll, skill: int) -> int:
    """The `Level` that a roll with no handicap reaches, or 0."""
    return next((level for level in reversed(Level) if roll.at_most(min(99, level.needs(skill)))), 0)


def chances_to_reach(skill: int, dice: int) -> list[float]:
    """By rank, from no success to one past the highest."""
    return [1, *(float(d100_odds(min(99, level.needs(skill)), dice)) for level in Level), 0]


def within_the_limit(dice: Total) -> Total:
    if abs(dice.value) <= MOST_DICE:
        return dice
    limited = combine([*dice.terms, AtMost(MOST_DICE, "bonus dice"), AtLeast(-MOST_DICE, "penalty dice")])
    return replace(limited, secret=dice.secret)


def apparent(dice: Total) -> Total:
    """The dice that there would be against someone of whom one knows only what can be seen."""
    return combine(
        [term for term in dice.terms if type(term) is Add and (not term.about or term.about.is_open)]
    )


def roll_for(fight: Fight, attempt: D100Attempt, handicap: Handicap | None = None) -> Graded:
    """Make an attempt, under a handicap or else with just the dice that the rules give it."""
    handicap = handicap or _usual_handicap(fight, attempt)
    verdict = make_attempt(fight, Handicapped(**asdict(attempt), handicap=handicap))
    if isinstance(verdict, Graded):
        return verdict
    # Another rule has revised it into a verdict of its own making.
    chance = verdict.chance or handicap.needed(attempt.chance)
    return Graded(verdict.roll, verdict.hit, chance=chance, skill=attempt.chance, handicap=handicap)


@grade
def by_level(fight: Fight, attempt: D100Attempt) -> Verdict:
    who = attempt.who
    handicap = attempt.handicap if isinstance(attempt, Handicapped) else _usual_handicap(fight, attempt)
    needed, dice = handicap.needed(attempt.chance), Dice(1, 100, tens=handicap.dice.value)
    roll = attempt.given or fight.roll(attempt.label, dice, who, attempt.at, what=attempt.what, chance=needed)
    # The table sees this state, so a secret roll must leave it alone.
    if (status := fight.slot(who, Status)).failure and not fight.secret:
        fight.keep(who, replace(status, failure=None))
    hit = roll.at_most(min(99, max(1, needed.value)))
    return Graded(roll, hit, chance=needed, skill=attempt.chance, handicap=handicap)


@terms
def skill(fight: Fight, quantity: Chance) -> list[Term]:
    return [starting_chance(fight, quantity), AtLeast(1, "always a chance")]


@terms
def keepers_dice(fight: Fight, quantity: ExtraDice) -> Iterator[Term]:
    # They are for the step's own roll, and not for one that an outcome then calls for.
    if (dice := fight.keys.get("bonus_dice")) and not fight.outcome_depth:
        named = fight.keys["who"]
        if any(who.id == quantity.who.id for who in (named if isinstance(named, list) else [named])):
            yield Add(dice, "the Keeper")


def _usual_handicap(fight: Fight, attempt: D100Attempt) -> Handicap:
    if attempt.purpose == "sanity":
        return Handicap(combine(()))
    attack = attempt.shot.attack if attempt.shot and attempt.purpose == "attack" else None
    return Handicap(
        within_the_limit(fight.total(ExtraDice(attempt.who, attempt.purpose, attempt.skill, attack)))
    )
