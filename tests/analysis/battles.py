"""Simulated fights to watch, and people to fight them."""

from math import sqrt

import pytest

from affray.analysis.battle import Battle
from affray.analysis.encounter import encounter
from affray.analysis.simulation import simulate
from affray.builtin.flags import NO_FLAGS
from affray.testing import given

# It stays up through any fight here, and its own attacks do nothing.
POST = {
    "name": "Post",
    "side": "posts",
    "hp": 100_000,
    "dex": 1,
    "move": 0,
    "defense": "none",
    "weapons": [{"name": "Creak", "chance": 1, "damage": "1"}],
}
HERO = {
    "name": "Hero",
    "side": "investigators",
    "hp": 100_000,
    "skills": {"Handgun": 60, "Punch": 1, "Kick": 1},
}
COLT = {"name": "Colt", "caliber": ".45 ACP", "malfunction": 101}
DEEDS = ("fire", "strike", "spray", "reload", "clear", "move", "use", "first_aid", "flee")


def own(name, damage="1d6", chance=50, **more):
    return {"name": name, "chance": chance, "damage": damage, **more}


class Watched(Battle):
    """A battle that has been fought out, with its events by round."""

    def __init__(self, scene, **tactics):
        super().__init__(
            encounter(scene.history.state, scene.catalog, NO_FLAGS, tactics, 0), scene.catalog, "seed"
        )
        self.seen = []
        self.ending = self.fight_out()

    def emit(self, event, *args, **options):
        self.seen.append((self.round, event))
        super().emit(event, *args, **options)

    def of(self, name, *types, round=None):
        """Someone's events of these types."""
        return [
            each
            for when, each in self.seen
            if getattr(each, "type", "") in types and each.who.name == name and round in (None, when)
        ]

    def deeds(self, name="Hero", rounds=4, types=DEEDS):
        """What someone does in each of the first rounds."""
        return [[*map(_in_words, self.of(name, *types, round=each + 1))] for each in range(rounds)]


def _in_words(event):
    match event.type:
        case "move":
            return f"{'run' if event.ran else 'walk'} to {event.at}"
        case "first_aid":
            return f"tend {event.target.name}"
    return f"{event.type} {getattr(event, 'weapon', getattr(event, 'power', ''))}".strip()


def deeds(hero, *others, rounds=4, rules=None, **tactics):
    """What the hero does in each of the first rounds."""
    return Watched(given({**HERO, **hero}, *(others or [POST]), rules=rules), **tactics).deeds(rounds=rounds)


def simulated(scene, runs=3, **tactics):
    return simulate(scene.history.state, scene.catalog, runs, tactics=tactics)


def about(chance, runs):
    """Within four standard errors."""
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / runs))
