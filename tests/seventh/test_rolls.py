import re

import pytest

from tests.plugins.duel import chance_of, dice, field
from tests.seventh.fights import FUMBLE, GUN, MISS, check, fight, fire, first_aid, refusal, strike


def listener(skill, **setup):
    return fight(ada={"skills": {"Listen": skill}}, **setup)


@pytest.mark.parametrize(
    ("skill", "modifier", "chance"), [(50, 15, 65), (90, 40, 130), (20, -60, 1), (0, 0, 1)]
)
def test_a_skill_has_a_floor_of_1_and_no_ceiling(skill, modifier, chance):
    check(listener(skill), modifier=modifier).then(chance=[chance])


def test_percentages_are_added_before_factors_and_the_difficulty():
    check(listener(50), modifier=-15, times=2, difficulty="hard").then(chance=[35])


@pytest.mark.parametrize(
    ("skill", "needed"),
    [(59, [59, 29, 11, 1]), (4, [4, 2, 1, 1]), (1, [1, 1, 1, 1]), (150, [150, 75, 30, 1])],
)
def test_difficulty_sets_the_number_needed(skill, needed):
    scene, difficulties = listener(skill), ("regular", "hard", "extreme", "critical")
    assert [chance_of(scene, "Listen", difficulty=each) for each in difficulties] == needed


@pytest.mark.parametrize(
    ("skill", "difficulty", "levels"),
    [
        (59, "regular", {1: "critical", 2: "extreme", 11: "extreme", 12: "hard", 29: "hard", 30: "regular"}),
        (59, "regular", {59: "regular", 60: "failure", 99: "failure", 100: "fumble"}),
        (50, "regular", {96: "failure", 99: "failure"}),
        (49, "regular", {95: "failure", 96: "fumble"}),
        (59, "hard", {11: "extreme", 29: "hard", 30: "failure", 95: "failure", 96: "fumble"}),
        (59, "extreme", {11: "extreme", 12: "failure"}),
        (59, "critical", {1: "critical", 2: "failure"}),
        (150, "regular", {30: "extreme", 75: "hard", 99: "regular", 100: "fumble"}),
        (0, "regular", {1: "critical", 2: "failure"}),
    ],
)
def test_a_roll_has_its_level(skill, difficulty, levels):
    scene = listener(skill)
    found = {roll: field(check(scene, roll, difficulty=difficulty), "check", "level")[0] for roll in levels}
    assert found == levels


@pytest.mark.parametrize("extra", [-2, -1, 1, 2])
def test_the_server_shows_every_tens_die_and_keeps_the_right_total(extra):
    scene, seen = fight(), set()
    for _ in range(300):
        (event,) = scene.when("check", who="Ada", skill="Listen", bonus_dice=extra).events("check")
        totals = [int(each) for each in re.search(r"est of ([\d, ]+)\)", event["line"])[1].split(",")]
        assert len(totals) == 1 + abs(extra)
        assert len({total % 10 for total in totals}) == 1
        assert event["roll"] == (min if extra > 0 else max)(totals)
        seen.update(totals)
    assert (min(seen), max(seen)) == (1, 100)


@pytest.mark.parametrize("extra", [-2, 2])
@pytest.mark.parametrize(("shown", "roll"), [(37, 37), ("00", 100)])
def test_a_steps_dice_are_the_total_that_counts(extra, shown, roll):
    assert field(check(fight(), shown, bonus_dice=extra).then(extra_dice=[extra]), "check", "roll") == [roll]


def test_a_player_with_real_dice_gives_one_total():
    scene = fight(ada={"real_dice": "d100"}, live=True).when("check", who="Ada", skill="Listen", bonus_dice=2)
    scene.when("answer", player="Ada", question=scene.view()["question"]["id"], value=24)
    assert field(scene.then(level=["hard"], extra_dice=[2]), "check", "roll") == [24]
    assert "question" not in scene.view()


@pytest.mark.parametrize(("keeper", "net"), [(-2, 0), (-1, 1), (0, 2), (2, 2)])
def test_dice_cancel_before_they_are_cut_to_two(keeper, net):
    scene = fight().when("adjust", who="Thug", add=["prone", "surprised"])
    strike(scene, attack=MISS, bonus_dice=keeper).then(extra_dice=[net])


def test_the_keepers_dice_go_on_each_roll_of_the_actor_and_not_on_the_defense():
    fire(fight(GUN), shots=2, bonus_dice=2, defense="dodge", dodge=MISS, attack=[MISS, MISS]).then(
        extra_dice=[0, 1, 1]
    )
    strike(fight(), bonus_dice=-1, defense="dodge", attack=MISS, dodge=MISS).then(extra_dice=[-1, 0])


def test_first_aid_takes_the_keepers_dice():
    scene = fight().when("hurt", targets="Thug", damage="2")
    assert "lowest of" in scene.when("first_aid", who="Ada", target="Thug", bonus_dice=1).story()


def test_first_aid_and_sanity_are_not_told_as_checks():
    scene = fight().when("hurt", targets="Thug", damage="2")
    first_aid(scene).then(chance=[], level=[])
    scene.when("sanity", who="Ada", loss="0/1").then(chance=[], level=[])


