"""How near one's cover is, for the rules that list this module among their parts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from affray.api import (
    Badges,
    Combatant,
    Event,
    Fight,
    Number,
    OfWho,
    Row,
    Story,
    Table,
    Widget,
    edit_sheet,
    panel,
    per_sheet,
    react,
    row_of,
)
from affray_plugins.combat.stance import Readied

IN_THE_OPEN = "none"


class Cover(Row):
    dodge: Number


COVER = Table(Path(__file__).with_name("cover.csv"), Cover, "cover", needed=True)


class CoverKeys(Struct, frozen=True):
    """For a sheet, and for `ready`."""

    cover: Annotated[str, row_of("cover")] | None = None


class TookCover(Event):
    type = "cover"
    style = "result"
    who: OfWho[Combatant]
    cover: OfWho[str]

    def story(self) -> Story:
        return ["Cover: {cover}."]


@per_sheet
def cover_of(fight: Fight, who: Combatant) -> Cover:
    return fight.table(COVER)[who.read(CoverKeys).cover or IN_THE_OPEN]


@react
def take_cover(fight: Fight, event: Readied) -> None:
    if cover := fight.extra(CoverKeys).cover:
        edit_sheet(fight, event.who, {"cover": cover})
        fight.emit(TookCover(event.who, cover_of(fight, event.who).name))


@panel
def nearest_cover(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if (cover := cover_of(fight, who)).key != IN_THE_OPEN:
        yield Badges("Cover", [cover.name])
