"""Weapons that change hands, getting away, and time that passes."""

from affray.api import TACTICS, Rule, Shortcut
from affray_plugins.gear import fleeing, moving, parcels, resting, tactics, throwing

RULE = Rule(
    name="gear",
    summary="Giving, dropping, picking up and throwing weapons, fleeing, and days of rest.",
    needs=["base game"],
    standard=True,
    keys={"weapon": throwing.Keys, TACTICS: tactics.Tactics},
    commands=[moving.Give, moving.Drop, moving.Take, fleeing.Flee, resting.Rest],
    shortcuts=[Shortcut(moving.Give), Shortcut(resting.Rest, "Z")],
    events=[
        moving.Given,
        moving.Dropped,
        moving.Fallen,
        moving.Taken,
        fleeing.Fled,
        resting.TimePassed,
        resting.MagicReturned,
    ],
    slot=parcels.Belongings,
    parts=[fleeing, moving, resting, tactics, throwing],
)
