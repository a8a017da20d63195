"""How the engine treats rules: choosing them, and surviving them."""

import re
from importlib.metadata import EntryPoint

import pytest

from affray import loading
from affray.analysis.odds import odds
from affray.errors import Invalid, Problem
from affray.loading import installed
from affray.log.history import History
from affray.plugin_system.catalog import Catalog
from affray.testing import given
from tests.engine.people import ADA, ARM_SHOT, THUG


@pytest.mark.parametrize(
    "source",
    [
        "@react\ndef f(event: Damaged): 1 / 0",
        "@terms\ndef f(quantity: Wound): yield 1 / 0",
        "@terms\ndef f(quantity: Wound): yield 5",
        "@terms\ndef f(quantity: Wound): yield Times(1.5, 'a float')",
        "@react\ndef f(fight, event: Damaged): fight.emit(Jinx('high'))",
        "@react\ndef f(fight, event: Damaged): fight.emit('jinx')",
        "@react\ndef f(fight, event: Damaged): fight.keep(event.target, Luck('lots'))",
        "@react\ndef f(fight, event: Damaged): fight.set_counter(event.target, 'hp', 1.5)",
        "@react\ndef f(fight, event: Damaged): event.target.counters = {}",
        "@react\ndef f(fight, event: Damaged): raise SystemExit",
        "@react\ndef f(fight, event: Damaged): fight.emit(event)",
        "@judge\ndef f(fight, shot): return Verdict(fight.roll('x', D20), True)",
        "@locations\ndef f(target): return 'head'",
        "@layers\ndef f(blow): return ['a vest']",
    ],
)
def test_a_faulty_rule_fails_one_command_by_name_and_the_fight_goes_on(rule, source):
    scene = given(ADA, THUG, rules=["percentile", "firearms", "armor"], adding=[rule(source)])
    before = scene.view()
    assert "jinx" in scene.refuses("fire", who="Ada", target="Thug", dice={"attack": [30]})
    assert scene.view() == before
    scene.when("rules", without=["jinx"])
    scene.when("fire", who="Ada", target="Thug", dice={"attack": [30], "damage": [5]}).then(damage=[7])


@pytest.mark.parametrize("body", ["yield Meter('Luck', 'lots', 3)", "raise SystemExit"])
def test_a_faulty_panel_does_not_keep_the_fight_off_the_screen(rule, body):
    scene = given(ADA, adding=[rule(f"@panel\ndef f(who): {body}")])
    assert scene["Ada"]["panels"]["jinx"][0]["items"] == ["this panel failed"]


def test_a_hook_with_a_misspelt_parameter_is_refused_when_the_rule_goes_on(rule):
    scene = given(ADA)
    scene.catalog = installed().plus(rule("@react\ndef f(fihgt, event): ..."))
    assert "fihgt" in scene.refuses("rules", **{"with": ["jinx"]})


PRAY = "class Pray(Command):\n do = 'pray'\n"
NEW = "RULE = Rule(name='jinx', summary='', {})"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ny = 1 / 0", "jinx.py, line 12: ZeroDivisionError"),
        ("del RULE", "jinx.py: a rule needs `RULE"),
        (NEW.format("needs='percentile'"), "line 11: TypeError: `needs` must be a list"),
        (NEW.format("slot=dict"), "must be a subclass of msgspec.Struct"),
        (NEW.format("options=Jinx"), "`level` in Jinx needs a default"),
        (NEW.format("commands=[Luck]"), "must be a subclass of Command"),
        (NEW.format("commands=[Command]"), 'Command needs `do = "its_name"`'),
        (PRAY + " players = 'no'\n" + NEW.format("commands=[Pray]"), "`players` in Pray must be one of"),
        (PRAY + " do = 'fire'\n" + NEW.format("commands=[Pray]"), "both have the command fire"),
        (PRAY + " do = 'next'\n" + NEW.format("commands=[Pray]"), "both have the command next"),
        (PRAY + " do = 'undo'\n" + NEW.format("commands=[Pray]"), "both have the command undo"),
        (
            "from pathlib import Path\n" + NEW.format("tables=[Table(Path('armor.csv'), Row, 'hide')]"),
            "armor and jinx both have a table called armor; rename one",
        ),
        ("@terms\ndef f(q: Wound): yield", "a `terms` hook takes `fight` and `quantity`"),
        ("@terms\ndef f(quantity: Damaged): yield", "must be a kind of Quantity, and Damaged is not"),
        ("@react\ndef f(event: Damaged | Wound): ...", "must be a kind of Signal, and Wound is not"),
        ("@react\ndef f(event: list[Damaged]): ...", "`event` in f must be a class"),
        ("@react\ndef f(event: Damaged): yield", "f cannot `yield`"),
        ("@terms\ndef f(quantity: Wound): return Add(1, 'luck')", "jinx failed: f must `yield`"),
        ("@objections\ndef f(intent: Attack): return 'no'", "jinx failed: f must `yield`"),
        (
            "@react\ndef f(fight, event: Damaged): fight.options(Luck)",
            "Luck is not the `slot` or the `options`",
        ),
        ("@react\ndef f(event: Damaged):\n 1 / 0", "division by zero (jinx.py, line 13)"),
    ],
)
def test_a_beginners_mistake_is_named(rule, source, message):
    with pytest.raises(Problem, match=re.escape(message)):
        given(ADA, THUG, adding=[rule(source)]).when("fire", who="Ada", target="Thug", dice=ARM_SHOT)


def test_a_rules_own_hook_needs_no_annotations(rule):
    source = f"""
@Hook
def omens(fight, who): ...
{NEW.format("hooks=[omens]")}
@omens
def crow(who): yield 2
@terms
def f(fight, quantity: Wound): yield Add(sum(fight.each(omens, quantity.blow.target)), "omens")
"""
    given(THUG, adding=[rule(source)]).when("hurt", targets="Thug", damage=1).then(damage=[3])


