"""What the table learns of written rules. Most tests play a fight twice, with another secret."""

import json

import msgspec
import pytest

from affray.analysis.odds import odds
from affray.analysis.preview import preview
from affray.errors import Problem
from affray.loading import installed
from affray.plugin_system.adopting import read_pack, rules_of_game
from affray.plugin_system.packing import pack_of
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.parsing import find
from affray.testing import given
from affray.views.forms import forms, offers
from affray.views.packs import handout
from affray.views.past import TablePast
from affray.views.recap import recap
from tests.plugins.duel import dice

CANE = {"name": "Cane", "chance": 50, "damage": "1d4"}
ANYONE = {"edition": "classic", "hp": 40, "weapons": [CANE], "skills": {"Listen": 50, "Dodge": 50}}
ADA = {**ANYONE, "name": "Ada", "side": "investigators", "dex": 16}
BO = {**ADA, "name": "Bo", "dex": 12}
FOE = {**ANYONE, "name": "Foe", "dex": 8}
HEXED = {"name": "hexed", "secret": True}
FOG = {"name": "Fog", "change": "attack chance", "add": -10}
TRIP = {"name": "Trip", "on": "attack", "then": [{"add": "prone"}]}
UNDEAD = {"if": {"target.tags": "undead"}}
SECRET = {"name": "Doom", "secret": True}
TAGS = ["undead"], []


@pytest.fixture(params=["percentile", "seventh"])
def fight(request):
    def start(*written, ada=(), foe=(), others=(), tables=(), **setup):
        sheets = {**ADA, **dict(ada)}, BO, {**FOE, **dict(foe)}, *others
        rules, tables = [request.param, "powers", "melee", "armor"], {"conditions": [HEXED], **dict(tables)}
        return given(*sheets, rules=rules, tables=tables, written=written, **setup)

    return start


def strike(scene, who="Ada", target="Foe", **shown):
    shown = dice(**{"attack": 30, "damage": 2, **shown})
    return scene.when("strike", who=who, target=target, defense="none", dice=shown, force=True)


def asked(ask, scene, **step):
    """What Ada's player gets for asking, which may be a refusal."""
    try:
        return msgspec.to_builtins(ask(scene.history.state, scene.catalog, step, scene["Ada"]["id"]))
    except Problem as problem:
        return str(problem)


def told(scene):
    """All that the table has heard, what it sees now, and what Ada's player can ask."""
    past, state = TablePast(scene.history), scene.history.state
    heard = [past.events(entry) for entry in scene.history.entries(1)]
    buttons = [*offers(state, scene.catalog, find(state, "Ada"), keeper=False)]
    blanks = forms(RuleSet.of(scene.catalog, state.rules), keeper=False)
    every = [heard, scene.view(keeper=False), buttons, blanks, recap(scene.history, keeper=False)]
    return json.dumps(msgspec.to_builtins(every), indent=0).splitlines()


def foreseen(scene, target="Foe"):
    return [asked(ask, scene, do="strike", target=target) for ask in (preview, odds)]


def alike(play, *secrets):
    """Gives the story of the last step, as the table has it."""
    first, second = map(play, secrets)
    assert told(first) == told(second)
    assert first.history.lines != second.history.lines
    return first.story(keeper=False)


def test_the_table_is_told_that_a_rule_is_on_and_sees_it_in_the_arithmetic(fight):
    scene = fight().when("rules", rule=[FOG])
    assert scene.story(keeper=False) == "The rules change: Fog on."
    assert "Fog" in scene.view(keeper=False)["rules"]
    assert "Fog" in str(foreseen(scene))
    assert "Fog" in strike(scene).story(keeper=False)


@pytest.mark.parametrize(
    "asking",
    [{"target.conditions": "prone"}, {"weapon.kind": "melee"}, {"round": 1}, {"who.hp": 40}],
    ids=str,
)
def test_a_rule_that_asks_what_anyone_can_see_is_in_the_open(fight, asking):
    scene = fight({**FOG, "if": asking}, {**TRIP, "if": asking | {"hit": True}, "then": [{"add": "dizzy"}]})
    story = strike(scene.when("adjust", who="Foe", add=["prone"])).story(keeper=False)
    assert ("Fog" in story, "Trip" in story) == (True, True)


