"""How a fight stands, as `run` and `replay` end by telling it."""

from affray.log.history import History
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.ruleset import RuleSet
from affray.views.state import Views
from affray_clients.cli.output import say, say_json, say_table


def outcome(history: History, catalog: Catalog) -> dict[str, object]:
    """What `--json` prints."""
    events = [event for entry in history.entries() for event in entry.shown(keeper=True)]
    return {**Views(history.state, catalog).keeper, "events": events}


def say_outcome(history: History, catalog: Catalog, as_json: bool) -> None:
    if as_json:
        say_json(outcome(history, catalog))
        return
    view = Views(history.state, catalog).keeper
    rules = RuleSet.of(catalog, history.state.rules)
    rows = [
        (
            name,
            f"{card.get('hp', 0)}/{card.get('max_hp', 0)} HP",
            ", ".join([*rules.harm(card), *card["conditions"]]),
        )
        for name, card in view["combatants"].items()
    ]
    say()
    say(f"In round {view['round']}:", bold=True)
    say_table(rows, indent=2)
    if question := view.get("question"):
        say(f"A question is open: {question['text']}")
