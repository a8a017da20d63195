"""Attacks, parries and dodges in one round."""

from collections.abc import Iterator

from affray.api import Combatant, Fight, loose, objections
from affray_plugins.combat.api import (
    CLASSIC,
    Attack,
    Chance,
    Defense,
    Shot,
    Weapon,
    acts_of,
    defenses,
    has_attacked,
    in_hands,
    row_of_weapon,
    strikes_allowed,
    weapons_of,
)

_PAIRED_USES = 2


def _pair(fight: Fight, who: Combatant) -> list[str]:
    """The names of two one-handed weapons in hand, or nothing."""
    names = [arm.name for arm in in_hands(fight, who) if arm and "one_handed" in arm.traits]
    return names if len(names) == 2 and fight.meets(CLASSIC) else []


def _uses(fight: Fight, who: Combatant) -> tuple[list[str], int]:
    """The weapons attacked with this round, and the number of parries."""
    acts = acts_of(fight, who)
    return [act.weapon for act in acts if act.kind == "melee"], sum(act.kind == "parry" for act in acts)


@objections
def one_attack(fight: Fight, intent: Attack) -> Iterator[str]:
    who, name, acts = intent.who, intent.weapon.name, acts_of(fight, intent.who)
    # A sheet's own weapons have their own rates: claw and bite both attack.
    all_own = "own" in intent.weapon.traits and all(act.own for act in acts if act.weapon)
    if intent.kind != "melee" or not acts or all_own or strikes_allowed(fight, who, intent.weapon):
        return
    attacks, parries = _uses(fight, who)
    pair = _pair(fight, who)
    if pair and len(attacks) + parries >= _PAIRED_USES:
        yield f"{who} has used both weapons this round"
    elif attacks and sorted([*attacks, name]) != sorted(pair):
        yield f"{who} has attacked with {attacks[0]} this round"


@defenses
def parry(fight: Fight, shot: Shot) -> Iterator[Defense]:
    who, against = shot.attack.target, shot.attack.weapon
    if against.kind != "melee" or not fight.meets(CLASSIC):
        return
    attacks, parries = _uses(fight, who)
    spent = len(attacks) + parries >= _PAIRED_USES if _pair(fight, who) else parries
    if not spent and (guard := _guard(fight, who, against)):
        chance = fight.total(Chance(who, "parry", weapon=guard, against=shot))
        yield Defense("parry", f"Parry with {guard.name}", chance, orders=("best", "fight_back"))


def _guard(fight: Fight, who: Combatant, against: Weapon) -> Weapon | None:
    """A weapon of the sheet's own parries only from the hand, since it may be a claw or a tentacle."""
    held = [arm for arm in in_hands(fight, who) if arm and arm.kind == "melee"]
    rows = [arm for arm in weapons_of(fight, who) if row_of_weapon(arm)]
    if armed := next((arm for arm in (*held, *rows) if "unarmed" not in arm.traits), None):
        return armed
    fists = (arm for arm in weapons_of(fight, who) if loose(arm.name) == "punch")
    return next(fists, None) if "unarmed" in against.traits else None


@defenses
def dodge(fight: Fight, shot: Shot) -> Iterator[Defense]:
    who = shot.attack.target
    if shot.attack.weapon.kind == "melee" and fight.meets(CLASSIC) and not has_attacked(fight, who):
        chance = fight.total(Chance(who, "dodge", "Dodge", against=shot))
        yield Defense("dodge", "Dodge", chance, cost="costs your attack this round")
