"""The state and the events, as clients get them. A key that is unset is left out, so none is ever null."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from affray.declarations.events import Style
from affray.declarations.panels import Marker, Widget
from affray.model.state import Choice

View = dict[str, Any]
# A term of a total in words, and the rule that gave it.
NamedTerm = tuple[str, str]


def shaped_as(shape: type[Struct]) -> Meta:
    """Marks a dict that has a struct's keys. It stays a dict to be patched, or to hold the rules' own."""
    return Meta(extra_json_schema={"$ref": f"#/$defs/{shape.__name__}"})


class EffectView(Struct):
    """One with no `rounds` lasts until it is ended."""

    name: str
    rule: str
    rounds: int | UnsetType = UNSET


class Card(Struct):
    """A combatant. Of a closed sheet, the table gets only the first five keys. Any other key is a counter."""

    id: str
    name: str
    health: str
    conditions: list[str]
    marker: Marker | UnsetType = UNSET
    hp: int | UnsetType = UNSET
    max_hp: int | UnsetType = UNSET
    side: str | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    sheet: dict[str, Any] | UnsetType = UNSET
    effects: list[EffectView] | UnsetType = UNSET
    # These two are by rule.
    state: dict[str, Any] | UnsetType = UNSET
    panels: dict[str, list[Widget]] | UnsetType = UNSET


class DiceView(Struct):
    """Real dice to roll. `readings` has in words what each number that they can show comes to."""

    kind: str
    low: int
    high: int
    readings: dict[str, str]


class QuestionView(Struct):
    """The table gets only the `id`, unless the question is for an investigator."""

    id: int
    text: str | UnsetType = UNSET
    choices: list[Choice] | UnsetType = UNSET
    who: str | UnsetType = UNSET
    seat: str | UnsetType = UNSET
    own: bool | UnsetType = UNSET
    dice: DiceView | UnsetType = UNSET


class StateView(Struct):
    """A fight at one moment. Only the Keeper's has `faults` or `damage`."""

    title: str
    ended: bool
    round: int
    rules: list[str]
    options: dict[str, dict[str, Any]]
    order: list[str]
    acted: list[str]
    combatants: dict[str, Annotated[View, shaped_as(Card)]]
    turn: str | UnsetType = UNSET
    question: QuestionView | UnsetType = UNSET
    faults: list[str] | UnsetType = UNSET
    damage: str | UnsetType = UNSET


class EventView(Struct):
    """Something that happened. Any other key is a field of its type, and `ids` and `terms` are by field."""

    type: str
    rule: str
    style: Style
    line: str
    ids: dict[str, str] | UnsetType = UNSET
    terms: dict[str, list[NamedTerm]] | UnsetType = UNSET


PlainState = Annotated[View, shaped_as(StateView)]
PlainEvent = Annotated[View, shaped_as(EventView)]
# The shapes to which rules add keys, with the JSON Schema of such a key's value.
OPEN_SHAPES: dict[type[Struct], Any] = {Card: {"type": "integer"}, EventView: {}}
