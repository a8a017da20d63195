import pytest

from affray.analysis.odds import odds
from affray.analysis.simulation import simulate
from affray.analysis.what_if import what_if
from affray.builtin.flags import NO_FLAGS, RulesFlags
from tests.packs.scenes import CAN, NOTE, all_games, armed, attack, change, check, is_on, on, under
from tests.plugins.duel import field, switch
from tests.powers.scenes import (
    GUN,
    ONE,
    STICK,
    apply,
    both_games,
    condition,
    end,
    hurt,
    mark,
    refusal,
    swap,
    verified,
)

WORSE = change("attack chance", add=-20)
HEAVY = change("damage", add=2)
SWING = {"do": "strike", "who": "Ada", "target": "Thing"}
HIDES = {"natural_armor": 2, "armor": [{"name": "Coat", "sp": 3, "covers": "chest"}]}


@both_games
@pytest.mark.parametrize("do", ["strike", "fire"])
@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ({"add": -20}, 30),
        ({"times": "2/3"}, 33),
        ({"times": 1.5}, 75),
        ({"times": 0}, 1),
        ({"at_least": 70}, 70),
        ({"at_least": 20}, 50),
        ({"at_most": 35}, 35),
        ({"at_least": 100}, 100),
        ({"add": 10, "times": "1/2"}, 30),
        ({"add": 10, "times": "3/2", "at_most": 80}, 80),
    ],
)
def test_a_rule_changes_the_chance_of_an_attack(game, do, keys, chance):
    attack(under(change("attack chance", **keys), game=game), do).then(chance=[chance])


@both_games
def test_every_add_counts_before_every_factor_and_bounds_come_last(game):
    rules = change("attack chance", name="A", times="1/2"), change("attack chance", name="B", add=15)
    scene = attack(under(*rules, game=game), keys={"modifier": 10}).then(chance=[37])
    scene.when("rules", rule=[change("attack chance", name="0", at_most=30)])
    attack(end(scene)).then(chance=[30])


@all_games
def test_a_rule_is_named_in_the_arithmetic(game):
    assert "House" in attack(under(WORSE, game=game)).story().splitlines()[0]


@pytest.mark.parametrize(
    ("game", "do"), [("d20", "strike"), *((each, "spray") for each in ("percentile", "seventh", "d20"))]
)
@pytest.mark.parametrize(
    ("keys", "bonus"),
    [({"add": -20}, -1), ({"add": 12}, 5), ({"add": -12}, 1), ({"times": 3}, 3), ({"at_least": 50}, 3)],
)
def test_on_a_d20_only_add_counts_at_five_percent_a_point(game, do, keys, bonus):
    scene = under(change("attack chance", **keys), game=game, ada=armed(STICK, CAN, str=16))
    assert attack(scene, do, attack=2).events()[0]["bonus"] == bonus


@pytest.mark.parametrize(
    ("game", "defense", "chance"),
    [
        ("percentile", "dodge", 19),
        ("percentile", "parry", 30),
        ("seventh", "dodge", 22),
        ("seventh", "fight_back", 30),
    ],
)
def test_a_rule_changes_a_defense_and_leaves_the_attack(game, defense, chance):
    rule = change("defense chance", {"who.name": "Ada", "target.name": "Thing"}, add=10, times="1/2")
    scene = under(rule, game=game, thing={"hands": ["Stick"]})
    attack(scene, keys={"defense": defense}, **{defense: 90}).then(chance=[50, chance])


@both_games
def test_a_dodge_of_a_bullet_is_a_defense(game):
    scene = under(change("defense chance", {"weapon.kind": "firearms"}, at_least=60), game=game)
    attack(scene, "fire", {"defense": "dodge"}, dodge=90).then(
        chance=[60, 50] if game == "seventh" else [50, 60]
    )


