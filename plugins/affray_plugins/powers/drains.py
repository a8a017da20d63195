"""Lowering a score, what comes of having none left, and giving points back."""

from typing import Annotated

import msgspec
from msgspec import Struct, field

from affray.api import (
    Combatant,
    Condition,
    Event,
    Fight,
    OfTarget,
    Outfitted,
    Story,
    Total,
    befall,
    react,
    word_of,
)
from affray_plugins.combat.api import (
    CHARACTERISTICS,
    CLASSIC,
    Adjusted,
    Adjusting,
    Change,
    SanityLost,
    afflict,
    feels_pain,
    game_of,
    is_dead,
    kill,
    luck_of,
    move_counter,
    rescaled,
    roll_change,
    scores_of,
    shift_score,
    with_dice,
)
from affray_plugins.powers.amounts import Amount, Measured, amount_of, scale_of
from affray_plugins.powers.sheet import POWERS

INCAPACITATED = Condition("incapacitated", POWERS, "drain")
EXHAUSTED = Condition("unconscious", POWERS, "magic")
_NEEDED_TO_ACT = ("STR", "DEX", "INT", "POW")


class Drain(Measured):
    sentence = ("drain {drain} by {by}",)
    drain: Annotated[str, word_of("score to drain")]
    by: Amount


class Restored(Struct, frozen=True, omit_defaults=True):
    """The further keys of `adjust`."""

    strength: Change = field(default=0, name="str")
    con: Change = 0
    siz: Change = 0
    dex: Change = 0
    intelligence: Change = field(default=0, name="int")
    pow: Change = 0
    edu: Change = 0
    app: Change = 0
    luck: Change = 0
    ward: Change = 0


class Drained(Event):
    type = "drain"
    target: OfTarget[Combatant]
    score: OfTarget[str]
    amount: OfTarget[int]
    before: OfTarget[int]
    now: OfTarget[int]
    rolled: OfTarget[Total | None]

    def story(self) -> Story:
        return ["{target} is drained of {amount}", " ({rolled:terms})", ": {before} -> {now} {score}."]


@befall
def drain(fight: Fight, outcome: Drain) -> None:
    who, name = outcome.target, outcome.drain
    if is_dead(who):
        return
    rolled = amount_of(fight, outcome, outcome.by, "drain", "the drain")
    if name in CHARACTERISTICS:
        # On the finest scale, so that small drains add up.
        whole, edition = scores_of(who, 7)[name], game_of(fight, who).edition
        lost = min(whole, rescaled(rolled.value, scale_of(fight, outcome), 7))
        before, now = rescaled(whole, 7, edition), rescaled(whole - lost, 7, edition)
        fight.emit(Drained(who, name, before - now, before, now, with_dice(rolled)))
        shift_score(fight, who, name, -lost, 7)
    else:
        before = luck_of(fight, who) if name == "Luck" else who.counters[name.lower()]
        lost = min(before, rolled.value)
        fight.emit(Drained(who, name, lost, before, before - lost, with_dice(rolled)))
        lose(fight, who, name.lower(), before, lost)


def lose(fight: Fight, who: Combatant, counter: str, before: int, lost: int) -> None:
    """To a drain or a cost, which unlike an `adjust` has its consequences."""
    fight.set_counter(who, counter, before - lost)
    if counter == "san":
        fight.emit(SanityLost(who, lost))
    elif counter == "mp" and 0 < lost == before and fight.meets(CLASSIC) and feels_pain(fight, who):
        afflict(fight, who, [EXHAUSTED])


@react
def judge_empty_scores(fight: Fight, event: Outfitted) -> None:
    """A sheet may give a 0, as for a thing with no body. Only a score that has been lost counts."""
    who = event.who
    if "shifts" in who.sheet.keys or INCAPACITATED in who.conditions:
        edition = game_of(fight, who).edition
        now, whole = scores_of(who, edition), scores_of(who, edition, shifted=False)
        gone = {name for name, score in now.items() if whole[name] and not score}
        if "CON" in gone:
            kill(fight, who)
        afflict(fight, who, [] if gone.isdisjoint(_NEEDED_TO_ACT) else [INCAPACITATED], [INCAPACITATED])


@react
def give_points_back(fight: Fight, event: Adjusting) -> None:
    who, edition = event.who, game_of(fight, event.who).edition
    for key, written in msgspec.to_builtins(fight.extra(Restored)).items():
        name, change = key.upper(), roll_change(fight, who, written)
        if name in CHARACTERISTICS:
            before = scores_of(who, edition)[name]
            fight.emit(Adjusted(who, name, before, max(0, before + change)))
            shift_score(fight, who, name, max(change, -before), edition)
        else:
            move_counter(fight, who, key, change)


@react
def wake_with_magic(fight: Fight, event: Adjusted) -> None:
    if event.counter == "MP" and event.now:
        afflict(fight, event.who, remove=[EXHAUSTED])
