import json
import re

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from affray.analysis.preview import preview
from affray.errors import Refused
from affray.testing import given
from affray.views.patch import patch_between, patched
from tests.cli.shell import ROOT
from tests.engine.people import ADA, ARM_SHOT, THUG

GHOUL = {"name": "Ghoul", "shown_as": "a figure", "hp": 137, "armor": ["Class 2"]}
SNIPER = {
    "name": "Sniper",
    "hidden": True,
    "dex": 18,
    "weapons": [{"name": "Mauser", "caliber": "7mm Mauser"}],
}


def all_the_table_has(scene):
    return json.dumps([scene.view(keeper=False), scene.events(keeper=False)])


def test_the_story_shows_its_arithmetic():
    magnum = {"name": "Magnum", "caliber": ".44 Magnum"}
    scene = given({**ADA, "weapons": [magnum]}, {**THUG, "armor": ["Class 2"]})
    scene.when("fire", who="Ada", target="Thug", dice={"attack": [33], "location": [5], "damage": [11]})
    assert scene.story() == (
        "Ada fires Magnum at Thug: 33 against 50 (Handgun 50). Hit in the chest.\n"
        "  2d6+2 = 13. Class 2 stops 10, 3 get through, blunt trauma 10/5 = 2."
        " (3 + 2) x 2 = 10 (chest). Thug 30 -> 20 HP."
    )
    assert [event["rule"] for event in scene.events("fire") + scene.events("armor_check")] == [
        "combat",
        "armor",
    ]
    assert scene.events("wound")[0]["terms"]["wound"][1] == ["chest x 2", "hit_location"]


def test_a_numbered_name_does_not_run_into_its_hit_points():
    scene = given(ADA, {**THUG, "count": 2}).when("fire", who="Ada", target="Thug 2", dice=ARM_SHOT)
    assert scene.story().endswith("Thug 2: 30 -> 23 HP.")


def test_the_table_gets_a_word_in_place_of_a_foes_numbers():
    scene = given(ADA, GHOUL).when("fire", who="Ada", target="Ghoul", dice=ARM_SHOT)
    card = scene.view(keeper=False)["combatants"]["a figure"]
    assert card == {"id": scene["Ghoul"]["id"], "name": "a figure", "health": "hurt", "conditions": []}
    for secret in ("Ghoul", ": 137", ": 130", "Class 2"):
        assert secret not in all_the_table_has(scene)
    assert "Ghoul" not in scene.refuses("fire", player="Ada", target="Ghuol")


def test_a_hidden_sniper_has_no_row_no_turn_and_no_name_when_he_fires():
    scene = given(ADA, SNIPER)
    assert scene.view()["turn"] == "Sniper"
    assert "turn" not in scene.view(keeper=False)
    scene.when("fire", who="Sniper", target="Ada", dice={"attack": [20], "location": [2], "damage": [2]})
    assert scene.story(keeper=False) == "Someone fires at Ada. Hit in the right arm. Ada 14 -> 8 HP."
    for secret in ("Sniper", "Mauser", scene["Sniper"]["id"]):
        assert secret not in all_the_table_has(scene)
    scene.when("next")
    assert "did you mean" not in scene.refuses("fire", player="Ada", target="Sniper")
    assert "unknown" in scene.refuses("fire", player="Ada", target=scene["Sniper"]["id"])


def test_users_text_is_never_taken_for_a_template():
    name = "{who.hp} {0}"
    scene = given({"name": name}).when("roll", who=name, expression="3")
    assert scene.story(keeper=False) == "{who.hp} {0} rolls 3."
    assert scene.when("note", text="iPod {x}").story() == "iPod {x}"


def test_a_preview_gives_the_chance_or_the_refusal_and_only_what_its_asker_may_see():
    can = {"name": "Can", "spray": "police"}
    scene = given({**ADA, "weapons": [*ADA["weapons"], can]}, THUG)
    state, seat = scene.history.state, scene["Ada"]["id"]
    (chance,) = preview(state, scene.catalog, {"do": "fire", "target": "Thug", "yards": 20}, seat)
    assert (chance.value, chance.terms[1]) == (25, ("beyond 15 yards x 1/2", "percentile"))
    spray = {"do": "spray", "who": "Ada", "target": "Thug"}
    assert [total.name for total in preview(state, scene.catalog, spray)] == ["bonus", "ac"]
    assert [total.name for total in preview(state, scene.catalog, spray, seat)] == ["bonus"]
    with pytest.raises(Refused, match="rate"):
        preview(state, scene.catalog, {"do": "fire", "target": "Thug", "shots": 3}, seat)


def test_a_players_preview_does_not_tell_that_a_foe_is_immune():
    sprayer = {**ADA, "weapons": [{"name": "Can", "spray": "police"}]}
    scenes = [given(sprayer, {**THUG, "spray_immune": immune}) for immune in (False, True)]
    step = {"do": "spray", "target": "Thug"}
    plain, immune = (preview(each.history.state, each.catalog, step, each["Ada"]["id"]) for each in scenes)
    assert plain == immune != []


def test_a_victim_does_not_learn_the_dc_of_a_foes_spray():
    scene = given(ADA, {**THUG, "weapons": [{"name": "Can", "spray": "military"}]})
    scene.when("spray", who="Thug", target="Ada", dice={"attack": [20]})
    assert scene.events("save")[0]["dc"] == 25
    assert "dc" not in scene.events("save", keeper=False)[0]
    assert "DC" not in scene.story(keeper=False)


values = st.recursive(
    st.integers(0, 3) | st.lists(st.integers(0, 1)),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
)
views = st.dictionaries(st.sampled_from("abc"), values)


@settings(derandomize=True)
@for_any(views, views)
def test_a_patch_turns_one_view_into_the_next(old, new):
    assert patched(old, patch_between(old, new)) == new
    assert patch_between(new, new) == {}


def test_the_engine_and_the_page_name_nothing_of_a_game():
    words = re.compile(
        r"""["'.](fire|strike|spray|subdual|ac|san|sanity|mp|yards|parry|dodge|weapons?)\b["']?"""
    )
    sources = [*(ROOT / "engine").rglob("*.py"), *(ROOT / "clients/affray_clients/web").rglob("*.js")]
    assert len(sources) > 100
    assert [(path.name, found) for path in sources if (found := words.findall(path.read_text("utf-8")))] == []
