"""Rolls of a d20, for the rules that call for them: the d20 game, and a spray in any game."""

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
from affray_plugins.combat.attempts import Attempt, make_attempt
from affray_plugins.combat.model import Shot, Verdict
from affray_plugins.combat.quantities import ArmorClass, Bonus
from affray_plugins.combat.sheet import Character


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


class D20Attempt(Attempt, kw_only=True):
    """A 1 always fails, and a 20 always succeeds. An attack's 20 is a critical if a second roll would hit."""

    bonus: Total
    needed: int
    ac: Total | None = None

    def plain_verdict(self, fight: Fight) -> Verdict:
        roll = self.given or fight.roll(self.label, D20, self.who, self.at, what=self.what)
        critical = False
        if self.shot and not roll.at_most(19):
            what = with_bonus("the critical", self.bonus)
            critical = self._reaches(fight.roll("confirm", D20, self.who, self.at, what=what))
        return Verdict(roll, self._reaches(roll), critical, bonus=self.bonus, ac=self.ac, dice_only=True)

    def _reaches(self, roll: Roll) -> bool:
        return not roll.at_most(min(19, max(1, self.needed - self.bonus.value - 1)))


def modifier(score: int) -> int:
    """What a characteristic adds to a d20."""
    return (score - 10) // 2


def with_bonus(what: str, bonus: Total) -> str:
    """What a d20 is rolled for, for someone with real dice."""
    return f"{what}, at {bonus.value:+}" if bonus.is_open else what


def d20_attack(fight: Fight, shot: Shot, purpose: str, ability: str, *armor_class: Term) -> Verdict:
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
    what = with_bonus(str(attack), bonus)
    return make_attempt(
        fight,
        D20Attempt(
            who=who,
            purpose=purpose,
            shot=shot,
            label="attack",
            what=what,
            bonus=bonus,
            needed=ac.value,
            ac=ac,
        ),
    )


def fortitude_of(who: Combatant) -> int:
    given = who.read(D20Keys).fortitude
    return modifier(who.read(Character).con) if given is None else given


def fortitude_save(fight: Fight, who: Combatant, dc: int, against: str) -> bool:
    bonus = fight.total(Bonus(who, "save", "Fortitude"), Base(fortitude_of(who), "Fortitude", who))
    what = with_bonus(f"the save against {against}", bonus)
    save = D20Attempt(
        who=who, purpose="save", skill="Fortitude", label="save", what=what, bonus=bonus, needed=dc
    )
    verdict = make_attempt(fight, save)
    fight.emit(
        Saved(
            who,
            against,
            verdict.roll,
            verdict.bonus or bonus,
            dc,
            verdict.hit,
            "made" if verdict.hit else "failed",
        )
    )
    return verdict.hit