@both_games
@pytest.mark.parametrize("number", ["attack chance", "defense chance", "check chance"])
def test_each_chance_is_changed_only_by_its_own_rule(game, number):
    scene = under(change(number, add=7), game=game, thing={"skills": {"Dodge": 30, "Listen": 40}})
    blow, dodge, listen = (7 * (number == f"{each} chance") for each in ("attack", "defense", "check"))
    attack(scene, keys={"defense": "dodge"}, dodge=90).then(chance=[50 + blow, 30 + dodge])
    check(scene, who="Thing").then(chance=[40 + listen])


@both_games
def test_checks_of_outcomes_and_first_aid_are_changed_and_shock_and_sanity_are_not(game):
    scene = under(change("check chance", add=7), game=game)
    apply(scene, {"check": "CON"}).then(chance=[57])
    assert field(scene.when("first_aid", who="Ada"), "first_aid", "chance") == [37]
    assert field(hurt(scene, 20, "Bo"), "shock", "chance") == [50]
    assert "House" not in scene.when("sanity", who="Ada", loss="0/1").story()


@pytest.mark.parametrize(("skill", "bonus"), [("DEX", 5), ("Fortitude", 0)])
def test_a_d20_check_is_changed_and_a_save_is_not(skill, bonus):
    scene = under(change("check chance", add=10, times=3), game="d20")
    assert field(check(scene, skill, dc=10), "check", "bonus") == [bonus]


@pytest.mark.parametrize("do", ["strike", "fire"])
@pytest.mark.parametrize(
    ("keys", "extra"),
    [({"add": 1}, 1), ({"add": -2}, -2), ({"add": 5}, 2), ({"at_least": 1}, 1), ({"at_most": -1}, -1)],
)
def test_a_rule_changes_the_bonus_dice_of_an_attack(do, keys, extra):
    attack(under(change("bonus dice", **keys), game="seventh"), do).then(extra_dice=[extra], chance=[50])


def test_bonus_dice_reach_neither_a_defense_nor_a_check():
    scene = under(change("bonus dice", add=1), game="seventh")
    attack(scene, keys={"defense": "dodge"}, dodge=90).then(extra_dice=[1, 0])
    check(scene).then(extra_dice=[0])


def test_a_bound_on_bonus_dice_holds_for_every_volley():
    gun = {**GUN, "automatic": True, "per_round": 15}
    scene = under(change("bonus dice", at_least=0), game="seventh", ada=armed(gun))
    attack(scene, "fire", {"shots": 15}, attack=[90] * 3).then(extra_dice=[0, 0, 0])


def test_a_bound_on_bonus_dice_holds_after_aiming():
    scene = under(change("bonus dice", at_most=0), game="seventh").when("take_aim", who="Ada", target="Thing")
    attack(end(scene), "fire").then(extra_dice=[0])


@pytest.mark.parametrize("game", ["percentile", "d20"])
def test_bonus_dice_do_nothing_until_the_game_is_the_seventh(game):
    scene = attack(under(change("bonus dice", add=1), game=game))
    assert "House" not in scene.story()
    attack(end(swap(scene, "seventh"))).then(extra_dice=[1])


@all_games
@pytest.mark.parametrize(
    ("number", "keys", "lost"),
    [
        ("damage", {"add": 3}, 4),
        ("damage", {"times": 2}, 7),
        ("damage", {"add": 1, "times": "3/2"}, 5),
        ("damage", {"add": -9}, 0),
        ("damage", {"at_least": 8}, 3),
        ("damage", {"at_most": 5}, 0),
        ("armor", {"add": -1}, 3),
        ("armor", {"add": -3}, 6),
        ("armor", {"times": "1/2"}, 4),
        ("armor", {"at_most": 1}, 4),
        ("armor", {"at_least": 3}, 0),
        ("wound", {"add": 3}, 4),
        ("wound", {"times": 2}, 2),
        ("wound", {"add": -9}, 0),
        ("wound", {"at_least": 8}, 8),
        ("wound", {"at_most": 0}, 0),
    ],
)
def test_a_blow_of_six_against_layers_of_two_and_three(game, number, keys, lost):
    scene = under(change(number, **keys), game=game, thing=HIDES)
    verified(attack(scene, damage=6).then(damage=[lost], hp={"Thing": 40 - lost}))


