import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest
from msgspec.structs import replace

from affray.analysis.simulation import simulate
from affray.api import Rule
from affray.builtin.flags import RulesFlags
from affray.errors import Invalid, RuleFailure
from affray.loading import load_file
from affray.testing import given
from tests.analysis.terminal import DUEL, affray
from tests.engine.people import ADA, THUG
from tests.engine.random_fights import random_fight

SMITE = """
from msgspec import Struct

from affray.api import Combatant, Command, Plan, Refused, Rule, perform, tactics
from affray_plugins.combat.api import choose_foe, kill


class Smite(Command):
    do = "smite"
    who: Combatant
    target: Combatant


class Smitten(Struct, frozen=True):
    times: int = 0


RULE = Rule(name="smite", summary="Investigators smite.", needs=["combat"], commands=[Smite], slot=Smitten)


@tactics
def plan(fight, who: Combatant):
    if who.sheet.side == "investigators" and (foe := choose_foe(fight, who)):
        yield Plan(10**6, Smite(who, foe))


@perform
def smite(fight, command: Smite):
    kill(fight, command.target)
    # then
"""


def duellist(name, side, dex, chance, **more):
    """Any hit kills one of these."""
    sword = {"name": "Sword", "chance": chance, "damage": "100"}
    return {"name": name, "side": side, "dex": dex, "hp": 10, "defense": "none", "weapons": [sword], **more}


def simulated(scene, *args, **options):
    return simulate(scene.history.state, scene.catalog, *args, **options)


def smiting(tmp_path, then=""):
    path = tmp_path / f"{tmp_path.name}.py"
    path.write_text(SMITE.replace("# then", then))
    return path


def test_a_duel_comes_out_as_its_geometric_series_says():
    result = simulated(given(duellist("A", "red", 15, 30), duellist("B", "blue", 10, 50)), 2000)
    decided = 1 - 0.7 * 0.5
    red = next(each.chance for each in result.outcomes if each.side == "red")
    assert red.low < 0.3 / decided < red.high
    assert result.rounds.low < 1 / decided < result.rounds.high
    assert result.attacks / result.runs == pytest.approx(1.7 / decided, rel=0.05)
    assert result.wins == {"red": red.value, "blue": pytest.approx(1 - red.value)}
    assert {fate.name: fate.killed.value for fate in result.combatants} == {
        "A": result.wins["blue"],
        "B": red.value,
    }
    assert "surrender" in result.notes[-1]


def test_a_fight_that_nobody_can_win_is_a_stalemate_at_the_round_limit():
    immune = {"resists": {"melee": "immune"}}
    result = simulated(
        given(duellist("A", "red", 15, 50, **immune), duellist("B", "blue", 10, 50, **immune)), 3
    )
    assert (result.stalemate, result.wins, result.attacks) == (1, {"blue": 0, "red": 0}, 300)
    assert [bar.label for bar in result.rounds_chart] == ["50"]


def test_it_starts_from_the_state_given_and_leaves_it_alone():
    scene = given(ADA, THUG, {"name": "Cat", "side": "Investigators"}).when("adjust", who="Thug", hp=-29)
    before = scene.when("adjust", who="Cat", add=["away"]).view()
    result = simulated(scene, 5)
    assert (result.wins, result.attacks) == ({"investigators": 1, "keeper": 0}, 0)
    assert [(fate.name, fate.down.value, fate.killed.value) for fate in result.combatants] == [
        ("Ada", 0, 0),
        ("Cat", 0, 0),
        ("Thug", 1, 0),
    ]
    assert scene.view() == before


@pytest.mark.parametrize("seed", range(4))
def test_any_live_state_can_be_fought_out(seed):
    scene = random_fight(seed, steps=30).when("join", sheet=ADA).when("join", sheet=THUG)
    result = simulated(scene, 5)
    assert sum(each.chance.value for each in result.outcomes) == pytest.approx(1)
    assert result.attacks > 0


def test_a_seed_gives_the_same_answer_whatever_the_jobs():
    scene, flags = given({**ADA, "count": 4}, {**THUG, "count": 6}), RulesFlags(removing=["hit_location"])
    alone = simulated(scene, 60, flags, seed=5)
    assert simulated(scene, 60, flags, seed=5, jobs=2) == alone
    assert simulated(scene, 60, flags, seed=6).attacks != alone.attacks


