"""What each combatant has done this round, and the limits that follow."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from affray.api import Base, CarriedOver, Combatant, Fight, RoundEnded, hindrances, objections, react
from affray_plugins.combat.events import Rested
from affray_plugins.combat.model import Attack, ForOneFight, Intent, Jams, Weapon
from affray_plugins.combat.quantities import Strikes

_HELPLESS = ("dead", "away", "unconscious", "incapacitated")
_DOING = {"firearms": "shooting", "missiles": "a missile", "spray": "a spray"}


class Act(Struct, frozen=True, omit_defaults=True, gc=False):
    """Only an attack has a `weapon`. A defense has `shots` if it was against one."""

    kind: str
    weapon: str = ""
    target: str = ""
    shots: int = 0
    recoil: int = 0
    own: bool = False
    plain: bool = False


class Memory(Jams, frozen=True):
    by_weapon = "jammed", "rests", "loads"
    acts: tuple[Act, ...] = ()
    # By weapon, the ends of a round that must pass before it is ready again.
    rests: dict[str, int] = {}
    # By weapon, what it has been reloaded with.
    loads: dict[str, tuple[str, ...]] = {}
    # By "seq.number", the figures that the Keeper has corrected.
    corrected: dict[str, int] = {}
    # What a correction must not give back a second time: by wound, the hit points known to have healed,
    healed: dict[str, int] = {}
    # and the seq of each healing with the hit points that it left missing, where no later one left fewer.
    missing: tuple[tuple[int, int], ...] = ()
    # Where hit points stop at 0: the damage past that since the last healing, which a correction must count,
    spilled: int = 0
    # and how far below it another game would have them, for when that game is back.
    sunk: int = 0


def acts_of(fight: Fight, who: Combatant) -> tuple[Act, ...]:
    return fight.slot(who, Memory).acts


def deeds_of(fight: Fight, who: Combatant) -> list[Act]:
    """This round's acts, less the defenses of any installed game, since the game may have just changed."""
    if not (acts := acts_of(fight, who)):
        return []
    return [act for act in acts if act.weapon or not fight.rules.rows("defense").get(act.kind)]


def has_attacked(fight: Fight, who: Combatant) -> bool:
    acts = acts_of(fight, who)
    return bool(acts) and any(act.weapon for act in acts)


def strikes_allowed(fight: Fight, who: Combatant, weapon: Weapon) -> int:
    """How many a round has in all, or 0 unless it is a melee weapon and the game counts them so."""
    return fight.total(Strikes(who, weapon), Base(0, "strikes")).value if weapon.kind == "melee" else 0


def uses_left(fight: Fight, who: Combatant, weapon: Weapon) -> int | None:
    """The attacks that this round still has with a weapon. None where that goes without saying."""
    acts = acts_of(fight, who)
    if acts and fight.each(objections, Attack(who, weapon.kind, who, weapon)):
        return 0
    if allowed := strikes_allowed(fight, who, weapon):
        left = allowed - sum(act.kind == weapon.kind for act in acts)
    elif weapon.per_round and "automatic" not in weapon.traits:
        left = weapon.per_round - sum(act.shots for act in acts if act.weapon == weapon.name)
    else:
        return None
    return left if left > 1 or has_attacked(fight, who) else None


def note(fight: Fight, who: Combatant, act: Act, rest: int = 1) -> None:
    record = fight.slot(who, Memory)
    rests = {**record.rests, act.weapon: rest} if rest > 1 else record.rests
    fight.keep(who, replace(record, acts=(*record.acts, act), rests=rests))


def spend_round(fight: Fight, who: Combatant, chore: str) -> None:
    """Do something that takes the whole round, such as reloading, or refuse it."""
    fight.hear_objections(Intent(who, chore))
    note(fight, who, Act(chore))


@hindrances
def helpless(fight: Fight, who: Combatant) -> list[str]:
    held = fight.conditions(who)
    return [] if held.isdisjoint(_HELPLESS) else [f"is {each}" for each in _HELPLESS if each in held]


def why_unable(fight: Fight, who: Combatant) -> list[str]:
    """The objections to anything done by someone who cannot act."""
    return [f"{who} {reason}" for reason in fight.each(hindrances, who)]


@objections
def one_thing_a_round(fight: Fight, intent: Intent) -> Iterator[str]:
    who = intent.who
    if not fight.can_act(who):
        yield from why_unable(fight, who)
    again = isinstance(intent, Attack) and intent.kind in ("firearms", "melee")
    for act in deeds_of(fight, who):
        if not (again and act.kind == intent.kind):
            yield f"{who} has spent this round on {_DOING.get(act.kind, act.kind)}"


@objections
def attack_limits(fight: Fight, intent: Attack) -> Iterator[str]:
    who, weapon = intent.who, intent.weapon
    record = fight.slot(who, Memory)
    if record.acts and (allowed := strikes_allowed(fight, who, weapon)):
        if sum(act.kind == weapon.kind for act in record.acts) >= allowed:
            yield f"{who} has no attack left this round"
        return
    used = 0
    for act in record.acts:
        if act.weapon == weapon.name:
            used += act.shots
        # A plain weapon is all that one attacks with in a round, and in melee it strikes once.
        either_is_plain = act.kind == weapon.kind and (act.plain or "plain" in weapon.traits)
        if either_is_plain and (act.weapon != weapon.name or weapon.kind == "melee"):
            yield f"{who} has attacked with {act.weapon} this round"
    if weapon.per_round and used + intent.shots > weapon.per_round:
        left = max(0, weapon.per_round - used)
        yield f"{weapon.name} has a rate of {weapon.per_round} a round, and {who} has {left} left"
    elif rest := record.rests.get(weapon.name):
        yield f"{weapon.name} is not ready again until round {fight.round + rest}"


@react
def forget_the_round(fight: Fight, event: RoundEnded) -> None:
    for who in fight.combatants:
        record = fight.slot(who, Memory)
        if record.acts or record.rests:
            rests = {weapon: left - 1 for weapon, left in record.rests.items() if left > 1}
            fight.keep(who, replace(record, acts=(), rests=rests))


@react
def forget_the_last_fight(fight: Fight, event: CarriedOver) -> None:
    record = fight.slot(event.who, Memory)
    fight.keep(event.who, Memory(jammed=record.jammed, loads=record.loads, sunk=record.sunk))
    for slot in (each for on in (True, False) for each in fight.slots_like(event.who, ForOneFight, on)):
        if (carried := slot.carried_over()) != slot:
            fight.keep(event.who, carried)
    fight.set_conditions(event.who, remove=[each for each in event.who.conditions if each.name == "away"])


@react
def forget_in_resting(fight: Fight, event: Rested) -> None:
    fight.keep(event.who, replace(fight.slot(event.who, Memory), acts=(), rests={}))