@pytest.mark.parametrize(
    ("number", "keys", "lost"),
    [("damage", {"at_most": 2}, 6), ("wound", {"at_most": 2}, 2), ("wound", {"add": 1}, 15)],
)
def test_the_heads_multiplier_is_a_factor_of_the_wound(number, keys, lost):
    scene = under(change(number, **keys), thing={"body": "humanoid"})
    attack(scene, location=1, damage=4).then(damage=[lost])


@all_games
@pytest.mark.parametrize("number", ["damage", "wound"])
def test_hurts_and_outcomes_are_blows_with_no_weapon(game, number):
    scene = under(change(number, add=2, unless={"weapon.kind": "melee"}), game=game)
    hurt(scene, 3).then(damage=[5])
    apply(scene, ONE).then(damage=[3])
    attack(scene, damage=4).then(damage=[4])


def test_a_burn_is_a_blow_of_fire():
    gun = {"name": "Colt", "caliber": ".45 ACP", "chance": 50, "ammo": ["incendiary"]}
    scene = attack(under(change("damage", {"kind": "fire"}, times=3), ada=armed(gun)), "fire", damage=2)
    end(scene, burn=2).then(damage=[6])


def test_a_rule_is_switched_off_and_on_by_name():
    scene = under(WORSE)
    attack(switch(scene, off=["house"])).then(chance=[50])
    verified(attack(end(switch(scene, on=["HOUSE"]))).then(chance=[30]))


def test_a_rule_that_ships_switched_off_waits_to_be_switched_on():
    scene = attack(under({**WORSE, "enabled": False})).then(chance=[50])
    attack(end(switch(scene, on=["House"]))).then(chance=[30])


@pytest.mark.parametrize("name", ["House", "house"])
def test_a_rewritten_rule_takes_the_place_of_the_old_and_undo_brings_that_back(name):
    scene = under(WORSE).when("rules", rule=[change("attack chance", name=name, times="3/2")])
    attack(scene).then(chance=[75])
    verified(attack(scene.when("undo").when("undo")).then(chance=[30]))


def test_a_forgotten_rule_is_gone_until_that_is_undone():
    scene = attack(under(WORSE).when("rules", forget=["House"])).then(chance=[50])
    assert "House" in refusal(scene, "rules", **{"with": ["House"]})
    verified(attack(scene.when("undo").when("undo")).then(chance=[30]))


def test_writing_a_rule_is_undone_and_redone():
    scene = under().when("rules", rule=[WORSE])
    assert not scene.when("undo").history.state.rules.written
    verified(attack(scene.when("redo")).then(chance=[30]))


def test_a_rule_with_outcomes_sleeps_while_powers_is_off_and_a_change_does_not():
    scene = switch(under(on("wound", {}, {"drain": "mp", "by": 1}, name="Sap"), HEAVY), off=["powers"])
    assert not is_on(scene, "Sap")
    hurt(scene, 1).then(damage=[3], mp={"Ada": 10})
    verified(hurt(switch(scene, on=["powers"]), 1).then(mp={"Ada": 9}))


def test_a_rule_that_is_switched_off_in_its_sleep_stays_off():
    scene = switch(under(on("wound", {}, ONE)), off=["powers"])
    hurt(switch(switch(scene, off=["House"]), on=["powers"]), 2).then(damage=[2])


@pytest.mark.parametrize(
    "step", [{"rule": [on("wound", {}, ONE)]}, {"packs": [{"rule": [on("wound", {}, ONE)]}]}]
)
def test_a_new_rule_brings_on_the_rule_that_its_outcomes_need(step):
    hurt(switch(under(), off=["powers"]).when("rules", **step), 2).then(damage=[2, 1])


