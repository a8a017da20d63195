"""A fight's own rows: changing them, pasting them, and rolling on them."""

import pytest

from affray.declarations.tables import cells_of
from affray.errors import Invalid
from affray.fight_file.spreadsheet import pasted_rows
from affray.plugin_system.ruleset import RuleSet
from affray.testing import given
from tests.engine.people import ADA, ARM_SHOT, BO, THUG

OILSKIN = {"name": "Oilskin", "sp": 3, "dex": -5}
SOAKED = {"name": "soaked", "chance": -10}
TIDES = {
    "name": "Tides",
    "dice": "1d6",
    "rows": [{"up_to": 4, "text": "A wave.", "then": [{"damage": 2}]}, {"up_to": 6, "text": "Calm."}],
}


def rules_of(scene):
    return RuleSet.of(scene.catalog, scene.history.state.rules)


def row(scene, table, name):
    return rules_of(scene).rows(table).get(name)


def removing(table, name):
    return {table: [{"name": name, "removed": True}]}


def pasted(text, table="armor", key=None):
    return pasted_rows(rules_of(given()), table, text, key)


def test_an_added_row_can_be_worn_and_a_change_to_it_counts_at_once():
    scene = given(ADA).when("rules", tables={"armor": [{**OILSKIN, "covers": "arms"}]})
    scene.when("join", sheet={**THUG, "armor": ["oilskin"]})
    scene.when("fire", who="Ada", target="Thug", dice=ARM_SHOT).then(hp={"Thug": 26})
    scene.when("rules", tables={"armor": [{"name": "OILSKIN", "sp": 4}]})
    scene.when("fire", who="Ada", target="Thug", dice=ARM_SHOT).then(hp={"Thug": 23})


def test_a_removed_row_is_gone_until_that_is_undone():
    scene = given().when("rules", tables=removing("armor", "leather"))
    assert "Leather" in scene.refuses("join", sheet={**THUG, "armor": ["Leather"]})
    scene.when("undo").when("join", sheet={**THUG, "armor": ["Leather"]})


def test_a_removed_row_is_put_back_as_it_was_or_written_afresh():
    shipped = row(given(), "armor", "Leather")
    scene = given(tables=removing("armor", "Leather"))
    scene.when("rules", tables={"armor": [{"name": "Leather", "sp": 9}]})
    assert (row(scene, "armor", "Leather").sp, row(scene, "armor", "Leather").dex) == (9, 0)
    scene.when("undo").when("rules", tables={"armor": [cells_of(shipped)]})
    assert row(scene, "armor", "Leather") == shipped


@pytest.mark.parametrize("packs", [["Harbor"], ["Harbor", "Harbor"], ["Harbor", "Pier"]], ids=" ".join)
def test_removing_a_pack_brings_back_the_keepers_own_rule_and_rows(packs):
    fog = {"name": "Fog", "change": "attack chance", "add": -20, "enabled": False}
    own = [{"name": "Leather", "sp": 12}, {"name": "Scale", "sp": 7}, OILSKIN]
    scene = given().when("rules", rule=[fog], tables={"armor": own})
    before = rules_of(scene)
    rows = [{"name": "Leather", "sp": 8, "dex": -9}, {"name": "Scale", "sp": 7}, {**OILSKIN, "sp": 1}]
    for name in packs:
        theirs = {**fog, "name": "fog", "add": -5, "enabled": True}
        scene.when("rules", packs=[{"name": name, "rule": [theirs], "tables": {"armor": rows}}])
    assert (row(scene, "armor", "Leather").sp, row(scene, "armor", "Oilskin").sp) == (8, 1)
    for name in dict.fromkeys(packs):
        scene.when("rules", remove_packs=[name])
    after = rules_of(scene)
    assert (after.chosen.written, after.chosen.wanted) == (before.chosen.written, before.chosen.wanted)
    assert [*after.rows("armor")] == [*before.rows("armor")]


def test_removing_a_pack_puts_back_the_shipped_rows_and_leaves_its_own():
    rows = [{"name": "Leather", "sp": 9}, {"name": "Scale", "removed": True}, OILSKIN]
    scene = given().when("rules", packs=[{"name": "Harbor", "tables": {"armor": rows}}])
    scene.when("rules", remove_packs=["Harbor"])
    assert [*rules_of(scene).rows("armor")] == [
        *rules_of(given()).rows("armor"),
        row(scene, "armor", "Oilskin"),
    ]


@pytest.mark.parametrize(
    ("table", "name", "words"),
    [
        ("calibers", ".45 ACP", "Ada"),
        ("melee", "Club", "Thug"),
        ("armor", "Oilskin", "Bo"),
        ("conditions", "soaked", "the rule Spray names it"),
        ("rolled", "Tides", "the condition adrift names it"),
        ("rolled", "madness", "cannot do without"),
        ("locations", "head", "cannot do without"),
        ("armor", "Lether", "Leather"),
    ],
)
def test_a_row_that_is_in_use_or_is_not_there_cannot_be_removed(table, name, words):
    adrift = {"name": "adrift", "each_round": [{"roll_on": "Tides"}]}
    tables = {"armor": [OILSKIN], "conditions": [SOAKED, adrift], "rolled": [TIDES]}
    spray = {"name": "Spray", "on": "wound", "then": [{"add": "soaked"}]}
    scene = given(ADA, THUG, {**BO, "armor": ["Oilskin"]}, tables=tables, written=[spray])
    assert words in scene.refuses("rules", tables=removing(table, name))


