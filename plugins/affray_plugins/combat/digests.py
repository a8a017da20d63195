"""A burst, or a load of shot, as one line with its total."""

from collections.abc import Iterator
from typing import Any

from affray.api import Digest
from affray_plugins.combat.events import Damaged, Fired, Landed, Located, Missed

Told = dict[str, Any]

_ROUTINE = (Missed.type, Landed.type, Located.type)


def digests(events: list[Told]) -> Iterator[Digest]:
    """An entry has one attack at most."""
    shots = {place: told for place, told in enumerate(events) if told["type"] == Fired.type}
    if not shots:
        return
    start, first = min(shots), shots[min(shots)]
    after = dict(enumerate(events[start:], start))
    at_target = {place: told for place, told in after.items() if told.get("target") == first["target"]}
    wounds = {place: told for place, told in at_target.items() if told["type"] == Damaged.type}
    if len(shots) < 2 and len(wounds) < 2:
        return
    hits = [told for told in at_target.values() if told["type"] == Landed.type]
    covers = [*wounds, *(place for place, told in at_target.items() if told["type"] in _ROUTINE)]
    line = _hits(hits) + _harm([*wounds.values()])
    # A single roll keeps its own words, with the figures that it was judged by.
    if len(shots) == 1:
        yield Digest(line[0].upper() + line[1:], sorted(covers))
    else:
        yield Digest(f"{_firing([*shots.values()])}: {line}", sorted([*shots, *covers]))


def _firing(shots: list[Told]) -> str:
    first = shots[0]
    # The line has the name as it opens a sentence.
    who = first["line"][: len(first["who"])]
    if "weapon" not in first:
        return f"{who} fires {len(shots)} times at {first['target']}"
    bullets = sum(shot.get("bullets", 1) for shot in shots)
    return f"{who} fires {bullets} shots from {first['weapon']} at {first['target']}"


def _hits(hits: list[Told]) -> str:
    balls = sum(hit.get("balls", 0) for hit in hits)
    words = f"{_counted(balls, 'ball')} hit" if balls else _counted(len(hits), "hit")
    criticals = [hit["critical"].lower() for hit in hits if "critical" in hit]
    counts = ", ".join(f"{criticals.count(each)} {each}" for each in dict.fromkeys(criticals))
    return f"{words} ({counts})" if counts else words


def _harm(wounds: list[Told]) -> str:
    if not wounds:
        return "."
    first, last = wounds[0], wounds[-1]
    if "amount" not in first:
        return f". {last['line']}"
    total = sum(wound["amount"] for wound in wounds)
    if not total:
        return ", no damage."
    return f", {total} damage. {last['target']}: {first['before']} -> {last['hp']} HP."


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