def test_a_packs_name_switches_all_its_rules_and_removing_it_takes_them_away():
    pack = {"name": "Grim", "rule": [WORSE, {**HEAVY, "name": "Heavy"}]}
    scene = switch(under().when("rules", packs=[pack]), off=["Grim"])
    attack(scene, attack=20, damage=1).then(chance=[50], damage=[1])
    attack(end(switch(scene, on=["Grim"])), attack=20, damage=1).then(chance=[30], damage=[3])
    assert not verified(scene.when("rules", remove_packs=["Grim"])).history.state.rules.written


def test_a_pack_takes_the_place_of_its_namesake():
    scene = under().when("rules", packs=[{"name": "Grim", "rule": [WORSE]}])
    scene.when("rules", packs=[{"name": "grim", "rule": [{**HEAVY, "name": "Heavy"}]}])
    attack(scene, damage=1).then(chance=[50], damage=[3])


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (change("atack chance", add=1), ["'attack chance'"]),
        (on("wond"), ["'wound'"]),
        (on("wound", {"amont": 1}), ["'amount'"]),
        (on("wound", {"who.tag": "x"}), ["'who.tags'"]),
        (on("wound", {"hp": 1}), [".hp'"]),
        (on("wound", unless={"wepon.kind": "melee"}), ["unless", "'weapon.kind'"]),
        (on("sanity", {"hit": True}), ["never has", "'hit'", "nearest"]),
        (change("check chance", {"target.hp": 1}, add=1), ["never has", "'who.hp'"]),
        ({"name": "House", "power": True, "then": [NOTE], "if": {"yards": 3}}, ["never has", "'yards'"]),
        (on("wound", {"weapon.kind": "mellee"}), ["'melee'"]),
        (on("wound", {"location": "hed"}), ["'head'"]),
        (on("attack", {"level": "extrem"}), ["'extreme'"]),
        (on("wound", {"amount": "lots"}), ["amount", ">= 4"]),
        (on("wound", {"amount": "6-3"}), ["backwards"]),
        (on("wound", {"amount": []}), ["amount", "list"]),
        (on("attack", {"hit": "ture"}), ["'true'"]),
        (on("wound", {}, {"roll_on": "madnes"}), ["'madness'"]),
        (on("wound", {}, {"damge": 1}), ["'damage'"]),
        (change("damage", tims=2), ["'times'"]),
        (change("damage"), ["`add`"]),
        (change("damage", times=-1), ["times"]),
        (change("damage", at_least=3, at_most=2), ["`at_least`"]),
        (change("wound", at_most=-1), ["below 0"]),
        (change("damage", add=1, on="wound"), ["only one of"]),
        (on("wound", cost={"mp": 1}), ["`cost`"]),
        ({"name": "House", "on": "wound"}, ["`then`"]),
    ],
)
def test_a_faulty_rule_is_named_with_the_nearest_right_word_and_nothing_changes(rule, words):
    pack = {"name": "Grim", "with": ["luck"], "rule": [{**HEAVY, "name": "Sound"}, rule]}
    message = refusal(under(), "rules", packs=[pack])
    assert all(word in message for word in ("Grim", "rule House", *words)), message


@pytest.mark.parametrize("name", ["armor", "Hit Location", "combat", "luck"])
def test_a_rule_cannot_take_an_installed_rules_name(name):
    assert "installed rule" in refusal(under(), "rules", rule=[{**HEAVY, "name": name}])


def test_two_rules_cannot_share_a_name():
    assert "two rules" in refusal(under(), "rules", rule=[HEAVY, {**WORSE, "name": "house"}])


@pytest.mark.parametrize("key", ["forget", "with", "without"])
def test_a_mistyped_name_of_a_written_rule_gets_the_right_one(key):
    assert "'House'" in refusal(under(WORSE), "rules", **{key: ["Huose"]})


def written_late():
    """Ada does 1 before the rule, and 1 + 2 after it."""
    scene = end(attack(under(), damage=1)).when("rules", rule=[HEAVY])
    return attack(scene, damage=1).then(hp={"Thing": 36})


