"""The keys of sheets, weapons and armor."""

import pytest

from tests.plugins.duel import dice, switch
from tests.powers.scenes import (
    GUN,
    HIT,
    MISS,
    ONE,
    STICK,
    answer,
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
    shoot,
    strike,
    swap,
    verified,
)

CRUSH = fangs(holds=[{"damage": 3}])
VENOM = {"check": "CON", "against": 14, "failure": [{"damage": 4}]}


def held(game="percentile", thing=CRUSH, **setup):
    """The thing took hold of Ada last round."""
    return end(strike(fight(game, thing=thing, **setup)))


def escape(scene, success, **keys):
    if "seventh" in scene.view()["rules"]:
        shown = dice(attack=20 if success else MISS, fight_back=MISS)
    else:
        shown = dice(check=50 if success else 51)
    return scene.when("escape", who="Ada", dice=shown, **keys)


@both_games
def test_regeneration_comes_at_each_rounds_end_until_death(game):
    scene = hurt(fight(game, thing={"each_round": [{"heal": 2}]}), 9, "Thing")
    end(end(scene).then(hp={"Thing": 33}), 2).then(hp={"Thing": 37})
    end(mark(scene, "dead", "Thing")).then(hp={"Thing": 37})


def test_regeneration_comes_before_the_dying_are_judged():
    scene = hurt(fight(thing={"each_round": [{"heal": 2}]}), 43, "Thing")
    has(end(scene, 2).then(hp={"Thing": 1}), "unconscious", who="Thing")


@both_games
@pytest.mark.parametrize(
    "setup", [{"ada": {"each_round": [{"damage": 20}]}}, {"tables": condition(each_round=[{"damage": 20}])}]
)
def test_damage_that_comes_each_round_is_no_wound(game, setup):
    scene = end(mark(fight(game, bo={"body": None}, **setup), "cursed"))
    assert labels(has(scene, "cursed").then(hp={"Ada": 20})) == []
    scene.when("first_aid", who="Bo", target="Ada", dice=dice(check=20)).then(hp={"Ada": 20})


@both_games
def test_a_ward_stops_raw_damage_one_for_one_before_armor_and_is_then_gone(game):
    scene = fight(game, thing={"ward": 10, "natural_armor": 2})
    shoot(scene, 7).then(damage=[0], ward={"Thing": 3})
    shoot(end(scene), 8).then(damage=[3], ward={"Thing": 0})
    shoot(end(scene), 8).then(damage=[6])


@both_games
def test_what_a_ward_stops_causes_no_blunt_trauma(game):
    scene = fight(game, ada={"weapons": [{**GUN, "btm": 2}]}, thing={"ward": 6, "natural_armor": 20})
    shoot(scene, 10).then(damage=[2])


def test_a_ward_meets_damage_after_resistance_and_before_the_location():
    scene = fight(thing={"ward": 3, "body": None, "resists": {"firearms": "half"}})
    shoot(scene, 10, location=1).then(damage=[6], ward={"Thing": 0})


@both_games
def test_a_ward_stops_only_what_armor_could_meet(game):
    scene = hurt(apply(fight(game, ada={"ward": 9}), {"damage": 2}), 3, armor=False)
    end(mark(scene, "burning"), burn=1).then(hp={"Ada": 34}, ward={"Ada": 9})
    hurt(apply(scene, {"damage": 2, "armor": True}), 3).then(hp={"Ada": 34}, ward={"Ada": 4})


@both_games
def test_a_wards_dice_are_rolled_once_on_joining_for_each_copy(game):
    sheet = {"name": "Imp", "count": 2, "ward": "2d6"}
    scene = fight(game).when("join", sheet=sheet, dice=dice(ward=[7, 11]))
    hurt(scene, 2, "Imp 1").when("edit", who="Imp 1", sheet={"str": 12})
    swap(switch(switch(scene, off=["powers"]), on=["powers"]), "d20")
    verified(scene.then(ward={"Imp 1": 5, "Imp 2": 11}))


