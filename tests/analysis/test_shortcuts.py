"""The shorter ways that a battle takes under Affray's own rules change nothing."""

from importlib.resources import files
from pathlib import Path

import pytest

from affray.analysis.battle import Battle
from affray.analysis.encounter import encounter
from affray.analysis.shortcuts import battle_of
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.fight_file.script import played, read_script
from affray.loading import installed
from affray.testing import given
from tests.analysis.battles import COLT, HERO, POST, own
from tests.engine.people import ADA, THUG
from tests.engine.random_fights import random_fight

EXAMPLES = Path(str(files("affray_clients") / "examples"))
EVERYTHING = {"first_aid": "everyone", "powers": "everyone", "foes_flee_at": 60, "back_off": True}


def assert_alike(state, flags=NO_FLAGS, tactics=None, runs=4):
    fought = encounter(state, installed(), flags, tactics or {}, 0)
    for run in range(runs):
        short, long = battle_of(fought, installed(), str(run)), Battle(fought, installed(), str(run))
        assert type(short) is not Battle
        assert (short.fight_out(), short.state) == (long.fight_out(), long.state)


@pytest.mark.parametrize("example", ["warehouse", "orchard", "lighthouse"])
@pytest.mark.parametrize("adding", [[], ["percentile"], ["seventh"], ["d20"], [*installed().packs]], ids=str)
def test_the_examples_end_alike(example, adding):
    state = played(read_script(EXAMPLES / f"{example}.toml", installed()), installed()).state
    assert_alike(state, RulesFlags(adding))


@pytest.mark.parametrize("seed", range(8))
def test_any_fight_ends_alike(seed):
    scene = random_fight(seed, steps=40, placing=True)
    if scene.history.state.pending:
        scene.when("cancel")
    state = scene.when("join", sheet=ADA).when("join", sheet=THUG).history.state
    strangers = installed().strangers & {*state.rules.on}
    wanted = ["percentile", "distance", "gear", "powers"]
    assert_alike(state, RulesFlags(wanted, [*strangers]), EVERYTHING if seed % 2 else {}, runs=2)


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ({"resists": {"firearms": "half"}}, []),
        ({"ward": "9"}, []),
        ({"unfeeling": True}, []),
        ({"each_round": [{"heal": 2}]}, []),
        ({"weapons": [own("Sting", on_hit=[{"damage": "3"}])]}, []),
        ({"weapons": [{"name": "Can", "spray": "police"}]}, []),
        ({}, [{"do": "line_up", "yards": 40}]),
        ({}, [{"do": "adjust", "who": "Thug", "ward": 9}]),
        ({}, [{"do": "adjust", "who": "Thug", "add": ["Paralysed"], "rounds": 2}]),
        ({}, [{"do": "adjust", "who": "Thug", "add": ["dominated"]}]),
        ({}, [{"do": "adjust", "who": "Thug", "add": ["sprayed"]}]),
        ({}, [{"do": "rules", "tables": {"conditions": [{"name": "prone", "chance": -30}]}}]),
    ],
    ids=str,
)
def test_one_small_thing_is_enough_to_keep_a_rule_at_work(keys, steps):
    scene = given(ADA, {**THUG, **keys})
    for step in steps:
        scene.send(step)
    assert_alike(scene.history.state, runs=8)


def test_the_rules_that_a_fight_does_not_use_are_never_called():
    scene = given({**HERO, "weapons": [COLT]}, POST)
    battle = battle_of(encounter(scene.history.state, scene.catalog, NO_FLAGS, {}, 0), scene.catalog, "")
    battle.fight_out()
    called = {rule for calls in battle._calls.values() for some in calls.values() for rule, _ in some}
    assert "firearms" in called
    assert called.isdisjoint({"creatures", "distance", "pepper_spray", "powers"})


def test_each_command_has_the_whole_of_the_time_limit(monkeypatch):
    restarts = []
    for module in ("affray.resolve.steps", "affray.analysis.shortcuts"):
        monkeypatch.setattr(f"{module}.restart_clock", lambda: restarts.append(None))
    fought = encounter(given(HERO, POST).history.state, installed(), NO_FLAGS, {}, 0)
    counts = []
    for make in (battle_of, Battle):
        restarts.clear()
        make(fought, installed(), "").fight_out()
        counts.append(len(restarts))
    assert counts[0] == counts[1] > 100