def thing_if(scene, flags):
    result = what_if(scene.history, scene.catalog, flags)
    return (
        result.parts_at,
        result.skipped,
        *(each.other.hp for each in result.combatants if each.name == "Thing"),
    )


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [
        (NO_FLAGS, (None, 0, 36)),
        (RulesFlags(adding=["house"]), (2, 0, 34)),
        (RulesFlags(removing=["House"]), (5, 0, 38)),
    ],
)
def test_a_what_if_has_a_late_rule_from_the_start_or_never(flags, outcome):
    assert thing_if(written_late(), flags) == outcome


@pytest.mark.parametrize(("key", "hp"), [("adding", 31), ("removing", 37)])
def test_a_what_if_can_name_a_rule_that_was_forgotten_again(key, hp):
    scene = attack(end(written_late().when("rules", forget=["House"])), damage=1)
    assert thing_if(scene, RulesFlags(**{key: ["House"]}))[1:] == (0, hp)


def test_a_what_if_with_a_rule_that_is_on_already_keeps_its_rewriting():
    scene = end(attack(under(HEAVY), damage=1)).when("rules", rule=[change("damage", add=5)])
    assert thing_if(attack(scene, damage=1), RulesFlags(adding=["House"])) == (None, 0, 31)


def test_a_what_if_brings_a_late_rules_rows_with_it():
    scene = end(attack(under(), damage=1))
    scene.when("rules", rule=[on("wound", {}, {"add": "cursed"})], tables=condition(each_round=[ONE]))
    assert thing_if(end(scene), RulesFlags(adding=["House"])) == (2, 0, 37)


def test_a_what_if_can_try_a_shipped_pack():
    assert thing_if(attack(under(), damage=3), RulesFlags(adding=["Darkness"])) == (2, 0, 40)


def odds_of(scene):
    result = odds(scene.history.state, scene.catalog, SWING)
    assert result.exact
    return result


@pytest.mark.parametrize(("game", "hit"), [("percentile", 0.3), ("seventh", 0.3), ("d20", 0.25)])
def test_exact_odds_count_a_change_of_chance(game, hit):
    assert odds_of(under(WORSE, game=game)).hit == pytest.approx(hit)


def test_exact_odds_count_a_bonus_die():
    assert odds_of(under(change("bonus dice", add=1), game="seventh")).hit == pytest.approx(0.75)


def test_exact_odds_follow_a_rule_that_asks_about_the_amount():
    rule = on("wound", {"amount": ">= 5"}, {"damage": 10}, {"add": "sick"})
    result = odds_of(under(rule, change("damage", name="Least", at_least=4)))
    assert result.damage == pytest.approx({"0": 0.5, "4": 4 / 12, "15": 1 / 12, "16": 1 / 12})
    assert result.conditions == pytest.approx({"sick": 1 / 6})


@pytest.mark.parametrize(
    ("game", "roll", "chance"),
    [("percentile", "45-57", 0.13), ("seventh", ["< 4", 77], 0.04), ("d20", "> 17", 0.15)],
)
def test_exact_odds_follow_a_rule_that_asks_about_the_roll(game, roll, chance):
    result = odds_of(
        under(on("attack", {"roll": roll}, {"add": "sick"}), game=game, ada=armed({**STICK, "damage": "1"}))
    )
    assert result.conditions["sick"] == pytest.approx(chance)


@both_games
def test_a_simulation_plays_a_rule_and_can_leave_it_out(game):
    doom = on("round end", {"who.name": "Thing"}, {"damage": 9000})
    scene = under(doom, game=game, ada={"hp": 3}, thing={"hp": 5000, "unfeeling": True}).when(
        "leave", who="Bo"
    )
    state = mark(scene, "stunned", "Thing", rounds=1).history.state
    assert simulate(state, scene.catalog, 5).wins["investigators"] == 1
    assert simulate(state, scene.catalog, 5, RulesFlags(removing=["House"])).wins.get("investigators", 0) == 0
