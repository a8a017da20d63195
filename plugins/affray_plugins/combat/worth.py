"""How much a simulated combatant makes of each weapon: by the sheet, and against a target."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    D100,
    Base,
    Battle,
    Combatant,
    Expression,
    Fight,
    Quantity,
    Roll,
    Term,
    Times,
    combine,
    damage_bonus,
    limits,
    loose,
    terms,
)
from affray_plugins.combat import hooks
from affray_plugins.combat.arms.melee import row_of_weapon
from affray_plugins.combat.blow import land
from affray_plugins.combat.model import Attack, Blow, Shot, Verdict, Weapon
from affray_plugins.combat.reach import ARMS_REACH, reach_of
from affray_plugins.combat.sheet import Character
from affray_plugins.combat.skills import skills_of
from affray_plugins.combat.weapons import entries_of, is_offered, per_arsenal, weapon_named, weapons_of

# The chance to reckon on where neither the sheet nor the weapon gives one.
_UNTRAINED = 20
# Shots from a weapon that has no rate of its own.
_BURST = 5
_LAST_RESORT = Fraction(1, 10)
# What seems to do nothing is still tried, for want of better and in hope of a lucky hit.
_LEAST_SHARE = 0.01
# No body is so tender that a weapon does more than this many times its dice.
_MOST_SHARE = 3
# Nobody shoots at more than this many times a weapon's range.
_FARTHEST = 4
_PLAIN_HIT = Verdict(Roll(D100, 50), True, chance=combine([Base(50, "a plain hit")]))


class Worth(Quantity):
    """The damage to expect of a round with a weapon, in hundredths. Its terms may read only the sheet."""

    who: Combatant
    weapon: Weapon
    chance: int = 0
    shots: int = 1


class PlannedShots(Quantity):
    """How many shots a simulated combatant fires, where `shots` is the usual. It too reads only the sheet."""

    who: Combatant
    weapon: Weapon
    chance: int
    shots: int


class Option(Struct, frozen=True):
    weapon: Weapon
    mode: str | None
    shots: int
    worth: float
    # In yards: its range or the ends of its bands. A hand weapon has only the arm's reach.
    ranges: tuple[int, ...]

    @property
    def farthest(self) -> int:
        is_open_ended = self.weapon.use == "fire" and not self.weapon.bands
        return self.ranges[-1] * (_FARTHEST if is_open_ended else 1)

    def worth_at(self, yards: int) -> float:
        """Each further band or multiple of its range is taken to halve it."""
        if self.weapon.bands:
            return self.worth * 0.5 ** sum(yards > end for end in self.ranges[:-1])
        return self.worth * 0.5 ** max(0, ceil(yards / self.ranges[0]) - 1)


@per_arsenal
def options_of(fight: Fight, who: Combatant) -> list[Option]:
    """Each weapon at its best, if that is worth anything."""
    best = (
        max((_option(fight, who, arm, mode) for mode in arm.modes or [None]), key=lambda each: each.worth)
        for arm in weapons_of(fight, who)
    )
    return [option for option in best if option.worth > 0]


def options_against(fight: Battle, who: Combatant, target: Combatant) -> list[Option]:
    """The best first, by how much of its damage the target's armor and nature let through."""
    known = _by_target(fight, who)
    if target.id not in known:
        weighed: list[Option] = []
        best = 0.0
        for option in sorted(options_of(fight, who), key=lambda each: -each.worth):
            is_in_the_running = option.worth * _MOST_SHARE > best
            share = _share(fight, who, target, option) if is_in_the_running else 1
            weighed.append(replace(option, worth=option.worth * share))
            best = max(best, weighed[-1].worth)
        weighed.sort(key=lambda each: -each.worth)
        bare = [each for each in weighed if "unarmed" in each.weapon.traits]
        known[target.id] = [each for each in weighed if each not in bare[1:]]
    return known[target.id]


@per_arsenal
def _by_target(fight: Fight, who: Combatant) -> dict[str, list[Option]]:
    return {}


def _share(fight: Battle, who: Combatant, target: Combatant, option: Option) -> float:
    if option.weapon.use == "spray" or "harmless" in option.weapon.traits:
        return 1
    return max(_LEAST_SHARE, fight.mean_of(_try_a_blow, who, target, option.weapon.name, option.mode))


def _try_a_blow(fight: Fight, who: Combatant, target: Combatant, name: str, mode: str | None) -> float:
    """The hit points that it costs, as a share of the weapon's mean damage."""
    weapon = weapon_named(fight, who, name, mode) if name in entries_of(fight, who) else None
    if weapon is None:
        return 1
    shot = Shot(Attack(who, weapon.kind, target, weapon), verdict=replace(_PLAIN_HIT))
    hit = fight.one(hooks.blows, shot)
    blow = hit.blows[0] if hit and hit.blows else Blow(target, weapon.damage, weapon.kind, shot, weapon.btm)
    return land(fight, blow) / _mean_damage(fight, who, weapon)


def _mean_damage(fight: Fight, who: Combatant, weapon: Weapon) -> float:
    """A feeble blow still does something."""
    bonus = fight.one(damage_bonus, who) or Expression()
    return max(1.0, float(weapon.damage.mean + weapon.damage.bonus_share * bonus.mean))


@terms
def bare_hands(fight: Fight, quantity: Worth) -> Iterator[Term]:
    """Nobody grapples, and any weapon is preferred to fists that one never trained."""
    who, row = quantity.who, row_of_weapon(quantity.weapon)
    if row and row.name == "Grapple":
        yield Times(0, "a hold ends no fight")
    elif who.read(Character).weapons and not is_offered(fight, who, quantity.weapon):
        yield Times(0, "no human body")
    elif (
        row and not row.hands and who.read(Character).weapons and loose(row.name) not in skills_of(fight, who)
    ):
        yield Times(_LAST_RESORT, "untrained")


def _option(fight: Fight, who: Combatant, weapon: Weapon, mode: str | None) -> Option:
    weapon = weapon_named(fight, who, weapon.name, mode) or weapon
    skills = skills_of(fight, who)
    trained = (skills.get(loose(skill)) for skill in weapon.skills)
    chance = next(
        each for each in (weapon.chance, *trained, weapon.base_chance, _UNTRAINED) if each is not None
    )
    shots = weapon.per_round or (_BURST if weapon.use == "fire" else 1)
    if "automatic" in weapon.traits and not weapon.traits.isdisjoint(("plain", "own")):
        shots = min(shots, _BURST)
    if weapon.use == "fire":
        shots = fight.total(PlannedShots(who, weapon, chance, shots), Base(shots, "shots")).value
    # A spray does no damage, and its own rule says what it is worth.
    damage = 0 if weapon.use == "spray" else _mean_damage(fight, who, weapon)
    expected = int(min(chance, 100) * damage * shots / weapon.rounds_per_shot)
    worth = fight.total(Worth(who, weapon, chance, shots), Base(expected, "damage")).value
    ranges = [
        reach_of(fight, who, weapon, yards) for yards in weapon.bands or [weapon.range or limits.NUMBER]
    ]
    return Option(weapon, mode, shots, worth, (*ranges,) if weapon.use == "fire" else (ARMS_REACH,))
