"""Weapons that change hands, and time that passes."""

from affray.api import Rule, Shortcut
from affray_plugins.gear import moving, parcels, resting, throwing

RULE = Rule(
    name="gear",
    summary="Giving, dropping, picking up and throwing weapons, and days of rest.",
    needs=["base game"],
    standard=True,
    keys={"weapon": throwing.Keys},
    commands=[moving.Give, moving.Drop, moving.Take, resting.Rest],
    shortcuts=[Shortcut(moving.Give), Shortcut(resting.Rest, "Z")],
    events=[
        moving.Given,
        moving.Dropped,
        moving.Fallen,
        moving.Taken,
        resting.TimePassed,
        resting.MagicReturned,
    ],
    slot=parcels.Belongings,
    parts=[moving, resting, throwing],
)