def test_a_question_with_no_advice_gets_its_default_in_the_odds(rule):
    source = "@terms\ndef f(fight, quantity: Wound): yield Add(int(fight.ask(Question('more', '?', default='3'))), 'luck')"  # noqa: E501
    scene = given(THUG, adding=[rule(source)])
    step = {"do": "hurt", "targets": "Thug", "damage": 1}
    assert odds(scene.history.state, scene.catalog, step, live=True).mean_damage == 4


def test_a_rules_state_and_events_are_the_keepers_unless_it_says_otherwise(rule):
    source = "@react\ndef f(fight, event: RoundEnded):\n for who in fight.combatants: fight.keep(who, Luck(3)); fight.emit(Jinx(3))"  # noqa: E501
    scene = given(ADA, adding=[rule(source)]).when("end_round")
    assert (scene["Ada"]["state"]["jinx"], len(scene.events("jinx"))) == ({"left": 3}, 1)
    assert "jinx" not in str([scene.view(keeper=False)["combatants"], scene.events(keeper=False)])


def test_an_installed_rule_acts_only_where_it_is_named(rule):
    module = rule("RULE = Rule(name='jinx', summary='', standard=True)")
    assert "jinx" not in installed().plus(module).standard


def test_one_rule_that_does_not_load_spoils_only_the_fights_that_name_it(monkeypatch):
    points = [
        *loading.entry_points(group="affray.rules"),
        EntryPoint("rotten", "no_such_module", "affray.rules"),
    ]
    monkeypatch.setattr(loading, "entry_points", lambda group: points)
    found = installed.__wrapped__()
    assert found["armor"].name == "armor"
    with pytest.raises(Invalid, match="rotten is installed but does not load: ModuleNotFoundError"):
        found["rotten"]


def test_a_rule_that_exits_as_it_loads_is_refused_like_any_that_does_not_load(rule):
    with pytest.raises(Invalid, match="SystemExit: 3"):
        rule("raise SystemExit(3)")


def test_a_rival_replaces_its_rival_and_takes_its_dependents_with_it():
    (event,) = given(ADA).send({"do": "rules", "with": "d20"}).events("rules_changed")
    assert event["rules"] == [
        "armor",
        "creatures",
        "d20",
        "distance",
        "gear",
        "hit_location",
        "pepper_spray",
        "powers",
    ]
    assert "firearms off" in event["line"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"with": ["armour"]}, "did you mean 'armor'?"),
        ({"with": ["d20", "melee"]}, "melee needs percentile"),
        ({"with": ["d20", "percentile"]}, "are rivals"),
        ({"without": ["percentile"]}, "a fight needs d20 or percentile"),
        ({"with": ["armor"], "without": ["armor"]}, "both on and off"),
        ({"set": {"armor.layerng": "best"}}, "did you mean 'layering'?"),
        ({"set": {"armor.layering": "worst"}}, "unknown value 'worst'"),
        ({"set": {"melee.reach": 1}}, "melee has no options"),
        ({"tables": {"calibres": []}}, "did you mean 'calibers'?"),
        ({"tables": {"calibers": [{"name": ".455"}]}}, "table calibers, row 1: missing key `damage`"),
    ],
)
def test_rules_that_cannot_be_are_refused(change, message):
    assert message in given(ADA).refuses("rules", **change)


def test_a_keeper_adds_and_changes_rows_without_code():
    tables = {
        "calibers": [{"name": ".455 Webley", "damage": "1d10+3"}, {"name": ".45acp", "damage": "1d10+9"}]
    }
    webley = {"name": "Webley", "caliber": ".455 webley"}
    scene = given({**ADA, "weapons": [*ADA["weapons"], webley]}, THUG, tables=tables)
    scene.when("fire", who="Ada", target="Thug", weapon="Webley", dice=ARM_SHOT).then(damage=[8])
    scene.when("end_round").when(
        "fire", who="Ada", target="Thug", weapon="Colt", dice={**ARM_SHOT, "shock": [1]}
    )
    scene.then(damage=[14]).when("fire", who="Ada", target="Thug", dice={"attack": [90]}).then(chance=[45])


def test_the_effects_of_a_rule_that_is_off_sleep():
    scene = given(THUG).when("adjust", who="Thug", add=["burning"]).when("rules", without=["ammo"])
    scene.when("end_round", rounds=9).then(hp={"Thug": 30}, conditions={"Thug": []})
    assert scene.send({"do": "rules", "with": ["ammo"]})["Thug"]["effects"][0]["rounds"] == 6


def test_a_fight_whose_rule_is_missing_says_so_until_the_keeper_goes_on_without_it():
    scene = given({**ADA, "armor": ["Class 1"]}, THUG)
    scene.catalog = Catalog(module for name, module in installed().plugins.items() if name != "armor")
    scene.history = History(scene.history.lines)
    assert "uses armor version 1, but it is not installed" in scene.refuses("next")
    assert scene.view()["faults"]
    scene.when("rules", without=["armor"]).when("edit", who="Ada", sheet={"dex": 16})
    scene.when("fire", who="Ada", target="Thug", dice=ARM_SHOT).then(chance=[50], damage=[7])
    assert scene["Ada"]["sheet"]["armor"] == ["Class 1"]


def test_a_rule_that_lists_another_rules_part_is_named(rule):
    borrower = rule(
        'from affray_plugins.combat import acts\nRULE = Rule(name="jinx", summary=".", parts=[acts])'
    )
    with pytest.raises(Problem, match=r"jinx failed.*listed twice"):
        given(ADA, adding=[borrower])
