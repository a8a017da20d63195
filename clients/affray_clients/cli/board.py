"""What `affray watch` draws. Users' text is always a `Text`, so Rich never reads it as markup."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from affray.direction import left_to_right
from affray.log.story import story_lines
from affray_clients.cli.output import one_line

View = Mapping[str, Any]

_COLORS = {"unhurt": "green", "hurt": "yellow", "badly hurt": "red", "down": "red"}


def told(events: Iterable[View]) -> Group:
    lines = [(_text(line.text, "dim" * line.working), line.working) for line in story_lines(events)]
    return Group(*(Padding(text, (0, 0, 0, 2), expand=False) if working else text for text, working in lines))


def board(state: View, connected: bool, height: int) -> Panel:
    """It keeps to half the screen, and to the turn order from whoever's turn it is, if all will not fit."""
    order, room = state["order"], max(3, height // 2 - 3)
    first = min(order.index(state["turn"]), max(0, len(order) - room)) if "turn" in state else 0
    shown = order[first : first + room]
    columns = Column(width=1), Column(max_width=24), Column(width=10), Column(), Column(ratio=1)
    table = Table.grid(*columns, padding=(0, 1), expand=True)
    for name in shown:
        table.add_row(*_row(state["combatants"][name], name == state.get("turn")))
    parts: list[RenderableType] = [table]
    if len(shown) < len(order):
        parts.append(_text(f"  and {len(order) - len(shown)} more", "dim"))
    if "question" in state:
        parts.append(_text(state["question"].get("text", "Waiting for the Keeper."), "bold cyan"))
    stage = "ended" if state["ended"] else f"round {state['round']}"
    return Panel(
        Group(*parts),
        title=_text(f"{state['title']}, {stage}", "bold"),
        title_align="left",
        subtitle=_text("Ctrl-C to leave", "dim") if connected else _text("Reconnecting...", "bold red"),
        subtitle_align="right",
    )


def _row(card: View, has_turn: bool) -> Iterator[RenderableType]:
    color = _COLORS[card["health"]]
    yield _cell(">" * has_turn, "bold")
    yield _cell(card["name"], "bold" if has_turn else "italic" * card.get("hidden", False))
    if "hp" in card:
        yield ProgressBar(card["max_hp"], card["hp"], complete_style=color, finished_style=color)
        yield _cell(f"{card['hp']}/{card['max_hp']}", color)
    else:
        yield _cell(card["health"], color)
        yield ""
    yield _cell(", ".join(_remarks(card)))


def _remarks(card: View) -> Iterator[str]:
    if card.get("hidden"):
        yield "hidden"
    rounds = {effect["name"]: effect.get("rounds") for effect in card.get("effects", ())}
    yield from (name for name in card["conditions"] if name not in rounds)
    yield from (name if left is None else f"{name} ({left})" for name, left in rounds.items())
    for widgets in card.get("panels", {}).values():
        yield from (f"{each['label']} {each['value']}/{each['most']}" for each in widgets if "most" in each)


def _text(text: str, style: str = "") -> Text:
    return Text(left_to_right(one_line(text)), style)


def _cell(text: str, style: str = "") -> Text:
    return Text(left_to_right(one_line(text)), style, no_wrap=True, overflow="ellipsis")
