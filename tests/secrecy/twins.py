"""Two fights that differ only in what the table may not know, and all that the table can get of each."""

import random
from collections import Counter
from itertools import count
from types import SimpleNamespace

from affray.dice.rolls import Roll
from affray.dice.sources import label_of, seeded_dice
from affray.loading import installed
from affray.log.decide import Submission, decide
from affray.log.history import History
from tests.engine.random_fights import SHEETS

ADA = {**SHEETS[0], "weapons": [{"name": "Colt", "caliber": ".45 ACP"}, "Rapier", SHEETS[1]["weapons"][1]]}
BO = SHEETS[1]
SEATS = ("Ada", "Bo")
# Secret names of either twin, spelt right and wrong.
GUESSES = ("Ghoul", "Cultis", "Sniper", "Asassin", "Shoggoth", "someone")
_RANDOM = {"id", "mark", "fight", "campaign", "seat_token", "link"}
# Rolls against a foe's secret numbers. They come out so low, or so high, that the numbers do not matter.
_CONTESTED = {"attack", "parry", "fight_back", "dodge", "check", "save", "shock", "confirm", "against"}


def secrets(twin, game, written=False):
    """What the Keeper of twin 0, or of twin 1, keeps from the table, with or without `written` rules."""

    def either(*values):
        return values[twin]

    def armed(gun, claw):
        gun = {"name": gun, "caliber": "9mm", "capacity": either(400, 500), "spare": skill}
        return [gun, {"name": claw, "chance": skill, "damage": "1d3"}]

    skill = either(45, 65)
    # Other dice for the same 2 points, since what befalls an investigator is seen.
    two, hex, spell = either("2d1", "1d1+1"), either("hexed", "marked"), either("Wither", "Blight")
    sting = [{"damage": two, "kind": either("poison", "acid")}, {"sanity": f"0/{two}"}]
    kris = {
        "name": "Kris",
        "chance": 60,
        "damage": "1d3+30",
        "on_hit": [{"check": "CON", "against": either(12, 15), "failure": sting}],
        "on_wound": [{"drain": "APP", "by": two}],
    }
    coil = {"name": "Coil", "chance": skill, "holds": [{"damage": two}]}
    foe = {
        # Enough that every wound leaves them "hurt".
        "hp": either(90_000, 70_000),
        "str": either(11, 13),
        "pow": either(11, 14),
        "mp": either(500, 600),
        "ward": either("4d6", 7),
        "each_round": either([{"heal": 1}], [{"ward": "1d3"}, {"heal": "1d2"}]),
        "tags": either(["undead"], []),
        "san_loss": f"1/{two}",
        "powers": [
            {
                "name": spell,
                "cost": either({"mp": 1}, {"mp": "1d3", "hp": 1}),
                "then": [
                    {"ward": either("1d6", 2), "to": "who"},
                    {"check": "POW", "against": "POW", "failure": [*sting, {"add": hex, "rounds": 2}]},
                ],
            },
            *either([], [{"name": "Mend", "then": [{"heal": 1}]}]),
        ],
        "skills": dict.fromkeys(
            ["Handgun", "Club", "Sword", "Dodge", "Listen", either("Lore", "Cant")], skill
        ),
        "armor": either(["Class 2"], []),
        "natural_armor": either(0, 3),
        "cover": either("partial_half_step", "partial_3ft"),
        "defense_bonus": either(0, 2),
        "notes": either("Fears fire.", "Is Ada's uncle."),
        "resists": either({}, {"firearms": "minimum", "impale": "immune"}),
        "weapons": armed(either("Luger", "Webley"), either("Claw", "Fang")),
    }
    bo, rules = BO, [*installed().standard, *either([], ["spitting_cobra"])]
    if game == "seventh":
        foe |= {"edition": "classic", "build": either(-2, 1), "attacks": either(1, 3), "luck": either(20, 80)}
        # Whoever rolls real dice has to be told how many.
        bo = {**BO, "real_dice": "none", "skills": {"Shotgun": 80, "First Aid": 80, "Brawl": 85}}
        rules = [*({*rules} - {"percentile", "cover"}), "seventh", "luck"]
    figure, lurker = either("Ghoul", "Cultist"), either("Sniper", "Assassin")
    # In the classic game it is out cold, so that it takes no turn.
    unsuspected = [{"name": "Shoggoth", "hidden": True, "hp": 1}] * (twin and game == "classic")
    kept = SimpleNamespace(
        either=either,
        foe=foe,
        game=game,
        hex=hex,
        spell=spell,
        two=two,
        written=written,
        # The Keeper's names for everyone, and the table's.
        everyone=["Ada", "Bo", "Thug", figure, lurker],
        opening={
            "do": "open",
            "rules": sorted(rules),
            "tables": {
                "cover": [{"name": either("Altar of Dagon", "Altar of Yig"), "dodge": 5}],
                "conditions": [
                    {"name": hex, "secret": True, "chance": either(5, 6), "each_round": [{"note": hex}]}
                ],
            },
            "combatants": [
                {**foe, "name": lurker, "hidden": True, "dex": either(18, 17), "side": either("cult", "mob")},
                {
                    **ADA,
                    "hp": 400,
                    "skills": {**ADA["skills"], "Kris": 60},
                    "notes": either("Is the killer.", "Is next."),
                },
                *unsuspected,
                {**bo, "hp": 400},
                # Whoever is about to be hit by someone in plain sight is told with what.
                {
                    **foe,
                    "name": "Thug",
                    "dex": either(5, 6),
                    "weapons": [*armed("Luger", "Claw"), kris, coil],
                },
                {**foe, "name": figure, "shown_as": "a figure", "dex": either(3, 4), "real_dice": "d100"},
            ],
        },
    )
    if written:
        kept.opening["rule"] = [*prying_rules(kept), *secret_rules(kept)]
        rows = [{"up_to": 1, "text": either("Ravens.", "Rats."), "then": [{"drain": "EDU", "by": two}]}]
        kept.opening["tables"]["rolled"] = [
            {"name": either("Omens", "Portents"), "dice": "1d1", "rows": rows}
        ]
    return kept


