import pytest

from tests.plugins.duel import COLT, field
from tests.seventh.fights import (
    CRITICAL,
    EXTREME,
    GUN,
    HARD,
    MISS,
    REGULAR,
    TOMMY,
    fight,
    fire,
    hurt,
    mark,
    refusal,
    step,
    strike,
)

BANDED = {"name": "Scattergun", "chance": 50, "damage": "4d6/2d6/1d6", "range": 10}
ROCK = {"name": "Rock", "skill": "Throw", "damage": "1d4", "range": 10}
BOTH_GAMES = pytest.mark.parametrize("game", ["seventh", "percentile"])


def no_shot(scene, **fields):
    return refusal(scene, "fire", target="Thug", **fields)


def aiming(*weapons, **setup):
    return fight(*weapons, **setup).when("take_aim", who="Ada", target="Thug").when("end_round")


@pytest.mark.parametrize(("yards", "needed"), [(15, 50), (16, 25), (30, 25), (31, 10), (60, 10)])
def test_range_sets_the_difficulty(yards, needed):
    fire(fight(GUN), yards=yards, attack=MISS).then(chance=[needed], extra_dice=[0])


@pytest.mark.parametrize(("weapon", "yards"), [(GUN, 61), (BANDED, 51)])
def test_a_target_can_be_too_far(weapon, yards):
    assert "yards" in no_shot(fight(weapon), yards=yards)


@pytest.mark.parametrize(("yards", "lost", "extra"), [(3, 24, 1), (10, 24, 0), (20, 12, 0), (50, 6, 0)])
def test_range_bands_cost_damage_and_not_skill(yards, lost, extra):
    fire(fight(BANDED), yards=yards, attack=EXTREME).then(chance=[50], extra_dice=[extra], damage=[lost])


@pytest.mark.parametrize(
    ("yards", "attack", "lost"),
    [(15, 11, 3), (15, EXTREME, 13), (15, CRITICAL, 13), (30, EXTREME, 13), (60, 2, 3), (60, CRITICAL, 13)],
)
def test_an_extreme_hit_impales_but_at_extreme_range_it_takes_a_1(yards, attack, lost):
    fire(fight(GUN), yards=yards, attack=attack, damage=3).then(damage=[lost])


@pytest.mark.parametrize(
    ("setup", "fields", "extra"),
    [
        ({"ada": {"dex": 60}}, {"yards": 4}, 1),
        ({"ada": {"dex": 59}}, {"yards": 4}, 0),
        ({"ada": {"dex": 60}}, {}, 0),
        ({"thug": {"build": 4}}, {}, 1),
        ({"thug": {"build": 3}}, {}, 0),
        ({"thug": {"build": -1}}, {}, 0),
        ({"thug": {"build": -2}}, {}, -1),
        ({"thug": {"cover": "full_half_step"}}, {}, -1),
        ({"thug": {"cover": "partial_half_step"}}, {}, -1),
        ({"thug": {"cover": "full_3ft"}}, {}, 0),
    ],
)
def test_nearness_size_and_cover_give_dice(setup, fields, extra):
    fire(fight(GUN, **setup), attack=MISS, **fields).then(chance=[50], extra_dice=[extra])


@pytest.mark.parametrize(("who", "yards", "extra"), [("Ada", 10, 1), ("Thug", 10, -1), ("Thug", 3, 1)])
def test_lying_down_steadies_a_shooter_and_hides_a_distant_target(who, yards, extra):
    fire(mark(fight(GUN), "prone", who=who), yards=yards, attack=MISS).then(extra_dice=[extra])


@pytest.mark.parametrize(("keeper", "needed"), [(0, 50), (-1, 25), (-2, 10)])
def test_penalty_dice_past_two_make_a_shot_harder(keeper, needed):
    scene = mark(fight(GUN, thug={"build": -2}), "prone")
    fire(scene, bonus_dice=keeper, attack=MISS).then(chance=[needed], extra_dice=[-2])


