"""`use`: paying for a power, and having it befall its targets."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec.structs import asdict, replace

from affray.api import (
    Aside,
    Cause,
    Combatant,
    Command,
    Event,
    Expression,
    Fight,
    Invalid,
    Name,
    Offer,
    OfWho,
    Positive,
    Preset,
    Public,
    Refused,
    Story,
    Total,
    bring_about,
    limits,
    loose,
    offers,
    parse,
    perform,
    pick,
    powers_given,
    suggesting,
)
from affray_plugins.combat.api import each_once, game_of, heal, roll_amount, spend_round, with_dice
from affray_plugins.powers.drains import lose
from affray_plugins.powers.sheet import ANY, Cost, Keys, Power, sheets_cause

_USUAL_MP = (1, 2, 3, 5, 10)
_HELPFUL = frozenset({"heal", "ward", "remove"})


class Use(Command):
    """Spend the round on a spell or another power. With no targets, it is used on oneself.

    `mp` is for one that takes as many as are given.
    """

    do = "use"
    players = "on_turn"
    who: Combatant
    power: Annotated[Name, suggesting("sheet.powers")]
    targets: list[Combatant] = []
    mp: Positive | None = None


class PowerUsed(Event):
    type = "use"
    who: Public[Combatant]
    power: OfWho[str | None]
    # Left out if it is only on oneself.
    targets: Public[list[Combatant] | None]
    closed: Aside[bool] = False

    def for_table(self) -> Event:
        return replace(self, power=None) if self.closed else self

    def story(self) -> Story:
        return [("{who} uses {power}", "{who} uses a power"), " on {targets}", "."]


class Paid(Event):
    type = "cost"
    style = "result"
    who: OfWho[Combatant]
    counter: OfWho[str]
    amount: OfWho[int]
    before: OfWho[int]
    now: OfWho[int]
    rolled: OfWho[Total | None]

    def story(self) -> Story:
        return ["It costs {amount}", " ({rolled:terms})", ": {before} -> {now} {counter}."]


@perform
def use(fight: Fight, command: Use) -> None:
    who, powers = command.who, powers_of(fight, command.who)
    power, cause = powers[pick(f"power of {who}", command.power, powers)]
    targets = each_once(command.targets or [who], "targets")
    if fight.seat and len(targets) > power.targets:
        raise Refused(f"{power.name} can have at most {power.targets} as its targets, not {len(targets)}")
    costs = _costs(fight, command, power)
    spend_round(fight, who, "a power")
    fight.emit(PowerUsed(who, power.name, None if targets == [who] else targets, cause.closed))
    paid = {counter: _pay(fight, who, counter, dice) for counter, dice in costs.items()}
    for target in targets:
        bring_about(fight, power.then, target, replace(cause, spent=paid.get("mp", 0)))


def powers_of(fight: Fight, who: Combatant) -> dict[str, tuple[Power, Cause]]:
    """Those on the sheet, and then any others that written rules give."""
    powers = {power.name: (power, sheets_cause(who)) for power in who.read(Keys).powers}
    own = set(map(loose, powers))
    for rule, cause in powers_given(fight, who):
        if loose(rule.name) not in own:
            powers[rule.name] = Power(rule.name, rule.then, msgspec.convert(rule.cost or {}, Cost)), cause
    return powers


def _costs(fight: Fight, command: Use, power: Power) -> dict[str, Expression]:
    who, written = command.who, {counter: each for counter, each in asdict(power.cost).items() if each}
    if takes_any(power):
        if command.mp is None:
            raise Invalid(f"mp: say how many magic points to spend on {power.name}")
        written["mp"] = command.mp
    elif command.mp is not None:
        raise Invalid(f"mp: {power.name} has a cost of its own, {cost_in_words(power)}")
    costs = {counter: parse(each) for counter, each in written.items()}
    mp, left = costs.get("mp", Expression()), who.counters["mp"]
    if not mp.dice and mp.flat > left and not fight.forced:
        raise Refused(f"{power.name} costs {mp.flat} magic points, and {who} has {left}", "objection")
    return costs


def _pay(fight: Fight, who: Combatant, counter: str, dice: Expression) -> int:
    rolled = roll_amount(fight, "cost", dice, who, f"the cost in {counter.upper()}")
    before = who.counters[counter]
    may_go_below = counter == "hp" and not game_of(fight, who).stops_at_zero
    paid = rolled.value if may_go_below else min(rolled.value, before)
    fight.emit(Paid(who, counter.upper(), paid, before, before - paid, with_dice(rolled)))
    if counter == "hp":
        heal(fight, who, -paid)
    else:
        lose(fight, who, counter, before, paid)
    return paid


@offers
def offer_powers(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for number, (power, _) in enumerate(powers_of(fight, who).values()):
        # A key that is given, even as nothing, is left out of the form.
        step: dict[str, str | None] = {"do": Use.do, "power": power.name}
        if not takes_any(power):
            step["mp"] = None
        if power.targets == 1:
            step["targets"] = None
        amounts = [Preset(str(mp), mp) for mp in _USUAL_MP if takes_any(power) and mp <= who.counters["mp"]]
        presets = {"mp": amounts} if amounts else {}
        yield Offer(
            power.name,
            step,
            aimed=True,
            detail=cost_in_words(power),
            presets=presets,
            helps=helps(power),
            rank=limits.EQUIPMENT + number,
        )


def cost_in_words(power: Power) -> str:
    parts = [f"{each} {counter.upper()}" for counter, each in asdict(power.cost).items() if each]
    return ", ".join(parts) or "free"


def takes_any(power: Power) -> bool:
    return loose(power.cost.mp or "") == ANY


def helps(power: Power) -> bool:
    return all(not _HELPFUL.isdisjoint(outcome) for outcome in power.then)
