"""Rules describe and clients draw: these are all the shapes that a rule can put on a screen."""

from typing import Any, Literal

from msgspec import Struct


class _Widget(Struct, tag_field="kind"):
    label: str


class Meter(_Widget, tag="meter", omit_defaults=True):
    value: int
    most: int
    # It fills up as things get worse.
    harm: bool = False


class Badges(_Widget, tag="badges"):
    items: list[str]


class Rows(_Widget, tag="rows"):
    rows: list[tuple[str, str | int]]


class BodyMap(_Widget, tag="body"):
    """A figure at each location. Clients draw all of a combatant's maps on one body."""

    spots: dict[str, int]
    harm: bool = False


class Scores(_Widget, tag="scores", omit_defaults=True):
    """Short figures, side by side at the head of a dossier."""

    scores: list[tuple[str, str | int]]
    # Small print for whichever score, counter or tapped item of the dossier has that name.
    captions: dict[str, str] = {}


class Marker(_Widget, tag="marker"):
    """Where the combatant's token stands on the strip. The table sees it even of a closed sheet."""

    value: int


Widget = Meter | Badges | Rows | BodyMap | Scores | Marker


class Preset(Struct, frozen=True):
    """A value that one tap gives a field, such as a range band."""

    label: str
    value: Any


class Offer(Struct, frozen=True, omit_defaults=True):
    """A button: `command` lacks only `who`, and `target` if it is `aimed`.

    A key that the command gives, even as None, is left out of the form beside the button.
    """

    label: str
    command: dict[str, Any]
    aimed: bool = False
    detail: str = ""
    presets: dict[str, list[Preset]] = {}
    # It is aimed at a friend, who must not become the target of the next attack.
    helps: bool = False
    # Offers with one come first, the lowest first, and show their `detail` before they are chosen.
    rank: int | None = None
    # How often it can still be taken this round. With none left, it gives way to the next of its `group`.
    left: int | None = None
    group: str = ""
    # It is nearly always there, so it should not catch the eye. If it is `aimed`, it is folded away.
    quiet: bool = False
    # One in the dossier is the Keeper's, and its `command` is whole.
    place: Literal["actor", "dossier"] = "actor"
    # A key of `command` that takes whoever is aimed at, so that one tap sends it.
    follows: str = ""
    # By id, whom that can be and how they stand to the actor, such as "20 yards". The first is the usual.
    targets: dict[str, str] = {}


class Digest(Struct, frozen=True):
    """One line that stands for several events of an entry, which it `covers` by their places in it."""

    line: str
    covers: list[int]
