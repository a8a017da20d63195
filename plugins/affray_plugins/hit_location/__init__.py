"""Where a blow lands, and how much more it hurts there."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from affray.api import (
    BodyMap,
    Combatant,
    Dice,
    Fight,
    Invalid,
    Outfitted,
    Row,
    Rule,
    Table,
    Term,
    Times,
    Widget,
    panel,
    per_sheet,
    react,
    terms,
)
from affray_plugins.combat.api import (
    Character,
    Damaged,
    Impact,
    Location,
    LocationTable,
    Mended,
    Part,
    Wound,
    after_mending,
    locations,
    still_open,
)


class Spot(Row):
    up_to: Annotated[int, Meta(ge=1, le=100)]
    part: Part
    multiplier: Fraction


LOCATIONS = Table(Path(__file__).with_name("locations.csv"), Spot, "location", needed=True)


class Options(Struct, frozen=True):
    multiply: Annotated[
        Literal["after_armor", "before_armor"], Meta(description="When the location's multiplier applies.")
    ] = "after_armor"


class Wounds(Struct, frozen=True):
    wounds: dict[str, int] = {}


RULE = Rule(
    name="hit_location",
    summary="A d10 for where each blow lands: the head counts 3 times, the chest twice.",
    role="location table",
    needs=["base game"],
    standard=True,
    public=True,
    options=Options,
    slot=Wounds,
    tables=[LOCATIONS],
)


@locations
def humanoid(fight: Fight, target: Combatant) -> LocationTable | None:
    return _table(fight, target)


@per_sheet
def _table(fight: Fight, target: Combatant) -> LocationTable | None:
    if target.read(Character).body != "humanoid":
        return None
    spots = sorted(fight.table(LOCATIONS), key=lambda spot: spot.up_to)
    for first, second in pairwise(spots):
        if first.up_to == second.up_to:
            raise Invalid(f"table locations: {first.name} and {second.name} both have up_to = {first.up_to}")
    return LocationTable(
        Dice(1, spots[-1].up_to), [Location(each.name, each.part, each.up_to) for each in spots]
    )


@terms
def multiplier(fight: Fight, quantity: Impact | Wound) -> Iterator[Term]:
    location = quantity.blow.location
    if location and isinstance(quantity, Wound) == (fight.options(Options).multiply == "after_armor"):
        yield Times(fight.table(LOCATIONS)[location.name].multiplier, location.name)


@react
def take_stock(fight: Fight, event: Outfitted) -> None:
    who = event.who
    # A fault in the fight's own rows shows now, and not at the first hit.
    _table(fight, who)
    if RULE.name in event.fresh:
        fight.keep(who, Wounds(still_open(fight.slot(who, Wounds).wounds, who)))


@react
def mark_wound(fight: Fight, event: Damaged) -> None:
    if event.location and event.amount:
        wounds = fight.slot(event.target, Wounds).wounds
        fight.keep(
            event.target, Wounds({**wounds, event.location: wounds.get(event.location, 0) + event.amount})
        )


@react
def mend_wound(fight: Fight, event: Mended) -> None:
    fight.keep(event.target, Wounds(after_mending(fight.slot(event.target, Wounds).wounds, event)))


@panel
def body(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if _table(fight, who):
        yield BodyMap("Wounds", fight.slot(who, Wounds).wounds, harm=True)
