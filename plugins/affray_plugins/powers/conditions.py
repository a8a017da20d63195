"""What the conditions of the table do."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from affray.api import (
    PLAYERS_SIDE,
    Add,
    Aside,
    Cause,
    Combatant,
    ConditionRow,
    ConditionsChanged,
    ConditionsTick,
    EffectEnded,
    Event,
    Fight,
    Index,
    Number,
    Offer,
    Outcomes,
    Passing,
    Public,
    Story,
    Table,
    Term,
    bring_about,
    hindrances,
    kept_secret,
    loose,
    offers,
    react,
    sort_turns,
    terms,
)
from affray_plugins.combat.api import (
    CHARACTERISTICS,
    NAMED_ROLLS,
    PERCENT_A_POINT,
    Adjust,
    AidGiven,
    ArmorClass,
    AttackChance,
    Damaged,
    Mended,
    OwnScale,
    Trial,
    defenseless,
    is_dead,
    lift,
)

SURPRISED = "surprised"
_NO_SKILLS = frozenset(map(loose, (*CHARACTERISTICS, *NAMED_ROLLS, "MP", "escape", "chance")))


class Affliction(ConditionRow):
    acts: Annotated[bool, Meta(description="They can take their turn.")] = True
    defends: Annotated[bool, Meta(description="They can parry and dodge.")] = True
    chance: Annotated[Number, Meta(description="Added to their attacks, defenses and skill checks.")] = 0
    attacked: Annotated[Number, Meta(description="Added to attacks on them.")] = 0
    ended_by: Literal["first aid", "damage"] | None = None
    each_round: Outcomes = []
    on_end: Outcomes = []
    edition: OwnScale = None


CONDITIONS = Table(
    "conditions",
    Affliction,
    "condition",
    rows=[
        {"name": "stunned", "acts": False},
        {"name": SURPRISED, "acts": False, "defends": False},
        {"name": "paralyzed", "aliases": "paralysed", "acts": False, "defends": False},
        {"name": "asleep", "acts": False, "defends": False, "ended_by": "damage"},
        {"name": "blinded", "chance": -40, "attacked": 20},
    ],
)


class Suffered(Event):
    """It comes before the outcomes of a condition."""

    type = "affliction"
    target: Public[Combatant]
    condition: Public[str]
    # Its time has run out.
    over: Public[bool]
    secret: Aside[bool]

    def for_table(self) -> Event | None:
        return None if self.secret else self

    def story(self) -> Story:
        return [
            "Time runs out for {target}, who was {condition}."
            if self.over
            else "{target} is still {condition}."
        ]


def _borne(fight: Fight, who: Combatant) -> dict[str, Affliction]:
    """By the name that the combatant has it under, each condition that is in the table."""
    held = fight.conditions(who)
    return _rows_for(fight.table(CONDITIONS), held) if held else {}


@lru_cache(maxsize=1024)
def _rows_for(table: Index[Affliction], held: frozenset[str]) -> dict[str, Affliction]:
    # Two spellings of one condition count once.
    return dict({row.key: (name, row) for name in sorted(held) if (row := table.get(name))}.values())


@hindrances
def cannot_act(fight: Fight, who: Combatant) -> list[str]:
    if not (borne := _borne(fight, who)):
        return []
    return [
        Passing("cannot act" if row.secret else f"is {row.name}") for row in borne.values() if not row.acts
    ]


@defenseless
def cannot_defend(fight: Fight, who: Combatant) -> list[str]:
    return [row.name for row in _borne(fight, who).values() if not row.defends]


@terms
def hampered(fight: Fight, quantity: Trial) -> Iterator[Term]:
    who = quantity.who
    if who.conditions or who.effects:
        is_skill = quantity.purpose == "check" and loose(quantity.skill) not in _NO_SKILLS
        if is_skill or quantity.purpose in ("attack", "spray", *fight.words("defense")):
            for row in _borne(fight, who).values():
                yield from _term(quantity.percent(row.chance), row.name, row)


@terms
def exposed(fight: Fight, quantity: AttackChance | ArmorClass) -> Iterator[Term]:
    target = quantity.attack.target
    if target.conditions or target.effects:
        for row in _borne(fight, target).values():
            change = (
                row.attacked if isinstance(quantity, AttackChance) else -int(row.attacked / PERCENT_A_POINT)
            )
            yield from _term(change, f"target {row.name}", row)


def _term(change: int, label: str, row: Affliction) -> list[Term]:
    """Anyone can see a condition, so its term is nobody's secret unless it is a secret one."""
    return [Add(change, label), kept_secret()] if change and row.secret else [Add(change, label)]


@react
def tick(fight: Fight, event: ConditionsTick) -> None:
    for name, row in _borne(fight, event.who).items():
        # An earlier one may have ended it.
        if name in fight.conditions(event.who):
            _suffer(fight, event.who, row, over=False)


@react
def run_out(fight: Fight, event: EffectEnded) -> None:
    if event.ran_out and (row := fight.table(CONDITIONS).get(event.effect)):
        _suffer(fight, event.target, row, over=True)


def _suffer(fight: Fight, who: Combatant, row: Affliction, over: bool) -> None:
    outcomes = row.on_end if over else row.each_round
    if outcomes and not is_dead(who):
        fight.emit(Suffered(who, row.name, over, row.secret))
        closed = row.secret or not who.is_open
        cause = Cause(who=who, closed=closed, secret=row.secret, recurring=not over, scale=row.edition)
        bring_about(fight, outcomes, who, cause)


@react
def end_by_damage(fight: Fight, event: Damaged | Mended) -> None:
    if isinstance(event, Damaged):
        has_lost = event.amount > 0
    else:
        has_lost = event.amount < 0 and event.corrected is None
    if has_lost and (event.target.conditions or event.target.effects):
        _end(fight, event.target, "damage")


@react
def end_by_first_aid(fight: Fight, event: AidGiven) -> None:
    if event.success:
        _end(fight, event.target, "first aid")


def _end(fight: Fight, who: Combatant, cure: str) -> None:
    for name, row in _borne(fight, who).items():
        if row.ended_by == cure:
            lift(fight, who, name)


@react
def open_with_one_who_can_act(fight: Fight, event: ConditionsChanged) -> None:
    if not fight.state.turns.begun and fight.state.turns.order and SURPRISED in (*event.gained, *event.lost):
        sort_turns(fight)


@offers
def offer_surprise(fight: Fight, who: Combatant) -> Iterator[Offer]:
    side = who.sheet.side
    unready = [each.id for each in fight.combatants if each.sheet.side == side and not fight.is_down(each)]
    if unready and SURPRISED not in fight.conditions(who):
        step = {"do": Adjust.do, "who": unready, "add": [SURPRISED], "rounds": 1}
        label = f"Surprise the {side}" if side == PLAYERS_SIDE else "Surprise this side"
        yield Offer(label, step, detail="They lose a turn, and cannot defend.", quiet=True, place="dossier")
