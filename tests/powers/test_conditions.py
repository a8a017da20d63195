import pytest

from tests.plugins.duel import dice, field, switch
from tests.powers.scenes import (
    MISS,
    ONE,
    apply,
    both_games,
    condition,
    end,
    fangs,
    fight,
    has,
    hurt,
    labels,
    mark,
    refusal,
    strike,
    swap,
    verified,
)

STUN = {"add": "stunned", "rounds": 1}


def cursed(game="percentile", rounds=None, **columns):
    return mark(fight(game, bo={"body": None}, tables=condition(**columns)), "cursed", rounds=rounds)


def first_aid(scene, roll):
    return scene.when("first_aid", who="Bo", target="Ada", dice=dice(check=roll))


def turns(scene, count):
    """Whose the next so many turns are."""
    return [scene.when("next").view().get("turn") for _ in range(count)]


@both_games
@pytest.mark.parametrize(
    ("name", "defends"), [("stunned", True), ("surprised", False), ("paralyzed", False), ("asleep", False)]
)
def test_the_shipped_conditions_that_keep_one_from_acting(game, name, defends):
    scene = mark(fight(game), name)
    assert name in refusal(scene, "strike", who="Ada", target="Thing")
    scene.when("edit", who="Ada", sheet={"defense": "dodge"})
    assert ("dodge" in labels(strike(scene))) == defends


@both_games
def test_one_who_may_not_defend_may_still_act(game):
    scene = cursed(game, defends=False).when("edit", who="Ada", sheet={"defense": "dodge"})
    assert "dodge" not in labels(strike(scene))
    strike(scene, "Ada", "Thing", damage=2).then(damage=[2])


@both_games
@pytest.mark.parametrize("name", ["cursed", "soaked"])
def test_a_row_of_defaults_and_a_word_in_no_row_are_reminders(game, name):
    scene = mark(fight(game, tables=condition()), name)
    strike(scene, keys={"defense": "dodge"}, dodge=MISS).then(
        chance=[50, {"percentile": 32, "seventh": 40}[game]]
    )
    has(strike(end(scene), "Ada", "Thing").then(chance=[50]), name)


@both_games
def test_the_blinded_lose_40_on_attacks_defenses_and_skills_and_are_20_easier_to_hit(game):
    scene = mark(fight(game, ada={"skills": {"Dodge": 70, "Listen": 60}}), "Blinded")
    strike(scene, keys={"defense": "dodge"}).then(chance=[70, 30])
    strike(end(scene), "Ada", "Thing").then(chance=[10])
    end(scene).when("fire", who="Ada", target="Thing").then(chance=[10])
    scene.when("check", who="Ada", skill="Listen").then(chance=[20])


@both_games
def test_chance_spares_what_is_no_skill(game):
    scene = mark(fight(game), "blinded")
    for name in ("CON", "Luck"):
        scene.when("check", who="Ada", skill=name).then(chance=[50])
    apply(scene, {"sanity": "0/1"}, check=50).then(san={"Ada": 50})
    assert "unconscious" not in apply(scene, {"damage": 20}, shock=50)["Ada"]["conditions"]


@both_games
def test_different_conditions_add_up_and_one_from_two_sources_counts_once(game):
    scene = apply(mark(cursed(game, chance=15), "blinded"), {"add": "blinded"})
    strike(scene, "Ada", "Thing").then(chance=[25])


def test_under_d20_five_percent_is_a_point():
    scene = mark(fight("d20"), "blinded")
    assert field(strike(scene, "Ada", "Thing", 10), "strike", "bonus") == [-8]
    assert field(strike(scene, attack=10), "strike", "ac") == [9]


def test_a_fight_can_replace_a_shipped_row_and_add_one_later():
    scene = mark(mark(fight(tables=condition("blinded", chance=-10)), "blinded"), "cursed")
    strike(scene.when("rules", tables=condition(chance=-5)), "Ada", "Thing").then(chance=[35])


@pytest.mark.parametrize(
    ("columns", "named"),
    [({"ended_by": "prayer"}, "prayer"), ({"chance": "low"}, "chance"), ({"act": False}, "acts")],
)
def test_a_bad_row_is_refused(columns, named):
    assert named in refusal(fight(), "rules", tables=condition(**columns))


@both_games
@pytest.mark.parametrize(("rounds", "hp"), [(2, 38), (None, 36)])
def test_each_round_comes_for_as_long_as_the_condition_lasts(game, rounds, hp):
    verified(end(cursed(game, rounds, each_round=[ONE]), 4).then(hp={"Ada": hp}))


