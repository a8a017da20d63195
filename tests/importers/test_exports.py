import json

import pytest

from affray.errors import Invalid
from tests.importers.helpers import figures, fixture, only, sheets


def test_a_dholes_house_investigator_joins_the_players_side():
    philippa = only(fixture("dholes-house.json"))
    sheet = philippa.sheet
    assert figures(sheet) == ["Philippa Strand", 55, 64, 50, 70, 11]
    assert (sheet["side"], sheet["san"], sheet["db"]) == ("investigators", 52, "0")
    assert (sheet["edition"], sheet["luck"]) == (7, 45)
    assert sheet["skills"] == {"Dodge": 41, "Rifle": 45, "Shotgun": 45, "Science (Geology)": 60}
    assert sheet["weapons"] == [
        {
            "name": ".303 Service Rifle",
            "caliber": ".303 British",
            "range": 110,
            "capacity": 10,
            "malfunction": 98,
        }
    ]
    assert "The export is at 8 HP; the combatant joins unhurt." in philippa.remarks


def test_what_foundry_works_out_itself_is_derived_again():
    porter = only(fixture("foundry-old.json")).sheet
    assert figures(porter) == ["Night Porter", 70, 55, 65, 45, 12]
    assert porter.keys().isdisjoint({"db", "build"})
    assert porter["skills"] == {"Brawl": 45, "Dodge": 22}
    assert porter["weapons"] == [{"name": "Key Ring", "damage": "1d4+db", "chance": 45}]


def test_an_unrolled_foundry_actor_has_its_averages():
    hound = only(fixture("foundry-new.json"))
    assert figures(hound.sheet) == ["Weir Hound", 65, 52, 35, 80, 14]
    assert any("averages" in remark for remark in hound.remarks)
    assert (hound.sheet["db"], hound.sheet["san_loss"], hound.sheet["natural_armor"]) == ("1d4", "0/1d4", 2)
    assert hound.sheet["weapons"] == [
        {"name": "Jaws", "damage": "1d8+db/2", "chance": 55},
        {"name": "Spittle", "damage": "1d3", "range": 10, "chance": 55},
    ]


def test_exports_keep_their_build_and_attacks():
    investigator, actor = (json.loads(fixture(name)) for name in ("dholes-house.json", "foundry-new.json"))
    investigator["Investigator"]["Characteristics"]["Build"] = "-1"
    actor["system"]["attribs"]["build"] = {"value": -2, "auto": False}
    actor["system"]["special"]["attacksPerRound"] = 3
    philippa, hound = sheets(json.dumps([investigator, actor]))
    assert (philippa["build"], hound["build"], hound["attacks"]) == (-1, -2, 3)


def test_before_version_8_a_skill_is_its_base_and_its_adjustments():
    actor = json.loads(fixture("foundry-new.json"))
    actor["_stats"]["systemVersion"] = "0.10.5"
    actor["items"][0]["system"]["adjustments"] = {"personal": 10, "occupation": "5", "experience": None}
    assert only(json.dumps(actor)).sheet["weapons"][0]["chance"] == 40


def test_a_list_may_hold_several_exports():
    both = f"[{fixture('dholes-house.json')}, {fixture('foundry-old.json')}]"
    assert [sheet["name"] for sheet in sheets(both)] == ["Philippa Strand", "Night Porter"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "A spell", "system": {}}', "no characteristics"),
        ('{"Investigator": {"Charac', "cannot be read"),
        ('{"a":' * 100_000, "cannot be read"),
    ],
    ids=["other", "cut", "deep"],
)
def test_other_json_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        sheets(text)