@pytest.mark.parametrize("extra", [3, -3, "two", 1.5])
@pytest.mark.parametrize("do", ["check", "strike", "fire"])
def test_bonus_dice_are_a_whole_number_from_minus_2_to_2(do, extra):
    fields = {"skill": "Listen"} if do == "check" else {"target": "Thug"}
    assert "bonus_dice" in refusal(fight(GUN), do, bonus_dice=extra, **fields)


def test_an_unknown_difficulty_is_refused_with_the_nearest():
    assert "extreme" in refusal(fight(), "check", skill="Listen", difficulty="extrem")
    assert "hard" in refusal(fight(), "check", skill="Listen", difficulty="impossible")


def test_only_a_check_takes_a_difficulty():
    assert "difficulty" in refusal(fight(), "strike", target="Thug", difficulty="hard")


@pytest.mark.parametrize("key", [{"bonus_dice": 1}, {"difficulty": "hard"}, {"push": True}])
def test_the_classic_game_refuses_these_keys(key):
    assert "seventh" in refusal(fight(game="percentile"), "check", skill="Listen", **key)


def test_a_player_cannot_award_themselves_dice():
    scene = fight(live=True)
    assert "Keeper" in refusal(scene, "check", player="Ada", skill="Listen", bonus_dice=2)


@pytest.mark.parametrize("skill", ["Listen", "STR", "Climb"])
def test_a_failed_check_can_be_pushed_and_the_story_says_so(skill):
    scene = check(fight(), skill=skill)
    assert "pushed" not in scene.story()
    assert "pushed" in check(scene, 1, skill, push=True).then(level=["critical"]).story()


@pytest.mark.parametrize(
    ("changed", "chance", "extra"),
    [({}, 30, 1), ({"difficulty": "regular"}, 60, 1), ({"modifier": 0}, 25, 1), ({"bonus_dice": 0}, 30, 0)],
)
def test_a_push_is_on_the_same_terms_unless_it_gives_others(changed, chance, extra):
    scene = check(fight(), difficulty="hard", modifier=10, bonus_dice=1)
    check(scene, push=True, **changed).then(chance=[chance], extra_dice=[extra])


def test_another_combatants_roll_does_not_spoil_a_push():
    check(check(check(fight()), who="Thug"), 50, push=True).then(level=["regular"])


@pytest.mark.parametrize(
    "before",
    [
        pytest.param(lambda scene: scene, id="no roll"),
        pytest.param(lambda scene: check(scene, 50), id="a success"),
        pytest.param(lambda scene: check(scene, FUMBLE), id="a fumble"),
        pytest.param(lambda scene: check(scene, who="Thug"), id="another's failure"),
        pytest.param(lambda scene: check(check(scene), push=True), id="a push"),
        pytest.param(lambda scene: check(check(scene), skill="Climb"), id="another check since"),
        pytest.param(lambda scene: strike(check(scene), attack=MISS), id="an attack since"),
        pytest.param(
            lambda scene: strike(check(scene), "Thug", "Ada", defense="dodge", attack=MISS),
            id="a dodge since",
        ),
        pytest.param(lambda scene: check(scene).when("sanity", who="Ada", loss="0/1"), id="sanity since"),
    ],
)
def test_only_ones_own_last_roll_is_pushed_if_it_failed_and_only_once(before):
    assert "push" in refusal(before(fight()), "check", skill="Listen", push=True)


@pytest.mark.parametrize(
    "skill",
    [
        "Brawl",
        "Punch",
        "Sword",
        "Handgun",
        "Rifle",
        "Bow",
        "Fighting (Whip)",
        "Firearms (Flamer)",
        "Dodge",
        "Luck",
    ],
)
def test_combat_skills_and_luck_are_never_pushed(skill):
    scene = check(fight(ada={"skills": {"Fighting (Whip)": 40, "Firearms (Flamer)": 40}}), skill=skill)
    assert "push" in refusal(scene, "check", skill=skill, push=True)


@pytest.mark.parametrize("key", [{"push": True}, {"bonus_dice": 1}])
def test_a_sanity_roll_takes_no_push_and_no_extra_dice(key):
    scene = fight().when("sanity", who="Ada", loss="0/1", dice=dice(check=MISS))
    assert next(iter(key)) in refusal(scene, "sanity", loss="0/1", **key)


@pytest.mark.parametrize(
    ("san", "shown", "lost"),
    [
        (50, {"check": 50}, 1),
        (50, {"check": 99, "loss": 3}, 4),
        (50, {"check": 100}, 13),
        (49, {"check": 95, "loss": 3}, 4),
        (49, {"check": 96}, 13),
    ],
)
def test_a_fumbled_sanity_roll_costs_all_that_the_dice_could(san, shown, lost):
    scene = fight(ada={"san": san}).when("sanity", who="Ada", loss="1/2d6+1", dice=dice(**shown))
    scene.then(san={"Ada": san - lost})
    assert len(scene.history.entry(scene.history.seq).rolls) == len(shown)
