"""Ada stands at 0 and the thug at 20. Both have the usual speed of 8."""

from functools import partial

import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.errors import Refused
from affray.testing import given
from affray.views.forms import offers
from tests.engine import test_properties as properties
from tests.engine.random_fights import random_fight
from tests.plugins.duel import COLT, HIT, MISS, act, duel, field, fire, refused, rolled, strike, switch

CAN = {"name": "Can", "spray": "police"}
PUMP = {"name": "Pump", "caliber": "12 gauge"}
SCATTERGUN = {"name": "Scattergun", "chance": 50, "damage": "4d6/2d6/1d6", "range": 50}
BLAST = {"at": 20, "radius": 3, "damage": "4d6/2d6/1d6"}
every_game = pytest.mark.parametrize("game", ["percentile", "seventh", "d20"])


def apart(yards=20, *weapons, game="percentile", ada=(), thug=(), **setup):
    ada = {"at": 0, "hp": 500, "dex": 12, "edition": "classic", **dict(ada)}
    thug = {"at": yards, "dex": 10, "edition": "classic", **dict(thug)}
    return duel(*(weapons or [COLT, "Club"]), ada=ada, thug=thug, adding=[game], **setup)


def places(scene):
    return places_in(scene.view())


def places_in(view):
    return {name: card.get("marker", {}).get("value") for name, card in view["combatants"].items()}


def move(scene, who="Ada", **fields):
    return scene.when("move", who=who, **fields)


def stuck(scene, who="Ada", **fields):
    return scene.refuses("move", who=who, **fields)


def grappled():
    return strike(apart(1), who="Thug", target="Ada", weapon="Grapple", defense="none", attack=10)


def buttons(scene):
    state = scene.history.state
    every = offers(state, scene.catalog, state.combatants[scene["Ada"]["id"]], keeper=False)
    return {each["label"]: each for each in every if each["command"]["do"] == "move"}


# Places


def test_a_sheet_gives_a_place_to_each_of_its_count_and_to_a_newcomer():
    scene = given({"name": "Rat", "count": 2, "at": -4}, {"name": "Cat"})
    scene.when("join", sheet={"name": "Dog", "at": 0})
    assert places(scene) == {"Rat 1": -4, "Rat 2": -4, "Cat": None, "Dog": 0}


@pytest.mark.parametrize(("fields", "at"), [({}, 20), ({"yards": 35}, 35), ({"yards": 0}, 0)])
def test_a_line_up_puts_the_investigators_at_0_and_the_rest_further_off(fields, at):
    scene = apart(None, ada={"at": 7}).when("line_up", **fields)
    assert places(scene) == {"Ada": 0, "Thug": at}
    assert places(scene.when("undo")) == {"Ada": 7, "Thug": None}


def test_the_keeper_places_anyone_at_no_cost_and_takes_them_off_again():
    scene = apart().when("place", who=["Ada", "Thug"], at=-300)
    assert scene.story() == "The Keeper puts Ada, Thug at -300."
    fire(move(scene, to=-292), attack=MISS).then(chance=[50])
    assert places(scene.when("place", who=["Thug"])) == {"Ada": -292, "Thug": None}


def test_being_placed_gives_no_yards_back():
    scene = move(apart(), to=8).when("place", who=["Ada"], at=0)
    assert field(move(scene, to=1), "move", "ran") == [True]


@pytest.mark.parametrize(
    ("do", "fields", "message"),
    [
        ("place", {"who": [], "at": 3}, "who: name at least one"),
        ("place", {"who": ["Ada"], "at": 2.5}, "at: expected a whole number"),
        ("line_up", {"yards": -1}, "yards: expected a whole number from 0"),
        ("line_up", {"player": "Ada"}, "only the Keeper"),
        ("place", {"player": "Ada", "who": ["Ada"], "at": 3}, "only the Keeper"),
        ("edit", {"who": "Ada", "sheet": {"move": -1}}, "move: expected a whole number from 0"),
    ],
)
def test_a_bad_placing_is_refused(do, fields, message):
    assert message in apart().refuses(do, **fields)


