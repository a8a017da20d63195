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
UNCANNY = [
    {
        "name": "Witch",
        "side": "investigators",
        "hp": 30,
        "pow": 16,
        "ward": "2d6",
        "weapons": ["Dagger", "Dagger", {"name": "Derringer", "caliber": ".45 ACP", "spare": 6}],
        "powers": [
            {"name": "Shield", "cost": {"mp": "any"}, "then": [{"ward": "1d6", "times": "spent"}]},
            {
                "name": "Wither",
                "cost": {"mp": "1d3", "san": "1d6", "hp": 1},
                "then": [
                    {"drain": "POW", "by": "1d3"},
                    {"heal": 2, "to": "who"},
                    {"add": "hexed", "rounds": 2},
                ],
            },
        ],
    },
    {
        "name": "Leech",
        "hp": 60,
        "body": "other",
        "unfeeling": True,
        "tags": ["undead"],
        "san_loss": "1/1d8",
        "each_round": [{"heal": 2}],
        "weapons": [
            {
                "name": "Coil",
                "chance": 90,
                "damage": "1d4",
                "on_wound": [
                    {"check": "CON", "against": 12, "failure": [{"add": "poisoned", "rounds": "1d3"}]}
                ],
                "holds": [{"drain": "STR", "by": 1}],
            }
        ],
    },
]
CONDITIONS = [
    {"name": "poisoned", "each_round": [{"damage": 1}], "on_end": [{"drain": "CON", "by": 1}]},
    {"name": "hexed", "secret": True, "chance": -10, "each_round": [{"drain": "mp", "by": 1}]},
]
OUTCOMES = [
    {"damage": "1d6", "kind": "fire", "armor": True},
    {"drain": "DEX", "by": "1d3"},
    {"ward": "1d6"},
    {"add": "stunned", "rounds": 1},
    {"remove": "held"},
    {"sanity": "1/1d6"},
    {"check": "POW", "against": "POW", "failure": [{"roll_on": "madness"}]},
    {"drop": True},
]
SWAPPED = ["hit_location", "armor", "ammo", "pepper_spray", "limb_wounds", "armor_wear", "fumbles", "luck"]
SWAPPED += ["powers", "madness", "gear"]


def uncanny_step(chance, who, target):
    """Powers, madness and gear."""
    owner, weapon = chance.choice(
        [("Witch", "Dagger"), ("Witch", "Derringer"), ("Ada", "SMG"), (who, "Club")]
    )
    steps = [
        {"do": "use", "who": "Witch", "power": "Shield", "targets": [target], "mp": 2},
        {"do": "use", "who": "Witch", "power": "Wither", "targets": [target]},
        *[{"do": "strike", "who": "Leech", "target": target}] * 2,
        *[{"do": "apply", "who": who, "targets": [target], "then": chance.sample(OUTCOMES, 2)}] * 2,
        {"do": "sanity", "who": [who], "of": "Leech"},
        {"do": "check", "who": who, "skill": "STR", "against": chance.choice([target, 12])},
        {"do": "adjust", "who": who, chance.choice(["str", "con", "pow", "ward"]): chance.randint(-3, 3)},
        {"do": "adjust", "who": who, "add": [chance.choice(CONDITIONS)["name"]], "rounds": "1d3"},
        {"do": "give", "who": owner, "target": target, "weapon": weapon},
        {"do": "give", "who": "Witch", "target": "Thug 1", "weapon": "Derringer", "spare": 2},
        {"do": "drop", "who": owner, "weapon": weapon},
        {"do": "take", "who": target, "weapon": weapon},
        {"do": "fire", "who": owner, "target": target, "weapon": weapon},
        {"do": "rest", "days": chance.choice([1, 7]), "who": chance.choice([[], [who]])},
        {"do": "flee", "who": who},
    ]
    return chance.choice(steps)


def distance_step(chance, who, target):
    """Places are close together, so that most blows still reach."""
    at = chance.randint(-2, 4)
    steps = [
        {"do": "line_up", "yards": chance.choice([1, 2, 12])},
        {"do": "place", "who": [who, target], "at": chance.choice([at, at, None])},
        {"do": "move", "who": who, "to": at},
        {"do": "move", "who": who, chance.choice(["toward", "away_from"]): target, "run": at > 2},
        {"do": "fire", "who": who, "target": target},
        {"do": "hurt", "at": at, "radius": 1, "damage": "1d6/1d3/1"},
        {"do": "rules", chance.choice(["with", "with", "without"]): ["distance"]},
    ]
    return chance.choice(steps)


def random_step(scene, chance, undoing=True, placing=False):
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
        *[uncanny_step(chance, who, target)] * 7,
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
                {"do": "join", "sheet": chance.choice([*SHEETS, *UNCANNY])},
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
        *([distance_step(chance, who, target)] * 14 if placing else []),
    ]
    return chance.choice(steps)


def random_fight(
    seed, steps=80, undoing=True, rules=None, catalog=None, each=lambda scene: None, placing=False
):
    """Play so many random steps, of which the rules refuse some, and call `each` after those that stand."""
    chance = random.Random(seed)
    scene = given(*SHEETS, *UNCANNY, rules=rules, tables={"conditions": CONDITIONS}, live=True, seed=seed)
    scene.catalog = catalog or installed()
    each(scene)
    for _ in range(steps):
        step = random_step(scene, chance, undoing, placing)
        with suppress(Invalid, Refused):
            scene.send(step)
            each(scene)
    return scene