def test_flags_compare_two_sets_of_rules_on_the_same_dice():
    scene = given(
        {**ADA, "armor": ["Full Plate"], "skills": {"Use Armor": 50}}, {**THUG, "skills": {"Club": 90}}
    )
    idle = simulated(scene, 40, RulesFlags(removing=["pepper_spray"]))
    assert (idle.attacks, idle.combatants) == (idle.baseline.attacks, idle.baseline.combatants)
    bare = simulated(scene, 100, RulesFlags(removing=["armor"]))
    assert bare.baseline == simulated(scene, 100)
    shift = bare.outcomes[0].shift
    assert shift.value == pytest.approx(bare.wins["investigators"] - bare.baseline.wins["investigators"])
    assert shift.high < 0


def test_an_interrupt_or_the_end_of_its_time_gives_the_runs_so_far():
    done = []

    def interrupt(more):
        done.append(more)
        if sum(done) == 7:
            raise KeyboardInterrupt

    scene = given(ADA, THUG)
    stopped, whole = simulated(scene, 1000, progress=interrupt), simulated(scene, 7)
    assert stopped == replace(whole, complete=False, notes=["Stopped after 7 of 1,000 fights.", *whole.notes])
    assert simulated(scene, 1000, seconds=-1).runs == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a process group and a terminal")
def test_ctrl_c_stops_every_worker_and_reports(tmp_path):
    fight = tmp_path / "duel.toml"
    fight.write_text(DUEL)
    screen, terminal = os.openpty()
    command = [sys.executable, "-c", "from affray_clients.cli.main import main; main()", "simulate", fight]
    with subprocess.Popen(
        [*command, "--runs", "1000000", "--jobs", "2", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "120"},
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9]\d*/1000000", shown):
            shown += os.read(screen, 4096)
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        result = json.loads(process.stdout.read())
    assert [worker.is_running() for worker in workers] == [False, False]
    assert b"Traceback" not in os.read(screen, 65536)
    os.close(screen)
    assert (process.returncode, result["complete"]) == (0, False)
    assert 0 < result["runs"] < 1_000_000


def test_a_rule_from_a_file_brings_its_tactics_to_every_worker(tmp_path, capsys):
    fight = tmp_path / "duel.toml"
    fight.write_text(DUEL)
    rule = smiting(tmp_path, "fight.keep(command.who, Smitten(1))")
    code, out, _ = affray(
        capsys, "simulate", fight, "--with", rule, "--runs", 130, "--jobs", 2, "--no-steps", "--json"
    )
    result = json.loads(out)
    assert (code, result["runs"], result["combatants"][1]["killed"]["value"]) == (0, 130, 1)
    assert result["baseline"]["combatants"][1]["killed"]["value"] < 1


def test_a_plan_that_is_refused_half_way_leaves_no_trace(tmp_path):
    scene = given(ADA, THUG, adding=[load_file(smiting(tmp_path, "raise Refused('no')"))])
    result = simulated(scene, 10, RulesFlags(removing=["smite"]))
    assert (result.attacks, result.combatants) == (result.baseline.attacks, result.baseline.combatants)


def test_a_rule_that_fails_in_a_worker_is_named(tmp_path):
    scene = given(ADA, THUG, adding=[load_file(smiting(tmp_path, "1 / 0"))])
    with pytest.raises(
        RuleFailure,
        match=r"^the rule smite failed: ZeroDivisionError: division by zero \(\w+\.py, line \d+\)$",
    ):
        simulated(scene, 200, jobs=2)


def test_a_rule_that_the_running_script_defines_takes_any_number_of_jobs(monkeypatch):
    kind = type("Mine", (), {"RULE": Rule(name="mine", summary="For tests."), "__module__": "__main__"})
    monkeypatch.setattr(sys.modules["__main__"], "Mine", kind, raising=False)
    assert simulated(given(ADA, THUG, adding=[kind()]), 130, jobs=2).runs == 130


def test_it_needs_two_sides_and_a_sensible_number_of_runs():
    with pytest.raises(Invalid, match="two sides"):
        simulated(given(THUG, {**THUG, "name": "Other"}))
    with pytest.raises(Invalid, match="from 1 to 1,000,000"):
        simulated(given(ADA, THUG), 0)


def test_the_command_words_a_result_and_a_comparison(tmp_path, capsys):
    fight = tmp_path / "duel.toml"
    fight.write_text(DUEL)
    out = affray(capsys, "simulate", fight, "--runs", 20)[1]
    assert out.startswith("Duel, fought 20 times from the end of step 1\n")
    assert "Win for investigators" in out
    assert "With the flags" in affray(capsys, "simulate", fight, "--runs", 20, "--without", "armor")[1]
