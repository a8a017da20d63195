"""The numbers that a written rule can change, and the events that it can act on."""

from operator import attrgetter as get

from msgspec.structs import replace

from affray.api import Add, Changeable, RoundEndingFor, Term, Trigger, itself
from affray_plugins.combat.checks import Checked
from affray_plugins.combat.events import ShotEnded, WoundEnded
from affray_plugins.combat.health import is_dead
from affray_plugins.combat.holds import Escape
from affray_plugins.combat.model import Attack, Blow
from affray_plugins.combat.quantities import (
    AttackChance,
    BlowQuantity,
    Bonus,
    Chance,
    LayerSP,
    RawDamage,
    Trial,
    Wound,
)
from affray_plugins.combat.sanity import SanityLost

_ROLLER, _CHECKER, _ANYONE = ((label, get("who")) for label in ("the roller", "the checker", "someone"))


def _in_its_unit(trial: Trial, terms: list[Term]) -> list[Term]:
    """A d20 has no chance to multiply or to bound."""
    if not isinstance(trial, Bonus):
        return terms
    return [replace(term, value=trial.percent(int(term.value))) for term in terms if type(term) is Add]


def _attack_of(subject: BlowQuantity | WoundEnded) -> Attack | None:
    return subject.blow.shot.attack if subject.blow.shot else None


def _of_a_blow(name: str, says: str, quantity: type[BlowQuantity], target: str = "the target") -> Changeable:
    return Changeable(
        name=name,
        says=says,
        subject=quantity,
        note="It counts for each bullet and each ball of shot. For extra dice, act when a wound lands.",
        who=("the attacker", get("blow.who")),
        target=(target, get("blow.target")),
        has={Attack: _attack_of, Blow: get("blow")},
        closed=get("blow.closed"),
        lowest=0,
    )


NUMBERS = [
    Changeable(
        name="attack chance",
        says="the chance of an attack",
        subject=AttackChance | Bonus,
        note="In percent. Under d20, only what is added counts.",
        who=("the attacker", get("who")),
        target=("the target", get("shot.attack.target")),
        has={Attack: get("shot.attack"), Trial: itself},
        only=lambda _, trial: trial.purpose in ("attack", "spray"),
        lowest=0,
        converts=_in_its_unit,
    ),
    Changeable(
        name="defense chance",
        says="the chance of a defense",
        subject=Chance,
        who=("the attacker", get("against.attack.who")),
        target=("the defender", get("who")),
        has={Attack: get("against.attack"), Trial: itself},
        only=lambda _, trial: trial.against is not None,
        lowest=0,
    ),
    Changeable(
        name="check chance",
        says="the chance of a check",
        subject=Trial,
        who=("the checker", get("who")),
        has={Trial: itself},
        only=lambda _, trial: trial.purpose == "check",
        lowest=0,
        converts=_in_its_unit,
    ),
    _of_a_blow("damage", "the damage before armor", RawDamage),
    _of_a_blow("armor", "the SP of each layer of armor", LayerSP, "the wearer"),
    _of_a_blow("wound", "the loss of hit points", Wound),
]

TRIGGERS = [
    Trigger(
        name="attack",
        says="an attack has been rolled",
        subject=ShotEnded,
        who=("the attacker", get("shot.attack.who")),
        target=("the target", get("shot.attack.target")),
        has={Attack: get("shot.attack"), ShotEnded: itself},
        only=lambda _, event: event.shot.attack.aim != Escape.do,
    ),
    Trigger(
        name="wound",
        says="a wound lands",
        subject=WoundEnded,
        who=("the attacker", get("blow.who")),
        target=("the target", get("blow.target")),
        has={Attack: _attack_of, Blow: get("blow"), WoundEnded: itself},
        closed=get("blow.closed"),
    ),
    Trigger(
        name="sanity",
        says="Sanity has been rolled",
        subject=SanityLost,
        who=_ROLLER,
        target=_ROLLER,
        has={SanityLost: itself},
        only=lambda _, event: event.success is not None,
    ),
    Trigger(
        name="check",
        says="a check has been made",
        subject=Checked,
        who=_CHECKER,
        target=_CHECKER,
        has={Checked: itself},
        closed=lambda event: getattr(event, "closed", False),
    ),
    Trigger(
        name="round end",
        says="a round ends",
        subject=RoundEndingFor,
        who=_ANYONE,
        target=_ANYONE,
        only=lambda _, event: not is_dead(event.who),
    ),
]
