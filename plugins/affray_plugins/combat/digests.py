"""A burst, or a load of shot, as one line with its total."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile
from typing import Any

from affray.api import Digest
from affray_plugins.combat.events import Damaged, Fired, Landed, Located, Missed
from affray_plugins.combat.jams import Malfunctioned
from affray_plugins.combat.keeper import Harmed

Told = dict[str, Any]

# "bullet" comes before each hit of a volley, in a game that has them.
_ROUTINE = (Missed.type, Landed.type, Located.type, Damaged.type, "bullet")
# Any more are left to the lines that a digest opens to.
_MOST_PLACES = 2


def digests(events: list[Told]) -> Iterator[Digest]:
    """A rule may add attacks of its own to an entry, so each runs from its first shot to the next one's."""
    shots = [place for place, told in enumerate(events) if told["type"] == Fired.type]
    starts = [next(run) for _, run in groupby(shots, lambda place: _attack(events[place]))]
    for start, end in pairwise([*starts, len(events)]):
        if digest := _digest(dict(enumerate(events[start:end], start))):
            yield digest


def _digest(events: dict[int, Told]) -> Digest | None:
    shots = {place: told for place, told in events.items() if told["type"] == Fired.type}
    target = events[min(shots)]["target"]
    # The roll that misfired shot nothing, and is told with what came of it.
    if _of_type(Malfunctioned.type, events.values()):
        shots.popitem()
    at_target = {place: told for place, told in events.items() if told.get("target") == target}
    # One bullet with venom on it does damage twice, but is no burst.
    before_riders = takewhile(lambda told: told["type"] != Harmed.type, at_target.values())
    if len(shots) < 2 and len(_of_type(Damaged.type, before_riders)) < 2:
        return None
    covers = [place for place, told in at_target.items() if told["type"] in _ROUTINE]
    hits, wounds = _of_type(Landed.type, at_target.values()), _of_type(Damaged.type, at_target.values())
    line = _hits(hits) + _places(wounds) + _harm(wounds)
    # A single roll keeps its own words, with the figures that it was judged by.
    if len(shots) < 2:
        return Digest(line[0].upper() + line[1:], covers)
    return Digest(f"{_firing([*shots.values()])}: {line}", sorted([*shots, *covers]))


def _of_type(kind: str, events: Iterable[Told]) -> list[Told]:
    return [told for told in events if told["type"] == kind]


def _attack(shot: Told) -> tuple[str, str, str | None]:
    return shot["who"], shot["target"], shot.get("weapon")


def _firing(shots: list[Told]) -> str:
    first = shots[0]
    # The line has the name as it opens a sentence.
    who = first["line"][: len(first["who"])]
    if "weapon" not in first:
        return f"{who} opens fire at {first['target']}"
    # A volley that has no hope is not rolled, so its bullets cannot be counted here.
    if "bullets" in first:
        return f"{who} opens fire with {first['weapon']} at {first['target']}"
    return f"{who} fires {len(shots)} shots from {first['weapon']} at {first['target']}"


def _hits(hits: list[Told]) -> str:
    balls = sum(hit.get("balls", 0) for hit in hits)
    words = f"{_counted(balls, 'ball')} hit" if balls else _counted(len(hits), "hit")
    criticals = [hit["critical"].lower() for hit in hits if "critical" in hit]
    counts = ", ".join(f"{criticals.count(each)} {each}" for each in dict.fromkeys(criticals))
    return f"{words} ({counts})" if counts else words


def _places(wounds: list[Told]) -> str:
    places = [*dict.fromkeys(wound["location"] for wound in wounds if "location" in wound)]
    return f" in the {' and '.join(places)}" if 0 < len(places) <= _MOST_PLACES else ""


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
