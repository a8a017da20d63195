"""Fights an encounter out many times, and says who wins and who falls."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from math import inf
from time import monotonic
from typing import Any

import msgspec
from msgspec import Struct

from affray.analysis.battle import ROUND_LIMIT, Battle
from affray.analysis.differences import differences
from affray.analysis.encounter import Encounter, check_tactics, encounter
from affray.analysis.figures import Bar, Estimate, Statistic, chart, mean, share, shift
from affray.analysis.tally import Tally, tallies
from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.declarations.tactics import TACTICS, Assuming
from affray.declarations.words import NOT_SIMULATED, TALLIED
from affray.errors import Invalid
from affray.model.state import PLAYERS_SIDE, Combatant, State
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.pool import Pool
from affray.resolve.steps import blaming_rules

RUNS = 1000
MOST_RUNS = 1_000_000


class Outcome(Struct, frozen=True):
    """`kind` is "win", "stalemate" or "draw". `shift` is the change from the baseline, if there is one."""

    kind: str
    side: str
    label: str
    chance: Estimate
    shift: Estimate | None


class Fate(Struct, frozen=True):
    """How someone ends the fight: out of it, dying or dead, or gone. `costs` are means, by label."""

    name: str
    side: str
    down: Estimate
    killed: Estimate
    fled: Estimate
    costs: dict[str, Estimate]


class Simulation(Struct, frozen=True):
    """With rules flags, this is the fight under them, and `baseline` is the same fight without."""

    runs: int
    attacks: int
    wins: dict[str, float]
    stalemate: float
    # That at least one ends dying or dead.
    loses_investigator: float
    # False if it was stopped before it had made all the runs asked for.
    complete: bool
    rules: list[str]
    # In words, how those differ from the baseline's. Empty without one.
    compared: str
    tactics: dict[str, Any]
    # By side, who fought on it, and the same in words.
    sides: dict[str, list[str]]
    matchup: str
    # That the first side wins and, if it is the investigators, that they lose one.
    headline: list[Statistic]
    outcomes: list[Outcome]
    combatants: list[Fate]
    # Of all the investigators together.
    costs: dict[str, Estimate]
    rounds: Estimate
    rounds_chart: list[Bar]
    notes: list[str]
    baseline: "Simulation | None" = None


class Simulator:
    """Keeps its workers from one simulation to the next, until it is closed."""

    def __init__(
        self,
        catalog: Catalog,
        runs: int = RUNS,
        flags: RulesFlags = NO_FLAGS,
        *,
        tactics: Mapping[str, Any] = {},
        seed: int = 0,
        jobs: int = 1,
        seconds: float = inf,
        progress: Callable[[int], object] = lambda runs: None,
    ) -> None:
        """`progress` is told of each further so many runs."""
        if not 1 <= runs <= MOST_RUNS:
            raise Invalid(f"runs must be from 1 to {MOST_RUNS:,}, not {runs:,}")
        self.catalog, self.seed, self._runs, self._flags, self._tactics = catalog, seed, runs, flags, tactics
        self._pool, self._deadline, self._progress = Pool(catalog, jobs), monotonic() + seconds, progress

    def close(self) -> None:
        self._pool.close()

    def encounters(self, state: State) -> list[Encounter]:
        """Under the flags, and then without any that there are."""
        compared = [self._flags, NO_FLAGS] if self._flags else [NO_FLAGS]
        found = [encounter(state, self.catalog, flags, self._tactics, self.seed) for flags in compared]
        check_tactics(found, self.catalog)
        return found

    def run(self, encounters: list[Encounter]) -> Simulation:
        """Once its time is up, or on Ctrl-C, it reports the runs made so far."""
        tally = Tally()
        with suppress(KeyboardInterrupt):
            for batch in tallies(encounters, self.catalog, self.seed, self._runs, self._pool):
                # In one call, so that Ctrl-C cannot leave half a batch counted.
                dict.update(tally, {key: tally[key] + count for key, count in batch.items()})
                self._progress(batch[0, "runs", None])
                if monotonic() > self._deadline:
                    break
        if not tally:
            raise KeyboardInterrupt
        baseline = self._report(encounters, tally, 1) if self._flags else None
        return self._report(encounters, tally, 0, baseline)

    def _report(
        self, encounters: list[Encounter], tally: Tally, number: int, baseline: Simulation | None = None
    ) -> Simulation:
        fought, runs = encounters[number], tally[number, "runs", None]
        rules = RuleSet.of(self.catalog, fought.state.rules)
        costs = _costs(tally, number, rules.words(TALLIED))

        def chance(fact: str, of: object) -> Estimate:
            return share(tally[number, fact, of] / runs, runs)

        def outcome(kind: str, side: str, label: str) -> Outcome:
            change = shift(tally[0, "gained", (kind, side)], tally[0, "lost", (kind, side)], runs)
            return Outcome(kind, side, label, chance("verdict", (kind, side)), change if baseline else None)

        def fate(side: str, who: Combatant) -> Fate:
            down, killed, fled = (chance(fact, who.id) for fact in ("down", "killed", "fled"))
            return Fate(who.name, side, down, killed, fled, costs(who.id))

        teams, lost = fought.teams, chance("killed", None)
        wins = [outcome("win", side, f"Win for {side}") for side in teams]
        losing = [Statistic("An investigator is killed", lost)] if PLAYERS_SIDE in fought.sides else []
        stalemate = outcome("stalemate", "", f"Stalemate after {ROUND_LIMIT} rounds")
        lengths = range(1, ROUND_LIMIT + 1)
        rounds = {length: count / runs for length in lengths if (count := tally[number, "rounds", length])}
        stopped = [f"Stopped after {runs:,} of {self._runs:,} fights."] if runs < self._runs else []
        other = differences(RuleSet.of(self.catalog, encounters[-1].state.rules), rules)
        return Simulation(
            runs=runs,
            attacks=tally[number, "attacks", None],
            wins={each.side: each.chance.value for each in wins},
            stalemate=stalemate.chance.value,
            loses_investigator=lost.value,
            complete=runs == self._runs,
            rules=fought.state.rules.names,
            compared=("; ".join(other) or "no rule differs") if baseline else "",
            tactics=_in_force(rules, fought.tactics),
            sides={side: [who.name for who in team] for side, team in teams.items()},
            matchup=fought.in_words(),
            headline=[Statistic(wins[0].label, wins[0].chance), *losing],
            outcomes=[*wins, stalemate, outcome("draw", "", "Nobody left standing")],
            combatants=[fate(side, who) for side, team in teams.items() for who in team],
            costs=costs(None) if losing else {},
            rounds=mean(rounds, runs),
            rounds_chart=chart(rounds),
            notes=[*stopped, *_notes(fought, self.catalog)],
            baseline=baseline,
        )


def simulate(
    state: State, catalog: Catalog, runs: int = RUNS, flags: RulesFlags = NO_FLAGS, **how: Any
) -> Simulation:
    """Fight on from `state`. The other arguments are a `Simulator`'s."""
    with closing(Simulator(catalog, runs, flags, **how)) as simulator:
        return simulator.run(simulator.encounters(state))


