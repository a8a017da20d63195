"""What a simulated combatant does: attack the nearest foe, with the weapon that is worth the most."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from affray.api import Assuming, Battle, Combatant, Dice, Fight, Plan, react, tactics
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Act, deeds_of, strikes_allowed
from affray_plugins.combat.attack import Fire, Strike
from affray_plugins.combat.events import AttackEnded
from affray_plugins.combat.jams import Clear, jammed_guns
from affray_plugins.combat.model import Approach, Weapon
from affray_plugins.combat.reach import ARMS_REACH, gap_between
from affray_plugins.combat.sanity import SanityLost
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.worth import Option, best_option, options_against, options_of

SANITY_LOST, AMMUNITION_SPENT = "Sanity lost", "Ammunition spent"
# About how many rounds pass before a jammed gun fires again.
_ROUNDS_JAMMED = 4
_NAMED = 5


class Tactics(Struct, frozen=True):
    first_aid: Annotated[
        Literal["nobody", "investigators", "everyone"], Meta(description="Who stops to tend their dying.")
    ] = "investigators"


def choose_foe(fight: Fight, who: Combatant) -> Combatant | None:
    """One of the nearest foes who are not down, each as likely as the next."""
    foes = fight.foes_of(who)
    if len(foes) > 1 and gap_between(fight, who, who) is not None:
        gaps = [gap_between(fight, who, each) or 0 for each in foes]
        nearest = max(ARMS_REACH, min(gaps))
        foes = [each for each, gap in zip(foes, gaps, strict=True) if gap <= nearest]
    if len(foes) < 2:
        return foes[0] if foes else None
    return foes[fight.roll("foe", Dice(1, len(foes)), who).value - 1]


def worth_of(fight: Fight, who: Combatant, weapon: str) -> int:
    """The score of attacking with a weapon, for other plans to measure themselves by."""
    options = options_of(fight, who)
    if isinstance(fight, Battle) and (foe := choose_foe(fight, who)):
        options = options_against(fight, who, foe)
    return next((max(1, int(each.worth)) for each in options if each.weapon.name == weapon), 0)


@tactics
def attack(fight: Battle, who: Combatant) -> list[Plan]:
    if not (foe := choose_foe(fight, who)):
        return []
    options, gap, done = options_against(fight, who, foe), gap_between(fight, who, foe), deeds_of(fight, who)
    plans = []
    for each in options:
        if done and not _may_follow(fight, who, each.weapon, done):
            continue
        if gap and gap > each.farthest:
            # Whoever has better to shoot with keeps the distance, even between shots.
            best = best_option(fight, who, foe)
            if best and (best is each or "fire" not in (best.weapon.use, each.weapon.use)):
                plans += fight.each(
                    hooks.approach, Approach(who, foe, each.farthest, each.worth_at(each.farthest))
                )
        elif each.weapon.use != "spray":
            plans.append(_plan(who, foe, each, each.worth_at(gap) if gap else each.worth))
    return plans


def _plan(who: Combatant, foe: Combatant, option: Option, score: float) -> Plan:
    weapon = option.weapon
    if weapon.use == "strike":
        return Plan(score, Strike(who, foe, weapon.name, mode=option.mode))
    return Plan(
        score, Fire(who, foe, weapon.name, shots=option.shots), ends_turn=not _is_natural(who, weapon)
    )


def _is_natural(who: Combatant, weapon: Weapon) -> bool:
    return "own" in weapon.traits and who.read(Character).body != "humanoid"


def _may_follow(fight: Fight, who: Combatant, weapon: Weapon, done: list[Act]) -> bool:
    """Whether to try a further attack: a creature's next claw, or the second of two blades."""
    if weapon.kind != done[0].kind:
        return False
    if allowed := strikes_allowed(fight, who, weapon):
        return len(done) < allowed
    if "own" in weapon.traits:
        used = sum(act.shots for act in done if act.weapon == weapon.name)
        return (weapon.use == "strike" or _is_natural(who, weapon)) and used < (weapon.per_round or 1)
    return "one_handed" in weapon.traits and len(done) == 1 and done[0].weapon != weapon.name


@tactics
def clear_a_jam(fight: Fight, who: Combatant) -> Iterator[Plan]:
    for name in jammed_guns(fight, who):
        yield Plan(worth_of(fight, who, name) / _ROUNDS_JAMMED, Clear(who, name), ends_turn=True)


@react
def count_the_cost(fight: Fight, event: AttackEnded | SanityLost) -> None:
    if not isinstance(fight, Battle):
        return
    if isinstance(event, SanityLost):
        fight.tally(event.who, SANITY_LOST, event.amount)
    elif (attack := event.attack).weapon.use == "fire" and not _is_natural(attack.who, attack.weapon):
        fight.tally(attack.who, AMMUNITION_SPENT, attack.spent)


@react
def say_who_has_no_place(fight: Fight, event: Assuming) -> None:
    able = [who for who in fight.combatants if not fight.is_down(who)]
    unplaced = [who.name for who in able if gap_between(fight, who, who) is None]
    if len(unplaced) == len(able):
        event.notes.append("Nobody has a place, so all are in reach, and no shot is point-blank or long.")
    elif unplaced:
        names = ", ".join(unplaced[:_NAMED]) + (" and more" if len(unplaced) > _NAMED else "")
        event.notes.append(f"These have no place, and so are in reach of everyone: {names}.")
