"""Turns and rounds."""

from bisect import bisect
from collections.abc import Iterator

from msgspec.structs import replace

from affray.declarations.commands import Command
from affray.declarations.events import Event, Performed, Public, Story
from affray.errors import Invalid, Refused
from affray.model.changes import TurnsSet
from affray.model.fields import Rounds
from affray.model.state import Combatant, Turns
from affray.resolve.effects import close_round
from affray.resolve.fight import Fight
from affray.resolve.hooks import initiative, objections, perform, react


class Next(Command):
    """End this turn."""

    do = "next"
    players = "on_turn"


class EndRound(Command):
    """End this round, or several."""

    do = "end_round"
    rounds: Rounds = 1


class Hold(Command):
    """Put off a turn until after someone else's, or to the end of the round."""

    do = "hold"
    players = "on_turn"
    who: Combatant
    after: Combatant | None = None


class Reorder(Command):
    """Put these combatants first, in this order, from now on. With none, go back to initiative."""

    do = "reorder"
    order: list[Combatant] = []


class RoundStarted(Event):
    type = "round"
    round: Public[int]

    def story(self) -> Story:
        return ["Round {round}."]


class TurnStarted(Event):
    type = "turn"
    who: Public[Combatant]


class TurnHeld(Event):
    type = "hold"
    who: Public[Combatant]

    def story(self) -> Story:
        return ["{who} holds their turn."]


class Reordered(Event):
    type = "reorder"
    by_hand: Public[bool]

    def story(self) -> Story:
        return ["The Keeper changes the turn order." if self.by_hand else "Turns go by initiative again."]


@perform
def end_turn(fight: Fight, command: Next) -> None:
    pass_turn(fight, fight.state.turns.waiting[1:])


@perform
def end_rounds(fight: Fight, command: EndRound) -> None:
    _new_round(fight, command.rounds)


@objections
def nobody_to_wait_for(fight: Fight, intent: Hold) -> Iterator[str]:
    if intent.who.id not in fight.state.turns.waiting:
        yield f"{intent.who} has had their turn this round"


@perform
def hold_turn(fight: Fight, command: Hold) -> None:
    others = [who for who in fight.state.turns.waiting if who != command.who.id]
    if command.after and command.after.id not in others:
        raise Refused(f"{command.after} is not waiting for a turn this round")
    others.insert(others.index(command.after.id) + 1 if command.after else len(others), command.who.id)
    fight.emit(TurnHeld(command.who))
    pass_turn(fight, tuple(others))


@perform
def reorder(fight: Fight, command: Reorder) -> None:
    first = [who.id for who in command.order]
    if len(set(first)) < len(first):
        raise Invalid("order: a combatant is named twice")
    turns = fight.state.turns
    order = tuple(dict.fromkeys((*first, *turns.order)))
    _set(fight, replace(turns, order=order, arranged=bool(first)))
    fight.emit(Reordered(bool(first)))
    sort_turns(fight, everyone_waiting=True)


@react
def begin_with_the_first_action(fight: Fight, event: Performed) -> None:
    if event.command.players == "on_turn" and not fight.state.turns.begun:
        _set(fight, replace(fight.state.turns, begun=True))


@react
def give_the_turn_to_one_who_wakes(fight: Fight, event: Performed) -> None:
    """A round that opened with everyone down has had no turn yet."""
    turns = fight.state.turns
    if not turns.waiting and (waiting := _from_first_able(fight, turns.order)):
        _set(fight, replace(turns, waiting=waiting))


def sort_turns(fight: Fight, everyone_waiting: bool = False) -> None:
    """Take account of who has joined or left, and of their initiative, without skipping or repeating a turn.

    A newcomer gets a turn this round. Those already waiting keep their places, unless `everyone_waiting`.
    """
    turns, order = fight.state.turns, _order(fight)
    if not turns.begun:
        _set(fight, replace(turns, order=order, waiting=_from_first_able(fight, order)))
        return
    place = {who: number for number, who in enumerate(order)}
    current = [who for who in turns.waiting[:1] if who in place]
    later = [who for who in turns.waiting[1:] if who in place]
    if everyone_waiting:
        later.sort(key=place.__getitem__)
    known, places = set(turns.order), sorted(place[who] for who in later)
    for ahead, newcomer in enumerate(who for who in order if who not in known):
        later.insert(ahead + bisect(places, place[newcomer]), newcomer)
    _set(fight, replace(turns, order=order, waiting=(*current, *later)))
    if not current and (turns.waiting or later):
        pass_turn(fight, tuple(later))


def pass_turn(fight: Fight, waiting: tuple[str, ...]) -> None:
    if waiting := _from_first_able(fight, waiting):
        _set(fight, replace(fight.state.turns, waiting=waiting, begun=True))
        fight.emit(TurnStarted(fight.state.combatants[waiting[0]]))
    else:
        _new_round(fight)


def _new_round(fight: Fight, rounds: int = 1) -> None:
    for left in reversed(range(rounds)):
        close_round(fight)
        ended = TurnsSet(replace(fight.state.turns, round=fight.round + 1, waiting=(), begun=True, played=()))
        # Rules see every round go by, but the log needs only the last, and each holds the whole order.
        if left:
            ended.apply(fight.state)
            fight.emit(RoundStarted(fight.round), logged=False)
        else:
            fight.apply(ended)
    order = _order(fight)
    waiting = _from_first_able(fight, order)
    _set(fight, replace(fight.state.turns, order=order, waiting=waiting))
    fight.emit(RoundStarted(fight.round))
    if waiting:
        fight.emit(TurnStarted(fight.state.combatants[waiting[0]]))


def _order(fight: Fight) -> tuple[str, ...]:
    turns, everyone = fight.state.turns, fight.state.combatants
    rank = {key: fight.one(initiative, who) or () for key, who in everyone.items()}
    order = [who for who in turns.order if who in everyone]
    known = set(order)
    newcomers = [who for who in everyone if who not in known]
    if not turns.arranged:
        return tuple(sorted([*order, *newcomers], key=rank.__getitem__))
    for newcomer in newcomers:
        slower = (number for number, who in enumerate(order) if rank[who] > rank[newcomer])
        order.insert(next(slower, len(order)), newcomer)
    return tuple(order)


def _from_first_able(fight: Fight, waiting: tuple[str, ...]) -> tuple[str, ...]:
    for number, who in enumerate(waiting):
        if fight.can_act(fight.state.combatants[who]):
            return waiting[number:]
    return ()


def _set(fight: Fight, turns: Turns) -> None:
    before = fight.state.turns
    # Only a held turn or a new order can make the turns that are past differ from the order's.
    if before.begun and before.waiting and not _is_in_order(before, turns):
        played = replace(turns, played=(*before.finished, *before.waiting)).finished
        turns = replace(turns, played=())
        turns = turns if played == turns.finished else replace(turns, played=played)
    if turns != before:
        fight.apply(TurnsSet(turns))


def _is_in_order(before: Turns, now: Turns) -> bool:
    order = before.order
    return not before.played and now.order == order and before.waiting == order[-len(before.waiting) :]
