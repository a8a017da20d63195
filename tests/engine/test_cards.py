"""A card is patched in place, and a panel is drawn again only when it has to be."""

import pytest
from msgspec.structs import replace

from affray.model.changes import CounterSet, EffectsSet, SlotSet, fold
from affray.model.state import Effect
from affray.testing import given
from affray.views.state import Views
from affray_clients.cli.board import _remarks
from tests.engine.people import ADA, THUG


def patches(scene, views, *changes):
    fold(scene.history.state, changes)
    return views.advance(scene.history.state, changes)


def test_a_standard_panel_is_drawn_again_only_if_what_it_read_has_changed():
    scene = given(ADA, THUG).when("hurt", targets=["Ada"], damage="1")
    views, ada = Views(scene.history.state, scene.catalog), scene["Ada"]["id"]
    before = views.keeper["combatants"]["Ada"]["panels"]
    patches(scene, views, CounterSet(ada, "hp", 3))
    assert views.keeper["combatants"]["Ada"]["panels"] is before
    keeper, _ = patches(scene, views, SlotSet(ada, "hit_location", {"wounds": {"head": 2}}))
    assert keeper["combatants"]["Ada"]["panels"].keys() == {"hit_location"}


@pytest.mark.parametrize(
    "reading", ["who.hp", "msgspec.structs.asdict(who)['counters']['hp']", "fight.combatants[0].hp"]
)
def test_a_strangers_panel_keeps_up_however_it_reads(rule, reading):
    source = f"import msgspec\n@panel\ndef f(fight, who): yield Meter('Blood', {reading}, 20)"
    scene = given(ADA, adding=[rule(source)])
    views = Views(scene.history.state, scene.catalog)
    keeper, _ = patches(scene, views, CounterSet(scene["Ada"]["id"], "hp", 3))
    assert keeper["combatants"]["Ada"]["panels"]["jinx"][0]["value"] == 3


def test_the_table_gets_no_patch_for_a_secret_rules_slot_or_effect(rule):
    scene = given(ADA, adding=[rule("")])
    views, ada = Views(scene.history.state, scene.catalog), scene["Ada"]["id"]
    changes = SlotSet(ada, "jinx", {"doom": 1, "cure": None}), EffectsSet(ada, (Effect("cursed", "jinx", 2),))
    keeper, table = patches(scene, views, *changes)
    assert (keeper["combatants"]["Ada"]["state"], table) == ({"jinx": {"doom": 1}}, {})


def test_an_endless_effect_has_no_rounds_and_is_shown_by_its_name(rule):
    scene, endless = given(ADA, adding=[rule("")]), Effect("cursed", "jinx")
    EffectsSet(scene["Ada"]["id"], (endless, replace(endless, name="dazed", rounds=2))).apply(
        scene.history.state
    )
    assert scene["Ada"]["effects"][0] == {"name": "cursed", "rule": "jinx"}
    assert [*_remarks(scene["Ada"])][:2] == ["cursed", "dazed (2)"]
