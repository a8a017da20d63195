"""`affray odds`."""

from msgspec.structs import replace

from affray.analysis import odds as analysis
from affray.errors import Invalid, located
from affray.fight_file.script import played, read_script
from affray_clients.cli.charts import say_chart, worded
from affray_clients.cli.options import AsJson, FightFile, Set, With, Without, read_rules_flags
from affray_clients.cli.output import one_line, say, say_json, say_table


def odds(
    fight: FightFile,
    adding: With = None,
    removing: Without = None,
    settings: Set = None,
    as_json: AsJson = False,
) -> None:
    """Give the odds of a fight file's last step."""
    catalog, flags = read_rules_flags(adding, removing, settings)
    script = read_script(fight, catalog)
    with located(str(fight)):
        if not script.step:
            raise Invalid("there is no step to give the odds of; end the file with a [[step]] that attacks")
        history = played(replace(script, step=script.step[:-1]), catalog, flags)
        with located(f"step {len(script.step)}"):
            result = analysis.odds(history.state, catalog, script.step[-1])
    if as_json:
        say_json(result)
        return
    say(f"Step {len(script.step)}, for {one_line(result.target)}:", bold=True)
    say_table([(figure.label, worded(figure.estimate)) for figure in result.figures], indent=2)
    if risk := result.risk:
        say(f"\nWhat {one_line(risk.who)} risks:", bold=True)
        say_table([(figure.label, worded(figure.estimate)) for figure in risk.figures], indent=2)
    for chart in result.charts:
        say_chart(chart.title, chart.bars)
    say()
    for note in result.notes:
        say(note, dim=True)
