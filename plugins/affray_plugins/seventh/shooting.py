"""How hard each shot is: range, bonus and penalty dice, and volleys."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import (
    Add,
    Combatant,
    Fight,
    Preset,
    RoundEnded,
    Term,
    Total,
    combine,
    loose,
    objections,
    react,
    terms,
)
from affray_plugins.combat.api import (
    FEET_A_YARD,
    Attack,
    Chance,
    ExtraDice,
    Missed,
    Range,
    acts_of,
    cover_of,
    goes_on,
    ranges,
    reach_of,
    starting_chance,
)
from affray_plugins.seventh.aiming import has_aimed, stop_aiming
from affray_plugins.seventh.characters import Status, figures_of, is_gun
from affray_plugins.seventh.rolls import MOST_DICE, Handicap, Level, apparent, within_the_limit

# How many times its range a weapon reaches at each difficulty.
_REACH = {Level.REGULAR: 1, Level.HARD: 2, Level.EXTREME: 4}
_LARGE, _SMALL = 4, -2
_LEAST_VOLLEY = 3


def volley_size(skill: int) -> int:
    return max(_LEAST_VOLLEY, skill // 10)


def handicaps(fight: Fight, attack: Attack, dived: bool = False) -> Iterator[tuple[Handicap, int]]:
    """That of each roll to be made, with its bullets. Shots that cannot hit are fired unrolled."""
    who, arm = attack.who, attack.weapon
    automatic = "automatic" in arm.traits
    size = 1
    if automatic:
        size = volley_size(int(starting_chance(fight, Chance(who, "attack", weapon=arm)).value))
    fixed = fight.total(ExtraDice(who, "attack", attack=attack), Add(-1 if dived else 0, "target dived"))
    if (several := _is_one_of_several(fight, attack)) != fight.slot(who, Status).several:
        fight.keep(who, replace(fight.slot(who, Status), several=several))
    for first in range(0, attack.shots, size):
        if not goes_on(fight, attack):
            return
        handicap, bullets = _handicap(fight, attack, fixed), min(size, attack.shots - first)
        stop_aiming(fight, who)
        if automatic:
            status = fight.slot(who, Status)
            fight.keep(who, replace(status, volleys=status.volleys + 1))
        if handicap:
            yield handicap, bullets
            continue
        attack.spent += bullets
        attack.fired += bullets
        if not first:
            fight.emit(Missed(who, attack.target))


def _handicap(fight: Fight, attack: Attack, fixed: Total) -> Handicap | None:
    """For the next roll, with the dice that are `fixed` for the whole step. None if it is past critical."""
    volleys = fight.slot(attack.who, Status).volleys if "automatic" in attack.weapon.traits else 0
    dice, aimed = fixed, has_aimed(attack)
    if aimed or volleys:
        changing = Add(1 if aimed else 0, "aimed", attack.who), Add(-volleys, "earlier volleys")
        dice = replace(combine([*fixed.terms, *changing, *fixed.bounds]), secret=fixed.secret)
    by_range = _by_range(fight, attack) or Level.EXTREME
    if by_range + _past_the_limit(dice) > Level.CRITICAL:
        return None
    seeming = _harder(by_range, apparent(dice)) if fight.telling and not dice.is_open else None
    return _harder(by_range, dice, seeming)


def _harder(by_range: Level, dice: Total, seeming: Handicap | None = None) -> Handicap:
    if steps := _past_the_limit(dice):
        level = Level(min(Level.CRITICAL, by_range + steps))
        return Handicap(within_the_limit(dice), level, "for more penalty dice", seeming)
    return Handicap(within_the_limit(dice), by_range, "at this range", seeming)


def _past_the_limit(dice: Total) -> int:
    return max(0, -dice.value - MOST_DICE)


def _by_range(fight: Fight, attack: Attack) -> Level | None:
    """None if the target is out of reach."""
    arm = attack.weapon
    if not (attack.yards and arm.range) or arm.bands:
        return Level.REGULAR
    reach = reach_of(fight, attack.who, arm, arm.range)
    return next((level for level, times in _REACH.items() if attack.yards <= times * reach), None)


def _point_blank_feet(fight: Fight, who: Combatant) -> int:
    return figures_of(fight, who).scores["DEX"] // 5


@ranges
def where_it_changes(fight: Fight, reach: Range) -> Iterator[Preset]:
    who, arm = reach.who, reach.weapon
    if near := _point_blank_feet(fight, who) // FEET_A_YARD:
        yield Preset("point-blank", near)
    if arm.range and not arm.bands:
        yield from (
            Preset(level.word, times * reach_of(fight, who, arm, arm.range))
            for level, times in _REACH.items()
        )


@terms
def shooting_dice(fight: Fight, quantity: ExtraDice) -> list[Term]:
    attack = quantity.attack
    if not attack or attack.weapon.use != "fire":
        return []
    who, target, build = attack.who, attack.target, figures_of(fight, attack.target).build
    point_blank = attack.yards is not None and attack.yards * FEET_A_YARD <= _point_blank_feet(fight, who)
    dice = (
        (point_blank, 1, "point-blank", who),
        (build >= _LARGE, 1, "large target", target),
        ("prone" in fight.conditions(who), 1, "shooter prone", None),
        (_is_one_of_several(fight, attack), -1, "several shots", who),
        (build <= _SMALL, -1, "small target", target),
        ("prone" in fight.conditions(target) and not point_blank, -1, "target prone", None),
        (loose(cover_of(fight, target).key).endswith("halfstep"), -1, "target by cover", target),
    )
    return [Add(die, why, about) for applies, die, why, about in dice if applies]


def _is_one_of_several(fight: Fight, attack: Attack) -> bool:
    if not is_gun(attack.weapon) or "automatic" in attack.weapon.traits:
        return False
    return attack.shots > 1 or _is_declared(fight, attack)


def _is_declared(fight: Fight, attack: Attack) -> bool:
    """Whether it has what is left of several shots, which the last step declared with the same gun."""
    fired = (act.weapon for act in reversed(acts_of(fight, attack.who)) if act.weapon)
    return fight.slot(attack.who, Status).several and next(fired, None) == attack.weapon.name


@objections
def declared_at_once(fight: Fight, intent: Attack) -> Iterator[str]:
    who, arm = intent.who, intent.weapon
    if arm.kind != "firearms":
        return
    fired = [act for act in acts_of(fight, who) if act.weapon and act.kind == "firearms"]
    if not fired:
        return
    if any(act.weapon == arm.name for act in fired):
        allowed = "automatic" in arm.traits or _is_declared(fight, intent)
    else:
        allowed = arm.traits.isdisjoint(("own", "plain")) and not any(act.own or act.plain for act in fired)
    if not allowed:
        yield f"{who} has fired this round, and a round's shots are declared at once"


@objections
def cannot_hit(fight: Fight, intent: Attack) -> Iterator[str]:
    arm = intent.weapon
    if arm.use != "fire":
        return
    if arm.range and _by_range(fight, intent) is None:
        most = _REACH[Level.EXTREME] * reach_of(fight, intent.who, arm, arm.range)
        yield f"{arm.name} reaches only {most} yards"
    elif not _handicap(fight, intent, fight.total(ExtraDice(intent.who, "attack", attack=intent))):
        yield "that shot has so many penalty dice that no roll could hit"


@react
def forget_the_round(fight: Fight, event: RoundEnded) -> None:
    for who in fight.combatants:
        status = fight.slot(who, Status)
        if status.volleys or status.several:
            fight.keep(who, replace(status, volleys=0, several=False))
