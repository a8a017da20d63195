"""How far a weapon reaches. What distance does to the chance is the base game's to say."""

from collections.abc import Iterator

from affray.api import Base, Combatant, Fight, Preset, objections
from affray_plugins.combat import hooks
from affray_plugins.combat.model import Attack, Weapon
from affray_plugins.combat.quantities import Range

FEET_A_YARD = 3


def reach_of(fight: Fight, who: Combatant, weapon: Weapon, yards: int) -> int:
    """A distance of the weapon's, once ammo and mods have stretched or shortened it."""
    return max(1, yards * fight.total(Range(who, weapon), Base(100, "range")).value // 100)


def band_of(fight: Fight, attack: Attack) -> int | None:
    """Which of the weapon's bands the target is in, from 0, or None beyond the last."""
    ends = (reach_of(fight, attack.who, attack.weapon, yards) for yards in attack.weapon.bands)
    return next((band for band, end in enumerate(ends) if (attack.yards or 0) <= end), None)


def range_presets(fight: Fight, who: Combatant, weapon: Weapon) -> list[Preset]:
    ends = (reach_of(fight, who, weapon, yards) for yards in weapon.bands)
    bands = [Preset(*each) for each in zip(("near", "middle", "far"), ends, strict=False)]
    return [*fight.each(hooks.ranges, Range(who, weapon)), *bands]


@objections
def out_of_range(fight: Fight, intent: Attack) -> Iterator[str]:
    weapon = intent.weapon
    if weapon.bands and band_of(fight, intent) is None:
        yield f"{weapon.name} reaches only {reach_of(fight, intent.who, weapon, weapon.bands[-1])} yards"
