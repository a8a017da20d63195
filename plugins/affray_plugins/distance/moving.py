"""`move`, and its buttons."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.api import (
    PLAYERS_SIDE,
    Combatant,
    Command,
    Event,
    Fight,
    Invalid,
    Number,
    Offer,
    Public,
    Refused,
    Story,
    limits,
    objections,
    offers,
    perform,
)
from affray_plugins.combat.api import (
    ARMS_REACH,
    HELD,
    Character,
    Intent,
    acts_of,
    break_far_holds,
    spend_round,
    why_unable,
)
from affray_plugins.distance.line import Position, in_yards, place_of

_USUAL_SPEED = 8
# How many times their speed one can run in a round.
_RUNNING_PACE = 5
_RUNNING = "running"
_OUT = frozenset({"dead", "unconscious"})


class Move(Command):
    """Go `to` a place, or `toward` or `away_from` someone. A walk is free, and a run takes the round."""

    do = "move"
    players = "on_turn"
    who: Combatant
    to: Number | None = None
    toward: Combatant | None = None
    away_from: Combatant | None = None
    run: bool = False


class Moved(Event):
    type = "move"
    who: Public[Combatant]
    before: Public[int]
    at: Public[int]
    ran: Public[bool]

    def story(self) -> Story:
        verb, yards = "runs" if self.ran else "moves", in_yards(abs(self.at - self.before))
        return [f"{{who}} {verb} {yards}, from {{before}} to {{at}}."]


def pace_of(who: Combatant, running: bool) -> int:
    """The yards of a whole round."""
    speed = who.read(Character).move
    return (_USUAL_SPEED if speed is None else speed) * (_RUNNING_PACE if running else 1)


def yards_left(fight: Fight, who: Combatant, running: bool) -> int:
    return max(0, pace_of(who, running) - _moved(fight, who))


def way_to(who: Combatant, ahead: int) -> int:
    """1 or -1. From the very same spot, each side faces as `line_up` has it."""
    return 1 if ahead > 0 or (not ahead and who.sheet.side == PLAYERS_SIDE) else -1


def _moved(fight: Fight, who: Combatant) -> int:
    position = fight.slot(who, Position)
    return position.moved if position.round == fight.round else 0


def _is_running(fight: Fight, who: Combatant) -> bool:
    return any(act.kind == _RUNNING for act in acts_of(fight, who))


@objections
def cannot_move(fight: Fight, intent: Move) -> Iterator[str]:
    who = intent.who
    yield from why_unable(fight, who)
    if HELD in fight.conditions(who):
        yield f"{who} is held, and must escape first"


@perform
def move(fight: Fight, command: Move) -> None:
    who, here = command.who, _place(fight, command.who)
    there = _goal(fight, command, here)
    yards, most = abs(there - here), yards_left(fight, who, running=True)
    if yards > most and not fight.forced:
        raise Refused(f"that is {in_yards(yards)}, and {who} can run {most} more this round", "objection")
    ran = yards > yards_left(fight, who, running=False)
    if ran and not _is_running(fight, who):
        spend_round(fight, who, _RUNNING)
    moved = _moved(fight, who) + yards
    fight.keep(who, replace(fight.slot(who, Position), at=there, moved=moved, round=fight.round))
    fight.emit(Moved(who, here, there, ran))
    break_far_holds(fight)


def _place(fight: Fight, who: Combatant) -> int:
    if (at := place_of(fight, who)) is None:
        raise Refused(f"{who} has no place on the line; the Keeper can give one")
    return at


def _goal(fight: Fight, command: Move, here: int) -> int:
    who, other = command.who, command.toward or command.away_from
    if sum(each is not None for each in (command.to, command.toward, command.away_from)) != 1:
        raise Invalid("a move needs just one of `to`, `toward` and `away_from`")
    if other is who:
        raise Invalid(f"name someone other than {who} to move toward or away from")
    if other is None:
        if command.to is None or command.to == here:
            raise Refused(f"{who} is at {here} already")
        return command.to
    ahead, yards = _place(fight, other) - here, yards_left(fight, who, command.run)
    if command.toward and abs(ahead) <= ARMS_REACH:
        raise Refused(f"{other} is within reach already")
    if not yards:
        further = "further only at a run" if yards_left(fight, who, running=True) else "no further"
        raise Refused(f"{who} can go {further} this round")
    forward = way_to(who, ahead)
    if command.toward:
        return here + forward * min(yards, abs(ahead) - ARMS_REACH)
    return max(-limits.NUMBER, min(limits.NUMBER, here - forward * yards))


@offers
def offer_to_move(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if not (targets := _others_on_the_line(fight, who)):
        return
    can_move = not fight.each(objections, Move(who))
    can_run = can_move and (_is_running(fight, who) or not fight.each(objections, Intent(who, _RUNNING)))
    for label, key, run in (
        ("Close", "toward", False),
        ("Back off", "away_from", False),
        ("Run in", "toward", True),
        ("Run off", "away_from", True),
    ):
        yards = yards_left(fight, who, run) if (can_run if run else can_move) else 0
        yield Offer(
            label,
            {"do": Move.do, "run": run},
            detail=f"Up to {in_yards(yards)}. " + ("It takes the round." if run else "It is free."),
            left=None if yards else 0,
            follows=key,
            targets=targets,
        )


def _others_on_the_line(fight: Fight, who: Combatant) -> dict[str, str]:
    """The nearest foe who stands in sight comes first, as far as the table can tell who that is."""
    if (here := place_of(fight, who)) is None:
        return {}
    found = []
    for other in fight.combatants:
        there = None if other is who or (fight.seat and other.sheet.hidden) else place_of(fight, other)
        if there is not None:
            is_out = not _OUT.isdisjoint(other.conditions_in_sight(fight.state.rules))
            found.append(
                (other.sheet.hidden, other.is_open == who.is_open, is_out, abs(there - here), other.id)
            )
    return {key: in_yards(yards) for *_, yards, key in sorted(found, key=lambda each: each[:-1])}
