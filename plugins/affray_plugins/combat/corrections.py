"""`correct`: mend a damage figure from earlier in the story, and let later rolls stand."""

from collections import Counter
from math import inf
from typing import Any

from msgspec.structs import replace

from affray.api import (
    Choice,
    Combatant,
    Command,
    Count,
    Event,
    Fight,
    Invalid,
    OfTarget,
    Positive,
    Question,
    Refused,
    Story,
    perform,
    react,
)
from affray_plugins.combat.acts import Memory
from affray_plugins.combat.conditions import lift
from affray_plugins.combat.events import Aftermath, Damaged, HpChanged, Mended, Recounted
from affray_plugins.combat.health import DEAD, INJURY, is_dead, is_dead_only_here, take_hit_points


class Correct(Command):
    """Put another `amount` in place of a damage event, by its entry's `seq` and its `number` there."""

    do = "correct"
    seq: Positive
    amount: Count
    number: Positive = 1
    lift: bool | None = None


class Corrected(Event):
    type = "correction"
    target: OfTarget[Combatant]
    seq: OfTarget[int]
    number: int
    # The hit points before that damage, by which the table knows its line.
    struck_at: OfTarget[int]
    was: OfTarget[int]
    amount: OfTarget[int]
    before: OfTarget[int]
    hp: OfTarget[int]

    def story(self) -> Story:
        return ["The Keeper corrects {target}'s damage from {was} to {amount}: {before} -> {hp} HP."]


@perform
def correct(fight: Fight, command: Correct) -> None:
    events = fight.recall(command.seq)
    damage = next((each for each in events if _is_damage(each, command.number)), None)
    if damage is None:
        raise Invalid(f"entry {command.seq} has no damage event number {command.number}")
    target = fight.state.combatants.get(damage["ids"]["target"])
    if target is None:
        raise Refused(f"{damage['target']} has left the fight")
    record, key = fight.slot(target, Memory), f"{command.seq}.{command.number}"
    was, before = record.corrected.get(key, damage["amount"]), target.hp
    figure = _figure_as_played(fight.played, command, target) if fight.played else damage["amount"]
    if command.amount:
        # In a what-if the figure is another, and moves by as much. What came to nothing still does.
        command = replace(command, amount=max(0, command.amount + damage["amount"] - figure))
    lowered, wound = was - command.amount, damage["wound"] or key
    figures = {
        f"{command.seq}.{each['number']}": each
        for each in events
        if each is damage or (each["type"] == Damaged.type and each["wound"] == wound)
    }
    whole = sum(record.corrected.get(name, each["amount"]) for name, each in figures.items())
    later = [left for seq, left in record.missing if seq >= command.seq]
    most = _most_cost([*figures.values()], has_healed=bool(later) or not record.spilled)
    cost, new_cost = int(min(whole, most)), int(min(whole - lowered, most))
    # The wound cannot still account for more than the fewest hit points that have been missing since.
    least_missing = min([target.max_hp - before + record.spilled, *later])
    healed = max(record.healed.get(wound, 0), cost - least_missing)
    back = max(0, cost - healed) - max(0, new_cost - healed)
    mended = replace(
        record,
        corrected={**record.corrected, key: command.amount},
        healed={**record.healed, wound: healed} if healed else record.healed,
        missing=tuple((seq, left - back if seq >= command.seq else left) for seq, left in record.missing),
        spilled=0,
    )
    fight.keep(target, mended)
    take_hit_points(fight, target, record.spilled - back)
    fight.emit(
        Corrected(
            target, command.seq, command.number, damage["before"], was, command.amount, before, target.hp
        )
    )
    fight.emit(Mended(target, back, damage.get("location"), damage["wound"], lowered))
    fight.emit(HpChanged(target))
    caused = _still_caused(fight, target, damage, events, before) if command.amount < was else []
    afresh = is_dead_only_here(fight, target)
    if caused and (afresh or _is_lifted(fight, command, target, caused, figure)):
        for name in caused:
            lift(fight, target, name)
    fight.emit(Recounted(target, whole, whole - lowered))
    if afresh:
        # Any wound since may be enough to kill, though it fell on a corpse.
        for amount in _wounds_since(fight, command.seq, target):
            fight.emit(Recounted(target, 0, amount, afresh=True))
        if is_dead(target) and target.hp > max(0, before):
            raise Refused(f"{target} is dead")


@react
def remember_healing(fight: Fight, event: Mended) -> None:
    if fight.history is None or event.corrected is not None or event.amount <= 0:
        return
    who, record = event.target, fight.slot(event.target, Memory)
    left, healed = max(0, who.max_hp - who.hp), dict(record.healed)
    # Each that is kept left more missing than the one before, so hit points bound their number.
    missing = (*(each for each in record.missing if each[1] < left), (fight.history.seq + 1, left))
    if event.treated:
        healed[event.treated] = healed.get(event.treated, 0) + event.amount
    fight.keep(who, replace(record, healed=healed, missing=missing))


def _most_cost(figures: list[dict[str, Any]], has_healed: bool) -> float:
    """Where hit points stop at 0, healing starts from there, and wipes out what a wound went past it."""
    stopped = any(each["before"] - each["hp"] < each["amount"] for each in figures)
    return max(each["before"] for each in figures) if stopped and has_healed else inf


def _is_damage(event: dict[str, Any], number: int) -> bool:
    return bool(event["type"] == Damaged.type and event.get("number") == number)


def _figure_as_played(played: Fight, command: Correct, target: Combatant) -> int:
    events = played.history.events(command.seq) if played.history else []
    damage = next(each for each in events if _is_damage(each, command.number))
    if damage["ids"]["target"] != target.id:
        raise Refused(f"the damage that it corrects was {damage['target']}'s")
    figure: int = damage["amount"]
    return figure


def _wounds_since(fight: Fight, first: int, target: Combatant) -> list[int]:
    assert fight.history
    corrected, wounds = fight.slot(target, Memory).corrected, Counter[str]()
    for seq in sorted({*range(first, fight.history.seq + 1)} - fight.history.struck):
        for event in fight.recall(seq):
            if event["type"] == Damaged.type and event["ids"]["target"] == target.id and event["wound"]:
                wounds[event["wound"]] += corrected.get(f"{seq}.{event['number']}", event["amount"])
    return [*wounds.values()]


def _still_caused(
    fight: Fight, target: Combatant, damage: dict[str, Any], events: list[dict[str, Any]], hp_before: int
) -> list[str]:
    """What that damage brought on, and the new hit points have not lifted by themselves."""
    caused = {
        name
        for event in events
        if event["type"] == Aftermath.type
        and (event.get("number") == damage["number"] or event.get("wound") == damage["wound"])
        for name in event["conditions"]
    }
    if is_dead(target):
        # The dying die a round later, in an entry of its own.
        return [DEAD.name] if DEAD.name in caused or hp_before <= 0 < target.hp else []
    by_hit_points = {each.name for each in target.conditions if each.cause == INJURY}
    return sorted(caused & (fight.conditions(target) - by_hit_points))


def _is_lifted(fight: Fight, command: Correct, target: Combatant, caused: list[str], figure: int) -> bool:
    if command.lift is not None:
        return command.lift
    text = f"That damage left {target.name} {' and '.join(caused)}. Lift that too?"
    choices = Choice("lift", "Lift it"), Choice("keep", "Leave it")
    # If a what-if has no answer to reuse, then the `figure` as it was played did not do that.
    default = "lift" if fight.played and command.amount <= figure else "keep"
    return fight.ask(Question("lift", text, choices=choices, default=default)) == "lift"
