"""One defense against a hit, by standing order or by asking."""

from affray.api import D100, PLAYERS_SIDE, Choice, Fight, Question
from affray_plugins.combat import hooks
from affray_plugins.combat.acts import Act, note
from affray_plugins.combat.events import Defended
from affray_plugins.combat.model import Attack, Defense, Shot
from affray_plugins.combat.sheet import Character

# A dodge costs the round's attack, so a simulated combatant tries one only at this chance or better.
_WORTH_A_DODGE = 50


def avoids(fight: Fight, shot: Shot) -> bool:
    attack, who = shot.attack, shot.attack.target
    if attack.evaded:
        return True
    order = _order(fight, attack)
    if order == "none" or not fight.can_act(who):
        return False
    # Best first, and a parry before a dodge of the same chance.
    open_ways = sorted(
        fight.each(hooks.defenses, shot), key=lambda way: (-way.chance.value, way.name != "parry")
    )
    if open_ways and order == "ask":
        order = _ask(fight, shot, open_ways)
    chosen = next((way for way in open_ways if order in (way.name, "best")), None)
    if chosen is None:
        return False
    roll = fight.roll(chosen.name, D100, who, shot.at, what=f"the {chosen.name}", chance=chosen.chance)
    success = roll.at_most(chosen.chance.value)
    note(fight, who, Act(chosen.name, shots=int(attack.weapon.use == "fire")))
    fight.emit(Defended(who, chosen.name, roll, chosen.chance, success, shot))
    attack.evaded = success and chosen.lasts
    return success


def _order(fight: Fight, attack: Attack) -> str:
    if attack.defense:
        return attack.defense
    target = attack.target
    if attack.who.sheet.hidden or attack.who is target:
        return "none"
    if standing := target.read(Character).defense:
        return standing
    if not fight.live:
        return "none"
    return "ask" if target.sheet.side == PLAYERS_SIDE else "parry"


def _ask(fight: Fight, shot: Shot, ways: list[Defense]) -> str:
    who, attacker = shot.attack.target, shot.attack.who
    choices = [Choice(way.name, way.label, way.chance.value_for(who), way.cost) for way in ways]
    # The weapon is in plain sight, but its name could tell what a masked or hidden attacker is.
    weapon = "" if attacker.sheet.hidden or attacker.sheet.shown_as else f", with {shot.attack.weapon.name}"
    worthwhile = (way.name for way in ways if way.name == "parry" or way.chance.value >= _WORTH_A_DODGE)
    return fight.ask(
        Question(
            f"defense {shot.at}",
            f"{who} is about to be hit by {attacker}{weapon}.",
            who.id,
            (*choices, Choice("none", "Take it")),
            default="none",
            advice=next(worthwhile, "none"),
        )
    )
