"""Fights an encounter out many times, and says who wins and who falls."""

from collections.abc import Callable
from contextlib import closing, suppress
from math import inf
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from affray.analysis.battle import ROUND_LIMIT
from affray.analysis.figures import Bar, Estimate, chart, mean, share, shift
from affray.analysis.tally import Tally, tallies
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.declarations.words import NOT_SIMULATED
from affray.dice.sources import seeded_dice
from affray.errors import Invalid
from affray.model.changes import SheetSet
from affray.model.state import PLAYERS_SIDE, State
from affray.names import loose
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.resolve.fight import Fight
from affray.resolve.steps import check_rules, resolve

RUNS = 1000
MOST_RUNS = 1_000_000
# The side of those who have none.
KEEPERS_SIDE = "keeper"
_ASSUMED = "Everyone is in reach, picks targets at random and fights to the end."


class Outcome(Struct, frozen=True):
    """`kind` is "win", "stalemate" or "draw". `shift` is the change from the baseline, if there is one."""

    kind: str
    side: str
    label: str
    chance: Estimate
    shift: Estimate | None


class Fate(Struct, frozen=True):
    """How someone ends the fight: unable to act, and dying or dead."""

    name: str
    side: str
    down: Estimate
    killed: Estimate


class Simulation(Struct, frozen=True):
    """With rules flags, this is the fight under them, and `baseline` is the same fight without."""

    runs: int
    attacks: int
    wins: dict[str, float]
    stalemate: float
    # False if it was stopped before it had made all the runs asked for.
    complete: bool
    rules: list[str]
    outcomes: list[Outcome]
    combatants: list[Fate]
    rounds: Estimate
    rounds_chart: list[Bar]
    notes: list[str]
    baseline: "Simulation | None" = None


def simulate(
    state: State,
    catalog: Catalog,
    runs: int = RUNS,
    flags: RulesFlags = NO_FLAGS,
    *,
    seed: int = 0,
    jobs: int = 1,
    seconds: float = inf,
    progress: Callable[[int], object] = lambda done: None,
) -> Simulation:
    """Fight on from `state`. After `seconds`, or on Ctrl-C, it reports the runs made so far."""
    if not 1 <= runs <= MOST_RUNS:
        raise Invalid(f"runs must be from 1 to {MOST_RUNS:,}, not {runs:,}")
    states = [_prepared(state, catalog, each, seed) for each in ([flags, NO_FLAGS] if flags else [flags])]
    tally, deadline = Tally(), monotonic() + seconds
    with suppress(KeyboardInterrupt), closing(tallies(states, catalog, seed, runs, jobs)) as batches:
        for batch in batches:
            # Not in place, so that Ctrl-C cannot leave half a batch counted.
            tally = tally + batch
            progress(tally[0, "runs", None])
            if monotonic() > deadline:
                break
    if not tally:
        raise KeyboardInterrupt
    baseline = _report(states[1], catalog, tally, 1, runs) if flags else None
    return _report(states[0], catalog, tally, 0, runs, baseline)


def _prepared(state: State, catalog: Catalog, flags: RulesFlags, seed: int) -> State:
    """Under the flags, with everyone in the open and on a side, and no question waiting."""
    fight = Fight(replace(state, ended=False, pending=None), catalog, seeded_dice(str(seed)), telling=False)
    check_rules(fight)
    spellings: dict[str, str] = {}
    for who in fight.combatants:
        side = who.sheet.side or KEEPERS_SIDE
        side = spellings.setdefault(loose(side), side)
        fight.apply(SheetSet(who.id, replace(who.sheet, side=side, hidden=False)))
    if len(spellings) < 2:
        raise Invalid(f'a simulation needs two sides; give the party side = "{PLAYERS_SIDE}"')
    if flags:
        resolve(fight, flags.step())
    return fight.state


def _report(
    state: State, catalog: Catalog, tally: Tally, number: int, asked: int, baseline: Simulation | None = None
) -> Simulation:
    runs = tally[number, "runs", None]

    def chance(fact: str, of: object) -> Estimate:
        return share(tally[number, fact, of] / runs, runs)

    def outcome(kind: str, side: str, label: str) -> Outcome:
        change = shift(tally[0, "gained", (kind, side)], tally[0, "lost", (kind, side)], runs)
        return Outcome(kind, side, label, chance("verdict", (kind, side)), change if baseline else None)

    everyone = sorted(
        state.combatants.values(), key=lambda who: (who.sheet.side != PLAYERS_SIDE, who.sheet.side)
    )
    sides = dict.fromkeys(who.sheet.side for who in everyone)
    wins = [outcome("win", side, f"Win for {side}") for side in sides]
    stalemate = outcome("stalemate", "", f"Stalemate after {ROUND_LIMIT} rounds")
    lengths = range(1, ROUND_LIMIT + 1)
    rounds = {length: count / runs for length in lengths if (count := tally[number, "rounds", length])}
    stopped = [f"Stopped after {runs:,} of {asked:,} fights."] if runs < asked else []
    left_out = f"Left out: {', '.join(RuleSet.of(catalog, state.rules).words(NOT_SIMULATED))}. {_ASSUMED}"
    return Simulation(
        runs,
        tally[number, "attacks", None],
        {each.side: each.chance.value for each in wins},
        stalemate.chance.value,
        runs == asked,
        state.rules.names,
        [*wins, stalemate, outcome("draw", "", "Nobody left standing")],
        [
            Fate(who.name, who.sheet.side, chance("down", who.id), chance("killed", who.id))
            for who in everyone
        ],
        mean(rounds, runs),
        chart(rounds),
        [*stopped, "Ranges are 95 percent intervals. The killed include the dying.", left_out],
        baseline,
    )