def prying_rules(kept):
    """The table knows of these. Each that changes a number applies in one twin only."""
    undead, quiet = {"target.tags": "undead"}, [{"ward": 1, "to": "who"}]
    return [
        {"name": "Holy", "change": "attack chance", "add": 3, "if": {**undead, "weapon.kind": "melee"}},
        {"name": "Brute", "change": "defense chance", "add": -2, "if": {"who.str": ">= 12"}},
        {"name": "Silver", "change": "damage", "times": 2, "if": undead},
        {"name": "Rotten", "change": "armor", "add": -1, "if": {"target.mp": "< 550"}},
        {"name": "Frail", "change": "wound", "add": 1, "if": {"target.hp": "> 80000"}},
        {"name": "Scholar", "change": "check chance", "add": 2, "if": {"who.skills.Listen": "> 55"}},
        {"name": "Leech", "on": "wound", "if": {"who.tags": "undead"}, "then": quiet},
        {"name": "Mending", "on": "round end", "if": undead, "then": [{"heal": 1}]},
        {"name": "Rally", "power": True, "if": {"who.tags": "undead"}, "then": [{"heal": 1}]},
        {"name": "Limber", "change": "attack chance", "add": 1, "if": {"who.conditions": "prone"}},
    ]


def secret_rules(kept):
    """Those that bear on the investigators do the same to them in both twins."""
    either, two = kept.either, kept.two
    tolls = [
        {"note": either("A bell tolls.", "A dog howls.")},
        {"damage": two, "kind": either("cold", "rot")},
    ]
    rules = [
        {"change": "attack chance", "add": either(1, 2), "if": {"who.name": "Bo"}},
        {"change": "check chance", "times": either("9/10", "11/10"), "if": {"skill": "Listen"}},
        {"change": "defense chance", "at_most": either(80, 85), "if": {"target.name": "Ada"}},
        {"change": "damage", **either({"add": 0}, {"times": 1}), "if": {"weapon.kind": "firearms"}},
        {"on": "sanity", "if": {"who.name": "Ada"}, "then": tolls},
        {"on": "check", "if": {"who.name": "Bo"}, "then": [{"roll_on": either("Omens", "Portents")}]},
        {"on": "attack", "if": {"who.name": "Ada"}, "then": [{"add": kept.hex, "to": "who", "rounds": 1}]},
        {"power": True, "cost": {"mp": either(1, 2)}, "then": [{"damage": two}]},
        *either([], [{"on": "round end", "then": tolls[:1]}]),
        *either([], [{"change": "attack chance", "add": 9, "if": {"round": 999}}]),
        *either([{"change": "wound", "add": 9, "enabled": False}], []),
    ]
    if kept.game == "seventh":
        rules.append({"change": "bonus dice", "add": either(1, -1), "if": {"who.name": "Thug"}})
    about = either("Dagon wakes.", "Yig stirs.")
    return [
        {"name": f"{either('Doom', 'Weird')} {number}", "about": about, "secret": True, **rule}
        for number, rule in enumerate(rules, 1)
    ]