def test_a_shot_that_would_be_harder_than_critical_is_refused():
    scene = mark(fight(GUN, thug={"build": -2}), "prone")
    assert "penalty" in no_shot(scene, yards=60, bonus_dice=-2)
    fire(scene, yards=60, bonus_dice=-1, attack=MISS).then(chance=[1])


def test_aim_helps_only_the_first_roll():
    fire(aiming(GUN), shots=2, attack=[MISS, MISS]).then(extra_dice=[0, -1])
    fire(aiming(TOMMY), shots=10, attack=[MISS, MISS]).then(extra_dice=[1, -1])


@pytest.mark.parametrize(
    ("since", "extra"),
    [
        pytest.param(lambda scene: scene, 1, id="nothing"),
        pytest.param(lambda scene: scene.when("end_round"), 0, id="another round"),
        pytest.param(lambda scene: hurt(scene, 1, "Ada"), 0, id="a wound"),
        pytest.param(lambda scene: hurt(scene, 0, "Ada"), 1, id="a harmless blow"),
    ],
)
def test_aim_is_lost_with_time_or_a_wound(since, extra):
    fire(since(aiming(GUN)), attack=MISS).then(extra_dice=[extra])


def test_aim_is_at_one_target_and_takes_the_round():
    fire(aiming(GUN).when("join", sheet={"name": "Bo"}), target="Bo", attack=MISS).then(extra_dice=[0])
    assert "round" in no_shot(fight(GUN).when("take_aim", who="Ada", target="Thug"))


def test_a_target_who_falls_to_the_first_shot_is_no_harder_for_the_second():
    scene = fire(fight(GUN, thug={"hp": 16}), shots=2, attack=[REGULAR, MISS], damage=8, shock=1)
    scene.then(extra_dice=[-1, -1], conditions={"Thug": ["major wound", "prone"]})


def test_one_careful_shot_is_all_for_the_round():
    assert "round" in no_shot(fire(fight(GUN), attack=MISS).then(extra_dice=[0]))


def test_the_rest_of_a_declared_string_of_shots_can_follow_with_the_penalty():
    scene = fire(fight(GUN), shots=2, attack=[MISS, MISS])
    assert "round" in no_shot(scene, shots=2)
    assert "round" in no_shot(fire(scene, attack=MISS).then(extra_dice=[-1]))