@pytest.mark.parametrize("place", ["if", "unless"])
@pytest.mark.parametrize(
    ("asking", "sheet"),
    [
        ({"target.tags": "undead"}, {"tags": ["undead"]}),
        ({"target.side": "cult"}, {"side": "cult"}),
        ({"target.hp": "> 40"}, {"hp": 41}),
        ({"target.mp": 3}, {"mp": 3}),
        ({"target.skills.Lore": "> 50"}, {"skills": {"Lore": 60, "Dodge": 50}}),
        ({"target.tags": "undead", "round": 9}, {"tags": ["undead"]}),
    ],
    ids=str,
)
def test_a_total_is_the_keepers_if_a_rule_asks_about_a_closed_sheet(fight, place, asking, sheet):
    rule = {**FOG, place: asking}
    assert "50" not in alike(lambda foe: strike(fight(rule, foe=foe)), sheet, {})
    assert foreseen(fight(rule, foe=sheet)) == foreseen(fight(rule))
    assert "50" in strike(fight(rule, foe=sheet), target="Bo").story(keeper=False)


@pytest.mark.parametrize("number", ["attack chance", "damage", "wound"])
def test_a_total_is_the_keepers_if_a_rule_asks_about_a_secret_condition(fight, number):
    def start(condition):
        rule = {**FOG, "change": number, "add": 0, "if": {"who.conditions": "hexed"}}
        return fight(rule).when("adjust", who="Ada", add=condition, mp=-1)

    alike(lambda condition: strike(start(condition), target="Bo"), ["hexed"], [])
    assert foreseen(start(["hexed"]), "Bo") == foreseen(start([]), "Bo")


@pytest.mark.parametrize("number", ["attack chance", "damage", "wound"])
def test_odds_do_not_tell_whether_a_rule_applies_to_a_closed_sheet(fight, number):
    rule = {"name": "Silver", "change": number, "times": 2, **UNDEAD}
    assert foreseen(fight(rule, foe={"tags": ["undead"]})) == foreseen(fight(rule))


def test_a_rule_that_acts_on_a_closed_fact_is_not_named(fight):
    def play(name):
        then = [{"note": "Sparks fly."}, {"add": "prone"}]
        rules = [
            {**TRIP, "name": each, "then": then, "if": {"target.tags": each}} for each in ("Holy", "Iron")
        ]
        return strike(fight(*rules, foe={"tags": [name]}))

    assert "prone" in alike(play, "Holy", "Iron")


@pytest.mark.parametrize("outcome", [{"ward": 2}, {"drain": "APP", "by": 1}, {"add": "hexed"}], ids=str)
def test_a_rule_that_acts_unseen_does_not_give_a_closed_fact_away(fight, outcome):
    alike(lambda tags: strike(fight({**TRIP, **UNDEAD, "then": [outcome]}, foe={"tags": tags})), *TAGS)


@pytest.mark.parametrize("rule", [FOG, TRIP, {"power": True, "then": [{"heal": 1}]}], ids=str)
def test_writing_switching_rewriting_and_forgetting_a_secret_rule_are_not_told(fight, rule):
    def play(name):
        scene, text = fight(), {**rule, **SECRET, "name": name, "about": f"{name} comes."}
        switches = {"without": [name]}, {"with": [name]}, {"rule": [{**text, "about": "Later."}]}
        off = {"rule": [{**text, "enabled": False}]}
        for step in ({"rule": [text]}, *switches, off, {"forget": [name]}, off, {"rule": [text]}):
            assert not scene.send({"do": "rules", **step}).story(keeper=False)
        return scene.when("undo").when("redo")

    alike(play, "Doom", "Weird")


def test_a_pack_of_nothing_but_secret_rules_is_adopted_and_removed_unseen(fight):
    def play(name):
        scene = fight().when("rules", packs=[{"name": name, "rule": [{**FOG, **SECRET, "name": name}]}])
        return scene.when("rules", remove_packs=[name])

    alike(play, "The Curse of Yig", "The Mark of Dagon")


@pytest.mark.parametrize("number", ["attack chance", "damage", "wound", "armor"])
def test_a_total_that_a_secret_rule_changes_is_the_keepers(fight, number):
    def play(terms):
        scene = fight({**SECRET, "change": number, **terms}, ada={"armor": ["Leather"]})
        return strike(scene, "Bo", "Ada", damage=4)

    alike(play, {"at_most": 60}, {"name": "Weird", "add": 0, "times": 1})


