"""What a simulation or a sweep has found, in plain text."""

from affray.analysis.simulation import Simulation
from affray.analysis.sweep import Sweep
from affray_clients.cli.charts import drawn, say_chart, worded
from affray_clients.cli.output import one_line, say, say_table

_BOTH = "The file's rules", "With the flags"


def say_simulation(result: Simulation) -> None:
    _say_terms(result)
    if result.baseline:
        _say_comparison(result.baseline, result)
    else:
        _say_result(result)
    say_chart("Rounds", result.rounds_chart)
    _say_notes(result)


def say_sweep(found: Sweep) -> None:
    """Each point is a row or, under two sets of rules, a row for each."""
    last = found.sweep[-1]
    _say_terms(last, f"At {last.value}: ")
    rows = []
    for point in found.sweep:
        both = zip(_BOTH, (point.baseline, point), strict=True) if point.baseline else [("", point)]
        for label, each in both:
            if each:
                figures = [*(figure.estimate for figure in each.headline), each.rounds]
                rows.append((point.value, label, *map(worded, figures), drawn(figures[0].value)))
    say()
    say_table(rows, header=(found.vary, "", *(each.label for each in last.headline), "Mean rounds", ""))
    if skipped := found.values[len(found.sweep) :]:
        say(f"Stopped before {skipped[0]}.")
    _say_notes(last)


def _say_terms(result: Simulation, where: str = "") -> None:
    say(one_line(f"{where}{result.matchup}."))
    if result.compared:
        say(one_line(f"Compared with the file's rules: {result.compared}."))


def _say_notes(result: Simulation) -> None:
    say()
    for note in result.notes:
        say(one_line(note), dim=True)


def _summary(result: Simulation) -> dict[str, str]:
    """The figures that follow the outcomes, by label."""
    figures = {each.label: each.estimate for each in result.headline[1:]}
    figures |= {f"{label}, by the party": each for label, each in result.costs.items()}
    return {label: worded(each) for label, each in {**figures, "Mean rounds": result.rounds}.items()}


def _say_result(result: Simulation) -> None:
    say()
    outcomes = [each for each in result.outcomes if each.side or each.chance.value]
    rows = [(each.label, worded(each.chance), drawn(each.chance.value)) for each in outcomes]
    say_table([*rows, *((*each, "") for each in _summary(result).items())])
    say()
    rest = [{"Fled": each.fled, **each.costs} for each in result.combatants]
    shown = [label for label in rest[0] if any(each[label].value for each in rest)]
    fates = [
        (each.name, each.side, worded(each.down), worded(each.killed), *(more[label].text for label in shown))
        for each, more in zip(result.combatants, rest, strict=True)
    ]
    say_table(fates, header=("Combatant", "Side", "Down", "Killed", *shown))


def _say_comparison(before: Simulation, after: Simulation) -> None:
    say()
    rows = [
        (now.label, worded(was.chance), worded(now.chance), worded(now.shift))
        for was, now in zip(before.outcomes, after.outcomes, strict=True)
        if now.shift and (now.side or was.chance.value or now.chance.value)
    ]
    earlier = _summary(before)
    rows += [(label, earlier.get(label, ""), now, "") for label, now in _summary(after).items()]
    say_table(rows, header=("", *_BOTH, "Change"))
    for title, field in (("Down", "down"), ("Killed", "killed")):
        say()
        fates = [
            (now.name, worded(getattr(was, field)), worded(getattr(now, field)))
            for was, now in zip(before.combatants, after.combatants, strict=True)
        ]
        say_table(fates, header=(title, *_BOTH))
