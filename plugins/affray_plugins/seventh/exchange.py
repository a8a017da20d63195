"""An attack: rolled against a dodge or a blow in return, or fired at someone who may have dived."""

from affray.api import Fight
from affray_plugins.combat.api import Attack, Missed, Shot, choose_weapon, exchange, finish, settle, struggle
from affray_plugins.seventh.attacks import is_extreme, land_one, roll_attack
from affray_plugins.seventh.characters import is_thrown
from affray_plugins.seventh.defenses import FIGHT_BACK, defend, defense_against, dives
from affray_plugins.seventh.events import BulletLanded, StruckBack
from affray_plugins.seventh.rolls import Graded, Handicap
from affray_plugins.seventh.shooting import handicaps


@exchange
def conduct(fight: Fight, attack: Attack) -> None:
    if attack.weapon.use == "strike":
        _trade_blows(fight, attack)
    elif is_thrown(attack.weapon):
        for handicap, _ in handicaps(fight, attack):
            _trade_blows(fight, attack, handicap)
    else:
        _shoot(fight, attack)


@struggle
def break_free(fight: Fight, attack: Attack) -> bool:
    """The holder resists as if fighting back, though nobody is hurt."""
    attack.defense = FIGHT_BACK
    fight.hear_objections(attack)
    _, verdict, defense, _ = _opposed(fight, attack)
    freed = verdict.hit and not (defense and defense.reaches(verdict.rank + 1))
    if not freed:
        fight.emit(Missed(attack.who, attack.target, verdict.hit))
    finish(fight, attack)
    return freed


def _opposed(
    fight: Fight, attack: Attack, handicap: Handicap | None = None
) -> tuple[Shot, Graded, Graded | None, bool]:
    """Both rolls, and whether the second was to fight back."""
    way = defense_against(fight, Shot(attack, len(attack.verdicts) + 1))
    shot, verdict = roll_attack(fight, attack, handicap)
    defense = defend(fight, shot, way) if way and not shot.misfired else None
    return shot, verdict, defense, bool(way and way.name == FIGHT_BACK)


def _trade_blows(fight: Fight, attack: Attack, handicap: Handicap | None = None) -> None:
    shot, verdict, defense, fights_back = _opposed(fight, attack, handicap)
    if shot.misfired:
        return
    # A tie goes to whoever dodges, and against whoever fights back.
    lead = 1 if fights_back else 0
    beaten = bool(defense and defense.hit and defense.reaches(verdict.rank + lead))
    if verdict.hit and not beaten:
        attack.hits += 1
        land_one(fight, shot, verdict, is_extreme(verdict))
    else:
        settle(fight, shot, avoided=verdict.hit)
    if beaten and fights_back:
        who, arm = attack.target, choose_weapon(fight, attack.target, None, "strike")
        fight.emit(StruckBack(who, attack.who, arm.name))
        settle(fight, Shot(Attack(who, arm.kind, attack.who, arm), verdict=defense))


def _shoot(fight: Fight, attack: Attack) -> None:
    for handicap, bullets in handicaps(fight, attack, dives(fight, attack)):
        shot, verdict = roll_attack(fight, attack, handicap, bullets)
        if shot.misfired:
            return
        if not verdict.hit:
            settle(fight, shot)
            continue
        extreme, half = is_extreme(verdict), max(1, bullets // 2)
        hits = bullets if extreme else half
        for number in range(1, hits + 1):
            if hits > 1:
                fight.emit(BulletLanded(attack.target, number))
            land_one(fight, shot, verdict, extreme and number <= half)
        attack.hits += 1
