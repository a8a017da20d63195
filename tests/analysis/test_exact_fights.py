"""Small fights whose chances can be worked out, against what a simulation makes of them."""

from functools import cache
from itertools import product
from math import sqrt

import pytest

from affray.testing import given
from tests.analysis.battles import about, own, simulated

RUNS = 1000
SEVENTH = ["seventh", "distance"]


def hero(*weapons, **more):
    """They go first. No location, shock or defense comes into it."""
    plain = {"hp": 10, "body": "other", "unfeeling": True, "defense": "none", "edition": "classic"}
    return {"name": "Ada", "side": "investigators", "dex": 15, "weapons": [*weapons], **plain, **more}


def beast(*weapons, **more):
    return hero(*weapons, **{"name": "Beast", "side": "beasts", "dex": 10, **more})


def first_to_hit(first, second):
    """That whoever goes first wins, where any hit is the last."""
    return first / (1 - (1 - first) * (1 - second))


def check(scene, exact):
    result = simulated(scene, RUNS)
    win = result.outcomes[0].chance
    assert result.wins["investigators"] == win.value == about(exact, RUNS)
    assert (win.high - win.low) / 2 == pytest.approx(
        1.96 * sqrt(win.value * (1 - win.value) / RUNS), rel=0.05
    )
    assert result.loses_investigator == result.wins["beasts"] == pytest.approx(1 - win.value)
    return result


def test_a_classic_duel_of_several_wounds():
    @cache
    def wins(mine, theirs):
        """At the start of a round, by hit points. A round of two misses is as if it had not been."""
        if mine <= 0 or theirs <= 0:
            return float(theirs <= 0)
        my_blows = [(0, 0.4), *((damage, 0.6 / 6) for damage in range(1, 7))]
        their_blows = [(0, 0.6), *((damage, 0.4 / 8) for damage in range(3, 11))]
        rounds = product(my_blows, their_blows)
        total = sum(
            p * q * wins(mine - taken, theirs - dealt) for (dealt, p), (taken, q) in rounds if dealt or taken
        )
        return total / (1 - 0.4 * 0.6)

    check(given(hero(own("Sword", "1d6", 60)), beast(own("Claw", "1d8+2", 40))), wins(10, 10))


def test_a_classic_duel_with_parries():
    armed = {"hands": ["Sword"], "defense": "parry"}
    scene = given(hero(own("Sword", "100", 40), **armed), beast(own("Sword", "100", 70), **armed))
    check(scene, first_to_hit(0.4 * (1 - 0.7), 0.7 * (1 - 0.4)))


@pytest.mark.parametrize(
    ("rules", "speed", "shots", "close"),
    [
        # Half the chance at twice the range, and double within DEX feet. A run is the round's deed.
        (None, 8, [0.15], 0.6),
        (None, 3, [0.15, 0.3], 0.6),
        # A hard roll at twice the range, and a bonus die at point-blank: the better of two tens dice.
        (SEVENTH, 3, [0.15, 0.3], 1 - 0.7**2),
    ],
    ids=["one run", "two runs", "seventh"],
)
def test_a_charge_over_thirty_yards(rules, speed, shots, close):
    """`shots` are the chances while it runs, and `close` is the chance once it has arrived."""
    gunner = hero(own("Gun", "100", 30, range=15), at=0, body="humanoid")
    scene = given(gunner, beast(own("Jaws", "100", 80), at=30, move=speed), rules=rules)
    arrives, rounds = 1, 0
    for chance in shots:
        arrives, rounds = arrives * (1 - chance), rounds + arrives
    result = check(scene, 1 - arrives + arrives * first_to_hit(close, 0.8))
    rounds += arrives / (1 - (1 - close) * (1 - 0.8))
    # The stated interval is four standard errors wide.
    for mean in (result.rounds, result.costs["Ammunition spent"]):
        assert mean.value == pytest.approx(rounds, abs=mean.high - mean.low)


def test_a_charge_that_the_free_yards_cover_costs_no_blow():
    scene = given(hero(own("Gun", "100", 30, range=15), at=0), beast(own("Jaws", "100", 50), at=30, move=28))
    check(scene, 0.15 + 0.85 * 0.5 * first_to_hit(0.6, 0.5))


def test_a_seventh_duel_of_a_dodger_and_one_who_fights_back():
    def levels(skill):
        return [
            (roll <= skill) + (roll <= skill // 2) + (roll <= skill // 5) + (roll == 1)
            for roll in range(1, 101)
        ]

    def chance(attack, defense, test):
        return sum(test(*pair) for pair in product(levels(attack), levels(defense))) / 100**2

    kills = chance(60, 40, lambda attack, back: attack >= max(1, back))
    is_struck_back = chance(60, 40, lambda attack, back: back > attack)
    is_hit = chance(40, 70, lambda attack, dodge: attack > dodge)
    ada = hero(own("Sword", "100", 60), skills={"Dodge": 70}, defense="ask")
    scene = given(ada, beast(own("Claw", "100", 40), defense="ask"), rules=SEVENTH)
    check(scene, kills / (1 - (1 - kills - is_struck_back) * (1 - is_hit)))
