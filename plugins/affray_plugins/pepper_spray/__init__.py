"""Pepper spray, which rolls as the d20 game does under any base game."""

from affray.api import Counter, Figure, Rule
from affray_plugins.pepper_spray import doses, spraying, tactics

RULE = Rule(
    name=doses.PEPPER_SPRAY,
    summary="Three grades of spray: headgear, Fortitude saves, subdual damage, timers and water.",
    needs=["base game"],
    standard=True,
    public=True,
    keys={"sheet": spraying.Face, "weapon": spraying.Can},
    idle_without=["spray"],
    commands=[spraying.Spray, doses.Flush],
    figures=[Figure("ac", [spraying.Sprayed])],
    counters=[Counter("subdual", "subdual", harm=True)],
    words={"attack event": [spraying.Sprayed.type], "initials": ["ac", "dc"]},
    slot=doses.Exposure,
    tables=[spraying.SPRAYS, spraying.HEADGEAR],
    events=[spraying.Sprayed, spraying.Wasted, doses.Dosed, doses.Flushed],
    parts=[doses, spraying, tactics],
)