def rewriting(kept):
    """Steps that write, switch, use and forget secret rules."""
    either, doom = kept.either, kept.either("Doom", "Weird")
    late = {"name": either("Tide", "Eclipse"), "secret": True, "on": "round end", "then": [{"note": doom}]}
    first = secret_rules(kept)[0]
    return [
        {"do": "rules", "rule": [late]},
        {"do": "rules", "rule": [{**first, "add": either(3, -1)}]},
        {"do": "use", "who": "Thug", "power": f"{doom} 8", "targets": ["Ada"], "force": True},
        {"do": "rules", "without": [f"{doom} 2"]},
        {"do": "end_round"},
        {"do": "rules", "with": [f"{doom} 2"]},
        {"do": "rules", "forget": [late["name"]]},
        {"do": "rules", "rule": [{**late, "enabled": either(True, False)}], "without": ["Limber"]},
        {"do": "rules", "with": ["Limber"]},
    ]


def keepers_step(chance, kept, state):
    who, target = chance.sample(kept.everyone, 2)
    foe, either, pair = chance.choice(kept.everyone[2:]), kept.either, {"who": who, "target": target}
    steps = [
        *[{"do": "fire", **pair, "force": True}] * 4,
        *[{"do": "strike", **pair, "force": True}] * 3,
        *[{"do": "end_round"}, {"do": "next"}, {"do": "undo"}] * 2,
        {"do": "redo"},
        {"do": "fire", "who": foe, "target": "Ada", "dice": {"damage": [either(98, 99)]}, "force": True},
        {"do": "spray", "who": "Bo", "target": target, "force": True},
        {"do": "strike", **pair, "weapon": "Grapple", "force": True},
        {"do": chance.choice(["first_aid", "flush", "escape"]), **pair, "force": True},
        {"do": "reorder", "order": [chance.choice(["Ada", "Bo"])]},
        {"do": "hurt", "targets": [who, target], "damage": "2d6+20"},
        {"do": "note", "text": either("It is a trap.", "Help is near."), "secret": True},
        {"do": "roll", "expression": either("1d6", "3d20"), "secret": True},
        {"do": "check", "who": either("Ada", "Thug"), "skill": either("Listen", "Idea"), "secret": True},
        {"do": "check", "who": foe, "skill": either("Lore", "Cant")},
        {"do": "adjust", "who": foe, "mp": either(-1, -2)},
        {"do": "adjust", "who": kept.everyone[-1], "add": [either("cursed", "blessed")], "rounds": 2},
        {"do": "edit", "who": foe, "sheet": either({"notes": "Flees."}, {"app": 3})},
        {"do": "edit", "who": "Ada", "sheet": {"notes": either("Is innocent.", "Is a ghoul.")}},
        {"do": "join", "sheet": {"name": either("Byakhee", "Mi-go"), "hidden": True, "hp": 1}},
        {"do": "rules", chance.choice(["with", "without"]): [chance.choice(["armor_wear", "hit_location"])]},
        {"do": "use", "who": foe, "power": kept.spell, "targets": [chance.choice(SEATS)], "force": True},
        {"do": "apply", "targets": [foe], "then": [{"drain": either("EDU", "mp"), "by": 1}]},
        {"do": "adjust", "who": who, "add": [kept.hex], "rounds": either(30, 40)},
        {"do": "sanity", "who": [*SEATS], "of": foe},
    ]
    if kept.game == "seventh":
        steps += [
            *[{"do": "strike", **pair, "aim": aim, "force": True} for aim in ("hold", "knockdown")],
            # Anyone can see what lies on the ground, and only his gun is the same in both twins.
            {"do": "strike", "who": who, "target": "Thug", "aim": "disarm", "force": True},
            *[{"do": "strike", "who": "Bo", "target": foe, "bonus_dice": -1, "force": True}] * 2,
            {"do": "fire", **pair, "defense": "dodge", "force": True},
            {"do": "take_aim", **pair, "force": True},
            {"do": "check", "who": foe, "skill": "Listen", "difficulty": "hard", "bonus_dice": either(1, -2)},
            {"do": "check", "who": who, "skill": "Listen", "push": True, "force": True},
        ]
    if kept.written:
        steps += rewriting(kept)
    if "question" in state:
        return _answer(chance, state) or chance.choice([{"do": "cancel"}, *steps[::8]])
    return chance.choice(steps)


