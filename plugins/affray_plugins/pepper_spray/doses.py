"""What a dose does, for how long, and how water helps."""

from collections.abc import Iterator
from fractions import Fraction
from math import trunc

from msgspec.structs import replace

from affray.api import (
    Add,
    AtLeast,
    Base,
    Combatant,
    Command,
    Condition,
    Count,
    Dice,
    DiceText,
    Effect,
    EffectEnded,
    EffectTick,
    Event,
    Expression,
    Fight,
    Meter,
    OfBoth,
    Offer,
    OfTarget,
    Outfitted,
    Penalty,
    Public,
    Refused,
    Rolled,
    Row,
    Rows,
    Story,
    Term,
    Times,
    Total,
    Widget,
    change_effect,
    combine,
    effects_of,
    end_effect,
    loose,
    offers,
    panel,
    parse,
    perform,
    react,
    start_effect,
    terms,
)
from affray_plugins.combat.api import (
    INJURY,
    ArmorClass,
    AttackChance,
    ByWeapon,
    HpChanged,
    Trial,
    afflict,
    fortitude_save,
    game_of,
    spend_round,
    touch,
)

PEPPER_SPRAY = "pepper_spray"
SPRAYED = "sprayed"
INCAPACITATED, FALLEN, STAGGERED = (
    Condition(name, PEPPER_SPRAY, INJURY) for name in ("incapacitated", "prone", "staggered")
)

_MINUTES = Dice(2, 8)
_PENALTIES = {"to_hit": "To hit", "saves": "Saves", "ac": "AC"}


class Grade(Row):
    dc: Count
    subdual: DiceText
    to_hit: Penalty = 0
    saves: Penalty = 0
    ac: Penalty = 0


class Exposure(ByWeapon, frozen=True):
    """`used` counts the uses of each can, and `doses` the rounds that each dose has left."""

    by_weapon = ("used",)
    used: dict[str, int] = {}
    doses: tuple[int, ...] = ()


class Flush(Command):
    """Spend the round washing spray off, which halves the time left, once a dose."""

    do = "flush"
    players = "on_turn"
    who: Combatant
    target: Combatant | None = None


class Dosed(Event):
    type = "dose"
    style = "working"
    who: OfBoth[Combatant]
    target: OfTarget[Combatant]
    dice: OfBoth[Rolled]
    subdual: OfTarget[Total]
    minutes: OfTarget[int]

    def story(self) -> Story:
        yield "{dice}. "
        yield "Subdual damage " + ("{subdual:sum}" if len(self.subdual.terms) > 1 else "{subdual}")
        yield ", for {minutes} minutes."


class Flushed(Event):
    type = "flush"
    who: Public[Combatant]
    target: Public[Combatant]
    rounds: OfTarget[int]

    def story(self) -> Story:
        whose = "their" if self.who is self.target else "{target}'s"
        return [f"{{who}} flushes {whose} eyes", ".", " Rounds to go: {rounds}."]


def dose(fight: Fight, who: Combatant, target: Combatant, grade: Grade, critical: bool) -> None:
    saved = fortitude_save(fight, target, grade.dc, "the spray")
    damage = parse(grade.subdual)
    dice = fight.throw("damage", Expression(damage.times(2 if critical else 1).dice, damage.flat), who)
    halved = [Times(Fraction(1, 2), "saved", target)] if saved else []
    least = AtLeast(1, "always 1") if dice.value > 0 else AtLeast(0, "never heals")
    subdual = combine([Base(dice.value, str(dice.value)), *halved, least])
    minutes = fight.roll("duration", _MINUTES, who).value
    fight.emit(Dosed(who, target, dice, subdual, minutes))
    share = Fraction(1, 2) if saved else 1
    data = {name: trunc(getattr(grade, name) * share) for name in _PENALTIES}
    rounds = minutes * 60 // game_of(fight, target).seconds_a_round
    effect = Effect(SPRAYED, PEPPER_SPRAY, rounds, (SPRAYED,), {**data, "subdual": subdual.value})
    start_effect(fight, target, effect, stacks=True)
    _judge(fight, target)


