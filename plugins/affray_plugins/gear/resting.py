"""`rest`: days go by. What they heal is the base game's to say."""

from typing import Annotated

from msgspec import Meta

from affray.api import (
    CarriedOver,
    Combatant,
    Command,
    Event,
    Fight,
    OfWho,
    Public,
    Refused,
    Story,
    end_effect,
    limits,
    perform,
    react,
)
from affray_plugins.combat.api import (
    HELD,
    INJURY,
    Rested,
    afflict,
    each_once,
    is_dead,
    let_go,
    lift,
    most_magic,
)

# Ten years.
_MOST_DAYS = 3650


class Rest(Command):
    """Let days pass for everyone, or only for those who are named."""

    do = "rest"
    days: Annotated[int, Meta(ge=1, le=_MOST_DAYS)] = 7
    care: Annotated[bool, Meta(description="A doctor or a nurse attends them.")] = False
    who: list[Combatant] = []


class TimePassed(Event):
    type = "rest"
    days: Public[int]
    # Left out if it is for everyone.
    who: Public[list[Combatant] | None]

    def story(self) -> Story:
        return ["A day passes" if self.days == 1 else "{days} days pass", " for {who}", "."]


class MagicReturned(Event):
    type = "magic_returned"
    who: OfWho[Combatant]
    before: OfWho[int]
    mp: OfWho[int]

    def story(self) -> Story:
        return ["{who} recovers: {before} -> {mp} MP."]


@perform
def rest(fight: Fight, command: Rest) -> None:
    named = command.who and each_once(command.who, "who")
    group = named or fight.combatants
    if dying := [who.name for who in group if "dying" in fight.conditions(who)]:
        raise Refused(
            f"nobody rests while dying; first settle what becomes of {', '.join(dying)}, or say who rests"
        )
    fight.emit(TimePassed(command.days, named or None))
    for who in group:
        _rest(fight, who, command)


def _rest(fight: Fight, who: Combatant, command: Rest) -> None:
    # One that runs out may bring on another.
    for _ in range(limits.OUTCOME_DEPTH):
        for effect in who.effects:
            if effect.rounds is not None and fight.meets(effect.rule):
                end_effect(fight, who, effect, ran_out=True)
    let_go(fight, who)
    lift(fight, who, HELD)
    # A slow poison may have done its work meanwhile.
    if is_dead(who) or "dying" in fight.conditions(who):
        return
    if (before := who.counters["mp"]) < most_magic(who):
        fight.set_counter(who, "mp", most_magic(who))
        fight.emit(MagicReturned(who, before, most_magic(who)))
    fight.emit(Rested(who, command.days, command.care))
    # Whoever has too few hit points stays so for that cause.
    afflict(
        fight,
        who,
        remove=[each for each in who.conditions if each.name == "unconscious" and each.cause != INJURY],
    )
    _get_up(fight, who)


@react
def come_on_foot(fight: Fight, event: CarriedOver) -> None:
    _get_up(fight, event.who)


def _get_up(fight: Fight, who: Combatant) -> None:
    if "prone" in fight.conditions(who) and fight.can_act(who):
        lift(fight, who, "prone")