@pytest.mark.parametrize("game", ["percentile", "seventh", "d20"])
def test_the_unfeeling_act_to_the_last_hit_point_and_are_then_dead(game):
    scene = hurt(fight(game, thing={"unfeeling": True}), 25, "Thing")
    assert labels(scene) == []
    strike(has(hurt(scene, 14, "Thing"), who="Thing"), attack=19, damage=2).then(damage=[2])
    has(hurt(scene, 1, "Thing"), "dead", who="Thing")


@both_games
def test_the_unfeeling_die_at_0_however_they_come_to_it(game):
    has(fight(game, ada={"unfeeling": True}).when("adjust", who="Ada", hp=-40), "dead")
    has(end(fight(game, ada={"unfeeling": True, "each_round": [{"damage": 20}]}), 2), "dead")


def test_an_edit_to_unfeeling_wakes_one_who_had_fainted():
    scene = has(hurt(fight(), 39), "unconscious")
    has(has(scene.when("edit", who="Ada", sheet={"unfeeling": True})).when("undo"), "unconscious")


@both_games
@pytest.mark.parametrize(("degree", "lost"), [("half", 4), ("immune", 0), ("minimum", 2)])
def test_any_kind_of_damage_can_be_resisted(game, degree, lost):
    scene, shown = (
        fight(game, ada={"resists": {"cold": degree}}),
        {} if degree == "minimum" else {"damage": 9},
    )
    apply(scene, {"damage": "2d6", "kind": "Cold"}, **shown).then(damage=[lost])
    hurt(scene, "2d6", kind="cold", dice=dice(**shown)).then(damage=[lost])
    hurt(apply(scene, {"damage": 3, "kind": "acid"}).then(damage=[3]), 3).then(damage=[3])


def test_tags_are_free_words_that_the_sheet_keeps():
    scene = fight(thing={"tags": ["undead", "very old"]})
    assert scene["Thing"]["sheet"]["tags"] == ["undead", "very old"]
    assert "undead" not in str(scene.view(keeper=False))


@both_games
def test_armor_stops_only_the_kinds_that_it_is_against(game):
    hide = {"name": "Hide", "sp": 4, "against": ["firearms", "acid"]}
    scene = shoot(fight(game, thing={"armor": [hide]}), 6).then(damage=[2])
    strike(scene, "Bo", "Thing", damage=6).then(damage=[6])
    hurt(hurt(scene, 6, "Thing").then(damage=[6]), 6, "Thing", kind="acid").then(damage=[2])


@both_games
def test_on_hit_follows_each_hit_and_no_miss(game):
    scene = fight(game, ada={"natural_armor": 5}, thing=fangs(damage="2", on_hit=[ONE]))
    strike(strike(scene, attack=MISS).then(damage=[])).then(damage=[0, 1])


@both_games
def test_a_dodged_blow_has_no_outcomes(game):
    scene = fight(game, thing=fangs(on_hit=[ONE], holds=[ONE]))
    has(strike(scene, keys={"defense": "dodge"}, dodge=1)).then(hp={"Ada": 40})


@both_games
def test_on_hit_follows_each_bullet(game):
    scene = fight(game, ada={"weapons": [{**GUN, "on_hit": [ONE]}]})
    scene.when("fire", who="Ada", target="Thing", shots=3, dice=dice(attack=[HIT, MISS, HIT], damage=[5, 6]))
    scene.then(damage=[5, 1, 6, 1])


@both_games
@pytest.mark.parametrize("weapon", [{"name": "Dagger"}, {"name": "Colt", "caliber": ".45 ACP"}])
def test_a_weapon_from_a_table_can_have_outcomes(game, weapon):
    scene = fight(game, ada={"weapons": [{**weapon, "on_wound": [{"add": "cold"}]}]})
    scene.when("fire" if "caliber" in weapon else "strike", who="Ada", target="Thing", dice=dice(attack=15))
    has(scene, "cold", who="Thing")


