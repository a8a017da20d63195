"""Counts the endings of many fights, in this process or on every core."""

from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice

from affray.analysis.battle import Battle, Ending
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.pool import Pool
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules

# By the number of the state fought from, what was counted, and of whom. Sums do not depend on order.
Tally = Counter[tuple[int, str, object]]

# A worker's batch is about this many combatants' fights: a tenth of a second or so.
_BATCH = 250


def tallies(
    states: Sequence[State], catalog: Catalog, seed: int, runs: int, jobs: int
) -> Generator[Tally, None, None]:
    """The tally of each batch of runs, in order. Closing it stops the workers."""
    size = max(1, _BATCH // len(states[0].combatants))
    batches = [range(start, min(runs, start + size)) for start in range(0, runs, size)]
    with blaming_rules(catalog):
        states = [Fight(state, catalog).decoded_state() for state in states]
    # A worker cannot import a rule that the running script defines.
    in_script = any(getattr(each, "__module__", "") == "__main__" for each in catalog.plugins.values())
    if in_script or min(jobs, len(batches)) == 1:
        for run in range(runs):
            yield _count(catalog, states, seed, [run])
        return
    with closing(Pool(catalog, jobs)) as pool:
        submitted = (pool.submit(_count, states, seed, batch) for batch in batches)
        # Enough that one slow batch leaves no worker idle.
        waiting = deque(islice(submitted, 4 * jobs))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(submitted, 1))


def _count(catalog: Catalog, states: Sequence[State], seed: int, runs: Sequence[int]) -> Tally:
    tally = Tally()
    with blaming_rules(catalog):
        for run in runs:
            endings = [Battle(state, catalog, f"{seed}/{run}").fight_out() for state in states]
            for number, ending in enumerate(endings):
                tally[number, "attacks", None] += ending.attacks
                tally.update((number, *fact) for fact in _facts(ending))
            verdicts = [verdict_of(ending.standing) for ending in endings]
            if verdicts[0] != verdicts[-1]:
                tally.update([(0, "gained", verdicts[0]), (0, "lost", verdicts[-1])])
    return tally


def verdict_of(standing: frozenset[str]) -> tuple[str, str]:
    if len(standing) == 1:
        return "win", next(iter(standing))
    return "stalemate" if standing else "draw", ""


def _facts(ending: Ending) -> Iterator[tuple[str, object]]:
    yield "runs", None
    yield "verdict", verdict_of(ending.standing)
    yield "rounds", ending.rounds
    yield from (("down", who) for who in ending.down)
    yield from (("killed", who) for who in ending.killed)
