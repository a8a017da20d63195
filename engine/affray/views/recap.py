"""A fight's story in Markdown, for the Keeper or for the table. It needs no plugin."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from affray.direction import left_to_right
from affray.log.history import History
from affray.log.story import story_lines
from affray.model.state import State
from affray.views.past import TablePast

# What Markdown or HTML reads as markup anywhere in a line, with what GitHub's makes a link or a table of.
_MARKUP = re.compile(r"[\\`*_\[\]<&|~#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
# What opens a block, and only at the start of a line.
_OPENER = re.compile(r"^(\d*)([-+>=]|(?<=\d)[.)])")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def recap(history: History, keeper: bool) -> str:
    """What still stands, round by round, and how everyone ended. It holds only what the reader could see."""
    state = history.state
    rules = ", ".join(state.rules.names if keeper else state.rules.listed).replace("_", " ")
    lines = [f"# {_text(state.title)}", "", f"Rules: {_text(rules) or 'none'}."]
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
        shown = past.events(entry) if past else entry.shown(keeper=True)
        for heading, run in groupby(shown, key=lambda event: event["type"] in ("opened", "round")):
            events: list[dict[str, Any]] = list(run)
            if heading:
                number = events[-1].get("round", 1)
                continue
            for line in story_lines(events):
                yield number, f"{'  ' if line.working else ''}- {_text(line.text)}"


def _standings(state: State, keeper: bool) -> Iterator[str]:
    yield "| Combatant | Health | Conditions |"
    yield "|---|---|---|"
    for who in (state.combatants[key] for key in state.turns.order):
        if keeper or not who.sheet.hidden:
            health = f"{who.hp}/{who.max_hp} HP" if keeper or who.is_open else who.health
            held = state.conditions(who) if keeper else who.conditions_in_sight(state.rules)
            cells = who.name if keeper else str(who), health, ", ".join(sorted(held))
            yield f"| {' | '.join(map(_text, cells))} |"


def _text(words: str) -> str:
    """Anyone's words, as one line that shows just as it was typed."""
    line = _UNPRINTABLE.sub(" ", left_to_right(words)).strip()
    return _OPENER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
