"""A fight's story in Markdown, for the Keeper or for the table. It needs no plugin."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from affray.log.entry import Entry
from affray.log.history import History
from affray.log.story import story_lines
from affray.model.state import State
from affray.views.markdown import as_text
from affray.views.past import TablePast


def recap(history: History, keeper: bool) -> str:
    """What still stands, round by round, and how everyone ended. It holds only what the reader could see."""
    state = history.state
    rules = ", ".join(state.rules.names if keeper else state.rules.listed).replace("_", " ")
    lines = [f"# {as_text(state.title)}", "", f"Rules: {as_text(rules) or 'none'}."]
    for number, told in groupby(_story(history, keeper), key=lambda each: each[0]):
        lines += ["", f"## Round {number}", "", *(line for _, line in told)]
    lines += ["", "## How it ended" if state.ended else "## How it stands", "", *_standings(state, keeper)]
    return "\n".join(lines) + "\n"


def _story(history: History, keeper: bool) -> Iterator[tuple[int, str]]:
    """Each item of the list, with its round."""
    number, past = 1, None if keeper else TablePast(history)
    for entry in history.entries():
        if not history.stands(entry):
            continue
        shown = past.events(entry) if past else _with_secrets_marked(entry)
        for heading, run in groupby(shown, key=lambda event: event["type"] in ("opened", "round")):
            events: list[dict[str, Any]] = list(run)
            if heading:
                number = events[-1].get("round", 1)
                continue
            for line in story_lines(events):
                yield number, f"{'  ' if line.working else ''}- {as_text(line.text)}"


def _with_secrets_marked(entry: Entry) -> list[dict[str, Any]]:
    events = entry.shown(keeper=True)
    for index in entry.secrets:
        events[index]["line"] = f"(Secret) {events[index]['line']}"
    return events


def _standings(state: State, keeper: bool) -> Iterator[str]:
    yield "| Combatant | Health | Conditions |"
    yield "|---|---|---|"
    for who in (state.combatants[key] for key in state.turns.order):
        if keeper or not who.sheet.hidden:
            health = f"{who.hp}/{who.max_hp} HP" if keeper or who.is_open else who.health
            held = state.conditions(who) if keeper else who.conditions_in_sight(state.rules)
            cells = who.name if keeper else str(who), health, ", ".join(sorted(held))
            yield f"| {' | '.join(map(as_text, cells))} |"
