"""Each test plays a fight twice, with another secret, and the table must get the same of both."""

import json

import msgspec
import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.errors import Problem
from affray.resolve.parsing import find
from affray.testing import given
from affray.views.forms import offers
from affray.views.past import TablePast
from tests.plugins.duel import dice, switch

ADA = {"name": "Ada", "side": "investigators", "edition": "classic", "hp": 40, "dex": 16, "weapons": ["Club"]}
BO = {**ADA, "name": "Bo", "dex": 12}
FOE = {"name": "Foe", "edition": "classic", "hp": 40, "dex": 8}
HEX = {"name": "Hex", "then": [{"check": "POW", "against": "POW", "failure": [{"add": "prone"}]}]}
RULES = ["powers", "madness", "gear", "melee", "firearms", "ammo", "armor"]
HIT, FAIL = 20, 96


@pytest.fixture(params=["percentile", "seventh"])
def fight(request):
    def start(ada=(), conditions=(), live=False, **foe):
        sheets, tables = ({**ADA, **dict(ada)}, BO, {**FOE, **foe}), {"conditions": [*conditions]}
        return given(*sheets, rules=[request.param, *RULES], tables=tables, live=live)

    return start


def kris(potency=12, damage="1d6", when="on_wound"):
    venom = {"check": "CON", "against": potency, "failure": [{"damage": damage, "kind": "poison"}]}
    return {"name": "Kris", "chance": 50, "damage": "1d4", when: [venom]}


def strike(scene, who="Foe", target="Ada", weapon=None, **shown):
    return scene.when(
        "strike", who=who, target=target, weapon=weapon, defense="none", dice=dice(attack=HIT, **shown)
    )


def pick_up(scene):
    return (
        scene.when("drop", who="Foe", weapon="Kris").when("take", who="Ada", weapon="Kris").when("end_round")
    )


def check_against(scene, figure, roll=FAIL):
    """In the classic game, nothing is rolled against 30."""
    return {} if figure == 30 and "percentile" in scene.view()["rules"] else {"check": roll}


def told(scene):
    """All that the table has heard, what it sees now, and Ada's buttons."""
    past, state = TablePast(scene.history), scene.history.state
    heard = [past.events(entry) for entry in scene.history.entries(1)]
    buttons = offers(state, scene.catalog, find(state, "Ada"), keeper=False)
    return json.dumps(msgspec.to_builtins([heard, scene.view(keeper=False), buttons]), indent=0)


def alike(play, *secrets):
    """Gives the story of the last step, as the table has it."""
    first, second = map(play, secrets)
    assert told(first) == told(second)
    assert first.history.lines != second.history.lines
    return first.story(keeper=False)


def asked(ask, scene, **step):
    """What Ada's player gets for asking, which may be a refusal."""
    try:
        return ask(scene.history.state, scene.catalog, step, scene["Ada"]["id"])
    except Problem as problem:
        return str(problem)


@pytest.mark.parametrize(
    "keys",
    [
        {"powers": [HEX]},
        {"ward": "3d6"},
        {"tags": ["undead"]},
        {"san_loss": "1/1d10"},
        {"unfeeling": True},
        {"each_round": [{"heal": 2}]},
        {"each_round": [{"ward": "1d3"}, {"drain": "APP", "by": 1}]},
        {"weapons": [kris()]},
    ],
    ids=str,
)
def test_nothing_shows_of_what_is_on_a_closed_sheet(fight, keys):
    alike(lambda foe: fight(**foe).when("adjust", who="Foe", hp=-5).when("end_round"), {}, keys)


def test_the_table_learns_that_a_power_was_used_and_neither_its_name_nor_its_cost(fight):
    def play(power):
        scene = fight(powers=[{**power, "then": [{"add": "prone"}]}]).when("adjust", who="Foe", hp=-1)
        return scene.when("use", who="Foe", power=power["name"], targets=["Ada"])

    dear = {"name": "Trip", "cost": {"mp": "1d6", "san": "1d3", "hp": 1}}
    assert alike(play, {"name": "Shove"}, dear).startswith("Foe uses a power on Ada.")


