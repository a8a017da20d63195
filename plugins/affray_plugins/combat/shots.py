"""The steps of an attack, which a base game puts in its own order."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import Fight, Invalid
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Act, note
from affray_plugins.combat.attempts import Attempt
from affray_plugins.combat.blow import wound
from affray_plugins.combat.events import AttackEnded, AttackRolled, Fired, HitEnded, Landed, Missed, Struck
from affray_plugins.combat.model import Attack, Blow, Hit, Shot
from affray_plugins.combat.reach import band_of


def shots_of(fight: Fight, attack: Attack) -> Iterator[Shot]:
    """Roll for each shot and tell of it, one at a time, until one misfires."""
    for _ in range(attack.shots):
        shot = roll_shot(fight, attack)
        announce(fight, shot, Fired if attack.weapon.use == "fire" else Struck)
        if shot.misfired:
            return
        yield shot
        attack.hits += shot.hit


def roll_shot(fight: Fight, attack: Attack, bullets: int = 1) -> Shot:
    """The attack's next roll, which is for so many bullets. A misfire spends one."""
    shot = Shot(attack, len(attack.verdicts) + 1)
    shot.verdict = fight.one(hooks.judge, shot)
    if shot.verdict is None:
        raise Invalid("the base game must answer the hook judge")
    attack.spent += 1
    attack.verdicts.append(shot.verdict)
    shot.misfired = bool(fight.one(hooks.misfires, shot))
    if not shot.misfired:
        attack.spent += bullets - 1
        attack.fired += bullets
    return shot


def would_misfire(fight: Fight, attempt: Attempt) -> bool:
    """Whether an attack's verdict, if it stands, means that the shot never leaves the weapon."""
    shot = attempt.shot if attempt.purpose == "attack" else None
    return bool(shot and fight.one(hooks.misfires, replace(shot, verdict=attempt.verdict)))


def announce(fight: Fight, shot: Shot, event: type[AttackRolled]) -> None:
    attack, verdict = shot.attack, shot.verdict
    assert verdict
    figures = verdict.roll, verdict.chance, verdict.bonus, verdict.ac
    fight.emit(event(attack.who, attack.target, attack.weapon.name, *figures, shot))


def settle(fight: Fight, shot: Shot, avoided: bool = False) -> None:
    """Land a shot that hit and was not avoided, or tell of a miss. Call it for each bullet that lands."""
    attack, verdict = shot.attack, shot.verdict
    if avoided or not (verdict and verdict.hit):
        fight.emit(Missed(attack.who, attack.target, avoided))
        return
    hit = fight.one(hooks.blows, shot) or Hit(
        [] if "harmless" in attack.weapon.traits else [_blow(fight, shot)]
    )
    critical = verdict.level.capitalize() if verdict.critical else None
    placed = bool(hit.blows and fight.one(hooks.locations, attack.target))
    fight.emit(Landed(attack.who, attack.target, shot, critical, hit.count, placed))
    fight.emit(HitEnded(shot, wound(fight, hit.blows)))


def finish(fight: Fight, attack: Attack) -> None:
    """Count an attack against its maker's round."""
    weapon, traits = attack.weapon, attack.weapon.traits
    recoil = attack.fired * weapon.recoil
    act = Act(
        weapon.kind, weapon.name, attack.target.id, attack.spent, recoil, "own" in traits, "plain" in traits
    )
    note(fight, attack.who, act, weapon.rounds_per_shot)
    fight.emit(AttackEnded(attack))


def _blow(fight: Fight, shot: Shot) -> Blow:
    weapon = shot.attack.weapon
    damage = weapon.damage
    if weapon.band_damage:
        band = band_of(fight, shot.attack)
        damage = weapon.band_damage[-1 if band is None else band]
    return Blow(shot.attack.target, damage, weapon.kind, shot, weapon.btm)