@both_games
def test_on_hit_comes_after_the_shock(game):
    scene = strike(fight(game, thing=fangs(damage="20", on_hit=[{"check": "POW"}])), shock=1, check=1)
    assert labels(scene) == ["attack", "shock", "check"]


@both_games
@pytest.mark.parametrize("key", ["on_hit", "holds"])
@pytest.mark.parametrize("roll", [1, HIT])
def test_a_hit_with_no_damage_has_no_location_and_no_damage_event(game, key, roll):
    scene = strike(fight(game, ada={"body": None}, thing=fangs(**{key: [{"add": "held"}]})), attack=roll)
    assert (labels(has(scene, "held")), scene.events("damage")) == (["attack"], [])


def test_venom_alone_is_no_weapon():
    assert "damage" in refusal(fight(), "edit", who="Thing", sheet=fangs(on_wound=[ONE]))


@both_games
@pytest.mark.parametrize(
    ("ada", "lost"), [({"natural_armor": 2}, [1, 4]), ({"natural_armor": 3}, [0]), ({"ward": 3}, [0])]
)
def test_on_wound_follows_only_a_hit_that_costs_a_hit_point(game, ada, lost):
    strike(fight(game, ada=ada, thing=fangs(damage="3", on_wound=[{"damage": 4}]))).then(damage=lost)


def test_fighting_back_brings_the_weapons_outcomes():
    scene = fight("seventh", thing=fangs(damage="1", on_wound=[{"damage": 4}]))
    strike(scene, "Ada", "Thing", MISS, {"defense": "fight_back"}, fight_back=HIT).then(hp={"Ada": 35})


def test_a_maneuver_brings_no_venom():
    scene = fight(
        "seventh", thing={"skills": {"Brawl": 50}, **fangs(damage="1", on_wound=[ONE], on_hit=[ONE])}
    )
    has(strike(scene, keys={"aim": "knockdown"}), "prone").then(hp={"Ada": 40})


@both_games
def test_a_hold_does_its_outcomes_at_the_end_of_each_later_round(game):
    scene = has(held(game), "held").then(hp={"Ada": 40})
    verified(end(end(scene).then(hp={"Ada": 37}), 2).then(hp={"Ada": 31}))


@both_games
def test_a_second_hit_neither_delays_a_hold_nor_doubles_it(game):
    end(strike(held(game))).then(damage=[3])


@both_games
def test_a_holds_damage_is_a_wound(game):
    assert labels(end(held(game, fangs(holds=[{"damage": 20}])), shock=1)) == ["shock"]


@both_games
def test_a_hold_is_escaped_as_a_grapples_is(game):
    scene = end(has(escape(held(game, ada={"skills": {"Brawl": 50}}), False), "held")).then(hp={"Ada": 37})
    end(has(escape(scene, True))).then(hp={"Ada": 37})


def test_a_hold_can_be_escaped_with_the_melee_rule_off():
    has(escape(switch(held(), off=["melee"]), True))


@both_games
def test_a_hold_that_is_escaped_and_taken_again_starts_afresh(game):
    scene = strike(escape(held(game, ada={"skills": {"Brawl": 50}}), True))
    end(end(scene).then(damage=[])).then(damage=[3])


@both_games
@pytest.mark.parametrize(
    "step",
    [
        {"do": "adjust", "who": "Thing", "add": ["dead"]},
        {"do": "adjust", "who": "Thing", "add": ["stunned"], "rounds": 1},
        {"do": "leave", "who": "Thing"},
        {"do": "adjust", "who": "Ada", "remove": ["held"]},
        {"do": "apply", "targets": "Ada", "then": [{"remove": "held"}]},
    ],
)
def test_a_hold_ends_when_the_holder_is_gone_or_cannot_act_or_the_keeper_says(game, step):
    has(end(held(game).send(step), 2)).then(hp={"Ada": 40})


def test_under_seventh_a_major_wound_breaks_the_hold():
    has(end(hurt(held("seventh"), 20, "Thing", dice=dice(shock=1)))).then(hp={"Ada": 40})


