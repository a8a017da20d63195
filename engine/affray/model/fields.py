"""Types for the keys that rules declare. Each brings its bounds, and tells a form what to draw."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from affray import limits
from affray.dice.notation import parse_dice


def row_of(table: str) -> Meta:
    """For a string that names a row of this table, or of any table in this group."""
    return Meta(extra={"table": table}, extra_json_schema={"x-table": table})


def word_of(words: str) -> Meta:
    """For a string from a list that rules add to in `words`."""
    return Meta(extra={"table": words}, extra_json_schema={"x-words": words})


def any_word(*known: str) -> Meta:
    """For a string that may be any word, unless it looks like a slip for one in these lists or tables."""
    return Meta(extra={"known": known})


def suggesting(*sources: str) -> Meta:
    """For text that a form helps to type. A source is a list of words, a table, `sides` or `effects`.

    It can also be `held`, for the conditions of whom the form is about, `sheet.KEY` for a key of their
    sheet, or `sheets.KEY` for that key of everyone's.
    """
    return Meta(extra_json_schema={"x-suggesting": sources})


def writing(table: str) -> Meta:
    """For a name beside which a form has a button, to write or change the row of that name in a table."""
    return Meta(extra_json_schema={"x-writing": table})


def in_dossier(label: str, tap: tuple[str, str] | None = None) -> Meta:
    """For a key that dossiers show. A `tap` on an item sends that command, with the item as that key."""
    return Meta(extra_json_schema={"x-shown": label, **({"x-tap": tap} if tap else {})})


def between_the_two(label: str, unit: str = "") -> Meta:
    """For a key of an aimed command that is about its actor and target, and is remembered for each pair."""
    return Meta(extra_json_schema={"x-between": label, "x-unit": unit})


def up_front(*unless: str) -> Meta:
    """For a key of a list's entry that its form shows unasked, `unless` the entry has one of these keys."""
    return Meta(extra_json_schema={"x-front": unless})


def goes_with(*keys: str) -> Meta:
    """For a key that a form has only while one of these others is filled in."""
    return Meta(extra_json_schema={"x-with": keys})


def at_one_tap(labels: Mapping[Any, str]) -> Meta:
    """For a key with a few values, which a form shows side by side, each under its label."""
    return Meta(extra={"labels": labels}, extra_json_schema={"x-taps": [*labels.items()]})


def ready_made(**items: object) -> Meta:
    """For a list: items that a form offers to start from, each under its label."""
    return Meta(extra_json_schema={"x-ready": items})


def when_stored(value: object) -> Meta:
    """For a key that `Joining` fills in: what a sheet means by lacking it, once it has been in a fight."""
    return Meta(extra={"stored": value}, extra_json_schema={"x-stored": value})


def keys_of(place: str) -> Meta:
    """For a dict that holds whatever keys the installed rules declare at `place`."""
    return Meta(extra={"place": place}, extra_json_schema={"x-keys": place})


def checked_by(check: Callable[[Any], object], form: str) -> Meta:
    """For a value that `check` must accept. It raises `Invalid` if it does not."""
    return Meta(extra={"check": check}, extra_json_schema={"format": form})


def read_fraction(wanted: type, value: object) -> Fraction:
    """msgspec's `dec_hook` for fractions, written 2, 1.5 or "3/2"."""
    text = str(value)
    if wanted is not Fraction or len(text) > 12 or set(text) - set("0123456789./ "):
        raise ValueError("Expected a number or a fraction, such as 2 or 3/2")
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise ValueError("Expected a fraction that does not divide by 0") from None


# For a key of a sheet that gives the most of a figure, whose present value has the same key in `now`.
MAXIMUM = Meta(extra_json_schema={"x-maximum": True})
# For a key of a command that its offers fill in, so that the form beside them leaves it out.
OFFERED = Meta(extra_json_schema={"x-offered": True})
# For a number in a row that a spreadsheet may give as a span, such as 1-4.
UPPER_END = Meta(extra={"upper end": True})
KEEPER_ONLY = Meta(extra={"keeper": True}, extra_json_schema={"x-keeper": True})

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Penalty = Annotated[int, Meta(ge=-limits.NUMBER, le=0)]
Rounds = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
Name = Annotated[
    str,
    Meta(min_length=1, max_length=limits.NAME_LENGTH, extra={"trim": True}),
]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, extra_json_schema={"format": "text"})]
DiceText = Annotated[str, checked_by(parse_dice, "dice")]