def test_a_row_can_go_together_with_the_rule_that_names_it():
    spray = {"name": "Spray", "on": "wound", "then": [{"add": "soaked"}]}
    scene = given(tables={"conditions": [SOAKED]}, written=[spray])
    assert not row(
        scene.when("rules", forget=["Spray"], tables=removing("conditions", "soaked")), "conditions", "soaked"
    )


def test_a_word_that_only_happens_to_be_a_rows_name_does_not_hold_it():
    rule = {"name": "Members", "change": "damage", "add": 1, "if": {"who.tags": "club"}}
    assert not row(given(written=[rule]).when("rules", tables=removing("melee", "Club")), "melee", "Club")


PASTES = {
    "tabs": "name\tsp\tdex\nOilskin\t3\t-5",
    "commas": "name, sp, dex\r\nOilskin, 3, -5\r\n",
    "semicolons": '\ufeff"name";"sp";"dex"\n"Oilskin";"3";"-5"',
    "markdown": "| name | sp | dex |\n|---|:-:|---|\n| Oilskin | 3 | -5 |",
    "case and order": "DEX,Name,SP\n-5,Oilskin,3",
    "empty rows and columns": "\n,,,,\n,name,sp,dex,\n\n,Oilskin,3,-5,\n,,,,\n",
    "a title": "Armor; ours, 1925\n\nname,sp,dex\nOilskin,3,-5",
    "no header": "Oilskin\t3\t-5",
    "no header, bars": "Oilskin | 3 | -5",
    "no header, markdown": "| Oilskin | 3 | -5 |",
}


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_rows_are_read_as_people_paste_them(text):
    assert pasted(text) == [OILSKIN]


def test_a_pasted_row_changes_only_the_cells_that_it_gives():
    leather = row(given(tables={"armor": pasted("name,sp,dex\nleather,4,")}), "armor", "Leather")
    assert (leather.name, leather.sp, leather.dex) == ("Leather", 4, -5)


def test_yes_and_no_are_true_and_false():
    assert pasted("name,acts,secret\ndazed,No,YES", "conditions") == [
        {"name": "dazed", "acts": False, "secret": True}
    ]


@pytest.mark.parametrize("header", ["", "up to\ttext\n"])
def test_a_rolled_tables_rows_may_begin_with_spans(header):
    rows = pasted(f"{header}01-04\tA wave, cold.\n5\tCalm.\n6 \u2013 00\tFog.", "rolled", "rows")
    assert [(each["up_to"], each["text"]) for each in rows] == [
        (4, "A wave, cold."),
        (5, "Calm."),
        (100, "Fog."),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,sp\n,,\n", "no rows"),
        ("name,sp,dexx\nOilskin,3,1", "dexx.*dex"),
        ("name,sp,SP\nOilskin,3,1", "twice"),
        ("name,sp\nOilskin,3,1", "line 2: '1' is in no column"),
        ("Oilskin, long;3", "not clear what separates"),
        ("Oilskin,1\n" * 501, "limit of 500"),
    ],
    ids=lambda each: each[:20],
)
def test_a_faulty_paste_says_what_is_wrong(text, words):
    with pytest.raises(Invalid, match=words):
        pasted(text)


def test_a_roll_on_a_table_befalls_whoever_is_named_and_nobody_else():
    scene = given(ADA, BO, tables={"rolled": [TIDES]})
    scene.when("roll_on", table="tides", who="Bo", dice={"table": [4]}).then(hp={"Ada": 14, "Bo": 10})
    assert "A wave." in scene.story(keeper=False)
    scene.when("roll_on", table="Tides", who="Bo", dice={"table": [5]}).then(hp={"Bo": 10})
    scene.when("roll_on", table="Tides", dice={"table": [1]}).then(hp={"Ada": 14, "Bo": 10})
    assert "A wave." in scene.story()


def test_a_roll_on_a_table_is_the_keepers_and_may_be_secret():
    scene = given(ADA, tables={"rolled": [TIDES]})
    scene.when("roll_on", table="Tides", secret=True, dice={"table": [6]})
    assert ("Calm." in scene.story(), scene.story(keeper=False)) == (True, "")
    assert "Keeper" in scene.refuses("roll_on", player="Ada", table="Tides")
    assert "Tides" in scene.refuses("roll_on", table="Tidez")


def test_a_rolled_table_must_cover_its_dice_and_cannot_roll_on_itself_forever():
    assert "must go up to 8" in given().refuses("rules", tables={"rolled": [{**TIDES, "dice": "1d8"}]})
    loop = {**TIDES, "rows": [{"up_to": 6, "then": [{"roll_on": "Tides"}]}]}
    assert "over 8 deep" in given(ADA, tables={"rolled": [loop]}).refuses("roll_on", table="Tides", who="Ada")
