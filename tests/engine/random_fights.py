"""Seeded fights of every sort of command, for property tests."""

import random
from contextlib import suppress

from affray.errors import Invalid, Refused
from affray.loading import installed
from affray.testing import given

SHEETS = [
    {
        "name": "Ada",
        "side": "investigators",
        "hp": 40,
        "skills": {"Submachine Gun": 70, "Rapier": 60, "Martial Arts": 30},
        "armor": ["Class 2", "Light Trauma plate"],
        "cover": "full_half_step",
        "weapons": [
            {"name": "SMG", "caliber": "9mm", "gun": "smg", "ammo": ["api"], "malfunction": 90},
            "Rapier",
        ],
    },
    {
        "name": "Bo",
        "side": "investigators",
        "hp": 30,
        "real_dice": "d100",
        "base_attack": 12,
        "skills": {"Shotgun": 80, "First Aid": 80},
        "weapons": [
            {"name": "Pump", "caliber": "12 gauge", "spare": 4},
            {"name": "Can", "spray": "military"},
        ],
    },
    {
        "name": "Thug",
        "count": 2,
        "hp": 25,
        "skills": {"Handgun": 70, "Club": 70},
        "armor": ["Leather"],
        "weapons": [{"name": "Colt", "caliber": ".45 ACP", "ammo": ["hollowpoint"]}, "Club"],
    },
    {
        "name": "Thing",
        "hidden": True,
        "hp": 60,
        "resists": {"firearms": "half"},
        "weapons": [{"name": "Claw", "chance": 70, "damage": "1d6+db"}, "Light Spear"],
    },
]
SWAPPED = ["hit_location", "armor", "ammo", "pepper_spray", "limb_wounds", "armor_wear", "fumbles", "luck"]


def random_step(scene, chance, undoing=True):
    view = scene.view()
    if (question := view.get("question")) and chance.random() < 0.8:
        values = [choice["value"] for choice in question["choices"]] or ["rest", chance.randint(1, 100)]
        return {"do": "answer", "question": question["id"], "value": chance.choice(values)}
    who, target = (chance.choice(view["order"] or ["nobody"]) for _ in range(2))
    pair = {"who": who, "target": target}
    steps = [
        *[{"do": "fire", **pair, "shots": chance.choice([1, 1, 2, 5]), "yards": chance.randint(1, 30)}] * 4,
        *[{"do": "strike", **pair}] * 2,
        *[{"do": "next"}] * 2,
        {"do": "spray", "who": "Bo", "target": target},
        {"do": chance.choice(["first_aid", "flush", "escape"]), **pair},
        {"do": chance.choice(["reload", "clear", "hold"]), "who": who},
        {"do": "end_round", "rounds": chance.choice([1, 1, 3])},
        {"do": "rules", chance.choice(["with", "without"]): [chance.choice(SWAPPED)]},
        {"do": "rules", "with": [chance.choice(["seventh", "percentile"])]},
        {"do": "hurt", "targets": [who, target], "damage": "2d6"},
        {"do": "adjust", "who": who, "hp": chance.randint(-5, 20)},
        {"do": "correct", "seq": chance.randint(1, scene.history.seq), "amount": 1},
        chance.choice(
            [
                {"do": "join", "sheet": chance.choice(SHEETS)},
                {"do": "leave", "who": who},
                {"do": "edit", "who": who, "sheet": {"hidden": chance.random() < 0.5}},
                {"do": "check", "who": who, "skill": "Listen", "secret": chance.random() < 0.5},
                {"do": "check", "who": who, "skill": "Listen", "push": True},
                {"do": "strike", **pair, "aim": "hold", "bonus_dice": 2},
                {"do": "take_aim", **pair},
                {"do": "sanity", "who": who, "loss": "1/1d8"},
                {"do": "reorder", "order": [who]},
            ]
        ),
        *([{"do": "undo"}, {"do": "undo"}, {"do": "redo"}] if undoing else []),
    ]
    return chance.choice(steps)


def random_fight(seed, steps=80, undoing=True, rules=None, catalog=None, each=lambda scene: None):
    """Play so many random steps, of which the rules refuse some, and call `each` after those that stand."""
    chance = random.Random(seed)
    scene = given(*SHEETS, rules=rules, live=True, seed=seed)
    scene.catalog = catalog or installed()
    each(scene)
    for _ in range(steps):
        step = random_step(scene, chance, undoing)
        with suppress(Invalid, Refused):
            scene.send(step)
            each(scene)
    return scene
