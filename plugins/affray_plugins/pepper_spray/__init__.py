"""Pepper spray, which rolls as the d20 game does under either base game."""

from affray.api import Rule
from affray_plugins.pepper_spray import doses, spraying, tactics

RULE = Rule(
    name=doses.PEPPER_SPRAY,
    summary="Three grades of spray: headgear, Fortitude saves, subdual damage, timers and water.",
    needs=["base game"],
    standard=True,
    public=True,
    keys={"sheet": spraying.Face, "weapon": spraying.Can},
    commands=[spraying.Spray, doses.Flush],
    slot=doses.Exposure,
    tables=[spraying.SPRAYS, spraying.HEADGEAR],
    events=[spraying.Sprayed, spraying.Wasted, doses.Dosed, doses.Flushed],
    parts=[doses, spraying, tactics],
)