@pytest.mark.parametrize(
    ("word", "keys", "label"),
    [
        ("damage", {}, "damage"),
        ("heal", {}, "heal"),
        ("ward", {}, "ward"),
        ("by", {"drain": "STR"}, "drain"),
        ("by", {"drain": "san"}, "drain"),
        ("rounds", {"add": "stunned"}, "rounds"),
        ("sanity", {}, "loss"),
    ],
)
def test_an_investigator_learns_what_a_closed_power_did_and_not_its_dice(fight, word, keys, label):
    def play(amount):
        outcome = {**keys, word: f"{amount}/{amount}" if word == "sanity" else amount}
        scene = fight(powers=[{"name": "Hex", "then": [outcome]}]).when("adjust", who="Ada", hp=-9)
        return scene.when("use", who="Foe", power="Hex", targets=["Ada"], dice={label: [3]})

    assert "3" in alike(play, "1d4", "2d6")


def test_a_closed_sheets_ward_shows_neither_as_it_is_raised_nor_as_it_is_struck(fight):
    def play(ward):
        scene = fight().when("apply", targets=["Foe"], then=[{"ward": ward}])
        return strike(scene, "Ada", "Foe", damage=5)

    assert "Foe is hurt" in alike(play, 0, 3)


def test_a_closed_sheets_drains_do_not_show(fight):
    def play(drain):
        return fight().when("apply", targets=["Foe"], then=[drain]).when("rest", days=1)

    alike(play, {"drain": "STR", "by": "1d6"}, {"drain": "mp", "by": 3})


def test_what_a_players_power_drains_from_a_closed_sheet_does_not_show_what_was_there(fight):
    ada = {"powers": [{"name": "Sap", "then": [{"drain": "EDU", "by": 30}]}]}
    alike(lambda edu: fight(ada, edu=edu).when("use", "Ada", power="Sap", targets=["Foe"]), 5, 18)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_sanity_roll_does_not_show_a_closed_sheets_dice_nor_their_most(fight, hidden):
    def play(loss):
        scene = fight(san_loss=loss, hidden=hidden)
        return scene.when("sanity", who="Ada", of="Foe", dice=dice(check=80, loss=3))

    assert "Loses 3" in alike(play, "0/1d4", "1/2d10")


def test_a_loss_that_is_cut_short_looks_like_one_that_was_rolled(fight):
    def play(secret):
        scene = fight(san_loss=secret[0]).when("sanity", who="Ada", of="Foe", dice=dice(check=80, loss=3))
        return scene.when("sanity", who="Ada", of="Foe", dice=dice(check=80, loss=secret[1]))

    assert "Loses 1" in alike(play, ("0/1d4", 4), ("0/1d10", 1))


def test_the_tally_does_not_name_a_creature_that_goes_by_another_name(fight):
    def play(name):
        scene = fight(name=name, shown_as="a figure", san_loss="1/1")
        return scene.when("sanity", who="Ada", of=name)

    assert "Loses 1" in alike(play, "Lurker", "Crawler")


def test_a_closed_sheets_madness_shows_only_as_a_condition(fight):
    def play(secret):
        scene = fight(**secret)
        return scene.when("sanity", who="Foe", loss="5/5", dice=dice(check=20, idea=20, rounds=2, table=1))

    assert "temporarily insane" in alike(play, {"int": 8, "san": 40}, {"int": 17, "san": 80})


@pytest.mark.parametrize("when", ["on_hit", "on_wound"])
@pytest.mark.parametrize("potency", [16, 30])
def test_of_a_check_against_venom_the_table_learns_only_how_it_ended(fight, when, potency):
    def play(venom):
        scene = fight(weapons=[kris(*venom, when)])
        return strike(scene, damage=[2, 4], **check_against(scene, venom[0]))

    story = alike(play, (9, "1d6"), (potency, "2d10"))
    assert "Ada makes a check. Failure." in story
    assert "38 -> 34" in story


