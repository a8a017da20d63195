import pytest

from affray.resolve.parsing import find
from affray.views.forms import offers
from tests.packs.scenes import (
    CAN,
    HITS,
    MISSES,
    TOMMY,
    acted,
    all_games,
    armed,
    attack,
    check,
    fright,
    on,
    power,
    under,
)
from tests.plugins.duel import dice, switch
from tests.powers.scenes import (
    GUN,
    ONE,
    apply,
    both_games,
    cast,
    condition,
    end,
    fangs,
    has,
    hurt,
    mark,
    refusal,
    spell,
    told,
    verified,
)

SICK = {"add": "sick"}
BACK = {"damage": 2, "to": "who"}
HIT_OR_MISS = on("attack", {"hit": True}, name="Hit"), on("attack", {"hit": False}, name="Miss")


@all_games
@pytest.mark.parametrize(("rolls", "name"), [(HITS, "Hit"), (MISSES, "Miss")])
@pytest.mark.parametrize("do", ["strike", "fire"])
def test_an_attack_sets_off_a_rule_whether_it_hits_or_not(game, rolls, name, do):
    assert acted(verified(attack(under(*HIT_OR_MISS, game=game), do, attack=rolls[game]))) == [name]


@all_games
def test_a_rule_on_an_attack_comes_after_its_wound_and_its_riders(game):
    rules = on("attack", {"target.hp": 35}, name="A"), on("wound", {"amount": 4}, name="B")
    scene = under(*rules, game=game, ada=fangs(damage="1d6", on_hit=[ONE]))
    assert acted(attack(scene, damage=4)) == ["B", "A"]


@pytest.mark.parametrize(
    ("game", "defense"), [("percentile", "parry"), ("percentile", "dodge"), ("seventh", "dodge")]
)
def test_a_blow_that_is_avoided_is_no_hit(game, defense):
    scene = under(*HIT_OR_MISS, on("wound"), game=game, thing={"hands": ["Stick"]})
    assert acted(attack(scene, keys={"defense": defense}, **{defense: 2})) == ["Miss"]


def test_a_blow_in_return_is_the_defenders_wound_and_no_hit():
    rule = on("wound", {"who.name": "Thing", "target.name": "Ada", "weapon.name": "Fangs"})
    scene = under(*HIT_OR_MISS, rule, game="seventh", thing=fangs(damage="1d6"))
    assert acted(attack(scene, keys={"defense": "fight_back"}, fight_back=2)) == ["House", "Miss"]


@all_games
def test_a_hit_that_armor_stops_is_a_hit_and_no_wound(game):
    scene = under(*HIT_OR_MISS, on("wound"), game=game, thing={"natural_armor": 9})
    assert acted(attack(scene)) == ["Hit"]


@all_games
def test_each_shot_of_a_burst_is_an_attack_and_a_wound_of_its_own(game):
    scene = under(*HIT_OR_MISS, on("wound"), game=game)
    attack(scene, "fire", {"shots": 3}, attack=[HITS[game], MISSES[game], HITS[game]], damage=[1, 1])
    assert acted(scene) == ["House", "Hit", "Miss", "House", "Hit"]


def test_a_volley_is_one_attack_and_each_of_its_bullets_a_wound():
    scene = under(*HIT_OR_MISS, on("wound"), game="seventh", ada=armed(TOMMY))
    assert acted(attack(scene, "fire", {"shots": 8}, attack=[40, 90])) == ["House", "House", "Hit", "Miss"]


def test_the_balls_of_a_blast_are_one_wound():
    shotgun = {"name": "Shotgun", "caliber": "12 gauge", "chance": 50}
    scene = under(on("wound", {"amount": 6}), on("wound", {"amount": 2}, name="Ball"), ada=armed(shotgun))
    assert acted(attack(scene, "fire", balls=3, damage=[2, 2, 2])) == ["House"]


@all_games
@pytest.mark.parametrize("outcome", [{"drop": True}, {"add": "stunned", "rounds": 1}])
@pytest.mark.parametrize("hands", [["Tommy"], None])
def test_a_rule_that_disarms_or_stuns_the_attacker_ends_a_burst(game, outcome, hands):
    ada = armed({**TOMMY, "capacity": 20}, body="humanoid", hands=hands)
    scene = under(on("attack", {}, {**outcome, "to": "who"}), game=game, ada=ada)
    assert acted(attack(scene, "fire", {"shots": 9}, attack=MISSES[game])) == ["House"]


@pytest.mark.parametrize("event", ["attack", "wound"])
def test_what_a_rule_does_after_one_shot_counts_for_the_next(event):
    scene = under(on(event, {}, {"add": "blinded"}))
    attack(scene, "fire", {"shots": 2}, attack=[40, 90]).then(chance=[50, 70])


