"""The keys of a sheet and of a weapon that every game reads."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from affray.api import (
    MAXIMUM,
    Combatant,
    Count,
    Expression,
    Invalid,
    Name,
    Positive,
    any_word,
    checked_by,
    goes_with,
    in_dossier,
    keys_of,
    limits,
    loose,
    parse_alternatives,
    parse_dice,
    row_of,
    suggesting,
    up_front,
    word_of,
)
from affray_plugins.combat.characteristics import Characteristics

# What to do about an attack: one of these, or the name of a defense that a game adds to the list.
ORDERS = ("none", "best", "ask")
Order = Annotated[str, word_of("defense")]
GunAction = Literal["pump", "lever", "semiauto", "revolver", "bolt", "break_open", "burst", "full_auto"]
# The place for the keys of a weapon that say what else its hits do. Its `keeper_only` holds them too.
RIDER = "rider"


def parse_damage(notation: str | int) -> tuple[Expression, ...]:
    bands = parse_alternatives(notation)
    if len(bands) not in (1, 3):
        raise Invalid(f"{notation!r} must be one expression, or three range bands such as 4d6/2d6/1d6")
    return bands


def parse_loss(notation: str | int) -> tuple[Expression, Expression]:
    """What a Sanity roll costs on a success and on a failure."""
    losses = parse_alternatives(notation)
    if len(losses) != 2 or any(each.bonus_share for each in losses):
        raise Invalid(f"{notation!r} must be two losses, such as 1/1d8")
    return losses[0], losses[1]


def parse_bonus(notation: str | int) -> Expression:
    return Expression() if loose(str(notation)) == "none" else parse_dice(notation)


Loss = Annotated[str, checked_by(parse_loss, "dice")]
WeaponName = Annotated[Name, suggesting("sheet.weapons")]
SkillName = Annotated[Name, suggesting("sheet.skills", "skills", "characteristic")]
DamageKind = Annotated[Name, any_word("damage kind"), suggesting("damage kind", "other damage kind")]
Hands = Annotated[list[Name], Meta(max_length=2), suggesting("sheet.weapons")]
_Shots = Annotated[int, Meta(ge=1, le=limits.SHOTS)]
_Carried = Annotated[str, row_of("weapon")] | Annotated[dict[str, Any], keys_of("weapon")]


class Character(Characteristics, frozen=True):
    hp: Annotated[Positive | None, MAXIMUM] = None
    db: Annotated[str, checked_by(parse_bonus, "dice")] | None = None
    san: Count | None = None
    mp: Count | None = None
    luck: Count | None = None
    move: Annotated[Count | None, in_dossier("Move")] = None
    san_loss: Annotated[Loss | None, in_dossier("SAN loss")] = None
    skills: Annotated[
        dict[Name, Count], suggesting("sheet.skills", "skills"), in_dossier("Skills", tap=("check", "skill"))
    ] = {}
    weapons: Annotated[list[_Carried], Meta(max_length=limits.EQUIPMENT)] = []
    hands: Annotated[Hands, in_dossier("In hand")] = []
    defense: Order | None = None
    body: Literal["humanoid", "other"] = "humanoid"
    tags: Annotated[list[Name], suggesting("sheets.tags", "tag"), in_dossier("Tags")] = []


class WeaponKeys(Struct, frozen=True):
    """With a `caliber` it is a gun. With `damage` and no key of another kind, it is the sheet's own."""

    name: Name
    chance: Annotated[Count | None, up_front("caliber", "spray")] = None
    skill: SkillName | None = None
    damage: Annotated[
        Annotated[str, checked_by(parse_damage, "dice")] | None, up_front("caliber", "spray")
    ] = None
    range: Positive | None = None
    capacity: Annotated[_Shots | None, goes_with("caliber", "range", "spray")] = None
    per_round: _Shots | None = None
    btm: Count | None = None
    impales: bool | None = None
    automatic: Annotated[bool | None, goes_with("range")] = None
    malfunction: Annotated[Annotated[int, Meta(ge=1, le=101)] | None, goes_with("caliber", "range")] = None
    caliber: Annotated[str, row_of("caliber")] | None = None
    gun: Annotated[Annotated[str, row_of("guns")] | None, goes_with("caliber"), up_front()] = None
    action: Annotated[GunAction | None, goes_with("caliber"), up_front()] = None
    keeper_only: Annotated[dict[str, Any], keys_of(RIDER)] | None = None


GUN_KEYS = ("caliber", "gun", "action")
FIRING_KEYS = ("capacity", "automatic", "malfunction")


def keys_in(entry: str | dict[str, Any]) -> dict[str, Any]:
    """An entry of `weapons`, which may be just a name."""
    return {"name": entry} if isinstance(entry, str) else entry


def each_once(group: list[Combatant], key: str) -> list[Combatant]:
    """The combatants that a command lists under `key`, of whom there must be one."""
    if not group:
        raise Invalid(f"{key}: name at least one")
    return list({who.id: who for who in group}.values())
