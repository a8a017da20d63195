"""A base game in which the target guards first, and a good guard strikes back."""

from affray.api import Add, Base, Rule, initiative, react, terms
from affray_plugins.combat.api import (
    Attack,
    AttackChance,
    BaseGame,
    Chance,
    D100Attempt,
    Defense,
    FullDice,
    HpChanged,
    Shot,
    at_chance,
    base_game,
    choose_defense,
    choose_weapon,
    defenses,
    exchange,
    grade,
    judge,
    kill,
    make_attempt,
    scores_of,
    settle,
    shots_of,
    try_defense,
)

RULE = Rule(
    name="duellist",
    summary="The target guards before the attack is rolled.",
    role="base game",
    provides=["d100 game"],
    needs=["combat"],
    public=True,
    words={"defense": ["guard"]},
)


@base_game
def game(who):
    return BaseGame(seconds_a_round=5, hit_points=scores_of(who, 7)["CON"] // 4, edition=7)


@initiative
def by_dex(who):
    return (-scores_of(who, 7)["DEX"],)


@terms
def by_dex_alone(quantity: Chance):
    yield Base(scores_of(quantity.who, 7)["DEX"], "DEX", quantity.who)


@defenses
def guard(fight, shot: Shot):
    yield Defense("guard", "Guard", fight.total(Chance(shot.attack.target, "guard")))


@exchange
def guard_first(fight, attack: Attack):
    way = choose_defense(fight, Shot(attack))
    guarded = way and try_defense(fight, Shot(attack), way)
    if guarded and guarded.critical:
        weapon = choose_weapon(fight, attack.target, None, "strike")
        riposte = Attack(attack.target, weapon.kind, attack.who, weapon)
        settle(fight, Shot(riposte, verdict=guarded))
    for shot in shots_of(fight, attack):
        settle(fight, shot, avoided=shot.hit and bool(guarded and guarded.hit))


@judge
def roll_to_hit(fight, shot: Shot):
    trial = AttackChance(shot.attack.who, "attack", shot=shot, weapon=shot.attack.weapon)
    return make_attempt(fight, at_chance(fight, trial, label="attack", what=str(shot.attack)))


@grade
def a_tenth_is_masterly(fight, attempt: D100Attempt):
    verdict = attempt.plain_verdict(fight)
    if verdict.roll.at_most(attempt.chance.value // 10):
        verdict.critical, verdict.degree = True, "masterly"
    return verdict


@terms
def full_damage(quantity: FullDice):
    if quantity.blow.critical:
        yield Add(1, "masterly")


@react
def die_at_zero(fight, event: HpChanged):
    if event.who.hp <= 0:
        kill(fight, event.who)
