"""In melee: how many strikes a round has, their bonus dice, and maneuvers."""

from collections.abc import Iterator
from typing import Annotated

from affray.api import (
    Add,
    Combatant,
    Condition,
    Fight,
    Offer,
    Term,
    objections,
    offers,
    react,
    terms,
    word_of,
)
from affray_plugins.combat.api import (
    HELD,
    Attack,
    ExtraDice,
    Hit,
    Landed,
    Shot,
    Strike,
    Strikes,
    acts_of,
    afflict,
    blows,
    can_defend,
    disarm,
)
from affray_plugins.seventh import characters
from affray_plugins.seventh.attacks import AIMS, is_maneuver
from affray_plugins.seventh.characters import SEVENTH, figures_of
from affray_plugins.seventh.defenses import SURPRISED
from affray_plugins.seventh.injury import PRONE
from affray_plugins.seventh.rolls import DiceKeys
from affray_plugins.seventh.skills import UNARMED

# So many points of Build below the target's, no maneuver can work.
_TOO_BIG = 3
_LABELS = {"hold": "Take hold", "knockdown": "Knock down", "disarm": "Disarm"}


class Keys(DiceKeys, frozen=True):
    aim: Annotated[str, word_of("aim")] | None = None


@terms
def attacks_a_round(fight: Fight, quantity: Strikes) -> Iterator[Term]:
    who = quantity.who
    yield Add(max(who.read(characters.Keys).attacks, quantity.weapon.per_round or 1), "attacks", who)


@terms
def melee_dice(fight: Fight, quantity: ExtraDice) -> Iterator[Term]:
    attack = quantity.attack
    if not attack or attack.weapon.use != "strike":
        return
    target, held = attack.target, fight.conditions(attack.target)
    defended = sum(not act.shots and act.kind in fight.words("defense") for act in acts_of(fight, target))
    # Anyone can count the defenses. That the target has attacks to spare is its own secret.
    if defended:
        yield Add(1, "outnumbered")
        has_spare = defended < target.read(characters.Keys).attacks
        yield Add(-1 if has_spare else 0, "attacks to spare", target)
    if "prone" in held:
        yield Add(1, "target prone")
    if SURPRISED in held or not can_defend(fight, target):
        yield Add(1, "target surprised" if SURPRISED in held else "target helpless")
    if is_maneuver(attack):
        yield Add(-max(0, _outsized(fight, attack)), "larger Build", target)


@objections
def too_big(fight: Fight, intent: Attack) -> Iterator[str]:
    if is_maneuver(intent) and _outsized(fight, intent) >= _TOO_BIG:
        yield f"{intent.target} is too big for a maneuver by {intent.who}"


def _outsized(fight: Fight, attack: Attack) -> int:
    return figures_of(fight, attack.target).build - figures_of(fight, attack.who).build


@blows
def no_damage(fight: Fight, shot: Shot) -> Hit | None:
    return Hit([]) if is_maneuver(shot.attack) else None


@react
def carry_out_maneuver(fight: Fight, event: Landed) -> None:
    target, aim = event.target, event.shot.attack.aim
    if aim == "hold":
        afflict(fight, target, [Condition(HELD, SEVENTH, event.who.id)])
    elif aim == "knockdown":
        afflict(fight, target, [PRONE])
    elif aim == "disarm":
        disarm(fight, target)


@offers
def offer_maneuvers(fight: Fight, who: Combatant) -> Iterator[Offer]:
    for aim in AIMS:
        step = {"do": Strike.do, "weapon": UNARMED, "aim": aim}
        yield Offer(_LABELS[aim], step, aimed=True, detail="maneuver", quiet=True)