def test_the_victim_may_leave():
    verified(end(held().when("leave", who="Ada")).then(damage=[]))


@both_games
def test_a_crush_ends_with_the_victims_death(game):
    scene = has(end(held(game, fangs(holds=[{"damage": 40}]), ada={"unfeeling": True})), "dead")
    end(scene).then(damage=[])


@both_games
def test_each_of_several_holders_does_its_own_in_turn_order_and_is_escaped_by_itself(game):
    scene = fight(game, ada={"skills": {"Brawl": 50}}, thing=CRUSH, bo=fangs(holds=[ONE]))
    end(strike(strike(scene, "Bo")), 2).then(damage=[3, 1])
    end(has(escape(scene, True, target="Thing"), "held")).then(damage=[1])


@both_games
def test_one_holder_can_have_two_victims(game):
    end(strike(strike(fight(game, thing=CRUSH)), target="Bo"), 2).then(hp={"Ada": 37, "Bo": 37})


def test_a_holder_who_burns_to_death_at_the_rounds_end_does_not_crush():
    scene = mark(held(thing={**CRUSH, "hp": 2, "unfeeling": True}), "burning", "Thing")
    has(end(scene, burn=2)).then(hp={"Ada": 40})


def test_a_holder_who_is_stunned_by_its_own_crush_lets_the_second_victim_go():
    scene = fight(thing=fangs(holds=[ONE, {"add": "stunned", "to": "who"}]))
    end(strike(strike(scene), target="Bo"), 2).then(damage=[1], conditions={"Ada": [], "Bo": []})


def test_a_hold_can_end_itself():
    has(end(held(thing=fangs(holds=[ONE, {"remove": "held"}])), 3)).then(hp={"Ada": 39})


def test_a_hold_outlasts_a_swap_of_game_and_sleeps_with_its_rule():
    scene = end(swap(held(), "seventh")).then(damage=[3])
    has(end(switch(scene, off=["powers"]))).then(damage=[])
    verified(end(switch(scene, on=["powers"])).then(damage=[3]))


@pytest.mark.parametrize("keys", [{"damage": "1"}, {}], ids=["with damage", "with none"])
def test_a_hold_outlasts_the_renaming_of_holder_victim_and_weapon(keys):
    keys = {**keys, "holds": [{"damage": 3}]}
    scene = held(thing=fangs(**keys)).when("edit", who="Ada", sheet={"name": "Adele"})
    end(scene.when("edit", who="Thing", sheet={"name": "It", **fangs(name="Coils", **keys)})).then(damage=[3])


def test_a_weapon_that_is_gone_holds_nobody():
    has(end(held().when("edit", who="Thing", sheet={"weapons": [STICK]}))).then(hp={"Ada": 40})


def test_undo_brings_back_a_broken_hold():
    end(escape(held(), True).when("undo")).then(damage=[3])


@both_games
def test_a_rounds_end_waits_for_the_real_dice_of_someone_held(game):
    scene = held(
        game,
        fangs(holds=[ONE, {"check": "CON", "failure": [{"damage": 4}]}]),
        ada={"real_dice": "d100"},
        live=True,
    )
    assert end(scene).view()["round"] == 2
    assert verified(answer(scene, 51).then(hp={"Ada": 35})).view()["round"] == 3


@both_games
def test_a_round_ends_with_ticks_then_holds_then_sheets_then_expiry(game):
    tables = condition(each_round=[{"damage": 2}], on_end=[{"damage": 6}])
    scene = held(
        game, {**CRUSH, "each_round": [{"damage": 5}]}, ada={"each_round": [{"damage": 4}]}, tables=tables
    )
    mark(mark(scene, "cursed", "Bo", rounds=1), "burning", "Thing")
    end(scene, burn=1).then(damage=[1, 2, 3, 4, 5, 6])


def test_a_round_ends_in_turn_order_and_not_that_of_joining():
    scene = fight(ada={"each_round": [ONE]}, bo={"dex": 18, "each_round": [{"damage": 2}]})
    end(scene).then(damage=[2, 1])
