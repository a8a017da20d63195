"""Diving for cover."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from affray.api import (
    Add,
    Badges,
    Combatant,
    Condition,
    Event,
    Fight,
    Number,
    OfWho,
    Row,
    Rule,
    Story,
    Table,
    Widget,
    edit_sheet,
    panel,
    react,
    row_of,
)
from affray_plugins.combat.api import (
    Chance,
    Defended,
    Defense,
    Readied,
    Shot,
    acts_of,
    afflict,
    defenses,
    has_attacked,
)

IN_THE_OPEN = "none"
_COST = "costs your attack this round"


class Cover(Row):
    dodge: Number


COVER = Table(Path(__file__).with_name("cover.csv"), Cover, "cover")


class Keys(Struct, frozen=True):
    cover: Annotated[str, row_of("cover")] | None = None


class TookCover(Event):
    type = "cover"
    style = "result"
    who: OfWho[Combatant]
    cover: OfWho[str]

    def story(self) -> Story:
        return ["Cover: {cover}."]


RULE = Rule(
    name="cover",
    summary="Dodging bullets and arrows, by how near the cover is.",
    needs=["classic combat"],
    standard=True,
    public=True,
    keys={"sheet": Keys, "ready": Keys},
    events=[TookCover],
    tables=[COVER],
)


def _cover(fight: Fight, who: Combatant) -> Cover:
    return fight.table(COVER)[who.read(Keys).cover or IN_THE_OPEN]


@defenses
def dive(fight: Fight, shot: Shot) -> Iterator[Defense]:
    attack, who = shot.attack, shot.attack.target
    dived = any(act.kind == "dodge" and act.shots for act in acts_of(fight, who))
    if attack.weapon.use == "fire" and not (attack.hits or dived or has_attacked(fight, who)):
        cover = _cover(fight, who)
        chance = fight.total(Chance(who, "dodge", "Dodge", against=shot), Add(cover.dodge, "cover", who))
        cost = f"{_COST}, and leaves you prone" if cover.key == IN_THE_OPEN else _COST
        yield Defense("dodge", f"Dodge ({cover.name})", chance, cover.key.startswith("full_"), cost)


@react
def drop_prone(fight: Fight, event: Defended) -> None:
    if event.shot.attack.weapon.use == "fire" and _cover(fight, event.who).key == IN_THE_OPEN:
        afflict(fight, event.who, [Condition("prone", RULE.name)])


@react
def take_cover(fight: Fight, event: Readied) -> None:
    if cover := fight.extra(Keys).cover:
        edit_sheet(fight, event.who, {"cover": cover})
        fight.emit(TookCover(event.who, _cover(fight, event.who).name))


@panel
def nearest_cover(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if (cover := _cover(fight, who)).key != IN_THE_OPEN:
        yield Badges("Cover", [cover.name])