@pytest.mark.parametrize(
    ("sheet", "at"), [({"at": 9}, 9), ({"at": 0}, 0), ({"at": None}, None), ({"app": 3}, 5)]
)
def test_only_an_edit_of_at_changes_a_place(sheet, at):
    scene = move(apart(), to=5).when("edit", who="Ada", sheet=sheet)
    assert places(scene)["Ada"] == at
    assert places(scene.when("undo"))["Ada"] == 5


# Moving


@every_game
def test_the_free_yards_can_be_split_around_an_attack_and_come_back_each_round(game):
    scene = fire(move(apart(game=game), to=3))
    assert move(scene, to=-2).story() == "Ada moves 5 yards, from 3 to -2."
    assert "has spent this round" in stuck(scene, to=-3)
    assert places(move(scene.when("end_round"), toward="Thug"))["Ada"] == 6


@every_game
def test_a_run_takes_the_round_and_may_go_on_to_five_times_the_speed(game):
    scene = move(apart(game=game), to=-9)
    assert scene.story() == "Ada runs 9 yards, from 0 to -9."
    assert "spent this round on running" in refused(scene, "fire")
    assert "can run 31 more" in stuck(scene, to=-41)
    assert places(move(scene, to=-40))["Ada"] == -40
    fire(scene.when("end_round").when("line_up"))


@pytest.mark.parametrize(
    ("gap", "speed", "fields", "at", "ran"),
    [
        (20, None, {"toward": "Thug"}, 8, False),
        (-20, 11, {"toward": "Thug"}, -11, False),
        (7, None, {"toward": "Thug"}, 5, False),
        (10, None, {"toward": "Thug", "run": True}, 8, False),
        (11, None, {"toward": "Thug", "run": True}, 9, True),
        (99, 3, {"toward": "Thug", "run": True}, 15, True),
        (20, None, {"away_from": "Thug"}, -8, False),
        (-1, None, {"away_from": "Thug", "run": True}, 40, True),
        (20, None, {"to": 30}, 30, True),
        (20, None, {"to": 8, "run": True}, 8, False),
        (20, None, {"to": 99, "force": True}, 99, True),
    ],
)
def test_where_a_move_ends_and_whether_it_is_a_run(gap, speed, fields, at, ran):
    scene = move(apart(gap, ada={"move": speed}), **fields)
    assert (places(scene)["Ada"], field(scene, "move", "ran")) == (at, [ran])
    if not ran:
        fire(scene)


@pytest.mark.parametrize(("who", "other", "at"), [("Ada", "Thug", -8), ("Thug", "Ada", 8)])
def test_from_the_same_place_each_side_backs_off_to_its_own_end(who, other, at):
    assert places(move(apart(0), who, away_from=other)) == {who: at, other: 0}


@pytest.mark.parametrize(
    ("gap", "fields", "message"),
    [
        (20, {}, "just one of"),
        (20, {"to": 3, "toward": "Thug"}, "just one of"),
        (20, {"toward": "Ada"}, "someone other than Ada"),
        (20, {"to": 0}, "at 0 already"),
        (20, {"to": 41}, "41 yards, and Ada can run 40"),
        (2, {"toward": "Thug"}, "within reach already"),
        (None, {"away_from": "Thug"}, "Thug has no place"),
        (None, {"who": "Thug", "to": 3}, "Thug has no place"),
    ],
)
def test_a_bad_move_is_refused(gap, fields, message):
    assert message in stuck(apart(gap), **fields)


@pytest.mark.parametrize(
    "spent", [lambda: apart(ada={"move": 0}), lambda: move(apart(), to=-40)], ids=["rooted", "run out"]
)
def test_a_run_is_not_suggested_to_someone_who_cannot_run(spent):
    assert "only at a run" in stuck(move(apart(), to=8), toward="Thug")
    assert "only at a run" not in stuck(spent(), toward="Thug")


@pytest.mark.parametrize("condition", ["held", "stunned", "unconscious"])
def test_the_held_and_the_helpless_move_only_if_forced(condition):
    scene = apart().when("adjust", who="Ada", add=[condition])
    assert condition in stuck(scene, to=1)
    assert places(move(scene, to=1, force=True))["Ada"] == 1


