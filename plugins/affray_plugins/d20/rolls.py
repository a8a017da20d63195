"""Initiative, attacks and checks."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from affray.api import (
    D20,
    KEEPER_ONLY,
    Add,
    Base,
    CarriedOver,
    Combatant,
    Command,
    Expression,
    Fight,
    Number,
    OfWho,
    Outfitted,
    Secret,
    Term,
    Times,
    Total,
    initiative,
    perform,
    pick,
    react,
    terms,
)
from affray_plugins.combat.api import (
    BaseGame,
    Bonus,
    Character,
    Checked,
    D20Attempt,
    D20Keys,
    DamageDice,
    RawDamage,
    Shot,
    SkillName,
    Verdict,
    Wielded,
    Worth,
    base_game,
    d20_attack,
    damage_bonus,
    each_once,
    fortitude_of,
    judge,
    make_attempt,
    modifier,
    parse_bonus,
    shown_damage,
    with_bonus,
)

_SAVES = ("Fortitude", "Reflex")


class Keys(D20Keys, frozen=True):
    armor_bonus: Number = 0
    reflex: Number | None = None


class Place(Struct, frozen=True, omit_defaults=True):
    roll: int = 0


class Check(Command):
    """Roll a save, a skill or an ability against a DC."""

    do = "check"
    players = "any_time"
    who: list[Combatant]
    skill: SkillName
    dc: Number
    modifier: Annotated[Number, KEEPER_ONLY] = 0
    secret: Secret = False


class DcChecked(Checked):
    figures = ": {roll} with bonus {bonus} ({bonus:terms}) against DC {dc}"
    bonus: OfWho[Total]
    dc: OfWho[int]


@base_game
def game(fight: Fight, who: Combatant) -> BaseGame:
    return BaseGame(seconds_a_round=6, hit_points=6 + modifier(who.read(Character).con))


@react
def roll_initiative(fight: Fight, event: Outfitted) -> None:
    who = event.who
    if not fight.slot(who, Place).roll:
        fight.keep(who, Place(fight.roll("initiative", D20, at=who.id).value))


@react
def start_afresh(fight: Fight, event: CarriedOver) -> None:
    fight.keep(event.who, Place())


@initiative
def by_roll(fight: Fight, who: Combatant) -> tuple[int, ...]:
    dex = who.read(Character).dex
    return -fight.slot(who, Place).roll - modifier(dex), -dex


@judge
def roll_to_hit(fight: Fight, shot: Shot) -> Verdict:
    target = shot.attack.target
    ability = "STR" if shot.attack.weapon.use == "strike" else "DEX"
    return d20_attack(fight, shot, "attack", ability, Add(target.read(Keys).armor_bonus, "armor", target))


@terms
def critical(fight: Fight, quantity: DamageDice) -> Iterator[Term]:
    if quantity.blow.critical:
        yield Add(1, "critical")


@terms
def strength(fight: Fight, quantity: RawDamage) -> Iterator[Term]:
    if (who := quantity.blow.who) and quantity.blow.kind == "melee":
        yield _strength_of(who)


@shown_damage
def show_strength(fight: Fight, wielded: Wielded) -> Iterator[Term]:
    if wielded.weapon.kind == "melee":
        yield _strength_of(wielded.who)


def _strength_of(who: Combatant) -> Term:
    return Add(modifier(who.read(Character).strength), "STR", who)


@terms
def whatever_the_skill(fight: Fight, quantity: Worth) -> Iterator[Term]:
    """A d20 attack goes by no percentage, so a simulated combatant takes each to hit half the time."""
    if quantity.weapon.use != "spray":
        yield Times(Fraction(50, max(1, min(100, quantity.chance))), "d20")


@damage_bonus
def printed_bonus(fight: Fight, who: Combatant) -> Expression:
    return parse_bonus(who.read(Character).db or 0)


@perform
def check(fight: Fight, command: Check) -> None:
    for who in each_once(command.who, "who"):
        sheet, reflex = who.read(Character), who.read(Keys).reflex
        bonuses = {name: modifier(score) for name, score in sheet.characteristics.items()} | sheet.skills
        bonuses |= {
            "Fortitude": fortitude_of(who),
            "Reflex": modifier(sheet.dex) if reflex is None else reflex,
        }
        skill = pick("skill", command.skill, bonuses)
        quantity = Bonus(who, "save" if skill in _SAVES else "check", skill)
        bonus = fight.total(quantity, Base(bonuses[skill], skill, who), Add(command.modifier, "modifier"))
        what = f"{with_bonus(skill, bonus)} against DC {command.dc}"
        attempt = D20Attempt(
            who=who, purpose=quantity.purpose, skill=skill, what=what, bonus=bonus, needed=command.dc
        )
        verdict = make_attempt(fight, attempt)
        fight.emit(DcChecked(who, skill, verdict.roll, verdict.hit, verdict.bonus or bonus, command.dc))
