"""Seeded packs of every sort of rule and row, for property tests."""

from functools import cache

from affray.declarations.facts import Changeable
from affray.loading import installed
from affray.plugin_system.adopting import rules_of_game
from affray.plugin_system.ruleset import RuleSet
from affray.plugin_system.vocabulary import BEARER

WORDS = ["plain", 'the "Deep"', "O'Hara's", "<b>bold</b>", "*a_b* [c](d)", "{who} {0}", "back\\slash"]
WORDS += ["Ктулху", "深きもの", "كثولو", "naïve 🐙", "a.b = #1", "100%s"]
TEXTS = [*WORDS, "Two\nlines.", "'''Thrice\"\"\"", "[[rule]]", "A\ttab."]
SPANS = [3, 0, 2.5, ">= 4", "<10", "> -1", "<= 50%", "3-60", "= 7", "≥ 2", "1\u201399"]
SWITCHES = ["armor_wear", "limb_wounds", "gear", "pepper_spray", "creatures"]
OPTIONS = {"armor": {"hampers_attacks": False}, "firearms": {"point": 4}}


@cache
def rules_of(game):
    return RuleSet.of(installed(), rules_of_game(installed(), game))


@cache
def occasions():
    """Each with all that its `if` can ask."""
    words = rules_of("classic").vocabulary
    every = (*words.numbers.values(), *words.triggers.values(), BEARER)
    return {each: [*words.facts(each).values()] for each in every}


def random_pack(chance):
    """A valid pack as plain data, with a rule for each number and event, and a power."""
    names = {"conditions": [_name(chance, "ail 1"), _name(chance, "ail 2")], "rolled": _name(chance, "lot")}
    pack = {
        "name": _name(chance, "pack"),
        **_some(chance, about=chance.choice(TEXTS), edition=chance.choice(["classic", 7])),
        **_some(chance, without=["missiles"], options=OPTIONS, **{"with": chance.sample(SWITCHES, 2)}),
        "rule": [_rule(chance, names, number, each) for number, each in enumerate(occasions())],
        "tables": _tables(chance, names),
    }
    sheet = {"name": _name(chance, "foe"), "hp": 9, "notes": chance.choice(TEXTS), "armor": ["Oilskin"]}
    sheet["weapons"] = [{"name": "Hook", "chance": 40, "damage": "1d4", "on_hit": _outcomes(chance, names)}]
    return pack | _some(chance, combatant=[sheet, {"name": "Docker", "count": 2}])


def _name(chance, mark):
    return f"{chance.choice(WORDS)} {mark}"


def _some(chance, /, **keys):
    return {key: each for key, each in keys.items() if chance.random() < 0.5}


def _rule(chance, names, number, occasion):
    rule = {"name": _name(chance, number), **_some(chance, about=chance.choice(TEXTS))}
    rule |= _some(chance, **_some(chance, secret=True, enabled=False, edition=chance.choice(["classic", 7])))
    for place in ("if", "unless"):
        asked = chance.sample(occasions()[occasion], chance.choice([0, 0, 1, 1, 2, 6]))
        rule |= {place: dict(_clause(chance, names, each) for each in asked)} if asked else {}
    if isinstance(occasion, Changeable):
        terms = {
            "add": chance.choice([-20, -1, 0, 2, 30]),
            "times": chance.choice([0, 2, "1/2", "3/2"]),
            "at_least": chance.randint(0, 5),
            "at_most": chance.randint(5, 90),
        }
        return rule | {"change": occasion.name, **dict(chance.sample([*terms.items()], chance.randint(1, 4)))}
    rule["then"] = _outcomes(chance, names)
    if occasion is BEARER:
        return rule | {"power": True, **_some(chance, cost={"mp": chance.choice([1, "1d3"]), "hp": 1})}
    return rule | {"on": occasion.name}


def _clause(chance, names, asked):
    fact, rules = asked.fact, rules_of("classic")
    key = asked.key + f".{chance.choice(['Dodge', 'Spot Hidden', 'Ктулху'])}" * (fact.takes == "name")
    if fact.kind == "truth":
        return key, chance.random() < 0.5
    values = SPANS if fact.kind == "number" else [*WORDS, "undead", "investigators"]
    values = [*names["conditions"], "prone", "hexed"] if fact.name == "conditions" else values
    # The first of each is never removed.
    values = [row.key for source in fact.choices for row in [*rules.rows(source)][:4]] or values
    return key, chance.choice([chance.choice(values), chance.choices(values, k=chance.randint(1, 3))])


def _outcomes(chance, names, depth=2):
    return [_outcome(chance, names, depth) | _some(chance, to="who") for _ in range(chance.randint(1, 2))]


def _outcome(chance, names, depth):
    amount, condition = chance.choice([1, 2, "1d3", "1d4+1"]), chance.choice([*names["conditions"], "prone"])
    if depth and chance.random() < 0.3:
        terms = chance.choice([{}, {"against": 12}, {"against": "POW"}, {"difficulty": "hard"}])
        lists = {"failure": _outcomes(chance, names, depth - 1)}
        return {"check": "CON", **terms, **lists, **_some(chance, success=_outcomes(chance, names, 0))}
    return chance.choice(
        [
            {"damage": amount, **_some(chance, kind=chance.choice(WORDS), armor=True)},
            {"heal": amount},
            {"ward": amount},
            {"drain": chance.choice(["STR", "POW", "MP", "SAN"]), "by": amount},
            {"add": condition, **_some(chance, rounds=amount)},
            {"remove": condition},
            {"sanity": "1/1d4"},
            {"roll_on": names["rolled"]},
            {"drop": True},
            {"note": chance.choice(TEXTS)},
        ]
    )


def _tables(chance, names):
    conditions = [
        {"name": name, **_some(chance, chance=-10, secret=True, ended_by="first aid", acts=False)}
        | _some(chance, each_round=_outcomes(chance, names, 0), on_end=_outcomes(chance, names, 1))
        for name in names["conditions"]
    ]
    rows = [{"up_to": 2, "text": chance.choice(TEXTS), "then": _outcomes(chance, names, 1)}]
    rows.append({"up_to": 6, "text": chance.choice(TEXTS)})
    return {
        "conditions": [*conditions, {"name": "blinded", "chance": chance.choice([0, -30])}],
        "rolled": [{"name": names["rolled"], "dice": "1d6", "rows": rows}],
        "armor": [{"name": "Oilskin", "sp": 1, "aliases": "Slicker|Mac"}, {"name": "Leather", "sp": 3}],
        **_some(
            chance,
            calibers=[{"name": "14.5mm MG", "removed": True}, {"name": "9mm", "damage": "1d10+1"}],
            melee=[{"name": "Morning Star", "removed": True}, {"name": "Rapier", "impales": False}],
            sprays=[{"name": _name(chance, "spray"), "dc": 22, "subdual": "1d8"}],
            ammo=[{"name": "Tailored", "damage_factor": "3/2", "to_hit": 0}],
            cover=[{"name": _name(chance, "wall"), "dodge": 15}],
        ),
    }
