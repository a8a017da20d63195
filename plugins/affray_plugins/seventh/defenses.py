"""Dodging, fighting back, and diving for cover."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from affray.api import Fight, objections
from affray_plugins.combat.api import (
    Attack,
    Chance,
    D100Attempt,
    Defense,
    ExtraDice,
    Shot,
    choose_defense,
    choose_weapon,
    count_defense,
    defenses,
    has_attacked,
)
from affray_plugins.seventh.attacks import attempt_of
from affray_plugins.seventh.characters import Status, is_thrown
from affray_plugins.seventh.events import Dived, GradedDefense, grading
from affray_plugins.seventh.rolls import Graded, chances_to_reach, roll_for, within_the_limit

DODGE, FIGHT_BACK = "dodge", "fight_back"
SURPRISED = "surprised"
# The skill to reckon with, for a player who may not know the attacker's.
_UNKNOWN_FOE = 50


@defenses
def what_can_be_tried(fight: Fight, shot: Shot) -> Iterator[Defense]:
    who, against = shot.attack.target, shot.attack.weapon
    if against.use == "strike":
        arm = choose_weapon(fight, who, None, "strike")
        chance = fight.total(
            Chance(who, FIGHT_BACK, arm.skills[0] if arm.skills else "", weapon=arm, against=shot)
        )
        way = Defense(FIGHT_BACK, f"Fight back with {arm.name}", chance, orders=("best", "parry"))
        yield _with_its_odds(fight, shot.attack, way)
    chance = fight.total(Chance(who, DODGE, "Dodge", against=shot))
    if against.use == "strike" or is_thrown(against):
        yield _with_its_odds(fight, shot.attack, Defense(DODGE, "Dodge", chance))
    else:
        cost = f"costs your attacks {'next' if has_attacked(fight, who) else 'this'} round"
        detail = f"gives the shots a penalty die, and {cost}"
        yield Defense(DODGE, "Dive for cover", chance, cost=cost, detail=detail, orders=(), advised=False)


def defense_against(fight: Fight, shot: Shot, usual: str = "best") -> Defense | None:
    """It is chosen before any die is rolled."""
    return None if SURPRISED in fight.conditions(shot.attack.target) else choose_defense(fight, shot, usual)


def defend(fight: Fight, shot: Shot, way: Defense, event: type[GradedDefense] = GradedDefense) -> Graded:
    who, name = shot.attack.target, way.name
    what = "fighting back" if name == FIGHT_BACK else f"the {name}"
    verdict = roll_for(
        fight, D100Attempt(who=who, purpose=name, shot=shot, label=name, what=what, chance=way.chance)
    )
    count_defense(fight, shot, way)
    fight.emit(
        event(who, name, verdict.roll, verdict.chance, verdict.hit, shot, *grading(fight, event, verdict))
    )
    return verdict


def dives(fight: Fight, attack: Attack) -> bool:
    """Let the target dive, once for all of an attack's shots, and say whether they made it."""
    who, shot = attack.target, Shot(attack)
    if not (way := defense_against(fight, shot, usual="none")):
        return False
    lost_round = fight.round + 1 if has_attacked(fight, who) else fight.round
    fight.keep(who, replace(fight.slot(who, Status), dived=lost_round))
    return defend(fight, shot, way, Dived).hit


@objections
def still_in_cover(fight: Fight, intent: Attack) -> Iterator[str]:
    if fight.slot(intent.who, Status).dived == fight.round:
        yield f"{intent.who} has dived for cover, and cannot attack this round"


def _with_its_odds(fight: Fight, attack: Attack, way: Defense) -> Defense:
    """In words for whoever may be asked, who must learn nothing of a closed sheet from them."""
    who = attack.target
    if not (fight.telling and fight.live) or way.chance.value_for(who) is None:
        return way
    skill, dice = None, 0
    if attack.who.is_open or not who.is_open:
        extra = within_the_limit(fight.total(ExtraDice(attack.who, "attack", attack=attack)))
        skill, dice = attempt_of(fight, Shot(attack)).chance.value_for(who), extra.value_for(who) or 0
    theirs, ours = chances_to_reach(skill or _UNKNOWN_FOE, dice), chances_to_reach(way.chance.value, 0)
    ranks = [reached - higher for reached, higher in pairwise(theirs)]
    # Whoever dodges wins a tie.
    ahead = 1 if way.name == FIGHT_BACK else 0
    hit = sum(chance * (1 - ours[rank + ahead]) for rank, chance in enumerate(ranks) if rank)
    odds = [f"{1 - hit:.0%} not to be hit"]
    if way.name == FIGHT_BACK:
        odds.append(f"{sum(chance * ours[rank + 1] for rank, chance in enumerate(ranks)):.0%} to hit back")
    return replace(way, detail=", ".join(odds) + ("" if skill else f", against a skill of {_UNKNOWN_FOE}"))
