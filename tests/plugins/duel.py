"""Ada attacks a thug, who has hit points enough to stay on his feet."""

from affray.model.state import Rules
from affray.plugin_system.ruleset import RuleSet
from affray.testing import given

COLT = {"name": "Colt", "caliber": ".45 ACP"}
SKILLS = dict.fromkeys(("Handgun", "Rifle", "Shotgun", "Submachine Gun", "Machine Gun"), 50)
HEAD, ARM, CHEST, ABDOMEN, LEG = 1, 2, 4, 7, 9
# Attack rolls, against a chance of 50.
IMPALE, HIT, MISS = 5, 30, 90


def duel(*weapons, ada=(), thug=(), **setup):
    return given(
        {"name": "Ada", "side": "investigators", "skills": SKILLS, "weapons": list(weapons), **dict(ada)},
        {"name": "Thug", "hp": 500, **dict(thug)},
        **setup,
    )


def dice(**shown):
    return {label: value if isinstance(value, list) else [value] for label, value in shown.items()}


def act(scene, do, who="Ada", target="Thug", **fields):
    """Play a step in which the keys that are labels of dice give those dice."""
    labels = (
        "attack location damage bonus balls parry dodge shock confirm save duration check heal fumble mishap"
    )
    shown = {label: fields.pop(label) for label in labels.split() if label in fields}
    return scene.when(do, who=who, target=target, dice=dice(**shown), **fields)


def fire(scene, **fields):
    return act(scene, "fire", **fields)


def strike(scene, **fields):
    return act(scene, "strike", **fields)


def refused(scene, do, who="Ada", target="Thug", **fields):
    return scene.refuses(do, who=who, target=target, **fields)


def hurt(scene, damage, target="Thug", **shown):
    return scene.when("hurt", targets=[target], damage=damage, dice=dice(**shown))


def switch(scene, on=(), off=()):
    return scene.send({"do": "rules", "with": list(on), "without": list(off)})


def rearm(scene, *weapons):
    return scene.when("edit", who="Ada", sheet={"weapons": list(weapons)})


def field(scene, event, name):
    return [each[name] for each in scene.events(event)]


def rolled(scene):
    """The damage expression of the last step's first blow, as the story has it."""
    return scene.events("damage_roll")[0]["terms"]["dice"][0][0].split(" = ")[0]


def chance_of(scene, skill, who="Ada", **fields):
    return field(scene.when("check", who=who, skill=skill, **fields), "check", "chance")[0]


def table_names(scene, table):
    return {row.name for row in RuleSet.of(scene.catalog, Rules()).tables[table].rows}