@pytest.mark.parametrize(("to", "conditions"), [(-2, ["held"]), (3, [])])
def test_a_holder_who_moves_out_of_reach_lets_go(to, conditions):
    assert move(grappled(), "Thug", to=to)["Ada"]["conditions"] == conditions


def test_a_hold_ends_when_the_held_is_forced_out_of_reach():
    assert move(grappled(), to=-5, force=True)["Ada"]["conditions"] == []


def test_undo_gives_back_the_place_the_yards_and_the_round():
    scene = move(apart(), to=30).when("undo")
    assert places(scene.when("redo"))["Ada"] == 30
    fire(move(scene.when("undo"), to=8), attack=MISS).then(chance=[50])


def test_a_player_moves_only_themselves_on_their_turn_and_unforced():
    scene = apart(live=True).when("move", "Ada", toward="Thug")
    assert "your own seat" in scene.refuses("move", "Ada", who="Thug", to=19)
    assert "only the Keeper" in scene.refuses("move", "Ada", to=99, force=True)
    assert "turn" in scene.when("next").refuses("move", "Ada", to=9)


def test_the_buttons_say_what_is_left():
    scene = move(apart(), to=3)
    assert {label: each["detail"].split(".")[0] for label, each in buttons(scene).items()} == {
        **dict.fromkeys(["Close", "Back off"], "Up to 5 yards"),
        **dict.fromkeys(["Run in", "Run off"], "Up to 37 yards"),
    }
    assert [each.get("left") for each in buttons(fire(scene, attack=MISS)).values()] == [None, None, 0, 0]
    assert buttons(apart(None)) == {}


# Reach


@pytest.mark.parametrize("game", ["percentile", "seventh"])
@pytest.mark.parametrize(("do", "fields"), [("strike", {}), ("first_aid", {}), ("give", {"weapon": "Colt"})])
def test_a_hand_reaches_2_yards_unless_forced_or_either_has_no_place(game, do, fields):
    def wounded(yards, **ada):
        return apart(yards, game=game, ada=ada).when("hurt", targets=["Thug"], damage="3")

    assert refused(wounded(-3), do, **fields) == "Thug is 3 yards away, and Ada reaches 2"
    act(wounded(3), do, force=True, **fields)
    for scene in (wounded(2), wounded(-2), wounded(0), wounded(None), wounded(50, at=None)):
        act(scene, do, **fields)


def test_nobody_washes_out_the_eyes_of_someone_out_of_reach():
    scene = (
        act(apart(2, CAN, game="d20"), "spray", attack=19)
        .when("end_round")
        .when("place", who=["Thug"], at=30)
    )
    assert "30 yards away" in refused(scene, "flush")


def test_powers_and_dropped_weapons_know_no_distance():
    scene = apart(500, ada={"powers": [{"name": "Hex", "then": [{"damage": 3}]}]})
    scene.when("drop", who="Ada", weapon="Colt").when("take", who="Thug", weapon="Colt")
    scene.when("use", who="Ada", power="Hex", targets=["Thug"]).then(hp={"Thug": 497})


# Range


@pytest.mark.parametrize(
    ("weapon", "gap", "chance"),
    [
        *[(COLT, gap, chance) for gap, chance in [(0, 80), (4, 80), (5, 40), (15, 40), (-16, 20), (31, 10)]],
        *[("Light Spear", gap, chance) for gap, chance in [(1, 40), (10, 40), (11, 20)]],
        *[(PUMP, gap, chance) for gap, chance in [(4, 80), (50, 40)]],
    ],
)
def test_the_gap_doubles_or_halves_a_classic_chance(weapon, gap, chance):
    ada = {"str": 10, "skills": dict.fromkeys(["Handgun", "Shotgun", "Throw"], 40)}
    scene = fire(apart(gap, weapon, ada=ada), attack=MISS).then(chance=[chance])
    assert field(scene, "range", "yards") == [abs(gap)]


@pytest.mark.parametrize(
    ("gap", "chance"), [(4, 50), (5, 50), (15, 50), (16, 25), (30, 25), (31, 10), (60, 10)]
)
def test_the_gap_sets_the_difficulty_in_the_seventh_edition(gap, chance):
    scene = fire(apart(gap, game="seventh")).then(chance=[chance])
    assert ("point-blank" in scene.story()) == (gap == 4)


