"""The Keeper's asks for planning: `simulate`, `sweep` and `what_if`."""

import pytest

from affray.server.limits import Limits
from tests.analysis.test_what_if import CHEST_SHOT, VESTED
from tests.engine.people import ADA, THUG
from tests.server.table import refusal

ARMOR_OFF = {"do": "rules", "without": ["armor"]}
THUGS = "Thug.count=1..3"


async def test_a_simulation_takes_tactics_and_says_who_fought_whom(keeper):
    await keeper.send({"do": "join", "sheet": {"name": "Cop", "side": "police", "weapons": ["Club"]}})
    await keeper.send({"do": "edit", "who": "Thug", "sheet": {"side": "cult"}})
    usual = await keeper.ask("simulate", runs=2)
    assert (usual["runs"], usual["complete"], usual["compared"]) == (2, True, "")
    assert usual["sides"] == {"investigators": ["Ada", "Bo"], "keeper": ["Thug", "Cop"]}
    allied = await keeper.ask("simulate", runs=2, tactics={"allies": ["police"], "foes_flee_at": 50})
    assert allied["sides"] == {"investigators": ["Ada", "Bo", "Cop"], "cult": ["Thug"]}
    assert (allied["tactics"]["foes_flee_at"], allied["tactics"]["first_aid"]) == (50, "investigators")


async def test_a_simulation_from_an_earlier_entry_has_its_people_and_its_rules(keeper):
    await keeper.send({"do": "leave", "who": "Bo"})
    await keeper.send(ARMOR_OFF)
    now, then = [await keeper.ask("simulate", runs=2, without=["armor"], seq=seq) for seq in (None, 1)]
    assert (now["sides"]["investigators"], now["compared"]) == (["Ada"], "no rule differs")
    assert (then["sides"]["investigators"], then["compared"]) == (["Ada", "Bo"], "without armor")
    assert "armor" in then["baseline"]["rules"]
    assert (await keeper.ask("sweep", runs=1, vary="Bo.hp=5", seq=1))["values"] == [5]


async def test_a_sweep_has_a_point_for_each_value_and_only_gives_the_very_same_one(keeper):
    asked = {"vary": THUGS, "runs": 3, "without": ["armor"], "tactics": {"first_aid": "nobody"}}
    whole = await keeper.ask("sweep", **asked)
    assert (whole["vary"], whole["values"]) == ("Thug.count", [1, 2, 3])
    for count, point in enumerate(whole["sweep"], 1):
        assert (point["value"], len(point["sides"]["keeper"]), point["runs"]) == (count, count, 3)
        assert (point["compared"], point["tactics"]["first_aid"]) == ("without armor", "nobody")
    for index in (0, 2):
        assert await keeper.ask("sweep", **asked, only=index) == {**whole, "sweep": [whole["sweep"][index]]}
    assert (await keeper.ask("story"))["entries"][-1]["seq"] == 1


async def test_a_what_if_throughout_asks_about_what_was_switched_in_mid_fight(server):
    keeper = await server.client((await server.open(ADA, VESTED)).keeper)
    await keeper.send({"do": "fire", **CHEST_SHOT, "defense": "none"})
    await keeper.send(ARMOR_OFF)
    result = await keeper.ask("what_if", throughout=True)
    assert (result["compared"], result["parts_at"]) == ("without armor (in entries 1 to 2)", 2)
    assert [(row["original"]["hp"], row["other"]["hp"]) for row in result["combatants"]] == [
        (14, 14),
        (10, -8),
    ]
    assert await keeper.ask("what_if", without=["armor"]) == result
    assert (await keeper.ask("what_if"))["parts_at"] is None
    kept = await keeper.ask("what_if", throughout=True, **{"with": ["armor"]})
    assert (kept["compared"], kept["parts_at"]) == ("with armor (in entry 3)", None)


async def test_bad_input_is_refused_in_words_that_name_it(keeper):
    for ask, keys, words in [
        ("simulate", {"runs": 0}, "runs"),
        ("simulate", {"seq": 0}, "seq"),
        ("simulate", {"seq": 99}, "99"),
        ("simulate", {"tactics": []}, "tactics"),
        ("simulate", {"tactics": {"foes_flea_at": 50}}, "foes_flee_at"),
        ("simulate", {"tactics": {"foes_flee_at": 101}}, "foes_flee_at"),
        ("simulate", {"tactics": {"first_aid": "some"}}, "first_aid"),
        ("simulate", {"tactics": {"allies": ["police"]}}, "police"),
        ("sweep", {}, "vary"),
        ("sweep", {"vary": "Thug"}, "write it like"),
        ("sweep", {"vary": "Thugg.hp=1..3"}, "did you mean 'Thug'"),
        ("sweep", {"vary": "Thug.hp=a..b"}, "whole numbers"),
        ("sweep", {"vary": "Thug.hp=1..9:0"}, "step"),
        ("sweep", {"vary": "Thug.hpp=1..3"}, "hpp"),
        ("sweep", {"vary": "Thug.hp=-1..3"}, "Thug.hp = -1"),
        ("sweep", {"vary": "Thug.hp=1..102"}, "limit of 101"),
        ("sweep", {"vary": "Thug.count=1,99999"}, "a count is from 0"),
        ("sweep", {"vary": THUGS, "only": 3}, "just 3 points"),
        ("sweep", {"vary": THUGS, "only": -1}, "only"),
        ("what_if", {"throughout": "yes"}, "throughout"),
        ("what_if", {"throughout": True, "without": ["armr"]}, "did you mean 'armor'"),
        ("what_if", {"throughout": True, "set": {"percentile.impail": False}}, "impale"),
    ]:
        problem = await refusal(keeper.ask(ask, **keys))
        assert problem.code in ("invalid", "bad_frame"), keys
        assert words in str(problem)


async def test_a_sweep_is_the_keepers_alone(ada, watcher):
    for client in (ada, watcher):
        assert (await refusal(client.ask("sweep", vary=THUGS, runs=1))).code == "forbidden"


@pytest.mark.parametrize(("ask", "keys"), [("simulate", {}), ("sweep", {"vary": THUGS})])
async def test_the_server_makes_only_so_many_runs(start_server, ask, keys):
    server = await start_server(limits=Limits(simulation_runs=2))
    keeper = await server.client((await server.open(ADA, THUG)).keeper)
    problem = await refusal(keeper.ask(ask, runs=3, **keys))
    assert (problem.code, "up to 2 runs" in str(problem)) == ("limit", True)
    assert await keeper.ask(ask, runs=2, **keys)
