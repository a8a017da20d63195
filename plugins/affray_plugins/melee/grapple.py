"""Holding, throwing down, and getting free. In a game with maneuvers of its own, a grapple only injures."""

from collections.abc import Iterator

from affray.api import (
    Add,
    Combatant,
    Condition,
    Event,
    Fight,
    OfBoth,
    OfWho,
    Public,
    Roll,
    Story,
    Total,
    objections,
    react,
)
from affray_plugins.combat.api import (
    HELD,
    MANEUVERS,
    Attack,
    Blow,
    Chance,
    Character,
    Hit,
    Landed,
    Shot,
    afflict,
    at_chance,
    blows,
    make_attempt,
    row_of_weapon,
    spend_round,
    struggle,
)

AIMS = ("hold", "knockdown", "injure")


class Struggled(Event):
    type = "escape"
    who: Public[Combatant]
    target: Public[Combatant]
    roll: OfWho[Roll]
    chance: OfBoth[Total]
    success: Public[bool]

    def story(self) -> Story:
        yield "{who} struggles against {target}"
        yield (": {roll} against {chance} ({chance:terms})", ": {roll}")
        yield ". Success." if self.success else ". Failure."


def _is_ours(fight: Fight, attack: Attack) -> bool:
    return bool(attack.aim) and (attack.aim == "injure" or not fight.meets(MANEUVERS))


@objections
def aim_is_for_grapples(fight: Fight, intent: Attack) -> Iterator[str]:
    if _is_ours(fight, intent) and not _grapples(intent):
        yield f"aim is for a Grapple, not {intent.weapon.name}"


def _grapples(attack: Attack) -> bool:
    return bool((row := row_of_weapon(attack.weapon)) and row.name == "Grapple")


@blows
def grapple(fight: Fight, shot: Shot) -> Hit | None:
    attack, arm = shot.attack, shot.attack.weapon
    if not (_is_ours(fight, attack) and _grapples(attack)):
        return None
    injury = Blow(attack.target, arm.damage, arm.kind, shot, armored=False)
    return Hit([injury] if attack.aim == "injure" else [])


@react
def take_hold(fight: Fight, event: Landed) -> None:
    attack = event.shot.attack
    if _is_ours(fight, attack) and _grapples(attack) and attack.aim != "injure":
        held = Condition(HELD, "melee", event.who.id)
        afflict(fight, event.target, [Condition("prone", "melee") if attack.aim == "knockdown" else held])


@struggle
def match_strength(fight: Fight, attack: Attack) -> bool | None:
    if fight.meets(MANEUVERS):
        return None
    who, holder = attack.who, attack.target
    spend_round(fight, who, "escaping")
    stronger = who.read(Character).strength - holder.read(Character).strength
    trial = Chance(who, "check", "escape", base=50)
    attempt = at_chance(fight, trial, Add(5 * stronger, "STR", holder), what="the escape")
    # Even with no term for it, the chance would tell the holder's STR.
    attempt.chance.secret |= not holder.is_open
    verdict = make_attempt(fight, attempt)
    fight.emit(Struggled(who, holder, verdict.roll, verdict.chance or attempt.chance, verdict.hit))
    return verdict.hit
