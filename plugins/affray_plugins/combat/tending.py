"""A simulated side spares its best hands at first aid for its dying."""

from collections.abc import Callable

from affray.api import PLAYERS_SIDE, Battle, Combatant, Plan
from affray_plugins.combat import hooks
from affray_plugins.combat.chances import chance_in
from affray_plugins.combat.first_aid import FirstAid
from affray_plugins.combat.model import Approach
from affray_plugins.combat.reach import ARMS_REACH, gap_between
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.tactics import Tactics

# More than any attack is worth.
_A_LIFE = 10**9


def tend_the_dying(
    fight: Battle, who: Combatant, can_be_saved: Callable[[Battle, Combatant], bool]
) -> list[Plan]:
    """For a base game's `tactics` hook. The best helper takes the first patient, and the next the second."""
    tended = fight.tactics(Tactics).first_aid
    if tended == "nobody" or (tended == "investigators" and fight.side_of(who) != PLAYERS_SIDE):
        return []
    friends = fight.friends_of(who)
    patients = [each for each in friends if each.conditions and can_be_saved(fight, each)]
    if not patients:
        return []
    helpers = [each for each in friends if each.read(Character).body == "humanoid" and fight.will_act(each)]
    helpers.sort(key=lambda each: -(chance_in(fight, each, "First Aid") or 0))
    for helper, patient in zip(helpers, patients, strict=False):
        if helper is who:
            if (gap_between(fight, who, patient) or 0) > ARMS_REACH:
                return fight.each(hooks.approach, Approach(who, patient, ARMS_REACH, _A_LIFE))
            return [Plan(_A_LIFE, FirstAid(who, patient), ends_turn=True)]
    return []
