"""Hit points and death, whatever the base game."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from affray.api import (
    Combatant,
    Condition,
    Counter,
    Editing,
    Fight,
    Invalid,
    Joining,
    Outfitted,
    Total,
    end_effect,
    react,
)
from affray_plugins.combat.acts import Memory
from affray_plugins.combat.amounts import with_dice
from affray_plugins.combat.characteristics import scores_of
from affray_plugins.combat.events import HpChanged, Mended, Regained
from affray_plugins.combat.hooks import base_game, unfeeling
from affray_plugins.combat.model import BaseGame
from affray_plugins.combat.sheet import Character

COMBAT = "combat"
DEAD = Condition("dead", COMBAT)
# The cause of a condition that follows from hit points, and is judged again when they change.
INJURY = "injury"
# For a base game's `counters`, if it has them.
SAN, MP = Counter("san", "SAN", on_card=True), Counter("mp", "MP", on_card=True)


def game_of(fight: Fight, who: Combatant) -> BaseGame:
    game = fight.one(base_game, who)
    if game is None:
        raise Invalid("the base game must answer the hook base_game")
    return game


def is_dead(who: Combatant) -> bool:
    return DEAD in who.conditions


def feels_pain(fight: Fight, who: Combatant) -> bool:
    return not fight.one(unfeeling, who)


def afflict(
    fight: Fight, who: Combatant, add: Iterable[Condition] = (), remove: Iterable[Condition] = ()
) -> None:
    """Change conditions, unless of the dead, who are only that."""
    if not is_dead(who):
        fight.set_conditions(who, add, remove)


def kill(fight: Fight, who: Combatant) -> None:
    fight.set_conditions(who, [DEAD], who.conditions)
    for effect in who.effects:
        end_effect(fight, who, effect)


def take_hit_points(fight: Fight, who: Combatant, lost: int) -> None:
    """Where they stop at 0, what is lost past that is noted. Whoever calls this sends `HpChanged`."""
    hp = who.hp - lost
    if hp < 0 and game_of(fight, who).stops_at_zero:
        record = fight.slot(who, Memory)
        fight.keep(who, replace(record, spilled=record.spilled - hp))
        hp = 0
    fight.set_counter(who, "hp", hp)


def heal(
    fight: Fight, who: Combatant, amount: int, location: str | None = None, wound: str | None = None
) -> None:
    """Give hit points back, to one `wound` if it is named. A negative amount takes them, as no wound."""
    take_hit_points(fight, who, -amount)
    if amount > 0:
        _keep_depth(fight, who, sunk=0)
    fight.emit(Mended(who, amount, location, treated=wound))
    fight.emit(HpChanged(who))


def lead_over_play(fight: Fight, who: Combatant, counter: str) -> int:
    """In a what-if, how much more of it they had before this command than in the fight that was played."""
    if not (fight.played and fight.history):
        return 0
    twin, own = (each.state.combatants.get(who.id) for each in (fight.played, fight.history))
    if twin and own and counter in twin.counters and counter in own.counters:
        return own.counters[counter] - twin.counters[counter]
    return 0


def is_dead_only_here(fight: Fight, who: Combatant) -> bool:
    """Whatever the Keeper did for them in the fight that was played was meant for the living."""
    twin = fight.played.state.combatants.get(who.id) if fight.played else None
    return twin is not None and is_dead(who) and not is_dead(twin)


def regain(fight: Fight, who: Combatant, amount: Total) -> None:
    """Give hit points back up to the maximum, and tell of it. The dead get none."""
    healed = min(amount.value, who.max_hp - who.hp)
    if healed > 0 and not is_dead(who):
        fight.emit(Regained(who, healed, who.hp, who.hp + healed, with_dice(amount)))
        heal(fight, who, healed)


def _keep_depth(fight: Fight, who: Combatant, sunk: int) -> None:
    record = fight.slot(who, Memory)
    if record.spilled or record.sunk != sunk:
        fight.keep(who, replace(record, spilled=0, sunk=sunk))


def most_magic(who: Combatant) -> int:
    sheet = who.read(Character)
    return sheet.pow if sheet.mp is None else sheet.mp


def after_mending(wounds: Mapping[str, int], event: Mended) -> dict[str, int]:
    """Wounds by location once hit points have come back: at the place mended first, then at the worst."""
    left, amount = dict(wounds), event.amount
    if amount < 0 and event.location:
        left[event.location] = left.get(event.location, 0) - amount
    # A correction with no location was of a burn or a fall, which left no mark on any.
    elif amount > 0 and (event.location or event.corrected is None):
        for name in sorted(left, key=lambda name: (name != event.location, -left[name])):
            eased = min(amount, left[name])
            left[name] -= eased
            amount -= eased
    return {name: lost for name, lost in left.items() if lost}


def still_open(wounds: Mapping[str, int], who: Combatant) -> dict[str, int]:
    """Wounds by location, less what has healed while their rule was off."""
    return after_mending(wounds, Mended(who, max(0, sum(wounds.values()) - (who.max_hp - who.hp))))


@react
def start_hit_points(fight: Fight, event: Outfitted) -> None:
    """Wounds stay as they are, so the hit points move with their maximum."""
    who = event.who
    most = who.read(Character).hp or max(1, game_of(fight, who).hit_points)
    new_game = any(fight.rules.rules[name].role == "base game" for name in event.fresh)
    if new_game or most != who.max_hp:
        if "hp" in fight.keys.get("now", ()):
            # An edit that also says what they are now must not knock anyone out on the way there.
            hp = min(who.hp, most)
        else:
            hp = who.hp - fight.slot(who, Memory).sunk + most - who.max_hp
        if is_dead_only_here(fight, who):
            hp = min(hp, who.hp)
        sunk = -hp if hp < 0 and game_of(fight, who).stops_at_zero else 0
        _keep_depth(fight, who, sunk)
        fight.set_counter(who, "hp", hp + sunk)
        fight.set_counter(who, "max_hp", most)
        fight.emit(HpChanged(who, new_game))


@react
def start_counters(fight: Fight, event: Outfitted) -> None:
    who, sheet = event.who, event.who.read(Character)
    before = event.before and Combatant(who.id, event.before).read(Character)
    fight.set_counter(who, "subdual", who.counters.get("subdual", 0))
    if not before or before.san != sheet.san:
        fight.set_counter(who, "san", scores_of(who, 7)["POW"] if sheet.san is None else sheet.san)
    if not before or before.mp != sheet.mp:
        fight.set_counter(who, "mp", most_magic(who))
    # Magic points move with POW, their maximum. Sanity only starts from it.
    elif sheet.mp is None:
        fight.set_counter(who, "mp", max(0, who.counters["mp"] + sheet.pow - before.pow))


@react
def take_the_games_scale(fight: Fight, event: Joining | Editing) -> None:
    """A sheet with no edition is classic from then on, so only another need be written down."""
    if isinstance(event, Joining):
        has_none = event.who.sheet.keys.get("edition") is None
    else:
        has_none = "edition" in event.changes and event.changes["edition"] is None
    if has_none and (edition := game_of(fight, event.who).edition) != "classic":
        event.changes["edition"] = edition
