"""Ada has 60 Sanity, so a fifth is 12, and an Idea of 60 in either game."""

import msgspec
import pytest

from affray.resolve.parsing import find
from affray.testing import Scene, given
from affray.views.forms import offers
from tests.plugins.duel import dice, field, switch

ADA = {"name": "Ada", "side": "investigators", "edition": "classic", "san": 60, "int": 12, "hp": 12}
BO = {**ADA, "name": "Bo"}
LURKER = {"name": "Lurker", "san_loss": "1/1d6"}
PASS, FAIL = 30, 90
TEMPORARY, INDEFINITE, PERMANENT = "temporarily insane", "indefinitely insane", "permanently insane"


@pytest.fixture(params=["percentile", "seventh"])
def game(request):
    return request.param


@pytest.fixture
def fight(game):
    def start(*others, on=("madness", "powers", "gear"), tables=(), live=False, **ada):
        return given({**ADA, **ada}, *others, rules=[game, *on], tables=dict(tables), live=live)

    return start


def lose(scene, points, **shown):
    return scene.when("sanity", who="Ada", loss=f"{points}/{points}", dice=dice(check=PASS, **shown))


def see(scene, of, loss, who="Ada", **shown):
    return scene.when("sanity", who=who, of=of, dice=dice(check=FAIL, loss=loss, **shown))


def bout(scene):
    return {each["name"]: each["rounds"] for each in scene["Ada"]["effects"]}.get(TEMPORARY)


def rolls_offered(scene, who="Lurker", keeper=True):
    state = scene.history.state
    every = offers(state, scene.catalog, find(state, who), keeper)
    return [each["command"] for each in every if each["command"]["do"] == "sanity"]


def test_a_loss_of_four_calls_for_no_idea_roll_and_nor_do_two_of_them(fight):
    assert lose(lose(fight(), 4), 4).then(san={"Ada": 52}, conditions={"Ada": []}).events("idea") == []


def test_a_loss_of_five_that_is_understood_brings_a_bout_and_a_row_of_the_table(fight, game):
    scene = lose(fight(), 5, idea=60, rounds=3, table=2).then(conditions={"Ada": [TEMPORARY]})
    assert [(each["chance"], each["success"]) for each in scene.events("idea")] == [(60, True)]
    assert bout(scene) == {"percentile": 7, "seventh": 3}[game]
    assert (field(scene, "table", "table"), scene.events("check")) == (["madness"], [])


def test_a_loss_that_is_not_understood_brings_nothing(fight):
    scene = lose(fight(), 5, idea=61).then(conditions={"Ada": []})
    assert (field(scene, "idea", "success"), scene.events("table")) == ([False], [])


def test_the_idea_roll_follows_a_drain_of_int(fight, game):
    scene = fight().when("apply", targets=["Ada"], then=[{"drain": "INT", "by": 5}])
    assert field(lose(scene, 5, idea=FAIL), "idea", "chance") == [{"percentile": 35, "seventh": 55}[game]]


def test_a_bout_ends_when_its_rounds_are_up(fight, game):
    scene = lose(fight(), 5, idea=PASS, rounds=2)
    scene.when("end_round", rounds={"percentile": 5, "seventh": 1}[game])
    scene.then(conditions={"Ada": [TEMPORARY]}).when("end_round").then(conditions={"Ada": []})


def test_a_second_bout_does_not_shorten_the_first(fight, game):
    scene = lose(lose(fight(), 5, idea=PASS, rounds=9), 5, idea=PASS, rounds=1)
    assert bout(scene) == {"percentile": 13, "seventh": 9}[game]


def test_the_shipped_table_has_ten_rows_that_do_nothing_but_tell():
    scene, texts = given(ADA), set()
    for row in range(1, 11):
        lose(scene, 5, idea=PASS, table=row).then(hp={"Ada": 12}, conditions={"Ada": [TEMPORARY]})
        assert scene.events()[-1]["type"] == "table"
        texts.add(scene.events()[-1]["text"])
        scene.when("undo")
    assert len(texts) == 10