def _doses(who: Combatant) -> list[Effect]:
    return [each for each in effects_of(who, SPRAYED) if each.rule == PEPPER_SPRAY] if who.effects else []


def _timers(who: Combatant) -> tuple[int, ...]:
    return tuple(each.rounds or 0 for each in _doses(who))


def _worst(who: Combatant, penalty: str) -> int:
    return min((each.data[penalty] for each in _doses(who)), default=0)


def _judge(fight: Fight, who: Combatant) -> None:
    doses = _doses(who)
    subdual = sum(each.data["subdual"] for each in doses)
    fight.set_counter(who, "subdual", subdual)
    due = []
    if doses and subdual >= who.hp:
        due = [STAGGERED] if subdual == who.hp else [INCAPACITATED, FALLEN]
    afflict(fight, who, due, (INCAPACITATED, FALLEN, STAGGERED))
    _show_timers(fight, who)


def _show_timers(fight: Fight, who: Combatant) -> None:
    exposure, timers = fight.slot(who, Exposure), _timers(who)
    if timers != exposure.doses:
        fight.keep(who, replace(exposure, doses=timers))


@react
def judge_again(fight: Fight, event: HpChanged) -> None:
    if _doses(event.who):
        _judge(fight, event.who)


@react
def judge_on_waking(fight: Fight, event: Outfitted) -> None:
    if PEPPER_SPRAY in event.fresh:
        fight.keep(event.who, fight.slot(event.who, Exposure))
        _judge(fight, event.who)


@react
def count_down(fight: Fight, event: EffectTick) -> None:
    if event.source.rule == PEPPER_SPRAY:
        _show_timers(fight, event.target)


@react
def wear_off(fight: Fight, event: EffectEnded) -> None:
    if event.source.rule == PEPPER_SPRAY:
        _judge(fight, event.target)


@terms
def penalize_rolls(fight: Fight, quantity: Trial) -> Iterator[Term]:
    who = quantity.who
    if who.effects:
        if quantity.purpose in ("attack", "spray"):
            yield Add(quantity.points(_worst(who, "to_hit")), SPRAYED, who)
        elif quantity.purpose == "save" or loose(quantity.skill) == "dodge":
            yield Add(quantity.points(_worst(who, "saves")), SPRAYED, who)


@terms
def easy_target(fight: Fight, quantity: AttackChance | ArmorClass) -> Iterator[Term]:
    # Anyone can see how badly a target is coughing, so this term is nobody's secret.
    if quantity.attack.target.effects and (penalty := _worst(quantity.attack.target, "ac")):
        change = penalty if isinstance(quantity, ArmorClass) else quantity.points(-penalty)
        yield Add(change, "target sprayed")


@perform
def flush(fight: Fight, command: Flush) -> None:
    who, target = command.who, command.target or command.who
    if not _doses(target):
        raise Refused(f"{target} has not been sprayed")
    touch(fight, who, target)
    spend_round(fight, who, "flushing")
    for each in _doses(target):
        if not each.data.get("flushed"):
            change_effect(
                fight,
                target,
                replace(each, rounds=(each.rounds or 0) // 2, data={**each.data, "flushed": True}),
            )
    fight.emit(Flushed(who, target, max(_timers(target))))
    for each in _doses(target):
        if not each.rounds:
            end_effect(fight, target, each)
    _show_timers(fight, target)


@offers
def offer_water(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if any(_doses(each) and not each.sheet.hidden for each in fight.combatants):
        yield Offer("Flush with water", {"do": Flush.do}, aimed=True, helps=True)


@panel
def penalties(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if _doses(who):
        if subdual := who.counters["subdual"]:
            yield Meter("Subdual", subdual, who.max_hp, harm=True)
        yield Rows("Spray penalties", [(label, _worst(who, name)) for name, label in _PENALTIES.items()])
