"""Sanity rolls, for the base games that list this module among their parts."""

from typing import Annotated

from msgspec.structs import replace

from affray.api import (
    Aside,
    Base,
    Combatant,
    Command,
    Event,
    Expression,
    Fight,
    Invalid,
    OfWho,
    Public,
    Quantity,
    Roll,
    Rolled,
    Signal,
    Story,
    Total,
    combine,
    perform,
    suggesting,
)
from affray_plugins.combat.attempts import D100Attempt, make_attempt
from affray_plugins.combat.hooks import unshaken
from affray_plugins.combat.sheet import Character, Loss, each_once, parse_loss

SHAKING_LOSS = 5
FLAG = f"That is {SHAKING_LOSS} or more at once: temporary insanity may follow."


class Sanity(Command):
    """Roll Sanity for the sight `of` someone, or for a `loss`: 1/1d8 is 1 on a success, 1d8 on a failure."""

    do = "sanity"
    who: list[Combatant]
    loss: Annotated[Loss, suggesting("sheets.san_loss")] | None = None
    of: Combatant | None = None


class SanityLoss(Quantity):
    """What a Sanity roll costs. It is for the sight `of` someone, if that is given."""

    who: Combatant
    of: Combatant | None


class SanityLost(Signal):
    """After a Sanity roll, even if it cost nothing, and after a drain or a cost."""

    who: Combatant
    amount: int
    of: Combatant | None = None
    # Of the roll, if there was one.
    success: bool | None = None


class SanityRolled(Event):
    type = "sanity"
    who: Public[Combatant]
    roll: OfWho[Roll]
    success: OfWho[bool]
    outcome: OfWho[str]
    loss: OfWho[Rolled]
    before: OfWho[int]
    san: OfWho[int]
    flag: str | None
    # Only if a rule has made it other than the Sanity that they had.
    chance: OfWho[Total | None] = None
    # Only if a rule has made the loss other than what was rolled.
    counted: OfWho[Total | None] = None
    # The dice of the loss are the Keeper's.
    closed: Aside[bool] = False

    def for_table(self) -> Event:
        return (
            replace(self, loss=Rolled(Expression(), self.loss.value), counted=None) if self.closed else self
        )

    def story(self) -> Story:
        yield "{who} rolls Sanity"
        yield ": {roll}"
        yield " against {chance}" if self.chance else " against {before}"
        yield ", {outcome}. Loses {loss}"
        yield " ({counted:terms})"
        yield ": {before} -> {san} SAN"
        yield "."
        yield " {flag}"


@perform
def sanity(fight: Fight, command: Sanity) -> None:
    of = command.of
    if (command.loss is None) == (of is None):
        raise Invalid("a Sanity roll needs either a `loss`, or in `of` the creature that is seen")
    loss = of.read(Character).san_loss if of else command.loss
    if loss is None:
        raise Invalid(f"of: the sheet of {of and of.name} has no `san_loss`")
    for who in each_once(command.who, "who"):
        roll_sanity(fight, who, loss, of, closed=bool(of and not of.is_open))


def roll_sanity(
    fight: Fight, who: Combatant, loss: str, of: Combatant | None = None, closed: bool = False
) -> None:
    if fight.one(unshaken, who):
        return
    (on_success, on_failure), before = parse_loss(loss), who.counters["san"]
    chance = combine([Base(before, "Sanity", who)])
    verdict = make_attempt(fight, D100Attempt(who=who, purpose="sanity", what="Sanity", chance=chance))
    if verdict.hit:
        outcome, dice = "a success", on_success
    elif verdict.level == "fumble":
        outcome, dice = "a fumble", Expression(flat=on_failure.most)
    else:
        outcome, dice = "a failure", on_failure
    rolled = fight.throw("loss", dice, who, what="the Sanity lost")
    lost = fight.total(SanityLoss(who, of), Base(rolled.value, str(dice)))
    fight.set_counter(who, "san", max(0, before - max(0, lost.value)))
    as_rolled = lost.value == rolled.value
    told = SanityRolled(
        who=who,
        roll=verdict.roll,
        success=verdict.hit,
        outcome=outcome,
        loss=rolled if as_rolled else Rolled(Expression(), lost.value),
        before=before,
        san=who.counters["san"],
        flag=FLAG if lost.value >= SHAKING_LOSS else None,
        chance=None if verdict.chance is None or verdict.chance.value == before else verdict.chance,
        counted=None if as_rolled else lost,
        closed=closed,
    )
    fight.emit(told)
    fight.emit(SanityLost(who, before - told.san, of, verdict.hit))
