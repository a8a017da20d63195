"""How far a weapon reaches. What distance does to the chance is the base game's to say."""

from collections.abc import Iterator

from affray.api import Base, Combatant, Fight, Preset, Refused, objections
from affray_plugins.combat import hooks
from affray_plugins.combat.model import Attack, Pair, Weapon
from affray_plugins.combat.quantities import Range

FEET_A_YARD = 3
# In yards, for a blow and for whatever else takes a hand.
ARMS_REACH = 2


def gap_between(fight: Fight, who: Combatant, target: Combatant) -> int | None:
    """In yards. None unless both have a place."""
    return fight.one(hooks.gap, Pair(who, target))


def is_range_secret(fight: Fight, attack: Attack) -> bool:
    """Whether it would tell the table where someone hidden is."""
    who, target = attack.who, attack.target
    return (who.sheet.hidden or target.sheet.hidden) and gap_between(fight, who, target) is not None


def range_to(fight: Fight, who: Combatant, target: Combatant, given: float | None) -> float | None:
    """The yards that a command gives, or else the gap."""
    gap = gap_between(fight, who, target)
    if fight.seat and gap is not None and given is not None:
        raise Refused(f"yards: only the Keeper may give this, since {target} has a place", "forbidden")
    return gap if given is None else given


def touch(fight: Fight, who: Combatant, target: Combatant) -> int | None:
    """Refuse the command if the target is out of reach, unless it is forced, and give the gap."""
    gap = gap_between(fight, who, target)
    if gap and gap > ARMS_REACH and not fight.forced:
        raise Refused(f"{target} is {gap} yards away, and {who} reaches {ARMS_REACH}", "objection")
    return gap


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
