"""In a simulation, a bout of madness costs its rounds."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.api import PLAYERS_SIDE, Battle, Combatant, ConditionsChanged, Fight, distractions, react
from affray_plugins.madness.insanity import INDEFINITE, PERMANENT, TEMPORARY, start_bout

_MAD = frozenset({TEMPORARY, PERMANENT.name})


class Tactics(Struct, frozen=True):
    sanity_on_sight: Annotated[bool, Meta(description="The party rolls once for each kind of creature.")] = (
        True
    )
    mad_lose_turns: Annotated[bool, Meta(description="Any of the party in a bout does nothing.")] = True


@distractions
def raving(fight: Battle, who: Combatant) -> list[str]:
    """The Keeper's sorcerers pay in Sanity for their spells, and fight on."""
    is_mad = not _MAD.isdisjoint(fight.conditions(who)) and fight.side_of(who) == PLAYERS_SIDE
    return ["is mad"] if is_mad and fight.tactics(Tactics).mad_lose_turns else []


@react
def break_down(fight: Fight, event: ConditionsChanged) -> None:
    """Or else the worst of losses would leave someone fighting on, where a lesser one would not."""
    if INDEFINITE.name in event.gained and isinstance(fight, Battle):
        start_bout(fight, event.target)
