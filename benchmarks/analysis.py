"""Exact odds and simulation, by the clock.

The pistol shot is in the bundled example. No common blow has as many as 5,000 branches, so that row uses a
tentacle with a very large die. The stab is in the 7th edition with the house rules. The simulation
is the whole `affray simulate` command, and is run once. The first point of a sweep is what the page asks
for first, from a worker that has yet to start.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from time import perf_counter

from affray.analysis.odds import odds
from affray.builtin.flags import NO_FLAGS
from affray.declarations.commands import Step
from affray.model.state import State
from affray.pool import Pool
from affray.server.jobs import run_simulation
from affray.server.messages import AskSweep
from affray.testing import given
from benchmarks.fights import CATALOG, EXAMPLE, example_state
from benchmarks.measuring import Effort
from benchmarks.programs import timed_affray
from benchmarks.report import Figure, Row, Target

FIGHTS = 10_000


def rows(effort: Effort) -> Iterator[Row]:
    shot = {"do": "fire", "who": "Thug 1", "target": "Ada Whitlock"}
    yield _exact_odds(effort, "a pistol shot", example_state, shot, Target("below", 100))
    blow = {"do": "strike", "who": "Horror", "target": "Guard"}
    yield _exact_odds(effort, "a huge blow", _horror_and_guard, blow, Target("at most", 1000))
    stab = {"do": "strike", "who": "Nora", "target": "Wrecker", "bonus_dice": 2, "defense": "fight_back"}
    yield _exact_odds(
        effort, "a stab with two bonus dice, fought back", _knife_and_club, stab, Target("below", 200)
    )
    yield Row(
        "The first point of a sweep", Figure(effort.in_turn(_first_point)[0], "s"), None, Target("below", 2)
    )
    runs = effort.scaled(FIGHTS)
    seconds, printed = timed_affray("simulate", str(EXAMPLE), "--runs", str(runs), "--jobs", "2", "--json")
    attacks = json.loads(printed)["attacks"]
    work = f"Simulate the example {runs:,} times in 2 jobs ({attacks / runs:.0f} attacks a fight)"
    yield Row(work, Figure([seconds], "s"), None, Target("below", 60 * runs / FIGHTS))


def _first_point() -> float:
    state, ask = example_state(), AskSweep(runs=20, vary="Thug.count=1..6", only=0)
    with closing(Pool(CATALOG, 1)) as pool:
        start = perf_counter()
        pool.submit(run_simulation, state, ask, NO_FLAGS, 20).result()
        return perf_counter() - start


def _horror_and_guard() -> State:
    horror = {"name": "Horror", "weapons": [{"name": "Tentacle", "chance": 60, "damage": "1d700"}]}
    return given(horror, {"name": "Guard", "hp": 40, "con": 12, "armor": ["Class 2"]}).history.state


def _knife_and_club() -> State:
    nora = {"name": "Nora", "db": "1d4", "skills": {"Brawl": 60}, "weapons": ["Dagger"]}
    wrecker = {"name": "Wrecker", "db": "1d4", "skills": {"Brawl": 45}, "weapons": ["Club"]}
    return given(nora, wrecker, adding=["seventh"]).history.state


def _exact_odds(effort: Effort, what: str, fresh: Callable[[], State], step: Step, target: Target) -> Row:
    def milliseconds() -> float:
        state = fresh()
        start = perf_counter()
        odds(state, CATALOG, step)
        return 1000 * (perf_counter() - start)

    [times] = effort.in_turn(milliseconds)
    result = odds(fresh(), CATALOG, step)
    assert result.exact, f"the odds of {what} were sampled"
    return Row(f"Exact odds of {what}, {result.runs:,} branches", Figure(times, "ms"), None, target)
