"""What a combatant wears, and what it comes to."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from affray.api import (
    Badges,
    BodyMap,
    Combatant,
    Count,
    Fight,
    Invalid,
    Outfitted,
    Penalty,
    Row,
    Table,
    Widget,
    checked_by,
    limits,
    loose,
    panel,
    per_sheet,
    pick,
    react,
    row_of,
    suggesting,
    up_front,
)
from affray_plugins.combat.api import DamageKind, Layer, Part, skills_of

PARTS: tuple[Part, ...] = get_args(Part)
_LAYERING_PENALTY = 5
_USE_ARMOR_STEP = 5


def parts_in(covers: str | int) -> list[str]:
    if len(str(covers)) > limits.NAME_LENGTH:
        raise Invalid(f"that is over the limit of {limits.NAME_LENGTH} characters")
    return [pick("part of the body", part, PARTS) for part in str(covers).replace(",", " ").split()]


class Piece(Row):
    sp: Annotated[Count, up_front()] = 0
    dex: Penalty = 0
    per: Penalty = 0
    kind: Annotated[Literal["soft", "hard", "plate"], up_front()] = "soft"
    covers: Annotated[Annotated[str, checked_by(parts_in, "words")] | list[Part], up_front()] = (
        "chest abdomen"
    )
    blunt_passed: Fraction | None = None
    # Weapons, separated by `|`, against which it keeps its full SP.
    proof_against: str = ""
    against: Annotated[list[DamageKind], suggesting("damage kind", "other damage kind")] = []

    def __post_init__(self) -> None:
        if self.kind == "plate" and (self.sp or self.blunt_passed is None):
            raise ValueError("a trauma plate has `blunt_passed`, and no `sp`")
        if self.kind != "plate" and self.blunt_passed is not None:
            raise ValueError("`blunt_passed` is only for a piece whose `kind` is plate")
        if self.kind != "plate" and not (self.sp or self.dex or self.per):
            raise ValueError("it needs its `sp`; for a row of the table, give just the name")

    def stops(self, kind: str) -> bool:
        return not (self.against and kind) or loose(kind) in map(loose, self.against)

    @property
    def parts(self) -> list[str]:
        return parts_in(self.covers) if isinstance(self.covers, str) else [*self.covers]


ARMOR = Table(Path(__file__).with_name("armor.csv"), Piece, "armor")


class Options(Struct, frozen=True):
    layering: Annotated[Literal["sum", "best"], Meta(description="Whether layers add their SP.")] = "sum"
    hampers_attacks: Annotated[bool, Meta(description="The DEX penalty hampers attacks and parries.")] = True
    blunt_trauma: Annotated[bool, Meta(description="What armor stops still bruises.")] = True


class Keys(Struct, frozen=True):
    armor: Annotated[list[Annotated[str, row_of("armor")] | Piece], Meta(max_length=limits.EQUIPMENT)] = []
    natural_armor: Count = 0


class Protection(Struct, frozen=True):
    """SP against any kind of damage by part of the body, and the penalties after Use Armor."""

    sp: dict[str, int] = {}
    dex: int = 0
    per: int = 0


class Outfit(Struct, frozen=True):
    pieces: list[Piece]
    # By part of the body, each with the piece that it is, unless it is the wearer's hide.
    layers: dict[str, list[tuple[Layer, Piece | None]]]
    plate: Piece | None
    dex: int
    per: int


@per_sheet
def outfit_of(fight: Fight, who: Combatant) -> Outfit:
    keys, table = who.read(Keys), fight.table(ARMOR)
    pieces = [table[piece] if isinstance(piece, str) else piece for piece in keys.armor]
    plates = [piece for piece in pieces if piece.kind == "plate"]
    if len(plates) > 1:
        raise Invalid(f"armor: only one trauma plate can be worn, not {plates[0].name} and {plates[1].name}")
    worn: dict[str, list[tuple[Layer, Piece | None]]] = {
        part: [(_layer(piece), piece) for piece in pieces if piece.kind != "plate" and part in piece.parts]
        for part in PARTS
    }
    layering = -_LAYERING_PENALTY * max(0, max(map(len, worn.values())) - 1)
    eased = skills_of(fight, who).get("usearmor", 0) // _USE_ARMOR_STEP * _USE_ARMOR_STEP
    hide = [(Layer("natural armor", keys.natural_armor, hard=True), None)] if keys.natural_armor else []
    return Outfit(
        pieces,
        {part: [*layers, *hide] for part, layers in worn.items()},
        plates[0] if plates else None,
        dex=min(0, sum(piece.dex for piece in pieces) + layering + eased),
        per=min(0, sum(piece.per for piece in pieces) + layering + eased),
    )


def _layer(piece: Piece) -> Layer:
    return Layer(
        piece.name, piece.sp, piece.kind == "hard", tuple(filter(None, piece.proof_against.split("|")))
    )


@react
def show_protection(fight: Fight, event: Outfitted) -> None:
    outfit = outfit_of(fight, event.who)
    combined = sum if fight.options(Options).layering == "sum" else max
    sp = {
        part: combined([0, *(layer.sp for layer, piece in layers if not (piece and piece.against))])
        for part, layers in outfit.layers.items()
    }
    if (protection := Protection(sp, outfit.dex, outfit.per)) != fight.slot(event.who, Protection):
        fight.keep(event.who, protection)


@panel
def worn(fight: Fight, who: Combatant) -> Iterator[Widget]:
    protection = fight.slot(who, Protection)
    if sp := {part: points for part, points in protection.sp.items() if points}:
        yield BodyMap("SP", sp)
    penalties = [
        f"{name} {points}" for name, points in (("DEX", protection.dex), ("PER", protection.per)) if points
    ]
    if pieces := outfit_of(fight, who).pieces:
        yield Badges("Armor", [*map(_described, pieces), *penalties])


def _described(piece: Piece) -> str:
    return f"{piece.name} ({piece.sp} against {', '.join(piece.against)})" if piece.against else piece.name
