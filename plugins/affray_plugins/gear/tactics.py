"""A simulated side breaks and flees, once it has lost a share that the Keeper sets."""

from math import inf
from typing import Annotated

from msgspec import Meta, Struct

from affray.api import PLAYERS_SIDE, Battle, Combatant, Plan, tactics
from affray_plugins.combat.api import feels_pain
from affray_plugins.gear.fleeing import Flee

_Percent = Annotated[int, Meta(ge=1, le=100)]


class Tactics(Struct, frozen=True):
    foes_flee_at: Annotated[_Percent | None, Meta(description="Percent of a side down. Empty is never.")] = (
        None
    )
    party_flees_at: Annotated[_Percent | None, Meta(description="The same, for the investigators.")] = None


@tactics
def break_and_run(fight: Battle, who: Combatant) -> list[Plan]:
    """Those who have fled count as lost. What feels no pain knows no fear."""
    chosen = fight.tactics(Tactics)
    if not (chosen.party_flees_at or chosen.foes_flee_at):
        return []
    limit = chosen.party_flees_at if fight.side_of(who) == PLAYERS_SIDE else chosen.foes_flee_at
    if limit is None or not (feels_pain(fight, who) and fight.foes_of(who)):
        return []
    side = fight.friends_of(who)
    is_broken = 100 * sum(map(fight.is_down, side)) >= limit * len(side)
    return [Plan(inf, Flee(who), ends_turn=True)] if is_broken else []
