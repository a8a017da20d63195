"""What written rules cost, in CPU time.

The bundled example is simulated with and without twenty ordinary rules: those of the packs that come with
Affray, and variants of them. They change how long a fight lasts, so the time is divided by its attack rolls.

The dearest pack is the worst of several at the limits. Each is adopted and played under a server's limit of
time, and the longest that one command takes, whether or not it is refused, is how long other tables wait.
"""

from collections.abc import Iterator
from contextlib import suppress
from contextvars import copy_context
from time import process_time
from typing import Any

from affray import limits
from affray.analysis.simulation import simulate
from affray.builtin.house_rules import ChangeRules
from affray.errors import Refused
from affray.model.state import State
from affray.plugin_system.deadline import BUSY_SECONDS, RULE_SECONDS
from affray.server.limits import Limits
from affray.testing import given
from benchmarks.fights import CATALOG, example_state
from benchmarks.measuring import Effort
from benchmarks.report import Figure, Row, Target

FIGHTS = 300
ORDINARY = 20
_GUN = {"name": "Gun", "chance": 99, "damage": "1d2", "range": 100, "automatic": True, "per_round": 500}
_DEAR: list[dict[str, Any]] = [
    {"on": "wound", "then": [{"damage": 1}]},
    {"on": "round end", "then": [{"check": "CON", "failure": [{"drain": "STR", "by": "200d1000"}]}] * 14},
    {"on": "attack", "then": [{"note": "x" * 80}] * 44},
    {"change": "damage", "times": "99999/99998", "unless": {f"who.skills.s{n}": 1 for n in range(60)}},
]


def rows(effort: Effort) -> Iterator[Row]:
    plain, ruled = example_state(), _with_ordinary_rules()

    def attack(state: State) -> float:
        start = process_time()
        attacks = simulate(state, CATALOG, effort.scaled(FIGHTS), jobs=1).attacks
        return 1e6 * (process_time() - start) / attacks

    ours, without = effort.in_turn(lambda: attack(ruled), lambda: attack(plain))
    work = f"A simulated attack under {ORDINARY} written rules"
    yield Row(work, Figure(ours, "µs"), Figure(without, "µs", "With none"), Target("at most", 1.5))
    [worst] = effort.in_turn(lambda: max(copy_context().run(_longest_command, rule) for rule in _DEAR))
    yield Row("The longest command under the dearest pack", Figure(worst, "s"), None, Target("below", 1))


def _with_ordinary_rules() -> State:
    state = example_state()
    rules = ChangeRules([*CATALOG.packs]).chosen(CATALOG, state.rules)
    spare = [*rules.written.values()][: ORDINARY - len(rules.written)]
    variants = [text | {"name": f"{text['name']} again", "unless": {"round": "<= 2"}} for text in spare]
    state.rules = ChangeRules(rule=variants).chosen(CATALOG, rules)
    assert len(state.rules.on.keys() & state.rules.written.keys()) == ORDINARY
    return state


def _longest_command(rule: dict[str, Any]) -> float:
    scene = given({"name": "Ada", "weapons": [_GUN]}, {"name": "Foe", "hp": 100_000, "count": 50})
    RULE_SECONDS.set(Limits().rule_seconds)
    BUSY_SECONDS.set(Limits().busy_ms / 1000)

    def seconds(do: str, **fields: Any) -> float:
        start = process_time()
        with suppress(Refused):
            scene.when(do, **fields)
        return process_time() - start

    adopting = seconds("rules", rule=[{**rule, "name": f"R{n}"} for n in range(limits.WRITTEN_RULES)])
    assert scene.history.state.rules.written, "the pack was refused"
    firing = seconds("fire", who="Ada", target="Foe 1", shots=limits.SHOTS, force=True)
    return max(adopting, firing, seconds("end_round", rounds=limits.ROUNDS))