def test_a_fights_own_table_takes_the_place_of_ours_and_its_outcomes_are_carried_out(fight):
    rows = [{"up_to": 2, "text": "Swoons.", "then": [{"add": "prone"}]}]
    scene = fight(tables={"rolled": [{"name": "madness", "dice": "1d2", "rows": rows}]})
    assert "Swoons." in lose(scene, 5, idea=PASS).then(conditions={"Ada": [TEMPORARY, "prone"]}).story()


def test_madness_does_without_powers_and_gear(fight):
    scene = lose(fight(on=["madness"]), 5, idea=PASS).then(conditions={"Ada": [TEMPORARY]})
    assert len(scene.events("table")) == 1


@pytest.mark.parametrize(("san", "fifth"), [(60, 12), (61, 13), (64, 13), (20, 4)])
def test_a_fifth_is_reached_when_five_times_the_loss_is_the_starting_figure(fight, san, fifth):
    scene = fight(san=san)
    for _ in range(fifth - 1):
        lose(scene, 1)
    scene.then(conditions={"Ada": []})
    lose(scene, 1).then(conditions={"Ada": [INDEFINITE]})


@pytest.mark.parametrize(("points", "insanity"), [(12, INDEFINITE), (60, PERMANENT), (99, PERMANENT)])
def test_a_loss_that_brings_lasting_insanity_calls_for_no_idea_roll(fight, points, insanity):
    assert lose(fight(), points).then(conditions={"Ada": [insanity]}).events("idea") == []


def test_permanent_insanity_takes_the_place_of_indefinite(fight):
    lose(lose(fight(), 12), 48).then(san={"Ada": 0}, conditions={"Ada": [PERMANENT]})


def test_one_who_is_already_indefinitely_insane_can_still_have_a_bout(fight):
    lose(lose(fight(), 12), 5, idea=PASS).then(conditions={"Ada": [INDEFINITE, TEMPORARY]})


def test_a_rest_starts_the_tally_again_from_the_sanity_that_is_left(fight):
    scene = lose(fight(), 10, idea=FAIL).when("rest", days=1)
    lose(scene, 9, idea=FAIL).then(conditions={"Ada": []})
    lose(scene, 1).then(san={"Ada": 40}, conditions={"Ada": [INDEFINITE]})


def test_anothers_rest_does_not_start_the_tally_again(fight):
    scene = lose(fight(BO), 11, idea=FAIL).when("rest", days=1, who="Bo")
    lose(scene, 1).then(conditions={"Ada": [INDEFINITE]})


def test_a_gain_takes_nothing_off_the_tally(fight):
    scene = lose(fight(), 11, idea=FAIL).when("adjust", who="Ada", san=11)
    lose(scene, 1).then(san={"Ada": 59}, conditions={"Ada": [INDEFINITE]})


def test_the_tally_goes_on_through_an_edit_and_into_the_next_fight(fight, game):
    scene = lose(fight(), 11, idea=FAIL).when("edit", who="Ada", sheet={"pow": 16})
    ada = msgspec.json.decode(msgspec.json.encode(find(scene.history.state, "Ada")))
    scene = Scene(scene.catalog).when("open", rules=[game, "madness"], party=[ada])
    lose(scene, 1).then(san={"Ada": 48}, conditions={"Ada": [INDEFINITE]})


@pytest.mark.parametrize("points", [5, 12, 60])
def test_the_insane_fight_as_well_as_ever(fight, points):
    scene = fight(LURKER, weapons=[{"name": "Cosh", "chance": 55, "damage": "1d4"}])
    lose(scene, points, **({"idea": PASS} if points == 5 else {}))
    assert scene["Ada"]["conditions"]
    scene.when("strike", who="Ada", target="Lurker", defense="none", dice=dice(attack=FAIL)).then(chance=[55])


@pytest.mark.parametrize(("skills", "most"), [({}, 99), ({"Cthulhu Mythos": 30}, 69)])
def test_gains_stop_at_99_less_cthulhu_mythos(fight, skills, most):
    fight(skills=skills).when("adjust", who="Ada", san=50).then(san={"Ada": most})


def test_a_gain_takes_nothing_from_one_who_is_over_the_most(fight):
    fight(skills={"Cthulhu Mythos": 50}).when("adjust", who="Ada", san=1).then(san={"Ada": 60})