@every_game
@pytest.mark.parametrize(("gap", "damage"), [(10, "4d6"), (11, "2d6"), (20, "2d6"), (21, "1d6"), (50, "1d6")])
def test_the_gap_picks_the_band_of_damage(game, gap, damage):
    assert rolled(fire(apart(gap, SCATTERGUN, game=game), attack=15 if game == "d20" else HIT)) == damage


@pytest.mark.parametrize(("gap", "balls"), [(10, 8), (11, 4), (21, 2)])
def test_the_gap_thins_out_shot(gap, balls):
    assert len(fire(apart(gap, PUMP), attack=HIT, balls=8).events("damage_roll")) == balls


@pytest.mark.parametrize(
    ("game", "do", "weapon", "most", "message"),
    [
        ("percentile", "fire", PUMP, 50, "50 yards"),
        ("d20", "fire", SCATTERGUN, 50, "50 yards"),
        ("seventh", "fire", COLT, 60, "60 yards"),
        *[(game, "spray", CAN, 3, "10 feet") for game in ("percentile", "seventh", "d20")],
    ],
)
def test_a_gap_past_a_weapons_reach_is_refused(game, do, weapon, most, message):
    act(apart(most, weapon, game=game), do)
    assert f"reaches only {message}" in refused(apart(most + 1, weapon, game=game), do)


@pytest.mark.parametrize(("do", "gap", "chance"), [("fire", 10, 50), ("fire", 11, 30), ("strike", 2, 30)])
def test_a_written_rule_reads_the_gap(do, gap, chance):
    rules = [
        {"name": "Fog", "change": "attack chance", "add": -20, "if": {"yards": "> 10"}},
        {"name": "Room to swing", "change": "attack chance", "add": 5, "if": {"yards": "<= 2"}},
    ]
    act(apart(gap, written=rules), do, attack=MISS).then(chance=[chance])


def test_the_keepers_yards_stand_in_for_the_gap_and_move_nobody():
    scene = fire(apart(), yards=10, attack=MISS).then(chance=[50])
    assert (scene.events("range"), places(scene)) == ([], {"Ada": 0, "Thug": 20})


@pytest.mark.parametrize(("do", "weapon"), [("fire", COLT), ("spray", CAN)])
def test_a_player_gives_yards_only_where_there_is_no_gap(do, weapon):
    step = {"target": "Thug", "yards": 3}
    assert "yards: only the Keeper" in apart(3, weapon).refuses(do, "Ada", **step)
    apart(None, weapon).when(do, "Ada", **step)
    apart(3, weapon, ada={"at": None}).when(do, "Ada", **step)


@pytest.mark.parametrize("seated", [False, True], ids=["keeper", "player"])
@pytest.mark.parametrize("game", ["percentile", "seventh"])
def test_previews_and_odds_go_by_where_the_target_has_moved(game, seated):
    scene = apart(10, game=game)
    move(scene, "Thug", away_from="Ada")

    def asked(ask, do):
        step = {"do": do, "who": "Ada", "target": "Thug"}
        return ask(scene.history.state, scene.catalog, step, scene["Ada"]["id"] if seated else None)

    assert asked(preview, "fire")[0].value == 25
    assert asked(odds, "fire").hit == pytest.approx(0.25, abs=0.03)
    for ask in (preview, odds):
        with pytest.raises(Refused, match="18 yards away"):
            asked(ask, "strike")


# Blasts


@every_game
@pytest.mark.parametrize(
    ("gap", "damage"), [(0, [30]), (3, [30]), (-4, [20]), (6, [20]), (7, [10]), (-9, [10]), (10, [])]
)
def test_a_blast_falls_off_by_bands(game, gap, damage):
    scene = apart(20 + gap, game=game).when("hurt", at=20, radius=3, damage="30/20/10")
    assert field(scene, "damage", "amount") == damage