def test_a_secret_rule_that_does_not_apply_leaves_no_trace(fight):
    never = {**SECRET, "if": {"round": 9}}
    rules = [{**FOG, **never}, {**TRIP, **never, "name": "Weird"}]
    alike(lambda rules: strike(fight(*rules)), rules, [])


@pytest.mark.parametrize(
    "outcome",
    [
        {"add": "prone"},
        {"damage": "2d1"},
        {"drain": "STR", "by": 1},
        {"sanity": "1/1"},
        {"check": "CON", "against": 12, "failure": [{"add": "prone"}]},
    ],
    ids=str,
)
def test_what_a_secret_rule_causes_is_told_without_its_cause(fight, outcome):
    def play(name):
        rule = {**SECRET, "name": name, "on": "round end", "if": {"who.name": "Ada"}}
        return fight({**rule, "then": [{"note": f"{name} stirs."}, outcome]}).when("end_round")

    assert "Ada" in alike(play, "Doom", "Weird")


def test_a_table_that_only_a_secret_rule_rolls_on_is_not_told(fight):
    def play(name):
        omens = {
            "name": name,
            "dice": "1d1",
            "rows": [{"up_to": 1, "text": name, "then": [{"add": "prone"}]}],
        }
        return strike(fight({**TRIP, **SECRET, "then": [{"roll_on": name}]}, tables={"rolled": [omens]}))

    assert "prone" in alike(play, "Omens", "Portents")


@pytest.mark.parametrize(
    "rule",
    [
        FOG,
        {"change": "damage", "times": 3},
        {"change": "wound", "add": 4},
        {**TRIP, "then": [{"damage": 50}]},
    ],
    ids=str,
)
@pytest.mark.parametrize("target", ["Bo", "Foe"])
def test_a_players_odds_leave_a_secret_rule_out(fight, rule, target):
    step = {"do": "strike", "target": target}
    assert asked(odds, fight({**rule, **SECRET}), **step) == asked(odds, fight(), **step)


@pytest.mark.parametrize(
    "secrets",
    [
        ({"change": "attack chance", "add": 5}, {"change": "attack chance", "add": -5}),
        ({**TRIP, "then": [{"damage": "2d1", "to": "who"}]}, {**TRIP, "then": [{"damage": 2, "to": "who"}]}),
        [{**TRIP, "then": [{"check": "CON", "against": each, "to": "who"}]} for each in (9, 12)],
    ],
    ids=["chance", "damage", "check"],
)
def test_whoever_rolls_real_dice_is_not_told_a_secret_rules_figures(fight, secrets):
    def play(rule):
        scene = fight({**rule, **SECRET}, ada={"real_dice": "all"}, live=True)
        scene.when("strike", "Ada", target="Foe")
        seen.append(views := [])
        while question := scene.view().get("question"):
            views.append(scene.view(keeper=False))
            value = question["choices"][0]["value"] if question["choices"] else 95
            scene.when("answer", question=question["id"], value=value)
        return scene

    seen = []
    alike(play, *secrets)
    assert seen[0] == seen[1] != []


def test_only_the_keeper_can_use_a_secret_power(fight):
    power = {**SECRET, "power": True, "then": [{"add": "prone"}]}
    alike(lambda rules: fight(*rules), [power], [])
    for guess in ("Doom", "Dom"):
        refusals = {each.refuses("use", "Ada", power=guess) for each in (fight(power, live=True), fight())}
        assert len(refusals) == 1

    def play(name):
        return fight({**power, "name": name}).when("use", who="Ada", power=name, targets=["Bo"])

    assert "prone" in alike(play, "Doom", "Weird")


def test_the_table_does_not_learn_that_a_closed_sheet_fits_a_power(fight):
    power = {"name": "Rally", "power": True, "then": [{"heal": 1}], "if": {"who.tags": "undead"}}
    alike(lambda tags: fight(power, foe={"tags": tags}), *TAGS)
    scene = fight(power, foe={"tags": ["undead"]}).when("use", who="Foe", power="Rally")
    assert "Rally" not in scene.story(keeper=False)


def test_a_power_that_asks_about_a_secret_condition_does_not_tell_its_bearer(fight):
    power = {"name": "Rally", "power": True, "then": [{"heal": 1}], "unless": {"who.conditions": "hexed"}}
    alike(lambda add: fight(power).when("adjust", who="Ada", add=add, mp=-1), ["hexed"], [])