@pytest.mark.parametrize("state", ["unconscious", "dead"])
def test_the_unconscious_and_the_dead_are_passed_over(fight, state):
    scene = fight(BO).when("adjust", who="Ada", add=[state]).when("sanity", who=["Ada", "Bo"], loss="2/2")
    assert field(scene.then(san={"Ada": 60, "Bo": 58}), "sanity", "who") == ["Bo"]
    scene.when("apply", targets=["Ada"], then=[{"sanity": "2/2"}]).then(san={"Ada": 60})


@pytest.mark.parametrize("points", [5, 12, 60])
def test_an_adjustment_is_no_loss_and_a_loss_of_nothing_brings_nothing(fight, points):
    scene = fight().when("adjust", who="Ada", san=-points)
    assert scene.events("idea") == []
    scene.when("sanity", who="Ada", loss="0/0").then(san={"Ada": 60 - points}, conditions={"Ada": []})


def test_an_adjustment_does_not_count_towards_the_fifth(fight):
    lose(fight().when("adjust", who="Ada", san=-11), 1).then(conditions={"Ada": []})


@pytest.mark.parametrize(("points", "insanity"), [(5, TEMPORARY), (12, INDEFINITE), (60, PERMANENT)])
@pytest.mark.parametrize("how", ["cost", "drain"])
def test_sanity_that_is_paid_or_drained_is_a_loss(fight, how, points, insanity):
    scene = fight(powers=[{"name": "Chant", "cost": {"san": points}, "then": [{"note": "Hum."}]}])
    shown = dice(idea=PASS) if points == 5 else {}
    if how == "cost":
        scene.when("use", who="Ada", power="Chant", dice=shown)
    else:
        scene.when("apply", targets=["Ada"], then=[{"drain": "san", "by": points}], dice=shown)
    scene.then(san={"Ada": 60 - points}, conditions={"Ada": [insanity]})


def test_a_roll_for_the_sight_of_someone_takes_the_loss_from_their_sheet(fight):
    scene = fight(LURKER).when("sanity", who="Ada", of="Lurker", dice=dice(check=PASS)).then(san={"Ada": 59})
    see(scene, "Lurker", 3).then(san={"Ada": 56})


@pytest.mark.parametrize(
    ("keys", "why"), [({}, "either"), ({"of": "Lurker", "loss": "1/2"}, "either"), ({"of": "Bo"}, "san_loss")]
)
def test_a_roll_needs_just_one_source_for_its_loss(fight, keys, why):
    assert why in fight(BO, LURKER).refuses("sanity", who="Ada", **keys)


def test_a_creature_and_its_copies_cost_no_more_than_their_worst_until_a_rest(fight):
    scene = see(fight({**LURKER, "count": 2}), "Lurker 1", 4)
    # What is left of 6 is under 5, so there is no Idea roll.
    assert see(scene, "Lurker 2", 6).then(san={"Ada": 54}).events("idea") == []
    see(scene, "Lurker 1", 3).then(san={"Ada": 54})
    see(scene.when("rest", days=1), "Lurker 2", 3).then(san={"Ada": 51})


def test_a_copy_that_joins_later_or_is_renamed_is_the_same_kind(fight):
    scene = see(fight(LURKER), "Lurker", 6, idea=FAIL).when("leave", who="Lurker").when("join", sheet=LURKER)
    scene.when("edit", who=next(each for each in scene.view()["order"] if each != "Ada"), name="Old Tom")
    see(scene, "Old Tom", 4).then(san={"Ada": 54})


def test_each_gets_used_to_each_kind_of_creature_alone(fight):
    scene = see(fight(BO, LURKER, {**LURKER, "name": "Crawler"}), "Lurker", 6, idea=FAIL)
    see(see(scene, "Crawler", 4), "Lurker", 4, who="Bo").then(san={"Ada": 50, "Bo": 56})


def test_a_plain_loss_does_not_count_towards_a_creatures_most(fight):
    see(lose(fight(LURKER), 4), "Lurker", 4).then(san={"Ada": 52})


