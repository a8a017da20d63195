"""The 7th edition's odds, against distributions built in icepool from the rules as written."""

import pytest
from icepool import Die, d, map

from affray.testing import given
from tests.analysis.test_odds import odds_of, table

NORA = {"name": "Nora", "side": "investigators", "hp": 100, "skills": {"Brawl": 60, "Handgun": 60}}
WRECKER = {"name": "Wrecker", "hp": 100, "skills": {"Brawl": 45, "Dodge": 30}}
BLOW = {"do": "strike", "who": "Nora", "target": "Wrecker"}


def d100(extra):
    def counted(units, *tens):
        return (min if extra > 0 else max)(10 * each + units or 100 for each in tens)

    return map(counted, *[d(10) - 1] * (2 + abs(extra)))


def rank(skill, extra=0):
    needs = skill, skill // 2, skill // 5, 1
    return d100(extra).map(lambda roll: sum(roll <= each for each in needs))


@pytest.mark.parametrize("extra", range(-2, 3))
def test_extra_dice_share_one_units_die(extra):
    result = odds_of(given(NORA, WRECKER, rules=["seventh"]), {**BLOW, "bonus_dice": extra})
    assert result.exact
    assert result.hit == pytest.approx(float(d100(extra).probability("<=", 60)))
    assert result.risk is None


@pytest.mark.parametrize("extra", [-2, 0, 2])
def test_fighting_back_is_exact_for_both_sides(extra):
    knife = {"name": "Knife", "damage": "1d4+db", "impales": True}
    scene = given({**NORA, "db": "1d4", "weapons": [knife]}, WRECKER, rules=["seventh"])
    result = odds_of(scene, {**BLOW, "bonus_dice": extra, "defense": "fight_back"})
    ranks = rank(60, extra), rank(45)
    dealt = map(
        lambda ours, theirs: 0 if ours < max(1, theirs) else 8 + d(4) if ours > 2 else 2 @ d(4), *ranks
    )
    taken = map(lambda ours, theirs: d(3) if theirs > ours else 0, *ranks)
    assert result.exact
    assert result.damage == pytest.approx(table(dealt))
    assert result.risk.hit == pytest.approx(float(taken.probability(">", 0)))
    assert result.risk.mean_damage == pytest.approx(float(taken.mean()))


def test_a_dodge_wins_a_tie():
    result = odds_of(given(NORA, WRECKER, rules=["seventh"]), {**BLOW, "bonus_dice": 1, "defense": "dodge"})
    assert result.hit == pytest.approx(float((rank(60, 1) > rank(30)).probability(True)))


def test_a_dive_gives_a_penalty_die_only_if_it_is_made():
    gun = {"name": "Gun", "skill": "Handgun", "damage": "1d10", "range": 15}
    scene = given({**NORA, "weapons": [gun]}, WRECKER, rules=["seventh"])
    roll = Die([d100(-1), d100(0)], times=[30, 70])
    result = odds_of(scene, {**BLOW, "do": "fire", "defense": "dodge"})
    assert result.hit == pytest.approx(float(roll.probability("<=", 60)))


def test_a_player_is_told_the_odds_of_each_defense():
    scene = given(NORA, {**WRECKER, "side": "investigators"}, rules=["seventh"], live=True)
    scene.send(BLOW)
    details = {choice["value"]: choice.get("detail") for choice in scene.view()["question"]["choices"]}

    def percent(holds, skill):
        return f"{float(map(holds, rank(60), rank(skill)).probability(True)):.0%}"

    assert details["dodge"] == f"{percent(lambda theirs, ours: ours >= theirs, 30)} not to be hit"
    assert details["fight_back"] == (
        f"{percent(lambda theirs, ours: ours > theirs or not theirs, 45)} not to be hit, "
        f"{percent(lambda theirs, ours: ours > theirs, 45)} to hit back"
    )
