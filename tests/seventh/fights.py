"""Ada and a sturdy thug in the 7th-edition game. Her skills are 50: hard at 25, and extreme at 10."""

from tests.plugins.duel import dice, duel

SKILLS = dict.fromkeys(("Brawl", "Handgun", "Rifle/Shotgun", "Submachine Gun", "Throw", "Listen"), 50)
CRITICAL, EXTREME, HARD, REGULAR, MISS, FUMBLE = 1, 10, 25, 50, 90, 100
KNIFE = {"name": "Knife", "damage": "1d4+db", "impales": True}
GUN = {"name": "Gun", "skill": "Handgun", "damage": "1d10", "range": 15, "impales": True, "per_round": 3}
TOMMY = {"name": "Tommy", "chance": 50, "damage": "1d10", "range": 20, "impales": True, "automatic": True}
LABELS = "attack fight_back dodge damage bonus location balls shock dying check loss heal jam save initiative"


def fight(*weapons, ada=(), thug=(), on=(), game="seventh", **setup):
    return duel(*weapons, ada={"skills": SKILLS, **dict(ada)}, thug=thug, rules=[game, *on], **setup)


def step(scene, do, **fields):
    """Play a step in which the keys that are labels of dice give those dice."""
    shown = {label: fields.pop(label) for label in LABELS.split() if label in fields}
    return scene.when(do, dice=dice(**shown), **fields)


def strike(scene, who="Ada", target="Thug", **fields):
    return step(scene, "strike", who=who, target=target, **fields)


def fire(scene, who="Ada", target="Thug", **fields):
    return step(scene, "fire", who=who, target=target, **fields)


def check(scene, roll=MISS, skill="Listen", who="Ada", **fields):
    return step(scene, "check", who=who, skill=skill, check=roll, **fields)


def hurt(scene, damage, who="Thug", **shown):
    return scene.when("hurt", targets=[who], damage=str(damage), dice=dice(**shown))


def first_aid(scene, roll=20, who="Ada", target="Thug", **fields):
    return step(scene, "first_aid", who=who, target=target, check=roll, **fields)


def mark(scene, *conditions, who="Thug"):
    return scene.when("adjust", who=who, add=list(conditions))


def swap(scene, game):
    return scene.send({"do": "rules", "with": [game]})


def refusal(scene, do, who="Ada", **fields):
    """The message of a step that must be refused, and must leave the fight as it was."""
    before = scene.view(), scene.history.seq
    message = scene.refuses(do, who=who, **fields)
    assert (scene.view(), scene.history.seq) == before
    return message
