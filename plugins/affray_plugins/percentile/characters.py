"""What a sheet comes to: hit points, damage bonus and place in the turn order."""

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
    Outfitted,
    initiative,
    limits,
    per_sheet,
    react,
)
from affray_plugins.combat.api import (
    BaseGame,
    Character,
    Patient,
    base_game,
    damage_bonus,
    parse_bonus,
    scores_of,
)

PERCENTILE = "percentile"
# The most STR + SIZ for each bonus. Each further 16 adds a d6.
_BONUSES = ((12, (Dice(1, 6, -1),)), (16, (Dice(1, 4, -1),)), (24, ()), (32, (Dice(1, 4),)))


class Options(Struct, frozen=True):
    impale: Annotated[bool, Meta(description="A fifth of the chance counts a point's damage twice.")] = True
    shock: Annotated[bool, Meta(description="A wound of half the hit points calls for CON x 5.")] = True


class Keys(Struct, frozen=True):
    ready: bool = False


class Status(Patient, frozen=True):
    tie_break: int = 0
    first_round: int = 0
    # Ends of a round that the dying have left.
    dying: int = 0
    # Days of rest that have not yet made a week.
    rested: int = 0


@base_game
def game(fight: Fight, who: Combatant) -> BaseGame:
    sheet = who.read(Character)
    return BaseGame(seconds_a_round=12, hit_points=(sheet.con + sheet.siz + 1) // 2)


@react
def roll_tie_break(fight: Fight, event: Outfitted) -> None:
    who = event.who
    status = fight.slot(who, Status)
    if not status.tie_break:
        tie_break = fight.roll("initiative", D100, at=who.id).value
        fight.keep(who, replace(status, tie_break=tie_break, first_round=fight.round))


@react
def start_afresh(fight: Fight, event: CarriedOver) -> None:
    fight.keep(event.who, replace(fight.slot(event.who, Status), tie_break=0))


@initiative
def by_dex(fight: Fight, who: Combatant) -> tuple[int, ...]:
    status = fight.slot(who, Status)
    aimed = who.read(Keys).ready and status.first_round == fight.round
    return not aimed, -who.read(Character).dex, status.tie_break


@damage_bonus
def bonus(fight: Fight, who: Combatant) -> Expression:
    return _bonus(fight, who)


@per_sheet
def _bonus(fight: Fight, who: Combatant) -> Expression:
    sheet = who.read(Character)
    usual, whole = bonus_for(sheet.strength + sheet.siz), scores_of(who, "classic", shifted=False)
    if sheet.db is None:
        return usual
    own, was = parse_bonus(sheet.db), bonus_for(whole["STR"] + whole["SIZ"])
    # The sheet's own stands until STR + SIZ is in a band that takes it further the same way.
    return usual if (usual.mean - was.mean) * (usual.mean - own.mean) > 0 else own


def bonus_for(heft: int) -> Expression:
    """The damage bonus that goes with a STR + SIZ."""
    for most, dice in _BONUSES:
        if heft <= most:
            return Expression(dice)
    count = 1 + ceil((heft - 40) / 16)
    return Expression((Dice(min(limits.DICE, count), 6),))
