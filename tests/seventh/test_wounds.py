import pytest

from tests.plugins.duel import ARM, HEAD, field
from tests.seventh.fights import MISS, REGULAR, fight, first_aid, hurt, mark, step, strike, swap

MAJOR = ["major wound", "prone"]
OUT = [*MAJOR, "unconscious"]
DYING = [*OUT, "dying"]


def victim(**setup):
    return fight(thug={"hp": 15, "con": 60}, **setup)


def dying(**setup):
    """The thug has lost 7 and then 10 of his 15."""
    return hurt(hurt(victim(**setup), 7), 10)


def left(scene, hp, conditions):
    return scene.then(hp={"Thug": hp}, conditions={"Thug": conditions})


def test_small_wounds_end_at_0_and_unconscious_and_each_is_told_whole():
    scene = left(hurt(hurt(victim(), 7), 7), 1, [])
    left(hurt(scene, 7).then(damage=[7]), 0, ["unconscious"])
    left(scene.when("end_round", rounds=3), 0, ["unconscious"])


@pytest.mark.parametrize(
    ("death", "lost", "conditions"),
    [("maximum", 15, ["dead"]), ("over_maximum", 15, DYING), ("over_maximum", 16, ["dead"])],
)
def test_one_wound_can_kill_outright(death, lost, conditions):
    left(hurt(victim(options={"seventh.death": death}), lost).then(damage=[lost]), 0, conditions)


def test_an_unknown_way_of_dying_is_refused():
    assert "over_maximum" in victim().refuses("rules", set={"seventh.death": "never"})


@pytest.mark.parametrize(
    ("hp", "lost", "shown", "conditions"),
    [
        (15, 7, {}, []),
        (15, 8, {"shock": 60}, MAJOR),
        (15, 8, {"shock": 61}, OUT),
        (15, 14, {"shock": 60}, MAJOR),
        (14, 7, {"shock": 60}, MAJOR),
    ],
)
def test_half_the_maximum_is_a_major_wound_and_a_roll_of_con(hp, lost, shown, conditions):
    scene = left(hurt(fight(thug={"hp": hp, "con": 60}), lost, **shown), hp - lost, conditions)
    assert field(scene.then(chance=[]), "shock", "chance") == [60] * len(shown)


def test_there_is_no_shock_roll_for_the_unconscious_or_at_0():
    assert not left(hurt(mark(victim(), "unconscious"), 8), 7, OUT).events("shock")
    assert not left(dying(), 0, DYING).events("shock")


def test_a_wound_is_what_it_costs_after_armor_and_location():
    scene = fight(thug={"hp": 15, "natural_armor": 8}, on=["armor"])
    left(hurt(scene, 15), 8, [])
    scene = victim(on=["hit_location"])
    left(strike(scene, attack=REGULAR, location=ARM, damage=3), 12, [])
    left(strike(scene.when("end_round"), attack=REGULAR, location=HEAD, damage=3, shock=1), 3, MAJOR)


def test_an_old_major_wound_makes_0_deadly():
    left(hurt(hurt(victim(), 8, shock=1).when("end_round"), 7), 0, DYING)


def test_the_dying_roll_con_from_the_end_of_the_next_round_until_they_fail():
    scene = dying().when("end_round")
    assert not scene.events("dying")
    for _ in range(2):
        left(step(scene, "end_round", dying=60), 0, DYING).then(chance=[])
    left(step(scene, "end_round", dying=61), 0, ["dead"])


def test_another_wound_buys_the_dying_no_time():
    left(step(hurt(dying().when("end_round"), 8), "end_round", dying=61), 0, ["dead"])


def test_first_aid_heals_one_point_of_each_wound_once():
    scene = left(first_aid(hurt(hurt(victim(), 3), 4), 31), 8, [])
    for hp in 9, 10:
        left(first_aid(scene.when("end_round"), 30), hp, [])
    left(first_aid(scene.when("end_round")), 10, [])


def test_first_aid_goes_to_the_latest_wound():
    scene = strike(victim(on=["hit_location"]), attack=REGULAR, location=HEAD, damage=1).when("end_round")
    strike(scene, attack=REGULAR, location=ARM, damage=2).when("end_round")
    assert first_aid(scene)["Thug"]["state"]["hit_location"]["wounds"] == {"head": 3, "right arm": 1}


def test_first_aid_wakes_the_shocked_and_those_at_0():
    left(first_aid(hurt(victim(), 8, shock=MISS)), 8, MAJOR)
    left(first_aid(hurt(hurt(hurt(victim(), 7), 7), 7)), 1, [])


def test_first_aid_saves_the_dying_and_a_second_wakes_them():
    scene = left(first_aid(dying()), 1, OUT)
    assert not scene.when("end_round", rounds=2).events("dying")
    left(first_aid(scene), 2, MAJOR)


def test_the_dying_can_be_treated_with_no_wound_left_to_treat():
    scene = first_aid(hurt(victim(), 8, shock=1)).when("end_round")
    left(scene.when("adjust", who="Thug", hp=-8), 0, DYING)
    left(first_aid(scene), 1, OUT)


def test_a_patient_saved_from_a_single_wound_can_still_be_woken():
    scene = left(first_aid(hurt(victim(options={"seventh.death": "over_maximum"}), 15)), 1, OUT)
    assert "unconscious" not in first_aid(scene.when("end_round"))["Thug"]["conditions"]


def test_other_healing_counts_from_0_and_ends_dying():
    scene = dying().when("adjust", who="Thug", hp=1).then(hp={"Thug": 1})
    assert "dying" not in scene["Thug"]["conditions"]
    assert not scene.when("end_round", rounds=2).events("dying")


def test_each_game_judges_low_hit_points_in_its_own_way():
    scene = left(hurt(hurt(victim(), 7), 6), 2, [])
    left(swap(scene, "percentile"), 2, ["unconscious"])
    left(hurt(left(swap(scene, "seventh"), 2, []), 2), 0, ["unconscious"])
    left(swap(scene, "percentile"), 0, ["dying", "unconscious"])
    left(swap(scene, "seventh"), 0, ["unconscious"])


def test_a_major_wound_sleeps_through_the_classic_game():
    scene = swap(hurt(victim(), 8, shock=1), "percentile")
    assert "major wound" not in scene["Thug"]["conditions"]
    left(swap(scene, "seventh"), 7, MAJOR)


def test_hit_points_below_0_come_back_with_the_classic_game():
    scene = left(swap(hurt(victim(game="percentile"), 18), "seventh"), 0, ["unconscious"])
    left(swap(scene, "percentile"), -3, ["dying", "unconscious"])
