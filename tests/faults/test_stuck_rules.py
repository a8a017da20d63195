"""A rule that never returns spoils its own command, and nothing else."""

import asyncio
import signal

import psutil
import pytest

from affray.errors import RuleFailure
from affray.loading import installed
from affray.plugin_system import deadline
from affray.server.limits import Limits
from affray.testing import given
from affray_clients.client import Client
from tests.engine.people import ADA, THUG
from tests.server.serving import until
from tests.server.table import FIRE, HIT, NOTE, fight_file, refusal

pytestmark = pytest.mark.long

SOON = Limits(rule_seconds=0.5)
STUCK = {
    "a loop": "while True: pass",
    "a sleep": "import time; time.sleep(3600)",
    "a pattern": "import re; re.match('(a+)+$', 'a' * 80 + 'b')",
    "endless terms": "while True: yield Add(0, 'more')",
    "a loop around the standard rules": "while True: fight.total(Chance(quantity.who, 'check', 'Listen'))",
    "a bare except": "import time\n    while True:\n        try: time.sleep(9)\n        except: pass",
}


def stuck(how="while True: pass"):
    return f"@terms\ndef f(fight, quantity: AttackChance):\n    {how}"


@pytest.fixture(autouse=True)
def _forgiving():
    yield
    deadline.stopped.clear()


async def jinxed(start_server, module, limits=SOON):
    server = await start_server(catalog=installed().plus(module), limits=limits)
    links = await server.open(ADA, THUG, rules=[*installed().standard, "jinx"])
    return await server.client(links.keeper)


@pytest.mark.parametrize("how", STUCK.values(), ids=STUCK)
async def test_the_command_fails_with_the_rules_name_and_play_goes_on(start_server, rule, how):
    keeper = await jinxed(start_server, rule(stuck(how)))
    for attempt in (keeper.send(FIRE), keeper.ask("preview", command=FIRE), keeper.ask("odds", command=FIRE)):
        problem = await refusal(attempt)
        assert (problem.code, str(problem)[:20]) == ("rule_failed", "the rule jinx failed")
    await keeper.send({"do": "rules", "without": ["jinx"]})
    assert await keeper.send(HIT) == 3


async def test_a_panel_is_stopped_and_says_so(start_server, rule):
    keeper = await jinxed(start_server, rule("@panel\ndef f(who: Combatant):\n    while True: pass"))
    await keeper.send(HIT)
    assert keeper.state["combatants"]["Thug"]["panels"]["jinx"][0]["items"] == ["this panel failed"]


async def test_a_fight_opens_though_the_standard_panels_call_a_hook_that_never_returns(start_server, rule):
    history = given(ADA, adding=[rule("")]).history
    module = rule("@weapon\ndef f(entry):\n    while True: pass")
    server = await start_server(catalog=installed().plus(module), limits=SOON)
    keeper = await server.client((await server.load(history)).keeper)
    assert keeper.state["combatants"]["Ada"]["panels"]["combat"][0]["items"] == ["this panel failed"]


async def test_a_sheet_that_a_rule_never_finishes_checking_stays_out_of_the_roster(start_server, rule):
    source = """
class Keys(Struct):
    jinxed: bool = False
    def __post_init__(self):
        while self.jinxed: pass
RULE = Rule(name="jinx", summary="For tests.", keys={"sheet": Keys})
"""
    keeper = await jinxed(start_server, rule(source))
    assert (await refusal(keeper.ask("roster", save={"name": "Rex", "jinxed": True}))).code == "rule_failed"


async def test_it_is_stopped_where_there_is_no_alarm(rule):
    scene = given(ADA, THUG, adding=[rule(stuck())])

    def fire():
        deadline.RULE_SECONDS.set(0.2)
        scene.send(FIRE)

    with pytest.raises(RuleFailure, match="jinx failed: it did not return in time"):
        await asyncio.to_thread(fire)


async def test_a_command_that_is_too_much_work_for_the_standard_rules_is_refused(start_server):
    server = await start_server(limits=Limits(busy_ms=0))
    keeper = await server.client((await server.open({**THUG, "count": 500})).keeper)
    problem = await refusal(keeper.send({"do": "end_round", "rounds": 1000}))
    assert (problem.code, keeper.seq) == ("limit", 1)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
async def test_the_server_stops_on_ctrl_c_and_its_workers_end_with_it(serve, rule, tmp_path, ending):
    started = tmp_path / "started"
    source = stuck(f"open({str(started)!r}, 'a').write('x')\n    while True: pass")
    server = serve(fight_file(tmp_path), "--with", rule(source).__file__)
    async with Client(server.keeper, patience=0) as keeper:
        waiting = [asyncio.create_task(keeper.ask("odds", command=FIRE))]
        await until(started.exists)
        waiting.append(asyncio.create_task(keeper.send(FIRE)))
        await until(lambda: started.read_text() == "xx")
        (worker,) = psutil.Process(server.process.pid).children()
        assert await asyncio.to_thread(server.stop, ending) == (0 if ending == signal.SIGINT else -ending)
        await asyncio.gather(*waiting, return_exceptions=True)
    await until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


async def test_the_odds_are_those_of_the_rule_as_it_was_loaded(serve, tmp_path):
    source, table = tmp_path / "fog.py", tmp_path / "fogs.csv"
    source.write_text("""
from pathlib import Path
from affray.api import *
from affray_plugins.combat.api import *
class Fog(Row):
    penalty: int
FOGS = Table(Path(__file__).with_name("fogs.csv"), Fog, "fog")
RULE = Rule(name="fog", summary="For tests.", tables=[FOGS])
@terms
def f(fight, quantity: AttackChance):
    yield Add(-10 - fight.table(FOGS)["thick"].penalty, "fog")
""")
    table.write_text("name,penalty\nthick,5\n")
    async with Client(serve(fight_file(tmp_path), "--with", source).keeper) as keeper:
        source.write_text(source.read_text().replace("-10", "+25"))
        table.write_text("name,penalty\nthick,1\n")
        await keeper.send(NOTE)
        (chance,) = (await keeper.ask("preview", command=FIRE))["totals"]
        assert (chance["value"], (await keeper.ask("odds", command=FIRE))["hit"]) == (35, 0.35)


async def test_so_are_those_of_an_installed_package_which_still_finds_its_own_files(serve, tmp_path):
    package, record = tmp_path / "site" / "fog", tmp_path / "site" / "fog-1.dist-info"
    for folder in (package, record):
        folder.mkdir(parents=True)
    (record / "METADATA").write_text("Name: fog\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[affray.rules]\nfog = fog\n")
    (package / "penalty.txt").write_text("5")
    (package / "figures.py").write_text("THICK = 10")
    (package / "__init__.py").write_text("""
from importlib.resources import files
from affray.api import *
from affray_plugins.combat.api import *
from fog.figures import THICK
PENALTY = THICK + int((files(__name__) / "penalty.txt").read_text())
RULE = Rule(name="fog", summary="For tests.")
@terms
def f(quantity: AttackChance):
    yield Add(-PENALTY, "fog")
""")
    server = serve(fight_file(tmp_path), "--with", "fog", env={"PYTHONPATH": str(package.parent)})
    (package / "figures.py").write_text("THICK = 2")
    async with Client(server.keeper) as keeper:
        assert (await keeper.ask("odds", command=FIRE))["hit"] == 0.35
