"""Spending a round on a careful aim."""

from collections.abc import Iterator

from affray.api import (
    Combatant,
    Command,
    Effect,
    Fight,
    Offer,
    effects_of,
    end_effect,
    offers,
    perform,
    react,
    start_effect,
)
from affray_plugins.combat.api import Attack, Damaged, choose_weapon, spend_round, weapons_of
from affray_plugins.seventh.characters import SEVENTH
from affray_plugins.seventh.events import TookAim

_AIMING = "aiming"
# This round's end, and the next's.
_ROUNDS = 2


class TakeAim(Command):
    """Spend the round aiming, for a bonus die on the first shot, through next round or until hurt."""

    do = "take_aim"
    players = "on_turn"
    who: Combatant
    target: Combatant


@perform
def take_aim(fight: Fight, command: TakeAim) -> None:
    who, target = command.who, command.target
    choose_weapon(fight, who, None, "fire")
    spend_round(fight, who, "aiming")
    fight.emit(TookAim(who, target))
    start_effect(fight, who, Effect(_AIMING, SEVENTH, _ROUNDS, data={"target": target.id}))


def has_aimed(attack: Attack) -> bool:
    return any(each.data.get("target") == attack.target.id for each in effects_of(attack.who, _AIMING))


def stop_aiming(fight: Fight, who: Combatant) -> None:
    for effect in effects_of(who, _AIMING):
        end_effect(fight, who, effect)


@react
def flinch(fight: Fight, event: Damaged) -> None:
    if event.amount:
        stop_aiming(fight, event.target)


@offers
def offer_to_aim(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if any(arm.use == "fire" for arm in weapons_of(fight, who)):
        yield Offer("Take aim", {"do": TakeAim.do}, aimed=True, detail="a bonus die next round")
