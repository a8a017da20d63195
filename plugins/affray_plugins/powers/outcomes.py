"""The plain outcomes, and `apply`, with which the Keeper has any outcomes befall someone."""

from typing import Annotated

from affray.api import (
    Aside,
    Cause,
    Combatant,
    Command,
    Event,
    Fight,
    Invalid,
    Name,
    Noted,
    Outcome,
    Outcomes,
    Public,
    Refused,
    Text,
    at_one_tap,
    befall,
    bring_about,
    limits,
    perform,
    row_of,
    suggesting,
    writing,
)
from affray_plugins.combat.api import (
    Blow,
    DamageKind,
    Harmed,
    Loss,
    disarm,
    each_once,
    impose,
    is_dead,
    land,
    lift,
    regain,
    roll_on,
    roll_sanity,
    wound,
)
from affray_plugins.powers.amounts import Amount, Measured, amount_of, dice_of
from affray_plugins.powers.checks import refuse_unknown_scores
from affray_plugins.powers.sheet import POWERS

ConditionName = Annotated[Name, suggesting("conditions", "condition", "effects"), writing("conditions")]


class Apply(Command):
    """Have outcomes befall each of the targets. `who` causes them, if anyone does."""

    do = "apply"
    targets: list[Combatant]
    then: Outcomes
    who: Combatant | None = None


class Damage(Measured):
    sentence = "deal {damage} damage", " of the kind {kind}"
    asides = ", {armor}", *Measured.asides
    damage: Amount
    kind: DamageKind | None = None
    armor: Annotated[bool, at_one_tap({False: "past armor", True: "which armor meets"})] = False


class Heal(Measured):
    sentence = ("heal {heal} HP",)
    heal: Amount


class AddCondition(Measured):
    sentence = "leave them {add}", " for {rounds} rounds"
    add: ConditionName
    rounds: Amount | None = None


class RemoveCondition(Outcome):
    sentence = ("end their being {remove}",)
    remove: Annotated[Name, suggesting("conditions", "condition", "effects")]


class SanityRoll(Outcome):
    sentence = ("roll Sanity for {sanity}",)
    sanity: Loss


class RollOn(Outcome):
    sentence = ("roll on the table {roll_on}",)
    roll_on: Annotated[str, row_of("rolled"), writing("rolled")]


class Drop(Outcome):
    sentence = ("drop what is in the main hand",)
    drop: bool


class Note(Outcome):
    sentence = ("tell the table: {note}",)
    note: Text


class Narrated(Noted):
    """The table hears nothing of the hidden, or of what has a secret cause."""

    target: Public[Combatant]
    secret: Aside[bool]

    def for_table(self) -> Event | None:
        return None if self.secret else self


@perform
def apply(fight: Fight, command: Apply) -> None:
    if not command.then:
        raise Invalid("then: give at least one outcome")
    for rule in fight.rules.catalog.rules.values():
        words = (each.word() for each in rule.outcomes if not fight.meets(rule.name))
        if word := next((word for word in words if any(word in each for each in command.then)), None):
            raise Refused(f"{word} needs the rule {rule.name}, which is off", "rule_off")
    refuse_unknown_scores(fight, command.then)
    for target in each_once(command.targets, "targets"):
        bring_about(fight, command.then, target, Cause(who=command.who, closed=False))


@befall
def damage(fight: Fight, outcome: Damage) -> None:
    target, cause = outcome.target, outcome.cause
    fight.emit(Harmed(target, outcome.kind, cause.closed))
    dice, kind = dice_of(outcome, outcome.damage), outcome.kind or "hurt"
    blow = Blow(target, dice, kind, located=False, armored=outcome.armor, by=cause.who, closed=cause.closed)
    if cause.recurring:
        land(fight, blow)
    else:
        wound(fight, [blow])


@befall
def heal(fight: Fight, outcome: Heal) -> None:
    if not is_dead(outcome.target):
        regain(
            fight, outcome.target, amount_of(fight, outcome, outcome.heal, "heal", "the hit points healed")
        )


@befall
def add(fight: Fight, outcome: AddCondition) -> None:
    if not is_dead(outcome.target):
        rounds = amount_of(fight, outcome, outcome.rounds, "rounds", "the rounds") if outcome.rounds else None
        impose(
            fight, outcome.target, outcome.add, min(rounds.value, limits.ROUNDS) if rounds else None, POWERS
        )


@befall
def remove(fight: Fight, outcome: RemoveCondition) -> None:
    lift(fight, outcome.target, outcome.remove)


@befall
def sanity(fight: Fight, outcome: SanityRoll) -> None:
    roll_sanity(fight, outcome.target, outcome.sanity, closed=outcome.cause.closed)


@befall
def roll(fight: Fight, outcome: RollOn) -> None:
    roll_on(fight, outcome.roll_on, outcome.target, outcome.cause)


@befall
def drop(fight: Fight, outcome: Drop) -> None:
    if outcome.drop:
        disarm(fight, outcome.target)


@befall
def note(fight: Fight, outcome: Note) -> None:
    fight.emit(Narrated(outcome.note, outcome.target, outcome.cause.secret))