def test_a_blast_is_rolled_in_turn_order_for_all_who_have_a_place():
    sheets = [("Slow", 3, 20), ("Nowhere", 12, None), ("Quick", 18, 29), ("Middling", 10, 15)]
    scene = given(*({"name": name, "dex": dex, "at": at, "hp": 100} for name, dex, at in sheets))
    scene.when("hurt", **BLAST, dice={"damage": [1, 12, 24]})
    scene.then(hp={"Quick": 99, "Middling": 88, "Slow": 76, "Nowhere": 100})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"radius": None}, "both `at` and `radius`"),
        ({"at": None}, "both `at` and `radius`"),
        ({"radius": 0}, "radius: expected a whole number from 1"),
        ({"damage": "4d6"}, "three bands"),
        ({"damage": "4d6/2d6"}, "three range bands"),
        ({"targets": ["Ada"]}, "name nobody"),
        ({"at": None, "radius": None, "targets": ["Ada"]}, "needs `at` and `radius`"),
        ({"player": "Ada"}, "only the Keeper"),
    ],
)
def test_a_bad_blast_is_refused(fields, message):
    assert message in apart().refuses("hurt", **BLAST | fields)


def test_a_blast_needs_someone_on_the_line():
    assert "nobody has a place" in duel().refuses("hurt", **BLAST)


# Leaving the line


def test_places_count_for_nothing_while_the_rule_is_off_and_come_back_with_it():
    scene = switch(move(apart(), "Thug", to=25), off=["distance"])
    assert places(scene) == {"Ada": None, "Thug": None}
    assert "distance, which is off" in stuck(scene, to=1)
    assert "distance, which is off" in scene.refuses("hurt", **BLAST)
    fire(scene, attack=MISS).then(chance=[50])
    strike(scene, who="Thug", target="Ada").when("edit", who="Ada", sheet={"at": 7})
    assert places(switch(scene, on=["distance"])) == {"Ada": 7, "Thug": 25}


def test_a_change_of_game_moves_nobody():
    assert places(switch(move(apart(), to=5), on=["d20"])) == {"Ada": 5, "Thug": 20}


def test_whoever_flees_leaves_the_line_and_is_not_lined_up():
    scene = apart().when("flee", who="Thug")
    assert places(scene)["Thug"] is None
    assert places(scene.when("undo"))["Thug"] == 20
    assert places(scene.when("redo").when("line_up"))["Thug"] is None


def test_whoever_fled_while_the_rule_was_off_is_not_on_the_line():
    scene = switch(switch(apart(), off=["distance"]).when("flee", who="Thug"), on=["distance"])
    scene.when("hurt", **BLAST).then(hp={"Thug": 500})
    assert places(scene)["Thug"] is None


@pytest.mark.parametrize("off", [False, True], ids=["rule on", "rule off meanwhile"])
async def test_a_party_goes_on_to_the_next_fight_with_no_place_and_all_its_yards(server, off):
    keeper = await server.client(
        (await server.open({"name": "Ada", "side": "investigators", "at": 3})).keeper
    )
    await keeper.send({"do": "move", "who": "Ada", "to": 43})
    if off:
        await keeper.send({"do": "rules", "without": ["distance"]})
    keeper = await server.client((await keeper.ask("new_fight", title="Next", party=True))["link"])
    if off:
        await keeper.send({"do": "rules", "with": ["distance"]})
    await keeper.send({"do": "edit", "who": "Ada", "sheet": {"app": 3}})
    assert places_in(keeper.state) == {"Ada": None}
    await keeper.send({"do": "line_up"})
    await keeper.send({"do": "move", "who": "Ada", "to": 40})


# Random fights


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "check",
    [
        properties.test_a_log_replays_to_each_state_that_was_live_and_verifies,
        properties.test_any_commands_and_as_many_undos_restore_the_state_and_as_many_redos_undo_that,
        properties.test_each_patch_is_just_the_difference_between_two_fresh_views,
    ],
    ids=["replay", "undo", "patches"],
)
def test_a_random_fight_on_the_line_has_the_properties_of_any_other(monkeypatch, check, seed):
    monkeypatch.setattr(properties, "random_fight", partial(random_fight, placing=True))
    check(seed)


def test_random_fights_do_use_the_line():
    told = set()
    for seed in range(3):
        random_fight(seed, placing=True, each=lambda scene: told.update(field(scene, None, "type")))
    assert {"place", "move", "range", "blast"} <= told
