"""An investigator may spend Luck, a point for a point, to make a failed roll succeed."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.api import (
    D100,
    KEEPER_ONLY,
    OFFERED,
    PLAYERS_SIDE,
    Choice,
    Combatant,
    Event,
    Fight,
    OfWho,
    Public,
    Question,
    Roll,
    Rule,
    Story,
    loose,
)
from affray_plugins.combat.api import LUCK, D100Attempt, Verdict, graded, luck_of, revise, would_misfire


class Options(Struct, frozen=True):
    most: Annotated[int, Meta(ge=1, le=99, description="The most Luck that anyone is asked to spend.")] = 20


class Keys(Struct, frozen=True):
    """The answer, for a step that nobody is there to give it in."""

    spend_luck: Annotated[bool, KEEPER_ONLY, OFFERED] = False


class LuckSpent(Event):
    type = "luck"
    who: Public[Combatant]
    roll: OfWho[Roll]
    cost: OfWho[int]
    before: OfWho[int]
    luck: OfWho[int]

    def story(self) -> Story:
        return [("{who} rolls {roll}, and spends {cost}: {before} -> {luck} Luck.", "{who} is lucky.")]


RULE = Rule(
    name="luck",
    summary="Investigators may spend Luck, a point for a point, on a failed attack, defense or check.",
    needs=["d100 game"],
    public=True,
    options=Options,
    keys=dict.fromkeys(("fire", "strike", "escape", "check", "first_aid"), Keys),
    events=[LuckSpent],
    counters=[LUCK],
    words={"not simulated": ["spending Luck"]},
)


@revise
def spend_luck(fight: Fight, attempt: D100Attempt) -> Verdict | None:
    who, verdict, said = attempt.who, attempt.verdict, fight.extra(Keys).spend_luck
    # An analysis takes the default answer, and need not follow each cost to hear it.
    if (
        not (said or fight.telling)
        or not verdict
        or verdict.hit
        or not _can_be_bought(fight, attempt, verdict)
    ):
        return None
    needed, luck = min(99, (verdict.chance or attempt.chance).value), luck_of(fight, who)
    if not verdict.roll.at_most(needed + min(luck, fight.options(Options).most)):
        return None
    cost = verdict.roll.value - needed
    if cost < 1 or not (said or _agrees(fight, attempt, verdict.roll, cost, luck)):
        return None
    fight.set_counter(who, LUCK.name, luck - cost)
    fight.emit(LuckSpent(who, verdict.roll, cost, luck, luck - cost))
    return graded(fight, attempt, Roll(D100, needed))


def _can_be_bought(fight: Fight, attempt: D100Attempt, verdict: Verdict) -> bool:
    # Asking after a secret roll would tell the player that there was one.
    if attempt.who.sheet.side != PLAYERS_SIDE or attempt.last_try or fight.secret:
        return False
    if attempt.purpose not in ("attack", "check", *fight.words("defense")):
        return False
    # The price would tell a figure of the Keeper's.
    if attempt.chance.value_for(attempt.who) is None:
        return False
    fumbled = verdict.level == "fumble" or not verdict.roll.at_most(99)
    return not (fumbled or loose(attempt.skill) in ("luck", "sanity", "san") or would_misfire(fight, attempt))


def _agrees(fight: Fight, attempt: D100Attempt, roll: Roll, cost: int, luck: int) -> bool:
    who = attempt.who
    text = f"{who} rolled {roll.value} for {attempt.what or 'the check'}, and failed by {cost}."
    choices = Choice("yes", f"Spend {cost} Luck", detail=f"leaves {luck - cost}"), Choice("no", "Let it fail")
    return (
        fight.ask(Question(f"luck {attempt.label} {attempt.at}", text, who.id, choices, default="no"))
        == "yes"
    )
