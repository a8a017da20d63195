"""Sanity rolls, for the base games that list this module among their parts."""

from typing import Annotated

from affray.api import (
    Base,
    Combatant,
    Command,
    Event,
    Expression,
    Fight,
    OfWho,
    Public,
    Roll,
    Rolled,
    Story,
    Total,
    combine,
    perform,
    suggesting,
)
from affray_plugins.combat.attempts import D100Attempt, make_attempt
from affray_plugins.combat.sheet import Loss, each_once, parse_loss

SHAKING_LOSS = 5
FLAG = f"That is {SHAKING_LOSS} or more at once: temporary insanity may follow."


class Sanity(Command):
    """Roll against current Sanity. A loss of 1/1d8 costs 1 on a success and 1d8 on a failure."""

    do = "sanity"
    who: list[Combatant]
    loss: Annotated[Loss, suggesting("sheets.san_loss")]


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

    def story(self) -> Story:
        yield "{who} rolls Sanity"
        yield ": {roll}"
        yield " against {chance}" if self.chance else " against {before}"
        yield ", {outcome}. Loses {loss}: {before} -> {san} SAN"
        yield "."
        yield " {flag}"


@perform
def roll_sanity(fight: Fight, command: Sanity) -> None:
    on_success, on_failure = parse_loss(command.loss)
    for who in each_once(command.who, "who"):
        before = who.counters["san"]
        chance = combine([Base(before, "Sanity", who)])
        verdict = make_attempt(fight, D100Attempt(who=who, purpose="sanity", what="Sanity", chance=chance))
        roll, success = verdict.roll, verdict.hit
        fumbled = not success and verdict.level == "fumble"
        dice = on_success if success else Expression(flat=on_failure.most) if fumbled else on_failure
        loss = fight.throw("loss", dice, who, what="the Sanity lost")
        fight.set_counter(who, "san", max(0, before - max(0, loss.value)))
        outcome = "a success" if success else "a fumble" if fumbled else "a failure"
        flag = FLAG if loss.value >= SHAKING_LOSS else None
        revised = None if verdict.chance is None or verdict.chance.value == before else verdict.chance
        fight.emit(
            SanityRolled(who, roll, success, outcome, loss, before, who.counters["san"], flag, revised)
        )
