"""The hooks of an attack, in the order that it calls them, and then the rest."""

from collections.abc import Iterable

from affray.api import Combatant, Command, Fight, Hook, Plan, Preset, Term
from affray_plugins.combat.attempts import grade, revise
from affray_plugins.combat.model import (
    Absorbed,
    Approach,
    Attack,
    BaseGame,
    Blow,
    Defense,
    Gift,
    Hit,
    Layer,
    Location,
    LocationTable,
    Ordeal,
    Pair,
    Shot,
    Verdict,
    Weapon,
    WeaponEntry,
    Wielded,
)
from affray_plugins.combat.quantities import Range


@Hook
def base_game(fight: Fight, who: Combatant) -> BaseGame | None:
    """The length of a round, and a combatant's hit points. One rule answers."""


@Hook
def innate(fight: Fight, who: Combatant) -> Iterable[str]:
    """Names of weapons that need no entry on the sheet."""
    return ()


@Hook
def weapon(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    """What a sheet's entry is, if not a plain weapon. The one answer stands while the sheet and rules do."""


@Hook
def adapt(fight: Fight, wielded: Wielded) -> Weapon | None:
    """A weapon as the base game has it, such as with another skill, whichever rule made it."""


@Hook
def base_chances(fight: Fight, who: Combatant) -> dict[str, int] | None:
    """By name, the chance at all that needs no place among a sheet's skills. The base game answers."""


@Hook
def as_missile(fight: Fight, wielded: Wielded) -> Weapon | None:
    """A hand weapon as it is when thrown, if it can be. One rule answers."""


@Hook
def shown_damage(fight: Fight, wielded: Wielded) -> Iterable[Term]:
    """What a rule adds to a weapon's damage, or multiplies it by, at any target, for its button to say."""
    return ()


@Hook
def ranges(fight: Fight, reach: Range) -> Iterable[Preset]:
    """Distances in yards at which a weapon's chance changes, for one tap each."""
    return ()


@Hook
def gap(fight: Fight, pair: Pair) -> int | None:
    """The yards between two, if both have a place. One rule answers."""


@Hook
def approach(fight: Fight, wish: Approach) -> Iterable[Plan]:
    """How a simulated combatant might get near enough."""
    return ()


@Hook
def exhausted(fight: Fight, wielded: Wielded) -> bool | None:
    """True if a weapon has nothing left to shoot, so that tactics give up on it. One answers."""


@Hook
def exchange(fight: Fight, attack: Attack) -> None:
    """Conduct an attack: its rolls, any defense, and what lands. The base game may."""


@Hook
def judge(fight: Fight, shot: Shot) -> Verdict | None:
    """Roll for a shot: hit, miss or critical. The base game answers."""


@Hook
def misfires(fight: Fight, shot: Shot) -> bool | None:
    """True if the roll means that the shot never leaves the weapon, which ends the attack."""


@Hook
def defenseless(fight: Fight, who: Combatant) -> Iterable[str]:
    """Why someone who is not down still cannot defend."""
    return ()


@Hook
def defenses(fight: Fight, shot: Shot) -> Iterable[Defense]:
    """What the target may try against a shot."""
    return ()


@Hook
def blows(fight: Fight, shot: Shot) -> Hit | None:
    """What a hit delivers, if it is not one ordinary blow. One rule answers."""


@Hook
def locations(fight: Fight, target: Combatant) -> LocationTable | None:
    """Where a target can be hit. One rule answers."""


@Hook
def placement(fight: Fight, blow: Blow) -> Location | None:
    """Where a blow lands, in place of a roll on the table. One rule answers."""


@Hook
def layers(fight: Fight, blow: Blow) -> Iterable[Layer]:
    """The armor at the spot."""
    return ()


@Hook
def intercept(fight: Fight, blow: Blow) -> int | None:
    """How much of the raw damage never reaches the armor. Each rule sees what the one before it left."""


@Hook
def absorb(fight: Fight, blow: Blow) -> Absorbed | None:
    """What the layers stop of the raw damage. One rule answers."""


@Hook
def struggle(fight: Fight, attack: Attack) -> bool | None:
    """Try to break the hold of the attack's target, and say whether that worked. One rule answers."""


@Hook
def unfeeling(fight: Fight, who: Combatant) -> bool | None:
    """True if no wound can shock them, knock them out or leave them dying. One rule answers."""


@Hook
def undergo(fight: Fight, ordeal: Ordeal) -> bool | None:
    """Roll the check, tell of it, and say whether it succeeded. The base game answers, if it can."""


@Hook
def unshaken(fight: Fight, who: Combatant) -> bool | None:
    """True if a Sanity roll passes them over. One rule answers."""


@Hook
def hand_over(fight: Fight, gift: Gift) -> bool | None:
    """Give something that goes with the weapon in place of it, and say so. One rule answers."""


@Hook
def caught(fight: Fight, command: Command) -> list[tuple[Combatant, int]] | None:
    """If a `hurt` is a blast: whom it catches, each with their band of its damage, from 0. One answers."""


COMBAT_HOOKS = (
    base_game,
    innate,
    weapon,
    adapt,
    base_chances,
    as_missile,
    shown_damage,
    ranges,
    gap,
    approach,
    exhausted,
    exchange,
    judge,
    grade,
    revise,
    misfires,
    defenseless,
    defenses,
    blows,
    locations,
    placement,
    layers,
    intercept,
    absorb,
    struggle,
    unfeeling,
    undergo,
    unshaken,
    hand_over,
    caught,
)