def test_a_hold_does_not_show_its_dice(fight):
    def play(crush):
        scene = strike(fight(weapons=[{"name": "Coil", "chance": 50, "holds": [{"damage": crush}]}]))
        return scene.when("end_round").when("end_round", dice=dice(damage=3))

    assert "Foe holds on to Ada." in alike(play, "1d4", "3d6")


@pytest.mark.parametrize(("who", "against"), [("Ada", "Foe"), ("Foe", "Ada")])
@pytest.mark.parametrize("strength", [14, 30])
def test_a_check_against_a_closed_sheet_shows_only_how_it_ended(fight, who, against, strength):
    def play(figure):
        scene = fight(str=figure)
        shown = dice(**check_against(scene, figure, FAIL if who == "Ada" else 1))
        return scene.when("check", who=who, skill="STR", against=against, dice=shown)

    assert alike(play, 8, strength) == f"{who} makes a check. {'Failure' if who == 'Ada' else 'Success'}."


@pytest.mark.parametrize(("strength", "shown"), [(40, FAIL), (0, 1)])
def test_real_dice_are_asked_for_in_the_same_words_where_the_result_is_certain(fight, strength, shown):
    def ask(figure):
        scene = fight({"real_dice": "d100"}, live=True, str=figure)
        return scene.when("check", who="Ada", skill="STR", against="Foe")

    alike(ask, 9, strength)
    assert ask(strength).view(keeper=False)["question"]["dice"]["kind"] == "1d100"
    story = alike(lambda figure: ask(figure).when("answer", "Ada", question=2, value=shown), 9, strength)
    assert "Ada makes a check." in story


@pytest.mark.parametrize("holder", ["Foe", "Ada"])
def test_a_player_who_rolls_all_their_dice_is_never_asked_for_a_closed_venoms(fight, holder):
    def play(venom):
        scene = fight(live=True, weapons=[kris(*venom)])
        scene = (pick_up(scene) if holder == "Ada" else scene).when("edit", who="Ada", real_dice="all")
        scene.when("edit", who="Bo", real_dice="all")
        return strike(scene, holder, "Bo", "Kris", damage=2, check=FAIL)

    assert "Bo makes a check. Failure." in alike(play, (12, "3d1"), (15, "1d1+2"))


def test_a_check_between_open_sheets_shows_its_figures(fight):
    scene = fight().when("check", who="Ada", skill="STR", against="Bo")
    assert scene.story(keeper=False) == scene.story()
    assert "50" in scene.story()


def test_a_player_cannot_ask_for_a_check_against_anyone(fight):
    assert "Keeper" in fight().refuses("check", "Ada", skill="STR", against="Foe")


@pytest.mark.parametrize("ask", [preview, odds])
def test_a_player_gets_no_figures_for_a_power_that_is_matched_against_a_closed_sheet(fight, ask):
    step = {"do": "use", "power": "Hex", "targets": ["Foe"]}
    answers = [asked(ask, fight({"powers": [HEX]}, pow=figure), **step) for figure in (3, 12, 40)]
    assert answers == [[] if ask is preview else "there are no odds for a check against a closed sheet"] * 3
    assert not isinstance(open := asked(ask, fight({"powers": [HEX]}), **{**step, "targets": ["Bo"]}), str)
    assert open


@pytest.mark.parametrize("ask", [preview, odds])
def test_a_players_figures_for_an_attack_take_no_account_of_a_closed_ward(fight, ask):
    plain, warded = (asked(ask, fight(**foe), do="strike", target="Foe") for foe in ({}, {"ward": 30}))
    assert plain == warded
    assert not isinstance(plain, str)


def test_a_players_refusals_do_not_name_a_closed_sheets_powers_or_weapons(fight):
    scenes = fight(), fight(powers=[HEX], weapons=[kris()])
    for do, keys in (("use", {"power": "Hax"}), ("drop", {"weapon": "Kros"}), ("take", {"weapon": "Kros"})):
        for who in ("Ada", "Foe"):
            assert len({scene.refuses(do, "Ada", who=who, **keys) for scene in scenes}) == 1


