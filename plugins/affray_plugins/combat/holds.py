"""Being held, and `escape`. Taking hold, and the roll that breaks one, are other rules'."""

from collections.abc import Callable, Iterator

from affray.api import (
    Combatant,
    Command,
    Condition,
    ConditionsChanged,
    Fight,
    Invalid,
    Left,
    Offer,
    Outfitted,
    Refused,
    offers,
    perform,
    react,
)
from affray_plugins.combat.arms.melee import fists_of
from affray_plugins.combat.health import afflict
from affray_plugins.combat.hooks import struggle
from affray_plugins.combat.model import Attack
from affray_plugins.combat.reach import ARMS_REACH, gap_between
from affray_plugins.combat.weapons import choose_weapon

# The `cause` of this condition is the holder's id, unless it is the Keeper's word.
HELD = "held"
# The capability of a rule that has holds, though no `aim` to take one with.
HOLDS = "holds"


class Escape(Command):
    """Spend the round trying to break a hold."""

    do = "escape"
    players = "on_turn"
    who: Combatant
    target: Combatant | None = None


def let_go(fight: Fight, holder: Combatant) -> None:
    _break_holds(fight, lambda _, by: by == holder.id)


def break_far_holds(fight: Fight) -> None:
    """For after someone has moved."""
    everyone = fight.state.combatants
    _break_holds(
        fight, lambda who, by: by in everyone and (gap_between(fight, everyone[by], who) or 0) > ARMS_REACH
    )


def _break_holds(fight: Fight, is_broken: Callable[[Combatant, str], bool]) -> None:
    """`is_broken` gets whoever is held, and the id of their holder."""
    for who in fight.combatants:
        if HELD not in fight.conditions(who):
            continue
        if broken := [each for each in _holds(fight, who) if is_broken(who, each.cause)]:
            afflict(fight, who, remove=broken)


@react
def lose_grip(fight: Fight, event: Left | ConditionsChanged) -> None:
    holder = event.who if isinstance(event, Left) else event.target
    if isinstance(event, Left) or not fight.can_act(holder):
        let_go(fight, holder)


@react
def forget_lost_holds(fight: Fight, event: Outfitted) -> None:
    """The holder may have gone while the hold's rule was off, or stayed behind in the last fight."""
    for hold in _holds(fight, event.who):
        holder = fight.state.combatants.get(hold.cause)
        if holder is None or not fight.can_act(holder):
            afflict(fight, event.who, remove=[hold])


@perform
def escape(fight: Fight, command: Escape) -> None:
    who = command.who
    holders = [holder for hold in _holds(fight, who) if (holder := fight.state.combatants.get(hold.cause))]
    holder = command.target or next(iter(holders), None)
    if not _has_holds(fight):
        raise Refused("escape needs a rule that has holds, such as melee, and none is on", "rule_off")
    if HELD not in fight.conditions(who):
        raise Refused(f"{who} is not held")
    if holder is None:
        raise Invalid(f"target: say who holds {who}")
    if holders and holder not in holders:
        raise Refused(f"{holder} is not holding {who}")
    fists = choose_weapon(fight, who, fists_of(fight, who)[0], "strike")
    if fight.one(struggle, Attack(who, fists.kind, holder, fists, commanded=True, aim=Escape.do)):
        others = [each.id for each in holders if each is not holder]
        broken = [each for each in who.conditions if each.name == HELD and each.cause not in others]
        afflict(fight, who, remove=broken)


@offers
def offer_escape(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if HELD in fight.conditions(who) and _has_holds(fight):
        yield Offer("Escape", {"do": Escape.do}, aimed=not _holds(fight, who))


def _has_holds(fight: Fight) -> bool:
    return bool(fight.words("aim")) or fight.meets(HOLDS)


def _holds(fight: Fight, who: Combatant) -> list[Condition]:
    awake = fight.state.rules.awake
    return [each for each in who.conditions if each.name == HELD and each.cause and awake(each.rule)]
