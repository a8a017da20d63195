"""Malfunctions, and clearing a jam. The rule that makes a weapon keeps its jam, which sleeps with it."""

from collections.abc import Iterator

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
from affray_plugins.combat.acts import spend_round
from affray_plugins.combat.events import AttackEnded
from affray_plugins.combat.health import is_dead
from affray_plugins.combat.hooks import misfires
from affray_plugins.combat.model import CLASSIC, Attack, Jams, Shot
from affray_plugins.combat.renaming import WeaponsRenamed, was_edited
from affray_plugins.combat.sheet import WeaponName
from affray_plugins.combat.weapons import GunOpened, choose_weapon, entries_of

CLEARING = "clearing the jam"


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


def jammed_guns(fight: Fight, who: Combatant) -> list[str]:
    jammed: list[str] = []
    for record in fight.slots_like(who, Jams):
        jammed += record.jammed
    return jammed


@misfires
def malfunction_number(fight: Fight, shot: Shot) -> bool | None:
    arm, verdict = shot.attack.weapon, shot.verdict
    if not (arm.malfunction and verdict and verdict.chance):
        return None
    later_in_a_burst = shot.number > 1 and "automatic" in arm.traits
    if fight.meets(CLASSIC) and (later_in_a_burst or "plain" in arm.traits):
        return None
    return None if verdict.roll.at_most(arm.malfunction - 1) else True


@react
def jam(fight: Fight, event: AttackEnded) -> None:
    attack, who, arm = event.attack, event.attack.who, event.attack.weapon
    if attack.spent > attack.fired and arm.malfunction:
        if arm.jams and arm.name not in jammed_guns(fight, who):
            record = fight.slot(who, arm.jams)
            fight.keep(who, replace(record, jammed=(*record.jammed, arm.name)))
        fight.emit(Malfunctioned(who, arm.name, bool(arm.jams)))


@objections
def jammed_gun(fight: Fight, intent: Attack) -> Iterator[str]:
    if intent.weapon.use == "fire" and intent.weapon.name in jammed_guns(fight, intent.who):
        yield f"{intent.weapon.name} is jammed"


@perform
def clear(fight: Fight, command: Clear) -> None:
    who, waiting = command.who, _awaiting_work(fight, command.who)
    gun = choose_weapon(fight, who, command.weapon or next(iter(waiting), None), "fire")
    name = gun.name
    record = next((each for each in fight.slots_like(who, Jams) if name in each.jammed), None)
    if not record or name not in waiting:
        raise Refused(f"{name} is being cleared already" if record else f"{name} is not jammed")
    spend_round(fight, who, "clearing a jam")
    fight.emit(ClearingBegan(who, name))
    fight.emit(GunOpened(who, gun))
    rounds = fight.roll("jam", Dice(1, 6), who).value
    work = Effect(CLEARING, fight.rules.slots[type(record)], rounds, data={"weapon": name})
    start_effect(fight, who, work, stacks=True)


@react
def unjam(fight: Fight, event: EffectEnded) -> None:
    if event.effect == CLEARING and (name := event.source.data.get("weapon")):
        was_jammed = _free(fight, event.target, name)
        if was_jammed and not is_dead(event.target):
            fight.emit(Cleared(event.target, name))


@react
def follow_renamed_guns(fight: Fight, event: WeaponsRenamed) -> None:
    who = event.who
    for effect in effects_of(who, CLEARING):
        if (name := effect.data.get("weapon")) in event.names:
            change_effect(fight, who, replace(effect, data={"weapon": event.names[name]}))


@react
def forget_replaced_guns(fight: Fight, event: Outfitted) -> None:
    who = event.who
    for name in jammed_guns(fight, who):
        if name not in entries_of(fight, who) or was_edited(fight, event, name, "caliber"):
            _free(fight, who, name)
            for effect in effects_of(who, CLEARING):
                if effect.data.get("weapon") == name:
                    end_effect(fight, who, effect)


@offers
def offer_to_clear(fight: Fight, who: Combatant) -> Iterator[Offer]:
    return (Offer(f"Clear {name}", {"do": Clear.do, "weapon": name}) for name in _awaiting_work(fight, who))


@panel
def jams(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if jammed := jammed_guns(fight, who):
        yield Badges("Jammed", jammed)


def _awaiting_work(fight: Fight, who: Combatant) -> list[str]:
    under_way = [effect.data["weapon"] for effect in who.effects if effect.name == CLEARING and effect.data]
    return [name for name in jammed_guns(fight, who) if name not in under_way]


def _free(fight: Fight, who: Combatant, name: str) -> bool:
    """Unjam a gun, and say whether it was jammed."""
    records = [each for each in fight.slots_like(who, Jams) if name in each.jammed]
    for record in records:
        fight.keep(who, replace(record, jammed=tuple(each for each in record.jammed if each != name)))
    return bool(records)
