"""What the house rules add to a hand weapon: Martial Arts, and points that find a way through armor."""

from collections.abc import Iterator

from affray.api import (
    Add,
    Combatant,
    Fight,
    Term,
    Times,
    loose,
    terms,
)
from affray_plugins.combat.api import (
    CLASSIC,
    DamageDice,
    LayerSP,
    Weapon,
    WeaponEntry,
    game_of,
    innate,
    plain_hand_weapon,
    row_of_weapon,
    skills_of,
    unarmed_attacks,
    weapon,
)


@innate
def more_than_fists(fight: Fight, who: Combatant) -> list[str]:
    """A game's own unarmed attack takes the place of Punch alone."""
    return [name for name in unarmed_attacks(fight) if name != "Punch"] if game_of(fight, who).fists else []


@weapon
def hand_weapon(fight: Fight, entry: WeaponEntry) -> Weapon | None:
    """It is no longer plain, so that it can be one of a pair."""
    return plain_hand_weapon(fight, entry)


@terms
def martial_arts(fight: Fight, quantity: DamageDice) -> Iterator[Term]:
    shot = quantity.blow.shot
    if shot and shot.verdict and row_of_weapon(shot.attack.weapon) and fight.meets(CLASSIC):
        who = shot.attack.who
        if (skill := skills_of(fight, who).get("martialarts")) and shot.verdict.roll.at_most(skill):
            yield Add(1, "Martial Arts", who)


@terms
def against_armor(fight: Fight, quantity: LayerSP) -> Iterator[Term]:
    row = row_of_weapon(quantity.blow.weapon)
    if row and loose(row.name) not in map(loose, quantity.layer.proof_against):
        yield Times(row.sp_factor, f"{row.name} {row.mode}", quantity.blow.who)
