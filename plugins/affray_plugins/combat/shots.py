"""The steps of an attack, which a base game puts in its own order."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import Fight, Invalid, loose
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Act, note
from affray_plugins.combat.attempts import Attempt
from affray_plugins.combat.blow import wound
from affray_plugins.combat.events import (
    AttackEnded,
    AttackRolled,
    Fired,
    HitEnded,
    Landed,
    Missed,
    ShotEnded,
    Struck,
)
from affray_plugins.combat.model import Attack, Blow, Hit, Shot
from affray_plugins.combat.reach import band_of, is_range_secret
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.weapons import entries_of


def shots_of(fight: Fight, attack: Attack) -> Iterator[Shot]:
    """Roll for each shot and tell of it, one at a time, until one misfires."""
    for _ in range(attack.shots):
        if not goes_on(fight, attack):
            return
        shot = roll_shot(fight, attack)
        announce(fight, shot, Fired if attack.weapon.use == "fire" else Struck)
        if shot.misfired:
            return
        yield shot
        if shot.hit:
            attack.hits += 1


def goes_on(fight: Fight, attack: Attack) -> bool:
    """Call it between rolls. It ends the last, which may cost the attacker the weapon or their senses."""
    if not (attack.latest and fight.is_heard(ShotEnded)):
        return True

    who, name = attack.who, attack.weapon.name

    def stance() -> tuple[bool, ...]:
        held = map(loose, who.read(Character).hands)
        return fight.can_act(who), name in entries_of(fight, who), loose(name) in held

    before = stance()
    _end_shot(fight, attack)
    return all(now or not was for was, now in zip(before, stance(), strict=True))


def _end_shot(fight: Fight, attack: Attack) -> None:
    shot, landed = attack.latest, attack.landed
    attack.latest = attack.landed = None
    if shot:
        fight.emit(ShotEnded(shot, landed))


def roll_shot(fight: Fight, attack: Attack, bullets: int = 1) -> Shot:
    """The attack's next roll, which is for so many bullets. A misfire spends one."""
    _end_shot(fight, attack)
    shot = attack.latest = Shot(attack, len(attack.verdicts) + 1)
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
    attack.landed = attack.landed or shot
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
    _end_shot(fight, attack)


def _blow(fight: Fight, shot: Shot) -> Blow:
    weapon = shot.attack.weapon
    damage, closed = weapon.damage, False
    if weapon.band_damage:
        band = band_of(fight, shot.attack)
        damage = weapon.band_damage[-1 if band is None else band]
        closed = is_range_secret(fight, shot.attack)
    return Blow(shot.attack.target, damage, weapon.kind, shot, weapon.btm, closed=closed)
