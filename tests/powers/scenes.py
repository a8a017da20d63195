"""Ada, a thing and Bo, who take their turns in that order. Their sheets are classic under any game."""

import pytest

from affray.log.verify import verify
from affray.testing import given
from tests.plugins.duel import dice, switch

both_games = pytest.mark.parametrize("game", ["percentile", "seventh"])

# Against a chance of 50, in either game.
HIT, MISS = 40, 90
PLAIN = {"edition": "classic", "hp": 40, "body": "other", "defense": "none"}
STICK = {"name": "Stick", "chance": 50, "damage": "1d6"}
GUN = {"name": "Gun", "chance": 50, "damage": "1d10", "range": 20, "per_round": 3}
ONE = {"damage": 1}


def fight(game="percentile", ada=(), thing=(), bo=(), on=(), **setup):
    """A key that is given as None is left off the sheet."""
    sheets = (
        {**PLAIN, "name": "Ada", "side": "investigators", "dex": 16, "weapons": [STICK, GUN], **dict(ada)},
        {**PLAIN, "name": "Thing", "dex": 14, "weapons": [STICK], **dict(thing)},
        {**PLAIN, "name": "Bo", "side": "investigators", "dex": 12, "weapons": [STICK], **dict(bo)},
    )
    sheets = [{key: value for key, value in sheet.items() if value is not None} for sheet in sheets]
    return given(*sheets, adding=[game, *on], **setup)


def fangs(**keys):
    """A sheet with one weapon."""
    return {"weapons": [{"name": "Fangs", "chance": 50, "per_round": 2, **keys}]}


def spell(*then, **keys):
    """A sheet with one power."""
    return {"powers": [{"name": "Hex", "then": list(then), **keys}]}


def condition(name="cursed", **columns):
    return {"conditions": [{"name": name, **columns}]}


def rolled(*then, name="omens"):
    """A table whose one row has these outcomes."""
    return {"rolled": [{"name": name, "dice": "1d2", "rows": [{"up_to": 2, "then": list(then)}]}]}


def apply(scene, *then, on="Ada", who=None, **shown):
    return scene.when("apply", targets=on, then=list(then), who=who, dice=dice(**shown))


def strike(scene, who="Thing", target="Ada", attack=HIT, keys=(), **shown):
    return scene.when("strike", who=who, target=target, dice=dice(attack=attack, **shown), **dict(keys))


def shoot(scene, damage, target="Thing", **shown):
    return scene.when("fire", who="Ada", target=target, dice=dice(attack=HIT, damage=damage, **shown))


def cast(scene, targets="Ada", who="Thing", mp=None, **shown):
    return scene.when("use", who=who, power="Hex", targets=targets, mp=mp, dice=dice(**shown))


def hurt(scene, damage, who="Ada", **keys):
    return scene.when("hurt", targets=who, damage=str(damage), **keys)


def mark(scene, name, who="Ada", **keys):
    return scene.when("adjust", who=who, add=[name], **keys)


def end(scene, times=1, **shown):
    return scene.when("end_round", rounds=times, dice=dice(**shown))


def swap(scene, game):
    return switch(scene, on=[game])


def has(scene, *conditions, who="Ada"):
    return scene.then(conditions={who: list(conditions)})


def score(scene, name, who="Ada"):
    """As the dossier shows it."""
    (scores,) = [each for each in scene[who]["panels"]["combat"] if each["kind"] == "scores"]
    return dict(map(tuple, scores["scores"]))[name]


def labels(scene):
    """Of the last step's rolls, in order."""
    return [roll.key.split(":")[0] for roll in scene.history.entry(scene.history.seq).rolls]


def told(scene, *types):
    """The last step's events of these types, in order."""
    return [each["type"] for each in scene.events() if each["type"] in types]


def refusal(scene, do, player=None, **fields):
    """The message of a step that must be refused, and must leave the fight as it was."""
    before = scene.view(), scene.history.seq
    message = scene.refuses(do, player, **fields)
    assert (scene.view(), scene.history.seq) == before
    return message


def answer(scene, value, player="Ada"):
    return scene.when("answer", player, question=scene.view()["question"]["id"], value=value)


def verified(scene):
    verify(scene.history, scene.catalog)
    return scene