@both_games
def test_a_slow_poison_works_when_its_time_runs_out_and_is_a_wound(game):
    scene = end(cursed(game, 2, on_end=[{"damage": 20}])).then(damage=[])
    end(scene, shock=1).then(damage=[20])
    end(scene).then(damage=[])


@pytest.mark.parametrize(
    "step",
    [
        {"do": "adjust", "who": "Ada", "remove": ["cursed"]},
        {"do": "apply", "targets": "Ada", "then": [{"remove": "cursed"}]},
        {"do": "apply", "targets": "Ada", "then": [{"add": "cursed", "rounds": 5}]},
        {"do": "adjust", "who": "Ada", "add": ["dead"]},
        {"do": "first_aid", "who": "Bo", "target": "Ada", "dice": {"check": [20]}},
    ],
)
def test_it_does_not_work_if_it_is_cured_or_put_off_or_the_bearer_dies(step):
    end(cursed(rounds=1, on_end=[ONE], ended_by="first aid").send(step), 2).then(hp={"Ada": 40})


def test_a_cure_at_the_last_rounds_end_is_still_a_cure():
    tick = {"check": "CON", "success": [{"remove": "cursed"}]}
    has(end(cursed(rounds=1, each_round=[tick], on_end=[ONE]), check=1)).then(hp={"Ada": 40})


def test_a_condition_that_is_added_again_as_it_runs_out_goes_on():
    scene = fight(ada={"each_round": [{"add": "cold", "rounds": 1}]})
    has(end(has(end(scene), "cold")), "cold")


def test_a_condition_can_renew_itself():
    scene = cursed(rounds=2, on_end=[ONE, {"add": "cursed", "rounds": 2}])
    has(end(scene, 6), "cursed").then(hp={"Ada": 37})


def test_two_conditions_that_run_out_together_do_not_cut_short_what_the_first_adds():
    scene = mark(cursed(rounds=1, on_end=[{"add": "cold", "rounds": 2}]), "cold", rounds=1)
    has(end(has(end(scene, 2), "cold")))


@both_games
def test_a_tick_that_kills_ends_the_rest(game):
    scene = cursed(game, 1, each_round=[{"drain": "CON", "by": 50}], on_end=[ONE])
    has(end(mark(scene, "cold", rounds=3)), "dead").then(hp={"Ada": 40})


@both_games
@pytest.mark.parametrize("rounds", [None, 2])
def test_only_the_keeper_sees_a_secret_condition(game, rounds):
    scene = cursed(game, rounds, secret=True, chance=-5, each_round=[ONE], on_end=[ONE])
    assert "cursed" in scene["Ada"]["conditions"]
    for step in ({"do": "strike", "who": "Ada", "target": "Thing"}, *[{"do": "end_round"}] * 3):
        assert "cursed" not in str((scene.view(keeper=False), scene.events(keeper=False)))
        scene.send(step)


def test_a_player_is_not_told_which_secret_condition_stops_them():
    scene = fight(tables=condition(secret=True, acts=False), live=True).when("next").when("end_round")
    assert "cursed" not in refusal(mark(scene, "cursed"), "strike", "Ada", target="Thing")


@both_games
@pytest.mark.parametrize("wound", [0, 1])
def test_first_aid_that_succeeds_ends_it_wound_or_no_wound(game, wound):
    scene = hurt(cursed(game, ended_by="first aid"), wound)
    has(first_aid(end(has(first_aid(scene, MISS), "cursed")), 20)).then(hp={"Ada": 40})


@both_games
def test_losing_a_hit_point_wakes_a_sleeper_and_a_blow_that_is_stopped_does_not(game):
    scene = mark(fight(game, ada={"natural_armor": 2}), "asleep", rounds=5)
    has(hurt(has(hurt(scene, 2), "asleep"), 3))
    has(end(mark(mark(scene, "asleep"), "burning")), "burning")


@both_games
def test_a_dart_does_not_wake_whoever_it_puts_to_sleep(game):
    has(strike(fight(game, thing=fangs(damage="1", on_wound=[{"add": "asleep"}]))), "asleep")


@both_games
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("who", ["Ada", "Thing", "Bo"])
@pytest.mark.parametrize("by", ["apply", "adjust"])
def test_a_condition_of_so_many_rounds_costs_as_many_turns(game, rounds, who, by):
    scene = strike(fight(game).when("next"))
    if by == "apply":
        apply(scene, {**STUN, "rounds": rounds}, on=who)
    else:
        mark(scene, "stunned", who, rounds=rounds)
    everyone = ["Bo", *["Ada", "Thing", "Bo"] * 3]
    for _ in range(rounds):
        everyone.remove(who)
    assert turns(scene, len(everyone)) == everyone


