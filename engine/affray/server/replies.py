"""The results of requests, other than those that `views` and `analysis` define."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from affray.analysis.preview import PreviewTotal
from affray.declarations.panels import Digest
from affray.views.shapes import PlainEvent, PlainState


class Nothing(Struct):
    pass


class StoryEntry(Struct, omit_defaults=True):
    """One that is `struck` has been undone. `secrets` has the places of the events that the table lacks."""

    seq: int
    events: list[PlainEvent]
    struck: bool
    digests: list[Digest] = []
    secrets: list[int] = []


class StoryPage(Struct):
    """Oldest first, with whether there are `more` before them."""

    entries: list[StoryEntry]
    more: bool


class PastState(Struct):
    seq: int
    state: PlainState


class Preview(Struct):
    totals: list[PreviewTotal]


class ExportPage(Struct):
    """The last has no `next`."""

    text: str
    next: str | UnsetType = UNSET


class Sentence(Struct):
    text: str


class SeatTicket(Struct):
    """The `token` works once the Keeper allows the `code`."""

    code: str
    token: str


class Invitation(Struct):
    """`qr` is the players' link, in rows of 0 and 1. `seats` names those that are taken."""

    keeper: str
    player: str
    watcher: str
    qr: list[str]
    loopback: bool
    lan_command: str
    seats: list[str]


class FightSummary(Struct):
    """`played` is in Unix seconds, and `origin` is empty unless it is a fork."""

    id: str
    title: str
    ended: bool
    round: int
    link: str
    on_table: bool
    played: float
    origin: str


class FightLink(Struct):
    link: str


class PartyMember(Struct):
    """Someone is `here` already, or `replaces` a namesake who is, or neither."""

    name: str
    side: str
    hp: int
    max_hp: int
    conditions: list[str]
    here: bool
    replaces: bool


class WholeSheet(Struct):
    """A sheet with the `keys` that no installed rule declares."""

    keys: list[str]
    sheet: dict[str, Any]


class Roster(Struct):
    """`orphans` has, by name, those of the `sheets` from which keys were left out."""

    sheets: list[dict[str, Any]]
    orphans: dict[str, WholeSheet] | UnsetType = UNSET
    saved: list[str] | UnsetType = UNSET