def _costs(tally: Tally, number: int, labels: tuple[str, ...]) -> Callable[[str | None], dict[str, Estimate]]:
    """Gives each mean for a combatant, or for the party. A run that tallied nothing counts as 0."""
    runs = tally[number, "runs", None]
    shares: dict[object, dict[int, float]] = defaultdict(dict)
    for key, count in tally.items():
        match key:
            case (of, "tallied", (label, who, int(amount))) if of == number and amount:
                shares[label, who][amount] = count / runs

    def mean_for(label: str, who: str | None) -> Estimate:
        chances = dict(sorted(shares[label, who].items()))
        return mean({0: max(0.0, 1 - sum(chances.values())), **chances}, runs)

    return lambda who: {label: mean_for(label, who) for label in labels}


def _in_force(rules: RuleSet, chosen: dict[str, Any]) -> dict[str, Any]:
    """Every switch of the rules that are on, with the defaults."""
    on = (keys for rule, keys in rules.keys_by_rule(TACTICS).items() if rule in rules.rules)
    parts = msgspec.to_builtins([msgspec.convert(chosen, keys) for keys in on])
    return {key: value for part in parts for key, value in part.items()}


def _notes(fought: Encounter, catalog: Catalog) -> list[str]:
    battle, assuming = Battle(fought, catalog, ""), Assuming([])
    with blaming_rules(catalog):
        battle.emit(assuming)
    return [
        "Ranges are 95 percent intervals. The killed include the dying, but not the merely senseless.",
        *assuming.notes,
        f"Left out: {', '.join(battle.words(NOT_SIMULATED))}.",
    ]
