"""The expected distributions are built in icepool from the rules as written, and use none of Affray."""

import json

import pytest
from icepool import Die, d

from affray.analysis.odds import odds
from affray.errors import Invalid, Refused
from affray.testing import given
from tests.analysis.terminal import DUEL, affray
from tests.engine.people import ADA, ARM_SHOT, BO, THUG

SHOT = {"do": "fire", "who": "Ada", "target": "Thug"}
# Twice the multiplier of the wound, and whether a vest covers the place.
PLACE = Die({(6, False): 1, (2, False): 4, (4, True): 3, (3, True): 2})


def odds_of(scene, step, player=None, **options):
    seat = scene[player]["id"] if player else None
    return odds(scene.history.state, scene.catalog, step, seat, **options)


def table(die):
    return {str(outcome): float(die.probability(outcome)) for outcome in die}


def wound(raw, vest=0, btm=10):
    def lost(raw, place):
        stopped = min(raw, vest) if place[1] else 0
        return (raw - stopped + stopped // btm) * place[0] // 2

    return raw.map(lambda raw: PLACE.map(lambda place: lost(raw, place), star=False))


def colt(chance, vest=0):
    hit, impale = wound(d(10) + 2, vest), wound(2 @ d(10) + 4, vest)
    return d(100).map(lambda roll: impale if roll <= chance // 5 else hit if roll <= chance else 0)


def test_a_pistol_shot_at_a_vest_is_exact():
    result = odds_of(given(ADA, {**THUG, "hp": 13, "con": 12, "armor": ["Class 1"]}), SHOT)
    damage = colt(50, vest=8)
    dropped = damage.map(lambda lost: lost >= 11 or (2 * lost >= 13 and d(100) > 60))
    assert (result.exact, result.margin, result.hit) == (True, 0, 0.5)
    assert result.damage == pytest.approx(table(damage))
    assert result.mean_damage == pytest.approx(float(damage.mean()))
    assert result.kill == result.conditions["dying"] == pytest.approx(float(damage.probability(">=", 13)))
    assert result.drop == result.conditions["unconscious"] == pytest.approx(float(dropped.probability(True)))


def test_two_shots_feel_the_recoil_of_the_first():
    scene = given(ADA, {**THUG, "hp": 200, "body": "other"})

    def shot(chance):
        return d(100).map(
            lambda roll: 2 @ d(10) + 4 if roll <= chance // 5 else (d(10) + 2) * (roll <= chance)
        )

    # A roll of 100 jams the gun, and there is no second shot.
    expected = Die(
        [0, d(99).map(lambda roll: 2 @ d(10) + 4 if roll <= 10 else (d(10) + 2) * (roll <= 50)) + shot(45)],
        times=[1, 99],
    )
    result = odds_of(scene, {**SHOT, "shots": 2})
    assert result.exact
    assert result.damage == pytest.approx(table(expected))


def test_a_blow_counts_a_parry_martial_arts_and_a_negative_bonus():
    weakling = {**BO, "str": 6, "siz": 8, "skills": {"Club": 60, "Martial Arts": 20}, "weapons": ["Club"]}
    scene = given(weakling, {**THUG, "defense": "parry", "skills": {"Club": 30}})

    def blow(dice):
        return (d(100) <= 30).if_else(0, wound((dice @ d(6) - d(4)).clip(0)))

    result = odds_of(scene, {"do": "strike", "who": "Bo", "target": "Thug"})
    assert result.hit == pytest.approx(0.6 * 0.7)
    expected = d(100).map(lambda roll: blow(2) if roll <= 20 else blow(1) if roll <= 60 else 0)
    assert result.damage == pytest.approx(table(expected))


def test_the_most_tangled_single_blow_is_still_exact():
    giant = {**BO, "db": "2d6", "skills": {"Great Sword": 90, "Martial Arts": 50}, "weapons": ["Great Sword"]}
    scene = given(giant, {**THUG, "defense": "best", "armor": ["Class 2"]})
    result = odds_of(scene, {"do": "strike", "who": "Bo", "target": "Thug", "mode": "stab"})
    assert result.exact
    assert result.runs > 500
    assert sum(result.damage.values()) == pytest.approx(1)


def test_a_spray_is_exact_and_charts_its_subdual_damage():
    scene = given(
        {**BO, "base_attack": 5, "weapons": [{"name": "Can", "spray": "military"}]}, {**THUG, "hp": 6}
    )
    result = odds_of(scene, {"do": "spray", "who": "Bo", "target": "Thug"})

    def dose(dice):
        return (d(20) == 20).if_else((dice @ d(4)) // 2, dice @ d(4))

    # AC 16 against a bonus of 6.
    critical = (d(20) >= 10).if_else(dose(4), dose(2))
    subdual = d(20).map(lambda roll: critical if roll == 20 else dose(2) if roll >= 10 else 0)
    assert (result.exact, result.damage) == (True, {"0": 1})
    assert result.hit == result.conditions["sprayed"] == pytest.approx(0.55)
    assert result.drop == pytest.approx(float(subdual.probability(">", 6)))
    [chart] = result.charts
    assert chart.title == "Change in subdual"
    assert {bar.label: bar.chance for bar in chart.bars}["5"] == pytest.approx(float(subdual.probability(5)))


def test_buckshot_is_sampled_and_says_so():
    gunner = {**BO, "skills": {"Shotgun": 70}, "weapons": [{"name": "Pump", "caliber": "12 gauge"}]}
    result = odds_of(given(gunner, THUG), {**SHOT, "who": "Bo"})
    damage = (d(100) <= 70).if_else(d(8) @ wound(d(10)), 0)
    assert not result.exact
    assert "sampled 2,000 times" in result.notes[0]
    assert result.hit == pytest.approx(0.7, abs=result.margin)
    assert result.kill == pytest.approx(float(damage.probability(">=", 30)), abs=result.margin)
    mean = next(figure.estimate for figure in result.figures if figure.label == "Mean damage")
    assert mean.low < damage.mean() < mean.high


def test_sampled_and_exact_odds_agree_within_the_margin():
    scene = given(ADA, {**THUG, "hp": 12, "armor": ["Class 1"]})
    exact, sampled = odds_of(scene, SHOT), odds_of(scene, SHOT, branches=1)
    assert 0 < sampled.margin < 0.025
    assert sampled.hit == pytest.approx(exact.hit, abs=sampled.margin)
    assert sampled.conditions == pytest.approx(exact.conditions, abs=sampled.margin)
    assert {**dict.fromkeys(exact.damage, 0), **sampled.damage} == pytest.approx(
        exact.damage, abs=sampled.margin
    )


def test_a_whole_belt_takes_fewer_samples_and_a_wider_margin():
    gunner = {**BO, "weapons": [{"name": "MG", "caliber": ".30-06", "gun": "machine_gun"}]}
    result = odds_of(given(gunner, THUG), {**SHOT, "who": "Bo", "shots": 250})
    assert 30 < result.runs < 500
    assert result.margin > 0.04


def test_a_live_defender_is_taken_to_follow_the_advice():
    scene, blow = given(ADA, THUG), {"do": "strike", "who": "Thug", "target": "Ada"}
    assert odds_of(scene, blow).hit == pytest.approx(0.25)
    live = odds_of(scene, blow, live=True)
    assert live.hit == pytest.approx(0.25 * 0.4)
    assert "assumed" in live.notes[1]


def test_odds_ignore_given_dice_and_change_nothing():
    scene = given(ADA, THUG)
    before = scene.view()
    assert odds_of(scene, {**SHOT, "dice": ARM_SHOT}) == odds_of(scene, SHOT)
    assert scene.view() == before


def test_what_the_rules_refuse_has_no_odds_unless_it_is_forced():
    scene = given(ADA, THUG).send({**SHOT, "shots": 2, "dice": {"attack": [90, 90]}})
    with pytest.raises(Refused, match="rate of 2"):
        odds_of(scene, SHOT)
    assert odds_of(scene, {**SHOT, "force": True}).hit == 0.4
    with pytest.raises(Invalid, match="next has no target"):
        odds_of(scene, {"do": "next"})


def test_a_players_odds_are_the_same_whatever_the_keeper_hides():
    ghoul = {"name": "Ghoul", "shown_as": "a figure", "dex": 3}
    secrets = {"hp": 90, "armor": ["Full Plate"], "cover": "full_3ft", "defense": "dodge", "body": "other"}
    step = {"do": "fire", "target": "a figure"}
    plain = odds_of(given(ADA, ghoul), step, "Ada", live=True)
    scene = given(ADA, {**ghoul, **secrets, "resists": {"firearms": "immune"}}, {**THUG, "hidden": True})
    scene.when("adjust", who="Ghoul", hp=-7)
    assert odds_of(scene, step, "Ada", live=True) == plain
    assert (plain.stand_in, plain.target) == (True, "a figure")
    assert "stand-in" in plain.notes[-1]
    assert plain.damage == pytest.approx(table(colt(50)))
    for name in ("Thug", scene["Thug"]["id"], "Ghoul"):
        with pytest.raises(Invalid, match="unknown combatant"):
            odds_of(scene, {**step, "target": name}, "Ada")


def test_a_player_keeps_their_own_recoil_and_sees_a_friend_truly():
    scene = given(ADA, {**BO, "armor": ["Class 2"]}, THUG).send({**SHOT, "dice": {"attack": [90]}})
    at_bo = {**SHOT, "target": "Bo"}
    assert odds_of(scene, at_bo, "Ada") == odds_of(scene, at_bo)
    assert odds_of(scene, SHOT, "Ada").hit == 0.45
    with pytest.raises(Refused, match="own seat"):
        odds_of(scene, {"do": "strike", "who": "Thug", "target": "Ada"}, "Ada")


def test_the_command_gives_the_odds_of_the_last_step(tmp_path, capsys):
    fight = tmp_path / "duel.toml"
    fight.write_text(DUEL)
    for flags, vest in [([], 10), (["--without", "armor"], 0)]:
        code, out, _ = affray(capsys, "odds", fight, "--json", *flags)
        assert (code, json.loads(out)["exact"]) == (0, True)
        assert json.loads(out)["damage"] == pytest.approx(table(colt(50, vest)))
    assert "Hit 50%" in " ".join(affray(capsys, "odds", fight)[1].split())


def test_the_command_needs_a_step(tmp_path, capsys):
    fight = tmp_path / "duel.toml"
    fight.write_text(DUEL.partition("[[step]]")[0])
    code, _, errors = affray(capsys, "odds", fight)
    assert code == 2
    assert "duel.toml: there is no step" in errors


def test_the_figures_leave_out_what_is_so_already():
    scene = given(ADA, THUG)
    scene.when("adjust", who="Thug", hp=-5 - scene["Thug"]["hp"])
    found = odds_of(scene, SHOT)
    assert (found.drop, found.kill) == (1, 1)
    assert not {"Drop", "Kill", "Left unconscious"} & {figure.label for figure in found.figures}
    assert "Thug is already dying, unconscious." in found.notes
