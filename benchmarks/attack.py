"""One whole attack as a simulation makes it, in CPU time.

All the time that one job takes to fight the bundled example out is divided by its attack rolls, so an
attack carries its share of the tactics, turns and effects. It is fought in each edition, with all the
standard rules that go with it. `d20` rolls `2d6+4`.
"""

from collections.abc import Iterator
from time import process_time

from affray.analysis.simulation import RUNS, simulate
from affray.builtin.flags import RulesFlags
from affray.model.state import State
from benchmarks.fights import CATALOG, example_state
from benchmarks.measuring import Effort
from benchmarks.peers import run_python
from benchmarks.report import Figure, Row, Target

ROLLS = 50_000


def rows(effort: Effort) -> Iterator[Row]:
    yield _row(effort, "One classic attack in a simulation", example_state(), 6)
    yield _row(effort, "One 7th-edition attack in a simulation", example_state(RulesFlags(["seventh"])), 8)


def _row(effort: Effort, work: str, state: State, most: int) -> Row:
    def attack() -> float:
        start = process_time()
        attacks = simulate(state, CATALOG, effort.scaled(RUNS), jobs=1).attacks
        return 1e6 * (process_time() - start) / attacks

    ours, theirs = effort.in_turn(
        attack, lambda: 1e6 * run_python("d20_rolls.py", rolls=effort.scaled(ROLLS))
    )
    return Row(work, Figure(ours, "µs"), Figure(theirs, "µs", "d20, one roll"), Target("at most", most))
