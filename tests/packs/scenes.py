"""Written rules in brief, for the fight of Ada, a thing and Bo."""

import pytest

from tests.plugins.duel import dice
from tests.powers.scenes import fight

all_games = pytest.mark.parametrize("game", ["percentile", "seventh", "d20"])

# Attack rolls against a chance of 50, or an AC of 12.
HITS = {"percentile": 40, "seventh": 40, "d20": 15}
MISSES = {"percentile": 90, "seventh": 90, "d20": 2}
NOTE = {"note": "So it goes."}
CAN = {"name": "Can", "spray": "civilian"}
TOMMY = {"name": "Tommy", "chance": 50, "damage": "1d4", "range": 20, "automatic": True, "per_round": 9}


def change(number, provided=None, name="House", **keys):
    return {"name": name, "change": number, "if": provided or {}, **keys}


def on(event, provided=None, *then, name="House", **keys):
    return {"name": name, "on": event, "if": provided or {}, "then": list(then or [NOTE]), **keys}


def power(provided=None, *then, name="Hex", **keys):
    return {"name": name, "power": True, "if": provided or {}, "then": list(then or [NOTE]), **keys}


def under(*rules, game="percentile", **setup):
    return fight(game, written=rules, **setup)


def armed(*weapons, **sheet):
    return {"weapons": list(weapons), **sheet}


def attack(scene, do="strike", keys=(), who="Ada", target="Thing", **shown):
    """Unless `attack` is given, it is a plain hit in the game that is on."""
    game = next(each for each in HITS if each in scene.history.state.rules.on)
    shown = {"attack": HITS[game], **shown}
    return scene.when(do, who=who, target=target, dice=dice(**shown), **dict(keys))


def check(scene, skill="Listen", roll=10, who="Ada", **keys):
    return scene.when("check", who=who, skill=skill, dice=dice(check=roll), **keys)


def fright(scene, loss, roll=90, who="Ada", **shown):
    return scene.when("sanity", who=who, loss=loss, dice=dice(check=roll, **shown))


def acted(scene):
    """The rules that acted in the last step, in order."""
    return [each["name"] for each in scene.events("rule_acted")]


def is_on(scene, name="House"):
    return name in scene.history.state.rules.on