def test_handing_over_rounds_does_not_sound_a_closed_sheet_for_guns(fight):
    colt = {"name": "Colt", "caliber": ".45 ACP", "spare": 9}
    scenes = (fight({"weapons": [colt]}, weapons=each) for each in ([], [colt]))
    assert len({scene.refuses("give", "Ada", target="Foe", weapon="Colt", spare=1) for scene in scenes}) == 1


@pytest.mark.parametrize("when", ["on_hit", "on_wound"])
def test_a_weapons_venom_works_for_a_player_who_picks_it_up_and_stays_the_keepers(fight, when):
    def play(venom):
        scene = pick_up(fight(weapons=[kris(*venom, when)]))
        assert when in scene["Ada"]["sheet"]["weapons"][1]["keeper_only"]
        return strike(scene, "Ada", "Bo", damage=[2, 4], **check_against(scene, venom[0])).then(hp={"Bo": 34})

    assert "Bo makes a check. Failure." in alike(play, (9, "1d6"), (30, "2d10"))


def test_a_picked_up_weapon_does_not_show_that_it_has_venom(fight):
    plain = {"name": "Kris", "chance": 50, "damage": "1d4"}
    alike(lambda weapon: pick_up(fight(weapons=[weapon])), plain, kris())


@pytest.mark.parametrize("ask", [preview, odds])
@pytest.mark.parametrize("target", ["Bo", "Foe"])
def test_a_players_figures_for_a_picked_up_weapon_leave_its_venom_out(fight, ask, target):
    scenes = (pick_up(fight(weapons=[each])) for each in (kris(9, "1d3"), kris(30, "9d6")))
    weak, strong = (asked(ask, scene, do="strike", target=target) for scene in scenes)
    assert weak == strong
    assert not isinstance(weak, str)


@pytest.mark.parametrize(
    "step",
    [
        {"do": "give", "who": "Ada", "target": "Bo", "weapon": "Kris"},
        {"do": "drop", "who": "Ada", "weapon": "Kris"},
        {"do": "edit", "who": "Ada", "sheet": {"dex": 17}},
        {"do": "rules", "without": ["powers"]},
        {"do": "rules", "without": ["gear"]},
        {"do": "undo"},
    ],
    ids=str,
)
def test_that_venom_stays_the_keepers_whatever_comes_next(fight, step):
    alike(lambda potency: pick_up(fight(weapons=[kris(potency)])).send(step), 9, 17)


def test_venom_stays_the_keepers_when_the_weapon_is_picked_up_while_powers_is_off(fight):
    def play(potency):
        return switch(pick_up(switch(fight(weapons=[kris(potency)]), off=["powers"])), on=["powers"])

    alike(play, 9, 17)


def test_venom_from_an_open_sheet_stays_open(fight):
    scene = pick_up(fight({"weapons": []}, weapons=[kris(17)], side="investigators"))
    (taken,) = scene.view(keeper=False)["combatants"]["Ada"]["sheet"]["weapons"]
    assert taken["on_wound"] == kris(17)["on_wound"]


def test_a_player_knows_nothing_of_what_someone_hidden_has_dropped(fight):
    def play(name):
        scene = fight(hidden=True, weapons=[name]).when("drop", who="Foe", weapon=name)
        assert scene.refuses("take", "Ada", weapon="Axe") == "nothing has been dropped"
        return scene

    alike(play, "Axe", "Mace")


@pytest.mark.parametrize("bearer", ["Ada", "Foe"])
@pytest.mark.parametrize("rounds", [None, 1, 5])
def test_a_secret_condition_is_not_seen_to_come_tick_or_go(fight, bearer, rounds):
    row = {
        "name": "marked",
        "secret": True,
        "each_round": [{"note": "It spreads."}],
        "on_end": [{"note": "Gone."}],
    }

    def play(added):
        scene = fight(conditions=[row]).when(
            "adjust", who=bearer, add=added, rounds=rounds if added else None
        )
        assert ("It spreads." in scene.when("end_round").story()) == bool(added)
        return scene

    alike(play, ["marked"], [])
    alike(lambda added: play(added).when("rest", days=1), ["marked"], [])


