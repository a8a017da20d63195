"""A rival to `hit_location`: no multipliers, but each location has hit points of its own."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct

from affray.api import (
    D20,
    BodyMap,
    Combatant,
    Condition,
    Fight,
    Outfitted,
    Rule,
    Term,
    Times,
    Widget,
    edit_sheet,
    objections,
    panel,
    react,
    terms,
)
from affray_plugins.combat.api import (
    INJURY,
    Attack,
    Chance,
    Character,
    Damaged,
    HpChanged,
    Location,
    LocationTable,
    Mended,
    Ready,
    Weapon,
    afflict,
    after_mending,
    locations,
    still_open,
)

BODY = (
    Location("right leg", "legs", 4),
    Location("left leg", "legs", 8),
    Location("abdomen", "abdomen", 11),
    Location("chest", "chest", 12),
    Location("right arm", "arms", 15),
    Location("left arm", "arms", 18),
    Location("head", "head", 20),
)
# The main hand, then the off hand.
ARMS = ("right arm", "left arm")
_SHARES = {"chest": Fraction(4, 10), "arms": Fraction(1, 4)}
_FOLLOWS = {"legs": "prone", "abdomen": "prone", "chest": "incapacitated", "head": "incapacitated"}


class Wounds(Struct, frozen=True):
    wounds: dict[str, int] = {}


RULE = Rule(
    name="limb_wounds",
    summary="A d20 for where each blow lands. Each location has its own hit points, and is useless at 0.",
    role="location table",
    needs=["base game"],
    public=True,
    slot=Wounds,
)


@locations
def humanoid(target: Combatant) -> LocationTable | None:
    return LocationTable(D20, BODY) if target.read(Character).body == "humanoid" else None


def _points_left(fight: Fight, who: Combatant) -> dict[Location, int]:
    wounds = fight.slot(who, Wounds).wounds
    most = {each: ceil(who.max_hp * _SHARES.get(each.part, Fraction(1, 3))) for each in BODY}
    return {each: most[each] - wounds.get(each.name, 0) for each in BODY} if humanoid(who) else {}


def _useless(fight: Fight, who: Combatant) -> list[Location]:
    return [each for each, left in _points_left(fight, who).items() if left <= 0]


def _good_arms(fight: Fight, who: Combatant) -> int:
    return len(ARMS) - sum(each.name in ARMS for each in _useless(fight, who))


@react
def mark_wound(fight: Fight, event: Damaged | Mended) -> None:
    change = event if isinstance(event, Mended) else Mended(event.target, -event.amount, event.location)
    fight.keep(event.target, Wounds(after_mending(fight.slot(event.target, Wounds).wounds, change)))


@react
def judge_limbs(fight: Fight, event: HpChanged | Outfitted) -> None:
    who = event.who
    if isinstance(event, Outfitted) and RULE.name in event.fresh:
        fight.keep(who, Wounds(still_open(fight.slot(who, Wounds).wounds, who)))
    useless, before = _useless(fight, who), fight.conditions(who)
    names = [f"crippled in the {each.name}" for each in useless]
    names += [_FOLLOWS[each.part] for each in useless if each.part in _FOLLOWS]
    ours = [each for each in who.conditions if each.rule == RULE.name]
    afflict(fight, who, [Condition(name, RULE.name, INJURY) for name in names], ours)
    hands, gained = who.read(Character).hands, fight.conditions(who) - before
    kept = [held for held, arm in zip(hands, ARMS, strict=False) if f"crippled in the {arm}" not in gained]
    if gained and (kept := kept[: _good_arms(fight, who)]) != hands:
        edit_sheet(fight, who, {"hands": kept})


def _can_wield(fight: Fight, who: Combatant, weapon: Weapon) -> bool:
    natural = "unarmed" in weapon.traits or ("own" in weapon.traits and weapon.use == "strike")
    return natural or _good_arms(fight, who) >= (2 if "two_handed" in weapon.traits else 1)


@terms
def feeble_defense(fight: Fight, quantity: Chance) -> Iterator[Term]:
    if quantity.against and quantity.weapon and not _can_wield(fight, quantity.who, quantity.weapon):
        yield Times(0, "useless arm", quantity.who)


@objections
def too_few_arms(fight: Fight, intent: Attack) -> Iterator[str]:
    if not _can_wield(fight, intent.who, intent.weapon):
        yield f"{intent.who} has too few good arms for {intent.weapon.name}"


@objections
def cannot_stand_or_hold(fight: Fight, intent: Ready) -> Iterator[str]:
    who = intent.who
    if intent.stand and any(_FOLLOWS.get(each.part) == "prone" for each in _useless(fight, who)):
        yield f"{who} is too badly hurt to stand"
    if len(intent.hands or ()) > _good_arms(fight, who):
        yield f"{who} has too few good arms to hold that"


@panel
def body(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if left := _points_left(fight, who):
        yield BodyMap("HP", {each.name: points for each, points in left.items()})
        yield BodyMap("Wounds", fight.slot(who, Wounds).wounds, harm=True)
