"""One whole attack as a simulation makes it, in CPU time.

All the time that one job takes to fight the bundled example out is divided by its attack rolls, so an
attack carries its share of the tactics, turns and effects. It is fought in each edition, with all the
standard rules that go with it. `d20` rolls `2d6+4`.
"""

from collections.abc import Callable, Iterator
from time import process_time

from affray.analysis.simulation import RUNS, simulate
from affray.builtin.flags import RulesFlags
from affray.model.state import State
from benchmarks.fights import CATALOG, example_state
from benchmarks.measuring import Effort
from benchmarks.peers import run_python
from benchmarks.report import Figure, Row, Target

ROLLS = 50_000
UNUSED = ["creatures", "distance", "powers"]


def rows(effort: Effort) -> Iterator[Row]:
    def attack(state: State) -> Callable[[], float]:
        def microseconds() -> float:
            start = process_time()
            attacks = simulate(state, CATALOG, effort.scaled(RUNS), jobs=1).attacks
            return 1e6 * (process_time() - start) / attacks

        return microseconds

    classic, seventh, bare, rolls = effort.in_turn(
        attack(example_state()),
        attack(example_state(RulesFlags(["seventh"]))),
        attack(example_state(RulesFlags(removing=UNUSED))),
        lambda: 1e6 * run_python("d20_rolls.py", rolls=effort.scaled(ROLLS)),
    )
    ours, roll = Figure(classic, "µs"), Figure(rolls, "µs", "d20, one roll")
    yield Row("One classic attack in a simulation", ours, roll, Target("at most", 6))
    yield Row("One 7th-edition attack in a simulation", Figure(seventh, "µs"), roll, Target("at most", 8))
    without = Figure(bare, "µs", "with those off")
    yield Row(f"The classic attack, with {', '.join(UNUSED)} unused", ours, without, Target("at most", 1.05))
