"""Where everyone is, and the gaps between them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.api import (
    PLAYERS_SIDE,
    Combatant,
    Command,
    Count,
    Doubled,
    Editing,
    Event,
    Fight,
    Marker,
    Number,
    Outfitted,
    Public,
    Story,
    Term,
    Widget,
    kept_secret,
    panel,
    perform,
    react,
    terms,
)
from affray_plugins.combat.api import (
    AttackEnded,
    ExtraDice,
    ForOneFight,
    Pair,
    Trial,
    break_far_holds,
    each_once,
    gap,
    is_range_secret,
)


class Keys(Struct, frozen=True):
    at: Annotated[Number | None, Meta(description="Where they start, in yards along the line.")] = None


class Position(ForOneFight, frozen=True, omit_defaults=True):
    at: int | None = None
    # The yards that they have moved, and in which round.
    moved: int = 0
    round: int = 0
    # What the sheet said when it was last read, to notice edits that were made while this rule was off.
    listed: int | None = None

    def carried_over(self) -> "Position":
        return Position(listed=self.listed)


class LineUp(Command):
    """Put the investigators at 0, and everyone else so many yards away."""

    do = "line_up"
    yards: Count = 20


class Place(Command):
    """Put tokens on the line, at no cost to their round. With no place, take them off it."""

    do = "place"
    who: list[Combatant]
    at: Number | None = None


class Placed(Event):
    """The table sees the tokens, and is told nothing that the Keeper could not take back."""

    type = "place"
    who: list[Combatant]
    at: int | None

    def story(self) -> Story:
        return ["The Keeper ", ("puts {who} at {at}.", "takes {who} off the line.")]


class Measured(Event):
    type = "range"
    style = "working"
    who: Public[Combatant]
    target: Public[Combatant]
    yards: Public[int]

    def for_table(self) -> Event | None:
        return None if self.who.sheet.hidden or self.target.sheet.hidden else self

    def story(self) -> Story:
        return [f"The range is {in_yards(self.yards)}."]


def in_yards(yards: int) -> str:
    return "1 yard" if yards == 1 else f"{yards} yards"


def place_of(fight: Fight, who: Combatant) -> int | None:
    at = fight.slot(who, Position).at
    return None if at is None or "away" in fight.conditions(who) else at


def put(fight: Fight, who: Combatant, at: int | None) -> None:
    if (position := fight.slot(who, Position)).at != at:
        fight.keep(who, replace(position, at=at))


@gap
def between(fight: Fight, pair: Pair) -> int | None:
    here, there = place_of(fight, pair.who), place_of(fight, pair.target)
    return None if here is None or there is None else abs(here - there)


@perform
def line_up(fight: Fight, command: LineUp) -> None:
    """Those who only look like strangers stand with the strangers, or their place would give them away."""
    present = [who for who in fight.combatants if "away" not in fight.conditions(who)]
    party = [who for who in present if who.sheet.side == PLAYERS_SIDE and not who.sheet.shown_as]
    ids = {who.id for who in party}
    _place(fight, party, 0)
    _place(fight, [who for who in present if who.id not in ids], command.yards)


@perform
def place(fight: Fight, command: Place) -> None:
    _place(fight, each_once(command.who, "who"), command.at)


def _place(fight: Fight, group: list[Combatant], at: int | None) -> None:
    for who in group:
        put(fight, who, at)
    if group:
        fight.emit(Placed(group, at))
        break_far_holds(fight)


@react
def start_where_the_sheet_says(fight: Fight, event: Outfitted | Editing) -> None:
    """An edit that gives the same place again puts them back there."""
    who, position = event.who, fight.slot(event.who, Position)
    if isinstance(event, Editing):
        if "at" in event.changes:
            put(fight, who, event.changes["at"])
            break_far_holds(fight)
    elif (written := who.read(Keys).at) != position.listed:
        fight.keep(who, replace(position, at=written, listed=written))


@react
def stand_in_the_same_place(fight: Fight, event: Doubled) -> None:
    put(fight, event.who, place_of(fight, event.of))


@react
def tell_the_range(fight: Fight, event: AttackEnded) -> None:
    attack = event.attack
    if fight.telling and attack.yards is not None and attack.weapon.use != "strike":
        yards = between(fight, Pair(attack.who, attack.target))
        if yards is not None and yards == attack.yards:
            fight.emit(Measured(attack.who, attack.target, yards))


@terms
def hide_the_range(fight: Fight, quantity: Trial | ExtraDice) -> Iterator[Term]:
    """Point-blank or a long shot would tell where they are, and so would neither."""
    attack = quantity.attack if isinstance(quantity, ExtraDice) else quantity.shot and quantity.shot.attack
    if attack and attack.who is quantity.who and is_range_secret(fight, attack):
        yield kept_secret()


@panel
def token(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if (at := place_of(fight, who)) is not None:
        yield Marker(f"{at} yd", at)
