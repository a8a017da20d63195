"""Rolling as the d20 game does. Sprays roll this way under either base game."""

from msgspec import Struct

from affray.api import (
    D20,
    Add,
    Base,
    Combatant,
    Event,
    Fight,
    Number,
    OfWho,
    Public,
    Roll,
    Story,
    Term,
    Total,
)
from affray_plugins.combat.model import Shot, Verdict
from affray_plugins.combat.quantities import ArmorClass, Bonus, Purpose
from affray_plugins.combat.sheet import Character, modifier


class D20Keys(Struct, frozen=True):
    base_attack: Number = 0
    defense_bonus: Number = 0
    fortitude: Number | None = None


class Saved(Event):
    type = "save"
    who: Public[Combatant]
    against: Public[str]
    roll: OfWho[Roll]
    bonus: OfWho[Total]
    # It would tell what the other side is carrying.
    dc: int
    success: OfWho[bool]
    outcome: OfWho[str]

    def story(self) -> Story:
        yield "{who} rolls to save against {against}"
        yield ": {roll} with bonus {bonus} ({bonus:terms})"
        yield " against DC {dc}"
        yield ", {outcome}"
        yield "."


def reaches(roll: Roll, bonus: int, needed: int) -> bool:
    """A 1 always fails, and a 20 always succeeds."""
    return not roll.at_most(min(19, max(1, needed - bonus - 1)))


def with_bonus(what: str, bonus: Total) -> str:
    """What a d20 is rolled for, for someone with real dice."""
    return f"{what}, at {bonus.value:+}" if bonus.is_open else what


def d20_attack(fight: Fight, shot: Shot, purpose: Purpose, ability: str, *armor_class: Term) -> Verdict:
    """Base attack and an ability's modifier, against 10, the target's DEX and defense, and these terms."""
    attack = shot.attack
    who, target = attack.who, attack.target
    bonus = fight.total(
        Bonus(who, purpose, shot=shot),
        Base(who.read(D20Keys).base_attack, "base attack", who),
        Add(modifier(who.read(Character).characteristics[ability]), ability, who),
        Add(attack.modifier, "modifier"),
    )
    ac = fight.total(
        ArmorClass(attack),
        Base(10, "base"),
        Add(modifier(target.read(Character).dex), "DEX", target),
        Add(target.read(D20Keys).defense_bonus, "defense", target),
        *armor_class,
    )
    roll = fight.roll("attack", D20, who, shot.at, what=with_bonus(str(attack), bonus))
    critical = not roll.at_most(19) and reaches(
        fight.roll("confirm", D20, who, shot.at, what=with_bonus("the critical", bonus)),
        bonus.value,
        ac.value,
    )
    return Verdict(roll, reaches(roll, bonus.value, ac.value), critical, bonus=bonus, ac=ac, dice_only=True)


def fortitude_of(who: Combatant) -> int:
    given = who.read(D20Keys).fortitude
    return modifier(who.read(Character).con) if given is None else given


def fortitude_save(fight: Fight, who: Combatant, dc: int, against: str) -> bool:
    bonus = fight.total(Bonus(who, "save", "Fortitude"), Base(fortitude_of(who), "Fortitude", who))
    roll = fight.roll("save", D20, who, what=with_bonus(f"the save against {against}", bonus))
    success = reaches(roll, bonus.value, dc)
    fight.emit(Saved(who, against, roll, bonus, dc, success, "made" if success else "failed"))
    return success