def test_a_fumble_costs_no_more_than_is_left_of_a_creatures_most():
    scene = see(given(ADA, LURKER, rules=["seventh", "madness"]), "Lurker", 4)
    scene.when("sanity", who="Ada", of="Lurker", dice=dice(check=100)).then(san={"Ada": 54})


def test_revealing_a_foe_offers_the_keeper_the_roll_until_it_is_made(fight):
    scene = fight(BO, {**LURKER, "hidden": True})
    assert rolls_offered(scene) == []
    [step] = rolls_offered(scene.when("edit", who="Lurker", hidden=False))
    assert rolls_offered(scene, keeper=False) == []
    scene.send({**step, "dice": dice(check=[PASS, PASS])}).then(san={"Ada": 59, "Bo": 59})
    assert rolls_offered(scene) == []


def test_one_roll_does_for_the_copies_that_are_in_sight(fight):
    scene = see(fight({**LURKER, "count": 2}, {**LURKER, "hidden": True}), "Lurker 1", 1)
    assert rolls_offered(scene, "Lurker 2") == []
    assert len(rolls_offered(scene.when("edit", who="Lurker 3", hidden=False), "Lurker 3")) == 1


def test_a_foe_that_hides_and_is_revealed_again_offers_the_roll_again(fight):
    scene = see(fight(LURKER), "Lurker", 1).when("edit", who="Lurker", hidden=True)
    assert len(rolls_offered(scene.when("edit", who="Lurker", hidden=False))) == 1


@pytest.mark.parametrize("state", ["unconscious", "dead", "away"])
def test_the_offer_leaves_out_those_who_cannot_see_it(fight, state):
    scene = fight(BO, LURKER, {"name": "Thug"}).when("adjust", who="Bo", add=[state])
    assert [step["who"] for step in rolls_offered(scene)] == [[scene["Ada"]["id"]]]
    assert rolls_offered(scene, "Thug") == []


def test_a_player_with_real_dice_rolls_idea_too(fight):
    scene = fight(live=True, real_dice="d100").when("sanity", who="Ada", loss="5/5")
    for shown in (PASS, 59):
        scene.when("answer", "Ada", question=scene.view()["question"]["id"], value=shown)
    assert field(scene.then(conditions={"Ada": [TEMPORARY]}), "idea", "roll") == [59]


@pytest.mark.parametrize("points", [5, 12, 60])
def test_with_madness_off_a_loss_is_only_flagged(fight, points):
    scene = lose(fight(on=["powers"]), points).then(san={"Ada": 60 - points}, conditions={"Ada": []})
    assert [each["type"] for each in scene.events()] == ["sanity"]
    assert "temporary insanity may follow" in scene.story()


def test_with_madness_off_nothing_is_capped_passed_over_or_offered(fight):
    scene = fight(LURKER, on=[], skills={"Cthulhu Mythos": 30})
    assert rolls_offered(scene) == []
    scene.when("adjust", who="Ada", san=20, add=["unconscious"]).then(san={"Ada": 80})
    see(see(scene, "Lurker", 6), "Lurker", 6).then(san={"Ada": 68})


def test_madness_switched_on_counts_from_then(fight):
    scene = switch(lose(fight(on=[]), 10), on=["madness"])
    lose(scene, 9, idea=FAIL).then(conditions={"Ada": []})
    lose(scene, 1).then(conditions={"Ada": [INDEFINITE]})


def test_madness_switched_off_and_on_keeps_its_tallies_and_its_insane(fight):
    def blink(scene):
        return switch(switch(scene, off=["madness"]), on=["madness"])

    scene = blink(see(fight(LURKER), "Lurker", 6, idea=FAIL))
    see(scene, "Lurker", 3).then(san={"Ada": 54})
    blink(lose(scene, 6)).then(conditions={"Ada": [INDEFINITE]})


def test_a_swap_of_game_keeps_the_tally():
    scene = switch(lose(given(ADA), 11, idea=FAIL), on=["seventh"])
    lose(scene, 1).then(conditions={"Ada": [INDEFINITE]})


def test_a_sanity_outcome_that_is_typed_as_a_bare_word_is_refused_with_an_example():
    assert "an outcome is a key with a value" in given(ADA).refuses("apply", targets=["Ada"], then=["sanity"])
