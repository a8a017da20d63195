"""The keys of a sheet, and what is kept for it."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.api import (
    Cause,
    Combatant,
    DiceText,
    Invalid,
    Name,
    Outcomes,
    checked_by,
    limits,
    loose,
    parse_dice,
    ready_made,
)
from affray_plugins.combat.api import ByWeapon, edition_of

POWERS = "powers"
ANY = "any"


def _parse_cost(notation: str | int) -> None:
    if parse_dice(notation).most < 0:
        raise Invalid(f"{notation!r} is below 0, which a cost cannot be")


def _parse_magic(notation: str | int) -> None:
    if loose(str(notation)) != ANY:
        _parse_cost(notation)


_Cost = Annotated[str, checked_by(_parse_cost, "dice")]


class Cost(Struct, frozen=True):
    mp: (
        Annotated[str, checked_by(_parse_magic, "dice"), Meta(description='Dice, a number, or "any".')] | None
    ) = None
    san: _Cost | None = None
    hp: _Cost | None = None


class Power(Struct, frozen=True):
    name: Name
    then: Outcomes
    cost: Cost = Cost()
    targets: Annotated[
        int, Meta(ge=1, le=limits.COMBATANTS, description="The most that a player may name.")
    ] = 1


_READY_POWERS = ready_made(
    ward={"name": "Ward", "cost": {"mp": ANY}, "then": [{"ward": "1d6", "times": "spent"}]},
    domination={
        "name": "Dominate",
        "cost": {"mp": "2", "san": "1"},
        "then": [{"check": "POW", "against": "POW", "failure": [{"add": "dominated", "rounds": "1d3"}]}],
    },
)


class Keys(Struct, frozen=True):
    ward: DiceText | None = None
    unfeeling: bool = False
    each_round: Annotated[Outcomes, ready_made(regeneration={"heal": "2"})] = []
    powers: Annotated[list[Power], Meta(max_length=limits.EQUIPMENT), _READY_POWERS] = []


class Memory(ByWeapon, frozen=True, omit_defaults=True):
    by_weapon = ("grips",)
    # By weapon, the id of each whom it holds, with the round in which it took hold.
    grips: dict[str, dict[str, int]] = {}
    # What the sheet said when the ward was last rolled.
    ward: str | None = None


def sheets_cause(who: Combatant) -> Cause:
    """For outcomes that are written on someone's sheet."""
    return Cause(who=who, closed=not who.is_open, scale=edition_of(who))
