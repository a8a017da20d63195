"""Counts the endings of many fights, in this process or on every core."""

import pickle
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from affray.analysis.battle import Ending
from affray.analysis.encounter import Encounter
from affray.analysis.shortcuts import battle_of
from affray.plugin_system.catalog import Catalog
from affray.pool import Pool
from affray.resolve.steps import blaming_rules

# By the number of the encounter, what was counted, and of whom. Sums do not depend on order.
Tally = Counter[tuple[int, str, object]]

# A worker's batch is about this many combatants' fights: a tenth of a second or so.
_BATCH = 250


def tallies(
    encounters: Sequence[Encounter], catalog: Catalog, seed: int, runs: int, pool: Pool
) -> Generator[Tally, None, None]:
    """The tally of each batch of runs, in order."""
    size = max(1, _BATCH // len(encounters[0].state.combatants))
    batches = [range(start, min(runs, start + size)) for start in range(0, runs, size)]
    # A worker cannot import a rule that the running script defines.
    in_script = any(getattr(each, "__module__", "") == "__main__" for each in catalog.plugins.values())
    if in_script or min(pool.size, len(batches)) == 1:
        for run in range(runs):
            yield _count(catalog, encounters, seed, [run])
        return
    pickled = pickle.dumps(encounters)
    submitted = (pool.submit(_count_in_a_worker, pickled, seed, batch) for batch in batches)
    # Enough that one slow batch leaves no worker idle.
    waiting = deque(islice(submitted, 4 * pool.size))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(submitted, 1))


# The very same objects for batch after batch, so that what is remembered of them lasts.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _count_in_a_worker(catalog: Catalog, pickled: bytes, seed: int, runs: Sequence[int]) -> Tally:
    return _count(catalog, _unpickled(pickled), seed, runs)


def _count(catalog: Catalog, encounters: Sequence[Encounter], seed: int, runs: Sequence[int]) -> Tally:
    tally = Tally()
    with blaming_rules(catalog):
        for run in runs:
            endings = [battle_of(each, catalog, f"{seed}/{run}").fight_out() for each in encounters]
            for number, ending in enumerate(endings):
                tally[number, "attacks", None] += ending.attacks
                tally.update((number, *fact) for fact in _facts(ending, encounters[number]))
            verdicts = [verdict_of(ending.standing) for ending in endings]
            if verdicts[0] != verdicts[-1]:
                tally.update([(0, "gained", verdicts[0]), (0, "lost", verdicts[-1])])
    return tally


def verdict_of(standing: frozenset[str]) -> tuple[str, str]:
    if len(standing) == 1:
        return "win", next(iter(standing))
    return "stalemate" if standing else "draw", ""


def _facts(ending: Ending, encounter: Encounter) -> Iterator[tuple[str, object]]:
    """A figure that is tallied is of a combatant or, with None, of all the investigators."""
    yield "runs", None
    yield "verdict", verdict_of(ending.standing)
    yield "rounds", ending.rounds
    yield from (("down", who) for who in ending.down)
    yield from (("killed", who) for who in ending.killed)
    yield from (("fled", who) for who in ending.fled)
    if not ending.killed.isdisjoint(encounter.party):
        yield "killed", None
    together = Counter[str]()
    for (label, who), amount in ending.tallies.items():
        yield "tallied", (label, who, amount)
        together[label] += amount if who in encounter.party else 0
    yield from (("tallied", (label, None, amount)) for label, amount in together.items())
