"""The odds of one command for its target: exact where the branches are few, and sampled otherwise."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from msgspec import Struct

from affray.analysis.branches import Branches, TooManyBranches
from affray.analysis.figures import Bar, Estimate, Statistic, chart, mean, percent, share
from affray.analysis.repetition import Repetition, Result
from affray.analysis.stand_ins import as_the_table_knows
from affray.declarations.commands import Step
from affray.dice.sources import seeded_dice
from affray.model.state import State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.validation import check_plain
from affray.resolve.fight import Fight
from affray.resolve.steps import blaming_rules, check_rules

T = TypeVar("T")

BRANCHES = 10_000
SAMPLES = 2000
# Events and changes that either method may get through. It bounds the time, and the answer never varies.
_WORK = 160_000


class Chart(Struct, frozen=True):
    title: str
    bars: list[Bar]


class Risk(Struct, frozen=True):
    """What may come back on whoever acts."""

    who: str
    hit: float
    mean_damage: float
    drop: float
    figures: list[Statistic]


class Odds(Struct, frozen=True):
    """`figures`, `charts` and `notes` say the rest again, ready to show."""

    exact: bool
    hit: float
    mean_damage: float
    damage: dict[str, float]
    # Those that the target has afterwards.
    conditions: dict[str, float]
    # That the target cannot act afterwards, and that it is dying or dead.
    drop: float
    kill: float
    target: str
    # Branches followed, or samples taken.
    runs: int
    # The widest that the 95 percent interval of a chance is, either side.
    margin: float
    stand_in: bool
    figures: list[Statistic]
    charts: list[Chart]
    notes: list[str]
    risk: Risk | None = None


def odds(
    state: State,
    catalog: Catalog,
    step: Step,
    seat: str | None = None,
    live: bool = False,
    *,
    branches: int = BRANCHES,
) -> Odds:
    """The Keeper's odds or, with a `seat`, a player's. Any dice that the step gives are ignored."""
    check_plain(step)
    check_rules(Fight(state, catalog, telling=False), keeper=seat is None)
    if seat is not None:
        state = as_the_table_knows(state, catalog)
    with blaming_rules(catalog):
        repetition = Repetition(state, catalog, step, seat, live)
        try:
            results, runs, exact = *_enumerate(repetition, branches), True
        except TooManyBranches:
            results, runs, exact = *_sample(repetition), False
    return _report(repetition, results, runs, exact)


def _enumerate(repetition: Repetition, limit: int) -> tuple[dict[Result, float], int]:
    results: dict[Result, float] = defaultdict(float)
    dice, runs = Branches(limit), 0
    while dice.advance():
        result = repetition.run(dice)
        results[result] += dice.chance
        runs += 1
        if repetition.work * dice.count > _WORK * runs:
            raise TooManyBranches
    return results, runs


def _sample(repetition: Repetition) -> tuple[dict[Result, float], int]:
    repetition.work = 0
    results: list[Result] = []
    while len(results) < SAMPLES and repetition.work < _WORK:
        results.append(repetition.run(seeded_dice(f"odds/{len(results)}")))
    return _gather((result, 1 / len(results)) for result in results), len(results)


def _gather(chances: Iterable[tuple[T, float]]) -> dict[T, float]:
    gathered: dict[T, float] = defaultdict(float)
    for key, chance in chances:
        gathered[key] += chance
    # The sum of many fractions strays in its last digits, and may stray above 1.
    return {key: min(1.0, float(f"{chance:.12g}")) for key, chance in gathered.items()}


def _report(repetition: Repetition, results: dict[Result, float], runs: int, exact: bool) -> Odds:
    def spread(of: Callable[[Result], int]) -> dict[int, float]:
        return dict(sorted(_gather((of(result), chance) for result, chance in results.items()).items()))

    def chance_of(test: Callable[[Result], bool]) -> Estimate:
        return share(spread(test).get(True, 0.0), samples)

    samples = None if exact else runs
    damage = spread(lambda result: result.damage)
    conditions = _gather((name, chance) for result, chance in results.items() for name in result.conditions)
    conditions = dict(sorted(conditions.items()))
    hit, drop = chance_of(lambda result: result.hit), chance_of(lambda result: result.down)
    kill = chance_of(lambda result: not repetition.fatal.isdisjoint(result.conditions))
    average = mean(damage, samples)
    figures = {"Hit": hit, "Mean damage": average, "Drop": drop, "Kill": kill}

    def left(name: str) -> str:
        return f"Left with a {name}" if name in repetition.nouns else f"Left {name}"

    figures |= {left(name): share(chance, samples) for name, chance in conditions.items()}
    # What is so already, and is sure to stay so, is no news.
    already = {"Drop": repetition.was_down, "Kill": not repetition.fatal.isdisjoint(repetition.had)}
    already |= {left(name): True for name in repetition.had}
    figures = {label: each for label, each in figures.items() if not already.get(label) or each.value < 1}
    moved = sorted({name for result in results for name, _ in result.counters})
    # Nor is it news that something misses, if it does its work without hitting.
    harmless = not hit.value and bool(moved or conditions.keys() - repetition.had)
    if harmless:
        figures = {label: each for label, each in figures.items() if each.value}
    charts = [Chart("Damage", chart(damage))] if any(damage) or not (moved or harmless) else []
    for name in moved:
        amounts = spread(lambda result: dict(result.counters).get(name, 0))  # noqa: B023 (called at once)
        charts.append(Chart(repetition.title_of(name), chart(amounts)))
    margin = share(0.5, samples).high - 0.5
    risk = None
    if repetition.actor and any(result.hit_back for result in results):
        back = {
            "Hit": chance_of(lambda result: result.hit_back),
            "Mean damage": mean(spread(lambda result: result.damage_back), samples),
            "Drop": chance_of(lambda result: result.actor_down),
        }
        hurt, cost, fall = (each.value for each in back.values())
        risk = Risk(repetition.actor.name, hurt, cost, fall, [Statistic(*each) for each in back.items()])
    return Odds(
        exact,
        hit.value,
        average.value,
        {str(amount): chance for amount, chance in damage.items()},
        conditions,
        drop.value,
        kill.value,
        repetition.target.name,
        runs,
        margin,
        repetition.stand_in,
        [Statistic(*each) for each in figures.items()],
        charts,
        [*_notes(repetition, runs, exact, margin)],
        risk,
    )


def _notes(repetition: Repetition, runs: int, exact: bool, margin: float) -> Iterator[str]:
    if exact:
        yield f"Exact, from all {runs:,} branches of the dice."
    else:
        yield (
            f"Too many branches to follow, so sampled {runs:,} times: each chance is within "
            f"{percent(margin).removesuffix('%')} points, 19 times in 20."
        )
    if repetition.had:
        yield f"{repetition.target.name} is already {', '.join(sorted(repetition.had))}."
    if repetition.asked:
        yield "Where someone would be asked, the rule's own choice for them is assumed."
    if repetition.stand_in:
        yield (
            f"{repetition.target.name}'s sheet is closed, so these odds are against a plain stand-in: "
            "average, unhurt, with no gear and in the open."
        )
