"""Lays events out as lines of story."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

_HEADLINE = 200


class Line(Struct):
    text: str
    # Arithmetic, shown indented under the line that it explains.
    working: bool = False


def story_lines(events: Iterable[Mapping[str, Any]]) -> list[Line]:
    """The lines for the events of one entry, as one audience has them."""
    lines: list[Line] = []
    for event in events:
        text, style = event["line"], event["style"]
        if not text:
            continue
        if not lines or style == "lead":
            lines.append(Line(text))
        elif style == "working" and not lines[-1].working:
            lines.append(Line(text, working=True))
        else:
            lines[-1].text += f" {text}"
    return lines


def headline(events: Iterable[Mapping[str, Any]]) -> str:
    """What an action was, in a few words: its first line up to any figures, or else the turn or question."""
    told = [event for event in events if event["type"] != "answer"]
    lines = [_before_figures(event) for event in told if event["line"]]
    lines += [f"the turn passes to {event['who']}" for event in told if event["type"] == "turn"]
    lines += [event["text"] for event in told if event["type"] == "question"]
    if not lines:
        return ""
    lead = lines[0].partition("\n")[0]
    return f"{lead[:_HEADLINE]}..." if len(lead) > _HEADLINE else f"{lead.removesuffix('.')}."


def _before_figures(event: Mapping[str, Any]) -> str:
    """In the line of an event with arithmetic, that starts at a colon, with a number and a word."""
    line: str = event["line"]
    return re.split(r": [0-9]+ [a-z(]", line, maxsplit=1)[0] if "terms" in event else line