def test_a_refusal_does_not_name_a_secret_rule_to_a_player(fight, monkeypatch):
    scene = fight({**FOG, **SECRET})
    monkeypatch.setattr("affray.limits.TESTS", 0)
    assert "Doom" in scene.refuses("strike", who="Ada", target="Foe")
    assert "Doom" not in scene.refuses("strike", "Ada", target="Foe") + str(foreseen(scene))


LURKERS = """
def lurkers(fight, who):
    return sum("lurker" in each.sheet.plain().get("tags", ()) for each in fight.combatants)
RULE = Rule(
    name="jinx", summary="For tests.", facts=[Fact("lurkers", Combatant, "number", lurkers, "{it} senses")]
)
"""


@pytest.mark.parametrize(
    "text",
    [FOG, {**TRIP, "then": [{"add": "hexed"}]}, {"name": "Sense", "power": True, "then": [{"heal": 1}]}],
    ids=["change", "on", "power"],
)
def test_a_python_rules_fact_does_not_give_a_third_partys_sheet_away(fight, rule, text):
    def start(tags):
        return fight({**text, "if": {"who.lurkers": 1}}, foe={"tags": tags}, adding=[jinx])

    jinx = rule(LURKERS)
    alike(lambda tags: strike(start(tags), target="Bo"), ["lurker"], [])
    assert foreseen(start(["lurker"]), "Bo") == foreseen(start([]), "Bo")


def test_a_python_rules_fact_does_not_give_away_that_someone_is_hidden(fight, rule):
    def start(others):
        return fight({**FOG, "if": {"who.lurkers": 1}}, others=others, adding=[jinx])

    jinx, hidden = rule(LURKERS), [{"name": "Ghoul", "hidden": True, "tags": ["lurker"], "dex": 3}]
    alike(lambda others: strike(start(others), target="Bo"), hidden, [])
    assert foreseen(start(hidden), "Bo") == foreseen(start([]), "Bo")


def handed_out(*rules, **more):
    pack = read_pack(installed(), {"name": "Harbor", "rule": [FOG, *rules], **more})
    return handout(installed(), rules_of_game(installed(), "classic"), pack)


OMENS = {"name": "Omens", "dice": "1d1", "rows": [{"up_to": 1, "text": "Rats.", "then": [{"add": "gnawed"}]}]}
GNAWED = {"name": "gnawed", "chance": -5}
OMINOUS = {"rolled": [OMENS], "conditions": [GNAWED]}


@pytest.mark.parametrize(
    ("rules", "more"),
    [
        ([{**FOG, **SECRET, "about": "Dagon wakes."}], {}),
        ([{**TRIP, "enabled": False}], {}),
        ([{**TRIP, **SECRET, "then": [{"roll_on": "Omens"}]}], {"tables": OMINOUS}),
        ([{**TRIP, "then": [{"add": "hexed"}]}], {"tables": {"conditions": [HEXED]}}),
        ([{**TRIP, "if": {"who.conditions": ["Hexed"]}}], {"tables": {"conditions": [HEXED]}}),
        ([], {"tables": {**OMINOUS, "conditions": [GNAWED, {**HEXED, "on_end": [{"roll_on": "Omens"}]}]}}),
        (
            [],
            {
                "combatant": [{**FOE, "armor": ["Hide of Yig"]}],
                "tables": {"armor": [{"name": "Hide of Yig", "sp": 2}]},
            },
        ),
        ([], {"with": ["spitting_cobra"]}),
    ],
    ids=["secret", "off", "its rows", "adds", "asks", "a secret condition's rows", "foes", "unlisted"],
)
def test_the_handout_has_nothing_secret_and_no_rule_that_is_off(rules, more):
    assert handed_out(*rules, **more) == handed_out()
    assert "Fog" in handed_out()


def test_the_handout_has_no_row_that_only_a_secret_rule_of_another_pack_names():
    doom = {**TRIP, **SECRET, "pack": "Dark", "then": [{"roll_on": "Omens"}]}
    now = given(ADA, tables=OMINOUS, written=[FOG, doom]).history.state.rules
    assert "Omens" not in handout(installed(), now, pack_of(RuleSet.of(installed(), now), None))
