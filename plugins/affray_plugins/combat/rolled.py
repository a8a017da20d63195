"""Tables to roll on."""

from itertools import pairwise
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    UPPER_END,
    Aside,
    Cause,
    Combatant,
    Command,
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
    Secret,
    Story,
    Table,
    Text,
    bring_about,
    limits,
    parse,
    perform,
    row_of,
)
from affray_plugins.combat.amounts import roller_of
from affray_plugins.combat.characteristics import OwnScale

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
    up_to: Annotated[Number, UPPER_END]
    text: Text = ""
    then: Outcomes = []


class RolledTable(Row):
    dice: DiceText
    rows: list[Result]
    edition: OwnScale = None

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
    needed=["madness"],
)


class RollOnTable(Command):
    """Roll on a table. If you say whom it is for, what comes up happens to them."""

    do = "roll_on"
    table: Annotated[str, row_of(ROLLED.name)]
    who: Combatant | None = None
    secret: Secret = False


class TableRolled(Event):
    type = "table"
    target: Public[Combatant | None]
    table: OfTarget[str | None]
    roll: OfTarget[Rolled | None]
    text: Public[str]
    cause: Aside[Cause]

    def for_table(self) -> Event | None:
        if self.cause.secret:
            return None
        return replace(self, table=None, roll=None) if self.cause.closed else self

    def story(self) -> Story:
        return (
            ["{target}", ", on {table} ({roll})", ": {text}"] if self.target else ["{table} ({roll}): {text}"]
        )


@perform
def roll_at_will(fight: Fight, command: RollOnTable) -> None:
    roll_on(fight, command.table, command.who, Cause(who=command.who, closed=False, secret=command.secret))


def roll_on(fight: Fight, name: str, who: Combatant | None, cause: Cause) -> None:
    """Tell the row's text, and have its outcomes befall whoever it is for."""
    table = fight.table(ROLLED)[name]
    what = "a table" if cause.closed else f"the table {table.name}"
    rolled = fight.throw("table", parse(table.dice), roller_of(who, cause.secret), what=what)
    row = next(row for row in table.rows if rolled.value <= row.up_to)
    if row.then and fight.outcome_depth >= limits.OUTCOME_DEPTH:
        which = "a table" if fight.seat else f"the table {table.name}"
        raise Refused(f"{which} leads to outcomes that are over {limits.OUTCOME_DEPTH} deep", "limit")
    fight.emit(TableRolled(who, table.name, rolled, row.text, cause))
    if who:
        bring_about(fight, row.then, who, replace(cause, scale=table.edition))