@both_games
def test_a_misfire_is_an_attack_roll_and_no_hit(game):
    scene = under(*HIT_OR_MISS, game=game, ada=armed({**GUN, "malfunction": 40}))
    assert acted(attack(scene, "fire", {"shots": 3})) == ["Miss"]


@all_games
@pytest.mark.parametrize(("roll", "names"), [(19, ["Hit", "House"]), (2, ["House", "Miss"])])
def test_a_spray_is_an_attack_and_no_wound(game, roll, names):
    rules = *HIT_OR_MISS, on("attack", {"weapon.kind": "spray", "roll": roll}), on("wound", name="Wound")
    assert acted(attack(under(*rules, game=game, ada=armed(CAN)), "spray", attack=roll)) == names


@both_games
def test_a_hold_is_an_attack_and_an_escape_is_none(game):
    scene = under(*HIT_OR_MISS, game=game, ada=fangs(holds=[{"note": "Tighter."}]))
    assert acted(attack(scene)) == ["Hit"]
    assert acted(scene.when("escape", who="Thing")) == []


@all_games
@pytest.mark.parametrize("event", ["attack", "wound"])
def test_outcomes_fall_on_the_target_or_on_the_attacker(game, event):
    scene = attack(under(on(event, {}, SICK, BACK), game=game), damage=3)
    scene.then(hp={"Ada": 38, "Thing": 37}, conditions={"Ada": [], "Thing": ["sick"]})


@all_games
def test_with_no_attacker_what_would_fall_on_one_is_passed_over(game):
    has(hurt(under(on("wound", {}, BACK, SICK), game=game), 3), "sick").then(damage=[3])


def test_the_causer_of_an_outcome_is_the_attacker_of_its_wound():
    apply(under(on("wound", {"who.name": "Bo"}, BACK)), ONE, who="Bo").then(hp={"Ada": 39, "Bo": 38})


@both_games
def test_a_rule_on_a_wound_comes_after_shock(game):
    scene = under(on("wound", {"target.conditions": "unconscious"}), game=game)
    assert acted(hurt(scene, 20, dice=dice(shock=99))) == ["House"]


def test_what_recurs_each_round_is_no_wound():
    scene = under(on("wound"), ada={"each_round": [ONE]}, tables=condition(each_round=[ONE]))
    assert acted(end(mark(scene, "cursed")).then(damage=[1, 1])) == []


@all_games
def test_a_rule_on_sanity_has_the_roller_as_both(game):
    rule = on("sanity", {"who.name": "Ada", "target.name": "Ada"}, SICK, BACK)
    has(fright(under(rule, game=game), "0/1", roll=10), "sick").then(hp={"Ada": 38})


def test_sanity_that_is_drained_or_adjusted_is_not_rolled():
    scene = under(on("sanity"))
    assert (
        acted(apply(scene, {"drain": "san", "by": 2})) == acted(scene.when("adjust", who="Ada", san=-2)) == []
    )
    assert acted(apply(scene, {"sanity": "1/1"})) == ["House"]


@all_games
def test_a_rule_on_a_check_acts_for_each_checker(game):
    scene = under(on("check", {}, ONE, BACK), game=game)
    check(scene, "DEX", [10, 10], ["Ada", "Bo"], **({"dc": 5} if game == "d20" else {}))
    scene.then(hp={"Ada": 37, "Bo": 37, "Thing": 40})


@both_games
def test_an_outcomes_check_and_an_opposed_one_are_checks_and_shock_and_first_aid_are_not(game):
    scene = under(on("check"), game=game)
    assert acted(apply(scene, {"check": "CON"})) == ["House"]
    assert acted(check(scene, "STR", against="Thing")) == ["House"]
    assert acted(hurt(scene, 20, "Bo")) == acted(scene.when("first_aid", who="Ada")) == []


def test_a_check_that_is_certain_has_a_result_and_no_roll():
    scene = under(on("check", {"success": False}), on("check", {"roll": ">= 0"}, name="Rolled"))
    assert acted(apply(scene, {"check": "CON", "against": 30})) == ["House"]


@all_games
def test_a_round_ends_for_each_of_the_living(game):
    scene = mark(under(on("round end", {}, ONE, BACK), game=game), "dead", "Bo")
    verified(end(scene, 2).then(hp={"Ada": 34, "Thing": 34, "Bo": 40}))


def test_a_rule_at_a_rounds_end_comes_just_after_the_sheets_own():
    rule = on("round end", {"who.hp": 39, "round": 1})
    assert acted(end(under(rule, ada={"each_round": [ONE]}, bo={"each_round": [ONE]}))) == ["House"] * 2


def test_a_condition_of_one_round_from_a_rounds_end_costs_the_next_turn():
    scene = end(under(on("round end", {"round": 1, "who.name": "Ada"}, {"add": "stunned", "rounds": 1})))
    has(scene, "stunned")
    has(end(scene))