@both_games
def test_one_whose_turn_it_is_and_who_has_done_nothing_loses_that_turn(game):
    assert turns(apply(fight(game).when("next"), STUN, on="Thing"), 3) == ["Bo", "Ada", "Thing"]


@both_games
def test_a_deed_done_out_of_turn_counts_as_the_turn(game):
    scene = apply(strike(fight(game), "Bo", "Thing"), STUN, on="Bo")
    has(end(has(end(scene), "stunned", who="Bo")), who="Bo")


@both_games
def test_the_rounds_end_that_does_not_count_still_ticks(game):
    scene = fight(game, tables=condition(each_round=[ONE])).when("next")
    end(mark(scene, "cursed", ["Ada", "Bo"], rounds=1), 3).then(hp={"Ada": 38, "Bo": 39})


@both_games
@pytest.mark.parametrize("column", ["each_round", "on_end"])
def test_a_condition_that_begins_at_a_rounds_end_costs_its_turns_too(game, column):
    scene = cursed(game, 1, **{column: [STUN]})
    has(end(has(end(scene), "stunned")))


def test_a_condition_that_a_hold_adds_ticks_once_for_each_of_its_rounds():
    scene = fight(
        thing=fangs(holds=[{"add": "cursed", "rounds": 2}, {"remove": "held"}]),
        tables=condition(each_round=[ONE]),
    )
    has(end(strike(scene), 6)).then(hp={"Ada": 38})


@both_games
def test_a_surprised_side_loses_its_first_turn_whoever_is_fastest(game):
    scene = mark(fight(game), "surprised", ["Ada", "Bo"], rounds=1)
    assert [scene.view()["turn"], *turns(scene, 3)] == ["Thing", "Ada", "Thing", "Bo"]


@both_games
def test_a_round_in_which_nobody_can_act_counts_for_everyone(game):
    scene = mark(mark(fight(game), "surprised", ["Ada", "Thing"], rounds=1), "stunned", "Bo", rounds=1)
    end(scene).then(conditions={"Ada": [], "Thing": [], "Bo": []})


def test_two_conditions_given_in_two_steps_before_anyone_acts_end_together():
    scene = mark(mark(fight(), "surprised", rounds=1), "blinded", rounds=1)
    has(end(scene))


def test_surprising_two_in_two_steps_costs_each_one_turn():
    scene = mark(mark(fight(), "surprised", "Thing", rounds=1), "surprised", "Ada", rounds=1)
    assert [scene.view()["turn"], *turns(scene, 3)] == ["Bo", "Ada", "Thing", "Bo"]


def test_surprising_the_faster_side_and_then_one_more_of_it_costs_each_one_turn():
    scene = mark(mark(fight(), "surprised", "Ada", rounds=1), "surprised", ["Ada", "Bo"], rounds=1)
    assert [scene.view()["turn"], *turns(scene, 3)] == ["Thing", "Ada", "Thing", "Bo"]


def test_rounds_go_by_while_everyone_is_stunned():
    scene = apply(fight(), {**STUN, "rounds": 2}, on=["Ada", "Thing", "Bo"])
    assert (turns(scene, 2), scene.view()["round"]) == ([None, "Ada"], 3)


@both_games
def test_adjust_rolls_its_dice_for_each(game):
    scene = fight(game).when(
        "adjust",
        who=["Ada", "Bo"],
        hp="-1d6",
        add=["cold"],
        rounds="1d4",
        dice=dice(adjust=[2, 5], rounds=[1, 2]),
    )
    end(scene).then(hp={"Ada": 38, "Bo": 35}, conditions={"Ada": [], "Bo": ["cold"]})


def test_with_the_rule_off_a_condition_is_a_reminder_and_every_rounds_end_counts():
    scene = switch(fight(), off=["powers"]).when("next")
    has(end(strike(mark(scene, "stunned", rounds=1), "Ada", "Thing", damage=2).then(damage=[2])))


def test_a_timer_outlasts_a_swap_of_game_and_an_undone_round():
    scene = end(swap(cursed(rounds=2, on_end=[ONE]), "seventh"))
    has(end(scene).then(hp={"Ada": 39}).when("undo"), "cursed")
    verified(has(end(scene)).then(hp={"Ada": 39}))