def haunting(kept):
    """Powers, madness and gear, step by step. Whoever is asked for real dice fails."""
    either, figure, lurker = kept.either, *kept.everyone[3:]
    forced, fails = {"force": True}, {"check": [97]}
    hit = {"do": "strike", "defense": "none", "dice": {"attack": [30], "location": [2], **fails}, **forced}
    return [
        *({"do": "sanity", "who": ["Ada"], "of": foe, "dice": fails} for foe in (figure, figure, lurker)),
        {"do": "use", "who": figure, "power": kept.spell, "targets": ["Ada"], "dice": fails, **forced},
        {"do": "use", "who": lurker, "power": kept.spell, "targets": ["Bo"], **forced},
        {"do": "apply", "targets": ["Thug"], "then": [{"drain": either("STR", "DEX"), "by": 1}]},
        {"do": "check", "who": "Ada", "skill": "STR", "against": "Thug", "their": either("STR", "POW")},
        # In the classic game, Bo is certain to fail in one twin, and only likely to in the other.
        {"do": "adjust", "who": "Thug", "siz": either(1, 15)},
        {"do": "check", "who": "Bo", "skill": "SIZ", "against": "Thug"},
        {**hit, "who": "Thug", "target": "Ada", "weapon": "Kris"},
        {**hit, "who": "Thug", "target": "Ada", "weapon": "Coil", "dice": {"attack": [30]}},
        {"do": "end_round", "rounds": 2},
        {"do": "adjust", "who": "Ada", "remove": ["held"]},
        {"do": "drop", "who": "Thug", "weapon": "Kris"},
        {"do": "take", "who": "Ada", "weapon": "Kris", **forced},
        {**hit, "who": "Ada", "target": "Bo", "weapon": "Kris"},
        {**hit, "who": "Ada", "target": figure, "weapon": "Kris"},
        *(rewriting(kept) if kept.written else ()),
        {"do": "rest", "days": 1},
        {"do": "reorder", "order": ["Ada"]},
        {"do": "end_round"},
    ]


def players_step(chance, state):
    target = chance.choice([*["Thug", "a figure"] * 5, "Bo", *GUESSES])
    steps = [
        *[{"do": chance.choice(["fire", "strike"]), "target": target}] * 4,
        {"do": chance.choice(["first_aid", "flush", "escape", "spray"]), "target": target},
        {"do": "fire", "who": target, "target": "Ada", "weapon": "Lugar"},
        {"do": "hold", "after": target},
        {"do": "check", "skill": chance.choice(["Lore", "Cnat", "Listen"])},
        {"do": "ready", "cover": "Altar"},
        {"do": "use", "who": target, "power": "Wether"},
        {"do": chance.choice(["take", "drop"]), "weapon": chance.choice(["Kris", "Lugar"])},
        {"do": "next"},
    ]
    return _answer(chance, state) or chance.choice(steps)


def _answer(chance, state):
    if "question" in state and chance.random() < 0.7:
        values = [choice["value"] for choice in state["question"].get("choices", ())] or ["rest"]
        return {"do": "answer", "question": state["question"]["id"], "value": chance.choice(values)}
    return None


class LoadedDice:
    """Gives both twins the same outcomes, whoever rolls."""

    def start(self, seed):
        self._seed, self._rolled = seed, Counter()

    def __call__(self, key, dice):
        label = label_of(key)
        self._rolled[label] += 1
        place = f"{self._seed}/{label}/{self._rolled[label]}"
        if label not in _CONTESTED:
            return seeded_dice(place)(label, dice)
        low, high = (1, 97) if dice.sides == 100 else (20, 1)
        return Roll(dice, low if random.Random(place).random() < 0.7 else high)