@pytest.mark.parametrize(("bearer", "column"), [("Ada", "chance"), ("Foe", "attacked")])
def test_a_secret_conditions_figures_show_in_no_attack_preview_or_odds(fight, bearer, column):
    def afflicted(secret):
        row = {"name": secret[0], "secret": True, column: secret[1]}
        return fight(conditions=[row]).when("adjust", who=bearer, add=[secret[0]])

    secrets = ("marked", 5), ("blessed", 10)
    assert "Foe is hurt" in alike(lambda secret: strike(afflicted(secret), "Ada", "Foe"), *secrets)
    for ask in (preview, odds):
        first, second = (asked(ask, afflicted(each), do="strike", target="Foe") for each in secrets)
        assert first == second


def test_a_secret_condition_that_hurts_or_hinders_is_not_named(fight):
    def play(secret):
        row = {"name": secret[0], "secret": True, "acts": False, "each_round": [{"damage": secret[1]}]}
        scene = fight(conditions=[row]).when("adjust", who="Ada", add=[secret[0]])
        assert scene.refuses("strike", "Ada", target="Foe") == "Ada cannot act"
        return scene.when("end_round", dice=dice(damage=3))

    assert "40 -> 37" in alike(play, ("marked", "1d4"), ("possessed", "2d6"))


def test_a_secret_condition_that_bars_a_defense_is_not_named(fight):
    def play(name):
        scene = fight(conditions=[{"name": name, "secret": True, "defends": False}], live=True)
        scene.when("adjust", who="Ada", add=[name])
        return scene.when("strike", who="Foe", target="Ada", dice=dice(attack=HIT))

    assert "HP" in alike(play, "marked", "possessed")


def test_a_secret_condition_stays_secret_while_powers_is_off(fight):
    def play(name):
        scene = fight(conditions=[{"name": name, "secret": True}]).when("adjust", who="Ada", add=[name])
        return switch(switch(scene, off=["powers"]).when("end_round"), on=["powers"])

    alike(play, "marked", "possessed")


@pytest.mark.parametrize(("bearer", "column"), [("Ada", "chance"), ("Foe", "attacked")])
def test_the_price_in_luck_does_not_tell_a_secret_conditions_figure(fight, bearer, column):
    def play(figure):
        scene = fight(conditions=[{"name": "marked", "secret": True, column: figure}], live=True)
        switch(scene, on=["luck"]).when("adjust", who=bearer, add=["marked"])
        return scene.when("strike", who="Ada", target="Foe", defense="none", dice=dice(attack=45))

    alike(play, 5, 10)


@pytest.mark.parametrize("step", [{"do": "strike", "target": "Foe"}, {"do": "check", "skill": "Listen"}])
def test_asking_for_real_dice_does_not_tell_a_secret_conditions_figure(fight, step):
    def play(figure):
        row = {"name": "marked", "secret": True, "chance": figure}
        scene = fight({"real_dice": "d100"}, [row], live=True).when("adjust", who="Ada", add=["marked"])
        assert "dice" in scene.send(step, "Ada").view(keeper=False)["question"]
        return scene

    alike(play, 5, 10)


def test_the_choice_of_a_defense_does_not_tell_a_secret_conditions_figure(fight):
    def play(figure):
        scene = fight(conditions=[{"name": "marked", "secret": True, "chance": figure}], live=True)
        scene.when("adjust", who="Ada", add=["marked"])
        scene.when("strike", who="Foe", target="Ada", dice=dice(attack=HIT))
        assert scene.view(keeper=False)["question"]["choices"]
        return scene

    alike(play, 5, 10)


def test_a_failed_check_against_venom_leaves_nothing_to_push_or_to_buy_that_tells_its_potency(fight):
    def play(potency):
        scene = switch(fight(weapons=[kris(potency)], live=True), on=["luck"])
        return strike(scene, check=60, damage=[2, 4])

    assert "Ada makes a check. Failure." in alike(play, 9, 15)
