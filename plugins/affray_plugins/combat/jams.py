"""Malfunctions, and clearing a jam."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    Badges,
    Combatant,
    Command,
    Dice,
    Effect,
    EffectEnded,
    Event,
    Fight,
    Offer,
    OfWho,
    Outfitted,
    Public,
    Refused,
    Story,
    Widget,
    change_effect,
    effects_of,
    end_effect,
    objections,
    offers,
    panel,
    perform,
    react,
    start_effect,
)
from affray_plugins.combat.api import (
    Attack,
    Fired,
    GunOpened,
    Shot,
    WeaponName,
    WeaponsRenamed,
    choose_weapon,
    entries_of,
    is_dead,
    misfires,
    spend_round,
    was_edited,
)
from affray_plugins.firearms.guns import gun_of

CLEARING = "clearing the jam"
_JAMMING = ("pump", "lever", "semiauto", "burst", "full_auto")


class Jams(Struct, frozen=True):
    jammed: tuple[str, ...] = ()


class Clear(Command):
    """Start clearing a jammed gun, which takes 1d6 rounds."""

    do = "clear"
    players = "on_turn"
    who: Combatant
    weapon: WeaponName | None = None


class Malfunctioned(Event):
    type = "malfunction"
    style = "result"
    who: Public[Combatant]
    weapon: OfWho[str]
    jammed: OfWho[bool]

    def story(self) -> Story:
        return [("{weapon} jams." if self.jammed else "{weapon} misfires.", "The gun does not fire.")]


class ClearingBegan(Event):
    type = "clear"
    who: Public[Combatant]
    weapon: OfWho[str]

    def story(self) -> Story:
        return [("{who} starts to clear {weapon}.", "{who} works at a gun.")]


class Cleared(Event):
    type = "cleared"
    who: OfWho[Combatant]
    weapon: OfWho[str]

    def story(self) -> Story:
        return ["{who} has cleared {weapon}."]


@misfires
def malfunction_number(fight: Fight, shot: Shot) -> bool | None:
    arm = shot.attack.weapon
    gun = gun_of(arm)
    # Of a burst, only the first roll can malfunction.
    if not gun or not shot.verdict or (shot.number > 1 and "automatic" in arm.traits):
        return None
    return not shot.verdict.roll.at_most(gun.malfunction - 1) or None


@react
def jam(fight: Fight, event: Fired) -> None:
    if event.shot.misfired and (gun := gun_of(event.shot.attack.weapon)):
        jammed = fight.slot(event.who, Jams).jammed
        if gun.action in _JAMMING and event.weapon not in jammed:
            fight.keep(event.who, Jams((*jammed, event.weapon)))
        fight.emit(Malfunctioned(event.who, event.weapon, gun.action in _JAMMING))


@objections
def jammed_gun(fight: Fight, intent: Attack) -> Iterator[str]:
    if intent.weapon.name in fight.slot(intent.who, Jams).jammed:
        yield f"{intent.weapon.name} is jammed"


def _awaiting_work(fight: Fight, who: Combatant) -> list[str]:
    under_way = [effect.data["weapon"] for effect in who.effects if effect.name == CLEARING and effect.data]
    return [name for name in fight.slot(who, Jams).jammed if name not in under_way]


@perform
def clear(fight: Fight, command: Clear) -> None:
    who, waiting = command.who, _awaiting_work(fight, command.who)
    gun = choose_weapon(fight, who, command.weapon or next(iter(waiting), None), "fire", trait="gun")
    name = gun.name
    if name not in waiting:
        jammed = name in fight.slot(who, Jams).jammed
        raise Refused(f"{name} is being cleared already" if jammed else f"{name} is not jammed")
    spend_round(fight, who, "clearing a jam")
    fight.emit(ClearingBegan(who, name))
    fight.emit(GunOpened(who, gun))
    rounds = fight.roll("jam", Dice(1, 6), who).value
    start_effect(fight, who, Effect(CLEARING, "firearms", rounds, data={"weapon": name}), stacks=True)


@react
def unjam(fight: Fight, event: EffectEnded) -> None:
    if event.effect == CLEARING and (name := event.source.data.get("weapon")):
        was_jammed = _free(fight, event.target, name)
        if was_jammed and not is_dead(event.target):
            fight.emit(Cleared(event.target, name))


@react
def follow_renamed_guns(fight: Fight, event: WeaponsRenamed) -> None:
    who = event.who
    if jammed := fight.slot(who, Jams).jammed:
        fight.keep(who, Jams(tuple(map(event.now, jammed))))
    for effect in effects_of(who, CLEARING):
        if (name := effect.data.get("weapon")) in event.names:
            change_effect(fight, who, replace(effect, data={"weapon": event.names[name]}))


@react
def forget_replaced_guns(fight: Fight, event: Outfitted) -> None:
    who = event.who
    for name in fight.slot(who, Jams).jammed:
        if name not in entries_of(fight, who) or was_edited(fight, event, name, "caliber"):
            _free(fight, who, name)
            for effect in effects_of(who, CLEARING):
                if effect.data.get("weapon") == name:
                    end_effect(fight, who, effect)


def _free(fight: Fight, who: Combatant, name: str) -> bool:
    """Unjam a gun, and say whether it was jammed."""
    jammed = fight.slot(who, Jams).jammed
    fight.keep(who, Jams(tuple(each for each in jammed if each != name)))
    return name in jammed


@offers
def offer_to_clear(fight: Fight, who: Combatant) -> Iterator[Offer]:
    return (Offer(f"Clear {name}", {"do": Clear.do, "weapon": name}) for name in _awaiting_work(fight, who))


@panel
def jams(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if jammed := fight.slot(who, Jams).jammed:
        yield Badges("Jammed", list(jammed))