class Sitting:
    """One twin on a server, with its Keeper and every kind of client at its table."""

    def __init__(self, server, twin, seed, dice, game, written=False):
        self._server, self._kept, self._dice = server, secrets(twin, game, written), dice
        self._seed, self._chance, self._ids = seed, random.Random(seed), map(str, count())

    async def open(self):
        """As a fight file opens it, under an id that anyone could guess."""
        server, request = self._server, Submission("step-0", self._kept.opening, "script")
        entry = decide(History(), server.catalog, request, seeded_dice(""))
        self._links = links = await server.load(History([entry.encode()]))
        self.table = {}
        for name, link, seat in (
            ("Ada", links.player, "Ada"),
            ("Bo", links.player, "Bo"),
            ("unseated", links.player, None),
            ("watcher", links.watcher, None),
        ):
            self.table[name] = await server.wire(link, seat=seat, notices=True)
            await self.table[name].next("seats")
        self.keeper = await server.wire(links.keeper)
        # From here on they are "hurt", whatever their armor stops and whatever they heal.
        for foe in self._kept.everyone[2:]:
            await self._send(self.keeper, {"do": "adjust", "who": foe, "hp": -1000})
        for step in haunting(self._kept):
            await self._send(self.keeper, step, must_stand=True)
            while question := self.keeper.state.get("question"):
                value = question["choices"][0]["value"] if question["choices"] else 97
                answer = {"do": "answer", "question": question["id"], "value": value}
                await self._send(self.keeper, answer, must_stand=True)
        for target in ("Bo", "Thug"):
            for ask in ("preview", "odds"):
                step = {"do": "strike", "target": target, "weapon": "Kris"}
                assert (await self.table["Ada"].ask(ask, command=step))["type"] == "reply"
        for _ in range(3):
            await self._send(self.keeper, {"do": "next"})

    async def play(self, steps):
        for _ in range(steps):
            await self._send(self.keeper, keepers_step(self._chance, self._kept, self.table["Ada"].state))
            seen = self.table["watcher"].state
            if "question" not in seen and seen.get("turn") not in SEATS:
                await self._send(self.keeper, {"do": "next"})
            for seat in SEATS:
                wire = self.table[seat]
                step = players_step(self._chance, wire.state)
                await wire.ask("preview", command=step)
                await self._send(wire, step)

    async def pry(self):
        """Every way there is to ask, and to come back."""
        await self._send(self.keeper, {"do": "cancel"})
        await self._send(self.keeper, {"do": "edit", "who": "Bo", "sheet": {"side": "cult"}})
        possessed = {"weapons": self._kept.foe["weapons"], "skills": self._kept.foe["skills"]}
        await self._send(self.keeper, {"do": "edit", "who": "Bo", "sheet": possessed})
        await self._send(self.keeper, {"do": "reorder", "order": ["Ada"]})
        await self._send(self.keeper, {"do": "end_round"})
        for wire in self.table.values():
            await self._ask_everything(wire)
        for seat in (*GUESSES, "Thug"):
            self.table[f"claiming {seat}"] = wire = await self._server.wire(self._links.player, seat=seat)
            await wire.closed()
        for left in (each for each in self.table["watcher"].frames[::15] if "mark" in each):
            wire = await self._server.wire(self._links.watcher, after=left["seq"], mark=left["mark"])
            self.table[f"back after {left['seq']}"] = wire
            await wire.reach(self.keeper.seq)
        self._dice.start("sequel")
        sequel = (await self.keeper.ask("new_fight", title="Next", party=True))["result"]["link"]
        moved = await self.table["watcher"].next("moved")
        assert moved["link"] != sequel
        self.table["in the sequel"] = wire = await self._server.wire(moved["link"])
        await wire.ask("story")

    async def _ask_everything(self, wire):
        await wire.ask("forms")
        await wire.ask("story", limit=200)
        for seq in range(1, wire.seq + 1, 7):
            await wire.ask("state_at", seq=seq)
        for name in (*GUESSES, "Ada", "Bo", "Thug"):
            await wire.ask("offers", who=name)
        for target in ("a figure", "Sniper"):
            await wire.ask("preview", command={"do": "spray", "target": target})
            await wire.ask("odds", command={"do": "strike", "target": target})
        for step in (
            {"do": "check", "skill": "Lor"},
            {"do": "check", "skill": "Lissen"},
            {"do": "ready", "hands": ["Lugar"]},
            *({"do": "use", "power": power} for power in ("Doom 8", "Wierd 8", "Raly")),
            {"do": "rules", "without": ["Doom 1"]},
        ):
            await wire.ask("preview", command=step)
            await self._send(wire, step)
        await wire.ask("write_pack", handout=True)
        for export in ("log", "recap"):
            for audience in (None, "keeper"):
                await wire.ask("export", format=export, audience=audience)

    async def _send(self, wire, step, must_stand=False):
        id = next(self._ids)
        self._dice.start(f"{self._seed}/{id}")
        if (answer := await wire.command(**step, id=id))["type"] == "ack":
            for each in (self.keeper, *self.table.values()):
                await each.reach(answer["seq"])
        assert answer["type"] == "ack" or not must_stand, answer

    def heard(self):
        """By client, its frames, less what is drawn at random for each fight or request."""
        return {
            name: [{key: frame[key] for key in frame if key not in _RANDOM} for frame in wire.frames]
            for name, wire in self.table.items()
        }