def test_a_second_gun_needs_the_house_rules_and_has_a_fifth_of_the_skill():
    guns = COLT, {"name": "Spare", "caliber": ".32 ACP"}
    assert "round" in no_shot(fire(fight(*guns), attack=MISS), weapon="Spare")
    fire(fire(fight(*guns, on=["firearms"]), attack=MISS), weapon="Spare", attack=MISS).then(chance=[45 // 5])


@pytest.mark.parametrize(("roll", "extra"), [(25, -2), (26, -1)])
def test_one_dive_comes_first_and_counts_against_each_shot(roll, extra):
    scene = fire(fight(GUN), shots=2, defense="dodge", dodge=roll, attack=[REGULAR, MISS], damage=4)
    scene.then(chance=[25, 50, 50], extra_dice=[0, extra, extra], damage=[4])


@pytest.mark.parametrize("roll", [1, MISS])
@pytest.mark.parametrize("attacked", [False, True])
def test_a_dive_costs_the_next_attack_that_the_diver_would_have_had(roll, attacked):
    scene = strike(fight(GUN), "Thug", "Ada", attack=MISS) if attacked else fight(GUN)
    fire(scene, defense="dodge", dodge=roll, attack=MISS)
    if attacked:
        scene.when("end_round")
    assert "div" in refusal(scene, "strike", "Thug", target="Ada")
    strike(scene.when("end_round"), "Thug", "Ada", attack=MISS).then(chance=[25])


def test_cover_leaves_the_dive_at_the_whole_dodge():
    scene = fight(GUN, thug={"cover": "full_9ft", "skills": {"Dodge": 70}})
    fire(scene, defense="dodge", dodge=70, attack=MISS).then(chance=[70, 50], extra_dice=[0, -1])


@pytest.mark.parametrize("order", ["fight_back", "parry", "best", "none"])
def test_no_other_order_is_a_dive(order):
    fire(fight(GUN, thug={"defense": order}), attack=MISS).then(chance=[50])


@pytest.mark.parametrize("weapon", [ROCK, "Light Spear"])
@pytest.mark.parametrize(("attack", "hits"), [(REGULAR, 0), (HARD, 1)])
def test_a_thrown_weapon_is_dodged_by_levels_and_for_free(weapon, attack, hits):
    scene = fire(fight(weapon), defense="dodge", attack=attack, dodge=25)
    assert len(scene.then(chance=[50, 25], extra_dice=[0, 0]).events("damage")) == hits
    strike(scene, "Thug", "Ada", attack=MISS).then(chance=[25])


@pytest.mark.parametrize("weapon", [ROCK, "Long Bow"])
def test_only_a_gun_is_readied_for_50_dex(weapon):
    assert fight(weapon, ada={"dex": 30, "ready": True}).view()["order"] == ["Thug", "Ada"]


@pytest.mark.parametrize(
    ("chance", "modifier", "shots", "volleys"),
    [(59, 0, 12, [5, 5, 2]), (20, 0, 7, [3, 3, 1]), (40, 30, 8, [4, 4]), (60, -30, 8, [6, 2])],
)
def test_a_volley_is_a_tenth_of_the_bare_skill_and_at_least_three(chance, modifier, shots, volleys):
    scene = fight({**TOMMY, "chance": chance})
    fire(scene, shots=shots, modifier=modifier, attack=[MISS] * len(volleys))
    assert [event.get("bullets", 1) for event in scene.events("fire")] == volleys


@pytest.mark.parametrize("on", [[], ["firearms"]])
@pytest.mark.parametrize("action", ["burst", "full_auto"])
def test_a_gun_with_an_automatic_action_fires_volleys(on, action):
    scene = fire(fight({**COLT, "action": action}, on=on), shots=3, attack=MISS)
    assert field(scene.then(extra_dice=[0]), "fire", "bullets") == [3]


def test_volleys_get_harder_until_they_miss_unrolled():
    scene = fire(fight({**TOMMY, "capacity": 50}, on=["ammo"]), shots=40, attack=[MISS] * 6)
    scene.then(chance=[50, 50, 50, 25, 10, 1], extra_dice=[0, -1, -2, -2, -2, -2])
    assert scene["Ada"]["state"]["ammo"]["guns"]["Tommy"]["loaded"] == 10


def test_volleys_are_counted_across_targets_and_afresh_each_round():
    scene = fire(fight(TOMMY).when("join", sheet={"name": "Bo"}), shots=5, attack=MISS)
    fire(scene, target="Bo", shots=5, attack=MISS).then(extra_dice=[-1])
    fire(scene.when("end_round"), shots=5, attack=MISS).then(extra_dice=[0])


@pytest.mark.parametrize(
    ("shots", "yards", "attack", "rolled", "lost"),
    [
        (5, 20, REGULAR, [1, 2], [1, 2]),
        (1, 20, REGULAR, [1], [1]),
        (5, 20, EXTREME, [1, 2, 3, 4, 5], [11, 12, 3, 4, 5]),
        (1, 20, EXTREME, [1], [11]),
        (5, 80, EXTREME, [1, 2], [1, 2]),
        (3, 80, CRITICAL, [1, 2, 3], [11, 2, 3]),
    ],
)
def test_half_of_a_volley_hits_or_all_of_it_on_an_extreme_roll(shots, yards, attack, rolled, lost):
    fire(fight(TOMMY), shots=shots, yards=yards, attack=attack, damage=rolled).then(damage=lost)


def test_each_bullet_meets_armor_and_is_judged_by_itself():
    scene = fight(TOMMY, thug={"hp": 12, "natural_armor": 2}, on=["armor"])
    fire(scene, shots=4, attack=REGULAR, damage=[7, 6]).then(damage=[5, 4], conditions={"Thug": []})


def test_a_malfunction_spends_one_cartridge_and_ends_the_step_even_on_a_hit():
    scene = fight({**TOMMY, "capacity": 20, "malfunction": 40}, on=["ammo"])
    fire(scene, shots=15, attack=[39, 40], damage=[1, 2]).then(damage=[1, 2])
    assert scene["Ada"]["state"]["ammo"]["guns"]["Tommy"]["loaded"] == 20 - 5 - 1


@BOTH_GAMES
def test_an_automatic_jams_until_it_is_cleared(game):
    scene = fire(fight({**TOMMY, "malfunction": 96}, game=game), attack=96).when("end_round")
    assert "jam" in no_shot(scene)
    step(scene, "clear", who="Ada", jam=2).when("end_round")
    assert "jam" in no_shot(scene)
    fire(scene.when("end_round"), attack=MISS).then(chance=[50])


@BOTH_GAMES
def test_any_other_gun_of_the_sheets_own_only_misfires(game):
    scene = fire(fight({**GUN, "malfunction": 40}, game=game), shots=3, attack=40).then(damage=[])
    fire(scene.when("end_round"), attack=39, damage=3).then(damage=[3])


@BOTH_GAMES
def test_a_gun_without_the_key_never_malfunctions(game):
    fire(fight(GUN, game=game), shots=2, attack=[100, 40], damage=3).then(damage=[3])


@BOTH_GAMES
def test_a_gun_of_the_sheets_own_runs_dry(game):
    scene = fire(fight({**GUN, "capacity": 2}, game=game, on=["ammo"]), shots=2, attack=[MISS, MISS])
    assert "empty" in no_shot(scene.when("end_round"))


def test_a_caliber_without_the_house_rules_keeps_its_figures_and_has_no_recoil():
    scene = fire(fight(COLT, on=["ammo"]), shots=2, yards=16, attack=[EXTREME, MISS], damage=3)
    scene.then(chance=[25, 25], damage=[12 + 5])
    assert scene["Ada"]["state"]["ammo"]["guns"]["Colt"]["loaded"] == 6


def test_a_caliber_without_the_house_rules_still_malfunctions():
    scene = fire(fight({**COLT, "malfunction": 40}), shots=2, attack=40).then(damage=[])
    assert "jam" in no_shot(scene.when("end_round"))


@pytest.mark.parametrize(
    ("gun", "rate"),
    [
        (COLT, 3),
        ({"caliber": ".38 Special", "action": "revolver"}, 3),
        ({"caliber": ".30-06", "action": "semiauto"}, 2),
        ({"caliber": "12 gauge", "action": "break_open"}, 2),
        ({"caliber": "12 gauge", "action": "pump"}, 1),
        ({"caliber": ".30-06", "action": "bolt"}, 1),
    ],
)
def test_without_the_house_rules_a_gun_has_the_books_rate_every_round(gun, rate):
    scene = fight({"name": "Gun", **gun})
    for _ in range(2):
        assert "round" in no_shot(scene, shots=rate + 1)
        fire(scene, shots=rate, attack=[MISS] * rate).then(chance=[50] * rate).when("end_round")


@pytest.mark.parametrize(
    ("gauge", "most"),
    [
        ("12 gauge", [24, 12, 6]),
        ("12 gauge Magnum", [24, 12, 6]),
        ("10 gauge", [24, 12, 6]),
        ("16 gauge", [12, 6, 3]),
        (".410 Bore", [12, 6, 3]),
    ],
)
def test_without_the_house_rules_shot_is_one_blow_that_never_impales(gauge, most):
    for yards, lost in zip((10, 20, 50), most, strict=True):
        fire(fight({"name": "Gun", "caliber": gauge}), yards=yards, attack=EXTREME).then(damage=[lost])


@pytest.mark.parametrize(("roll", "told"), [(20, True), (45, False), (MISS, True), (97, False)])
def test_the_table_is_told_no_number_that_the_result_belies(roll, told):
    """Three penalty dice are two and a hard roll, and two of them come of the closed sheet."""
    scene = fight(GUN, thug={"cover": "full_half_step", "build": -2})
    fire(scene, shots=2, attack=[roll, roll], defense="none")
    assert "against 25" in scene.story()
    assert ("against 50" in scene.story(False), "against 25" in scene.story(False)) == (told, False)
