"""Choosing a defense and trying it. When that happens, and what a success does, is the base game's to say."""

from affray.api import PLAYERS_SIDE, Choice, Combatant, Fight, Question
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Act, note
from affray_plugins.combat.attempts import D100Attempt, make_attempt
from affray_plugins.combat.events import Defended
from affray_plugins.combat.model import Attack, Defense, Shot, Verdict
from affray_plugins.combat.sheet import Character

# A simulated combatant tries a defense that has a cost only at this chance or better.
_WORTH_ITS_COST = 50


def choose_defense(fight: Fight, shot: Shot, usual: str = "best") -> Defense | None:
    """By the step's order, by a standing order, or by asking. The Keeper's side does the `usual`."""
    order = _order(fight, shot.attack, usual)
    if order == "none" or not can_defend(fight, shot.attack.target):
        return None
    ways = sorted(fight.each(hooks.defenses, shot), key=lambda way: (-way.chance.value, bool(way.cost)))
    if ways and order == "ask":
        order = _ask(fight, shot, ways)
    return next((way for way in ways if order == way.name or order in way.orders), None)


def can_defend(fight: Fight, who: Combatant) -> bool:
    return not (fight.is_down(who) or fight.each(hooks.defenseless, who))


def try_defense(fight: Fight, shot: Shot, way: Defense) -> Verdict:
    who, name = shot.attack.target, way.name
    attempt = D100Attempt(who=who, purpose=name, shot=shot, label=name, what=f"the {name}", chance=way.chance)
    verdict = make_attempt(fight, attempt)
    count_defense(fight, shot, way)
    fight.emit(Defended(who, name, verdict.roll, verdict.chance or way.chance, verdict.hit, shot))
    return verdict


def count_defense(fight: Fight, shot: Shot, way: Defense) -> None:
    """Put a defense among its maker's acts of this round."""
    if way.name not in fight.words("defense"):
        raise TypeError(f'a defense must be declared, as in words={{"defense": [{way.name!r}]}}')
    note(fight, shot.attack.target, Act(way.name, shots=int(shot.attack.weapon.use == "fire")))


def _order(fight: Fight, attack: Attack, usual: str) -> str:
    if attack.defense:
        return attack.defense
    target = attack.target
    if attack.who.sheet.hidden or attack.who is target:
        return "none"
    if standing := target.read(Character).defense:
        return standing
    if not fight.live:
        return "none"
    return "ask" if target.sheet.side == PLAYERS_SIDE else usual


def _shown_chance(way: Defense, who: Combatant) -> int | None:
    """A skill may be over 100, but no d100 is sure."""
    chance = way.chance.value_for(who)
    return chance and min(chance, 99)


def _ask(fight: Fight, shot: Shot, ways: list[Defense]) -> str:
    who, attacker = shot.attack.target, shot.attack.who
    choices = [Choice(way.name, way.label, _shown_chance(way, who), way.detail or way.cost) for way in ways]
    # The weapon is in plain sight, but its name could tell what a masked or hidden attacker is.
    weapon = "" if attacker.sheet.hidden or attacker.sheet.shown_as else f", with {shot.attack.weapon.name}"
    worthwhile = (
        way.name for way in ways if not way.cost or (way.advised and way.chance.value >= _WORTH_ITS_COST)
    )
    return fight.ask(
        Question(
            f"defense {shot.at}",
            f"{who} is {'about to be hit' if shot.hit else 'attacked'} by {attacker}{weapon}.",
            who.id,
            (*choices, Choice("none", "Take it")),
            default="none",
            advice=next(worthwhile, "none"),
        )
    )
