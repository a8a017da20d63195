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
from affray_plugins.combat.model import Attack, Blow, Shot, Verdict, Weapon, Wielded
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
# Nobody shoots at more than this many times a weapon's range.
_FARTHEST = 4
_PLAIN_HIT = Verdict(Roll(D100, 50), True, chance=combine([Base(50, "a plain hit")]))


class Worth(Quantity):
    """The damage to expect of a round with a weapon, in hundredths. Its terms may read only the sheet."""

    who: Combatant
    weapon: Weapon
    chance: int = 0
    shots: int = 1


class WorthAgainst(Quantity):
    """The same against a target, whom a round `hits` so many hundredths of a time. It is worked out once."""

    who: Combatant
    weapon: Weapon
    target: Combatant
    hits: float
    # Keeping them from acting is worth nothing.
    finishing: bool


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
    # In hundredths, as is the worth.
    hits: float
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
    known, finishing = _by_target(fight, who), is_finishing(fight, target)
    if (key := (target.id, finishing)) not in known:
        options = sorted(options_of(fight, who), key=lambda each: -each.worth)
        # Of the unarmed attacks that the sheet adds nothing to, only the best is worth weighing.
        bare = [each for each in options if "unarmed" in each.weapon.traits and len(each.weapon.keys) < 2]
        weighed = (_weighed(fight, who, target, each, finishing) for each in options if each not in bare[1:])
        known[key] = sorted(weighed, key=lambda each: -each.worth)
    return known[key]


def best_option(fight: Battle, who: Combatant, target: Combatant) -> Option | None:
    """Of those that have not run out for good."""
    options = options_against(fight, who, target)
    return next((each for each in options if not fight.one(hooks.exhausted, Wielded(who, each.weapon))), None)


def is_finishing(fight: Fight, target: Combatant) -> bool:
    """Whether only harm counts. It does in every other round, or a foe might be held off for ever."""
    return fight.round % 2 == 0 or not fight.can_act(target)


@per_arsenal
def _by_target(fight: Fight, who: Combatant) -> dict[tuple[str, bool], list[Option]]:
    return {}


def _weighed(fight: Battle, who: Combatant, target: Combatant, option: Option, finishing: bool) -> Option:
    weapon = option.weapon
    share = 1 if weapon.use == "spray" else fight.mean_of(_try_a_blow, who, target, weapon.name, option.mode)
    quantity = WorthAgainst(who, weapon, target, option.hits, finishing)
    worth = fight.total(quantity, Base(int(option.worth * share), "damage")).value
    return replace(option, worth=max(worth, option.worth * _LEAST_SHARE))


def _try_a_blow(fight: Fight, who: Combatant, target: Combatant, name: str, mode: str | None) -> float:
    """The hit points that it costs, as a share of the weapon's mean damage."""
    weapon = weapon_named(fight, who, name, mode) if name in entries_of(fight, who) else None
    if weapon is None:
        return 1
    if "harmless" in weapon.traits:
        return 0
    shot = Shot(Attack(who, weapon.kind, target, weapon), verdict=replace(_PLAIN_HIT))
    hit = fight.one(hooks.blows, shot)
    blow = hit.blows[0] if hit and hit.blows else Blow(target, weapon.damage, weapon.kind, shot, weapon.btm)
    return land(fight, replace(blow, trial=True)) / _mean_damage(fight, who, weapon)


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
    elif not is_offered(fight, who, quantity.weapon):
        yield Times(0 if who.read(Character).weapons else _LAST_RESORT, "no human body")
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
    hits = min(chance, 100) * shots / weapon.rounds_per_shot
    worth = fight.total(Worth(who, weapon, chance, shots), Base(int(hits * damage), "damage")).value
    ranges = [
        reach_of(fight, who, weapon, yards) for yards in weapon.bands or [weapon.range or limits.NUMBER]
    ]
    return Option(weapon, mode, shots, hits, worth, (*ranges,) if weapon.use == "fire" else (ARMS_REACH,))
