"""Tables to roll on, for the rules that list `ROLLED`."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    Aside,
    Cause,
    Combatant,
    DiceText,
    Event,
    Fight,
    Number,
    OfTarget,
    Outcomes,
    Public,
    Refused,
    Rolled,
    Row,
    Story,
    Table,
    Text,
    bring_about,
    limits,
    parse,
)
from affray_plugins.combat.amounts import roller_of

_MADNESS = (
    "Stands rooted, and stares at it.",
    "Runs for the nearest way out.",
    "Screams until the voice gives out.",
    "Lashes out at whoever is closest.",
    "Crawls under something, and will not come out.",
    "Laughs, and cannot stop.",
    "Takes it for an old friend, and greets it.",
    "Is sure that a companion has brought it here.",
    "Counts aloud, and starts again if interrupted.",
    "Forgets the last hour, and asks what is going on.",
)


class Result(Struct, frozen=True, omit_defaults=True):
    up_to: Number
    text: Text = ""
    then: Outcomes = []


class RolledTable(Row):
    dice: DiceText
    rows: list[Result]

    def __post_init__(self) -> None:
        ends, most = [row.up_to for row in self.rows], parse(self.dice).most
        if any(first >= second for first, second in pairwise(ends)):
            raise ValueError("each row's `up_to` must be higher than the one before")
        if not ends or ends[-1] < most:
            raise ValueError(f"its last row must go up to {most}, the most that {self.dice} can show")


ROLLED = Table(
    "rolled",
    RolledTable,
    "rolled table",
    rows=[
        {
            "name": "madness",
            "dice": "1d10",
            "rows": [{"up_to": number, "text": text} for number, text in enumerate(_MADNESS, 1)],
        }
    ],
)


class TableRolled(Event):
    type = "table"
    target: Public[Combatant]
    table: OfTarget[str | None]
    roll: OfTarget[Rolled | None]
    text: Public[str]
    cause: Aside[Cause]

    def for_table(self) -> Event | None:
        if self.cause.secret:
            return None
        return replace(self, table=None, roll=None) if self.cause.closed else self

    def story(self) -> Story:
        return ["{target}", ", on {table} ({roll})", ": {text}"]


def roll_on(fight: Fight, name: str, who: Combatant, cause: Cause) -> None:
    """Tell the row's text, and carry out its outcomes, whose figures are on the game's scale."""
    table = fight.table(ROLLED)[name]
    what = "a table" if cause.closed else f"the table {table.name}"
    rolled = fight.throw("table", parse(table.dice), roller_of(who, cause.secret), what=what)
    row = next(row for row in table.rows if rolled.value <= row.up_to)
    if row.then and fight.outcome_depth >= limits.OUTCOME_DEPTH:
        which = "a table" if fight.seat else f"the table {table.name}"
        raise Refused(f"{which} leads to outcomes that are over {limits.OUTCOME_DEPTH} deep", "limit")
    fight.emit(TableRolled(who, table.name, rolled, row.text, cause))
    bring_about(fight, row.then, who, replace(cause, scale=None))
