"""An attack: each shot is rolled, and may impale. The target then has one defense against each hit."""

from collections.abc import Iterator

from affray.api import Add, Fight, Term, objections, terms
from affray_plugins.combat.api import (
    Attack,
    AttackChance,
    D100Attempt,
    DamageDice,
    Shot,
    Verdict,
    acts_of,
    at_chance,
    choose_defense,
    exchange,
    grade,
    judge,
    make_attempt,
    settle,
    shots_of,
    try_defense,
)
from affray_plugins.percentile.characters import Options

DEFENSES = ("parry", "dodge")


@exchange
def defend_against_each_hit(fight: Fight, attack: Attack) -> None:
    evaded = False
    for shot in shots_of(fight, attack):
        hit = shot.hit
        avoided = hit and evaded
        if hit and not evaded and (way := choose_defense(fight, shot, usual="parry")):
            avoided = try_defense(fight, shot, way).hit
            evaded = avoided and way.lasts
        settle(fight, shot, avoided)


@objections
def dodge_or_attack(fight: Fight, intent: Attack) -> Iterator[str]:
    for act in acts_of(fight, intent.who):
        if act.kind == "dodge":
            yield f"{intent.who} has dodged this round, and cannot attack"


@judge
def roll_to_hit(fight: Fight, shot: Shot) -> Verdict:
    attack, weapon = shot.attack, shot.attack.weapon
    skill = weapon.skills[0] if weapon.skills else weapon.name
    trial = AttackChance(attack.who, "attack", skill, shot, None, weapon)
    modifier = Add(attack.modifier, "modifier")
    return make_attempt(fight, at_chance(fight, trial, modifier, label="attack", what=attack.in_words(fight)))


@grade
def success_or_impale(fight: Fight, attempt: D100Attempt) -> Verdict:
    verdict = attempt.plain_verdict(fight)
    impales = verdict.hit and attempt.purpose == "attack" and _may_impale(fight, attempt.shot)
    if impales and verdict.roll.at_most(max(1, attempt.chance.value // 5)):
        verdict.critical, verdict.degree = True, "impale"
    return verdict


def _may_impale(fight: Fight, shot: Shot | None) -> bool:
    if not (shot and shot.attack.weapon.impales and fight.options(Options).impale):
        return False
    # Of a burst, only the first hit can.
    return not (shot.attack.hits and "automatic" in shot.attack.weapon.traits)


@terms
def impale(fight: Fight, quantity: DamageDice) -> Iterator[Term]:
    if quantity.blow.critical:
        yield Add(1, "impale")
