"""A `hurt` at a place, which falls off with the distance from it."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.api import Combatant, Event, Fight, Invalid, Number, Positive, Public, Refused, Story
from affray_plugins.combat.api import Hurt, caught, parse_damage
from affray_plugins.distance.line import in_yards, place_of

_BANDS = 3


class Keys(Struct, frozen=True):
    at: Annotated[
        Number | None, Meta(description="For a blast: its place, and damage such as 4d6/2d6/1d6.")
    ] = None
    radius: Annotated[Positive | None, Meta(description="For a blast: the yards of each band.")] = None


class Exploded(Event):
    type = "blast"
    at: Public[int]
    radius: Public[int]

    def story(self) -> Story:
        return [f"A blast goes off at {{at}}, with a radius of {in_yards(self.radius)}."]


@caught
def in_the_blast(fight: Fight, command: Hurt) -> list[tuple[Combatant, int]] | None:
    keys = fight.extra(Keys)
    if keys == Keys():
        return None
    if keys.at is None or keys.radius is None:
        raise Invalid("a blast needs both `at` and `radius`")
    if command.targets:
        raise Invalid("targets: a blast catches whoever is near, so name nobody")
    if len(parse_damage(command.damage)) != _BANDS:
        raise Invalid("damage: a blast has three bands, such as 4d6/2d6/1d6")
    gaps = [(who, abs(at - keys.at)) for who in fight.combatants if (at := place_of(fight, who)) is not None]
    if not gaps:
        raise Refused("nobody has a place for a blast to reach; line them up, or name `targets`")
    fight.emit(Exploded(keys.at, keys.radius))
    return [(who, max(0, yards - 1) // keys.radius) for who, yards in gaps if yards <= _BANDS * keys.radius]