@pytest.mark.parametrize("late", [False, True])
def test_rules_act_in_order_of_name_whatever_their_case(late):
    rules = [on("wound", name=name) for name in ("cold", "Burn", "ache", "Dread")]
    scene = under() if late else under(*rules)
    for rule in rules if late else ():
        scene.when("rules", rule=[rule])
    assert acted(hurt(scene, 1)) == ["ache", "Burn", "cold", "Dread"]


def test_each_if_is_judged_as_its_turn_comes():
    sick = {"target.conditions": "sick"}
    rules = on("wound", sick, name="A"), on("wound", {}, SICK, name="B"), on("wound", sick, name="C")
    assert acted(hurt(under(*rules, on("wound", name="D", unless=sick)), 1)) == ["B", "C"]


def test_a_rule_does_not_set_itself_off_and_acts_again_for_the_next_event():
    scene = under(on("wound", {}, ONE))
    hurt(scene, 5, ["Ada", "Bo"]).then(damage=[5, 1, 5, 1])
    apply(scene, {"damage": 3}, {"damage": 4}).then(damage=[3, 1, 4, 1])


def test_rules_that_set_each_other_off_act_once_each():
    rules = (
        on("wound", {}, {"check": "CON"}, name="C"),
        on("check", {}, {"sanity": "1/1"}, name="B"),
        on("sanity", {}, ONE, name="A"),
        on("wound", name="D"),
    )
    assert acted(verified(hurt(under(*rules), 5).then(damage=[5, 1], san={"Ada": 49}))) == [
        "C",
        "B",
        "A",
        "D",
    ]


def test_a_rule_that_did_not_fit_the_first_event_can_fit_one_that_a_rule_caused():
    rules = on("wound", {"amount": 1}, name="A"), on("wound", {}, ONE, name="B")
    assert acted(hurt(under(*rules), 5)) == ["B", "A"]


def test_a_long_chain_of_rules_that_each_wound_runs_to_its_end():
    rules = [on("wound", {"amount": ">= 1"}, ONE, name=f"Rule {each}") for each in "ABCDE"]
    hurt(under(*rules), 2).then(damage=[2, 1, 1, 1, 1, 1])


def test_the_story_names_a_rule_before_what_it_causes():
    scene = hurt(under(on("wound", {}, SICK)), 1)
    assert told(scene, "damage", "rule_acted", "conditions") == ["damage", "rule_acted", "conditions"]
    assert "House" in scene.story(keeper=False)


def buttons(scene, who, keeper=True):
    state = scene.history.state
    return {each["label"]: each for each in offers(state, scene.catalog, find(state, who), keeper)}


@all_games
def test_a_power_is_paid_for_and_befalls_its_target(game):
    scene = under(
        power({}, {"damage": 5}, {"heal": 1, "to": "who"}, cost={"mp": 3, "san": 2, "hp": 4}), game=game
    )
    verified(cast(scene).then(hp={"Ada": 35, "Thing": 37}, mp={"Thing": 7}, san={"Thing": 48}))
    assert "a power" in refusal(scene, "use", who="Thing", power="Hex")


def test_a_power_can_take_any_number_of_magic_points():
    scene = under(power({}, {"damage": 2, "times": "spent"}, cost={"mp": "any"}))
    cast(scene, mp=3).then(hp={"Ada": 34}, mp={"Thing": 7})


def test_a_power_that_costs_too_much_is_refused():
    assert "11" in refusal(under(power(cost={"mp": 11})), "use", who="Ada", power="Hex")


def test_a_power_comes_and_goes_with_its_if():
    scene = under(power({"who.hp": "< 40"}, {"heal": 5}, cost={"mp": 2}))
    assert "Hex" not in buttons(scene, "Ada")
    assert "Hex" in refusal(scene, "use", who="Ada", power="Hex")
    assert buttons(hurt(scene, 3), "Ada", keeper=False)["Hex"]["detail"] == "2 MP"
    assert "Hex" not in buttons(scene, "Bo")
    scene.when("use", "Ada", who="Ada", power="Hex").then(hp={"Ada": 40}, mp={"Ada": 8})
    assert "Hex" not in buttons(scene, "Ada")


@pytest.mark.parametrize("name", ["Hex", "powers"])
def test_a_power_goes_with_its_switch_or_that_of_powers(name):
    scene = under(power())
    assert "Hex" not in buttons(switch(scene, off=[name]), "Ada")
    assert "Hex" in buttons(switch(scene, on=[name]), "Ada")


def test_a_sheets_own_power_wins_over_a_rule_of_its_name():
    cast(under(power({}, {"damage": 5}), thing=spell(ONE))).then(damage=[1])


def test_each_wound_of_a_rules_power_sets_other_rules_off():
    scene = under(power({}, {"damage": 5}), on("wound", {}, ONE))
    cast(scene, ["Ada", "Bo"]).then(damage=[5, 1, 5, 1])
