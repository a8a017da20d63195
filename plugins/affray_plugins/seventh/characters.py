"""What a sheet comes to: hit points, damage bonus, Build, and place in the turn order."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    D100,
    CarriedOver,
    Combatant,
    Dice,
    Expression,
    Fight,
    Number,
    Outfitted,
    Scores,
    Widget,
    in_dossier,
    initiative,
    limits,
    loose,
    panel,
    per_sheet,
    react,
)
from affray_plugins.combat.api import (
    BaseGame,
    Character,
    CoverKeys,
    Patient,
    Weapon,
    base_game,
    damage_bonus,
    in_hands,
    luck_of,
    parse_bonus,
    scores_of,
    weapons_of,
)
from affray_plugins.seventh.skills import UNARMED

SEVENTH = "seventh"
# The most STR + SIZ for each Build from -2 up, and its damage bonus. Each further 80 adds 1, and a d6.
_BUILDS = ((64, "-2"), (84, "-1"), (124, "0"), (164, "1d4"), (204, "1d6"))
_READY_GUN = 50


class Keys(CoverKeys, frozen=True):
    build: Number | None = None
    attacks: Annotated[int, Meta(ge=1, le=limits.SHOTS), in_dossier("Attacks a round")] = 1
    ready: bool = False


class Failure(Struct, frozen=True, omit_defaults=True):
    """A check that can be pushed, with all that the Keeper said of it."""

    skill: str
    chance: int | None = None
    times: int | None = None
    modifier: int = 0
    difficulty: str = "regular"
    bonus_dice: int = 0


class Status(Patient, frozen=True):
    tie_break: int = 0
    # Their last roll, if it can be pushed.
    failure: Failure | None = None
    # The round whose attacks a dive has cost.
    dived: int = 0
    # Of this round's shooting: how many volleys, and whether the last gun was to fire several shots.
    volleys: int = 0
    several: bool = False
    # They fell in this round, so its end does not yet call for a roll.
    newly_dying: bool = False
    # Days of rest with a major wound that have not yet made a week.
    rested: int = 0


class Figures(Struct, frozen=True):
    scores: dict[str, int]
    build: int
    bonus: Expression


@per_sheet
def figures_of(fight: Fight, who: Combatant) -> Figures:
    scores, build, db = scores_of(who, 7), who.read(Keys).build, who.read(Character).db
    usual_build, usual_bonus = build_for(scores["STR"] + scores["SIZ"])
    whole = scores_of(who, 7, shifted=False)
    moved = usual_build - build_for(whole["STR"] + whole["SIZ"])[0]
    own = usual_bonus if db is None else parse_bonus(db)
    # The sheet's own stand until STR + SIZ is in a band that takes them further the same way.
    return Figures(
        scores,
        usual_build if build is None or moved * (usual_build - build) > 0 else build,
        usual_bonus if moved * (usual_bonus.mean - own.mean) > 0 else own,
    )


def build_for(heft: int) -> tuple[int, Expression]:
    """The Build and the damage bonus that go with a STR + SIZ."""
    for build, (most, bonus) in enumerate(_BUILDS, -2):
        if heft <= most:
            return build, parse_bonus(bonus)
    further = ceil((heft - _BUILDS[-1][0]) / 80)
    return 2 + further, Expression((Dice(min(limits.DICE, 1 + further), 6),))


def is_thrown(arm: Weapon) -> bool:
    return arm.use == "fire" and ("thrown" in arm.traits or "throw" in map(loose, arm.skills))


def is_gun(arm: Weapon) -> bool:
    return arm.kind == "firearms" and not is_thrown(arm)


@base_game
def game(fight: Fight, who: Combatant) -> BaseGame:
    scores = figures_of(fight, who).scores
    hit_points = (scores["CON"] + scores["SIZ"]) // 10
    return BaseGame(seconds_a_round=12, hit_points=hit_points, edition=7, stops_at_zero=True, fists=UNARMED)


@damage_bonus
def bonus(fight: Fight, who: Combatant) -> Expression:
    return figures_of(fight, who).bonus


@react
def roll_tie_break(fight: Fight, event: Outfitted) -> None:
    status = fight.slot(event.who, Status)
    if not status.tie_break:
        fight.keep(
            event.who, replace(status, tie_break=fight.roll("initiative", D100, at=event.who.id).value)
        )


@react
def start_afresh(fight: Fight, event: CarriedOver) -> None:
    status = fight.slot(event.who, Status)
    fight.keep(event.who, Status(status.untreated, newly_dying=status.newly_dying, rested=status.rested))


@initiative
def by_dex(fight: Fight, who: Combatant) -> tuple[int, ...]:
    dex = figures_of(fight, who).scores["DEX"]
    if who.read(Keys).ready:
        # A sheet that has never said what is in its hands has any of its weapons there.
        drawn = in_hands(fight, who) if "hands" in who.sheet.keys else weapons_of(fight, who)
        if any(arm and is_gun(arm) for arm in drawn):
            dex += _READY_GUN
    return -dex, fight.slot(who, Status).tie_break


@panel
def build_and_fractions(fight: Fight, who: Combatant) -> Iterator[Widget]:
    figures = figures_of(fight, who)
    rolled = {**who.read(Character).skills, **figures.scores, "Luck": luck_of(fight, who)}
    captions = {name: f"{score // 2}/{score // 5}" for name, score in rolled.items()}
    yield Scores("Build", [("Build", figures.build)], captions)
