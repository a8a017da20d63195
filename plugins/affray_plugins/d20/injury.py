"""Disabled, dying, and death by massive damage."""

from typing import Annotated

from msgspec import Meta, Struct

from affray.api import (
    Base,
    Combatant,
    Condition,
    Count,
    Event,
    Fight,
    OfWho,
    Roll,
    RoundEnded,
    Story,
    combine,
    react,
)
from affray_plugins.combat.api import (
    INJURY,
    D100Attempt,
    Damaged,
    HpChanged,
    Recounted,
    Wounded,
    afflict,
    feels_pain,
    fortitude_save,
    is_dead,
    kill,
    make_attempt,
)

D20 = "d20"
DISABLED, DYING, OUT_COLD, STABLE = (
    Condition(name, D20, INJURY) for name in ("disabled", "dying", "unconscious", "stable")
)

DEAD_AT = -10
_STABILIZES = 10
_MASSIVE_DC = 15


class Options(Struct, frozen=True):
    massive_damage: Annotated[
        Count, Meta(description="A hit of this much calls for a Fortitude save or death; 0 for never.")
    ] = 10


class Lingered(Event):
    type = "stabilize"
    who: OfWho[Combatant]
    roll: OfWho[Roll]
    success: OfWho[bool]
    hp: OfWho[int]

    def story(self) -> Story:
        yield "{who} rolls {roll} to stabilize, and " + ("does." if self.success else "slips to {hp} HP.")


@react
def judge_injury(fight: Fight, event: HpChanged) -> None:
    who = event.who
    if who.hp <= DEAD_AT and not (is_dead(who) or event.new_game):
        kill(fight, who)
    due = []
    if who.hp <= 0 and feels_pain(fight, who):
        state = STABLE if STABLE in who.conditions else DYING
        due = [DISABLED] if who.hp == 0 else [state, OUT_COLD]
    afflict(fight, who, due, (DISABLED, DYING, OUT_COLD, STABLE))


@react
def reopen_wounds(fight: Fight, event: Damaged) -> None:
    if event.amount and STABLE in event.target.conditions:
        afflict(fight, event.target, [DYING], [STABLE])


@react
def massive_damage(fight: Fight, event: Wounded) -> None:
    who = event.target
    if _is_massive(fight, who, event.amount) and not is_dead(who):
        saved = fortitude_save(fight, who, _MASSIVE_DC, "massive damage")
        if not saved:
            kill(fight, who)


@react
def judge_a_corrected_wound(fight: Fight, event: Recounted) -> None:
    """In a what-if, of someone who was dead: no correction gives them a save that they had not made."""
    if event.afresh and _is_massive(fight, event.target, event.amount):
        kill(fight, event.target)


def _is_massive(fight: Fight, who: Combatant, amount: int) -> bool:
    return 0 < fight.options(Options).massive_damage <= amount and feels_pain(fight, who)


@react
def bleed(fight: Fight, event: RoundEnded) -> None:
    for who in fight.combatants:
        if DYING in who.conditions:
            chance = combine([Base(_STABILIZES, "stabilizing")])
            attempt = D100Attempt(
                who=who, purpose="stabilize", label="stabilize", what="stabilizing", chance=chance
            )
            verdict = make_attempt(fight, attempt)
            fight.emit(Lingered(who, verdict.roll, verdict.hit, who.hp if verdict.hit else who.hp - 1))
            if verdict.hit:
                afflict(fight, who, [STABLE], [DYING])
            else:
                fight.set_counter(who, "hp", who.hp - 1)
                fight.emit(HpChanged(who))
