"""Characteristics, which are on the scale of one edition, and may stand above or below the sheet's figure."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from affray.api import Combatant, Count, Fight, Name, edit_sheet, limits, loose, pick, suggesting, when_stored

Edition = Literal["classic", 7]

# By its name, the attribute of each. Its key on a sheet is its name in lower case.
CHARACTERISTICS = {
    "STR": "strength",
    "CON": "con",
    "SIZ": "siz",
    "DEX": "dex",
    "INT": "intelligence",
    "POW": "pow",
    "EDU": "edu",
    "APP": "app",
}
_SCALES: dict[Edition, int] = {"classic": 1, 7: 5}
_FINEST = _SCALES[7]
_AVERAGE = 10
_LEFT_OUT = -1

_Scaled = Annotated[
    Edition, Meta(description="The scale of the characteristics, if not the game's."), when_stored("classic")
]
OwnScale = Annotated[Edition, Meta(description="The scale of these figures, if not the game's.")] | None


def _score(key: str) -> Any:
    """The average depends on the edition, so it is filled in once that is known."""
    return field(default_factory=lambda: _LEFT_OUT, name=key)


def rescaled(figure: float, given: Edition, wanted: Edition) -> int:
    """From one edition's scale to another's, rounded down."""
    return round(figure * _FINEST / _SCALES[given]) * _SCALES[wanted] // _FINEST


class _Scale(Struct, frozen=True):
    edition: Edition = "classic"
    shifts: dict[str, float] = {}

    def score(self, name: str, figure: int, edition: Edition) -> int:
        scale = _SCALES[self.edition]
        figure = _AVERAGE * scale if figure == _LEFT_OUT else figure
        return rescaled(max(0, rescaled(figure + self.shift(name), self.edition, 7)), 7, edition)

    def shift(self, name: str) -> float:
        return sum(by for typed, by in self.shifts.items() if loose(typed) == loose(name))


class Characteristics(Struct, frozen=True):
    """Once read, it is as a classic sheet with the same scores as they stand now would be."""

    strength: Count = _score("str")
    con: Count = _score("con")
    siz: Count = _score("siz")
    dex: Count = _score("dex")
    intelligence: Count = _score("int")
    pow: Count = _score("pow")
    edu: Count = _score("edu")
    app: Count = _score("app")
    edition: _Scaled | None = None
    shifts: Annotated[
        dict[Name, Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]],
        Meta(description="How far a characteristic stands from its figure, as STR -3."),
        suggesting("characteristic"),
    ] = {}

    def __post_init__(self) -> None:
        for name in self.shifts:
            pick("characteristic in shifts", name, CHARACTERISTICS)
        scale = _Scale(self.edition or "classic", self.shifts)
        for name, attribute in CHARACTERISTICS.items():
            force_setattr(self, attribute, scale.score(name, getattr(self, attribute), "classic"))
        force_setattr(self, "edition", "classic")
        force_setattr(self, "shifts", {})

    @property
    def characteristics(self) -> dict[str, int]:
        return {name: getattr(self, attribute) for name, attribute in CHARACTERISTICS.items()}


def scores_of(who: Combatant, edition: Edition, shifted: bool = True) -> dict[str, int]:
    """By name, the characteristics on an edition's scale: as they stand, or else as the sheet has them."""
    scale, keys = who.read(_Scale), who.sheet.keys
    if not shifted:
        scale = _Scale(scale.edition)
    return {name: scale.score(name, keys.get(name.lower(), _LEFT_OUT), edition) for name in CHARACTERISTICS}


def edition_of(who: Combatant) -> Edition:
    """The scale of a sheet's own figures."""
    return who.read(_Scale).edition


def shift_score(fight: Fight, who: Combatant, name: str, by: int, edition: Edition | None = None) -> None:
    """Raise or lower a characteristic, on a scale or else the sheet's. The sheet keeps its figure."""
    scale = who.read(_Scale)
    shifts = {each: scale.shift(each) for each in CHARACTERISTICS}
    name = pick("characteristic", name, CHARACTERISTICS)
    # Under the 7th edition, a classic sheet moves by fifths.
    points = rescaled(shifts[name], scale.edition, 7) + rescaled(by, edition or scale.edition, 7)
    shifts[name] = points * _SCALES[scale.edition] / _FINEST
    edit_sheet(fight, who, {"shifts": {each: shift for each, shift in shifts.items() if shift} or None})
