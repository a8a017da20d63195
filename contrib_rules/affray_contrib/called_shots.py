"""Name the `location` of a shot or a blow, for half the chance."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from affray.api import Combatant, Fight, Name, Refused, Rule, Term, Times, openly, pick, terms
from affray_plugins.combat.api import AttackChance, Blow, Location, locations, placement

# The page offers these. Any name in the fight's location table will do.
_USUAL = ["head", "chest", "abdomen", "right arm", "left arm", "right leg", "left leg"]


class Call(Struct, frozen=True):
    location: Annotated[Name, Meta(examples=_USUAL)] | None = None


RULE = Rule(
    name="called_shots",
    summary="Name the location of a shot or a blow, for half the chance.",
    needs=["d100 game", "location table"],
    keys={"fire": Call, "strike": Call},
)


def _called(fight: Fight, target: Combatant) -> Location | None:
    name = fight.extra(Call).location
    if name is None:
        return None
    # Anyone can see what shape a target is.
    with openly():
        table = fight.one(locations, target)
    if table is None:
        raise Refused(f"{target} has no locations to aim at")
    by_name = {each.name: each for each in table.locations}
    return by_name[pick("location", name, by_name)]


@terms
def halve_the_chance(fight: Fight, quantity: AttackChance) -> Iterator[Term]:
    if quantity.attack.commanded and (location := _called(fight, quantity.attack.target)):
        yield Times(Fraction(1, 2), f"at the {location.name}")


@placement
def where_it_was_aimed(fight: Fight, blow: Blow) -> Location | None:
    # Shot spreads, so only its first ball goes where it was aimed.
    aimed = blow.shot and blow.shot.attack.commanded and blow.ball <= 1
    return _called(fight, blow.target) if aimed else None
