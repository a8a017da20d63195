"""`affray replay` with a rules flag."""

import shutil
from itertools import zip_longest
from textwrap import wrap

from affray.analysis.rerun import Rerun
from affray.analysis.what_if import Health, Moment, compare
from affray.builtin.flags import RulesFlags
from affray.log.history import History
from affray.log.story import Line
from affray.plugin_system.catalog import Catalog
from affray_clients.cli.outcome import outcome
from affray_clients.cli.output import one_line, say, say_json, say_table

_HEADINGS = "What happened", "What if"


def show_what_if(history: History, catalog: Catalog, flags: RulesFlags, as_json: bool) -> None:
    rerun = Rerun(history, catalog, flags)
    result = compare(history, rerun)
    if as_json:
        say_json({**outcome(rerun.history, catalog), "what_if": result})
        return
    say(result.summary, bold=True)
    if result.compared:
        say(one_line(f"Compared with what happened: {result.compared}."))
    if result.moments:
        say()
        width = max(24, (shutil.get_terminal_size((100, 0)).columns - len(str(history.seq)) - 5) // 2)
        rows = [row for moment in result.moments for row in _side_by_side(moment, width)]
        say_table(rows, header=("", *_HEADINGS))
    if result.more:
        say(f"And {result.more:,} more entries differ; --json has every event.")
    say()
    endings = [
        ("*" * each.differs, each.name, _worded(each.original), _worded(each.other))
        for each in result.combatants
    ]
    say_table(endings, header=("", "In the end", *_HEADINGS))


def _side_by_side(moment: Moment, width: int) -> list[tuple[object, str, str]]:
    other = [Line(f"Skipped: {moment.skipped}.")] if moment.skipped else moment.other
    pairs = zip_longest(_wrapped(moment.original, width), _wrapped(other, width), fillvalue="")
    return [("" if number else moment.seq, *pair) for number, pair in enumerate(pairs)]


def _wrapped(lines: list[Line], width: int) -> list[str]:
    return [
        part
        for line in lines
        for part in wrap(
            one_line(line.text), width, initial_indent="  " * line.working, subsequent_indent="    "
        )
    ]


def _worded(standing: Health | None) -> str:
    return standing.text if standing else "not in the fight"
