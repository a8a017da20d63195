import pytest

from tests.plugins.duel import dice
from tests.seventh.fights import GUN, MISS, check, fight, fire, refusal, strike, swap

both_games = pytest.mark.parametrize("game", ["seventh", "percentile"])


def lucky(*weapons, luck=40, ada=(), **setup):
    return fight(*weapons, ada={"luck": luck, **dict(ada)}, on=["luck", "melee"], **setup)


def outcome(scene):
    """Whether the check succeeded, and the Luck that Ada has left."""
    return scene.events("check")[0]["success"], scene["Ada"]["luck"]


@both_games
@pytest.mark.parametrize(
    ("roll", "luck", "options", "expected"),
    [
        (50, 40, {}, (True, 40)),
        (51, 40, {}, (True, 39)),
        (70, 40, {}, (True, 20)),
        (71, 40, {}, (False, 40)),
        (57, 7, {}, (True, 0)),
        (58, 7, {}, (False, 7)),
        (80, 40, {"luck.most": 30}, (True, 10)),
        (56, 40, {"luck.most": 5}, (False, 40)),
    ],
)
def test_luck_pays_the_difference_if_it_is_within_means_and_the_limit(game, roll, luck, options, expected):
    assert outcome(check(lucky(luck=luck, game=game, options=options), roll, spend_luck=True)) == expected


@both_games
def test_a_step_that_does_not_say_so_spends_nothing(game):
    assert outcome(check(lucky(game=game), 51)) == (False, 40)


def test_it_buys_the_number_needed_and_the_level_of_that_number():
    assert outcome(check(lucky(), 30, difficulty="hard", spend_luck=True).then(level=["hard"])) == (True, 35)


@both_games
@pytest.mark.parametrize("attack", [fire, strike])
def test_a_bought_attack_does_its_damage(game, attack):
    assert (
        attack(lucky(GUN, game=game), attack=55, damage=2, spend_luck=True).then(damage=[2])["Ada"]["luck"]
        == 35
    )


@both_games
def test_a_bought_attack_can_still_be_dodged(game):
    scene = strike(lucky(game=game), defense="dodge", attack=55, dodge=20, spend_luck=True)
    assert scene.then(damage=[])["Ada"]["luck"] == 35


@both_games
def test_a_bought_dodge_avoids_the_blow(game):
    scene = lucky(ada={"skills": {"Dodge": 40}}, thug={"skills": {"Brawl": 50}}, game=game)
    strike(scene, "Thug", "Ada", defense="dodge", attack=45, dodge=46, spend_luck=True)
    assert scene.then(damage=[])["Ada"]["luck"] == 34


@both_games
def test_the_keepers_side_has_no_luck_to_spend(game):
    scene = check(
        lucky(thug={"luck": 40, "skills": {"Listen": 50}}, game=game), 51, who="Thug", spend_luck=True
    )
    assert (scene.events("check")[0]["success"], scene["Thug"]["luck"]) == (False, 40)


@pytest.mark.parametrize(
    ("game", "skill", "roll"), [("seventh", 49, 96), ("seventh", 95, 100), ("percentile", 95, 100)]
)
def test_a_fumble_cannot_be_bought(game, skill, roll):
    scene = lucky(luck=90, ada={"skills": {"Listen": skill}}, game=game, options={"luck.most": 90})
    assert outcome(check(scene, roll, spend_luck=True)) == (False, 90)


@both_games
def test_a_malfunction_cannot_be_bought(game):
    scene = fire(lucky({**GUN, "malfunction": 55}, game=game), attack=55, spend_luck=True)
    assert scene.then(damage=[])["Ada"]["luck"] == 40


def test_a_pushed_roll_cannot_be_bought_and_a_bought_roll_cannot_be_pushed():
    assert outcome(check(check(lucky(), MISS), 51, push=True, spend_luck=True)) == (False, 40)
    assert "push" in refusal(check(lucky(), 51, spend_luck=True), "check", skill="Listen", push=True)


@both_games
def test_a_luck_roll_cannot_be_bought(game):
    assert outcome(check(lucky(game=game), 41, "Luck", spend_luck=True)) == (False, 40)


@both_games
def test_nobody_is_asked_about_a_sanity_roll(game):
    scene = lucky(game=game, live=True).when("sanity", who="Ada", loss="0/2", dice=dice(check=51))
    assert "question" not in scene.then(san={"Ada": 48}).view()


@both_games
@pytest.mark.parametrize(("answer", "expected"), [("yes", (True, 28)), ("no", (False, 40))])
def test_at_a_table_the_player_is_asked(game, answer, expected):
    scene = check(lucky(game=game, live=True), 62)
    question = scene.view(keeper=False)["question"]
    assert "'yes'" in scene.refuses("answer", player="Ada", question=question["id"], value="perhaps")
    assert outcome(scene.when("answer", player="Ada", question=question["id"], value=answer)) == expected


@both_games
def test_nobody_is_asked_for_more_than_the_limit(game):
    assert "question" not in check(lucky(game=game, live=True), 71).view()


def test_spent_luck_stays_spent_in_the_other_game():
    scene = check(lucky(), 62, spend_luck=True)
    for game in "percentile", "seventh":
        check(swap(scene, game), skill="Luck").then(chance=[28])


def test_the_key_needs_the_rule_and_the_limit_must_be_a_number_of_points():
    assert "luck" in refusal(fight(), "check", skill="Listen", spend_luck=True)
    assert "most" in lucky().refuses("rules", set={"luck.most": -1})
